"""All that knows this course. `COURSE` is what the tutor and the classroom are given of it."""

from pathlib import Path

from .. import names_that
from ..tutor.checker.model import Kit
from ..tutor.course import Course
from .notions import recalled
from .programs import PROGRAMS

_HERE = Path(__file__).resolve().parent
_PACKAGE = __name__.partition(".")[0]
# A wheel holds the notebooks inside the package, a checkout beside it.
_IN_A_WHEEL, _IN_A_CHECKOUT = _HERE.parent / "notebooks", _HERE.parents[1] / "notebooks"

COURSE: Course = Course(
    title="Schelling et le jeu de la vie",
    address=f"{__name__}:COURSE",
    kit=Kit(
        package=_PACKAGE,
        exercises=f"{__name__}.exercises",
        engines=(f"{_PACKAGE}.life", f"{_PACKAGE}.schelling", f"{__name__}.vocabulary"),
        displays=names_that("displays"),
        harmless=names_that("harmless"),
        solves=names_that("solves") | {"City", "Rule", "Universe", "evolve"},
        saves={"enregistrer_motif", "enregistrer_script"},
        slow={"simuler": 3000},
    ),
    folder=_IN_A_WHEEL if _IN_A_WHEEL.is_dir() else _IN_A_CHECKOUT,
    lectures={"amphi"},
    ready_tests={
        _HERE / "controles" / "controle-schelling": "Contrôle Schelling",
        _HERE / "controles" / "controle-vie": "Contrôle jeu de la vie",
    },
    ready_test_minutes=55,
    commands={"defi": f"{__name__}.defi"},
    recalled=lambda assignments: recalled(COURSE, assignments),
    programs=PROGRAMS,
    marked_by_hand={
        "projet": {
            "Question 2 : le modèle": 3,
            "Question 3 : le programme": 7,
            "Question 4 : l'expérience": 5,
            "Question 5 : la conclusion": 3,
        }
    },
)
