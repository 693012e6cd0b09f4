"""The controls of a pupil's own lab."""

from functools import partial

from ...common.french import number
from ..panel import Panel
from ..player import Action
from .model import Automaton


def automaton_panel(model: Automaton) -> Panel:
    panel = Panel(model)
    panel.player.actions |= {
        "draw": Action(model.draw, "le dernier trait"),
        "stroke": Action(model.draw),
        "ink": Action(partial(setattr, model, "ink")),
    }
    rows = [
        panel.slider(name, stops, number, partial(model.value, name), partial(model.set, name))
        for name, stops in model.sliders.items()
    ]
    panel.lay_out("cs-own", *(row.add_class("cs-main") for row in rows), panel.speed_slider())
    return panel
