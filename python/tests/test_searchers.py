"""Our engine and a UCI engine behind one interface."""

import _thread
import multiprocessing
import os
import signal
import sys
import threading
from pathlib import Path

import pytest

from halfmove import Clock, Engine, Game, GameTree, Position, Tablebase, UciEngine

BINARY = os.environ.get("HALFMOVE", Path(__file__).parents[2] / "target/release/halfmove")
BACK_RANK = "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1"
MOCK = """
import sys
for line in sys.stdin:
    word = line.split()[0]
    if word == "go" and sys.argv[1] == "crash":
        sys.exit("out of cheese")
    print({"uci": "uciok", "isready": "readyok", "go": sys.argv[1]}.get(word, ""), flush=True)
"""


@pytest.fixture(params=[Engine, lambda **options: UciEngine(BINARY, **options)], ids=["own", "uci"])
def make(request):
    return request.param


def mock(answer):
    return UciEngine([sys.executable, "-c", MOCK, answer])


def test_both_give_the_same_lines():
    with UciEngine(BINARY, hash_mb=16, options={"Ponder": False, "Clear Hash": None}) as other:
        lines = [it.analyse("kiwipete", depth=6, lines=3) for it in [Engine(), other]]
        assert other.name.startswith("halfmove")
    assert lines[0] == lines[1] and len({line.move for line in lines[0]}) == 3


def test_limits_and_endings(make):
    with make() as engine:
        found = engine.search(BACK_RANK, clock=Clock(5, 0, increment=0.1, moves_to_go=20))
        assert (found.move, found.mate, found.centipawns) == ("a1a8", 1, None)
        assert engine.search(BACK_RANK, depth=3, moves=["Ra2"]).move == "a1a2"
        assert engine.search(Game(BACK_RANK, "Ra8"), depth=3).mate == 0
        assert len(engine.analyse("k7/8/8/8/8/8/8/7K w - - 0 1", depth=2, lines=9)) == 3
        chess960 = Position("kiwipete", chess960=True)
        assert engine.search(chess960, nodes=99, moves=["O-O"]).move == "e1h1"
        for arguments, cause in [
            ({}, "needs a limit"),
            ({"clock": Clock(-1, 1)}, "white must be 0 to"),
            ({"depth": 1, "moves": ["e5"]}, "not legal"),
            ({"depth": 1, "moves": []}, "empty"),
            ({"depth": 1, "lines": 0}, "lines must be"),
        ]:
            with pytest.raises(ValueError, match=cause):
                engine.analyse("startpos", **arguments)


def test_a_level_weakens_play_but_not_analysis(make):
    with make(level=1) as engine:
        assert engine.search("kiwipete", depth=7).depth < 7
        assert engine.analyse("kiwipete", depth=7)[0].depth == 7
    for options in [{"level": 11}, {"elo": 100}, {"level": 1, "elo": 1500}]:
        with pytest.raises(ValueError, match="(?i)level|elo"):
            make(**options)


def test_a_seed_repeats_a_level():
    def moves(seed):
        engine = Engine(level=1, seed=seed)
        return [engine.search("startpos").move for _ in range(20)]

    assert moves(1) == moves(1) != moves(2)


def test_faulty_engines_name_their_cause():
    with pytest.raises(FileNotFoundError, match="cannot start"):
        UciEngine("./no-such-engine")
    with pytest.raises(ValueError, match="Colour"):
        UciEngine(BINARY, options={"Colour": "red"})
    with pytest.raises(ValueError, match="line break"):
        UciEngine(BINARY, syzygy="a\nquit")
    with pytest.raises(TimeoutError):
        UciEngine([sys.executable, "-c", "input(); input()"], timeout=0.2)
    for answer, cause in [("crash", "out of cheese"), ("bestmove e2e5", "illegal move e2e5")]:
        with mock(answer) as engine, pytest.raises(RuntimeError, match=cause):
            engine.search("startpos", depth=1)


def test_moves_binds_an_engine_that_ignores_it():
    lines = "info multipv 1 score cp 5 pv e2e4\ninfo multipv 2 score cp 4 pv d2d4\nbestmove d2d4"
    with mock(lines) as engine:
        with pytest.raises(RuntimeError, match="ignores searchmoves: it gave d2d4"):
            engine.search("startpos", depth=1, moves=["a3"])
        assert [it.move for it in engine.analyse("startpos", depth=1, moves=["d4"])] == ["d2d4"]


def test_sparse_answers_are_taken():
    with mock("bestmove e2e4") as engine:
        found = engine.search("startpos", depth=1)
    assert (found.pv, found.centipawns, found.mate) == (["e2e4"], None, None)
    with mock("info score cp 5 pv e2e4 e2e4\nbestmove e2e4") as engine:
        found = engine.search("startpos", depth=1)
    assert (found.pv, found.centipawns) == (["e2e4"], 5)


@pytest.fixture
def interruptible():
    # A process that was started in the background may be ignoring the signal.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


def test_an_engine_outlasts_an_interrupt(interruptible):
    with UciEngine(BINARY) as engine:
        with pytest.raises(KeyboardInterrupt):
            threading.Timer(0.2, _thread.interrupt_main).start()
            engine.search("startpos", seconds=200)
        assert engine.search(BACK_RANK, depth=3).move == "a1a8"


if sys.platform != "win32":

    def test_a_forked_child_has_its_own_process():
        context = multiprocessing.get_context("fork")
        moves, may_end = context.Queue(), context.Event()

        def search():
            moves.put(engine.search(BACK_RANK, depth=3).move)
            may_end.wait(60)

        with UciEngine(BINARY) as engine:
            (child := context.Process(target=search)).start()
            assert moves.get(timeout=60) == engine.search(BACK_RANK, depth=3).move == "a1a8"
        assert child.is_alive()
        may_end.set()
        child.join()


def test_a_review_annotates_a_copy(make):
    tree = GameTree.from_pgn("1. e4 {mine} e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7#")
    review = make().review(tree, depth=6)
    blunder = review.moves[5]
    assert (blunder.refutation, blunder.explanation) == (["h5f7"], "it allows mate in 1")
    assert review.black_accuracy < 50 < review.white_accuracy
    assert (blunder.move, blunder.judgement, blunder.white_mate) == ("g8f6", "blunder", 1)
    assert blunder.loss > 500 and blunder.position.is_legal(blunder.best_line[0])
    first, marked = review.tree.main_line()[0], review.tree.main_line()[5]
    assert (first.text, marked.glyphs, marked.white_mate) == ("mine", (4,), 1)
    assert "allows mate in 1" in str(review) and "%eval" not in tree.pgn()
    assert make(level=1).review(tree.game(), depth=6).moves == review.moves


def test_a_review_by_a_faulty_engine_names_the_cause():
    for answer, cause in [("crash", "out of cheese"), ("bestmove e2e4", "no score")]:
        with mock(answer) as engine, pytest.raises(RuntimeError, match=cause):
            engine.review(Game(), depth=1)
    with pytest.raises(TimeoutError):
        UciEngine([sys.executable, "-c", MOCK, ""], timeout=2).review(Game(), seconds=0.01)


def test_an_engine_outlasts_an_interrupted_review(make, interruptible):
    with make() as engine:
        with pytest.raises(KeyboardInterrupt):
            threading.Timer(0.2, _thread.interrupt_main).start()
            engine.review(Game(moves="e4 e5"), seconds=200)
        assert engine.search(BACK_RANK, depth=3).move == "a1a8"


def test_tables_must_be_there(tmp_path):
    for make in [Tablebase, lambda folder: Engine(syzygy=folder)]:
        with pytest.raises(ValueError, match="no Syzygy tables"):
            make(tmp_path)
