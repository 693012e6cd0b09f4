"""One progress bar, in plain text, for notebooks and terminals."""

import sys
import time
from collections.abc import Iterable, Iterator, Sized
from typing import TextIO, TypeVar

from .french import number
from .notebook import basthon_kernel, shell

T = TypeVar("T")
_WIDTH = 24
_SECONDS_BETWEEN_UPDATES = 0.1


def progress(
    items: Iterable[T], label: str, total: int | None = None, after: float = 0
) -> Iterator[T]:
    """Yield `items` under a bar, shown `after` some seconds. Nothing goes to a pipe or a file."""
    stream = _screen()
    if stream is None:
        yield from items
        return
    if total is None and isinstance(items, Sized):
        total = len(items)
    done, shown, due = 0, False, time.monotonic() + after
    try:
        for item in items:
            if time.monotonic() >= due:
                shown, due = True, time.monotonic() + _SECONDS_BETWEEN_UPDATES
                print(_bar(label, done, total), end="", file=stream, flush=True)
            yield item
            done += 1
    finally:
        if shown:
            print(_bar(label, done, total), file=stream, flush=True)


def _bar(label: str, done: int, total: int | None) -> str:
    if not total:
        return f"\r{label} {number(done)}"
    filled = _WIDTH * min(done, total) // total
    return f"\r{label} {'█' * filled}{'░' * (_WIDTH - filled)} {number(done)}/{number(total)}"


def _screen() -> TextIO | None:
    if basthon_kernel() or hasattr(shell(), "kernel"):
        return sys.stdout  # a notebook paints standard error red
    return sys.stderr if sys.stderr and sys.stderr.isatty() else None
