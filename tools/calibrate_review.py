#!/usr/bin/env python3
"""Measures how far `halfmove review` agrees with Lichess's marks, and fits its scale of scores.

Lichess's rule marks the games that Lichess has analysed, on its scores; or with --stockfish the
other games, on that engine's. Of either kind the first, third, fifth... game is for calibration,
and the rest are held out: fit on the one part, build again, and measure once on the other.
Exits 1 if that finds under 75% of the marks, or under 80% of halfmove's own agree.
"""

import argparse
import ast
import bisect
import hashlib
import itertools
import json
import math
import re
import subprocess
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
SOURCE = ROOT / "crates/play/src/review/scale.rs"
KNOTS = re.compile(r"(const KNOTS: [^=]*=\s*)(\[[^;]*\])")
# A move with its mark and comment, as Lichess exports it.
MOVE = re.compile(r"([?!]*) \{([^}]*)\}")
JUDGEMENTS = ("inaccuracy", "mistake", "blunder")
WANTED_FOUND, WANTED_AGREED = 0.75, 0.80
MATE = 30_000

Knots = list[tuple[int, int]]


@dataclass
class Move:
    """Scores are White's after the move. halfmove's is on its own scale, not the review's."""

    own_score: float
    own_mark: str | None
    score: int | None
    mark: str | None


def centipawns(score: dict[str, int], white_moved: bool) -> int:
    if "cp" in score:
        return score["cp"]
    return MATE if score["mate"] > 0 or (score["mate"] == 0 and white_moved) else -MATE


def lichess_rule(before: int, after: int) -> str | None:
    """By the mover's scores: a fall of 0.1, 0.2 or 0.3 in winning chances that run from -1 to 1."""
    if before == -MATE or after == MATE:
        return None
    if before == MATE or after == -MATE:
        rest = after if before == MATE else -before
        return "inaccuracy" if rest > 999 else "mistake" if rest > 700 else "blunder"
    lost = math.tanh(0.00184104 * before) - math.tanh(0.00184104 * after)
    steps = ((0.3, "blunder"), (0.2, "mistake"), (0.1, "inaccuracy"))
    return next((name for least, name in steps if lost >= least), None)


def lichess_scores(game: str) -> list[tuple[int | None, bool]]:
    """White's score after each move, and whether the move is marked."""

    def score(comment: str) -> int | None:
        found = re.search(r"\[%eval (#?)(-?[\d.]+)", comment)
        if found and found[1]:
            return -MATE if found[2].startswith("-") else MATE
        return round(100 * float(found[2])) if found else None

    return [(score(comment), bool(mark)) for mark, comment in MOVE.findall(game)]


def read_knots() -> Knots:
    found = KNOTS.search(SOURCE.read_text())
    assert found
    return list(ast.literal_eval(found[2]))


def unscaled(score: int, knots: Knots) -> float:
    lead = abs(score)
    index = bisect.bisect_right([image for _, image in knots], lead)
    (x0, y0), *rest = knots[index - 1 :]
    slope = (rest[0][0] - x0) / (rest[0][1] - y0) if rest else 1
    return score if lead == MATE else math.copysign(x0 + (lead - y0) * slope, score)


def review(args: argparse.Namespace, game: str, flags: list[str]) -> Any:
    """The game's moves as `review --json` gives them, with the knots that were then in force."""
    name = hashlib.sha256(repr((game, flags)).encode()).hexdigest()[:16]
    kept = args.keep / f"{name}.json" if args.keep else None
    if kept and kept.exists():
        return json.loads(kept.read_text())
    command = [args.halfmove, "review", "-", "--json", "--threads", "1", *flags]
    run = subprocess.run(command, input=game, capture_output=True, text=True, check=False)
    if run.returncode != 0:
        sys.exit(run.stderr)
    result = {"knots": read_knots(), "moves": json.loads(run.stdout)["games"][0]["moves"]}
    if kept:
        kept.parent.mkdir(parents=True, exist_ok=True)
        kept.write_text(json.dumps(result))
    return result


def compare(args: argparse.Namespace, game: str) -> list[Move]:
    def after(move: dict[str, Any]) -> int:
        return centipawns(move["after"], move["fen"].split()[1] == "w")

    if args.stockfish:
        flags = ["--engine", args.stockfish, "--nodes", str(args.stockfish_nodes)]
        scored = review(args, game, flags)["moves"]
        theirs: list[tuple[int | None, bool]] = [
            (after(move), move["best_line"][0] != move["uci"]) for move in scored
        ]
    else:
        theirs = lichess_scores(game)
    ours = review(args, game, ["--engine", args.engine] if args.engine else [])
    moves, before = [], 0
    for move, (score, may_be_marked) in zip(ours["moves"], theirs, strict=True):
        sign = 1 if move["fen"].split()[1] == "w" else -1
        mark = None
        if score is not None:
            mark = lichess_rule(sign * before, sign * score) if may_be_marked else None
            before = score
        moves.append(Move(unscaled(after(move), ours["knots"]), move["judgement"], score, mark))
    return moves


def fit(moves: list[Move]) -> Knots:
    """Matches quantiles. A regression would shrink the scores, and with them every loss."""
    scored = [(abs(move.own_score), abs(move.score)) for move in moves if move.score is not None]
    ours, theirs = (sorted(leads) for leads in zip(*scored, strict=True))
    places = [(own, bisect.bisect_left(ours, own)) for own, _ in read_knots()[1:]]
    knots = [(0, 0), *((own, theirs[min(place, len(theirs) - 1)]) for own, place in places)]
    if not all(a[1] < b[1] < MATE for a, b in itertools.pairwise(knots)):
        sys.exit(f"too few positions to fit these knots: {knots}")
    return knots


def share(title: str, moves: list[Move], counts: Callable[[Move], object]) -> float:
    hits, total = sum(1 for move in moves if counts(move)), max(len(moves), 1)
    error = 1.96 * math.sqrt(hits * (total - hits) / total**3)
    print(f"{title:<36}{hits:>5} of {len(moves):<5}{hits / total:>7.1%} ± {error:.1%}")
    return hits / total


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", type=Path, help="people's games, as Lichess exports them")
    parser.add_argument("--part", required=True, choices=("calibration", "held-out"))
    parser.add_argument("--halfmove", default=str(ROOT / "target/release/halfmove"))
    parser.add_argument("--engine", help="another build of halfmove, to do the searches")
    parser.add_argument("--stockfish", help="score the games that have no scores with this engine")
    parser.add_argument("--stockfish-nodes", type=int, default=300_000)
    parser.add_argument("--skip", type=int, default=0, help="leave out the part's first games")
    parser.add_argument("--most", type=int, help="use only this many games of the part")
    parser.add_argument("--keep", type=Path, help="keep reviews in this folder and reuse them")
    parser.add_argument("--apply", action="store_true", help="write the fitted scale into review")
    args = parser.parse_args()
    if args.apply and args.part == "held-out":
        parser.error("nothing may be fitted to the held-out part")
    return args


def main() -> int:
    args = arguments()
    games = re.split(r"^(?=\[Event )", args.games.read_text(encoding="utf-8"), flags=re.MULTILINE)
    games = [game for game in games if "1. " in game and ("%eval" in game) != bool(args.stockfish)]
    games = games[args.part == "held-out" :: 2][args.skip :][: args.most]
    moves = [move for game in games for move in compare(args, game)]
    print(f"{len(games)} games, {len(moves)} plies")

    theirs, ours = [it for it in moves if it.mark], [it for it in moves if it.own_mark]
    found = share("Lichess's marks that we find", theirs, lambda it: it.own_mark)
    for name in JUDGEMENTS:
        share(f"  {name}", [it for it in theirs if it.mark == name], lambda it: it.own_mark)
    agreed = share("Our marks that Lichess has", ours, lambda it: it.mark)
    share("  with the same judgement", ours, lambda it: it.mark == it.own_mark)
    if args.part == "held-out":
        return int(found < WANTED_FOUND or agreed < WANTED_AGREED)

    knots = fit(moves)
    print(f"Fitted knots: {knots}")
    if args.apply:
        SOURCE.write_text(KNOTS.sub(lambda old: f"{old[1]}{knots}", SOURCE.read_text()))
    return 0


if __name__ == "__main__":
    sys.exit(main())
