"""Runs the examples of docs/python-chess.md, checks that they agree, and gives their speed.

python-chess is under the GPL, and serves only as the yardstick. If bulletchess is installed, the
jobs of bulletchess.md run too. Times are processor times, those of engines included.
"""

import argparse
import contextlib
import importlib.util
import io
import os
import random
import re
import tempfile
import time
import warnings
from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import chess
import chess.pgn
import numpy as np
import zstandard

import halfmove

HERE = Path(__file__).resolve().parent
Example = Callable[..., Any]
Job = Callable[[Example], Any]


def examples(pages: list[Path]) -> dict[str, dict[str, Example]]:
    """Each function by its name and library. A block that names no library is run for all."""
    common: dict[str, Any] = {}
    found: dict[str, dict[str, Example]] = defaultdict(dict)
    for page in pages:
        for code in re.findall(r"```python\n(.*?)```", page.read_text("utf-8"), re.DOTALL):
            head = re.match(r"# (\S+)\ndef (\w+)", code)
            scope = dict(common) if head else common
            exec(compile(code, page.name, "exec"), scope)  # noqa: S102
            if head:
                found[head[2]][head[1]] = scope[head[2]]
    return found


def endings(count: int) -> Iterator[str]:
    """Random positions of four men."""
    rng = random.Random(1)
    while count:
        board = chess.Board.empty()
        board.turn = rng.random() < 0.5
        letters = ["K", "k", *rng.choices("QRBNPqrbnp", k=2)]
        for square, letter in zip(rng.sample(range(64), 4), letters, strict=True):
            board.set_piece_at(square, chess.Piece.from_symbol(letter))
        if board.is_valid():
            count -= 1
            yield board.fen()


def jobs(args: argparse.Namespace, scratch: Path) -> dict[str, Job]:
    def scaled(count: int) -> int:
        return max(1, int(count * args.scale))

    def part(path: Path, copies: int = 1) -> bytes:
        text = (path.read_bytes().strip() + b"\n\n") * copies
        end = text.find(b"[Event ", scaled(len(text)))
        return text if end < 0 else text[:end]

    dump, clocked, masters = scratch / "dump.pgn.zst", scratch / "clocked.pgn", scratch / "otb.pgn"
    dump.write_bytes(zstandard.compress(part(args.lichess)))
    clocked.write_bytes(part(args.lichess))
    masters.write_bytes(part(args.masters) + part(args.lichess))
    games = list(halfmove.read_pgn(masters))
    positions = [position for game in games for position in game.positions()[:-1]]
    print(f"{len(games):,} games, with {len(positions):,} moves")
    fens = [position.fen for position in random.Random(1).sample(positions, scaled(5000))]
    early = [position.fen for game in games for position in game.positions()[:12]][: scaled(10_000)]
    texts = [tree.pgn() for tree in halfmove.read_trees(clocked) if len(tree.main_line()) > 9]
    texts = [text for text in texts if "\n1. a3" not in text][: scaled(300)]
    few_men = list(endings(scaled(2000)))
    if not (book := args.book):
        (book := scratch / "book.bin").write_bytes(halfmove.Book.from_games(games).to_bytes())
    return {
        "strong_games": lambda example: example(dump),
        "time_used": lambda example: example(clocked),
        "edit": lambda example: "\n\n".join(map(example, texts)),
        "piece_planes": lambda example: example(masters),
        "evaluate": lambda example: list(map(example, fens)),
        "best_score": lambda example: [example(fen, 3) for fen in fens[: scaled(30)]],
        "distinct_positions": lambda example: example(masters),
        "top_moves": lambda example: example(fens[: scaled(200)]),
        "book_moves": lambda example: example(book, early),
        "probe": lambda example: example(args.syzygy, few_men),
    }


def comparable(result: Any) -> Any:
    """The libraries lay PGN out differently, so python-chess reads it and writes it again."""
    if isinstance(result, str):
        file = io.StringIO(result)
        games = list(iter(lambda: chess.pgn.read_game(file), None))
        assert not any(game.errors for game in games) and "[%clk " in result
        return [str(game) for game in games]
    return (result.shape, result.tobytes()) if isinstance(result, np.ndarray) else result


def processor_time() -> float:
    # An engine's time counts once it has been waited for, which python-chess does on a thread.
    with contextlib.suppress(ChildProcessError):
        for _ in range(500):
            os.waitid(os.P_ALL, 0, os.WEXITED | os.WNOHANG | os.WNOWAIT)
            time.sleep(0.01)
    times = os.times()
    return time.process_time() + times.children_user + times.children_system


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lichess", type=Path, help="games with clocks")
    parser.add_argument("masters", type=Path, help="games with none")
    parser.add_argument("syzygy", help="a folder with the tables of up to four men")
    parser.add_argument("--book", type=Path, help="a Polyglot book [default: one of the games]")
    parser.add_argument("--scale", type=float, default=1, help="the share of the work to do")
    parser.add_argument("--rounds", type=int, default=3)
    args = parser.parse_args()
    warnings.filterwarnings("ignore", ".*cut off")
    pages = [HERE.parents[1] / "docs/python-chess.md"]
    pages += [HERE / "bulletchess.md"] if importlib.util.find_spec("bulletchess") else []
    found = examples(pages)
    with tempfile.TemporaryDirectory() as scratch:
        work = jobs(args, Path(scratch))
        assert list(work) == list(found), "the guide has other jobs than those that are run"
        for name, job in work.items():
            best, results = dict.fromkeys(found[name], float("inf")), {}
            for library in list(best) * args.rounds:
                started = processor_time()
                results[library] = job(found[name][library])
                best[library] = min(best[library], processor_time() - started)
            expected, yardstick = comparable(results.pop("python-chess")), best.pop("python-chess")
            if not expected or any(comparable(result) != expected for result in results.values()):
                raise SystemExit(f"{name}: the libraries disagree, or did nothing")
            ratios = [f"{library} {yardstick / taken:.1f} times" for library, taken in best.items()]
            print(f"{name}: python-chess {yardstick:.2f} s,", ", ".join(ratios), flush=True)


if __name__ == "__main__":
    main()
