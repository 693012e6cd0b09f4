"""The states that « Annuler » goes back to."""

from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from .model import Model

DEPTH = 40


class Undo:
    def __init__(self) -> None:
        self._past: deque[tuple[str, dict[str, Any]]] = deque(maxlen=DEPTH)
        self._series: object = None  # that of the last act

    @property
    def last(self) -> str:
        """The name of the act that would be undone."""
        return self._past[-1][0] if self._past else ""

    @contextmanager
    def act(self, model: Model, name: str, series: object = None) -> Iterator[None]:
        """Records the state before an act, unless it has no name.

        Acts of one `series` that follow each other count as one: a slider sends many values in
        one drag.
        """
        if not name or (series is not None and series is self._series):
            yield
            return
        before = model.snapshot()
        yield  # an act that is refused changes nothing, and is not recorded
        self._past.append((name, before))
        self._series = series

    def end_series(self) -> None:
        self._series = None

    def back(self, model: Model) -> None:
        self.end_series()
        if self._past:
            model.restore(self._past.pop()[1])
