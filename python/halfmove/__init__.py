"""Chess and Chess960: rules, PGN, engines, books, endgame tables, perft and a debugger.

Moves are strings: UCI notation comes out, and UCI or SAN goes in. Bad input raises ValueError.
"""

from ._arrays import MOVES, Arrays, to_arrays
from ._book import Book, BookEntry
from ._debug import Diagnosis, Fault, debug
from ._engine import Engine, UciEngine
from ._epd import Epd, read_epd
from ._native import VERSION as _VERSION
from ._native import Game, GameTree, Node, Outcome, Position, Tablebase
from ._perft import divide, perft
from ._pgn import read_pgn, read_tags, read_trees
from ._review import Review, ReviewedMove
from ._searcher import Analysis, Clock, Searcher
from ._suites import Mismatch, PerftCase, Verification, read_suite, verify

__version__ = _VERSION

__all__ = [
    "MOVES",
    "Analysis",
    "Arrays",
    "Book",
    "BookEntry",
    "Clock",
    "Diagnosis",
    "Engine",
    "Epd",
    "Fault",
    "Game",
    "GameTree",
    "Mismatch",
    "Node",
    "Outcome",
    "PerftCase",
    "Position",
    "Review",
    "ReviewedMove",
    "Searcher",
    "Tablebase",
    "UciEngine",
    "Verification",
    "debug",
    "divide",
    "perft",
    "read_epd",
    "read_pgn",
    "read_suite",
    "read_tags",
    "read_trees",
    "to_arrays",
    "verify",
]
