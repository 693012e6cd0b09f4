"""Caps what one cell shows: a flood freezes the page, and swells the saved notebook."""

import re
import sys
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from typing import Any, Protocol, TextIO

from ...common.notebook import IN_BROWSER

MAX_LINES, MAX_CHARACTERS, MAX_DISPLAYS = 1000, 100_000, 100
_WAY_OUT = "" if IN_BROWSER else " Si elle ne s'arrête pas, cliquez sur ■."
NOTICE = f"\n[Cette cellule affiche trop de choses : la suite est masquée.{_WAY_OUT}]\n"


class Cap:
    """The allowance of one run of a cell, shared by its streams and its pictures."""

    def __init__(self, screen: TextIO) -> None:
        self._screen, self.is_on = screen, True
        self._refill()

    def _refill(self) -> None:
        self._lines, self._characters, self._displays = MAX_LINES, MAX_CHARACTERS, MAX_DISPLAYS
        self._is_spent = False

    def write(self, text: str, stream: TextIO) -> None:
        if not self.is_on:
            stream.write(text)
        elif not self._is_spent:
            kept = "".join(re.findall(r".*\n|.+", text[: self._characters])[: self._lines])
            stream.write(kept)
            self._lines -= kept.count("\n")
            # A progress bar writes over itself.
            self._characters -= 1 if kept.startswith("\r") and "\n" not in kept else len(kept)
            if kept != text:
                self._spend()

    def display(self, display: Callable[..., object], *args: object, **kwargs: object) -> None:
        """Calls the host's `display`, unless the cell has shown too much. An update is free."""
        if not kwargs.get("update"):
            self._displays -= 1
            if self._displays < 0:
                return self._spend()
        display(*args, **kwargs)

    def clear(self, clear: Callable[..., object], *args: object, **kwargs: object) -> None:
        """Calls the host's `clear`, after which the cell may show as much again."""
        self._refill()
        clear(*args, **kwargs)

    def _spend(self) -> None:
        if not self._is_spent:
            self._is_spent = True
            print(NOTICE, end="", file=self._screen, flush=True)


class Limit(Protocol):
    def write(self, text: str, stream: TextIO) -> None: ...


class CappedStream:
    def __init__(self, stream: TextIO, cap: Limit) -> None:
        self._stream, self._cap = stream, cap

    def write(self, text: str) -> int:
        self._cap.write(text, self._stream)
        return len(text)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)


def cap_output(undo: ExitStack, owner: object, display: str, clear: str = "") -> None:
    """Caps the two streams, and the functions of `owner` that have these names, until `undo`."""
    cap = Cap(sys.stdout)
    undo.callback(setattr, cap, "is_on", False)  # a logger may have kept the stream
    limit_streams(undo, cap)
    if clear:
        replace(undo, owner, clear, partial(cap.clear, getattr(owner, clear)))
    replace(undo, owner, display, partial(cap.display, getattr(owner, display)))


def limit_streams(undo: ExitStack, limit: Limit) -> None:
    for name in ("stdout", "stderr"):
        replace(undo, sys, name, CappedStream(getattr(sys, name), limit))


def replace(undo: ExitStack, owner: object, name: str, capped: object) -> None:
    plain = getattr(owner, name)
    setattr(owner, name, capped)

    @undo.callback
    def restore() -> None:
        if getattr(owner, name) is capped:  # the cell may have set its own
            setattr(owner, name, plain)
