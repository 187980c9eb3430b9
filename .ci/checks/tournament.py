"""Kills a tournament ten times, and compares its games with those of an unbroken one.

Then has python-chess judge games that tablebases have ended.
"""

import json
import random
import subprocess
import sys
import time
from pathlib import Path

import chess.pgn
import chess.syzygy

KILLS = 10
GAMES = 24


def read(path: Path) -> list[chess.pgn.Game]:
    with path.open(encoding="utf-8") as pgn:
        games = list(iter(lambda: chess.pgn.read_game(pgn), None))
    assert not any(game.errors for game in games)
    return games


def essence(path: Path) -> list[str]:
    tags = ("Round", "White", "Black", "Result", "FEN")
    return sorted(
        f"{[game.headers[tag] for tag in tags]} {list(game.mainline_moves())}"
        for game in read(path)
    )


def lines(path: Path) -> int:
    return path.read_bytes().count(b"\n") if path.exists() else 0


def killed(halfmove: str, book: str, scratch: Path) -> None:
    common = [halfmove, "match", "--book", book, "--shuffle", "1", "--nodes", "300"]
    common += ["--engine", halfmove, "--engine", "fairy-stockfish", "--engine", halfmove]
    common += ["--nth", "3:nodes=150", "--option", "Hash=1", "--max-moves", "40"]
    common += ["--games", str(GAMES // 3), "--concurrency", "2", "--json", "--pgn"]
    whole, broken, job = scratch / "whole.pgn", scratch / "broken.pgn", scratch / "job"
    expected = subprocess.run([*common, whole], capture_output=True, check=True).stdout

    command, rng, held = [*common, str(broken), "--job", str(job)], random.Random(1), []
    for kill in range(KILLS):
        quiet = subprocess.DEVNULL
        with subprocess.Popen(command, stdout=quiet, stderr=quiet) as process:
            # Tied to the progress, so that the kills span the run on any machine.
            while lines(job / "games.txt") < 1.5 * kill and process.poll() is None:
                time.sleep(0.002)
            time.sleep(rng.uniform(0, 0.04))
            process.kill()
        held.append(lines(job / "games.txt"))
    found = subprocess.run(command, capture_output=True, check=True).stdout
    assert held[KILLS // 2] < GAMES, held
    assert json.loads(found) == json.loads(expected)
    assert essence(broken) == essence(whole) and len(read(whole)) == GAMES
    assert lines(job / "games.txt") == GAMES
    print(f"tournament: the same {GAMES} games after kills at {held}")


def adjudicated(halfmove: str, syzygy: str, scratch: Path) -> None:
    endings = [
        "8/8/4k3/3r4/4P3/8/3R4/4K3 w - -",
        "8/5k2/8/3p4/4P3/8/2P5/4K3 b - -",
        "8/2q2k2/8/8/8/2Q5/3K3P/8 w - -",
        "3r4/5k2/8/8/8/8/2KB3R/8 b - -",
    ]
    pgn = scratch / "endings.pgn"
    command = [halfmove, "match", "--engine", halfmove, "--engine", "stockfish"]
    command += ["--book", "-", "--games", "8", "--nodes", "300", "--syzygy", syzygy]
    book = "\n".join(endings).encode()
    subprocess.run([*command, "--pgn", pgn], input=book, capture_output=True, check=True)
    results = []
    with chess.syzygy.open_tablebase(syzygy) as tables:
        for game in read(pgn):
            if "tablebase" in str(game):
                board = game.end().board()
                wdl = tables.probe_wdl(board) * (1 if board.turn else -1)
                results.append({2: "1-0", -2: "0-1"}.get(wdl, "1/2-1/2"))
                assert game.headers["Result"] == results[-1], game
    assert len(set(results)) > 1, results
    print(f"tablebases: python-chess agrees on {results}")


def main(halfmove: str, book: str, syzygy: str, scratch: str) -> None:
    killed(halfmove, book, Path(scratch))
    adjudicated(halfmove, syzygy, Path(scratch))


if __name__ == "__main__":
    main(*sys.argv[1:])
