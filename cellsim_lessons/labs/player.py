"""The one player of both labs.

The browser asks for every frame and alone knows whether it is playing. Python runs no loop, so
none can outlive a closed tab or a cell that was run again.
"""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import anywidget
import ipywidgets
import numpy as np
import traitlets

from ..common.grids import Grid
from ..common.message import prose
from ..display.palette import GRID_LINE, HIGHLIGHT, PALETTES, ink
from ..guard.explain import explained
from .model import Model

# JupyterLab may run widget messages on other threads than cells.
LOCK = threading.RLock()


def web(*names: str) -> str:
    folder = Path(__file__).with_name("web")
    return "\n".join((folder / name).read_text(encoding="utf-8") for name in names)


def _bit_planes(cells: Grid) -> bytes:
    """Bit 0 of every cell, then bit 1, and so on: an eighth of the size for Life."""
    bits = range(max(1, int(cells.max()).bit_length()))
    return b"".join(np.packbits(cells & 1 << bit, bitorder="little").tobytes() for bit in bits)


class Player(anywidget.AnyWidget):
    """Boards, curves, message and buttons. `shuffle` is the label for a new random start."""

    _esm = web("board.js", "pointer.js", "player.js")
    _css = web("lab.css")
    setup = traitlets.Dict().tag(sync=True)

    def __init__(self, model: Model, shuffle: str) -> None:
        swatches = [{**s._asdict(), "ink": ink(s.colour)} for s in PALETTES[model.palette]]
        setup = {"swatches": swatches, "line": GRID_LINE, "mark": HIGHLIGHT, "shuffle": shuffle}
        super().__init__(setup=setup)
        self.add_class("cs-player")
        self.model = model
        self.actions: dict[str, Callable[..., None]] = {
            "advance": model.advance,
            "step": lambda: model.advance(1),
            "resume": lambda: None,
            "stop": model.stop,
            "restart": model.restart,
            "shuffle": model.shuffle,
        }
        self.after_change: Callable[[], None] = lambda: None  # brings the controls into step
        self._changing, self._error = False, ""
        self.on_msg(self._answer)

    def on_change(self, control: ipywidgets.Widget, apply: Callable[[Any], object]) -> None:
        """Give the control's new values to `apply`, unless the lab itself is setting them."""

        def changed(change: Any) -> None:
            with LOCK:
                if not self._changing:
                    with self.change():
                        apply(change.new)

        control.observe(changed, "value")

    def on_click(self, button: ipywidgets.Button, apply: Callable[[], object]) -> None:
        def clicked(_: object) -> None:
            with self.change():
                apply()

        button.on_click(clicked)

    def _answer(self, _: object, request: dict[str, Any], buffers: object) -> None:
        # An error stays until the user acts: requests that were already on their way leave it be.
        acted = any(name not in ("advance", "work") for name, *_ in request["actions"])
        with self.change(request["id"], forgive=acted):
            for name, *arguments in request["actions"] if acted or not self._error else ():
                self.actions[name](*arguments)

    @contextmanager
    def change(self, request: int = 0, forgive: bool = True) -> Iterator[None]:
        """Change the model, then send a frame whatever happened: Jupyter would hide an error."""
        with LOCK:
            self._changing, failed = True, True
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
                    self._changing = False
                    self._send_frame(request)

    def _send_frame(self, request: int) -> None:
        frame = self.model.frame()
        if self._error:
            frame.message, frame.tone, frame.halt = self._error, "error", True
        content = vars(frame) | {
            "id": request,
            "speed": self.model.speed,
            "legend": self.model.legend,
            "boards": [[*cells.shape, caption] for cells, caption in frame.boards],
            "message": prose(frame.message),
        }
        self.send(content, [_bit_planes(cells) for cells, _ in frame.boards])
