import io

import pytest

from halfmove import Mismatch, Position, divide, perft, read_suite, verify

ROOK = "4k3/8/8/8/8/8/8/4K2R w K - 0 1"


def test_published_counts():
    assert [perft(Position(), depth) for depth in (0, 1, 6)] == [1, 20, 119_060_324]
    assert perft("kiwipete", 4, threads=1, hash_mb=0) == 4_085_603


def test_divide_writes_castling_as_the_position_does():
    counts = divide("kiwipete", 3)
    assert (len(counts), sum(counts.values()), counts["e1g1"]) == (48, 97_862, 2059)
    assert divide(Position("kiwipete", chess960=True), 3)["e1h1"] == 2059


def test_a_count_beyond_64_bits_is_exact():
    kings = "k7/8/8/8/8/8/8/7K w - - 0 1"
    below = [perft(Position(kings).play(it), 25, hash_mb=16) for it in divide(kings, 1)]
    assert perft(kings, 26, hash_mb=16) == sum(below) > 2**64


def test_the_built_in_suite_verifies():
    result = verify()
    assert result
    assert (result.checked, result.skipped) == (sum(len(it.counts) for it in read_suite()), 0)


def test_a_file_is_read_and_a_wrong_count_found(tmp_path):
    path = tmp_path / "mine.epd"
    path.write_text(f"# mine\n{ROOK} ;D1 15 ;D2 67 ;D3 1197\n")
    (case,) = read_suite(path)
    assert (case.line, case.position, case.counts) == (2, Position(ROOK), {1: 15, 2: 67, 3: 1197})
    result = verify(str(path), max_depth=2)
    assert not result
    assert (result.checked, result.skipped) == (2, 1)
    wrong = Mismatch(name=None, line=2, fen=ROOK, depth=2, expected=67, got=66)
    assert result.failures == [wrong]


def test_a_repaired_position_is_a_warning():
    with pytest.warns(UserWarning, match="line 1: dropped the castling right Q"):
        assert verify(io.StringIO("4k3/8/8/8/8/8/8/4K2R w KQ - ;D1 15"))


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: perft("startpos", -1), "depth must be 0 to 100, not -1"),
        (lambda: perft("startpos", 10**50), "depth must be 0 to 100"),
        (lambda: perft("startpos", 1, threads=0), "threads must be 1 to 1024"),
        (lambda: perft("startpos", 1, hash_mb=1 << 24), "cannot allocate"),
        (lambda: perft("k7/8/8/8/8/8/8/7K w - -", 60), r"2\^128"),
        (lambda: divide("nonsense", 1), "4 to 6 fields"),
        (lambda: read_suite("quik"), r"neither a file nor a built-in suite \(quick, "),
        (lambda: read_suite(io.StringIO("")), "no tests"),
        (lambda: read_suite(io.StringIO(f"{ROOK} ;D1 15\n{ROOK} ;D1 x")), "line 2: "),
        (lambda: verify(max_depth=0), "nothing was checked"),
    ],
)
def test_bad_input_names_its_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()
