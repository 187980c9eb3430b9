"""A user's functions as something that `debug` can question."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import islice
from typing import Any

# Far more than any position has; it stops a generator that never ends.
_MAX_MOVES = 2000
# Loose, since a move that leaves the board is a fault to explain and no matter of notation.
_LIKE_UCI = re.compile(r"[a-h][1-8]\S\S")


def list_moves(legal_moves: Callable[[str], Iterable[object]], fen: str) -> list[str]:
    return _texts(_bounded(legal_moves(fen)))


def _bounded(moves: Iterable[object]) -> list[object]:
    listed = list(islice(moves.split() if isinstance(moves, str) else moves, _MAX_MOVES + 1))
    if len(listed) > _MAX_MOVES:
        raise ValueError(f"it listed more than {_MAX_MOVES} moves")
    return listed


def _texts(moves: list[object]) -> list[str]:
    texts = [str(move) for move in moves]
    if texts and not any(map(_LIKE_UCI.match, texts)):
        raise ValueError(f"expected moves in UCI notation, like e2e4 or a7a8q, not {texts[0]!r}")
    return texts


@dataclass(frozen=True)
class OwnBoard:
    """Perft on the user's board, by make and undo or by copy-make."""

    load: Callable[[str], object]
    legal_moves: Callable[[Any], Iterable[object]]
    make: Callable[[Any, Any], object]
    undo: Callable[[Any, Any], object] | None

    def divide(self, fen: str, line: list[list[str]], depth: int) -> list[tuple[str, int]]:
        board = self.load(fen)
        for spellings in line:
            named = [move for move in _bounded(self.legal_moves(board)) if str(move) in spellings]
            if not named:
                # The list that lacks the move is the answer.
                break
            board = self._made(board, named[0])
        moves = _bounded(self.legal_moves(board))
        return list(
            zip(_texts(moves), [self._below(board, it, depth) for it in moves], strict=True)
        )

    def _made(self, board: object, move: object) -> object:
        after = self.make(board, move)
        if self.undo is None and (after is None or after is board):
            raise TypeError("with no undo, make must return a new board")
        return board if self.undo else after

    def _below(self, board: object, move: object, depth: int) -> int:
        if depth == 1:
            return 1
        after = self._made(board, move)
        nodes = sum(self._below(after, it, depth - 1) for it in _bounded(self.legal_moves(after)))
        if self.undo:
            self.undo(board, move)
        return nodes
