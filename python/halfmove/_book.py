"""Polyglot opening books."""

import random
from collections.abc import Iterable
from typing import NamedTuple, Self

from . import _native
from ._files import Source, is_source, opened
from ._native import Game, Position
from ._pgn import read_pgn


class BookEntry(NamedTuple):
    """A legal move in UCI notation, how often to play it, and the format's spare number."""

    move: str
    weight: int
    learn: int


class Book:
    """A Polyglot book, read into memory from a path or an open binary file."""

    def __init__(self, source: Source) -> None:
        with opened(source) as (file, name):
            self._book = _native.Book(file, name)

    @classmethod
    def from_games(
        cls, games: Source | Iterable[Game], *, plies: int = 40, min_games: int = 1
    ) -> Self:
        """Makes a book of the first `plies` of each game in a PGN file or an iterable.

        A move weighs 2 for each win with it, and 1 for each draw or game with no result. It is
        left out if it has no weight, or if fewer than `min_games` games have it.
        """
        book = cls.__new__(cls)
        games = read_pgn(games) if is_source(games) else games
        book._book = _native.Book.from_games(games, plies, min_games)
        return book

    def entries(self, position: Game | Position | str) -> list[BookEntry]:
        """The book's moves, heaviest first."""
        return [BookEntry(*entry) for entry in self._book.entries(position)]

    def best(self, position: Game | Position | str) -> str | None:
        """The heaviest move, or None if the book has none with a weight."""
        return self._book.choose(position, 0)

    def choose(
        self, position: Game | Position | str, *, rng: random.Random | None = None
    ) -> str | None:
        """A move drawn by weight, or None if the book has none with a weight."""
        return self._book.choose(position, (rng or random).getrandbits(64))

    def to_bytes(self) -> bytes:
        """The book as a file."""
        return self._book.to_bytes()

    def __repr__(self) -> str:
        return f"<Book of {self._book}>"
