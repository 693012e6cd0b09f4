"""Ordinary ipywidgets, labelled in French."""

from collections.abc import Callable, Iterable
from typing import Any

import anywidget
import ipywidgets
import traitlets

from ..common.files import MAX_BYTES
from ..common.french import NBSP, number
from .model import SIZES, SLOW_SIZE, exact_percent
from .player import Player, web


def _slider(name: str, values: Iterable[Any], start: Any, label: Callable[[Any], str]) -> Any:
    """Stops on round values only, and on `start`. Its readout can have a decimal comma."""
    by_label = {label(value): value for value in [*values, start]}
    options = sorted(by_label.items(), key=lambda option: option[1])
    return ipywidgets.SelectionSlider(description=name, options=options, value=start)


def share_slider(name: str, start: float) -> Any:
    return _slider(name, [n / 100 for n in range(101)], start, exact_percent)


def size_slider(start: int, slow: bool) -> Any:
    sizes = [size for size in SIZES if size <= SLOW_SIZE or not slow]
    return _slider("Taille", sizes, start, lambda size: f"{size}×{size}")


def speed_slider(player: Player, speeds: Iterable[int]) -> Any:
    control = _slider("Vitesse", speeds, player.model.speed, lambda n: f"{number(n)}{NBSP}pas/s")
    player.on_change(control, lambda speed: setattr(player.model, "speed", speed))
    return control


class FilePicker(anywidget.AnyWidget):
    _esm = web("picker.js")
    # One byte more than a reader accepts, so that it can refuse the file by its size.
    limit = traitlets.Int(MAX_BYTES + 1).tag(sync=True)

    def __init__(self, player: Player, load: Callable[[str, bytes], None]) -> None:
        super().__init__()
        content = bytearray()

        def receive(_: object, piece: dict[str, Any], buffers: list[memoryview]) -> None:
            content[piece["at"] :] = b"".join(buffers)
            if piece["last"]:
                with player.change():
                    load(piece["name"], bytes(content))
                content.clear()

        self.on_msg(receive)


def box(style: str, *children: Any) -> Any:
    """Laid out by lab.css."""
    result = ipywidgets.Box(children)
    for name in style.split():
        result.add_class(name)
    return result


def close(widget: Any) -> None:
    """Free a widget and all that it holds, in the kernel and in the browser."""
    parts = [*getattr(widget, "children", ()), getattr(widget, "style", None)]
    parts.append(getattr(widget, "layout", None))
    widget.close()
    for part in filter(None, parts):
        close(part)
