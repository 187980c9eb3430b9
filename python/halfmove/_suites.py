"""Perft suites: reading them, and checking their counts."""

import os
import warnings
from dataclasses import dataclass

from ._files import Source, opened
from ._native import Counter, Position, Suite

_MAX_REMARKS = 20


@dataclass(frozen=True, kw_only=True)
class PerftCase:
    """A position of a suite, with its leaves by depth.

    `fen` is spelled as in the suite, since an en passant square that cannot be used may be the
    point of the test.
    """

    name: str | None
    line: int
    fen: str
    position: Position
    counts: dict[int, int]


@dataclass(frozen=True, kw_only=True)
class Mismatch:
    """A recorded count that halfmove does not confirm.

    `got` is None if the depth is so far beyond the recorded count that it was taken for a slip.
    """

    name: str | None
    line: int
    fen: str
    depth: int
    expected: int
    got: int | None


@dataclass(frozen=True, kw_only=True)
class Verification:
    """How many counts were checked and skipped, and those that failed. True if none did."""

    checked: int
    skipped: int
    failures: list[Mismatch]

    def __bool__(self) -> bool:
        return not self.failures


def read_suite(
    source: Source = "quick", *, chess960: bool | None = None, encoding: str | None = None
) -> list[PerftCase]:
    """Reads a suite in any common format from a path or an open file, or gives a built-in one.

    The strings "quick", "standard", "chess960", "unreachable", "coverage" and "coverage960" name
    the built-in suites.
    `chess960` fixes how a file's castling is read. The file may be compressed, and `encoding` is a
    label such as "windows-1251".
    """
    suite, name = _load(source, chess960, encoding)
    _warn_of_remarks(suite, name)
    return [PerftCase(**test) for test in suite.tests()]


def verify(
    source: Source = "quick",
    *,
    max_depth: int | None = None,
    chess960: bool | None = None,
    encoding: str | None = None,
    threads: int | None = None,
    hash_mb: int | None = None,
) -> Verification:
    """Checks the counts of a suite, as `read_suite` takes it, against halfmove's generator."""
    suite, name = _load(source, chess960, encoding)
    checked, skipped, failures = suite.verify(Counter(threads, hash_mb), max_depth)
    _warn_of_remarks(suite, name)
    mismatches = [Mismatch(**failure) for failure in failures]
    return Verification(checked=checked, skipped=skipped, failures=mismatches)


def _load(source: Source, chess960: bool | None, encoding: str | None) -> tuple[Suite, str]:
    if isinstance(source, str):
        if source.isascii() and (builtin := Suite.builtin(source)):
            return builtin, source
        if source.isalnum() and not os.path.exists(source):
            names = ", ".join(Suite.builtin_names())
            raise ValueError(f"{source} is neither a file nor a built-in suite ({names})")
    with opened(source) as (file, name):
        return Suite.read(file, name, chess960, encoding), name


def _warn_of_remarks(suite: Suite, name: str) -> None:
    remarks = [f"{name}: line {line}: {message}" for line, message in suite.remarks()]
    if len(remarks) > _MAX_REMARKS:
        remarks[_MAX_REMARKS:] = [f"and {len(remarks) - _MAX_REMARKS} more"]
    if remarks:
        warnings.warn("\n".join(remarks), stacklevel=3)
