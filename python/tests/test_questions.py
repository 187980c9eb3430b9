"""Questions about positions, and their arrays, beside python-chess's answers."""

import io
import itertools
import math
import random
import sys
from xml.etree import ElementTree

import chess
import chess.polyglot
import numpy as np
import pytest

from halfmove import MOVES, Game, GameTree, Position, to_arrays

SIDES = [("white", chess.WHITE), ("black", chess.BLACK)]


@pytest.fixture(scope="module")
def pairs():
    rng, found = random.Random(1), []
    pinned_pawn = Position("4r1k1/3p4/8/4P3/8/8/8/4K3 b - - 0 1")
    starts = [Position("kiwipete"), Position(), Position.chess960_start(7)]
    lines = [(start, []) for start in starts * 2] + [(Position(), ["e2e4", "a7a6", "e4e5", "d7d5"])]
    for position, line in [*lines, (pinned_pawn, ["d7d5"])]:
        board = chess.Board(position.fen, chess960=position.chess960)
        while len(board.move_stack) < 90 and (moves := position.legal_moves()):
            move = line.pop(0) if line else rng.choice(moves)
            position = position.play(move)
            board.push_uci(move)
            found.append((position, board.copy(stack=False)))
    return found


def names(squares):
    return [chess.square_name(square) for square in squares]


def rights(board):
    tests = [board.has_kingside_castling_rights, board.has_queenside_castling_rights]
    return [has(color) for _, color in SIDES for has in tests]


def test_squares(pairs):
    for position, board in pairs:
        assert (position.bitboard(), position.bitboard("Nn")) == (board.occupied, board.knights)
        assert position.squares("q") == names(board.pieces(chess.QUEEN, chess.BLACK))
        assert position.checkers() == names(board.checkers())
        assert position.pinned() == position.pinned(position.turn)
        for side, color in SIDES:
            own = chess.SquareSet(board.occupied_co[color])
            assert position.squares(side) == names(own)
            assert position.pinned(side) == names(it for it in own if board.is_pinned(color, it))
            for square in chess.SQUARES:
                assert position.attackers(side, square) == names(board.attackers(color, square))
        for square, name in enumerate(chess.SQUARE_NAMES):
            assert position.attacks(name) == names(board.attacks(square))


def test_moves(pairs):
    questions = ["is_capture", "is_castling", "is_en_passant", "gives_check", "is_legal"]
    for position, board in pairs:
        moves = {text: chess.Move.from_uci(text) for text in position.legal_moves()}
        for (text, move), question in itertools.product(moves.items(), questions):
            assert getattr(position, question)(text) == getattr(board, question)(move)
        assert position.captures() == [text for text in moves if board.is_capture(moves[text])]
        assert position.checks() == [text for text in moves if board.gives_check(moves[text])]
    assert not Position().is_legal("e2e5")


def test_state(pairs):
    for position, board in pairs:
        assert position.castling == "".join(itertools.compress("KQkq", rights(board)))
        fields = [position.en_passant or "-", position.halfmove_clock, position.fullmove_number]
        assert list(map(str, fields)) == board.fen().split()[3:]
        assert position.polyglot_key == chess.polyglot.zobrist_hash(board)
        assert position.key == Position(board.epd(), chess960=board.chess960).key
        if not board.is_check():
            passed = board.copy()
            passed.push(chess.Move.null())
            assert position.null_move() == Position(passed.fen(), chess960=board.chess960)


@pytest.mark.parametrize(
    ("question", "cause"),
    [
        (lambda it: it.bitboard("knight"), "FEN letters"),
        (lambda it: it.attackers("w", "e4"), '"white" or "black"'),
        (lambda it: it.attacks(64), "0 to 63"),
        (lambda it: it.attacks("e9"), "e9"),
        (lambda it: it.is_capture("e2e5"), "not legal"),
        (lambda it: it.is_legal("hello"), "not a move"),
        (lambda it: Game(it, "e4 f6 Qh5").position.null_move(), "in check"),
        (lambda it: it.svg(arrows=['"><script>']), "not a move"),
        (lambda it: it.svg(size=0), "size must be"),
        (lambda it: to_arrays(it.fen), "in a list"),
    ],
)
def test_bad_questions_name_their_cause(question, cause):
    with pytest.raises(ValueError, match=cause):
        question(Position())


def test_arrays(pairs):
    arrays = to_arrays((position for position, _ in pairs), masks=True)
    assert (arrays.planes.shape, arrays.masks.dtype) == ((len(pairs), 18, 8, 8), np.dtype(bool))
    for (_, board), planes, mask in zip(pairs, arrays.planes, arrays.masks, strict=True):
        expected = [board.pieces_mask(kind, it) for _, it in SIDES for kind in chess.PIECE_TYPES]
        expected += [chess.BB_ALL * flag for flag in [board.turn, *rights(board)]]
        expected += [1 << board.ep_square if board.has_legal_en_passant() else 0]
        assert np.packbits(planes, bitorder="little").view("<u8").tolist() == expected
        assert set(itertools.compress(MOVES, mask)) == {move.uci() for move in board.legal_moves}


@pytest.mark.parametrize("has_numpy", [True, False])
def test_games_give_their_moves_and_results(monkeypatch, has_numpy):
    if not has_numpy:
        monkeypatch.setitem(sys.modules, "numpy", None)
    arrays = to_arrays(io.StringIO("1. e4 e5 0-1\n1. d4 1/2-1/2\n1. c4 *"), masks=True)
    assert isinstance(arrays.planes, np.ndarray if has_numpy else memoryview)
    assert [MOVES[index] for index in arrays.moves] == ["e2e4", "e7e5", "d2d4", "c2c4"]
    assert arrays.results.tolist()[:3] == [0, 0, 0.5] and math.isnan(arrays.results[3])
    assert arrays.planes[1, 0, 3, 4] == 1 and arrays.masks[1, arrays.moves[1]]
    mixed = to_arrays([Game(moves="f3 e5 g4 Qh4"), "kiwipete"])
    assert (mixed.results[0], mixed.moves[4], mixed.masks) == (0, -1, None)
    assert to_arrays([], masks=True).planes.shape == (0, 18, 8, 8)


def test_boards_draw_themselves():
    tree = GameTree(moves="e4 d5 exd5")
    drawn = [it._repr_svg_() for it in [tree, tree.end, tree.game(), tree.end.position]]
    assert drawn[0] == drawn[1] == drawn[2] == tree.end.position.svg(squares=["e4", "d5"])
    assert drawn[3] == tree.end.position.svg() != drawn[0]
    picture = ElementTree.fromstring(tree.end.position.svg(size=99, arrows=["Qxd5", "a1a1"]))
    pieces = {it.get("data-piece") for it in picture.iter()} - {None}
    assert pieces == {piece + square for square, piece in tree.end.position.pieces().items()}
    assert picture.get("width") == "99" and picture[-2].get("transform").endswith("rotate(90.0)")
