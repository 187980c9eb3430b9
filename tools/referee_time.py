"""The referee's own processor time for a game, beside fastchess's. Linux only.

Usage: referee_time.py HALFMOVE FASTCHESS ENGINE BOOK.epd NODES GAMES RUNS
"""

import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path


def own_seconds(command: list[str], folder: str) -> tuple[float, int]:
    """The time of the process and its threads, without its children; and the plies played."""
    quiet = subprocess.DEVNULL
    process = subprocess.Popen(command, stdout=quiet, stderr=quiet, cwd=folder)
    os.waitid(os.P_PID, process.pid, os.WEXITED | os.WNOWAIT)
    fields = Path(f"/proc/{process.pid}/stat").read_text().rsplit(")", 1)[1].split()
    assert process.wait() == 0, command
    pgn = Path(folder, "games.pgn")
    plies = sum(map(int, re.findall(r'\[PlyCount "(\d+)"', pgn.read_text())))
    pgn.unlink()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK"), plies


def main(*arguments: str) -> None:
    halfmove, fastchess, engine, book = map(os.path.abspath, arguments[:4])
    nodes, games, runs = map(int, arguments[4:])
    ours = [halfmove, "match", "--engine", engine, "--engine", engine, "--book", book]
    ours += f"--nodes {nodes} --games {games} --option Hash=1 --pgn games.pgn".split()
    theirs = [fastchess, "-openings", f"file={book}", "format=epd", "-repeat"]
    theirs += ["-engine", f"cmd={engine}", "name=a", "-engine", f"cmd={engine}", "name=b"]
    theirs += f"-each nodes={nodes} option.Hash=1 -rounds {games // 2}".split()
    theirs += ["-concurrency", "1", "-pgnout", "file=games.pgn"]
    totals = [0.0, 0.0]
    with tempfile.TemporaryDirectory() as folder:
        for _ in range(runs):
            results = [own_seconds(command, folder) for command in (ours, theirs)]
            print("seconds and plies of halfmove and fastchess:", *results, flush=True)
            totals = [total + it[0] for total, it in zip(totals, results, strict=True)]
    each = [1000 * total / games / runs for total in totals]
    print(f"{each[0]:.1f} ms a game against {each[1]:.1f}: {each[0] / each[1]:.2f} times")


if __name__ == "__main__":
    main(*sys.argv[1:])
