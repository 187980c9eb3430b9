"""Positions as arrays, for training and statistics."""

import importlib
import math
import struct
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, Literal

from ._files import Source, is_source
from ._native import Batch, Game, Position
from ._pgn import read_pgn

_PIECE_BYTES = 1 << 16

MOVES: tuple[str, ...] = tuple(Batch.move_texts())
"""Every move that UCI notation can name, in the order of the masks. The order never changes."""


@dataclass(frozen=True, kw_only=True, eq=False)
class Arrays:
    """A row for each position: NumPy arrays, or memoryviews of the same shape without NumPy.

    `planes` is uint8 by [position, plane, rank, file], from a1. The 18 planes are the pieces
    PNBRQKpnbrqk, White to move, the castling rights KQkq, and a legal en passant target.
    `masks` is bool by [position, index in MOVES], true for legal moves, if it was asked for.
    `moves` is the int16 index in MOVES of the move that the game went on with, or -1.
    `results` is White's float32 points in that game, or NaN.
    """

    planes: Any
    masks: Any
    moves: Any
    results: Any


def to_arrays(source: Source | Iterable[Game | Position | str], *, masks: bool = False) -> Arrays:
    """Turns a PGN file, or any number of games, positions and FENs, into arrays.

    A game gives the position before each of its moves. Each position takes 1.2 kB, or 3.1 kB with
    `masks`.
    """
    if isinstance(source, Game | Position):
        source = [source]
    elif isinstance(source, str) and source.count("/") == 7 and {"w", "b"} & set(source.split()):
        raise ValueError("a str is the path of a PGN file: put a single FEN in a list")
    batch = Batch(read_pgn(source) if is_source(source) else source, masks)
    return Arrays(
        planes=_gathered(batch.planes, "B", len(batch), 18, 8, 8),
        masks=_gathered(batch.masks, "?", len(batch), len(MOVES)) if masks else None,
        moves=_gathered(batch.moves, "h", len(batch)),
        results=_gathered(batch.results, "f", len(batch)),
    )


def _gathered(
    piece: Callable[[int, int], bytes], code: Literal["B", "?", "h", "f"], rows: int, *row: int
) -> Any:
    """Copying pieces is the faster way, since NumPy's own memory comes in huge pages."""
    width = struct.calcsize(code) * math.prod(row)
    try:
        data = importlib.import_module("numpy").empty(rows * width, "B")
        array = data.view(code).reshape(rows, *row)
    except ImportError:
        # A memoryview cannot be given a shape with a zero in it.
        data = bytearray(max(rows, 1) * width)
        array = memoryview(data).cast(code, (max(rows, 1), *row))[:rows]
    view, step = memoryview(data), _PIECE_BYTES // width
    for start in range(0, rows, step):
        stop = min(start + step, rows)
        view[start * width : stop * width] = piece(start, stop)
    return array
