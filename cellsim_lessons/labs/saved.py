"""A lab's two outputs, made so that a saved notebook holds a picture and one line, and no widget.

JupyterLab shows an English error for a widget that is gone, and never the output's other forms.
So web/saved.js moves the live lab out of its own output and into the line's, where it is not
saved; the first output then keeps the picture alone. Other front ends leave the lab in place.
"""

from collections.abc import Callable
from secrets import token_hex
from typing import Any

import anywidget
import traitlets
from IPython.display import display, update_display

from ..common.message import prose
from .model import Model
from .player import LOCK, web
from .still import images

NOTE = (
    "Si le laboratoire n'est qu'une image, exécutez de nouveau le notebook jusqu'à cette cellule."
)


class SavedForm(anywidget.AnyWidget):
    _esm = web("saved.js")
    lab = traitlets.Unicode().tag(sync=True)  # the id of its widget

    def __init__(self, widget: Any, model: Callable[[], Model]) -> None:
        super().__init__(lab=widget.model_id)
        self._widget, self._model = widget, model
        self._output, self._html = token_hex(8), ""
        self.on_msg(lambda *_: self._keep_picture())  # saved.js says that it has moved the lab

    def publish(self) -> None:
        display(self._widget._repr_mimebundle_() | self._still(), raw=True, display_id=self._output)
        line = f'<div class="cs-home cs-home-{self.lab}"><p>{prose(NOTE)}</p></div>'
        display({"text/plain": NOTE, "text/html": line}, raw=True)

    def refresh(self) -> None:
        # The picture is replaced only if it changed, as each update marks the notebook as unsaved.
        if self._html and self._html != self._still()["text/html"]:
            self._keep_picture()

    def _keep_picture(self) -> None:
        with LOCK:
            bundle = self._still()
            self._html = bundle["text/html"]
            update_display(bundle, raw=True, display_id=self._output)

    def _still(self) -> dict[str, str]:
        html = f'<div class="cs-still">{images(self._model())}</div>'
        return {"text/plain": "<laboratoire>", "text/html": html}
