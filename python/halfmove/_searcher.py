"""What our engine and any other have in common."""

import os
import sys
import threading
from abc import ABC, abstractmethod
from collections.abc import Iterable
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import Any, Self
from weakref import WeakSet

from . import _native
from ._native import Game, GameTree, Position
from ._review import Review, ReviewedMove


@dataclass(frozen=True, kw_only=True)
class Analysis:
    """A line that a search found, scored for the side to move.

    Either `centipawns` or `mate` is None; both are, from an engine that gives no score. `mate`
    counts moves: it is negative if the side to move will be mated, and zero if it already is.
    """

    pv: list[str]
    centipawns: int | None
    mate: int | None
    depth: int
    nodes: int

    @property
    def move(self) -> str | None:
        """The move to play, or None if there is no legal one."""
        return self.pv[0] if self.pv else None


@dataclass(frozen=True)
class Clock:
    """Each side's seconds left, those gained with a move, and the moves until more are given."""

    white: float
    black: float
    increment: float = 0
    moves_to_go: int | None = None


class Searcher(ABC):
    """An Engine or a UciEngine. It keeps its table between searches, and makes one at a time."""

    _engine: _native.Engine | _native.UciEngine

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._is_torn = False
        _ENGINES.add(self)

    def search(
        self,
        position: Game | Position | str,
        *,
        depth: int | None = None,
        nodes: int | None = None,
        seconds: float | None = None,
        clock: Clock | None = None,
        moves: Iterable[str] | None = None,
    ) -> Analysis:
        """Finds the move to play, searching until the first limit is reached.

        A game's moves count for repetition. With `moves`, only those are considered.
        """
        limits = {"depth": depth, "nodes": nodes, "seconds": seconds, "clock": clock}
        with self._turn():
            found = self._search({"position": position, "moves": moves, "lines": None, **limits})
        return Analysis(**found[0])

    def analyse(
        self,
        position: Game | Position | str,
        *,
        lines: int = 1,
        depth: int | None = None,
        nodes: int | None = None,
        seconds: float | None = None,
        clock: Clock | None = None,
        moves: Iterable[str] | None = None,
    ) -> list[Analysis]:
        """As `search`, but gives up to `lines` best lines (MultiPV), always at full strength."""
        limits = {"depth": depth, "nodes": nodes, "seconds": seconds, "clock": clock}
        with self._turn():
            found = self._search({"position": position, "moves": moves, "lines": lines, **limits})
        return [Analysis(**line) for line in found]

    def review(
        self,
        game: Game | GameTree,
        *,
        depth: int | None = None,
        nodes: int | None = None,
        seconds: float | None = None,
    ) -> Review:
        """Finds a game's inaccuracies, mistakes and blunders. The limits are for each position."""
        with self._turn():
            found = self._engine.review(game, depth, nodes, seconds)
        found["moves"] = [ReviewedMove(**move) for move in found["moves"]]
        return Review(**found)

    @abstractmethod
    def new_game(self) -> None:
        """Forgets the earlier searches."""

    @abstractmethod
    def close(self) -> None:
        """Ends the engine's process, if it has one. A later search starts it again."""

    @abstractmethod
    def _search(self, request: dict[str, Any]) -> list[dict[str, Any]]: ...

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _turn(self) -> AbstractContextManager[bool]:
        if self._is_torn:
            raise RuntimeError(
                "this process was forked while the Engine was searching: make a new Engine"
            )
        return self._lock


_ENGINES: WeakSet[Searcher] = WeakSet()


def _mark_torn_engines() -> None:
    """A child has only the thread that forked, so another thread's search never ends there."""
    for engine in _ENGINES:
        engine._is_torn = engine._lock.locked()


if sys.platform != "win32":
    os.register_at_fork(after_in_child=_mark_torn_engines)
