"""Reads and writes of items, and the cells of a variable that they land on."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

from ...common.cells import Cell
from ..checker.drawing import literal
from ..checker.values import is_cell, plain

_FAILED = object()
_LONGEST = 70


def short(value: object, longest: int = _LONGEST) -> str:
    found = plain(value)
    text = repr(value) if type(value) in (range, str) else literal(found)
    return text if len(text) <= longest else text[: longest - 1] + "…"


class Operation(Enum):
    READ = auto()
    WRITE = auto()
    SEARCH = auto()  # `key in container`


@dataclass
class Access:
    """One operation on an item, such as `grille[i][j]`, and its result unless it failed."""

    name: str  # the variable's; empty when a `for` loop takes the item
    root: Any  # that variable's value
    keys: tuple[Any, ...]  # from `root` down to the item
    container: Any  # the list, set or dictionary that the last key indexes
    operation: Operation = Operation.READ
    result: Any = _FAILED
    shown: str = ""  # the result as text, taken at once since it may change later

    @property
    def is_write(self) -> bool:
        return self.operation is Operation.WRITE

    def note(self) -> str:
        """The sentence that tells the pupil of this access."""
        if self.operation is Operation.SEARCH:
            is_in = "est" if self.result is True else "n'est pas"
            return f"`{short(self.keys[-1])}` {is_in} dans `{self._place(self.keys[:-1])}`."
        place = self._place(self.keys)
        if self.result is _FAILED:
            return f"Tente {'une écriture dans' if self.is_write else 'de lire'} `{place}`."
        if self.is_write:
            return f"Écrit `{self.shown}` dans `{place}`."
        return f"Lit `{place}`, qui vaut `{self.shown}`."

    def _place(self, keys: tuple[Any, ...]) -> str:
        return self.name + "".join(f"[{_index(key, self.root)}]" for key in keys)

    def cells(self, value: Any) -> Iterator[Cell]:
        """The cells of `value` that it touches, in a grid, an array, a set or a dictionary."""
        key = self.keys[-1]
        if isinstance(value, set | frozenset | dict):
            if value is self.container and is_cell(cell := plain(key)):
                yield cell[0], cell[1]
        elif self.operation is Operation.SEARCH:
            return
        elif not isinstance(value, list | tuple):
            if value is self.root:
                yield from self._in_array(value)
        elif value is self.container:
            for i in _positions(key, len(value)):
                yield from ((i, j) for j in range(len(value[i if 0 <= i < len(value) else 0])))
        else:  # one list can be several rows, as in [[0] * n] * n
            for i, row in enumerate(value):
                if row is self.container:
                    yield from ((i, j) for j in _positions(key, len(row)))

    def _in_array(self, array: Any) -> Iterator[Cell]:
        """Repeats the indexing on a mask, so that NumPy itself works out any slices."""
        view = mask = array.astype(bool) & False
        try:
            for key in self.keys[:-1]:
                view = view[key]
            view[self.keys[-1]] = True
        except (IndexError, TypeError, ValueError):
            if is_cell(cell := plain(self.keys if len(self.keys) > 1 else self.keys[0])):
                yield cell[0], cell[1]
        else:
            yield from zip(*(axis.tolist() for axis in mask.nonzero()), strict=True)


class Watched:
    """Takes a container's place during one operation, and reports that operation."""

    def __init__(self, start: Access, report: Callable[[Access], None]) -> None:
        self._start, self._report, self._value = start, report, start.result

    def __getitem__(self, key: Any) -> Any:
        return self._done(self._begin(Operation.READ, key), self._value[key])

    def __setitem__(self, key: Any, item: Any) -> None:
        access = self._begin(Operation.WRITE, key)
        self._value[key] = item
        self._done(access, item)

    def __delitem__(self, key: Any) -> None:
        del self._value[key]

    def __contains__(self, key: Any) -> bool:
        found = key in self._value
        return bool(self._done(self._begin(Operation.SEARCH, key), found))

    def get(self, *arguments: Any, **named: Any) -> Any:
        found = self._value.get(*arguments, **named)
        if isinstance(self._value, dict):
            key = arguments[0]
            if key in self._value:
                self._done(self._begin(Operation.READ, key), found)
            else:
                self._done(self._begin(Operation.SEARCH, key), False)
        return found

    def _begin(self, operation: Operation, key: Any) -> Access:
        """Reports the access before it is made, so that one that fails is shown too."""
        start = self._start
        access = Access(start.name, start.root, (*start.keys, key), self._value, operation)
        self._report(access)
        return access

    def _done(self, access: Access, result: Any) -> Any:
        access.result, access.shown = result, short(result, 40)
        return result


def _positions(key: Any, length: int) -> range:
    """The positions that `key` names in a list. One out of range is kept, to be drawn outside."""
    with suppress(TypeError, ValueError):
        if isinstance(key, slice):
            return range(length)[key]
        k = range(key, key + 1)[0]
        if -length <= k < 0:
            k += length
        return range(k, k + 1)
    return range(0)


def _index(key: Any, root: object) -> str:
    """`key` as it would be written between brackets after `root`."""
    if isinstance(key, slice):
        ends = [key.start, key.stop]
        if key.step is not None:
            ends.append(key.step)
        return ":".join("" if end is None else short(end) for end in ends)
    if not hasattr(root, "shape"):
        return short(key, 30)
    if isinstance(key, tuple):
        return ", ".join(_index(part, root) for part in key)
    return "…" if getattr(key, "shape", ()) or key is ... else short(key, 30)
