"""The controls of Schelling's lab."""

from functools import partial

from ..panel import Panel
from ..player import Action
from .model import SPEEDS, Cities

_SHARES = {"vide": ("Cases vides", "empty"), "rouge": ("Rouges", "red"), "bleu": ("Bleus", "blue")}


def city_panel(cities: Cities) -> Panel:
    panel = Panel(cities)

    def threshold(town: int) -> float:
        return cities.thresholds[town]

    def drop(board: int, x: int, y: int) -> None:
        town = cities.towns[board]
        if start := cities.hand.drop(board, town, (x, y)):
            before = town.grid
            panel.player.perform(Action(town.move, "le déménagement"), start, (x, y))
            cities.hand.trace(board, before, town)
            cities.point()

    panel.player.actions |= {
        "take": Action(lambda board, x, y: cities.hand.take(board, cities.towns[board], (x, y))),
        "drop": Action(drop),
        "release": Action(lambda: cities.hand.release()),
    }
    names = ["Seuil"] if len(cities.towns) == 1 else ["Seuil A", "Seuil B"]
    rows = []
    for town, name in enumerate(names):
        row = panel.share_slider(
            name, partial(threshold, town), partial(cities.set_threshold, town)
        )
        rows.append(panel.named("seuil", row.add_class("cs-main")))
    if cities.given is None:
        for word, (name, share) in _SHARES.items():
            read, write = partial(getattr, cities, share), partial(cities.redraw, share)
            rows.append(panel.named(word, panel.share_slider(name, read, write)))
        resize = partial(cities.redraw, "size")
        rows.append(panel.size_slider(lambda: cities.size, resize, slow=bool(cities.pas)))
    panel.lay_out("cs-two" if len(names) > 1 else "", *rows, panel.speed_slider(SPEEDS))
    return panel
