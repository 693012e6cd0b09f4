"""Drives one copy's child process, and survives whatever happens to it."""

import json
import os
import subprocess
import sys
import tempfile
import threading
from collections.abc import Collection, Sequence
from contextlib import suppress
from queue import Empty, Queue
from time import monotonic
from typing import IO

import numpy as np
import psutil

from ...checker.model import Call
from ...checker.observe import SECONDS_IN_ALL, SECONDS_PER_CALL, Observation
from ...common.errors import PupilError
from ...common.french import number
from ...guard.explain import ENDLESS
from ..sheets import Item
from . import wire
from .statements import Statement

SECONDS_TO_START = 120.0
SECONDS_PER_STATEMENT = 10.0
# Beyond what the guard allows, so that it is the one to stop all that it can.
SECONDS_PER_EXERCISE = SECONDS_IN_ALL + SECONDS_PER_CALL + 3
MAX_MEMORY = 1_500_000_000
CRASH = "arrêt brutal"
_MAX_ANSWER = 50_000_000
_MAX_SKIPPED = 3
_LOOK_EVERY = 0.1
_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")


class Runner:
    """A fresh process in an empty folder, started when needed and again after an accident.

    `scratch` is a temporary folder that the whole batch shares.
    """

    def __init__(self, scratch: str, cancelled: threading.Event) -> None:
        self.skipped: list[Statement] = []  # they hung or crashed, and are not run again
        self._scratch, self._cancelled = scratch, cancelled
        self._process: subprocess.Popen[bytes] | None = None

    def observe(
        self,
        item: Item,
        plan: Sequence[Statement],
        definition: Statement,
        lend: bool,
        failed: Collection[str],
    ) -> Observation:
        while True:
            steps = [step for step in plan if step is definition or step not in self.skipped]
            sources = {text: k for k, text in enumerate({step.source: 0 for step in steps})}
            request = {
                "name": item.name,
                "seal": item.seal,
                "lend": lend,
                "failed": list(failed),
                "sources": list(sources),
                "steps": [(sources[step.source], step.rank, step.loan) for step in steps],
                "definition": steps.index(definition),
            }
            running = None
            try:
                line = self._ask(json.dumps(request).encode())
                while line:
                    running = steps[int(line)]
                    line = self._next(SECONDS_PER_STATEMENT)
                running = None
                if seen := wire.loads(self._next(SECONDS_PER_EXERCISE), item.exercise):
                    return seen
                raise _crash()
            except (IndexError, ValueError) as error:
                self.close()
                if running is None or running is definition or len(self.skipped) >= _MAX_SKIPPED:
                    failure = error if isinstance(error, PupilError) else _crash()
                    return Observation([[Call(None, (), error=failure)]])
                self.skipped.append(running)

    def close(self) -> None:
        if process := self._process:
            self._process = None
            for member in reversed(_family(process.pid)):
                with suppress(psutil.Error):
                    member.kill()
            process.wait()
            with suppress(OSError):
                self._requests.close()
            self._folder.cleanup()

    def _ask(self, request: bytes) -> bytes:
        """A process that an earlier exercise left dying is replaced. A fresh one must answer."""
        while True:
            is_fresh = self._process is None
            if is_fresh:
                self._start()
            try:
                with suppress(OSError):
                    self._requests.write(request + b"\n")
                    self._requests.flush()
                return self._next(SECONDS_TO_START if is_fresh else SECONDS_PER_STATEMENT)
            except PupilError:
                self.close()
                if is_fresh:
                    raise OSError(
                        "Python ne démarre pas pour exécuter les copies. Pour en voir la cause : "
                        f'{sys.executable} -c "import {__package__}.child"'
                    ) from None

    def _start(self) -> None:
        self._folder = tempfile.TemporaryDirectory(dir=self._scratch, ignore_cleanup_errors=True)
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", f"{__package__}.child", str(MAX_MEMORY)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            cwd=self._folder.name,
            env=_environment(self._scratch),
        )
        assert self._process.stdin
        self._requests = self._process.stdin
        self._lines: Queue[bytes] = Queue()
        threading.Thread(
            target=_read, args=(self._process.stdout, self._lines), daemon=True
        ).start()

    def _next(self, seconds: float) -> bytes:
        assert self._process
        deadline = monotonic() + seconds
        while monotonic() < deadline:
            if self._cancelled.is_set():
                raise KeyboardInterrupt
            try:
                line = self._lines.get(timeout=_LOOK_EVERY)
            except Empty:
                if _memory(self._process.pid) > MAX_MEMORY:
                    raise PupilError("MemoryError", "Le code remplit la mémoire.") from None
                continue
            if len(line) >= _MAX_ANSWER:
                raise PupilError("MemoryError", "La fonction renvoie des valeurs démesurées.")
            if not line.endswith(b"\n"):
                raise _crash()
            return line[:-1]
        raise PupilError(
            ENDLESS,
            f"Le code a été arrêté après {number(seconds)} s sans réponse. Cherchez un calcul "
            "sans fin, ou une pause oubliée.",
        )


def _environment(scratch: str) -> dict[str, str]:
    path = os.pathsep.join(map(os.path.abspath, sys.path))
    variables = {**os.environ, **_ONE_THREAD, "PYTHONPATH": path, "PYTHONHASHSEED": "0"}
    # Where Python may not keep its bytecode, compiling NumPy for each copy would triple the time.
    if not all(os.path.exists(getattr(m.__spec__, "cached", None) or "") for m in (np, wire)):
        variables |= {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": scratch}
    return variables


def _crash() -> PupilError:
    return PupilError(CRASH, "Python s'est arrêté brutalement pendant les essais de la fonction.")


def _read(stream: IO[bytes], lines: Queue[bytes]) -> None:
    """In a thread: Windows cannot wait on a pipe with a timeout."""
    with stream:
        while (line := stream.readline(_MAX_ANSWER)).endswith(b"\n"):
            lines.put(line)
    lines.put(line)


def _family(pid: int) -> list[psutil.Process]:
    """On Windows, a virtual environment's python is a launcher, and the real one its child."""
    try:
        process = psutil.Process(pid)
        return [process, *process.children(recursive=True)]
    except psutil.Error:
        return []


def _memory(pid: int) -> int:
    used = 0
    for member in _family(pid):
        with suppress(psutil.Error):
            used += member.memory_info().rss
    return used
