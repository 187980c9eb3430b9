"""Compares the names of openings with lichess-org/chess-openings: HALFMOVE FOLDER GAMES."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

halfmove, folder, games = sys.argv[1:]
OURS = Path("crates/play/src/openings/main-lines.tsv")


def rows(path: Path) -> list[list[str]]:
    return [line.split("\t") for line in path.read_text(encoding="utf-8").splitlines()[1:]]


def named(pgn: str, *flags: str) -> list[str]:
    """The opening of each game, by its moves alone."""
    untagged = re.sub(r"^\[(ECO|Opening) .*\n", "", pgn, flags=re.MULTILINE)
    command = [halfmove, "games", "-", "--json", *flags]
    run = subprocess.run(command, input=untagged.encode(), stdout=subprocess.PIPE, check=True)
    return [game["opening"] or "" for game in json.loads(run.stdout)["games"]]


def as_pgn(lines: list[list[str]]) -> str:
    return "".join(f'[Event "?"]\n\n{moves} *\n\n' for _, _, moves in lines)


def family(opening: str) -> str:
    return re.split("[:,]", opening[4:])[0]


theirs = [row for path in sorted(Path(folder).glob("*.tsv")) for row in rows(path)]
found = named(as_pgn(theirs), "--openings", folder)
assert found == [f"{eco} {name}" for eco, name, _ in theirs], "their list is misread"

# With their list loaded, a line of ours that keeps this mark is one that they do not have.
ours = rows(OURS)
marked = "".join(f"{eco}\tonly ours\t{moves}\n" for eco, _, moves in ours)
with_theirs = marked + "".join("\t".join(row) + "\n" for row in theirs)
scratch = Path(os.environ["SCRATCH"]) / "both.tsv"
scratch.write_text(with_theirs, encoding="utf-8")
pairs = zip(named(as_pgn(ours)), named(as_pgn(ours), "--openings", str(scratch)), strict=True)
shared = [(own, other) for own, other in pairs if "only ours" not in other]
faults = [pair for pair in shared if len({(it[:3], family(it)) for it in pair}) > 1]
print(f"{len(shared)} of our {len(ours)} lines are in their list; {len(faults)} differ")
assert len(shared) > 0.9 * len(ours) and not faults, "\n".join(map(str, faults))

played = Path(games).read_text(encoding="utf-8")
both = list(zip(named(played), named(played, "--openings", folder), strict=True))
alike = sum(family(own) == family(other) for own, other in both)
print(f"{alike} of {len(both)} people's games get the same family from either list")
assert alike > 0.85 * len(both)
