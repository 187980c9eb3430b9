import copy
import gc
import io
import pickle
import weakref

import pytest

from halfmove import Game, GameTree, Position, read_pgn, read_tags, read_trees

ANNOTATED = """[White "Ada"]
[Note "one"]
[Note "two"]

{Start} 1. e4! {Sound [%clk 0:02:59.5] [%eval 0.3]} {[%cal Ge2e4]} ({or} 1. d4 -- 2. c4) 1... e5
{[%emt 0:00:04] [%eval #-2]} 1-0
"""
RATED = "".join(
    f'[Event "e"]\n[WhiteElo "{elo}"]\n\n1. {move} 1-0\n\n'
    for elo, move in [(2100, "e4"), (900, "Ke9"), ("?", "d4"), (2500, "c4")]
)


def movetext(tree):
    return " ".join(tree.pgn().split("\n\n")[1].split())


def test_walking_a_tree():
    tree = GameTree.from_pgn(ANNOTATED)
    e4, e5 = tree.main_line()
    d4 = tree.root.children[1]
    assert [node.san for node in tree.nodes()] == ["e4", "d4", "--", "c4", "e5"]
    assert (tree.root.move, e4.move, d4.children[0].move) == (None, "e2e4", "0000")
    assert (e5.parent, tree.end, tree.root.parent, len({e4, e5.parent})) == (e4, e5, None, 1)
    assert (tree.root.comments, d4.comments_before, e4.glyphs) == (("Start",), ("or",), (1,))
    assert (e4.text, e4.clock, e4.elapsed, e4.command("cal")) == ("Sound", 179.5, None, "Ge2e4")
    assert (e4.white_centipawns, e4.white_mate, e5.white_mate, e5.elapsed) == (30, None, -2, 4)
    assert e4.position == Position().play("e4") and d4.game().moves() == ["d2d4"]
    assert (tree.game().tags["Result"], d4.game().tags["Result"]) == ("1-0", "*")
    with pytest.raises(ValueError, match="null move"):
        d4.children[0].game()


def test_nothing_is_lost_in_writing_or_copying():
    tree = GameTree.from_pgn(ANNOTATED)
    expected = " ".join(ANNOTATED.split("\n\n")[1].split()).replace("!", " $1")
    assert movetext(tree) == expected and tree.pgn().count("[Note ") == 2
    for again in [pickle.loads(pickle.dumps(tree)), copy.copy(tree), copy.deepcopy(tree)]:
        assert (again.pgn(), again.tags) == (tree.pgn(), tree.tags)
        again.tags.clear()
        assert "Ada" not in again.pgn() and tree.tags["White"] == "Ada"


def test_a_copy_keeps_what_pgn_cannot_hold():
    def describe(tree):
        nodes = [tree.root, *tree.nodes()]
        moves = [(it.position, it.move, [child.move for child in it.children]) for it in nodes]
        return tree.tags, moves, [(it.comments_before, it.comments, it.glyphs) for it in nodes]

    tree = GameTree(Position("kiwipete", chess960=True), "O-O O-O")
    tree.root.add("a3").remove()
    side = tree.root.add("O-O-O")
    side.comments_before, side.comments = ["first"], ["a {set}\n\tand a tab "]
    side.add("--").glyphs = [1, 200]
    side.promote()
    tree.tags.update(Variant="Unknown", Result="soon")
    for again in [pickle.loads(pickle.dumps(tree)), copy.copy(tree), copy.deepcopy(tree)]:
        assert describe(again) == describe(tree)


def test_changing_the_moves():
    tree = GameTree(Game(moves="e4 e5 Nf3"))
    e4 = tree.root.add("e2e4")
    deep = tree.root.add_line("1. e4 c5 2. Nf3")
    e4.add("e6").add("--")
    assert movetext(tree) == "1. e4 e5 (1... c5 2. Nf3) (1... e6 2. --) 2. Nf3 *"
    with pytest.raises(ValueError, match="ply 2"):
        e4.add_line(["d5", "Ke3"])
    deep.promote_to_main_line()
    e4.children[2].promote()
    e4.children[0].remove()
    assert movetext(tree) == "1. e4 c5 (1... e5 2. Nf3) 2. Nf3 *"
    e4.remove()
    assert (movetext(tree), deep.san) == ("*", "Nf3")
    with pytest.raises(ValueError, match="removed"):
        deep.add("d6")


def test_changing_the_notes():
    tree = GameTree(moves="e4")
    node = tree.end
    node.comments, node.glyphs = ["a } 1. d4 {"], ["!?", 14]
    node.clock, node.white_mate, node.white_centipawns = 0.3, 3, None
    node.set_command("csl", "Ra1")
    assert node.comments == ("a } 1. d4 { [%clk 0:00:00.3] [%eval #3] [%csl Ra1]",)
    (again,) = GameTree.from_pgn(tree.pgn()).nodes()
    assert (again.glyphs, again.clock, again.white_mate) == ((5, 14), 0.3, 3)
    node.clock = node.white_mate = None
    node.set_command("csl", None)
    assert node.comments == ("a } 1. d4 {",)


@pytest.mark.parametrize(
    ("name", "value", "error", "cause"),
    [
        ("comments", "text", TypeError, "must be a list"),
        ("comments", iter(str, None), ValueError, "up to 10000"),
        ("glyphs", [256], ValueError, "0 to 255"),
        ("glyphs", ["good"], ValueError, "symbol"),
        ("clock", -1, ValueError, "clock must be 0 to"),
        ("elapsed", float("nan"), ValueError, "elapsed must be 0 to"),
        ("white_centipawns", 0.5, TypeError, "must be an int"),
    ],
)
def test_bad_notes_name_their_cause(name, value, error, cause):
    with pytest.raises(error, match=cause):
        setattr(GameTree(moves="e4").end, name, value)


def test_text_must_hold_one_sound_game():
    for text, cause in [("", "no game"), ("1. e5", "not legal"), ("1. e4 *\n1. d4 *", "second")]:
        with pytest.raises(ValueError, match=cause):
            GameTree.from_pgn(text)


def test_a_tree_that_holds_its_own_node_is_collected():
    tree, witness = GameTree(), io.StringIO()
    tree.tags.update(node=tree.root, witness=witness)
    alive = weakref.ref(witness)
    del tree, witness
    gc.collect()
    assert alive() is None


@pytest.mark.parametrize(
    "where",
    ["WhiteElo>2000", ["WhiteElo>=2100", "Event=e"], lambda tags: len(tags["WhiteElo"]) == 4],
)
def test_games_are_skipped_by_their_tags_unparsed(where):
    assert [it.moves() for it in read_pgn(io.StringIO(RATED), where=where)] == [["e2e4"], ["c2c4"]]
    assert [it.end.san for it in read_trees(io.StringIO(RATED), where=where)] == ["e4", "c4"]
    assert [it["WhiteElo"] for it in read_tags(io.StringIO(RATED), where=where)] == ["2100", "2500"]


def test_a_faulty_filter_is_no_faulty_game():
    with pytest.raises(KeyError):
        list(read_trees(io.StringIO(RATED), where=lambda tags: tags["Elo"], on_error=print))
    with pytest.raises(ValueError, match="is not a test"):
        list(read_pgn(io.StringIO(RATED), where="WhiteElo"))


def test_a_bad_variation_costs_only_the_tree():
    text, errors = "1. e4 (1. Ke2) e5 *", []
    assert next(read_pgn(io.StringIO(text))).moves() == ["e2e4", "e7e5"]
    assert list(read_trees(io.StringIO(text), on_error=errors.append)) == []
    assert "Ke2 is not legal" in str(errors[0])
