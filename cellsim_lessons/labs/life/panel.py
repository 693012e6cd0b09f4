"""The controls of the Life lab."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any

import ipywidgets

from ...common.french import brief, number
from ...life import NAMED_RULES, Rule
from ...life.motifs import MOTIFS, classic
from ..controls import FilePicker, box, share_slider, size_slider, speed_slider
from ..player import Player
from .model import SPEEDS, Life
from .start import around_origin
from .worlds import Plane

_OTHER_RULE = "autre règle"
_TOOLS = {"Crayon": "pencil", "Gomme": "eraser", "Tampon": "stamp", "Déplacer": "hand"}
_EDGES = {"Bords morts": "morts", "Tore": "tore", "Univers infini": "infini"}


class LifePanel:
    def __init__(self, life: Life) -> None:
        self._life = life
        self.player = player = Player(life, "Au hasard")
        player.actions |= {
            "draw": life.draw,
            "stamp": life.put_stamp,
            "work": life.work,
            "pan": partial(self._on_plane, Plane.pan),
            "zoom": partial(self._on_plane, Plane.magnify),
        }
        self._rule = RuleControls(life, player)
        self._edges = ipywidgets.ToggleButtons(options=_EDGES, value=life.edges)
        self._size = size_slider(max(life.shape), slow=life.step is not None)
        self._density = share_slider("Densité", life.density)
        player.on_change(self._edges, life.set_edges)
        player.on_change(self._size, life.set_size)
        player.on_change(self._density, life.set_density)
        rows = [self._rule.widget, self._edges, self._size, self._density]
        rows += [speed_slider(player, SPEEDS), *self._infinite_rows()]
        self.widget = box("cs-panel cs-life", player, self._tools(), box("cs-controls", *rows))
        if life.step:  # what the pupil's function cannot hear of is not offered
            self._edges.add_class("cs-unused")
            if not {"birth", "death"} & set(life.step.parameters):
                self._rule.widget.add_class("cs-unused")
        player.after_change = self._show
        self._show()

    def _button(self, label: str, apply: Callable[[], object], tooltip: str = "") -> Any:
        button = ipywidgets.Button(description=label, tooltip=tooltip)
        self.player.on_click(button, apply)
        return button

    def _tools(self) -> Any:
        life, player = self._life, self.player
        self._tool = ipywidgets.ToggleButtons(options=_TOOLS).add_class("cs-tool")
        motif = ipywidgets.Dropdown(
            options=list(MOTIFS), value="planeur", tooltip="Motif du tampon"
        )
        life.stamp = sorted(around_origin(classic(motif.value).cells()).cells())

        def choose(name: str) -> None:
            life.stamp = sorted(around_origin(classic(name).cells()).cells())
            life.tool = "stamp"

        def turn() -> None:
            life.stamp, life.tool = [(-y, x) for x, y in life.stamp], "stamp"

        player.on_change(self._tool, partial(setattr, life, "tool"))
        player.on_change(motif, choose)
        return box(
            "cs-tools",
            self._tool,
            motif,
            self._button("Tourner", turn, "Tourne le tampon d'un quart de tour"),
            self._button("Tout effacer", life.clear).add_class("cs-apart"),
            FilePicker(player, life.load),
            self._button("Enregistrer", life.save, "Écrit un fichier RLE à côté du notebook"),
        )

    def _infinite_rows(self) -> list[Any]:
        life, view = self._life, self._on_plane
        goal = ipywidgets.Text(number(life.goal), description="Génération")
        return [
            box(
                "cs-row cs-infinite",
                ipywidgets.Label("Vue"),
                self._button("−", partial(view, Plane.magnify, False), "S'éloigner"),
                self._button("+", partial(view, Plane.magnify, True), "S'approcher"),
                self._button("Tout voir", lambda: view(Plane.look_at_all, max(life.shape))),
                self._button("Origine", lambda: view(Plane.look, (0, 0), max(life.shape))),
            ),
            box(
                "cs-row cs-infinite",
                goal,
                self._button("Y aller", lambda: life.jump(_generation(goal.value))),
            ),
        ]

    def _on_plane(self, method: Callable[..., None], *arguments: object) -> None:
        if isinstance(self._life.world, Plane):
            method(self._life.world, *arguments)

    def _show(self) -> None:
        """The model is right: a file changes several settings, and a refused one goes back."""
        life = self._life
        if life.edges == "infini":
            self.widget.add_class("cs-plane")
        else:
            self.widget.remove_class("cs-plane")
            life.tool = "pencil" if life.tool == "hand" else life.tool
        self._tool.value, self._edges.value = life.tool, life.edges
        self._density.value = life.density
        sizes = [size for _, size in self._size.options]
        self._size.value = min(sizes, key=lambda size: abs(size - max(life.shape)))
        self._rule.show()


class RuleControls:
    """One rule, as a menu, a B/S text, eighteen toggles and the `birth` and `death` strings."""

    def __init__(self, life: Life, player: Player) -> None:
        self._life = life
        self._menu = ipywidgets.Dropdown(description="Règle", options=[*NAMED_RULES, _OTHER_RULE])
        self._text = ipywidgets.Text(continuous_update=False, tooltip="Notation B/S")
        player.on_change(self._menu, self._parse)
        player.on_change(self._text, self._parse)
        rows = [box("cs-row", self._menu, self._text)]
        self._toggles, self._strings = [], []
        for title, name in (("Naissance", "birth"), ("Survie", "death")):
            toggles = [
                ipywidgets.ToggleButton(description=str(n), tooltip=f"{title} : {n}")
                for n in range(9)
            ]
            string = ipywidgets.Text(description=name, continuous_update=False)
            for toggle in toggles:
                player.on_change(toggle, self._from_toggles)
            player.on_change(string, self._from_strings)
            rows.append(box("cs-row cs-counts", ipywidgets.Label(title), *toggles, string))
            self._toggles.append(toggles)
            self._strings.append(string)
        self.widget = box("cs-rule", *rows)

    def _parse(self, text: str) -> None:
        if text != _OTHER_RULE:
            self._life.set_rule(Rule.parse(text))

    def _from_toggles(self, _: object) -> None:
        birth, survival = ([n for n in range(9) if row[n].value] for row in self._toggles)
        self._life.set_rule(Rule(birth, survival))

    def _from_strings(self, _: object) -> None:
        self._life.set_rule(Rule.from_birth_death(*(s.value.strip() for s in self._strings)))

    def show(self) -> None:
        rule = self._life.rule
        self._menu.value, self._text.value = rule.name or _OTHER_RULE, str(rule)
        for flags, row, string in zip(
            rule.birth_death(), self._toggles, self._strings, strict=True
        ):
            string.value = flags
            for flag, toggle in zip(flags, row, strict=True):
                toggle.value = flag == "1"


def _generation(text: str) -> int:
    found = re.fullmatch(r"([0-9]{1,30})(?:(?:\*\*|\^)([0-9]{1,2}))?", "".join(text.split()))
    if not found:
        raise ValueError(
            f"Une génération est un nombre entier, tel que 5206 ou 10**9, pas {brief(text)}."
        )
    return int(int(found[1]) ** int(found[2] or 1))
