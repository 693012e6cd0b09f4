"""A lab in its notebook cell: it switches scenes, and closes when the cell is run again."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import ipywidgets

from ..common.message import prose
from ..common.notebook import Shown, about_cell, running_cell
from .panel import box, close
from .player import LOCK, Action
from .saved import SavedForm
from .undo import Undo

# By cell: its last run, and the labs that this run opened.
_OPEN: dict[object, tuple[object, list["Lab"]]] = {}
_MAX_WITHOUT_ID = 6


class Scene(NamedTuple):
    title: str
    question: str
    panel: Callable[[], Any]  # builds a new model and its panel


class Lab(Shown):
    def __init__(self, scenes: Sequence[Scene], large: bool) -> None:
        self._scenes = scenes
        self.panel: Any = None
        self._undos = [Undo() for _ in scenes]
        heading = []
        self._buttons = [ipywidgets.Button(description=s.title) for s in scenes if s.title]
        for button in self._buttons:
            button.on_click(lambda button: self._stage(self._buttons.index(button)))
        if self._buttons:
            heading.append(box("cs-scenes", *self._buttons))
        self._question = ipywidgets.HTML().add_class("cs-question")
        if any(scene.question for scene in scenes):
            heading.append(self._question)
        self._slot = box("cs-slot")
        self.widget = box(
            "cs-lab cs-large" if large else "cs-lab", box("cs-stage", *heading, self._slot)
        )
        self._saved = SavedForm(self.widget, lambda: self.panel.player.model)
        self._stage(0)
        self._replace_earlier_run()

    def _stage(self, index: int) -> None:
        with LOCK:
            if self.panel and (left := self.panel.player).undo.last:
                # A scene always starts afresh, but « Annuler » brings back what was made in it.
                left.perform(Action(lambda: None, "le changement de scène"))
            old, self.panel = self._slot.children, self._scenes[index].panel()
            self.panel.player.undo = self._undos[index]
            self.panel.player.at_rest = self._saved.refresh
            self._slot.children = [self.panel.widget]
            self._question.value = prose(self._scenes[index].question)
            for other, button in enumerate(self._buttons):
                button.button_style = "primary" if other == index else ""
            for widget in old:
                close(widget)

    def _replace_earlier_run(self) -> None:
        """Closes the labs of this cell's last run, whose widgets would otherwise stay in memory."""
        run: Any = running_cell()
        if run is None:
            return
        # Where the page sends no id, a cell is known by its text, which may since have changed.
        cell = about_cell().get("cellId") or (run.info.raw_cell,)
        earlier, labs = _OPEN.pop(cell, (run, []))
        stale: list[Lab] = []
        if earlier is not run:
            stale, labs = labs, []
        _OPEN[cell] = run, [*labs, self]
        for old in [key for key in _OPEN if isinstance(key, tuple)][:-_MAX_WITHOUT_ID]:
            stale += _OPEN.pop(old)[1]
        for lab in stale:
            lab.close()

    def close(self) -> None:
        with LOCK:
            close(self.widget)
            close(self._question)
            close(self._saved)
            self.panel = None  # IPython keeps every cell's value, and a city can be large

    def __repr__(self) -> str:
        return "<laboratoire>"

    def _publish(self) -> None:
        self._saved.publish()
