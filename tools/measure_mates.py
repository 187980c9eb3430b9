#!/usr/bin/env python3
"""Counts how often a level mates a bare king with a queen or a rook, from random won positions.

The king defends perfectly, by Syzygy tables. Needs python-chess. Exits 1 below 19 in 20.
"""

import argparse
import random
import sys
from pathlib import Path

import chess
import chess.engine
import chess.syzygy

ROOT = Path(__file__).resolve().parent.parent
# Only level 10 reaches this limit: the others stop sooner by themselves.
LIMIT = chess.engine.Limit(nodes=30_000)


def won_position(kind: chess.PieceType, dice: random.Random) -> chess.Board:
    while True:
        board, side = chess.Board(None), dice.choice(chess.COLORS)
        men = ((chess.KING, side), (kind, side), (chess.KING, not side))
        for square, man in zip(dice.sample(chess.SQUARES, 3), men, strict=True):
            board.set_piece_at(square, chess.Piece(*man))
        board.turn = side
        if board.is_valid():
            return board


def longest_defence(board: chess.Board, tables: chess.syzygy.Tablebase) -> chess.Move:
    def merit(move: chess.Move) -> tuple[int, int]:
        after = board.copy(stack=False)
        after.push(move)
        return -tables.probe_wdl(after), tables.probe_dtz(after)

    return max(board.legal_moves, key=merit)


def play_out(
    board: chess.Board, engine: chess.engine.SimpleEngine, tables: chess.syzygy.Tablebase
) -> bool:
    hunter, game = board.turn, object()
    while not (board.is_game_over() or board.is_fifty_moves() or board.is_repetition()):
        move = engine.play(board, LIMIT, game=game).move if board.turn == hunter else None
        board.push(move or longest_defence(board, tables))
    return board.is_checkmate()


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--syzygy", required=True, help="a folder with the tables of three men")
    parser.add_argument("--halfmove", default=str(ROOT / "target/release/halfmove"))
    parser.add_argument("--elo", type=int, required=True, help="the level's rating")
    parser.add_argument("--games", type=int, default=40, help="for each piece")
    args = parser.parse_args()

    dice, worst = random.Random(1), args.games
    tables = chess.syzygy.open_tablebase(args.syzygy)
    with chess.engine.SimpleEngine.popen_uci(args.halfmove) as engine:
        engine.configure({"UCI_LimitStrength": True, "UCI_Elo": args.elo})
        for kind in (chess.QUEEN, chess.ROOK):
            boards = [won_position(kind, dice) for _ in range(args.games)]
            mated = [board for board in boards if play_out(board, engine, tables)]
            longest = max((len(board.move_stack) + 1) // 2 for board in boards)
            name = chess.piece_name(kind)
            print(f"{name}: {len(mated)} of {args.games}, in up to {longest} moves")
            worst = min(worst, len(mated))
    return int(20 * worst < 19 * args.games)


if __name__ == "__main__":
    sys.exit(main())
