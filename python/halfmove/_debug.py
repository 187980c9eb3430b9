"""Finding, shrinking and explaining the faults of a move generator."""

import re
import textwrap
import warnings
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from itertools import islice

from ._native import Position, diagnose
from ._suites import PerftCase, read_suite

# Far more than any position has; it stops a generator that never ends.
_MAX_MOVES = 2000
# Loose, since a move that leaves the board is a fault to explain and no matter of notation.
_LIKE_UCI = re.compile(r"[a-h][1-8]\S\S")


@dataclass(frozen=True, kw_only=True)
class Fault:
    """One fault, in the smallest position found to show it.

    Given `fen`, the function's list differs from the right one by `missing`, `illegal` and
    `duplicate`. If it remembers earlier calls, `calls` has the FENs to give it in turn. If it
    raised an exception, `traceback` says where.
    """

    rule: str
    explanation: str
    fen: str
    position: Position
    missing: list[str]
    illegal: list[str]
    duplicate: list[str]
    calls: list[str]
    traceback: str

    def __str__(self) -> str:
        lists = {"Missing": self.missing, "Illegal": self.illegal, "Duplicate": self.duplicate}
        facts = [f"FEN: {self.fen}"]
        facts += [f"After a call with: {fen}" for fen in self.calls[:-1]]
        facts += [f"{label}: {' '.join(moves)}" for label, moves in lists.items() if moves]
        story = textwrap.fill(self.explanation, 88)
        parts = [self.position.diagram(), "\n".join(facts), story, self.traceback.rstrip()]
        return f"Fault: {self.rule}\n\n" + textwrap.indent("\n\n".join(filter(None, parts)), "  ")


@dataclass(frozen=True, kw_only=True)
class Diagnosis:
    """The faults found, and how much was looked at. True if there are none.

    `unreachable` has what was seen only in positions that no game can reach.
    """

    faults: list[Fault]
    unreachable: list[Fault]
    positions: int
    nodes: int

    def assert_no_faults(self) -> None:
        """Raises AssertionError with the whole report if there is a fault."""
        __tracebackhide__ = True  # pytest then shows the test's line.
        if self.faults:
            raise AssertionError(str(self))

    def __bool__(self) -> bool:
        return not self.faults

    def __str__(self) -> str:
        found = f"{len(self.faults) or 'No'} fault{'' if len(self.faults) == 1 else 's'} found"
        parts = [f"{found} in {self.nodes:,} nodes.", *map(str, self.faults)]
        if self.unreachable:
            parts += ["In positions that no game can reach:", *map(str, self.unreachable)]
        return "\n\n".join(parts)


def debug(
    legal_moves: Callable[[str], Iterable[object]],
    positions: Iterable[PerftCase | Position | str] | None = None,
    *,
    depth: int | None = None,
    seconds: float | None = None,
    chess960: bool = False,
) -> Diagnosis:
    """Diagnoses a function from a FEN to its legal moves, whose `str` must be UCI notation.

    It looks below `positions`, by default the quick suite and a sample of the others, for up to
    20 seconds, and for 3 after a first fault. `seconds` replaces both; `depth` alone looks that
    deep however long it takes, but never below a suite's deepest count. With `chess960`, the
    function is also given Shredder-FENs.
    """
    if not callable(legal_moves):
        raise TypeError(f"expected a function from FEN to moves, not {type(legal_moves).__name__}")

    spare: list[PerftCase] = []
    are_given = positions is not None
    if positions is None:
        positions = read_suite("quick")
        spare = read_suite("standard") + (read_suite("chess960") if chess960 else [])
    elif isinstance(positions, str | Position | PerftCase):
        positions = [positions]
    cases = [_case(position) for position in positions]
    if not cases:
        raise ValueError("nothing was checked: there are no positions")

    listed = partial(_list_moves, legal_moves)
    report = diagnose(listed, cases, [_case(it) for it in spare], depth, seconds, chess960)
    diagnosis = Diagnosis(
        faults=[Fault(**fault) for fault in report["faults"]],
        unreachable=[Fault(**fault) for fault in report["unreachable"]],
        positions=report["positions"],
        nodes=report["nodes"],
    )
    if diagnosis and report["cut_short"]:
        message = f"the time ran out before {report['cut_short']} positions had their full depth"
        warnings.warn(f"{message}: give more seconds, or a depth", stacklevel=2)
    if are_given and report["skipped"]:
        message = f"{report['skipped']} positions were not checked: they need chess960=True"
        warnings.warn(message, stacklevel=2)
    return diagnosis


def _list_moves(legal_moves: Callable[[str], Iterable[object]], fen: str) -> list[str]:
    moves = legal_moves(fen)
    if isinstance(moves, str):
        moves = moves.split()
    texts = [str(move) for move in islice(moves, _MAX_MOVES + 1)]
    if len(texts) > _MAX_MOVES:
        raise ValueError(f"it listed more than {_MAX_MOVES} moves")
    if texts and not any(map(_LIKE_UCI.match, texts)):
        raise ValueError(f"expected moves in UCI notation, like e2e4 or a7a8q, not {texts[0]!r}")
    return texts


def _case(position: PerftCase | Position | str) -> tuple[Position | str, int | None]:
    if isinstance(position, PerftCase):
        return position.position, max(position.counts, default=None)
    return position, None
