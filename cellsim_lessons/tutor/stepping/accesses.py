"""Reads and writes of items, and the cells of a variable that they land on."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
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


@dataclass
class Access:
    name: str  # of the variable, or nothing for a loop's own reading
    root: Any  # that variable's value
    keys: tuple[Any, ...]  # from `root` down to the item
    container: Any  # what takes the last key
    verb: str = "lire"  # or "écrire", or "chercher"
    result: Any = _FAILED
    shown: str = ""  # the result as it was then

    def note(self) -> str:
        place = self.name + "".join(f"[{_index(key, self.root)}]" for key in self.keys)
        if self.verb == "chercher":
            place = self.name + "".join(f"[{_index(key, self.root)}]" for key in self.keys[:-1])
            is_in = "est" if self.result is True else "n'est pas"
            return f"`{short(self.keys[-1])}` {is_in} dans `{place}`."
        if self.result is _FAILED:
            return f"Tente {'de lire' if self.verb == 'lire' else 'une écriture dans'} `{place}`."
        if self.verb == "écrire":
            return f"Écrit `{self.shown}` dans `{place}`."
        return f"Lit `{place}`, qui vaut `{self.shown}`."

    def cells(self, value: Any) -> Iterator[Cell]:
        """Where it lands in `value`: a grid, an array, or a set or dictionary of cells."""
        key = self.keys[-1]
        if isinstance(value, set | frozenset | dict):
            if value is self.container and is_cell(cell := plain(key)):
                yield cell[0], cell[1]
        elif self.verb == "chercher":
            return
        elif not isinstance(value, list | tuple):
            yield from self._in_array(value) if value is self.root else ()
        elif value is self.container:
            for i in _positions(key, len(value)):
                yield from ((i, j) for j in range(len(value[i if 0 <= i < len(value) else 0])))
        else:  # every row that is this list: [[0] * n] * n has several
            for i, row in enumerate(value):
                if row is self.container:
                    yield from ((i, j) for j in _positions(key, len(row)))

    def _in_array(self, array: Any) -> Iterator[Cell]:
        """The same indexing on a mask finds the cells, whatever the slices."""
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
    """Stands for a container during one operation, and reports it."""

    def __init__(self, start: Access, report: Callable[[Access], None]) -> None:
        self._start, self._report, self._value = start, report, start.result

    def __getitem__(self, key: Any) -> Any:
        return self._done(self._begin("lire", key), self._value[key])

    def __setitem__(self, key: Any, item: Any) -> None:
        access = self._begin("écrire", key)
        self._value[key] = item
        self._done(access, item)

    def __delitem__(self, key: Any) -> None:
        del self._value[key]

    def __contains__(self, key: Any) -> bool:
        found = key in self._value
        return bool(self._done(self._begin("chercher", key), found))

    def get(self, *arguments: Any, **named: Any) -> Any:
        found = self._value.get(*arguments, **named)
        if isinstance(self._value, dict):
            present = arguments[0] in self._value
            verb, result = ("lire", found) if present else ("chercher", False)
            self._done(self._begin(verb, arguments[0]), result)
        return found

    def _begin(self, verb: str, key: Any) -> Access:
        start = self._start
        self._report(
            access := Access(start.name, start.root, (*start.keys, key), self._value, verb)
        )
        return access

    def _done(self, access: Access, result: Any) -> Any:
        access.result, access.shown = result, short(result, 40)
        return result


def _positions(key: Any, length: int) -> range:
    """-1 is the last position. One that does not exist is kept, to be drawn outside."""
    with suppress(TypeError, ValueError):
        if isinstance(key, slice):
            return range(length)[key]
        k = range(key, key + 1)[0]
        k += length if -length <= k < 0 else 0
        return range(k, k + 1)
    return range(0)


def _index(key: Any, root: object) -> str:
    if isinstance(key, slice):
        ends = key.start, key.stop, *([key.step] if key.step is not None else [])
        return ":".join("" if end is None else short(end) for end in ends)
    if not hasattr(root, "shape"):
        return short(key, 30)
    if isinstance(key, tuple):
        return ", ".join(_index(part, root) for part in key)
    return "…" if getattr(key, "shape", ()) or key is ... else short(key, 30)
