"""The controls of the Life lab."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any

import anywidget
import traitlets
from ipywidgets import Checkbox, Dropdown, Label, Text, ToggleButton, ToggleButtons

from ...common.files import MAX_BYTES
from ...common.french import brief, number
from ...life import NAMED_RULES, Rule
from ...life.motifs import MOTIFS, classic
from ..panel import Panel, box, set_class
from ..player import Action, Player, web
from .model import Life
from .start import around_origin
from .worlds import Edges, Plane

_RULES = {name: name for name in NAMED_RULES} | {"autre règle": ""}
_TOOLS = {"Crayon": "pencil", "Gomme": "eraser", "Tampon": "stamp"}
_HANDS = {"Observer": "look", "Déplacer": "hand"}  # one is shown, according to the edges
_EDGES = {"Bords morts": Edges.DEAD, "Tore": Edges.TORUS, "Univers infini": Edges.INFINITE}


def life_panel(life: Life) -> Panel:
    panel = Panel(life, "Au hasard")
    panel.player.actions |= {
        "draw": Action(life.draw, "le dernier trait"),
        "stroke": Action(life.draw),  # goes on with a "draw", and is undone with it
        "stamp": Action(life.put_stamp, "le tampon"),
        "save start": Action(partial(life.save, start=True)),
        "jump": Action(lambda text: life.jump(_generation(text)), "Y aller"),
        "last event": Action(lambda: life.jump(life.run.events[-1].generation), "Y aller"),
        "work": Action(life.work),
        "pan": _on_plane(life, Plane.pan),
        "zoom": _on_plane(life, Plane.magnify),
    }
    edges = panel.tie(ToggleButtons(options=_EDGES), lambda: life.edges, life.set_edges, "Bords")
    tint = Checkbox(description="Teinter ce qui va naître ou mourir", indent=False)
    rule = _rule_rows(life, panel)
    if life.pas:  # controls that cannot reach the pupil's function are hidden
        edges.add_class("cs-unused")
        if not {"birth", "death"} & {*life.pas.parameters}:
            for row in rule:
                row.add_class("cs-unused")

    def follow_edges() -> None:
        set_class(panel.widget, "cs-plane", life.edges is Edges.INFINITE)
        if life.tool in _HANDS.values():
            life.tool = "hand" if life.edges is Edges.INFINITE else "look"

    panel.updates.append(follow_edges)
    panel.lay_out(
        "cs-life",
        *_tool_rows(life, panel),
        *rule,
        panel.named("avenir", panel.tie(tint, *panel.setting("tint"))),
        panel.named("bords", edges),
        panel.size_slider(lambda: life.size, life.set_size, slow=bool(life.pas)),
        panel.named(
            "densite", panel.share_slider("Densité", lambda: life.density, life.set_density)
        ),
        panel.speed_slider(),
        *_infinite_rows(life, panel),
    )
    return panel


def _on_plane(life: Life, method: Callable[..., object]) -> Action:
    """An action that calls a method of the infinite plane, and does nothing on a finite grid."""

    def apply(*arguments: object) -> None:
        if isinstance(life.world, Plane):
            method(life.world, *arguments)

    return Action(apply)


def _tool_rows(life: Life, panel: Panel) -> list[Any]:
    def shape(name: str) -> list[tuple[int, int]]:
        return sorted(around_origin(classic(name).cells()).cells())

    def choose(name: str) -> None:
        life.stamp, life.tool = shape(name), "stamp"

    def turn() -> None:
        life.stamp, life.tool = [(-y, x) for x, y in life.stamp], "stamp"

    motif = Dropdown(options=list(MOTIFS), value="planeur", tooltip="Motif du tampon")
    life.stamp = shape(motif.value)
    tools = box(
        "cs-row cs-tools",
        panel.tie(ToggleButtons(options=_TOOLS | _HANDS), *panel.setting("tool")),
        panel.tie(motif, lambda: motif.value, choose),
        panel.button("Tourner", Action(turn), "Tourne le tampon d'un quart de tour"),
    )
    files = box(
        "cs-row",
        panel.button("Tout effacer", Action(life.clear, "Tout effacer")),
        FilePicker(panel.player, Action(life.load, "Ouvrir")),
        panel.button("Enregistrer", Action(life.save), "Écrit un fichier RLE à côté du notebook"),
    )
    return [panel.named("outils", tools), panel.named("fichier", files)]


def _rule_rows(life: Life, panel: Panel) -> list[Any]:
    """One rule, as a menu, a B/S text, eighteen toggles and the `birth` and `death` strings."""

    def parse(text: str) -> None:
        life.set_rule(Rule.parse(text))

    def choose(name: str) -> None:
        if name:  # the menu's last entry only says that the rule has no name
            parse(name)

    def flags(alive: int) -> str:
        return life.rule.birth_death()[alive]

    def set_flags(alive: int, text: str) -> None:
        both = [text.strip() if side == alive else flags(side) for side in (0, 1)]
        life.set_rule(Rule.from_birth_death(*both))

    def toggle(title: str, alive: int, n: int) -> Any:
        toggles[alive, n] = panel.tie(
            ToggleButton(description=str(n), tooltip=f"{title} : {n}"),
            lambda: n in (life.rule.survival if alive else life.rule.birth),
            lambda on: set_flags(alive, f"{flags(alive)[:n]}{on:d}{flags(alive)[n + 1 :]}"),
            "Règle",
        )
        return toggles[alive, n]

    def light() -> None:
        fate = life.fate()
        for case, control in toggles.items():
            set_class(control, "cs-deciding", case == fate)

    toggles: dict[tuple[int, int], Any] = {}
    panel.updates.append(light)
    menu = Dropdown(description="Règle", options=list(_RULES.items()))
    text = Text(continuous_update=False, tooltip="Notation B/S")
    panel.tie(menu, lambda: life.rule.name or "", choose, "Règle")
    panel.tie(text, lambda: str(life.rule), parse, "Règle")
    rows = [panel.named("regle", box("cs-row", menu, text))]
    for alive, (title, name) in enumerate((("Naissance", "birth"), ("Survie", "death"))):
        string = Text(description=name, continuous_update=False)
        panel.tie(string, partial(flags, alive), partial(set_flags, alive), "Règle")
        counts = box("cs-row cs-toggles", *(toggle(title, alive, n) for n in range(9)))
        row = box("cs-row cs-counts", Label(title), counts, panel.named("regle", string))
        rows.append(panel.named("voisines", row))
    return rows


def _infinite_rows(life: Life, panel: Panel) -> list[Any]:
    def view(label: str, method: Callable[[Plane], None], tooltip: str = "") -> Any:
        return panel.button(label, _on_plane(life, method), tooltip)

    views = box(
        "cs-row cs-infinite",
        Label("Vue"),
        view("−", lambda plane: plane.magnify(False), "S'éloigner"),
        view("+", lambda plane: plane.magnify(True), "S'approcher"),
        view("Tout voir", lambda plane: plane.look_at_all(life.size)),
        view("Origine", lambda plane: plane.look((0, 0), life.size)),
    )
    goal = Text(number(life.goal), description="Génération")
    go = panel.button("Y aller", Action(lambda: life.jump(_generation(goal.value)), "Y aller"))
    jump = box("cs-row cs-goal", goal, go)
    panel.updates.append(lambda: set_class(jump, "cs-unused", not life.can_jump()))
    return [panel.named("vue", views), panel.named("saut", jump)]


def _generation(text: str) -> int:
    power = re.sub("^1[eE]", "10**", "".join(text.split()))
    found = re.fullmatch(r"([0-9]{1,30})(?:(?:\*\*|\^)([0-9]{1,2}))?", power)
    if not found:
        raise ValueError(
            f"Une génération est un nombre entier, tel que 5206 ou 10**9, pas {brief(text)}."
        )
    return int(int(found[1]) ** int(found[2] or 1))


class FilePicker(anywidget.AnyWidget):
    _esm = web("picker.js")
    # One byte more than a reader accepts, so that it can refuse the file by its size.
    limit = traitlets.Int(MAX_BYTES + 1).tag(sync=True)

    def __init__(self, player: Player, load: Action) -> None:
        super().__init__()
        content = bytearray()

        def receive(_: object, piece: dict[str, Any], buffers: list[memoryview]) -> None:
            content[piece["at"] :] = b"".join(buffers)
            if piece["last"]:
                with player.change():
                    player.perform(load, piece["name"], bytes(content))
                content.clear()

        self.on_msg(receive)
