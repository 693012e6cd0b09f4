"""Le vocabulaire des leçons : afficher, animer, vérifier, expérimenter."""

from importlib import import_module
from typing import Any

# Imported on first use, so that commands start without matplotlib or the widgets.
_HOMES = {
    "afficher": "display.figures",
    "animer": "display.animation",
    "tracer": "display.curves",
    "balayer": "vocabulary.city",
    "simuler": "vocabulary.city",
    "ville_au_hasard": "vocabulary.city",
    "au_besoin": "exercises.pupil",
    "indice": "exercises.pupil",
    "verifier": "exercises.pupil",
    "labo_schelling": "labs",
    "labo_vie": "labs",
    "motif": "vocabulary.life",
    "motifs": "vocabulary.life",
    "lire_motif": "vocabulary.life",
    "enregistrer_motif": "vocabulary.life",
    "evoluer": "vocabulary.life",
    "univers": "vocabulary.life",
    "defis": "vocabulary.challenge",
    "enregistrer_script": "exercises.script",
}
__all__ = sorted(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"cellsim_lessons ne contient pas « {name} ».")
    return getattr(import_module(f".{_HOMES[name]}", __name__), name)


def __dir__() -> list[str]:
    return __all__
