"""Positions with operations."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Self

from . import _native
from ._files import OnError, Source, is_sound, opened
from ._native import Position


@dataclass
class Epd:
    """A position with the operands of each opcode, such as {"bm": ["Nf3"], "id": ["first"]}.

    `hmvc` and `fmvn` are the position's counters, and `notes` is any text that is no operation.
    Its `str` is a line of EPD.
    """

    position: Position
    operations: dict[str, list[str]] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)

    @classmethod
    def parse(cls, text: str, *, chess960: bool | None = None) -> Self:
        """Reads one record. A FEN is a record with no operations."""
        position, operations, notes = _native.parse_epd(text, chess960)
        return cls(position, dict(operations), notes)

    def moves(self, opcode: str = "bm") -> list[str]:
        """The moves of an opcode such as "bm" or "am" in UCI notation; none if it is missing.

        Those of "pv" follow one another.
        """
        found = (texts for name, texts in self.operations.items() if name.lower() == opcode.lower())
        # Some suites set a check's sign apart, or put commas between the moves.
        texts = [text.rstrip(",") for text in next(found, []) if text.strip("+#!?,")]
        if opcode.lower() == "pv":
            return _native.Game(self.position, texts).moves()
        return [self.position.uci(text) for text in texts]

    def __str__(self) -> str:
        for opcode, operands in self.operations.items():
            if not isinstance(operands, list | tuple):
                raise TypeError(f"the operands of {opcode} must be a list, such as [{operands!r}]")
        operations = [(name, list(map(str, texts))) for name, texts in self.operations.items()]
        return _native.write_epd(self.position, operations, self.notes)


def read_epd(
    source: Source,
    *,
    chess960: bool | None = None,
    encoding: str | None = None,
    on_error: OnError = None,
) -> Iterator[Epd]:
    """Yields each line of EPD or FEN in a path or an open file. The rest is as for `read_pgn`."""
    with opened(source) as (file, name):
        for record in _native.EpdReader(file, name, chess960, encoding):
            if is_sound(record, on_error):
                position, operations, notes = record
                yield Epd(position, dict(operations), notes)
