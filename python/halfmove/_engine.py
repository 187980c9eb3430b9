"""Our engine, and any other that speaks UCI."""

import os
import random
from collections.abc import Mapping, Sequence
from typing import Any

from . import _native

# Earlier pickles look for Analysis here.
from ._searcher import Analysis as Analysis  # noqa: PLC0414
from ._searcher import Searcher


class Engine(Searcher):
    """The halfmove engine.

    `level`, from 1 to 10, or `elo` weakens the moves of `search`, which then needs no limit; `seed`
    makes them repeat. `syzygy` is a folder of endgame tables.
    """

    name = "halfmove"

    def __init__(
        self,
        *,
        threads: int = 1,
        hash_mb: int = 16,
        level: int | None = None,
        elo: int | None = None,
        seed: int | None = None,
        syzygy: str | os.PathLike[str] | None = None,
    ) -> None:
        self._engine: _native.Engine = _native.Engine(threads, hash_mb, level, elo, syzygy)
        self._random = random.Random(seed)
        super().__init__()

    def new_game(self) -> None:
        with self._turn():
            self._engine.new_game()

    def close(self) -> None:
        pass

    def _search(self, request: dict[str, Any]) -> list[dict[str, Any]]:
        return self._engine.search(request, self._random.getrandbits(64))


class UciEngine(Searcher):
    """Another engine, from a path, a command line or a list of its words. No shell runs it.

    `options` are UCI options by name. `level` and `elo` set UCI_Elo, and `threads`, `hash_mb` and
    `syzygy` the usual options. `timeout` is the seconds that the engine may take to start, or
    beyond a search's time. If it is later, TimeoutError is raised, and if it crashes or gives an
    illegal move, RuntimeError. After either, or Ctrl-C, it can be used again.
    """

    def __init__(
        self,
        command: str | os.PathLike[str] | Sequence[str | os.PathLike[str]],
        *,
        threads: int | None = None,
        hash_mb: int | None = None,
        level: int | None = None,
        elo: int | None = None,
        syzygy: str | os.PathLike[str] | None = None,
        options: Mapping[str, object] | None = None,
        timeout: float = 20,
    ) -> None:
        usual = {"Threads": threads, "Hash": hash_mb, "SyzygyPath": syzygy}
        given = {name: value for name, value in usual.items() if value is not None}
        texts = [(name, _text(value)) for name, value in {**given, **(options or {})}.items()]
        words = [command] if isinstance(command, os.PathLike) else command
        program = words if isinstance(words, str) else [os.fspath(word) for word in words]
        self._engine: _native.UciEngine = _native.UciEngine(program, texts, level, elo, timeout)
        self.name = self._engine.name
        super().__init__()

    def new_game(self) -> None:
        with self._turn():
            self._engine.new_game()

    def close(self) -> None:
        with self._turn():
            self._engine.close()

    def _search(self, request: dict[str, Any]) -> list[dict[str, Any]]:
        return self._engine.search(request)


def _text(value: object) -> str | None:
    """None presses a button."""
    return None if value is None else str(value).lower() if isinstance(value, bool) else str(value)
