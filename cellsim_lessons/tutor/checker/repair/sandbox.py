"""Runs edited functions in a copy of the names that they use, counting their work."""

import __future__

import ast
import builtins
import sys
from collections.abc import Callable, Mapping
from copy import deepcopy
from functools import partial
from time import monotonic
from types import CodeType, FunctionType, ModuleType
from typing import Any

from ...guard.budget import TICK, Stop
from ...guard.rewrite import with_ticks
from ..edits.scope import names_in
from ..edits.tree import like
from ..model import Function, Kit
from ..values import plain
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
_MAX_BYTES = 2_000_000


class Unsafe(Exception):
    """The function uses something that cannot be copied, or that acts on the outside."""


class Spent(Exception):
    """The search has done all the work that it may."""


class Sandbox:
    """`turns` counts as the guard does. `work` adds all else, in turns, and only ever grows."""

    def __init__(
        self,
        trees: Trees,
        names: Mapping[str, object],
        lent: Mapping[str, object],
        kit: Kit,
        is_late: Callable[[], bool],
    ) -> None:
        self.work, self.is_late = 0, is_late
        self._kit, self._barred = kit, {*_BARRED, *kit.saves}
        self.start(0)
        self._code: dict[str, tuple[ast.FunctionDef, CodeType]] = {}
        self._data: dict[str, object] = {}
        self.names: dict[str, Any] = {TICK: self._tick, _OPERATE: sizes.operate}
        self.names |= {"range": sizes.bounded_range, _BOUNDED: self._bounded}
        self.names |= {"print": _silent, "input": _stop, "exit": _stop, "quit": _stop}
        for tree in trees.values():
            variables = {node.arg for node in ast.walk(tree) if isinstance(node, ast.arg)}
            variables.update(names_in(tree, ast.Store))
            for node in ast.walk(tree):
                _check(node, self._barred)
                if not isinstance(node, ast.Name) or node.id in trees:
                    continue
                try:
                    self.bring(node.id, names, lent)
                except Unsafe:
                    if node.id not in variables:  # else it only shares a name of the notebook
                        raise

    def bring(self, name: str, names: Mapping[str, object], lent: Mapping[str, object]) -> None:
        value = lent.get(name, names.get(name))
        if name in self.names or name in self._data or (name not in lent and name not in names):
            return
        if isinstance(value, ModuleType) or callable(value):
            home = value.__name__ if isinstance(value, ModuleType) else sizes.home(value)
            package, called = home.partition(".")[0].lstrip("_"), getattr(value, "__name__", "")
            allowed = package in _MODULES or (package == self._kit.package and callable(value))
            if name not in lent and (not allowed or called in self._barred):
                raise Unsafe
            self.names[name] = self._counted(value) if package == self._kit.package else value
        elif isinstance(value, int | float | str):
            self.names[name] = value
        elif sizes.home(type(value)).startswith(("random", "numpy.random")) or _is_data(value):
            self._data[name] = value
        else:
            raise Unsafe

    def load(self, trees: Trees, **more: object) -> Function:
        """The first of `trees`, in a namespace of its own."""
        namespace: dict[str, Any] = self.names | deepcopy(self._data) | more
        for name, tree in trees.items():
            kept, code = self._code.get(name, (None, None))
            if kept is not tree or not code:
                module = ast.Module([like(_ticking(tree), name=name)], [])
                flags = __future__.annotations.compiler_flag
                code = compile(module, f"<{name}>", "exec", flags, dont_inherit=True)
                self._code[name] = tree, code
                self.work += 250 + 25 * ((tree.end_lineno or 0) - tree.lineno)
            exec(code, namespace)
        return namespace[next(iter(trees))]  # type: ignore[no-any-return]

    def start(self, allowed: int) -> None:
        """Before each call."""
        self.turns, self._limit, self._slow_turns = 0, self.work + allowed, 0
        self._next_look = monotonic() + _LOOK_EVERY

    def _tick(self, own: int = 1) -> bool:
        self.turns += own
        self.work += 1
        if self.work > self._limit:
            raise Stop
        if (now := monotonic()) > self._next_look:
            getattr(builtins, TICK)()  # the guard, which watches the memory
            # What doubles at each turn takes all the time or memory before the turns run out.
            self._slow_turns += now > self._next_look + _SLOW_TURN
            huge = any(map(_is_huge, sys._getframe(1).f_locals.values()))
            if huge or self._slow_turns > 1 or self.is_late():
                raise Stop
            self._next_look = now + _LOOK_EVERY
        return True

    def _bounded(self, function: Any) -> Any:
        names = getattr(function, "__globals__", ())
        if TICK in names or names is globals():  # the pupil's or the kit's: it is counted already
            return function
        return sizes.bounded(function, partial(self._tick, 0))

    def with_clock(self, function: FunctionType) -> FunctionType | None:
        """A copy whose loops count as work, unless its source is lost."""
        if not (code := with_ticks(function.__code__)):
            return None
        names = function.__globals__ | {TICK: partial(self._tick, 0)}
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
                if inner is function and sizes.largest(*args) > sizes.MAX_ITEMS:
                    raise Stop
                self.work += weight
                results[key] = inner(*args, **kwargs)
            return results[key]

        return counted


def _is_data(value: object) -> bool:
    return "<" not in repr(plain(value))  # as an Opaque is written


def _is_huge(value: object) -> bool:
    if isinstance(value, int):
        return value.bit_length() > sizes.MAX_BITS
    return sys.getsizeof(value) > _MAX_BYTES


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


def _silent(*args: object, **kwargs: object) -> None:
    pass


def _stop(*args: object) -> None:
    raise EOFError


def call(name: str, at: Any, *arguments: ast.expr) -> Any:
    function = ast.copy_location(ast.Name(name, ast.Load()), at)
    return ast.copy_location(ast.Call(function, list(arguments), []), at)


def mapped(node: Any, change: Callable[[Any], Any]) -> Any:
    """A copy of `node`, with each child changed."""
    twin = like(node)
    for field in node._fields:
        part = getattr(node, field, None)
        if type(part) is list:
            setattr(twin, field, [change(p) if isinstance(p, ast.AST) else p for p in part])
        elif isinstance(part, ast.AST):
            setattr(twin, field, change(part))
    return twin


def _ticking(node: Any) -> Any:
    """The guard's ticks, in a copy. Candidates share most of their nodes, so each keeps its own."""
    if isinstance(node, ast.Name | ast.Constant) or not node._fields:
        return node
    original, twin = getattr(node, "ticking", (None, None))
    if original is node:
        return twin
    twin = mapped(node, _ticking)
    match twin:
        case ast.For() | ast.While() | ast.FunctionDef():
            twin.body.insert(0, ast.copy_location(ast.Expr(call(TICK, node)), node))
        case ast.comprehension():
            twin.ifs.insert(0, call(TICK, node.iter))
        case ast.BinOp(left, op, right) if type(op) in sizes.GROWING:
            name = ast.copy_location(ast.Constant(sizes.GROWING[type(op)]), node)
            twin = call(_OPERATE, node, name, left, right)
        case ast.AugAssign(ast.Name() as target, op, right) if type(op) in sizes.GROWING:
            name = ast.copy_location(ast.Constant("i" + sizes.GROWING[type(op)]), node)
            value = call(_OPERATE, node, name, like(target, ctx=ast.Load()), right)
            twin = ast.copy_location(ast.Assign([target], value), node)
        case ast.Call(ast.Name(called) | ast.Attribute(attr=called)) if called not in _PLAIN:
            twin.func = call(_BOUNDED, node, twin.func)
    node.ticking = node, twin
    return twin
