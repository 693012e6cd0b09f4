"""Keeps a wrong function from spoiling, in silence, the cells that call it."""

from collections.abc import Collection, Iterator, MutableMapping
from typing import Any

from ..common.message import NEUTRAL, Message
from . import memory
from .checker.loans import is_stand_in, own_version, stand_in
from .checker.model import Exercise
from .guard.walk import globals_used, reach
from .memory import State

Names = MutableMapping[str, Any]
NOT_YET = {State.WRONG: "n'est pas encore juste", State.UNWRITTEN: "n'est pas encore écrite"}


def announce(exercise: Exercise, state: State) -> None:
    """Tells the pupil that the course's version takes the place of theirs."""
    Message(
        NEUTRAL,
        f"Votre `{exercise.name}` {NOT_YET[state]} : la suite utilise la version du "
        "cours. Pour reprendre la vôtre, exécutez à nouveau sa cellule.",
    ).show()


def lend_helpers(exercise: Exercise, own: object, names: Names) -> None:
    """A right function is no use while it calls, however indirectly, a wrong one."""
    function = memory.pupils_function(own)
    called = globals_used(function.__code__) if function else set()
    for name in _exercises_reached(called, {exercise.name}, names):
        helper = memory.exercises[name]
        if is_stand_in(names[name]) or (state := memory.state(helper, names[name])) is State.RIGHT:
            continue
        if state is State.WRONG:
            notice = (
                f"Votre `{exercise.name}` est juste, mais elle appelle `{name}`, qui ne l'est pas "
                f"encore : la suite utilise la version du cours de `{name}`. Pour reprendre la "
                "vôtre, exécutez à nouveau sa cellule."
            )
        else:
            notice = (
                f"`{exercise.name}` appelle `{name}`, qui reste à écrire : la suite utilise "
                f"la version du cours de `{name}`."
            )
        Message(NEUTRAL, notice).show()
        memory.lendable.add(name)
        names[name] = stand_in(helper, names[name])


def watch(used: Collection[str], skipped: Collection[str], names: Names, may_lend: bool) -> None:
    """Before a cell that reads `used`: renew the loans that it needs, or else warn."""
    borrowed = []
    for name in _exercises_reached(used, skipped, names):
        exercise, function = memory.exercises[name], names[name]
        if is_stand_in(function):
            if own_version(function) is not None:
                borrowed.append(f"`{name}`")
        elif (state := memory.state(exercise, function)) is State.RIGHT:
            continue
        elif may_lend and name in memory.lendable:
            announce(exercise, state)
            names[name] = stand_in(exercise, function)
        else:
            warning = (
                f"Cette cellule se sert de votre `{name}`, qui {NOT_YET[state]} : son résultat "
                "peut être faux."
            )
            if "au_besoin" in names and exercise.lesson:
                warning += f" Pour emprunter celle du cours : `{name} = au_besoin({name})`."
            Message(NEUTRAL, warning).show()
    if borrowed:
        listed = ", de ".join(borrowed)
        Message(NEUTRAL, f"Cette cellule utilise la version du cours de {listed}.").show()


def _exercises_reached(
    used: Collection[str], skipped: Collection[str], names: Names
) -> Iterator[str]:
    """The walk starts again after each name, since the caller may have lent it meanwhile."""
    roots = [name for name in sorted(used) if name not in skipped and callable(names.get(name))]
    left = memory.exercises.keys() - memory.exam_exercises(names)
    while left:
        reached = reach([names[name] for name in roots], skipped).names
        own = [name for name, value in reached.items() if value is names.get(name)]
        name = next((n for n in (*roots, *own) if n in left and callable(names.get(n))), None)
        if name is None:
            return
        left.remove(name)
        yield name
