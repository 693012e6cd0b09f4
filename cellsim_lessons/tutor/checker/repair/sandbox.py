"""Runs edited functions in a copy of the names that they use, counting their work."""

import __future__

import ast
import builtins
import pickle
import sys
import time
from collections.abc import Callable, Mapping
from functools import partial
from inspect import unwrap
from types import CodeType, FrameType, FunctionType, ModuleType
from typing import Any

from ....common import limits
from ...guard import no_input
from ...guard.budget import TICK, Budget, Stop
from ...guard.rewrite import call, like, rewritten, ticks
from ...notebook.statements import compiled
from ..edits.scope import names_in
from ..loans import is_stand_in
from ..model import Function, Kit
from ..observe import nothing
from ..values import Opaque, plain
from ..work import counted, weight_of
from . import sizes

Trees = Mapping[str, ast.FunctionDef]

_PURE = "bisect builtins collections copy fractions functools heapq itertools math numpy operator"
_MODULES = {*_PURE.split(), "random", "re", "statistics", "string"}
# An edited call of one of these could reach a file, or the notebook itself.
_BARRED = {
    *("open", "eval", "exec", "globals", "setattr", "getattr", "breakpoint", "help", "__import__"),
    *("save", "savez", "savez_compressed", "savetxt", "tofile", "dump", "memmap", "seterr"),
    *("set_printoptions", "get_ipython", "builtins", "vars", "delattr", "au_besoin"),
}
_OPERATE, _BOUNDED = "__cellsim_operate__", "__cellsim_bounded__"
_PLAIN = {*dir(builtins), *dir(list), *dir(dict), *dir(set), *dir(str)} - {"pow", "count"}
_LOOK_EVERY, _SLOW_TURN = 0.002, 0.1
_EXACT_SUM = 60  # the work of `statistics.mean`, which computes with fractions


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
        self._slow_turns, self._looked = 0, 0.0
        self._code: dict[str, tuple[ast.FunctionDef, CodeType]] = {}
        self._data: dict[str, object] = {}
        self._pickled = pickle.dumps(self._data)
        self.names: dict[str, Any] = {TICK: self.tick, _OPERATE: sizes.operate}
        self.names |= {"range": sizes.bounded_range, _BOUNDED: self._bounded}
        self.names |= {lazy.__name__: self._bounded(lazy) for lazy in sizes.LAZY}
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
        if name in replaced or isinstance(value, int | float | str):
            self.names[name] = value
        elif isinstance(value, ModuleType):
            if value.__name__.partition(".")[0] not in _MODULES:
                raise Unsafe
            self.names[name] = value
        elif callable(value):
            self.names[name] = self._function(value)
        else:
            self._keep_a_copy(name, value)

    def _function(self, value: Any) -> Any:
        """A library's own function. A method such as `journal.append` is bound to the notebook."""
        home, called = sizes.home(value), getattr(value, "__name__", "")
        package = home.partition(".")[0].lstrip("_")
        is_its_own = getattr(sys.modules.get(home), called, None) is value
        if called in self._barred or not (is_its_own or is_stand_in(value)):
            raise Unsafe
        if package == self._kit.package:
            return self._counted(unwrap(value) if is_stand_in(value) else value)
        if package not in _MODULES:
            raise Unsafe
        return value

    def _keep_a_copy(self, name: str, value: object) -> None:
        is_a_generator = sizes.home(type(value)).startswith(("random", "numpy.random"))
        if not is_a_generator and not _is_data(plain(value)):
            raise Unsafe
        try:
            self._pickled = pickle.dumps(self._data | {name: value})
        except Exception:  # a defaultdict of the pupil's own function, say
            raise Unsafe from None
        self._data[name] = value

    def load(self, trees: Trees, **more: object) -> Function:
        """The first of `trees`, in a namespace of its own."""
        namespace: dict[str, Any] = self.names | pickle.loads(self._pickled) | more
        self.work += len(self._pickled) // 20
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
        self.next_look, self._looked = time.monotonic() + _LOOK_EVERY, 0.0

    def tick(self, work: int = 1, own: int = 1) -> bool:
        """Stops at once: no loop is to be named."""
        self.turns += own
        self.work += work
        if self.work > self.max_work:
            raise Stop
        if time.monotonic() >= self.next_look:
            self.look(sys._getframe(1))
        return True

    def look(self, frame: FrameType, line: int = 0) -> None:
        """Stops a value that doubles at each turn, which would fill the memory in very few."""
        now = self.clock()
        if self._looked and now > self._looked + _SLOW_TURN:
            self._slow_turns += 1
        if self._slow_turns > 1 or any(map(_is_huge, frame.f_locals.values())) or self._is_over():
            raise Stop
        self.next_look, self._looked = time.monotonic() + _LOOK_EVERY, now

    def _bounded(self, function: Any) -> Any:
        names = getattr(function, "__globals__", ())
        if TICK in names or names is globals():  # the pupil's or the kit's: it is counted already
            return function
        if sizes.home(function) == "statistics":
            self.work += _EXACT_SUM
        return sizes.bounded(function, partial(self.tick, 1, 0))

    def _counted(self, function: Any) -> Any:
        """The kit's function, whose work counts too: an edit may give it any argument."""
        if not isinstance(function, FunctionType):
            return function
        if function.__module__.startswith(self._kit.exercises):
            return counted(function, self._kit)
        weight = weight_of(function, self._kit)
        results: dict[str, object] = {}

        def weighed(*args: object, **kwargs: object) -> object:
            key = repr((args, kwargs)) if function.__name__ in self._kit.slow else ""
            if not key or key not in results:
                if sizes.largest(*args) > limits.ITEMS_PER_VALUE:
                    raise Stop
                self.work += weight
                results[key] = function(*args, **kwargs)
            return results[key]

        return weighed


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
        case ast.Name(name) | ast.Attribute(attr=name) if name.startswith("__"):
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
