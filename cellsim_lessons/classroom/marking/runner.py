"""Drives one copy's child process, and survives whatever happens to it."""

import json
import os
import subprocess
import sys
import tempfile
import threading
from contextlib import suppress
from functools import partial
from queue import Empty, Queue
from time import monotonic
from typing import IO

import numpy as np
import psutil

from ...common import limits
from ...common.errors import TOO_SLOW, PupilError
from ...common.french import number
from ...tutor.course import Course
from . import wire
from .confinement import environment
from .confinement.refusals import MAX_REFUSALS, Refusal

CRASH = "crash"  # a kind of `PupilError`
_LOOK_EVERY, _CENSUS_EVERY = 0.1, 2.0
# Parsing and judging use the interpreter's global state: threads only overlap while they wait.
TURN = threading.Lock()


class TooLong(Exception):
    """The whole copy has taken too long. Not a `PupilError`, which would blame one cell."""


class Runner:
    """A fresh process in an empty folder, started when needed and again after an accident.

    `scratch` is a temporary folder that the whole batch shares. The caller holds TURN.
    """

    def __init__(self, course: Course, scratch: str, cancelled: threading.Event) -> None:
        self.refusals: list[Refusal] = []  # from all the children of this copy
        self._course, self._scratch, self._cancelled = course, scratch, cancelled
        self._process: subprocess.Popen[bytes] | None = None
        self._spent = 0.0  # by all the children of this copy: see `_charge`

    def begin(self, order: object) -> bytes:
        """Gives an order and returns the answer's first line, from a new child if need be."""
        while True:
            is_fresh = self._process is None
            if is_fresh:
                self._start()
            try:
                self.tell(order)
                seconds = limits.SECONDS_TO_START if is_fresh else limits.SECONDS_PER_STATEMENT
                return self.next(seconds)
            except PupilError:
                self.close()
                if is_fresh:
                    raise OSError(
                        "Python ne démarre pas pour exécuter les copies. Pour en voir la cause : "
                        f'{sys.executable} -c "import {__package__}.child"'
                    ) from None

    def tell(self, order: object) -> None:
        self._orders.put(json.dumps(order).encode() + b"\n")

    def next(self, seconds: float) -> bytes:
        """The next line, or a PupilError that says why none came."""
        if self._spent > limits.SECONDS_PER_COPY:
            raise TooLong(f"son exécution dépasse {number(limits.SECONDS_PER_COPY)} s")
        TURN.release()
        try:
            return self._line(seconds)
        finally:
            TURN.acquire()

    def close(self) -> None:
        if process := self._process:
            self._process = None
            for member in reversed(_family(process.pid)):
                with suppress(psutil.Error):
                    member.kill()
            process.wait()
            self._orders.put(b"")
            self._folder.cleanup()

    def _start(self) -> None:
        self._folder = tempfile.TemporaryDirectory(dir=self._scratch, ignore_cleanup_errors=True)
        folder = os.path.realpath(self._folder.name)  # the child knows it by one name only
        ours = json.dumps({name: value for name, value in vars(limits).items() if name.isupper()})
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", f"{__package__}.child", self._course.address, ours],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            cwd=folder,
            env=environment.variables(folder) | _bytecode(self._scratch),
        )
        assert self._process.stdin and self._process.stdout
        self._members: list[psutil.Process] = []
        self._refused = 0
        self._next_census = self._processor_time = 0.0
        self._lines: Queue[bytes] = Queue()
        self._orders: Queue[bytes] = Queue()
        # In threads: Windows cannot wait on a pipe with a timeout.
        for pump in (
            partial(_read, self._process.stdout, self._lines),
            partial(_write, self._process.stdin, self._orders),
        ):
            threading.Thread(target=pump, daemon=True).start()

    def _line(self, seconds: float) -> bytes:
        self._charge(0)
        deadline = self._spent + seconds
        while self._spent < deadline:
            if self._cancelled.is_set():
                raise KeyboardInterrupt
            try:
                line = self._lines.get(timeout=_LOOK_EVERY)
            except Empty:
                self._charge(_LOOK_EVERY)
                if self._memory() > limits.MEMORY_PER_COPY:
                    raise PupilError("MemoryError", "Le code remplit la mémoire.") from None
                continue
            if len(line) >= limits.BYTES_PER_ANSWER:
                raise PupilError("MemoryError", "La fonction renvoie des valeurs démesurées.")
            if not line.endswith(b"\n"):
                raise crash()
            if self._refused < MAX_REFUSALS and (refusal := wire.refusal_from(line)):
                self._refused += 1
                self.refusals.append(refusal)
                continue
            return line[:-1]
        raise PupilError(
            TOO_SLOW,
            f"Le code a été arrêté après {number(seconds)} s sans réponse. Il est très lent, ou "
            "ne s'arrête pas. Cette limite de temps dépend de l'ordinateur.",
        )

    def _charge(self, waited: float) -> None:
        """Counts the child's processor time, or else the time `waited`: it was blocked then.

        So a child that a busy machine keeps waiting for its turn is not taken for a slow one.
        """
        used = 0.0
        for member in self._family():
            with suppress(psutil.Error):
                used += sum(member.cpu_times()[:2])
        self._spent += used - self._processor_time if used > self._processor_time else waited
        self._processor_time = used

    def _memory(self) -> int:
        used = 0
        for member in self._family():
            with suppress(psutil.Error):
                used += member.memory_info().rss
        return used

    def _family(self) -> list[psutil.Process]:
        assert self._process
        if monotonic() > self._next_census:  # which reads the whole table of processes
            self._members = _family(self._process.pid)
            self._next_census = monotonic() + _CENSUS_EVERY
        return self._members


def _bytecode(scratch: str) -> dict[str, str]:
    """Where Python may not keep its bytecode, compiling NumPy for each copy would triple the time.

    The children then share a cache, which each writes only before it is confined.
    """
    if all(os.path.exists(getattr(m.__spec__, "cached", None) or "") for m in (np, wire)):
        return {}
    return {"PYTHONPYCACHEPREFIX": os.path.join(scratch, "bytecode")}


def crash() -> PupilError:
    return PupilError(CRASH, "Python s'est arrêté brutalement pendant les essais de la fonction.")


def _read(stream: IO[bytes], lines: Queue[bytes]) -> None:
    with stream:
        while (line := stream.readline(limits.BYTES_PER_ANSWER)).endswith(b"\n"):
            lines.put(line)
    lines.put(line)


def _write(stream: IO[bytes], orders: Queue[bytes]) -> None:
    with suppress(OSError), stream:
        for order in iter(orders.get, b""):
            stream.write(order)
            stream.flush()


def _family(pid: int) -> list[psutil.Process]:
    """On Windows, a virtual environment's python is a launcher, and the real one its child."""
    try:
        process = psutil.Process(pid)
        return [process, *process.children(recursive=True)]
    except psutil.Error:
        return []
