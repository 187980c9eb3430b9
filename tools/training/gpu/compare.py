#!/usr/bin/env python3
"""Checks the GPU's moves and evaluation against halfmove's, on positions of the data set."""

import argparse
import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]
SUITES = [ROOT / f"crates/suite/data/{name}.epd" for name in ("standard", "chess960")]
# The GPU lists 96 moves at most, which more queens than this can exceed.
MOST_QUEENS = 3


def run(command: list[str], lines: list[str]) -> str:
    text = "".join(f"{line}\n" for line in lines)
    return subprocess.run(command, input=text, stdout=subprocess.PIPE, text=True, check=True).stdout


def positions() -> list[str]:
    """Shredder-FENs: the standard suite's rooks castle from the corners."""
    fens = []
    for suite in SUITES:
        for line in suite.read_text().splitlines():
            men, turn, rights, passed = line.split()[:4]
            if men.lower().count("q") <= MOST_QUEENS:
                rights = rights.translate(str.maketrans("KQkq", "HAha"))
                fens.append(f"{men} {turn} {rights} {passed} 0 1")
    return fens


def as_shown(value: int, fen: str) -> int:
    """A value for the mover, as halfmove prints it."""
    source = (ROOT / "crates/engine/src/score.rs").read_text()
    midpoint = int(re.findall(r"WDL_MIDPOINT: i32 = (\d+)", source)[0])
    size = (abs(value) * 100 + midpoint // 2) // midpoint
    return size if (value > 0) == (" w " in fen) else -size


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("gpu", help="the program built from main.cu")
    parser.add_argument("halfmove")
    parser.add_argument("network")
    parser.add_argument("--every", type=int, default=10, help="take every nth position")
    args = parser.parse_args()

    fens = positions()[:: args.every]
    answers = run([args.gpu, "inspect", args.network], fens).splitlines()
    commands = [f"setoption name EvalFile value {args.network}"]
    commands += [f"position fen {fen}\neval\ngo perft 3" for fen in fens]
    output = run([args.halfmove], commands)
    counts = re.findall(r"Nodes searched: (\d+)", output)
    scores = re.findall(r"Evaluation: (\S+)", output)
    faults = 0
    for fen, answer, count, score in zip(fens, answers, counts, scores, strict=True):
        leaves, value = map(int, answer.split())
        found, expected = (leaves, as_shown(value, fen)), (int(count), round(100 * float(score)))
        if found != expected:
            faults += 1
            print(f"{fen}: count and score {found}, expected {expected}")
    print(f"{len(fens) - faults} of {len(fens)} positions agree")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
