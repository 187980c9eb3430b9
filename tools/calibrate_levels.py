#!/usr/bin/env python3
"""Measures the levels' ratings and prints the tables of docs/levels.md.

Each level plays the one below, which spaces the ladder; Stockfish at a set rating places it.
Exits 1 if a level scores outside 65 to 90%: then move its nodes and slack, and run again.
"""

import argparse
import itertools
import json
import re
import shlex
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SOURCE = ROOT / "crates/engine/src/strength/mod.rs"
ROW = re.compile(r"\((\d+), Handicap \{ nodes: ([\d_]+), slack: ([\d.]+) \}\)")
WANTED_SCORES = (0.65, 0.90)
# For levels 2 to 10. Weak levels' games cost next to nothing.
GAMES = (200, 200, 200, 200, 160, 80, 60, 40, 40)
# Weak levels let wins slip, which is part of their strength, so only strong ones are adjudicated.
FIRST_ADJUDICATED_LEVEL = 7
# A level, and the UCI_Elo of the Stockfish that it plays.
ANCHORS = ((4, 1500),)
ANCHOR_GAMES = 40
# At these ratings Stockfish has picked its move by this depth, so more would only cost time.
ANCHOR_DEPTH = 8


@dataclass
class Level:
    number: int
    elo: int
    nodes: int
    slack: float

    def settings(self) -> list[str]:
        # Only level 10 reaches this limit: the others stop sooner by themselves.
        nodes = read_levels()[-1].nodes
        return [f"name=level {self.number}", f"nodes={nodes}", f"option.UCI_Elo={self.elo}"]


@dataclass
class Result:
    wins: int
    draws: int
    losses: int
    elo: float
    error: float

    def cells(self) -> str:
        games = self.wins + self.draws + self.losses
        low, high = score(self.elo - self.error), score(self.elo + self.error)
        return (
            f"{games} | +{self.wins} ={self.draws} -{self.losses} | "
            f"{score(self.elo):.1%} | {low:.0%} to {high:.0%}"
        )


def score(elo: float) -> float:
    return float(1 / (1 + 10 ** (-elo / 400)))


def read_levels() -> list[Level]:
    rows = ROW.findall(SOURCE.read_text())
    return [
        Level(number, int(elo), int(nodes), float(slack))
        for number, (elo, nodes, slack) in enumerate(rows, 1)
    ]


def play(args: argparse.Namespace, name: str, level: Level, games: int, flags: list[str]) -> Result:
    """Plays `level` against the opponent in `flags`, unless the result is kept under `name`."""
    kept = args.keep / f"{name}.json" if args.keep else None
    if kept and kept.exists():
        text = kept.read_text()
    else:
        print(f"playing {name}", file=sys.stderr)
        command = [args.halfmove, "match", "--json", "--engine", shlex.quote(args.halfmove), *flags]
        command += ["--games", str(games * args.scale), "--concurrency", str(args.concurrency)]
        command += ["--book", args.book, "--book-plies", "8", "--shuffle", "1"]
        command += ["--option", "UCI_LimitStrength=true", "--option", "Hash=2"]
        command += [f"--first={setting}" for setting in level.settings()]
        run = subprocess.run(command, capture_output=True, text=True, check=False)
        if run.returncode != 0:
            sys.exit(run.stderr)
        text = run.stdout
    result = json.loads(text)
    if result["forfeits"] or result["opponent_forfeits"] or result["elo_error"] is None:
        sys.exit(f"{name} had forfeits, or was too one-sided to rate:\n{text}")
    if kept:
        kept.parent.mkdir(parents=True, exist_ok=True)
        kept.write_text(text)
    return Result(*(result[key] for key in ("wins", "draws", "losses", "elo", "elo_error")))


def play_step(args: argparse.Namespace, lower: Level, upper: Level, games: int) -> Result:
    flags = ["--engine", shlex.quote(args.halfmove)]
    flags += [f"--second={setting}" for setting in lower.settings()]
    if lower.number >= FIRST_ADJUDICATED_LEVEL:
        flags += ["--resign", "800,4"]
    return play(args, f"level-{upper.number}", upper, games, flags)


def play_anchor(args: argparse.Namespace, level: Level, elo: int) -> Result:
    flags = ["--engine", args.stockfish, f"--second=depth={ANCHOR_DEPTH}"]
    flags += [f"--second=option.UCI_Elo={elo}"]
    return play(args, f"anchor-{level.number}-{elo}", level, ANCHOR_GAMES, flags)


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--book", required=True, help="balanced openings, PGN or EPD")
    parser.add_argument("--halfmove", default=str(ROOT / "target/release/halfmove"))
    parser.add_argument("--stockfish", default="stockfish", help="Stockfish 15.1")
    parser.add_argument("--concurrency", type=int, default=2)
    parser.add_argument("--scale", type=int, default=1, help="play this many times the games")
    parser.add_argument("--keep", type=Path, help="keep results in this folder and reuse them")
    return parser.parse_args()


def main() -> int:
    args, levels = arguments(), read_levels()
    pairs = zip(itertools.pairwise(levels), GAMES, strict=True)
    steps = [play_step(args, lower, upper, games) for (lower, upper), games in pairs]
    anchors = [(number, elo, play_anchor(args, levels[number - 1], elo)) for number, elo in ANCHORS]

    heights = [0.0, *itertools.accumulate(step.elo for step in steps)]
    bases = [elo + result.elo - heights[number - 1] for number, elo, result in anchors]
    ratings = [round((sum(bases) / len(bases) + height) / 10) * 10 for height in heights]

    results = "Games | Against the level below | Score | 95% interval"
    print(f"| Level | Elo | Measured | Nodes | Slack | {results} |")
    print("|---|---|---|---|---|---|---|---|---|")
    rows = ["| | |", *(step.cells() for step in steps)]
    for level, rating, cells in zip(levels, ratings, rows, strict=True):
        slack = f"{level.slack:g}" if level is not levels[-1] else "none"
        print(f"| {level.number} | {level.elo} | {rating} | {level.nodes:,} | {slack} | {cells} |")
    print("\n| Level | Stockfish's `UCI_Elo` | Games | Result | Score | 95% interval | Implies |")
    print("|---|---|---|---|---|---|---|")
    for number, elo, result in anchors:
        implied = f"{elo + result.elo:.0f} ± {result.error:.0f}"
        print(f"| {number} | {elo} | {result.cells()} | {implied} |")

    if not all(WANTED_SCORES[0] <= score(step.elo) <= WANTED_SCORES[1] for step in steps):
        print("a level scores outside 65 to 90%", file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
