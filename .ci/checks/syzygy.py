"""Compares halfmove's reading of Syzygy tables with python-chess's, then damages the tables."""

import random
import shutil
import subprocess
import sys
from pathlib import Path

import chess
import chess.syzygy

POSITIONS_PER_TABLE = 60
VERDICTS = ["loss", "blessed loss", "draw", "cursed win", "win"]
EN_PASSANT = ["8/8/8/8/1pP5/8/K7/7k b - c3 0 1", "7K/k7/8/3pP3/8/8/8/8 w - d6 0 1"]


def random_board(name: str, rng: random.Random) -> chess.Board:
    white, black = name.split("v")
    letters = white + black.lower()
    while True:
        board = chess.Board(None)
        board.turn = rng.choice(chess.COLORS)
        for letter, square in zip(
            letters, rng.sample(chess.SQUARES, len(letters)), strict=True
        ):
            board.set_piece_at(square, chess.Piece.from_symbol(letter))
        if board.is_valid() and not board.is_checkmate():
            return board.mirror() if rng.random() < 0.5 else board


def ask(
    halfmove: str, folder: Path, boards: list[chess.Board], command: str
) -> list[str]:
    script = [f"setoption name SyzygyPath value {folder}"]
    script += [f"position fen {board.fen()}\n{command}" for board in boards]
    answer = subprocess.run(
        [halfmove], input="\n".join(script), capture_output=True, text=True, check=True
    )
    assert not answer.stderr, answer.stderr
    return answer.stdout.splitlines()


def compare(halfmove: str, folder: Path, boards: list[chess.Board]) -> None:
    lines = ask(halfmove, folder, boards, "d")
    answers = [line for line in lines if line.startswith("Tablebases")]
    assert len(answers) == 2 * len(boards)
    with chess.syzygy.open_tablebase(str(folder)) as tables:
        for board, wdl, dtz in zip(boards, answers[::2], answers[1::2], strict=True):
            assert wdl == f"Tablebases WDL: {VERDICTS[tables.probe_wdl(board) + 2]}", (
                board.fen()
            )
            assert dtz == f"Tablebases DTZ: {tables.probe_dtz(board)}", board.fen()
    print(f"{len(boards)} positions agree with python-chess")


def mate_at_once(halfmove: str, folder: Path) -> None:
    """A winning pawn move is nearer by the tables' measure, but must not outrank a mate."""
    board = chess.Board("k7/8/1K6/8/8/8/6P1/7R w - - 60 90")
    assert ask(halfmove, folder, [board], "go depth 4")[-1] == "bestmove h1h8"


def damage(
    halfmove: str, folder: Path, boards: list[chess.Board], rng: random.Random
) -> None:
    for path in sorted(folder.iterdir()):
        data = bytearray(path.read_bytes())
        for _ in range(rng.choice([0, 1, 3, 100])):
            data[rng.randrange(min(len(data), rng.choice([40, 2000, 1 << 30])))] = (
                rng.randrange(256)
            )
        path.write_bytes(data[: rng.choice([len(data)] * 8 + [80, 100])])
    lines = ask(halfmove, folder, boards, "go depth 2")
    moves = [line.split()[1] for line in lines if line.startswith("bestmove")]
    for board, move in zip(boards, moves, strict=True):
        assert board.is_stalemate() or chess.Move.from_uci(move) in board.legal_moves
    complaints = [line for line in lines if "the file is damaged" in line]
    assert complaints
    print(f"legal moves from damaged tables, {len(complaints)} of which were named")


def main() -> None:
    halfmove, folder, scratch = sys.argv[1], Path(sys.argv[2]), Path(sys.argv[3])
    rng = random.Random(1)
    names = sorted(path.stem for path in folder.glob("*.rtbw"))
    boards = [
        random_board(name, rng) for name in names for _ in range(POSITIONS_PER_TABLE)
    ]
    compare(halfmove, folder, boards + [chess.Board(fen) for fen in EN_PASSANT])
    mate_at_once(halfmove, folder)
    for path in folder.glob("*.rtb?"):
        shutil.copyfile(path, scratch / path.name)
    damage(halfmove, scratch, boards[::3], rng)


if __name__ == "__main__":
    main()
