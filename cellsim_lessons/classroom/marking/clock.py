"""In the child: stops a statement that has had its time, as ■ would, and spares the process."""

import _thread
import math
import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from time import process_time, sleep

from ...tutor.guard.budget import Stop


class Clock:
    """It counts processor time, which a busy machine does not stretch."""

    def __init__(self) -> None:
        self._deadline = math.inf
        signal.signal(signal.SIGINT, self._interrupt)
        threading.Thread(target=self._watch, daemon=True).start()

    def is_running(self) -> bool:
        return self._deadline < math.inf

    @contextmanager
    def running(self, seconds: float) -> Iterator[None]:
        try:
            self._deadline = process_time() + seconds
            yield
        finally:
            self._deadline = math.inf

    @contextmanager
    def paused(self) -> Iterator[None]:
        left, self._deadline = self._deadline - process_time(), math.inf
        yield
        self._deadline = process_time() + left

    def _watch(self) -> None:
        while True:
            sleep(0.1)
            if process_time() > self._deadline:
                _thread.interrupt_main()

    def _interrupt(self, *signal: object) -> None:
        if process_time() > self._deadline:
            raise Stop
