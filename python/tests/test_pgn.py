import bz2
import gzip
import io
import zipfile

import pytest

from halfmove import Game, Position, read_pgn, read_suite

TEXT = '[White "Réti"]\n\n1. Nf3 {his own} d5 (1... c5) 2. c4 1-0\n\n'


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "latin-1"])
def test_a_file_in_any_encoding(tmp_path, encoding):
    (tmp_path / "games.pgn").write_text(TEXT, encoding, newline="\r\n")
    (game,) = read_pgn(tmp_path / "games.pgn")
    assert game.tags == {"White": "Réti", "Result": "1-0"}
    assert game.moves() == ["g1f3", "d7d5", "c2c4"]


def test_open_files_of_many_chunks(tmp_path):
    assert sum(game.tags["White"] == "Réti" for game in read_pgn(io.StringIO(TEXT * 5000))) == 5000
    packed = tmp_path / "games.pgn.gz"
    packed.write_bytes(gzip.compress(TEXT.encode() * 5000))
    with gzip.open(packed) as file:
        assert len(list(read_pgn(file))) == 5000


def zipped(data):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as files:
        files.writestr("games.pgn", data)
    return archive.getvalue()


@pytest.mark.parametrize("pack", [gzip.compress, bz2.compress, zipped])
def test_compressed_files(tmp_path, pack):
    packed = pack(TEXT.encode() * 5000)
    (tmp_path / "games").write_bytes(packed)
    assert sum(game.tags["White"] == "Réti" for game in read_pgn(tmp_path / "games")) == 5000
    with pytest.raises(ValueError, match="cut short"):
        list(read_pgn(io.BytesIO(packed[:-9])))
    (case,) = read_suite(io.BytesIO(pack(b"startpos,20")))
    assert case.counts == {1: 20}


def test_a_code_page_is_named_or_warned_of():
    saved = TEXT.replace("Réti", "Семёнов, Пётр").encode("cp1251") * 5000
    assert next(read_pgn(io.BytesIO(saved), encoding="cp1251")).tags["White"] == "Семёнов, Пётр"
    with pytest.warns(UserWarning, match='encoding="windows-1251"') as warned:
        assert len(list(read_pgn(io.BytesIO(saved)))) == 5000
    assert len(warned) == 1
    suite = io.BytesIO("Dvořák,k7/8/K7/8/8/8/8/8 w - -,3".encode("cp1250"))
    assert read_suite(suite, encoding="windows-1250")[0].name == "Dvořák"
    with pytest.raises(ValueError, match="no known encoding"):
        next(read_pgn(io.BytesIO(saved), encoding="russian"))
    with pytest.raises(ValueError, match="binary mode"):
        next(read_pgn(io.StringIO(TEXT), encoding="cp1251"))


def test_positions_are_refused_once():
    with pytest.raises(ValueError, match="holds positions"):
        next(read_pgn(io.StringIO("k7/8/K7/8/8/8/8/7R w - - bm Rh8#;\n"), on_error=print))


def test_faulty_games_raise_or_are_handed_over():
    text = "1. e4 e4 *\n\n1. e4 -- 2. d4 *\n\n" + TEXT
    with pytest.raises(ValueError, match="game 1, line 1: move 1... e4 is not legal"):
        list(read_pgn(io.StringIO(text)))
    errors = []
    assert len(list(read_pgn(io.StringIO(text), on_error=errors.append))) == 1
    assert [type(error) for error in errors] == [ValueError, ValueError]
    assert "game 2, line 3: a Game cannot hold a null move" in str(errors[1])


def test_a_failing_file_is_no_faulty_game(tmp_path):
    cut_short = gzip.open(io.BytesIO(gzip.compress(TEXT.encode())[:-12]))  # noqa: SIM115
    with pytest.raises(EOFError):
        list(read_pgn(cut_short, on_error=print))
    with pytest.raises(FileNotFoundError):
        next(read_pgn(tmp_path / "absent.pgn"))
    with pytest.raises(ValueError, match="StringIO"):
        next(read_pgn(TEXT))


def test_what_is_written_is_read_back():
    game = Game(Position("kiwipete", chess960=True), "O-O O-O-O", {"Event": 'The "Open"'})
    (again,) = read_pgn(io.StringIO(game.pgn()))
    assert (again.start, again.moves()) == (game.start, ["e1h1", "e8a8"])
    assert again.tags["Event"] == 'The "Open"'


def test_the_result_comes_from_the_tags_or_else_the_outcome():
    assert Game(moves="f3 e5 g4 Qh4", tags={"Result": "*"}).pgn().endswith("Qh4# 0-1\n\n")
    assert Game(moves="f3", tags={"Result": "0-1"}).pgn().endswith("1. f3 0-1\n\n")


def test_an_unusual_result_is_kept():
    for result in ["1/2-0", "+--"]:
        (game,) = read_pgn(io.StringIO(f"1. e4 e5 {result}"))
        (again,) = read_pgn(io.StringIO(game.pgn()))
        assert game.tags["Result"] == again.tags["Result"] == result


def test_moves_may_have_numbers_and_glyphs():
    line = "1. e4! $1 e5 2.nf3 ±"
    for moves in [line, line.split(), ["1. e4", "1... e5?!", "Nf3+-"]]:
        assert Game(moves=moves).moves() == ["e2e4", "e7e5", "g1f3"]
    with pytest.raises(ValueError, match="ply 2: .*not a move"):
        Game(moves=["e4", "N", "c6"])


def test_taking_back_a_move_reopens_the_game():
    (game,) = read_pgn(io.StringIO(TEXT))
    game.undo()
    assert game.pgn().rstrip().endswith("d5 *")
