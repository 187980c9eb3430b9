from concurrent.futures import ThreadPoolExecutor

import pytest

from halfmove import Engine, Game, Position

BACK_RANK = "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1"


def test_mates_are_counted_for_the_side_to_move():
    engine = Engine()
    found = engine.search(BACK_RANK, depth=4)
    assert (found.move, found.mate, found.centipawns) == ("a1a8", 1, None)
    assert engine.search("k7/8/1K6/8/8/8/8/7R b - - 0 1", depth=6).mate == -1
    mated = engine.search(Game(BACK_RANK, ["Ra8"]), depth=4)
    assert (mated.move, mated.mate) == (None, 0)


@pytest.mark.parametrize("limit", [{"depth": 5}, {"nodes": 5000}, {"seconds": 0.05}])
def test_each_limit_ends_with_a_legal_line(limit):
    found = Engine(threads=2).search(Position(), **limit)
    assert Game(moves=found.pv).moves() == found.pv != []
    assert (found.mate, type(found.centipawns)) == (None, int)


def test_a_new_game_repeats_a_search():
    engine = Engine()
    first = engine.search("kiwipete", depth=6)
    engine.new_game()
    assert engine.search("kiwipete", depth=6) == first


def test_threads_take_turns_with_one_engine():
    engine = Engine()
    with ThreadPoolExecutor(4) as pool:
        found = pool.map(lambda _: engine.search("startpos", depth=7), range(8))
    assert [it.depth for it in found] == [7] * 8


@pytest.mark.parametrize(
    ("limit", "cause"),
    [
        ({}, "needs a limit"),
        ({"depth": 0}, "depth must be 1 to"),
        ({"nodes": -5}, "nodes must be 1 to"),
        ({"seconds": float("nan")}, "seconds must be over 0"),
        ({"seconds": 10**400}, "seconds must be over 0"),
    ],
)
def test_bad_limits_name_their_cause(limit, cause):
    with pytest.raises(ValueError, match=cause):
        Engine().search("startpos", **limit)
