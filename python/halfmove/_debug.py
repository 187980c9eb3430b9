"""Finding, shrinking and explaining the faults of a move generator."""

import textwrap
import warnings
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from ._generators import OwnBoard, list_moves
from ._native import Position, diagnose
from ._suites import PerftCase


@dataclass(frozen=True, kw_only=True)
class Fault:
    """One fault, in the smallest position found to show it.

    Given `fen`, the function's list differs from the right one by `missing`, `illegal` and
    `duplicate`. If it remembers earlier calls, `calls` has the FENs to give it in turn. If it
    raised an exception, `traceback` says where. A fault in `make` shows after `moves`, and one in
    `undo` in a count to `depth`.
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
    moves: list[str] = field(default_factory=list)
    depth: int = 1

    def __str__(self) -> str:
        lists = {"Missing": self.missing, "Illegal": self.illegal, "Duplicate": self.duplicate}
        facts = [f"FEN: {self.fen}"]
        facts += [f"After: {' '.join(self.moves)}"] if self.moves else []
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
    legal_moves: Callable[[Any], Iterable[object]],
    positions: Iterable[PerftCase | Position | str] | None = None,
    *,
    depth: int | None = None,
    seconds: float | None = None,
    chess960: bool = False,
    ignore: Iterable[str] | str = (),
    load: Callable[[str], object] | None = None,
    make: Callable[[Any, Any], object] | None = None,
    undo: Callable[[Any, Any], object] | None = None,
) -> Diagnosis:
    """Diagnoses a function from a FEN to its legal moves, whose `str` must be UCI notation.

    It looks below `positions`, by default the built-in suites, for 20 seconds, or for 3 after a
    first fault. `seconds` replaces both; `depth` alone looks that deep however long it takes, but
    never below a suite's deepest count. With `chess960`, the function is also given Shredder-FENs.
    Faults of the rules in `ignore` are looked past.

    To test your own make and undo too, give `load(fen)`, which returns your board, `make(board,
    move)` and `undo(board, move)`; `legal_moves` then takes that board. With no `undo`, `make` must
    return a new board.
    """
    if not callable(legal_moves):
        raise TypeError(f"expected a function from FEN to moves, not {type(legal_moves).__name__}")
    function: Callable[..., Any] = partial(list_moves, legal_moves)
    if callable(load) and callable(make) and (undo is None or callable(undo)):
        function = OwnBoard(load, legal_moves, make, undo).divide
    elif (load, make, undo) != (None, None, None):
        raise TypeError("load and make must both be functions, and undo one or None")

    if isinstance(positions, str | Position | PerftCase):
        positions = [positions]
    cases = None if positions is None else [_case(position) for position in positions]
    if cases == []:
        raise ValueError("nothing was checked: there are no positions")

    rules = [ignore] if isinstance(ignore, str) else list(ignore)
    report = diagnose(function, make is not None, cases, depth, seconds, chess960, rules)
    diagnosis = Diagnosis(
        faults=[Fault(**fault) for fault in report["faults"]],
        unreachable=[Fault(**fault) for fault in report["unreachable"]],
        positions=report["positions"],
        nodes=report["nodes"],
    )
    if diagnosis and report["cut_short"]:
        message = f"the time ran out before {report['cut_short']} positions had their full depth"
        warnings.warn(f"{message}: give more seconds, or a depth", stacklevel=2)
    for fen in report["unconfirmed"]:
        message = f"a wrong answer about {fen} did not come again, so it is not called a fault"
        warnings.warn(message, stacklevel=2)
    if cases and report["skipped"]:
        message = f"{report['skipped']} positions were not checked: they need chess960=True"
        warnings.warn(message, stacklevel=2)
    return diagnosis


def _case(position: PerftCase | Position | str) -> tuple[Position | str, int | None]:
    if isinstance(position, PerftCase):
        return position.position, max(position.counts, default=None)
    return position, None
