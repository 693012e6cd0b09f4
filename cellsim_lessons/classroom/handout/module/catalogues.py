"""The part of the catalogue that goes into the module, as sources by module name."""

import ast
from collections import defaultdict
from collections.abc import Collection, Iterator
from functools import cache
from importlib import import_module
from pathlib import Path
from types import ModuleType

from ....course import exercises as catalogue

_FOLDER = Path(catalogue.__file__).parent
_PUPILS_OWN = """\
def {0}(*args, **kwargs):
    import __main__

    return __main__.{0}(*args, **kwargs)"""
_EXERCISES = """\
from ...tutor.checker.model import Exercise

LESSON, RECALLED = {lesson!r}, ()
EXERCISES = [Exercise(reference, (), ()) for reference in [{names}]]
"""


def whole(asked: Collection[str]) -> dict[str, str]:
    """The catalogues of these exercises, with those that they import or recall."""
    homes = _homes()
    pending, found = ["__init__", *(homes[name] for name in asked if name in homes)], {}
    while pending:
        if (module := pending.pop()) in found:
            continue
        found[module] = _source(module)
        for node in ast.walk(_tree(module)):
            if isinstance(node, ast.ImportFrom) and node.level == 1:
                pending += [node.module] if node.module else [alias.name for alias in node.names]
        if module in homes.values():
            pending += [homes[name] for name in _imported(module).RECALLED]
    return found


def loans(asked: Collection[str], withheld: Collection[str]) -> dict[str, str]:
    """Only the references of `asked`, and the statements that they need.

    Where one calls a withheld function, it gets the pupil's own.
    """
    lent = {name: home for name, home in _homes().items() if name in asked and name not in withheld}
    kept: defaultdict[str, dict[tuple[int, str], str]] = defaultdict(dict)

    def keep(module: str, name: str) -> None:
        for statement in _definitions(module, name):
            place = statement.lineno, name if isinstance(statement, ast.ImportFrom) else ""
            if place in kept[module]:
                continue
            if isinstance(statement, ast.ImportFrom):
                (alias,) = (a for a in statement.names if name == (a.asname or a.name))
                single = ast.ImportFrom(statement.module, [alias], statement.level)
                kept[module][place] = ast.unparse(single)
                if statement.level == 1 and statement.module:
                    keep(statement.module, alias.name)
            elif name in withheld:
                kept[module][place] = _PUPILS_OWN.format(name)
            else:
                kept[module][place] = _text(module, statement)
                for node in ast.walk(statement):
                    if isinstance(node, ast.Name):
                        keep(module, node.id)

    for name, home in lent.items():
        keep(home, name)
    found = {"__init__": _source("__init__"), "_signs": "def sign(exercise): pass"}
    for module, statements in kept.items():
        parts = [statements[place] for place in sorted(statements)]
        if not module.startswith("_"):
            names = ", ".join(name for name, home in lent.items() if home == module)
            parts.append(_EXERCISES.format(lesson=_imported(module).LESSON, names=names))
        found[module] = "\n\n".join(parts)
    return found


def _homes() -> dict[str, str]:
    """Each exercise's module, in the course's order."""
    modules = sorted(path.stem for path in _FOLDER.glob("[!_.]*.py"))
    return {e.name: module for module in modules for e in _imported(module).EXERCISES}


def _definitions(module: str, name: str) -> Iterator[ast.stmt]:
    for statement in _tree(module).body:
        match statement:
            case ast.FunctionDef() | ast.ClassDef():
                bound = [statement.name]
            case ast.Import() | ast.ImportFrom():
                bound = [alias.asname or alias.name for alias in statement.names]
            case ast.Assign(targets=[target]) | ast.AnnAssign(target=target):
                bound = [node.id for node in ast.walk(target) if isinstance(node, ast.Name)]
            case _:
                bound = []
        if name in bound:
            yield statement


def _text(module: str, statement: ast.stmt) -> str:
    first = min(node.lineno for node in [statement, *getattr(statement, "decorator_list", [])])
    return "\n".join(_source(module).split("\n")[first - 1 : statement.end_lineno])


def _imported(module: str) -> ModuleType:
    return import_module(f"{catalogue.__name__}.{module}")


@cache
def _source(module: str) -> str:
    return (_FOLDER / f"{module}.py").read_text(encoding="utf-8")


@cache
def _tree(module: str) -> ast.Module:
    return ast.parse(_source(module))
