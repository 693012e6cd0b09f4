"""Keeps a wrong function from spoiling, in silence, the cells that call it.

All that a cell has to be told about it makes one message. It is held back until the cell's last
`au_besoin`, and so still comes before the results that it explains.
"""

from collections.abc import Collection, Iterator, MutableMapping
from dataclasses import dataclass, field
from inspect import getdoc
from typing import Any, NamedTuple

from ..common.message import NEUTRAL, Aside, Block, Message
from . import memory
from .checker.loans import is_stand_in, own_version, stand_in
from .checker.model import Exercise
from .guard.walk import globals_used, reach
from .memory import State

Names = MutableMapping[str, Any]
_WORDS = {
    State.RIGHT: "est juste",
    State.WRONG: "n'est pas encore juste",
    State.UNWRITTEN: "n'est pas encore écrite",
    State.UNTRIED: "ne peut pas être vérifiée ici",
    State.NOT_RUN: "n'a pas été exécutée",
    State.OVERWRITTEN: "a été remplacée par une variable du même nom",
    State.BROKEN: "est dans une cellule qui s'arrête sur une erreur",
    State.DROPPED: "n'est plus définie par sa cellule",
    State.REMOVED: "est dans une cellule qui a été coupée ou supprimée",
}
_TAKE_BACK = "La vôtre reprendra sa place dès qu'elle sera juste, et sa cellule exécutée."


class _Loan(NamedTuple):
    alone: str  # the whole message, if the cell borrows nothing else
    listed: str  # its line among others
    replaces_own: bool = True


@dataclass
class _Notice:
    """What the running cell has not been told yet."""

    loans: dict[str, _Loan] = field(default_factory=dict)
    remarks: list[str] = field(default_factory=list)
    is_held: bool = False  # never in a script, which has no cell whose end could show it
    awaited: set[str] = field(default_factory=set)  # the cell has yet to hand them to `au_besoin`

    def show(self) -> None:
        loans, remarks = list(self.loans.values()), self.remarks
        self.loans, self.remarks = {}, []
        if len(loans) > 1:
            headline = f"La suite utilise la version du cours de ces {len(loans)} fonctions :"
            blocks: list[Block] = [f"• {loan.listed}" for loan in loans]
            if any(loan.replaces_own for loan in loans):
                blocks.append(Aside(_TAKE_BACK))
            Message(NEUTRAL, headline, [*blocks, *remarks]).show()
        elif sentences := [*(loan.alone for loan in loans), *remarks]:
            Message(NEUTRAL, sentences[0], sentences[1:]).show()


_notice = _Notice()


def hold(awaited: Collection[str] = ()) -> None:
    """A cell is running. `awaited` holds the names that it is known to hand to `au_besoin`."""
    _notice.is_held, _notice.awaited = True, set(awaited)
    if not awaited:
        _notice.show()


def release() -> None:
    """The cell has ended, perhaps on an error before its last `au_besoin`."""
    _notice.is_held = False
    _notice.show()


def answered(name: str) -> None:
    """`au_besoin` has dealt with this exercise."""
    was_last = _notice.awaited == {name}
    _notice.awaited.discard(name)
    if was_last or not _notice.is_held:
        _notice.show()


def standing(exercise: Exercise, function: object, state: State) -> str:
    """The end of a sentence that starts with the exercise's name."""
    lost = memory.outdated(exercise, function)
    own = memory.pupils_function(function)
    if lost and own and lost.name != own.__name__:
        return f"appelle `{lost.name}`, qui {_WORDS[state]}"
    return _WORDS[state]


def announce_recall(exercise: Exercise) -> None:
    """The notebook has no function of that name, so the pupil is told what it does."""
    heading, summary = exercise.heading, (getdoc(exercise.reference) or "").partition("\n")[0]
    alone, listed = f"`{heading}`, version du cours. {summary}", f"`{heading}`. {summary}"
    _notice.loans[exercise.name] = _Loan(alone, listed, replaces_own=False)


def announce(exercise: Exercise, function: object, state: State) -> None:
    """The course's version takes the place of the pupil's."""
    why = f"Votre fonction `{exercise.name}` {standing(exercise, function, state)}"
    alone = f"{why} : la suite utilise la version du cours. {_TAKE_BACK}"
    _notice.loans[exercise.name] = _Loan(alone, f"{why}.")


def lend_helpers(exercise: Exercise, own: object, names: Names) -> None:
    """A right function is no use while it calls, however indirectly, a wrong one."""
    function = memory.pupils_function(own)
    called = globals_used(function.__code__) if function else set()
    for name in _exercises_reached(called, {exercise.name}, names):
        helper = memory.exercises[name]
        if is_stand_in(names[name]) or (state := memory.state(helper, names[name])) is State.RIGHT:
            continue
        words = standing(helper, names[name], state)
        alone = (
            f"Votre fonction `{exercise.name}` est juste, mais elle appelle `{name}`, qui "
            f"{words} : la suite utilise la version du cours de `{name}`. {_TAKE_BACK}"
        )
        listed = f"Votre fonction `{name}`, dont `{exercise.name}` a besoin, {words}."
        _notice.loans[name] = _Loan(alone, listed)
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
            announce(exercise, function, state)
            names[name] = stand_in(exercise, function)
        else:
            words = standing(exercise, function, state)
            warning = (
                f"Cette cellule se sert de votre `{name}`, qui {words} : son résultat peut être "
                "faux."
            )
            if "au_besoin" in names and exercise.lesson:
                warning += f" Pour emprunter celle du cours : `{name} = au_besoin({name})`."
            _notice.remarks.append(warning)
    if borrowed:
        listed = ", de ".join(borrowed)
        _notice.remarks.append(f"Cette cellule utilise la version du cours de {listed}.")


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
