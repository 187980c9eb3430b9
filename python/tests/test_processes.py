"""The interpreter's exit and `fork`, while other threads are inside halfmove."""

import os
import subprocess
import sys

import pytest

DAEMON = """
import io, os, threading, time, warnings
import halfmove

class Endless:
    def __init__(self, text):
        self.text = text
    def read(self, size):
        time.sleep(0.0001)
        return self.text

class SlowExit:
    def __del__(self, sleep=time.sleep):
        sleep(0.05)

def moves(fen):
    time.sleep(0.0001)
    return halfmove.Position(fen).legal_moves()

def work():
    started.set()
    while True:
        {call}

warnings.simplefilter("always")
warnings.showwarning = lambda *_: time.sleep(0.0001)
started = threading.Event()
threading.Thread(target=work, daemon=True).start()
started.wait()
time.sleep(0.1)
# It is dropped once the interpreter has begun to end daemon threads, and lets them run.
import sys
sys.slow_exit = SlowExit()
"""

FORK = """
import os, threading, time, warnings
import halfmove

warnings.simplefilter("ignore", DeprecationWarning)
busy, idle = halfmove.Engine(threads=2), halfmove.Engine(threads=2)
# The first call fills PyO3's caches, and a fork amid that leaves them locked in the child.
idle.search("startpos", depth=1)
threading.Thread(target=lambda: busy.search("startpos", depth=100), daemon=True).start()
while not busy._lock.locked():
    time.sleep(0.001)
if os.fork() == 0:
    for call in [lambda: busy.search("startpos", depth=1), busy.new_game]:
        try:
            call()
        except RuntimeError as error:
            print(error)
    print(idle.search("startpos", depth=3).depth)
else:
    os.wait()
"""


def run(script):
    ended = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, timeout=120, check=False
    )
    assert (ended.returncode, ended.stderr) == (0, "")
    return ended.stdout


@pytest.mark.parametrize(
    "call",
    [
        "for _ in halfmove.read_pgn(Endless('1. e4 e5 *\\n\\n')): pass",
        "for _ in halfmove.read_pgn(open(os.pipe()[0], 'rb', buffering=0)): pass",
        "halfmove.read_suite(Endless('startpos ;D1 20\\n'))",
        "halfmove.debug(moves, 'startpos', depth=9)",
        "halfmove.Position('4k3/8/8/8/8/8/8/4K3 w K - 0 1')",
        "halfmove.perft('startpos', 4, hash_mb=0)",
        "halfmove.Engine().search('startpos', depth=100)",
    ],
    ids=["pgn", "silent-pipe", "suite", "debug", "warning", "perft", "search"],
)
def test_python_exits_quietly_past_a_daemon_thread(call):
    for _ in range(3):
        run(DAEMON.format(call=call))


def test_an_exit_handler_can_still_read():
    handler = "lambda: print(len(list(halfmove.read_pgn(io.StringIO('1. e4 *')))))"
    assert run(f"import atexit, io; atexit.register({handler}); import halfmove") == "1\n"


if hasattr(os, "fork"):

    def test_a_child_forked_during_a_search_is_told_so():
        *refusals, depth = run(FORK).splitlines()
        assert ["make a new Engine" in it for it in refusals] == [True, True]
        assert depth == "3"
