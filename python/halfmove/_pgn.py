"""Reading PGN."""

from collections.abc import Callable, Iterator

from ._files import Source, opened
from ._native import Game, PgnReader


def read_pgn(
    source: Source,
    *,
    chess960: bool | None = None,
    encoding: str | None = None,
    on_error: Callable[[ValueError], object] | None = None,
) -> Iterator[Game]:
    """Yields the tags and main line of each game in a path or an open file, checking every move.

    A faulty game raises ValueError; with `on_error`, that is given the error and reading goes on.
    `chess960` fixes how castling is read where no Variant tag says Chess960. The file may be
    compressed, and `encoding` is a label such as "windows-1251".
    """
    with opened(source) as (file, name):
        for game in PgnReader(file, name, chess960, encoding):
            if isinstance(game, Game):
                yield game
            elif on_error is None:
                raise game
            else:
                on_error(game)
