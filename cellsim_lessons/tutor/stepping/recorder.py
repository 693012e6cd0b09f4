"""Turns what the probes report into steps: a line that has just run, and the variables after it."""

import builtins
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import lru_cache
from types import CodeType, FrameType, FunctionType, ModuleType
from typing import Any, NamedTuple

from ...common import limits
from ...common.cells import Cell
from ...common.french import plural
from ..checker.values import plain
from ..guard.budget import Budget
from ..guard.walk import globals_used
from .accesses import Access, Watched, short
from .camera import Variable, differences, shape_of
from .probes import RECORDER

_MAX_NOTES = 6
Lines = tuple[int, int]


class Step(NamedTuple):
    code: CodeType
    lines: Lines
    notes: Sequence[str]
    callers: Sequence[tuple[str, int]]  # outermost first, each with its current line
    variables: Sequence[Variable]
    faults: Sequence[str] = ()  # what is wrong with the call, told at its last step

    def sentences(self, before_faults: str = "") -> list[str]:
        return [*self.notes, *(f"{before_faults}✗ {fault}" for fault in self.faults)]


class Recorder:
    """Collects the steps of one call. The probes call its methods from `entered` to `callee`."""

    def __init__(self, on: bool = True) -> None:
        self.steps: list[Step] = []
        self.skipped = 0
        self.root: FrameType | None = None
        self.last_lines: Lines = (0, 0)  # where the outermost call ended
        self.has_return = False
        self._on, self._budget, self._printed = on, Budget(limits.SECONDS_RECORDED), 0
        self._events: list[Access | str] = []  # since the last step
        self._before: dict[FrameType, dict[str, tuple[object, Any]]] = {}

    def entered(self, line: int) -> None:
        frame = sys._getframe(1)
        self.root = self.root or frame
        if not self._on:
            self.skipped += 2
            return
        name = _name(frame.f_code)
        caller = frame.f_back
        while caller and not is_probed(caller.f_code):
            caller = caller.f_back
        if caller and any(_frames(caller)):
            self._note(caller, (caller.f_lineno, caller.f_lineno), f"Appelle `{name}`.")
        self._note(frame, (line, line), f"Début de `{name}`.")

    def ran(self, lines: Lines, assigned: Sequence[str], note: str = "") -> None:
        if note and self._on:
            self._events.insert(0, note)
        self._note(sys._getframe(1), lines, assigned=assigned)

    def tested(self, value: object, lines: Lines) -> bool:
        holds = bool(value)
        self._note(sys._getframe(1), lines, f"La condition est {'vraie' if holds else 'fausse'}.")
        return holds

    def produced(self, value: object, lines: Lines) -> object:
        self._note(sys._getframe(1), lines, f"Produit `{short(value)}`." if self._on else "")
        return value

    def returned(self, value: object, lines: Lines) -> object:
        if (frame := sys._getframe(1)) is self.root:
            self.last_lines, self.has_return = lines, True
        else:
            self._note(frame, lines, f"Renvoie `{short(value)}`." if self._on else "")
        return value

    def ran_out(self, line: int) -> None:
        if (frame := sys._getframe(1)) is self.root:
            self.last_lines = line, line
        else:
            self._note(frame, (line, line), "La fonction se termine, sans `return`.")

    def watch(self, value: object, name: str) -> object:
        """Wraps a container about to be indexed. An item, such as `grille[i]`, has no name."""
        last = self._events[-1] if self._events else None
        if self._on and name:
            return Watched(Access(name, value, (), None, result=value), self._events.append)
        if self._on and isinstance(last, Access) and last.result is value:
            self._events.pop()
            return Watched(last, self._events.append)
        return value

    def each(self, items: Any) -> object:
        if not self._on or type(items) not in (list, tuple, set, frozenset, dict):
            return items
        return self._reading(items)

    def callee(self, function: Any, name: str) -> object:
        """Wraps a function of the course, which has no probes, so that its result is told."""
        if not (self._on and isinstance(function, FunctionType)) or is_probed(function.__code__):
            return function
        names = {id(v): n for n, v in sys._getframe(1).f_locals.items() if shape_of(plain(v))}

        def call(*arguments: object, **named: object) -> object:
            given = [names.get(id(value)) or short(value, 24) for value in arguments]
            given += [f"{key}={short(value, 24)}" for key, value in named.items()]
            result = function(*arguments, **named)
            if result is not None and self._on:
                self._events.append(f"`{name}({', '.join(given)})` renvoie `{short(result)}`.")
            return result

        return call

    def step(self, frame: FrameType, lines: Lines, assigned: Sequence[str] = ()) -> Step:
        """What has happened since the last step, and the variables of `frame` now."""
        owner, *outer = _frames(frame)
        accesses = [event for event in self._events if isinstance(event, Access)]
        told = [event for event in self._events if isinstance(event, str) or event.name]
        notes = [event if isinstance(event, str) else event.note() for event in told]
        if len(notes) > _MAX_NOTES:
            notes[_MAX_NOTES - 2 : -1] = [f"(Et {plural(len(notes) - _MAX_NOTES + 1, 'autre')}.)"]
        self._events.clear()
        variables, changes = self._variables(frame, owner, assigned, accesses)
        callers = [(_name(caller.f_code), caller.f_lineno) for caller in reversed(outer)]
        return Step(owner.f_code, lines, [*notes, *changes, *self._prints()], callers, variables)

    def _variables(
        self, frame: FrameType, owner: FrameType, assigned: Sequence[str], accesses: list[Access]
    ) -> tuple[list[Variable], list[str]]:
        """The variables, and a note on each change that no access has told already."""
        before, now, variables, notes = self._before.get(owner), {}, [], []
        for name, value, is_global in _names(frame, owner):
            copy = plain(value)
            was, old = (before or {}).get(name, (None, ...))
            changed = name in assigned or (before is not None and old != copy)
            now[name] = value, copy if changed or before is None else old
            variable = Variable(name, now[name][1], short(value, 200), changed, is_global)
            is_redrawn = changed and was is value and bool(shape_of(copy))
            if shape_of(copy):
                altered = differences(old, copy) if is_redrawn else set()
                variable = _marked(variable, value, accesses, altered)
            if changed and not any(a.is_write and a.name == name for a in accesses):
                again = "maintenant " if old is not ... and old != copy else ""
                change = "change" if is_redrawn else f"vaut {again}`{short(value)}`"
                notes.append(f"`{name}` {change}.")
            variables.append(variable)
        self._before[owner] = now
        return variables, notes

    def _note(
        self, frame: FrameType, lines: Lines, note: str = "", assigned: Sequence[str] = ()
    ) -> None:
        if not self._on:
            self.skipped += 1
            return
        step = self.step(frame, lines, assigned)
        self.steps.append(step._replace(notes=[*step.notes, note] if note else step.notes))
        self._on = len(self.steps) < limits.STEPS_RECORDED and not self._budget.is_late()

    def _reading(self, items: Any) -> Iterator[object]:
        for k, item in enumerate(items):
            if self._on:
                key = k if isinstance(items, list | tuple) else item
                self._events.append(Access("", items, (key,), items, result=item))
            yield item

    def _prints(self) -> list[str]:
        printed = getattr(sys.stdout, "text", "")  # the guard's capture
        new, self._printed = printed[self._printed :].strip(), len(printed)
        return [f"Affiche `{new[:200]}`."] if new else []

    def forget_state(self) -> None:
        """Keeps the changes made by skipped steps from being blamed on the last line."""
        self._before.clear()
        self._events.clear()


@contextmanager
def recording() -> Iterator[Recorder]:
    setattr(builtins, RECORDER, recorder := Recorder())
    try:
        yield recorder
    finally:  # probed code can outlive its call, in a closure
        setattr(builtins, RECORDER, Recorder(on=False))


def is_probed(code: CodeType) -> bool:
    return RECORDER in code.co_names


def _marked(
    variable: Variable, value: object, accesses: list[Access], altered: set[Cell]
) -> Variable:
    written = altered | {cell for a in accesses if a.is_write for cell in a.cells(value)}
    read = {cell for a in accesses if not a.is_write for cell in a.cells(value)}
    return variable._replace(read=read - written, written=written)


def _name(code: CodeType) -> str:
    return code.co_name.strip("<>")


def _frames(frame: FrameType | None) -> Iterator[FrameType]:
    """The calls of the pupil's functions, innermost first. A comprehension is not one."""
    while frame:
        if "entered" in frame.f_code.co_names and is_probed(frame.f_code):
            yield frame
        frame = frame.f_back


_globals_used = lru_cache(maxsize=64)(globals_used)


def _names(frame: FrameType, owner: FrameType) -> Iterator[tuple[str, object, bool]]:
    """The data that the line can see: `owner`'s variables, its comprehensions', then globals."""
    inner: list[Mapping[str, object]] = []
    current: FrameType | None = frame
    while current and current is not owner:
        if is_probed(current.f_code):
            inner.append(current.f_locals)
        current = current.f_back
    own = {n: v for names in (owner.f_locals, *reversed(inner)) for n, v in names.items()}
    used = sorted(_globals_used(owner.f_code) & owner.f_globals.keys() - own.keys())
    for name, value in (*own.items(), *((name, owner.f_globals[name]) for name in used)):
        if name.isidentifier() and not callable(value) and not isinstance(value, ModuleType):
            yield name, value, name not in own
