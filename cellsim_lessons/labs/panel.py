"""A player and its controls: ordinary ipywidgets, each tied to one setting of the model."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any

import ipywidgets

from ..common.french import NBSP, number
from .model import SIZES, SLOW_SIZE, SPEEDS, Model, exact_percent
from .player import LOCK, Action, Player

Read = Callable[[], Any]
Write = Callable[[Any], object]


class Panel:
    """A lab's controls. After any change, even a refused one, they show the model's values."""

    def __init__(self, model: Model, shuffle: str = "Autre tirage") -> None:
        self.player = Player(model, shuffle)
        self.updates: list[Callable[[], object]] = []
        self.player.after_change = self._show

    def lay_out(self, style: str, *rows: Any) -> None:
        self.widget = box(f"cs-panel {style}", self.player, box("cs-controls", *rows))
        with LOCK:
            self.player.changing = True
            self._show()
            self.player.changing = False

    def _show(self) -> None:
        for update in self.updates:
            update()

    def named(self, name: str, control: Any) -> Any:
        """Folds `control` away, unless `commandes=` is left out or lists `name`."""
        shown = self.player.model.shown
        if shown is not None and name not in shown:
            control.add_class("cs-extra")
        return control

    def tie(self, control: Any, read: Read, write: Write, act: str = "") -> Any:
        """Makes `control` show and set one value. With `act`, its label, a change can be undone."""
        series = object() if isinstance(control, ipywidgets.SelectionSlider) else None
        action = Action(write, act, series)

        def changed(change: Any) -> None:
            with LOCK:
                if not self.player.changing:
                    with self.player.change():
                        self.player.perform(action, change.new)

        control.observe(changed, "value")
        self.updates.append(lambda: setattr(control, "value", read()))
        return control

    def button(self, label: str, action: Action, tooltip: str = "") -> Any:
        def clicked(_: object) -> None:
            with self.player.change():
                self.player.perform(action)

        button = ipywidgets.Button(description=label, tooltip=tooltip)
        button.on_click(clicked)
        return button

    def slider(
        self,
        name: str,
        values: Iterable[Any],
        label: Callable[[Any], str],
        read: Read,
        write: Write,
        undoable: bool = True,
    ) -> Any:
        """A slider over `values`, plus any other that the model takes. `label` writes each."""
        stops = {label(value): value for value in values}
        control = ipywidgets.SelectionSlider(description=name, options=[*stops.items()])

        def make_room() -> None:
            if (value := read()) != control.value and value not in stops.values():
                stops[label(value)] = value
                control.options = sorted(stops.items(), key=lambda stop: stop[1])

        self.updates.append(make_room)
        return self.tie(control, read, write, name if undoable else "")

    def share_slider(self, name: str, read: Read, write: Write) -> Any:
        return self.slider(name, [n / 100 for n in range(101)], exact_percent, read, write)

    def size_slider(self, read: Read, write: Write, slow: bool) -> Any:
        sizes = [size for size in SIZES if size <= SLOW_SIZE or not slow]
        return self.named("taille", self.slider("Taille", sizes, "{0}×{0}".format, read, write))

    def speed_slider(self, speeds: Sequence[int] = SPEEDS) -> Any:
        def label(speed: int) -> str:
            return f"{number(speed)}{NBSP}pas/s"

        control = self.slider("Vitesse", speeds, label, *self.setting("speed"), undoable=False)
        return self.named("vitesse", control)

    def setting(self, name: str) -> tuple[Read, Write]:
        """The `read` and `write` of a control that only sets one attribute of the model."""
        model = self.player.model
        return partial(getattr, model, name), partial(setattr, model, name)


def box(style: str, *children: Any) -> Any:
    """A container with the CSS classes in `style`, which the style sheets of web/ lay out."""
    result = ipywidgets.Box(children)
    for name in style.split():
        result.add_class(name)
    return result


def set_class(widget: Any, name: str, wanted: bool) -> None:
    if wanted:
        widget.add_class(name)
    else:
        widget.remove_class(name)


def close(widget: Any) -> None:
    """Free a widget and all that it holds, in the kernel and in the browser."""
    parts = [*getattr(widget, "children", ()), getattr(widget, "style", None)]
    parts.append(getattr(widget, "layout", None))
    widget.close()
    for part in filter(None, parts):
        close(part)
