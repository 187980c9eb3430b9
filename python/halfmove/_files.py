"""Files, named by a path or already open."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Protocol, TypeGuard, TypeVar


class Readable(Protocol):
    def read(self, size: int, /) -> bytes | str: ...


Source = str | os.PathLike[str] | Readable
OnError = Callable[[ValueError], object] | None
T = TypeVar("T")


def is_source(value: object) -> TypeGuard[Source]:
    return isinstance(value, str | os.PathLike) or hasattr(value, "read")


def is_sound(item: T | ValueError, on_error: OnError) -> TypeGuard[T]:
    """A reader yields the error of a faulty item, which is raised here or handed over."""
    if not isinstance(item, ValueError):
        return True
    if on_error is None:
        raise item
    on_error(item)
    return False


@contextmanager
def opened(source: Source) -> Iterator[tuple[Readable, str]]:
    """Gives the file and its name for messages. It closes only a file that it opened."""
    if isinstance(source, str | os.PathLike):
        path = os.fspath(source)
        if "\n" in os.fsdecode(path):
            raise ValueError("expected a path, not the file's text: wrap text in io.StringIO")
        with open(path, "rb") as file:
            yield file, _printable(os.fsdecode(path))
    elif hasattr(source, "read"):
        yield source, _printable(str(getattr(source, "name", None) or "<stream>"))
    else:
        raise TypeError(f"expected a path or an open file, not {type(source).__name__}")


def _printable(name: str) -> str:
    """A file's name need not be valid Unicode."""
    return name.encode(errors="replace").decode()
