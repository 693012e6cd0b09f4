"""Opens a lab and its scenes, or shows animations where the widgets are missing or too old."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from importlib import import_module
from typing import Any, NamedTuple, TypeVar

from ..common import limits
from ..common.french import brief, suggestion
from ..common.message import HELP, NEUTRAL, Message
from .fallback import replace_lab
from .model import Model

Scenes = Sequence[Mapping[str, Any]] | None
S = TypeVar("S", bound=NamedTuple)
M = TypeVar("M", bound=Model)


def open_lab(
    settings: S, model: Callable[[S], M], panel: Callable[[M], object], scenes: Scenes, large: bool
) -> object:
    if isinstance(first := settings[0], str | int | float):
        raise ValueError(
            f"Il faut une fonction en premier argument, pas {brief(first)}. Un réglage se donne "
            'avec son nom, comme seuil=0.3 ou motif="canon".'
        )
    listed = [("", "", settings)] if scenes is None else _scenes(settings, scenes)
    models = []
    # Every scene is built now, so that a mistake in one does not wait for the lesson to show.
    for title, _, each in listed:
        try:
            models.append(model(each))
        except ValueError as error:
            raise ValueError(f"Scène « {title} ». {error}" if title else str(error)) from None
    if lacking := _lacking():
        Message(
            NEUTRAL,
            f"Les boutons et les curseurs demandent {lacking}, qui manque ici : "
            "voici une animation à la place. La souris n'agit pas sur sa grille.",
            [
                "Pour changer un réglage, ajoutez ou modifiez un argument entre les parenthèses, "
                f"puis exécutez à nouveau la cellule. Par exemple : {models[0].arguments()}"
            ],
        ).show()
        for (title, question, _), ready in zip(listed, models, strict=True):
            if title:
                Message(HELP, title, [question]).show()
            replace_lab(ready, limits.SECONDS_PER_LAB_FILM / len(models) ** 0.5)
        return None
    from .stage import Lab, Scene

    def build(each: S) -> object:
        return panel(model(each))

    staged = [Scene(title, question, partial(build, each)) for title, question, each in listed]
    return Lab(staged, bool(large)).show()


def _lacking() -> str:
    """What this host would need for a live lab, or nothing."""
    try:
        version = import_module("ipywidgets").__version__
        import_module("anywidget")
    except ImportError as error:
        return error.name or "ipywidgets"
    return "" if int(version.partition(".")[0]) >= 8 else "ipywidgets 8"  # Colab has version 7


def _scenes(settings: S, scenes: object) -> list[tuple[str, str, S]]:
    """Each scene's title, question and settings."""
    if not isinstance(scenes, list | tuple) or not scenes:
        raise ValueError(f"Les scènes forment une liste de dictionnaires, pas {brief(scenes)}.")
    known, found = {"titre", "question", *settings._fields}, []
    for scene in scenes:
        if not isinstance(scene, Mapping) or not scene.get("titre"):
            raise ValueError(f'Une scène est un dictionnaire avec un "titre", pas {brief(scene)}.')
        for key in scene.keys() - known:
            raise ValueError(
                f"Scène « {scene['titre']} » : le réglage {brief(key)} n'existe pas."
                f"{suggestion(str(key), known)} Les réglages sont : {', '.join(sorted(known))}."
            )
        changes = dict(scene)
        title, question = str(changes.pop("titre")), str(changes.pop("question", ""))
        found.append((title, question, settings._replace(**changes)))
    return found
