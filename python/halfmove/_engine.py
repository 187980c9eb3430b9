"""Searching for the best move."""

import os
import sys
import threading
from contextlib import AbstractContextManager
from dataclasses import dataclass
from weakref import WeakSet

from . import _native
from ._native import Game, Position


@dataclass(frozen=True, kw_only=True)
class Analysis:
    """The best line that a search found, scored for the side to move.

    Either `centipawns` or `mate` is None. `mate` counts moves: it is negative if the side to move
    will be mated, and zero if it already is.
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


class Engine:
    """The halfmove engine. It keeps its table between searches, and makes one at a time."""

    def __init__(self, *, threads: int = 1, hash_mb: int = 16) -> None:
        self._engine = _native.Engine(threads, hash_mb)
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
    ) -> Analysis:
        """Searches until the first limit is reached. A game's moves count for repetition."""
        with self._turn():
            return Analysis(**self._engine.search(position, depth, nodes, seconds))

    def new_game(self) -> None:
        """Forgets the earlier searches."""
        with self._turn():
            self._engine.new_game()

    def _turn(self) -> AbstractContextManager[bool]:
        if self._is_torn:
            raise RuntimeError(
                "this process was forked while the Engine was searching: make a new Engine"
            )
        return self._lock


_ENGINES: WeakSet[Engine] = WeakSet()


def _mark_torn_engines() -> None:
    """A child has only the thread that forked, so another thread's search never ends there."""
    for engine in _ENGINES:
        engine._is_torn = engine._lock.locked()


if sys.platform != "win32":
    os.register_at_fork(after_in_child=_mark_torn_engines)
