"""Keeps a wrong function from spoiling, in silence, the cells that call it."""

from collections.abc import Iterable, Iterator, MutableMapping
from typing import Any

from ..common.message import NEUTRAL, Message
from . import memory
from .checker.loans import is_stand_in, own_version, stand_in
from .checker.model import Exercise, Function
from .guard.walk import globals_used

Names = MutableMapping[str, Any]
NOT_YET = {"wrong": "n'est pas encore juste", "unwritten": "n'est pas encore écrite"}


def lend(exercise: Exercise, own: object, state: memory.State) -> Function:
    Message(
        NEUTRAL,
        f"Votre `{exercise.name}` {NOT_YET[state]} : la suite utilise la version du "
        "cours. Pour reprendre la vôtre, exécutez à nouveau sa cellule.",
    ).show()
    return stand_in(exercise, own)


def lend_helpers(exercise: Exercise, own: object, names: Names) -> None:
    """A right function is no use while it calls, however indirectly, a wrong one."""
    function = memory.written(own)
    called = globals_used(function.__code__) if function else set()
    for name in _reached(called, {exercise.name}, names):
        helper = memory.exercises[name]
        if not is_stand_in(names[name]) and (state := memory.state(helper, names[name])) != "right":
            Message(
                NEUTRAL,
                f"Votre `{exercise.name}` est juste, mais elle appelle `{name}`, qui ne l'est pas "
                f"encore : la suite utilise la version du cours de `{name}`. Pour reprendre la "
                "vôtre, exécutez à nouveau sa cellule."
                if state == "wrong"
                else f"`{exercise.name}` appelle `{name}`, qui reste à écrire : la suite utilise "
                f"la version du cours de `{name}`.",
            ).show()
            memory.lendable.add(name)
            names[name] = stand_in(helper, names[name])


def watch(used: Iterable[str], skipped: Iterable[str], names: Names, may_lend: bool) -> None:
    """Before a cell that reads `used`: renew the loans that it needs, or else warn."""
    borrowed = []
    for name in _reached(used, skipped, names):
        exercise, function = memory.exercises[name], names[name]
        if is_stand_in(function):
            borrowed += [f"`{name}`"] * (own_version(function) is not None)
        elif (state := memory.state(exercise, function)) == "right":
            continue
        elif may_lend and name in memory.lendable:
            names[name] = lend(exercise, function, state)
        else:
            way_out = f" Pour emprunter celle du cours : `{name} = au_besoin({name})`."
            Message(
                NEUTRAL,
                f"Cette cellule se sert de votre `{name}`, qui {NOT_YET[state]} : son résultat "
                f"peut être faux.{way_out * ('au_besoin' in names and bool(exercise.lesson))}",
            ).show()
    if borrowed:
        listed = ", de ".join(borrowed)
        Message(NEUTRAL, f"Cette cellule utilise la version du cours de {listed}.").show()


def _reached(used: Iterable[str], skipped: Iterable[str], names: Names) -> Iterator[str]:
    """The exercises that `used` leads to. One that the caller replaces leads no further."""
    seen, pending = set(skipped), sorted(used)
    while pending:
        name = pending.pop(0)
        if name in seen or not callable(names.get(name)):
            continue
        seen.add(name)
        if name in memory.exercises and name not in memory.examined(names):
            yield name
        function = None if is_stand_in(names[name]) else memory.written(names[name])
        if function and function.__globals__ is names:
            pending += sorted(globals_used(function.__code__))
