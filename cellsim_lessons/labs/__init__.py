"""Les deux laboratoires : une simulation en direct, et des curseurs pour la régler."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from importlib import import_module
from typing import Any

from ..display.output import plain_errors
from ..french import brief, suggestion
from .model import Model, Options

_Scenes = Sequence[Mapping[str, Any]] | None


@plain_errors
def labo_schelling(
    pas: Callable[..., Any] | None = None,
    seuil: float = 0.3,
    vide: float = 0.1,
    rouge: float = 0.5,
    bleu: float = 0,
    taille: int = 40,
    graine: int | None = None,
    *,
    vitesse: int | None = None,
    autre_seuil: float | None = None,
    grille: object = None,
    grand: bool = False,
    scenes: _Scenes = None,
) -> object:
    """Ouvre le laboratoire de Schelling. Les arguments donnent la position initiale des curseurs.

    pas : votre fonction `pas(grille)` ou `pas(grille, seuil)`, à la place de celle du cours.
    seuil, vide, rouge, bleu : des parts entre 0 et 1 ; les verts prennent le reste.
    graine : un entier, pour retrouver la même ville et les mêmes déménagements.
    vitesse : le nombre de pas par seconde.
    autre_seuil : ajoute une seconde ville, partie de la même grille, avec ce seuil.
    grille : une ville de départ, à la place du tirage au sort.
    grand : de gros caractères, pour un vidéoprojecteur.
    scenes : une liste de dictionnaires, un par bouton, avec un "titre", une "question" et
        les arguments qui changent.
    """
    options = dict(locals())
    from .city import Cities

    return _open(Cities, "city_panel", "CityPanel", options)


@plain_errors
def labo_vie(
    pas: Callable[..., Any] | None = None,
    motif: object = None,
    regle: str | tuple[str, str] | None = None,
    bords: str = "morts",
    taille: int | None = None,
    densite: float = 0.3,
    graine: int | None = None,
    *,
    vitesse: int | None = None,
    saut: int = 10**9,
    grand: bool = False,
    scenes: _Scenes = None,
) -> object:
    """Ouvre le laboratoire du jeu de la vie. Les arguments donnent les réglages de départ.

    pas : votre fonction `pas(grille)` ou `pas(grille, birth, death)`, à la place de celle du cours.
    motif : un nom ("planeur"), une grille ou un ensemble de cellules (x, y), placé au centre.
    regle : "B3/S23" (par défaut), un nom tel que "Maze", ou le couple (birth, death).
    bords : "morts", "tore" ou "infini".
    taille : le côté de la grille ; par défaut 40, ou davantage si le motif le demande.
    densite : sans motif, la part de cellules vivantes tirées au sort ; 0 pour une page blanche.
    graine : un entier, pour retrouver le même tirage.
    vitesse : le nombre de générations par seconde.
    saut : dans l'univers infini, la génération où mène le bouton « Y aller ».
    grand, scenes : comme pour labo_schelling.
    """
    options = dict(locals())
    from .life import Life

    return _open(Life, "life_panel", "LifePanel", options)


def _open(model: Callable[[Options], Model], module: str, panel: str, options: Options) -> object:
    scenes = _scenes(options)
    models = []
    for title, _, settings in scenes:  # a mistake shows now, not in front of the room
        try:
            models.append(model(settings))
        except ValueError as error:
            raise ValueError(f"Scène « {title} ». {error}" if title else str(error)) from None
    try:
        import_module("ipywidgets")
        import_module("anywidget")
    except ImportError as error:
        _without_widgets(error.name or "ipywidgets", scenes, models)
        return None
    from .stage import Lab, Scene

    build = getattr(import_module(f".{module}", __name__), panel)
    staged = [
        Scene(title, question, partial(lambda each: build(model(each)), settings))
        for title, question, settings in scenes
    ]
    return Lab(staged, bool(options["grand"])).show()


def _scenes(options: Options) -> list[tuple[str, str, Options]]:
    """Each scene's title, question and arguments."""
    scenes = options["scenes"]
    if scenes is None:
        return [("", "", options)]
    if not isinstance(scenes, list | tuple) or not scenes:
        raise ValueError(f"Les scènes forment une liste de dictionnaires, pas {brief(scenes)}.")
    known = {"titre", "question", *options} - {"scenes", "grand"}
    for scene in scenes:
        if not isinstance(scene, Mapping) or not scene.get("titre"):
            raise ValueError(f'Une scène est un dictionnaire avec un "titre", pas {brief(scene)}.')
        for key in scene.keys() - known:
            raise ValueError(
                f"Scène « {scene['titre']} » : le réglage {brief(key)} n'existe pas."
                f"{suggestion(str(key), known)} Les réglages sont : {', '.join(sorted(known))}."
            )
    return [(str(s["titre"]), str(s.get("question", "")), {**options, **s}) for s in scenes]


def _without_widgets(
    missing: str, scenes: list[tuple[str, str, Options]], models: list[Model]
) -> None:
    print(
        f"Le laboratoire a besoin du module {missing}, qui manque ici. Voici une animation à la "
        "place : pour changer un réglage, modifiez les arguments et exécutez de nouveau la cellule."
    )
    for (title, question, _), model in zip(scenes, models, strict=True):
        if title:
            print(f"\n{title}\n{question}".rstrip())
        model.animation()
