#!/usr/bin/env python3
"""Runs one generation: self-play, training, and a match against the network that played.

FOLDER gathers the games, and the best network as best.nn. Exits 1 if the new network lost.
"""

import argparse
import json
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILT_IN = ROOT / "crates/engine/src/eval/built-in.nn"


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, epilog="Other flags go to `train`.")
    parser.add_argument("folder", type=Path)
    parser.add_argument("--book", required=True, type=Path, help="the match's openings, PGN or EPD")
    parser.add_argument("--seconds", type=int, default=3600, help="of self-play (%(default)s)")
    parser.add_argument("--soft-nodes", type=int, default=1000, help="for each move (%(default)s)")
    # Far gentler than the defaults of `train`, which would forget what earlier games taught.
    parser.add_argument("--rate", type=int, default=100, help="in millionths (%(default)s)")
    parser.add_argument("--decay", type=int, default=50, help="in thousandths (%(default)s)")
    parser.add_argument("--epochs", type=int, default=2, help="over all games (%(default)s)")
    parser.add_argument("--games", type=int, default=1000, help="in the match (%(default)s)")
    parser.add_argument("--tc", default="1+0.01", help="the match's clock (%(default)s)")
    parser.add_argument("--threads", type=int, default=2, help="cores to use (%(default)s)")
    parser.add_argument("--programs", type=Path, default=ROOT / "target/release", metavar="FOLDER")
    args, training = parser.parse_known_args()
    args.training = training
    args.programs = args.programs.resolve()
    for program in ("halfmove", "halfmove-training"):
        if not shutil.which(args.programs / program):
            parser.error(f"no {program} in {args.programs}: cargo build --release --workspace")
    return args


def run(*command: object) -> str:
    words = [str(word) for word in command]
    finished = subprocess.run(words, stdout=subprocess.PIPE, text=True, check=False)
    if finished.returncode != 0:
        print(f"error: this failed: {shlex.join(words)}\n{finished.stdout}", file=sys.stderr)
        sys.exit(2)
    return finished.stdout


def match(args: argparse.Namespace, networks: tuple[Path, Path], *flags: object) -> dict[str, int]:
    halfmove = args.programs / "halfmove"
    command: list[object] = [halfmove, "match", "--json", "--tc", args.tc, *flags]
    command += ["--book", args.book, "--shuffle", "--concurrency", args.threads]
    for side, network in zip(("first", "second"), networks, strict=True):
        command += ["--engine", shlex.quote(str(halfmove)), f"--{side}=option.EvalFile={network}"]
    return dict(json.loads(run(*command)))


def main() -> int:
    args = arguments()
    trainer = args.programs / "halfmove-training"
    best, candidate = args.folder / "best.nn", args.folder / "candidate.nn"
    args.folder.mkdir(parents=True, exist_ok=True)
    if not best.exists():
        shutil.copyfile(BUILT_IN, best)

    threads = f"--threads={args.threads}"
    train = [trainer, "train", "--from", best, "--output", candidate, threads, *args.training]
    train += ["--rate", args.rate, "--decay", args.decay, "--epochs", args.epochs]
    # A faulty flag or book should show now, not after the hours of play.
    run(*train, "--check", args.folder / "latest.games")
    match(args, (best, best), "--games=2", "--max-moves=1")

    # New games would make an interrupted run's checkpoint useless.
    candidate.with_suffix(".nn.checkpoint").unlink(missing_ok=True)
    limits = [f"--seconds={args.seconds}", f"--soft-nodes={args.soft_nodes}"]
    run(trainer, "selfplay", args.folder / "latest.games", "--network", best, threads, *limits)
    run(*train, *sorted(args.folder.glob("*.games")))

    result = match(args, (candidate, best), "--games", args.games)
    score = f"+{result['wins']} ={result['draws']} -{result['losses']}"
    if result["wins"] <= result["losses"]:
        print(f"{score}: {best} stays, and the games are kept for the next generation")
        return 1
    candidate.replace(best)
    print(f"{score}: the new network is now {best}")
    return 0


if __name__ == "__main__":
    sys.exit(main())
