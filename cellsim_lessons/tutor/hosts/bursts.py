"""Gathers a burst of prints into a few messages, in JupyterLite.

Its kernel sends each piece of each `print` by itself, and the page redraws the output every time.
A browser has no thread to send what waits, so the watch on loops calls `catch_up`.
"""

import builtins
import sys
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from time import monotonic
from typing import Any, TextIO

from .flood import limit_streams, replace

FREE_MESSAGES, MESSAGES_PER_SECOND = 40, 5


class Burst:
    """What one run of a cell has printed and not yet sent."""

    def __init__(self) -> None:
        self.is_on = True
        self._texts: list[str] = []
        self._stream: TextIO = sys.stdout
        self._allowance, self._counted_at = float(FREE_MESSAGES), monotonic()

    def write(self, text: str, stream: TextIO) -> None:
        if stream is not self._stream:
            self.send()
        self._stream = stream
        self._texts.append(text)
        self.catch_up()

    def catch_up(self, pause: float = 0) -> None:
        """Sends what waits if the page can take a message, now or by the end of `pause`."""
        now = monotonic()
        earned = (now - self._counted_at) * MESSAGES_PER_SECOND
        self._allowance, self._counted_at = min(self._allowance + earned, FREE_MESSAGES), now
        if self._allowance + pause * MESSAGES_PER_SECOND >= 1 or not self.is_on:
            self.send()

    def send(self) -> None:
        text, self._texts = "".join(self._texts), []
        if text:
            self._allowance -= 1
            self._stream.write(text)

    def send_then(self, show: Callable[..., object], *args: object, **kwargs: object) -> object:
        self.send()
        return show(*args, **kwargs)


_running: list[Burst] = []


def catch_up(pause: float = 0) -> None:
    for burst in _running:
        burst.catch_up(pause)


def gather_output(undo: ExitStack, shell: Any) -> None:
    """Until `undo`. Whatever else the cell shows comes after the text that was printed first."""
    _running.append(burst := Burst())
    undo.callback(_running.remove, burst)
    undo.callback(setattr, burst, "is_on", False)  # a logger may have kept the stream
    undo.callback(burst.send)
    limit_streams(undo, burst)
    for owner, name in (
        (shell.display_pub, "publish"),
        (shell.display_pub, "clear_output"),
        (shell.displayhook, "finish_displayhook"),
        (builtins, "input"),
    ):
        replace(undo, owner, name, partial(burst.send_then, getattr(owner, name)))
