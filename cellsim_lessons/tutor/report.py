"""`bilan`: what is done in a lesson, and what remains."""

from collections.abc import Iterator, Mapping, Sequence

from ..common.errors import fail_under_test, plain_errors
from ..common.french import plural, suggestion
from ..common.message import HELP, RIGHT, Aside, Block, Message
from . import memory
from .cells import CATCH_UP
from .checker.loans import own_version
from .checker.model import Exercise
from .lending import NOT_YET
from .memory import State
from .words import callers_names

_SIGNS = {State.RIGHT: "✓", State.WRONG: "✗", State.UNWRITTEN: "○"}
_WORDS = {State.RIGHT: "est juste", **NOT_YET}


@plain_errors
def bilan(*exercices: str) -> Message:
    """Fait le point sur les exercices de la leçon : justes, pas encore justes, à écrire.

    Dans une leçon raccourcie, on donne les noms de ceux qui restent : bilan("voisines").
    """
    names = callers_names()
    if memory.exam_exercises(names):
        raise ValueError("Il n'y a pas de bilan dans un contrôle : servez-vous de verifier(f).")
    exercises = _named(exercices) if exercices else _exercises(names)
    unknown = [*_unknown(exercices, exercises)]
    if not exercises:
        advice = f"Pour faire le bilan de cette leçon, {CATCH_UP}"
        return Message(
            HELP, "Python n'a encore vu aucun de vos exercices", unknown or [advice]
        ).show()
    states = {e: memory.state(e, names.get(e.name)) for e in exercises}
    core = [e for e in exercises if not e.bonus] or exercises
    done = sum(states[e] is State.RIGHT for e in core)
    headline = f"Bilan : {plural(done, 'exercice juste', 'exercices justes')} sur {len(core)}"
    if extra := [e for e in exercises if e not in core]:
        right = sum(states[e] is State.RIGHT for e in extra)
        headline += f", et {right} sur {len(extra)} parmi les ♣"
    blocks = [*_lines(states, names), *unknown, *_reminders(exercises, names)]
    report = Message(RIGHT if done == len(core) and not unknown else HELP, headline, blocks)
    if any(state is not State.RIGHT for state in states.values()):
        fail_under_test(report)
    return report.show()


def _named(asked: Sequence[str]) -> list[Exercise]:
    """The exercises of these names. A teacher's own is known only once its cell has run."""
    if not all(isinstance(name, str) for name in asked):
        raise ValueError("Écrivez bilan(), sans rien entre les parenthèses.")
    return [
        *filter(None, (memory.exercises.get(name) or memory.course.find(name) for name in asked))
    ]


def _unknown(asked: Sequence[str], found: Sequence[Exercise]) -> Iterator[Block]:
    known = [exercise.name for exercise in (*found, *memory.course.exercises())]
    for name in asked:
        if name not in known:
            yield (
                f"○ Python ne connaît pas d'exercice `{name}`.{suggestion(name, known)} S'il vient "
                "de votre enseignant, exécutez d'abord sa cellule."
            )


def _exercises(names: Mapping[str, object]) -> list[Exercise]:
    """The exercises of the lesson that was checked most, as a helper may bear another's name."""
    own = [e for e in memory.course.exercises() if callable(own_version(names.get(e.name)))]

    def score(lesson: str) -> tuple[int, int]:
        present = [e.name for e in own if e.lesson == lesson]
        return len(memory.verified.intersection(present)), len(present)

    lesson = max(reversed([e.lesson for e in own]), key=score, default="")
    teachers = [e for e in memory.exercises.values() if not e.lesson and e.name in names]
    return [*memory.course.of_lesson(lesson), *teachers]


def _lines(states: Mapping[Exercise, State], names: Mapping[str, object]) -> Iterator[str]:
    for rank, (exercise, state) in enumerate(states.items(), 1):
        words = _WORDS[state] if exercise.name in names else "n'a pas été exécutée"
        bonus = " ♣" if exercise.bonus else ""
        yield f"{_SIGNS[state]} Exercice {rank}{bonus} : `{exercise.name}` {words}."


def _reminders(exercises: list[Exercise], names: Mapping[str, object]) -> Iterator[Block]:
    if any(exercise.name not in names for exercise in exercises):
        yield Aside(f"Pour compter les exercices qui n'ont pas été exécutés, {CATCH_UP}")
    if names.get("NOM") == "":
        yield Aside("Votre nom manque, dans la première cellule de code de la leçon.")
    yield Aside("Ce bilan ne lit pas vos réponses aux questions. Pensez à enregistrer.")
