"""Polyglot books and EPD."""

import io
import random

import chess
import chess.polyglot
import pytest

from halfmove import Book, Epd, Game, Position, read_epd

GAMES = "1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5 4. O-O 1-0\n1. e4 c5 1/2-1/2\n1. d4 d5 *\n"


def test_a_book_is_made_and_read_by_both_libraries(tmp_path):
    path = tmp_path / "book.bin"
    path.write_bytes(Book.from_games(io.StringIO(GAMES)).to_bytes())
    book, italian = Book(path), Game(moves="e4 e5 Nf3 Nc6 Bc4 Bc5")
    assert book.entries("startpos") == [("e2e4", 3, 0), ("d2d4", 1, 0)]
    assert (book.best(italian), book.best("kiwipete")) == ("e1g1", None)
    with chess.polyglot.open_reader(path) as theirs:
        assert theirs.find(chess.Board(italian.position.fen)).move.uci() == "e1g1"
    rng = random.Random(1)
    assert 700 < [book.choose("startpos", rng=rng) for _ in range(1000)].count("e2e4") < 800
    assert repr(Book.from_games([italian] * 2, plies=3, min_games=2)) == "<Book of 3 entries>"


def test_other_files_are_no_books():
    for source, cause in [
        (io.BytesIO(GAMES.encode()), "not a Polyglot book"),
        (io.BytesIO(), "no moves"),
        (io.StringIO(GAMES), "binary mode"),
    ]:
        with pytest.raises(ValueError, match=cause):
            Book(source)


def test_epd_is_read_and_written_with_its_opcodes():
    line = '6k1/5ppp/8/8/8/8/8/R3K3 w Q - bm Ra8 +; pv O-O-O h6; id "a; \\"b\\""; fmvn 30;'
    epd = Epd.parse(line)
    assert (epd.moves(), epd.moves("pv"), epd.moves("am")) == (["a1a8"], ["e1c1", "h7h6"], [])
    assert (epd.operations["id"], epd.position.fullmove_number) == (['a; "b"'], 30)
    assert Epd.parse(str(epd)) == epd
    written = str(Epd(Position(), {"bm": ["e4", "d4"], "ce": [30], "c0": ["x\ny"]}))
    moves = [chess.Move.from_uci(text) for text in ["e2e4", "d2d4"]]
    assert chess.Board.from_epd(written)[1] == {"bm": moves, "ce": 30, "c0": "x y"}
    with pytest.raises(ValueError, match="opcode"):
        str(Epd(Position(), {"id x; bm": ["e4"]}))
    with pytest.raises(TypeError, match="must be a list"):
        str(Epd(Position(), {"bm": "e4"}))


def test_faulty_lines_raise_or_are_handed_over():
    text, errors = "k7/8/K7/8/8/8/8/7R w - - bm Rh8#;\nk7 w - -\n" * 2, []
    assert len(list(read_epd(io.StringIO(text), on_error=errors.append))) == len(errors) == 2
    with pytest.raises(ValueError, match="line 2: "):
        list(read_epd(io.StringIO(text)))
    with pytest.raises(ValueError, match="holds PGN games"):
        list(read_epd(io.StringIO(GAMES)))
