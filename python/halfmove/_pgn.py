"""Reading PGN."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from ._files import OnError, Source, is_sound, opened
from ._native import Game, GameTree, PgnReader

Where = str | Iterable[str] | Callable[[dict[str, str]], object] | None


def read_pgn(
    source: Source,
    *,
    where: Where = None,
    chess960: bool | None = None,
    encoding: str | None = None,
    on_error: OnError = None,
) -> Iterator[Game]:
    """Yields the tags and main line of each game in a path or an open file, checking those moves.

    `where` keeps some of the games: a test such as "WhiteElo>=2000", a list of tests that must all
    pass, or a function of the tags. The other games' moves are not parsed.

    A faulty game raises ValueError; with `on_error`, that is given the error and reading goes on.
    `chess960` fixes how castling is read where no Variant tag says Chess960. The file may be
    compressed, and `encoding` is a label such as "windows-1251".
    """
    return _read("main line", source, where, chess960, encoding, on_error)


def read_trees(
    source: Source,
    *,
    where: Where = None,
    chess960: bool | None = None,
    encoding: str | None = None,
    on_error: OnError = None,
) -> Iterator[GameTree]:
    """As `read_pgn`, but yields whole games, with their comments, glyphs and variations."""
    return _read("tree", source, where, chess960, encoding, on_error)


def read_tags(
    source: Source,
    *,
    where: Where = None,
    encoding: str | None = None,
    on_error: OnError = None,
) -> Iterator[dict[str, str]]:
    """As `read_pgn`, but yields only the tags that stand before each game's moves."""
    return _read("tags", source, where, None, encoding, on_error)


def _read(
    part: str,
    source: Source,
    where: Where,
    chess960: bool | None,
    encoding: str | None,
    on_error: OnError,
) -> Iterator[Any]:
    predicate = where if callable(where) else None
    tests = [] if where is None or callable(where) else [where] if isinstance(where, str) else where
    with opened(source) as (file, name):
        for game in PgnReader(file, name, chess960, encoding, part, list(tests), predicate):
            if is_sound(game, on_error):
                yield game
