import copy
import pickle
import random
from itertools import cycle

import chess
import pytest

from halfmove import Game, Outcome, Position


@pytest.mark.parametrize("chess960", [False, True])
def test_random_games_agree_with_python_chess(chess960):
    rng = random.Random(1)
    for _ in range(15):
        game = Game(Position.chess960_start(rng.randrange(960)) if chess960 else None)
        board = chess.Board(game.start.fen, chess960=chess960)
        while not board.is_game_over():
            position, legal = game.position, list(board.legal_moves)
            assert game.outcome() is None
            assert sorted(game.legal_moves()) == sorted(move.uci() for move in legal)
            assert position.fen == (board.shredder_fen() if chess960 else board.fen())
            assert position.is_check() == board.is_check()
            move = next(filter(board.is_castling, legal), None) or rng.choice(legal)
            assert position.san(move.uci()) == board.san(move)
            assert position.uci(board.san(move)) == move.uci()
            game.play(rng.choice([move.uci(), board.san(move)]))
            assert position.play(move.uci()) == game.position
            board.push(move)
        assert game.outcome().result == board.result()
        assert game.moves() == [move.uci() for move in board.move_stack]


def test_a_position_shows_its_pieces():
    position = Position("4k3/8/8/8/8/8/8/4K2R b K - 0 1")
    assert position.turn == "black"
    assert position.pieces() == {"e1": "K", "h1": "R", "e8": "k"}
    assert (position.piece_at("h1"), position.piece_at("h2")) == ("R", None)
    assert position.diagram().splitlines()[7] == "1  . . . . K . . R"


def test_mate_and_undo():
    game = Game(moves="f3 e5 g4 Qh4")
    outcome = game.outcome()
    assert (outcome.reason, outcome.winner, outcome.result) == ("checkmate", "black", "0-1")
    assert game.position.outcome() == outcome == pickle.loads(pickle.dumps(outcome))
    assert Outcome("checkmate", "black") == outcome != Outcome("checkmate", "white")
    assert (game.undo(), game.outcome(), len(game.positions())) == ("d8h4", None, 4)


def test_a_threefold_repetition_must_be_claimed():
    game = Game(moves=["Nf3", "Nf6", "Ng1", "Ng8"] * 2)
    assert game.outcome() is None
    assert game.outcome(claim_draws=True).reason == "threefold repetition"


def test_positions_and_games_are_values():
    position = Position("4k3/8/8/8/8/8/8/4K3 w - - 3 9", chess960=True)
    assert {position, pickle.loads(pickle.dumps(position)), eval(repr(position))} == {position}
    game = Game(Position("kiwipete", chess960=True), ["O-O"], {"White": "Ada"})
    twin = copy.copy(game)
    twin.play("O-O-O")
    twin.tags.clear()
    assert (game.moves(), game.tags) == (["e1h1"], {"White": "Ada"})
    assert pickle.loads(pickle.dumps(game)).pgn() == game.pgn()


def test_a_repair_is_a_warning():
    with pytest.warns(UserWarning, match="dropped the castling right Q"):
        assert Position("4k3/8/8/8/8/8/8/4K2R w KQ -").fen == "4k3/8/8/8/8/8/8/4K2R w K - 0 1"


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: Position(""), "4 to 6 fields"),
        (lambda: Position("8/8/8 w - -"), "expected 8 ranks"),
        (lambda: Position("4k3/8/8/8/8/8/4R3/4K3 w - -"), "black is in check"),
        (lambda: Position("\ud800"), "surrogates"),
        (lambda: Position.chess960_start(960), "number must be 0 to 959"),
        (lambda: Position().piece_at("i9"), "i9"),
        (lambda: Position().play("e2e5"), "e2e5 is not legal"),
        (lambda: Position().san("é€"), "is not a move"),
        (lambda: Position("4k3/8/8/8/8/8/4K3/R6R w - -").uci("Rd1"), "Rad1 or Rhd1"),
        (lambda: Game(moves=["e4", "e4"]), "ply 2: e4 is not legal"),
        (lambda: Game(tags={"Result": "won"}).pgn(), 'Result tag must be .*, not "won"'),
        (lambda: Outcome("stalemate", "white"), 'no game ends by "stalemate" with white winning'),
        (lambda: Game().undo(), "no move to take back"),
    ],
)
def test_bad_input_names_its_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()


def test_an_endless_game_is_refused():
    with pytest.raises(ValueError, match="up to 500000 plies"):
        Game(moves=cycle(["Nf3", "Nf6", "Ng1", "Ng8"]))
