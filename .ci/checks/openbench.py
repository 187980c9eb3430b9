"""OpenBench's contract, for `engine` and for `narrow`, which has another network built in."""

import re
import subprocess
import sys
from pathlib import Path

import chess


def said(*command: str, typed: str = "") -> str:
    return subprocess.run(command, input=typed, capture_output=True, text=True, check=True).stdout


def nodes(engine: str, *flags: str) -> str:
    found = re.fullmatch(r"(\d+) nodes \d+ nps\n", said(engine, "bench", *flags))
    assert found
    return found[1]


def genfens(engine: str, book: str) -> None:
    command = (engine, f"genfens 50 seed {2**63 + 5} book {book} ", "quit")
    lines = said(*command).splitlines()
    assert len(set(lines)) == 50 and lines == said(*command).splitlines()
    for line in lines:
        board = chess.Board(line.removeprefix("info string genfens "))
        assert board.is_valid() and not board.is_game_over(), line
        assert board.fen() == line.split("genfens ")[1], line


def hits(engine: str, *options: str) -> int:
    lines = [f"setoption name {option}" for option in options]
    lines += ["position fen 8/8/4k3/3r4/4P3/8/3R4/4K3 w - - 0 1", "go depth 4"]
    return int(re.findall(r"tbhits (\d+)", said(engine, typed="\n".join(lines)))[-1])


def main(folder: str, network: str, book: str, syzygy: str) -> None:
    engine, narrow = f"{folder}/engine", f"{folder}/narrow"
    assert nodes(engine) == Path("crates/engine/bench-signature").read_text().strip()
    assert nodes(engine, "--depth", "4") != nodes(narrow, "--depth", "4")
    ask = "position startpos moves e2e4 d7d5 e4d5\neval\n"
    loaded = said(engine, typed=f"setoption name EvalFile value {network}\n{ask}")
    assert loaded.endswith(said(narrow, typed=ask))

    genfens(engine, "None")
    genfens(engine, book)

    path, limit = f"SyzygyPath value {syzygy}", "SyzygyProbeLimit value "
    assert hits(engine, path) == hits(engine, path, f"{limit}4") > 0
    assert hits(engine, path, f"{limit}0") == hits(engine, f"{limit}0", path) == 0
    print("openbench: make, EVALFILE, bench, genfens and SyzygyProbeLimit work")


if __name__ == "__main__":
    main(*sys.argv[1:])
