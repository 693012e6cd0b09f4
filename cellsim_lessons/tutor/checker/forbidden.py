"""A teacher's INTERDITS: the names, keywords and operators that an answer may not use."""

import ast
import linecache
from collections.abc import Callable, Collection, Container, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from inspect import getmodule
from keyword import iskeyword
from types import FunctionType, ModuleType
from typing import Any

from ...common.french import brief
from ..guard.rewrite import parsed
from ..guard.walk import globals_used, is_library, reach
from ..notebook.statements import first_line
from .model import Mistake

BREAKS_A_RULE = "utilise ce que l'énoncé interdit"
_SYNTAX: dict[str, tuple[type, ...]] = {
    "in": (ast.In, ast.NotIn),
    "not in": (ast.NotIn,),
    "is": (ast.Is, ast.IsNot),
    "and": (ast.And,),
    "or": (ast.Or,),
    "not": (ast.Not,),
    "for": (ast.For, ast.AsyncFor, ast.comprehension),
    "while": (ast.While,),
    "if": (ast.If, ast.IfExp),
    "match": (ast.Match,),
    "break": (ast.Break,),
    "continue": (ast.Continue,),
    "lambda": (ast.Lambda,),
    "import": (ast.Import, ast.ImportFrom),
    "try": (ast.Try,),
    "del": (ast.Delete,),
    "global": (ast.Global,),
    "yield": (ast.Yield, ast.YieldFrom),
    "+": (ast.Add,),
    "-": (ast.Sub,),
    "*": (ast.Mult,),
    "/": (ast.Div,),
    "//": (ast.FloorDiv,),
    "%": (ast.Mod,),
    "**": (ast.Pow,),
    "@": (ast.MatMult,),
    "&": (ast.BitAnd,),
    "|": (ast.BitOr,),
    "^": (ast.BitXor,),
    "<<": (ast.LShift,),
    ">>": (ast.RShift,),
    "==": (ast.Eq,),
    "!=": (ast.NotEq,),
    "<": (ast.Lt,),
    "<=": (ast.LtE,),
    ">": (ast.Gt,),
    ">=": (ast.GtE,),
}
_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)
_SCOPES = (*_FUNCTIONS, ast.ClassDef, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
_BUILT_IN_METHODS = {name for kind in (list, str, dict, set) for name in dir(kind)}
# Given a name that the code reads and does not bind, the words that it stands for.
_Meanings = Callable[[str], Collection[str]]


def checked(value: object) -> tuple[str, ...]:
    """The words of an INTERDITS, each once."""
    if not isinstance(value, list | tuple) or not all(isinstance(word, str) for word in value):
        raise ValueError(
            'INTERDITS doit être une liste de textes, comme ["sorted", "sort", "in"], '
            f"pas {brief(value)}."
        )
    for word in value:
        if word not in _SYNTAX and (not word.isidentifier() or iskeyword(word)):
            raise ValueError(
                f"INTERDITS ne peut pas contenir « {word} ». Donnez le nom seul d'une fonction, "
                "d'une méthode ou d'un module, sans point ni parenthèses, ou l'un de ces mots "
                f"et signes : {', '.join(_SYNTAX)}."
            )
    return tuple(dict.fromkeys(value))


def sentence(words: Sequence[str]) -> str:
    """What a statement says of them, in Markdown."""
    if not words:
        return ""
    listed = ", ".join("l'opérateur `in`" if word == "in" else f"`{word}`" for word in words)
    loops = " (`for … in` reste permis)" if "in" in words and "for" not in words else ""
    return f"**Interdit dans cet exercice :** {listed}{loops}."


def in_tree(tree: ast.AST, words: Collection[str]) -> tuple[str, int] | None:
    """The first of `words` that this code uses, with its line."""
    return _first(tree, words, lambda name: [name], _own_attributes([tree]))


def used_by(value: object, words: Collection[str], skipped: Container[str] = ()) -> Mistake | None:
    """The mistake of a live function or class that uses one of `words`, if only in a helper.

    The global names in `skipped` hold what is lent or given, which may use anything.
    """
    if not words:
        return None
    if found := [word for word in _called(value) if word in words]:  # as after `trier = sorted`
        return breach(found[0])
    functions = reach([value], skipped).functions
    written = [(function, tree) for function in functions for tree in _trees(function)]
    attributes = _own_attributes([tree for _, tree in written])
    for function, tree in written:
        name = getattr(tree, "name", "")
        if isinstance(tree, ast.ClassDef) and name in skipped and tree.name != _name(value):
            continue  # a given class, which the answer inherits from
        if first := _first(tree, words, partial(_meanings, function, skipped), attributes):
            word, line = first
            text = linecache.getline(function.__code__.co_filename, line).strip()[:200]
            place = f"Ligne {line}, dans `{name}`" if name else f"Ligne {line}"
            return breach(word, f" {place} : `{text.replace('`', ' ')}`")
    # Where the source is lost, the global names are all that is known.
    for function in (function for function in functions if not _trees(function)):
        for name in sorted(globals_used(function.__code__)):
            if found := [word for word in _meanings(function, skipped, name) if word in words]:
                return breach(found[0])
    return None


def breach(word: str, quotation: str = "") -> Mistake:
    return Mistake(BREAKS_A_RULE, f"Ici, il faut se passer de `{word}`.{quotation}")


def _name(value: object) -> str:
    return str(getattr(value, "__name__", ""))


def _trees(function: FunctionType) -> list[ast.AST]:
    """The code that defines a function: for a method, its whole class."""
    code = function.__code__
    found: list[ast.AST] = []
    for node in ast.walk(parsed("".join(linecache.getlines(code.co_filename)))):
        if isinstance(node, ast.ClassDef):
            if node.lineno < code.co_firstlineno <= (node.end_lineno or 0):
                return [node]
        elif isinstance(node, _FUNCTIONS) and getattr(node, "name", "<lambda>") == code.co_name:
            line = node.lineno if isinstance(node, ast.Lambda) else first_line(node)
            if line == code.co_firstlineno:
                found.append(node)
    return found


def _meanings(function: FunctionType, skipped: Container[str], name: str) -> list[str]:
    """The words that a name stands for, in a live function."""
    if name in skipped:
        return []
    names: Mapping[str, object] = function.__globals__
    for free, cell in zip(function.__code__.co_freevars, function.__closure__ or (), strict=True):
        if free == name:
            with suppress(ValueError):  # a variable that has no value yet
                names = {name: cell.cell_contents}
    if name not in names:
        return [name]
    value = names[name]
    if isinstance(value, list | tuple | dict):
        items = value.values() if isinstance(value, dict) else value
        return [word for item in items for word in _called(item)]
    called = _called(value)
    return [*called, name] if called else []  # `bisect.bisect` calls itself bisect_right


def _called(value: Any) -> list[str]:
    """The names of a library's function, class or module. The pupil's own have none."""
    if isinstance(value, partial):
        return _called(value.func)
    if isinstance(value, ModuleType):
        return value.__name__.split(".")
    if not callable(value) or _is_the_pupils(value):
        return []
    owner = getattr(value, "__self__", None)  # `random.random` is a method, and names no module
    home = getattr(value, "__module__", None) or type(owner).__module__
    return [_name(value), *(part.lstrip("_") for part in home.split("."))]


def _is_the_pupils(value: Any) -> bool:
    function = getattr(value, "__func__", value)
    if isinstance(function, FunctionType) and not is_library(function.__code__.co_filename):
        return True
    if hasattr(value, "__wrapped__"):  # under `functools.cache`, say
        return _is_the_pupils(value.__wrapped__)
    module = getmodule(value if isinstance(value, type) else type(value))
    return module is None or module.__name__ == "__main__"


def _first(
    tree: ast.AST, words: Collection[str], meanings: _Meanings, attributes: Container[str]
) -> tuple[str, int] | None:
    uses = [
        (word, line)
        for node, line, bound in _nodes(tree, 1, set())
        for word in _words(node, bound, meanings, attributes)
        if word in words
    ]
    return min(uses, key=lambda use: use[1], default=None)


def _nodes(node: ast.AST, line: int, bound: set[str]) -> Iterator[tuple[ast.AST, int, set[str]]]:
    """Each node but for annotations, with its line and the names that the code binds around it."""
    if isinstance(node, ast.comprehension):
        line = node.target.lineno
    line = getattr(node, "lineno", line)
    yield node, line, bound
    inside = bound | _bound(node) if isinstance(node, (ast.Module, *_SCOPES)) else bound
    annotations = getattr(node, "annotation", None), getattr(node, "returns", None)
    for child in ast.iter_child_nodes(node):
        # A default is evaluated outside its function, and a method does not see its class's names.
        is_method = isinstance(node, ast.ClassDef) and isinstance(child, _FUNCTIONS)
        is_outside = is_method or isinstance(child, ast.arguments)
        if child not in annotations:
            yield from _nodes(child, line, bound if is_outside else inside)


def _bound(scope: ast.AST) -> set[str]:
    """The names that a scope binds itself."""
    names: set[str] = set()
    for node in ast.iter_child_nodes(scope):
        match node:
            case ast.Name(name, ast.Store()) | ast.arg(name) | ast.MatchAs(name=str(name)):
                names.add(name)
            case ast.FunctionDef(name) | ast.ClassDef(name):
                names.add(name)
        if not isinstance(node, _SCOPES):
            names |= _bound(node)
    return names


def _words(
    node: ast.AST, bound: Container[str], meanings: _Meanings, attributes: Container[str]
) -> Iterator[str]:
    """The words that one node uses."""
    yield from (word for word, kinds in _SYNTAX.items() if isinstance(node, kinds))
    match node:
        case ast.comprehension(ifs=[_, *_]):
            yield "if"
        case ast.Name(name, ast.Load()) if name not in bound:
            yield from meanings(name)
        case ast.alias(name) | ast.ImportFrom(str(name)):
            yield from name.split(".")
        case ast.Attribute(ast.Name("self"), name) if f"self.{name}" in attributes:
            pass
        case ast.Attribute(_, name, ast.Load()) if name not in attributes:
            yield name


def _own_attributes(trees: Sequence[ast.AST]) -> set[str]:
    """The attributes and methods that the code defines.

    A method called like one of a list's is surely the pupil's only on `self`: it is `self.pop`.
    """
    names: set[str] = set()
    for node in (node for tree in trees for node in ast.walk(tree)):
        if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store):
            names.add(node.attr)
        elif isinstance(node, ast.ClassDef):
            names |= {f"self.{name}" for name in _bound(node)} | (_bound(node) - _BUILT_IN_METHODS)
    return names
