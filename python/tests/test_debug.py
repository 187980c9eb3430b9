from functools import partial
from itertools import repeat

import chess
import pytest
from mailbox_generator import legal_moves

import halfmove
from halfmove import Position

STANDARD_CASES = [case for case in halfmove.read_suite("quick") if not case.position.chess960]


def test_a_correct_generator_passes():
    diagnosis = halfmove.debug(legal_moves, STANDARD_CASES, depth=2)
    diagnosis.assert_no_faults()
    assert diagnosis
    assert diagnosis.positions > 100


@pytest.mark.parametrize(
    ("planted", "rule"),
    [("castles through check", "castling"), ("captured pawn stays", "en-passant")],
)
def test_a_planted_fault_is_found_shrunk_and_explained(planted, rule):
    faulty = partial(legal_moves, fault=planted)
    diagnosis = halfmove.debug(faulty, STANDARD_CASES, depth=2)
    assert not diagnosis
    assert {fault.rule for fault in diagnosis.faults} == {rule}

    fault = diagnosis.faults[0]
    listed, legal = set(faulty(fault.fen)), set(fault.position.legal_moves())
    assert listed != legal
    assert (set(fault.illegal), set(fault.missing)) == (listed - legal, legal - listed)
    assert len(fault.position.pieces()) <= 5
    with pytest.raises(AssertionError, match=f"Fault: {rule}") as failure:
        diagnosis.assert_no_faults()
    assert fault.fen in str(failure.value)


def test_with_no_positions_the_built_in_ones_serve():
    def never_promotes_to_a_knight(fen):
        return [move for move in Position(fen).legal_moves() if not move.endswith("n")]

    diagnosis = halfmove.debug(never_promotes_to_a_knight, depth=1)
    assert {fault.rule for fault in diagnosis.faults} == {"promotion"}


def test_an_exception_is_a_fault_with_its_traceback():
    def hates_checks(fen):
        if Position(fen).is_check():
            raise KeyError("no evasions")
        return " ".join(Position(fen).legal_moves())

    (fault,) = halfmove.debug(hates_checks, "4k3/8/8/8/8/8/8/R3K3 w - - 0 1", depth=2).faults
    assert (fault.rule, fault.position.is_check()) == ("protocol", True)
    assert "no evasions" in fault.explanation
    assert "in hates_checks" in fault.traceback


@pytest.mark.parametrize(
    ("answer", "cause"),
    [(None, "not iterable"), (repeat("e2e4"), "more than 2000 moves"), (["Nf3"], "UCI notation")],
)
def test_an_answer_that_is_no_list_of_moves_is_a_fault(answer, cause):
    (fault,) = halfmove.debug(lambda fen: answer, "startpos", depth=1).faults
    assert cause in fault.explanation


def test_chess960_and_another_librarys_moves():
    def moves(fen):
        return chess.Board(fen, chess960=True).legal_moves

    start = Position("1rk3r1/8/8/8/8/8/8/1RK3R1 w GBgb - 0 1")
    assert halfmove.debug(moves, start, depth=2, chess960=True)
    with pytest.raises(ValueError, match="need chess960=True"):
        halfmove.debug(moves, start, depth=2)
    with pytest.warns(UserWarning, match="1 positions were not checked"):
        halfmove.debug(legal_moves, [start, Position()], depth=1)


def test_bad_arguments():
    with pytest.raises(ValueError, match="no positions"):
        halfmove.debug(legal_moves, [])
    with pytest.raises(ValueError, match="depth must be 1 to 20, not 0"):
        halfmove.debug(legal_moves, "startpos", depth=0)
    with pytest.raises(TypeError, match="expected a function"):
        halfmove.debug(["e2e4"])


CASTLING = "r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1"


def own_board(make=chess.Board.push, undo=lambda board, move: board.pop()):
    return {"load": chess.Board, "make": make, "undo": undo, "depth": 3}


def moves_of(board):
    return board.legal_moves


def test_a_correct_make_and_undo_pass():
    diagnosis = halfmove.debug(moves_of, CASTLING, **own_board())
    assert diagnosis and diagnosis.nodes > 13_000
    assert halfmove.debug(
        Position.legal_moves, CASTLING, load=Position, make=Position.play, depth=2
    )


def test_a_board_may_castle_king_takes_rook():
    board = {**own_board(), "load": partial(chess.Board, chess960=True), "depth": 2}
    assert halfmove.debug(moves_of, CASTLING, **board)


def test_a_fault_in_make_shows_after_its_move():
    def forgets_the_double_step(board, move):
        board.push(move)
        board.ep_square = None

    position = "4k3/8/8/8/3p4/8/4P3/4K3 w - - 0 1"
    fault = halfmove.debug(moves_of, position, **own_board(forgets_the_double_step)).faults[0]
    assert (fault.rule, fault.moves, fault.missing) == ("en-passant", ["e2e4"], ["d4e3"])
    assert "the fault is in playing e2e4" in fault.explanation


def test_a_fault_in_undo_shows_in_a_count():
    def forgets_the_rights(board, move):
        rights = board.castling_rights
        board.pop()
        board.castling_rights = rights

    fault = halfmove.debug(moves_of, CASTLING, **own_board(undo=forgets_the_rights)).faults[0]
    assert (fault.rule, fault.depth > 1) == ("state", True)
    assert "undoing" in fault.explanation


def test_an_ignored_rule_is_looked_past():
    faulty = partial(legal_moves, fault="castles through check")
    position = "4kr2/8/8/8/8/8/8/4K2R w K - 0 1"
    assert not halfmove.debug(faulty, position, depth=1)
    assert halfmove.debug(faulty, position, depth=1, ignore="castling")
    with pytest.raises(ValueError, match="no rule"):
        halfmove.debug(faulty, position, depth=1, ignore=["castles"])
    with pytest.raises(TypeError, match="load and make"):
        halfmove.debug(moves_of, position, make=chess.Board.push)
