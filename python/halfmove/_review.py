"""What an engine thinks of a game's moves."""

from dataclasses import dataclass, field
from typing import Literal

from ._native import GameTree, Position


@dataclass(frozen=True, kw_only=True)
class ReviewedMove:
    """A move, the position in which it was played, and White's score after it.

    `loss` is the centipawns that it gave away, and `best_line` the engine's line instead. For a
    faulty move, `refutation` is the line after it, and `explanation` says what it lost.
    """

    position: Position
    move: str
    judgement: Literal["inaccuracy", "mistake", "blunder"] | None
    loss: int
    best_line: list[str]
    white_centipawns: int | None
    white_mate: int | None
    refutation: list[str] = field(default_factory=list)
    explanation: str | None = None


@dataclass(frozen=True, kw_only=True)
class Review:
    """Each move of a game, and a copy of it with scores, marks and better lines.

    Its `str` lists the faults, with each side's totals. An accuracy is in percent.
    """

    moves: list[ReviewedMove] = field(repr=False)
    tree: GameTree
    summary: str = field(repr=False)
    white_accuracy: int | None = None
    black_accuracy: int | None = None

    def __str__(self) -> str:
        return self.summary
