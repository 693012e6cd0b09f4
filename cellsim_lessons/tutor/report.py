"""`bilan`: what is done in a lesson, and what remains."""

from collections.abc import Iterator, Mapping, Sequence

from ..common.errors import fail_under_test, plain_errors
from ..common.french import plural, suggestion
from ..common.message import HELP, RIGHT, Aside, Block, Message, error_blocks
from . import handout, memory
from .cells import CATCH_UP
from .checker.loans import own_version
from .checker.model import Exercise
from .lending import standing
from .memory import Outdated, State
from .words import callers_names

_SIGNS = {State.RIGHT: "✓", State.WRONG: "✗", State.BROKEN: "✗", State.REMOVED: "?"}
_REMEDIES = {
    State.NOT_RUN: "Exécutez la cellule qui définit `{}`.",
    State.OVERWRITTEN: "Donnez un autre nom à cette variable, puis exécutez la cellule de `{}`.",
    State.BROKEN: "Corrigez la cellule de `{}`, puis exécutez-la à nouveau.",
    State.DROPPED: "Rétablissez sa ligne `def {}(…):`, puis exécutez sa cellule à nouveau.",
    State.REMOVED: (
        "Python ne voit pas si la cellule de `{}` est revenue. Si elle est dans la page, "
        "exécutez-la à nouveau. Sinon, ouvrez d'abord le menu « Édition » et choisissez "
        "« Annuler l'opération de cellule »."
    ),
}


@plain_errors
def bilan(*exercices: str) -> Message:
    """Fait le point sur les exercices de la leçon : justes, pas encore justes, à écrire.

    Dans une leçon raccourcie, on donne les noms de ceux qui restent : bilan("voisines").
    """
    names = callers_names()
    if memory.exam_exercises(names):
        raise ValueError("Il n'y a pas de bilan dans un contrôle : servez-vous de verifier(f).")
    exercises = _named(exercices) if exercices else _exercises(names)
    if not any(exercise.cases for exercise in exercises):
        handout.refuse_left_out(exercices or [name for name in names if callable(names[name])])
    unknown = [*_unknown(exercices, exercises)]
    if not exercises:
        advice = f"Pour faire le bilan de cette leçon, {CATCH_UP}"
        return Message(
            HELP, "Python n'a encore vu aucun de vos exercices", unknown or [advice]
        ).show()
    states = {e: memory.state(e, names.get(e.name)) for e in exercises}
    core = [e for e in exercises if not e.bonus] or exercises
    # A teacher who names the exercises has made another lesson, with a scale of its own.
    by_hand = {} if exercices else memory.course.marked_by_hand.get(exercises[0].lesson, {})
    is_done = all(states[e] is State.RIGHT for e in core) and not unknown and not by_hand
    blocks = [*_lines(states, names), *unknown, *_left(by_hand), *_reminders(states, names)]
    report = Message(RIGHT if is_done else HELP, _headline(states, core, by_hand), blocks)
    if any(state is not State.RIGHT for state in states.values()):
        fail_under_test(report)
    return report.show()


def remedy(lost: Outdated) -> Iterator[Block]:
    """What gives Python back an outdated function."""
    if lost.error:
        yield from error_blocks(lost.error)
    yield Aside(_REMEDIES[lost.state].format(lost.name))


def _headline(
    states: Mapping[Exercise, State], core: Sequence[Exercise], by_hand: Mapping[str, int]
) -> str:
    done = sum(states[e] is State.RIGHT for e in core)
    headline = f"Bilan : {plural(done, 'exercice juste', 'exercices justes')} sur {len(core)}"
    if extra := [e for e in states if e not in core]:
        right = sum(states[e] is State.RIGHT for e in extra)
        headline += f", et {right} sur {len(extra)} parmi les ♣"
    if by_hand:
        headline += f", et {sum(by_hand.values())} points que ce bilan ne compte pas"
    if unsure := [*states.values()].count(State.REMOVED):
        headline += f" ; {plural(unsure, 'exercice')} à confirmer"
    return headline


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
    own = [
        e
        for e in memory.course.exercises()
        if callable(own_version(names.get(e.name))) or e.name in memory.verified & names.keys()
    ]

    def score(lesson: str) -> tuple[int, int]:
        present = [e.name for e in own if e.lesson == lesson]
        return len(memory.verified.intersection(present)), len(present)

    lesson = max(reversed([e.lesson for e in own]), key=score, default="")
    teachers = [e for e in memory.exercises.values() if not e.lesson and e.name in names]
    return [*memory.course.of_lesson(lesson), *teachers]


def _lines(states: Mapping[Exercise, State], names: Mapping[str, object]) -> Iterator[Block]:
    for rank, (exercise, state) in enumerate(states.items(), 1):
        name, bonus = exercise.name, " ♣" if exercise.bonus else ""
        words = standing(exercise, names.get(name), state)
        yield f"{_SIGNS.get(state, '○')} Exercice {rank}{bonus} : `{name}` {words}."
        if state in _REMEDIES and state is not State.NOT_RUN:  # those get one reminder for all
            yield from remedy(memory.outdated(exercise, names[name]) or Outdated(name, state))
        homes = [functions for functions in memory.defined_by.values() if name in functions]
        if len(homes) > 1 and state is not State.RIGHT:
            yield Aside(f"Plusieurs cellules définissent `{name}` : la dernière exécutée compte.")


def _left(by_hand: Mapping[str, int]) -> Iterator[Block]:
    if by_hand:
        yield "Le reste est noté par votre enseignant :"
    for part, points in by_hand.items():
        yield f"• {part}, sur {plural(points, 'point')}."


def _reminders(states: Mapping[Exercise, State], names: Mapping[str, object]) -> Iterator[Block]:
    if State.NOT_RUN in states.values():
        yield Aside(
            f"Pour compter les exercices qui n'ont pas été exécutés, {CATCH_UP} S'il en manque "
            "encore, vérifiez que leur cellule est là, avec sa ligne `def`, et exécutez-la."
        )
    if names.get("NOM") == "":
        yield Aside("Votre nom manque, dans la première cellule de code de la leçon.")
    yield Aside("Ce bilan ne lit pas vos réponses aux questions. Pensez à enregistrer.")
