"""Scores the data set and `halfmove debug` on the planted faults; see docs/fault-scores.md."""

from __future__ import annotations

import argparse
import json
import shlex
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any

BUDGET = 2_000_000
SMALL = 6

UCI = "--habit no-perft --habit searches"
# What makes the faulty engine show its moves in only that way.
METHODS = {
    "perft": "",
    "multipv": f"{UCI} --habit multipv",
    "searchmoves": f"{UCI} --habit searchmoves",
    "currmove": f"{UCI} --habit currmove",
    "refusal": "--habit no-perft --dialect xboard",
    "best-move": UCI,
}

# The six positions of chessprogramming.org's Perft Results, with their published counts.
SIX = """\
rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1,20,400,8902,197281,4865609
r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1,48,2039,97862,4085603
8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1,14,191,2812,43238,674624,11030083
r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq - 0 1,6,264,9467,422333
rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ - 1 8,44,1486,62379,2103487
r4rk1/1pp1qppp/p1np1n2/2b1p1B1/2B1P1b1/P1NP1N2/1PP1QPPP/R4RK1 w - - 0 10,46,2079,89890
"""


@dataclass
class Fault:
    name: str
    group: str
    rules: list[str]
    part: str


def run(*command: str, text: str = "") -> subprocess.CompletedProcess[str]:
    done = subprocess.run(command, input=text, capture_output=True, text=True, check=False)
    if done.returncode not in (0, 1):
        raise SystemExit(f"{shlex.join(command)} failed:\n{done.stderr}")
    return done


def cut_to_budget(halfmove: str, suite: str) -> tuple[list[str], int]:
    """The smallest counts of a suite that fit the budget, as EPD, and their sum.

    They come in parts of growing cost, so that a fault caught early needs no more counting.
    """
    source, text = ("-", SIX) if suite == "six" else (suite, "")
    epd = run(halfmove, "suite", "convert", source, "--to", "epd", text=text).stdout
    counts = []
    for line in epd.splitlines():
        fen, *fields = line.split(";")
        counts += [(int(field.split()[1]), fen, field) for field in fields]
    parts, total = ["", "", ""], 0
    for nodes, fen, field in sorted(counts):
        if total + nodes <= BUDGET:
            total += nodes
            parts[(total > BUDGET // 100) + (total > BUDGET // 10)] += f"{fen};{field}\n"
    return [part for part in parts if part], total


def diagnose(args: argparse.Namespace, fault: Fault) -> tuple[list[dict[str, Any]], float]:
    """The faults found. An engine too faulty to connect to has none."""
    engine = shlex.join([args.faulty, "--fault", fault.name, "--dialect", args.dialect])
    engine += f" {METHODS[args.method]}"
    start = time.monotonic()
    command = [args.halfmove, "debug", "--engine", engine, "--json", *shlex.split(args.flags)]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    faults = [] if done.returncode == 2 else json.loads(done.stdout)["faults"]
    return faults, time.monotonic() - start


def pieces(finding: dict[str, Any]) -> int:
    return sum(letter.isalpha() for letter in finding["fen"].split()[0])


def score_debug(args: argparse.Namespace, faults: list[Fault]) -> bool:
    found = small = named = both = findings = 0
    times = []
    runs = ThreadPoolExecutor(args.jobs).map(lambda fault: diagnose(args, fault), faults)
    for fault, (results, seconds) in zip(faults, runs, strict=True):
        times.append(seconds)
        if not results:
            print(f"  {fault.name:44} {seconds:4.1f} s  NOT FOUND", flush=True)
            continue
        first = results[0]
        is_small, is_named = pieces(first) <= SMALL, first["rule"] in fault.rules
        found, findings = found + 1, findings + len(results)
        small, named = small + is_small, named + is_named
        both += is_small and is_named
        flags = ("" if is_small else "  LARGE") + ("" if is_named else "  WRONG RULE")
        rules = " ".join(result["rule"] for result in results)
        print(
            f"  {fault.name:44} {seconds:4.1f} s  {pieces(first):2} men  {rules}{flags}", flush=True
        )
    print(
        f"debug: {found} of {len(faults)} found, {small} small, {named} rightly named, {both} both;"
        f" {findings} findings; median {sorted(times)[len(times) // 2]:.1f} s, most {max(times):.1f} s"
    )
    return found == len(faults)


def score_suite(args: argparse.Namespace, faults: list[Fault], suite: str) -> bool:
    parts, nodes = cut_to_budget(args.halfmove, suite)
    missed = []
    for fault in faults:
        engine = shlex.join([args.faulty, "--fault", fault.name])
        verify = [args.halfmove, "verify", "-", "--time", "0", "--engine", engine]
        if all(run(*verify, text=part).returncode == 0 for part in parts):
            missed.append(fault.name)
    print(f"{suite}: {len(faults) - len(missed)} of {len(faults)} caught in {nodes:,} nodes")
    print(f"  missed: {' '.join(missed) or 'none'}", flush=True)
    return not missed


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", nargs="+", help='"debug", "six", a built-in suite or a file')
    parser.add_argument("--halfmove", default="target/release/halfmove")
    parser.add_argument("--faulty", default="target/release/faulty")
    parser.add_argument("--only", nargs="+", default=["planted"], help="sets or names of faults")
    parser.add_argument("--dialect", default="stockfish", help="the dialect that debug meets")
    parser.add_argument("--method", choices=METHODS, default="perft", help="all that debug may use")
    parser.add_argument("--jobs", type=int, default=1, help="runs of debug at a time")
    parser.add_argument("--flags", default="", help="more flags for debug")
    args = parser.parse_args()

    rows = [line.split("\t") for line in run(args.faulty, "--list").stdout.splitlines()]
    faults = [Fault(name, group, rules.split(), part) for name, group, rules, _, part in rows]
    faults = [fault for fault in faults if {fault.name, fault.group} & set(args.only)]
    faults = [fault for fault in faults if args.method == "perft" or fault.part == "generation"]
    if not faults:
        parser.error("--only names no fault and no set")
    complete = [
        score_debug(args, faults) if what == "debug" else score_suite(args, faults, what)
        for what in args.what
    ]
    return 0 if all(complete) else 1


if __name__ == "__main__":
    raise SystemExit(main())
