"""Sends seeded random commands that race searches. Each `go` must get one legal move, in turn."""

import queue
import random
import subprocess
import sys
import threading
import time
from collections import deque

import chess

PATIENCE = 120
STARTS = [
    chess.STARTING_FEN,
    "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1",
    "8/8/3rk3/8/8/8/4P3/KQ6 w - - 90 70",
    "8/8/8/4k3/8/8/4P3/4K3 w - - 0 1",
    "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1",
    "k5R1/8/1K6/8/8/8/8/8 b - - 0 1",
]
LIMITS = ["depth 2", "nodes 200", "movetime 1", "wtime 20 btime -5", "mate 1 nodes 99"]
OPTIONS: dict[str, list[object]] = {
    "Threads": [1, 1, 2, 3, 0],
    "Hash": [0, 1, 2, -1],
    "MultiPV": [1, 1, 3],
    "UCI_Chess960": ["true", "false"],
    "UCI_LimitStrength": ["true", "false", "false"],
    "Move Overhead": [0, 100],
    "Clear Hash": [""],
    "Luck": [7],
}
OTHERS = ["ucinewgame", "uci", "debug on", "d", "eval", "", "joho", "setoption"]


class Gui:
    def __init__(self, halfmove: str) -> None:
        pipe = subprocess.PIPE
        self.engine = subprocess.Popen([halfmove], stdin=pipe, stdout=pipe, text=True)
        self.board: chess.Board | None = chess.Board()
        # The position of each unanswered `go`; None if that or the `go` was refused.
        self.searches: deque[chess.Board | None] = deque()
        # What the latest search waits for before it may answer.
        self.awaited: set[str] = set()
        self.pings = self.moves = 0
        self.lines: queue.SimpleQueue[str] = queue.SimpleQueue()
        threading.Thread(target=self._listen, daemon=True).start()

    def _listen(self) -> None:
        assert self.engine.stdout
        for line in self.engine.stdout:
            if line.startswith(("bestmove", "readyok")):
                self.lines.put(line)
        self.lines.put("")

    def send(self, command: str) -> None:
        assert self.engine.stdin
        while not self.lines.empty():
            self._hear()
        if command in self.awaited or command.startswith("go"):
            self.awaited = set()
        self.pings += command == "isready"
        print(command, file=self.engine.stdin, flush=True)

    def go(self, limits: str) -> None:
        self.send(f"go {limits}")
        self.searches.append(None if "deep" in limits else self.board)
        if self.searches[-1] is not None:
            if "infinite" in limits:
                self.awaited = {"stop"}
            elif "ponder" in limits:
                self.awaited = {"stop", "ponderhit"}

    def _hear(self) -> None:
        words = self.lines.get(timeout=PATIENCE).split()
        assert words, "the engine has ended"
        if words[0] == "readyok":
            self.pings -= 1
            assert self.pings >= 0, "a readyok too many"
            return
        assert len(self.searches) > bool(self.awaited), "a bestmove too many, or too soon"
        board, self.moves = self.searches.popleft(), self.moves + 1
        if board is None or not any(board.legal_moves):
            assert words[1] == "0000", words
        else:
            assert board.parse_uci(words[1]), (words, board.fen())

    def catch_up(self) -> None:
        """Waits for every answer that is due."""
        self.send("isready")
        while self.pings or len(self.searches) > bool(self.awaited):
            self._hear()

    def finish(self) -> None:
        self.send("stop")
        self.catch_up()
        self.send("quit")
        assert self.lines.get(timeout=PATIENCE) == ""
        assert self.engine.wait(PATIENCE) == 0


def random_position(rng: random.Random) -> tuple[str, chess.Board | None]:
    board = chess.Board(fen := rng.choice(STARTS))
    for _ in range(rng.randrange(12)):
        if moves := list(board.legal_moves):
            board.push(rng.choice(moves))
    command = f"position fen {fen} moves {' '.join(map(str, board.move_stack))}"
    return (f"{command} a1h7", None) if rng.random() < 0.05 else (command, board)


def stress(gui: Gui, syzygy: str, count: int) -> None:
    rng = random.Random(1)
    positions = [random_position(rng) for _ in range(200)]
    settings = [(name, str(it)) for name, values in OPTIONS.items() for it in values]
    settings += [("SyzygyPath", syzygy), ("SyzygyPath", "<empty>")]
    kinds = ["go", "stop", "ponderhit", "isready", "setoption", "position", "other"]
    for kind in rng.choices(kinds, [15, 20, 15, 10, 15, 15, 10], k=count):
        if kind == "go":
            limit = rng.choice(LIMITS)
            gui.go(rng.choice([limit, limit, f"ponder {limit}", "infinite", "depth deep"]))
        elif kind == "setoption":
            gui.send("setoption name {} value {}".format(*rng.choice(settings)))
        elif kind == "position":
            command, gui.board = rng.choice(positions)
            gui.send(command)
        else:
            gui.send(rng.choice(OTHERS) if kind == "other" else kind)
        # Unpaced, nearly every search would be stopped before it began.
        if rng.random() < 0.1:
            gui.catch_up()
        elif rng.random() < 0.1:
            time.sleep(rng.random() / 2000)
    gui.finish()


def main(halfmove: str, syzygy: str, count: str) -> None:
    gui = Gui(halfmove)
    try:
        stress(gui, syzygy, int(count))
    finally:
        gui.engine.kill()
    print(f"{count} random commands: one bestmove for each of {gui.moves} searches")


if __name__ == "__main__":
    main(*sys.argv[1:])
