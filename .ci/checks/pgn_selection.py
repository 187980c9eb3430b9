"""Usage: HALFMOVE FILE [MB].

Selects games as pgn-extract does, and makes the book that Polyglot makes. With MB, it then times the
selections on that many megabytes of copies of FILE, on one thread.
"""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

SICILIAN = "rnbqkbnr/pp1ppppp/8/2p5/4P3/5N2/PPPP1PPP/RNBQKB1R b KQkq - 1 2"
# Our flags, and pgn-extract's file of criteria.
SELECTIONS = [
    (["--where", "WhiteElo>=2000"], 'WhiteElo >= "2000"'),
    (["--where", "WhiteElo>=1500"], 'WhiteElo >= "1500"'),
    (["--where", "Result=0-1"], 'Result "0-1"'),
    (["--reaching", SICILIAN], f'FEN "{SICILIAN}"'),
]
ROUNDS = 3


def output(*command: str | Path, given: bytes = b"") -> bytes:
    return subprocess.run(command, input=given, capture_output=True, check=True).stdout


def processor_time(*command: str | Path) -> float:
    before = os.times()
    subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True)
    after = os.times()
    return after.children_user + after.children_system - sum(before[2:4])


def main(halfmove: str, path: str, megabytes: str = "0") -> None:
    def games(text: bytes) -> list[tuple[str, str, list[str]]]:
        lines = output(halfmove, "pgn", "-", "--to", "json", given=text).splitlines()
        return [(it["tags"]["White"], it["fen"], it["moves"]) for it in map(json.loads, lines)]

    def entries(book: bytes) -> list[bytes]:
        return sorted(book[at : at + 16] for at in range(0, len(book), 16))

    scratch = Path(tempfile.mkdtemp(dir=os.environ.get("SCRATCH")))
    sample, large, criteria, book = (scratch / it for it in ["sample", "large", "criteria", "book"])
    # The samples are cut off in their last game.
    text = Path(path).read_bytes().rpartition(b"[Event ")[0]
    sample.write_bytes(text)
    large.write_bytes(text * -(-int(megabytes) * 10**6 // len(text)))
    for flags, criterion in SELECTIONS:
        criteria.write_text(criterion + "\n")
        ours, theirs = [halfmove, "pgn", *flags], ["pgn-extract", "-s", "--quiet", f"-t{criteria}"]
        kept = games(output(*ours, sample))
        assert kept and kept == games(output(*theirs, sample)), flags
        report = f"{' '.join(flags)[:30]}: the same {len(kept)} games as pgn-extract"
        if int(megabytes):
            commands = [[*ours, "--threads", "1"], theirs] * ROUNDS
            times = [processor_time(*command, large) for command in commands]
            own, other = min(times[::2]), min(times[1::2])
            report += f", in {own:.2f} s to its {other:.2f} s: {other / own:.1f} times"
        print(report, flush=True)

    unique = games(output(halfmove, "pgn", "--unique", sample, sample))
    assert unique == games(output(halfmove, "pgn", "--unique", sample)), "--unique"
    output(
        "polyglot", "make-book", "-pgn", sample, "-bin", book, "-max-ply", "40", "-min-game", "1"
    )
    made = entries(output(halfmove, "pgn", sample, "--to", "polyglot"))
    assert made == entries(book.read_bytes()), "the books differ"
    print(f"--to polyglot: the same {len(made)} entries as Polyglot")
    large.unlink()


if __name__ == "__main__":
    main(*sys.argv[1:])
