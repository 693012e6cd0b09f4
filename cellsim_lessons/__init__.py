"""Le vocabulaire des leçons : afficher, animer, vérifier, expérimenter."""

from importlib import import_module
from typing import TYPE_CHECKING, Any, Literal

if TYPE_CHECKING:  # for editors, which do not run `__getattr__`
    from .course.vocabulary.animation import animer as animer
    from .course.vocabulary.challenge import defis as defis
    from .course.vocabulary.city import balayer as balayer
    from .course.vocabulary.city import simuler as simuler
    from .course.vocabulary.city import ville_au_hasard as ville_au_hasard
    from .course.vocabulary.life import enregistrer_motif as enregistrer_motif
    from .course.vocabulary.life import evoluer as evoluer
    from .course.vocabulary.life import lire_motif as lire_motif
    from .course.vocabulary.life import motif as motif
    from .course.vocabulary.life import motifs as motifs
    from .course.vocabulary.life import univers as univers
    from .course.vocabulary.pictures import afficher as afficher
    from .display.curves import tracer as tracer
    from .labs.city import labo_schelling as labo_schelling
    from .labs.life import labo_vie as labo_vie
    from .labs.own import labo as labo
    from .tutor.coach import indice as indice
    from .tutor.report import bilan as bilan
    from .tutor.script.word import enregistrer_script as enregistrer_script
    from .tutor.stepping.word import pas_a_pas as pas_a_pas
    from .tutor.testing.word import bilan_des_tests as bilan_des_tests
    from .tutor.words import au_besoin as au_besoin
    from .tutor.words import verifier as verifier

# A function that displays is muted in checks and in marking. One that solves could do an
# exercise for the pupil, so an answer may not call it.
Role = Literal["displays", "solves", "harmless"]
# Each is imported on first use, so that commands start without matplotlib or the widgets.
NAMES: dict[str, tuple[str, Role]] = {
    "afficher": ("course.vocabulary.pictures", "displays"),
    "animer": ("course.vocabulary.animation", "displays"),
    "tracer": ("display.curves", "displays"),
    "labo": ("labs.own", "displays"),
    "labo_schelling": ("labs.city", "displays"),
    "labo_vie": ("labs.life", "displays"),
    "verifier": ("tutor.words", "displays"),
    "indice": ("tutor.coach", "displays"),
    "bilan": ("tutor.report", "displays"),
    "bilan_des_tests": ("tutor.testing.word", "displays"),
    "pas_a_pas": ("tutor.stepping.word", "displays"),
    "enregistrer_script": ("tutor.script.word", "displays"),
    "au_besoin": ("tutor.words", "harmless"),
    "defis": ("course.vocabulary.challenge", "harmless"),
    "motif": ("course.vocabulary.life", "harmless"),
    "motifs": ("course.vocabulary.life", "harmless"),
    "lire_motif": ("course.vocabulary.life", "solves"),
    "enregistrer_motif": ("course.vocabulary.life", "solves"),
    "evoluer": ("course.vocabulary.life", "solves"),
    "univers": ("course.vocabulary.life", "solves"),
    "ville_au_hasard": ("course.vocabulary.city", "solves"),
    "simuler": ("course.vocabulary.city", "solves"),
    "balayer": ("course.vocabulary.city", "solves"),
}
__all__ = sorted(NAMES)


def names_that(role: Role) -> set[str]:
    return {name for name, (_, its_role) in NAMES.items() if its_role == role}


def load_ipython_extension(ipython: object = None) -> None:
    """Hands the course to the tutor. The launcher's kernel calls it before any cell runs."""
    from .course import COURSE
    from .tutor.start import start

    start(COURSE)


def __getattr__(name: str) -> Any:
    if name not in NAMES:
        raise AttributeError(f"cellsim_lessons ne contient pas « {name} ».")
    from .common.terminal import stand_in_for_signs

    stand_in_for_signs()
    home, _ = NAMES[name]
    if home.startswith("tutor."):
        load_ipython_extension()
    return getattr(import_module(f".{home}", __name__), name)


def __dir__() -> list[str]:
    return __all__
