"""Fifty clients at once against one `halfmove serve`. Each request gets an answer or a cause."""

import json
import random
import signal
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection
from threading import Barrier
from typing import Any

CLIENTS = 50
PATIENCE = 120
PGN = "1. e4 e5 2. Nf3 Nc6 *"
# The game has moved on; the request does not suit the game; both searchers are busy.
REFUSALS = {409, 422, 503}


class Client:
    def __init__(self, address: str) -> None:
        self.connection = HTTPConnection(address, timeout=PATIENCE)
        self.statuses: Counter[int] = Counter()

    def ask(self, path: str, body: object = None) -> Any:
        """The answer, or None for a refusal."""
        text = body if body is None or isinstance(body, str) else json.dumps(body)
        method, headers = "POST" if text else "GET", {"Content-Type": "application/json"}
        self.connection.request(method, f"/api/{path}", text, headers)
        response = self.connection.getresponse()
        self.statuses[response.status] += 1
        answer = response.readline()
        if response.chunked:
            # Hanging up must stop the search, and make room for another.
            self.connection.close()
        assert answer and response.status in REFUSALS | {200}, (path, response.status, answer)
        response.close()
        return json.loads(answer) if response.status == 200 else None

    def take_turn(self, rng: random.Random) -> None:
        assert len(self.ask("open/1", PGN)["nodes"]) == 5
        assert self.ask("explore", {"pgn": PGN, "path": [0], "move": "c5"})["path"] == [0, 1]
        saved = self.ask("analyses/save", {"name": "shared", "before": PGN, "pgn": PGN})
        assert self.ask("games/open", {"source": "analyses", "key": saved["name"]})["saved"]
        if rng.random() < 0.2:
            assert not self.ask("games/list", {"source": "mine"})["faults"]
        game = self.ask("game")
        action = rng.choice(["move"] * 8 + ["undo", "resign", "consult"])
        move = rng.choice(game["tree"]["nodes"][-1]["legal"] or ["e4"])
        self.ask("game/act", {"revision": game["revision"], "action": action, "text": move})
        if rng.random() < 0.1:
            assert self.ask("game/new", {"level": rng.choice([None, 1]), "clock": "5+3"})
        if rng.random() < 0.05:
            self.ask(rng.choice(["analyse", "review"]), {"pgn": PGN})


def crowd(address: str, rounds: int) -> Counter[int]:
    all_connected = Barrier(CLIENTS, timeout=PATIENCE)

    def visit(seed: int) -> Counter[int]:
        client, rng = Client(address), random.Random(seed)
        with closing(client.connection):
            assert client.ask("game")
            all_connected.wait()
            for _ in range(rounds):
                client.take_turn(rng)
        return client.statuses

    with ThreadPoolExecutor(CLIENTS) as pool:
        return sum(pool.map(visit, range(CLIENTS)), Counter[int]())


def main(halfmove: str, rounds: str) -> None:
    command = [halfmove, "serve", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            address = server.stdout.readline().split("/")[2]
            statuses = crowd(address, int(rounds))
            last = Client(address)
            assert last.ask("game")["warning"] is None
            assert any(last.ask("analyse", {"pgn": PGN}) for _ in range(5))
            server.send_signal(signal.SIGINT)
            assert server.wait(PATIENCE) == 130
        finally:
            server.kill()
    record = subprocess.run([halfmove, "play", "--record"], capture_output=True, check=True)
    assert not record.stderr, record.stderr
    print(f"{CLIENTS} clients, {statuses.total()} requests, by status: {dict(statuses)}")


if __name__ == "__main__":
    main(*sys.argv[1:])
