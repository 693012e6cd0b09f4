"""Runs edited functions in a copy of the names that they use, counting their work."""

import __future__

import ast
import builtins
import sys
from collections.abc import Callable, Mapping
from copy import deepcopy
from functools import partial
from types import CodeType, FrameType, FunctionType, ModuleType
from typing import Any

from ....common import limits
from ...guard import no_input
from ...guard.budget import TICK, Budget, Stop
from ...guard.rewrite import call, like, rewritten, ticks, with_ticks
from ...notebook.statements import compiled
from ..edits.scope import names_in
from ..model import Function, Kit
from ..observe import nothing
from ..values import Opaque, plain
from . import sizes

Trees = Mapping[str, ast.FunctionDef]

_PURE = "bisect builtins collections copy fractions functools heapq itertools math numpy operator"
_MODULES = {*_PURE.split(), "random", "re", "statistics", "string"}
# An edited call of one of these could reach a file, or the notebook itself.
_BARRED = {
    *("open", "eval", "exec", "globals", "setattr", "getattr", "breakpoint", "help", "__import__"),
    *("save", "savez", "savez_compressed", "savetxt", "tofile", "dump", "memmap", "seterr"),
    *("set_printoptions", "get_ipython", "builtins"),
}
_OPERATE, _BOUNDED = "__cellsim_operate__", "__cellsim_bounded__"
_PLAIN = {*dir(builtins), *dir(list), *dir(dict), *dir(set), *dir(str)} - {"pow", "count"}
_LOOK_EVERY, _SLOW_TURN = 0.002, 0.06


class Unsafe(Exception):
    """The function uses something that cannot be copied, or that acts on the outside."""


class Sandbox(Budget):
    """The candidates' names, and their budget: `work` only ever grows, and `start` allows more.

    `replaced` holds the names that stand in for the notebook's. `is_late` is the search's clock.
    """

    def __init__(
        self,
        trees: Trees,
        names: Mapping[str, object],
        replaced: Mapping[str, object],
        kit: Kit,
        is_late: Callable[[], bool],
    ) -> None:
        super().__init__(work=0)
        self._kit, self._barred, self._is_over = kit, {*_BARRED, *kit.saves}, is_late
        self._slow_turns = 0
        self._code: dict[str, tuple[ast.FunctionDef, CodeType]] = {}
        self._data: dict[str, object] = {}
        self.names: dict[str, Any] = {TICK: self.tick, _OPERATE: sizes.operate}
        self.names |= {"range": sizes.bounded_range, _BOUNDED: self._bounded}
        self.names |= {"print": nothing, **dict.fromkeys(("input", "exit", "quit"), no_input)}
        for tree in trees.values():
            variables = {node.arg for node in ast.walk(tree) if isinstance(node, ast.arg)}
            variables.update(names_in(tree, ast.Store))
            for node in ast.walk(tree):
                _check(node, self._barred)
                if not isinstance(node, ast.Name) or node.id in trees:
                    continue
                try:
                    self.bring(node.id, names, replaced)
                except Unsafe:
                    if node.id not in variables:  # else it only shares a name of the notebook
                        raise

    def bring(self, name: str, names: Mapping[str, object], replaced: Mapping[str, object]) -> None:
        """Copies one of the notebook's names in, or raises `Unsafe`."""
        value = replaced.get(name, names.get(name))
        if name in self.names or name in self._data or not (name in replaced or name in names):
            return
        if isinstance(value, ModuleType) or callable(value):
            home = value.__name__ if isinstance(value, ModuleType) else sizes.home(value)
            package, called = home.partition(".")[0].lstrip("_"), getattr(value, "__name__", "")
            allowed = package in _MODULES or (package == self._kit.package and callable(value))
            if name not in replaced and (not allowed or called in self._barred):
                raise Unsafe
            self.names[name] = self._counted(value) if package == self._kit.package else value
        elif isinstance(value, int | float | str):
            self.names[name] = value
        elif sizes.home(type(value)).startswith(("random", "numpy.random")) or _is_data(
            plain(value)
        ):
            self._data[name] = value
        else:
            raise Unsafe

    def load(self, trees: Trees, **more: object) -> Function:
        """The first of `trees`, in a namespace of its own."""
        namespace: dict[str, Any] = self.names | deepcopy(self._data) | more
        for name, tree in trees.items():
            kept, code = self._code.get(name, (None, None))
            if kept is not tree or not code:
                checked = like(rewritten(tree, _checks, keep=True), name=name)
                code = compiled(checked, f"<{name}>", __future__.annotations.compiler_flag)
                self._code[name] = tree, code
                self.work += 250 + 25 * ((tree.end_lineno or 0) - tree.lineno)
            exec(code, namespace)
        return namespace[next(iter(trees))]  # type: ignore[no-any-return]

    def start(self, allowed: int) -> None:
        """Allows the next call this much work."""
        self.turns, self.max_work, self._slow_turns = 0, self.work + allowed, 0
        self.next_look = self.clock() + _LOOK_EVERY

    def look(self, frame: FrameType, line: int = 0) -> None:
        """Stops a value that doubles at each turn, which would fill the memory in very few."""
        now = self.clock()
        if now > self.next_look + _SLOW_TURN:
            self._slow_turns += 1
        if self._slow_turns > 1 or any(map(_is_huge, frame.f_locals.values())) or self._is_over():
            raise Stop
        self.next_look = now + _LOOK_EVERY

    def _bounded(self, function: Any) -> Any:
        names = getattr(function, "__globals__", ())
        if TICK in names or names is globals():  # the pupil's or the kit's: it is counted already
            return function
        return sizes.bounded(function, partial(self.tick, 0))

    def with_clock(self, function: FunctionType) -> FunctionType | None:
        """A copy of `function` whose loops count as work, or None if its source is lost."""
        if not (code := with_ticks(function.__code__)):
            return None
        names = function.__globals__ | {TICK: partial(self.tick, 0)}
        return FunctionType(code, names, None, function.__defaults__, function.__closure__)

    def _counted(self, function: Any) -> Any:
        """The kit's function, whose loops count too: an edit may give it any argument."""
        if not isinstance(function, FunctionType):
            return function
        inner, weight = function, self._kit.slow.get(function.__name__, 150)
        is_reference = function.__module__.startswith(self._kit.exercises)
        if is_reference and (copy := self.with_clock(function)):
            inner, weight = copy, 8
        results: dict[str, object] = {}

        def counted(*args: object, **kwargs: object) -> object:
            key = repr((args, kwargs)) if function.__name__ in self._kit.slow else ""
            if not key or key not in results:
                if inner is function and sizes.largest(*args) > limits.ITEMS_PER_VALUE:
                    raise Stop
                self.work += weight
                results[key] = inner(*args, **kwargs)
            return results[key]

        return counted


def _is_data(value: object) -> bool:
    """Whether a plain value holds no `Opaque`."""
    if isinstance(value, dict):
        return _is_data([*value.items()])
    if isinstance(value, list | tuple | set | frozenset):
        return all(map(_is_data, value))
    return not isinstance(value, Opaque)


def _is_huge(value: object) -> bool:
    if isinstance(value, int):
        return value.bit_length() > limits.BITS_PER_VALUE
    return sys.getsizeof(value) > limits.MEMORY_PER_VALUE


def _check(node: ast.AST, barred: set[str]) -> None:
    match node:
        case ast.Name(name) | ast.Attribute(attr=name) | ast.alias(name) if name in barred:
            raise Unsafe
        case ast.Attribute(ctx=ast.Store() | ast.Del()):
            raise Unsafe
        case ast.Import(aliases) if any(a.name.split(".")[0] not in _MODULES for a in aliases):
            raise Unsafe
        case ast.ImportFrom(module) if str(module).split(".")[0] not in _MODULES:
            raise Unsafe


def _checks(node: Any, copy: Any) -> Any:
    """The rewriter's hook: the guard's ticks, and a check before what may make a huge value."""
    match copy:
        case ast.BinOp(left, op, right) if type(op) in sizes.GROWING:
            return call(_OPERATE, node, sizes.GROWING[type(op)], left, right)
        case ast.AugAssign(ast.Name() as target, op, right) if type(op) in sizes.GROWING:
            old = like(target, ctx=ast.Load())
            new = call(_OPERATE, node, "i" + sizes.GROWING[type(op)], old, right)
            return ast.copy_location(ast.Assign([target], new), node)
        case ast.Call(ast.Name(called) | ast.Attribute(attr=called)) if called not in _PLAIN:
            copy.func = call(_BOUNDED, node, copy.func)
    return ticks(node, copy)
