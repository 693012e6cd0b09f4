"""Caps what one cell shows: a flood freezes the page, and swells the saved notebook."""

import re
import sys
from collections.abc import Callable
from contextlib import ExitStack
from typing import Any, TextIO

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

    def filter(self, message: dict[str, Any]) -> dict[str, Any] | None:
        """A hook of ipykernel's display publisher."""
        if message["msg_type"] == "clear_output":
            self._refill()
        elif message["msg_type"] == "display_data":
            self._displays -= 1
            if self._displays < 0:
                self._spend()
                return None
        return message

    def limited(self, display: Callable[..., object]) -> Callable[..., None]:
        """The same limit, where there is only a function that displays."""

        def limited(*args: object, **kwargs: object) -> None:
            if kwargs.get("update") or self.filter({"msg_type": "display_data"}):
                display(*args, **kwargs)

        return limited

    def _spend(self) -> None:
        if not self._is_spent:
            self._is_spent = True
            print(NOTICE, end="", file=self._screen, flush=True)


class CappedStream:
    def __init__(self, stream: TextIO, cap: Cap) -> None:
        self._stream, self._cap = stream, cap

    def write(self, text: str) -> int:
        self._cap.write(text, self._stream)
        return len(text)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)


def capped_streams(undo: ExitStack) -> Cap:
    cap = Cap(sys.stdout)
    undo.callback(setattr, cap, "is_on", False)  # a logger may have kept the stream
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        setattr(sys, name, capped := CappedStream(stream, cap))
        undo.callback(_restore, name, capped, stream)
    return cap


def _restore(name: str, capped: object, stream: object) -> None:
    if getattr(sys, name) is capped:  # the cell may have set its own
        setattr(sys, name, stream)
