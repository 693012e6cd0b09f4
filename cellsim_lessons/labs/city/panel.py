"""The controls of Schelling's lab."""

from functools import partial

from ..controls import box, share_slider, size_slider, speed_slider
from ..player import Player
from .model import SPEEDS, Cities, natural_speed


class CityPanel:
    def __init__(self, cities: Cities) -> None:
        self._cities = cities
        self.player = player = Player(cities, "Autre tirage")
        names = ["Seuil"] if len(cities.thresholds) == 1 else ["Seuil A", "Seuil B"]
        controls = []
        for town, name in enumerate(names):
            controls.append(share_slider(name, cities.thresholds[town]))
            controls[-1].add_class("cs-main")
            player.on_change(controls[-1], partial(cities.set_threshold, town))
        self._speed = speed_slider(player, SPEEDS)
        if cities.given is None:
            self._draw = {
                "empty": share_slider("Cases vides", cities.empty),
                "red": share_slider("Rouges", cities.red),
                "blue": share_slider("Bleus", cities.blue),
                "size": size_slider(cities.size, slow=cities.step is not None),
            }
            for setting, control in self._draw.items():
                player.on_change(control, partial(self._redraw, setting))
            controls += self._draw.values()
        style = "cs-panel cs-two" if len(names) > 1 else "cs-panel"
        self.widget = box(style, player, box("cs-controls", *controls, self._speed))

    def _redraw(self, setting: str, value: float) -> None:
        cities = self._cities
        if setting == "size" and cities.speed == natural_speed(cities.size):
            self._speed.value = cities.speed = natural_speed(int(value))
        if setting in ("red", "blue"):  # the other colour gives way
            other = self._draw["blue" if setting == "red" else "red"]
            room = max(share for _, share in other.options if share + value < 1 + 1e-9)
            other.value = min(other.value, room)
        for name, control in self._draw.items():
            setattr(cities, name, control.value)
        cities.restart()
