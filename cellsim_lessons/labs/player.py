"""The one player of all the labs.

The browser asks for every frame and alone knows whether it is playing. Python runs no loop, so
none can outlive a closed tab or a cell that was run again.
"""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import anywidget
import numpy as np
import traitlets

from ..common.grids import Grid
from ..common.message import prose
from ..display.palette import GRID_LINE
from ..tutor.guard.explain import explained
from .model import Model
from .undo import Undo

# JupyterLab may run widget messages on other threads than cells.
LOCK = threading.RLock()
_PASSIVE = ("advance", "work", "point")  # requests that the browser makes with no click


class Action(NamedTuple):
    """What the browser may ask for. With a name, it can be undone."""

    apply: Callable[..., object]
    name: str = ""
    series: object = None  # shared by the actions that one « Annuler » undoes together


def web(*names: str) -> str:
    folder = Path(__file__).with_name("web")
    return "\n".join((folder / name).read_text(encoding="utf-8") for name in names)


def _bit_planes(cells: Grid) -> bytes:
    """Packs bit 0 of every cell, then bit 1, and so on, so that Life sends one bit a cell."""
    bits = range(max(1, int(cells.max()).bit_length()))
    return b"".join(np.packbits(cells & 1 << bit, bitorder="little").tobytes() for bit in bits)


class Player(anywidget.AnyWidget):
    """Boards, curves, message and buttons. `shuffle` is the label for a new random start."""

    _esm = web("board.js", "chart.js", "pointer.js", "keys.js", "player.js")
    _css = web("layout.css", "controls.css", "view.css")
    setup = traitlets.Dict().tag(sync=True)

    def __init__(self, model: Model, shuffle: str) -> None:
        setup = {
            "tiles": [swatch._asdict() for swatch in model.palette],
            "states": model.states,
            "line": GRID_LINE if model.ruled else "",
            "hint": model.hint,
            "shuffle": shuffle,
            "folded": model.shown is not None,
        }
        super().__init__(setup=setup)
        self.add_class("cs-player")
        self.model, self.undo = model, Undo()
        stepping = object()
        self.actions = {
            "advance": Action(model.advance),
            "play": Action(lambda: None, "les derniers pas", stepping),
            "step": Action(model.step, "les derniers pas", stepping),
            "stop": Action(model.stop),
            "restart": Action(model.restart, "Recommencer"),
            "shuffle": Action(model.shuffle, shuffle),
            "undo": Action(lambda: self.undo.back(model)),
            "point": Action(model.point),
        }
        self.after_change: Callable[[], None] = lambda: None  # updates the controls
        self.at_rest: Callable[[], None] = lambda: None  # called once the frames have stopped
        self.changing, self._error = False, ""
        self.on_msg(self._answer)

    def perform(self, action: Action, *arguments: object) -> None:
        with self.undo.act(self.model, action.name, action.series):
            action.apply(*arguments)

    def _answer(self, _: object, request: dict[str, Any], buffers: object) -> None:
        if request.get("rest"):
            with LOCK:
                return self.at_rest()
        if request.get("grab"):  # each drag of a slider is undone by itself
            with LOCK:
                return self.undo.end_series()
        # An error stays on show until the user acts, whatever requests were already on their way.
        acted = any(name not in _PASSIVE for name, *_ in request["actions"])
        with self.change(request["id"], forgive=acted):
            for name, *arguments in request["actions"]:
                if acted or not self._error or name == "point":
                    self.perform(self.actions[name], *arguments)

    @contextmanager
    def change(self, request: int = 0, forgive: bool = True) -> Iterator[None]:
        """Wraps a change to the model, then sends a frame, with any error: Jupyter would hide it.

        With `forgive`, a change that succeeds clears the error that was on show.
        """
        with LOCK:
            self.changing, failed = True, True
            try:
                yield
                failed = False
            except KeyboardInterrupt:
                self._error = "Le calcul a été interrompu. Vous pouvez le relancer."
            except ValueError as error:
                self._error = str(error)
            except Exception as error:
                self._error = f"Erreur inattendue dans le laboratoire. {explained(error)}"
            finally:
                if forgive and not failed:
                    self._error = ""
                try:
                    self.after_change()
                finally:
                    self.changing = False
                    self._send_frame(request)

    def _send_frame(self, request: int) -> None:
        frame = self.model.frame()
        if self._error:
            frame.message, frame.tone, frame.halt = self._error, "error", True
        content = vars(frame) | {
            "id": request,
            "speed": self.model.speed,
            "undo": self.undo.last,
            "boards": [[*cells.shape, *rest] for cells, *rest in frame.boards],
            "message": prose(frame.message),
            "why": prose(frame.why),
        }
        self.send(content, [_bit_planes(board.cells) for board in frame.boards])
