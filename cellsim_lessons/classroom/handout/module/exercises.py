"""The part of the course's exercises that goes into the module, as sources by module name."""

import ast
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import cache
from importlib import import_module
from pathlib import Path

from ....tutor.checker.model import Exercise
from ....tutor.course import Course
from ....tutor.notebook.needs import closure
from ....tutor.notebook.statements import Code, read_code
from ....tutor.script.corrige import corrige_of, packed_name
from ....tutor.script.pages import text_of

_Name = tuple[str, str]  # a module, and a name that it binds
_PUPILS_OWN = """\
def {0}(*args, **kwargs):
    import __main__

    return __main__.{0}(*args, **kwargs)"""
_EXERCISES = """\
from {model} import Exercise

LESSON = {lesson!r}
EXERCISES = [Exercise(reference, (), ()) for reference in [{names}]]
"""


def folder(course: Course) -> Path:
    return Path(import_module(course.kit.exercises).__path__[0]).resolve()


def whole(course: Course, asked: Collection[str]) -> dict[str, str]:
    """The modules of these exercises, with those that they import or recall."""
    homes = _homes(course)

    def needs(module: str) -> Iterator[str]:
        for statement in _code(course, module).statements:
            if isinstance(node := statement.node, ast.ImportFrom) and node.level == 1:
                yield from [node.module] if node.module else (alias.name for alias in node.names)
        if module in course.modules:
            yield from (homes[name] for name in course.of_module(module)[0].lent)

    modules = closure(["__init__", *(homes[n] for n in asked if n in homes)], needs)
    return {module: _code(course, module).source for module in modules}


def corriges(course: Course, asked: Collection[str]) -> dict[str, str]:
    """By lesson, what the corrigé has for these exercises, which a pupil's program may need."""
    texts: defaultdict[str, list[str]] = defaultdict(list)
    for exercise in course.exercises():
        if exercise.name in asked:
            texts[packed_name(exercise.lesson)] += map(
                text_of, corrige_of(course, exercise).statements
            )
    return {name: "\n\n\n".join(dict.fromkeys(parts)) for name, parts in texts.items()}


def loans(course: Course, asked: Collection[str], withheld: Collection[str]) -> dict[str, str]:
    """For a test: the references of `asked` and what they need, with no case, hint or mistake.

    A reference that calls a withheld function gets the pupil's own, which gives no answer away.
    """
    lent = [(home, n) for n, home in _homes(course).items() if n in asked and n not in withheld]
    kept: defaultdict[str, set[tuple[int, str]]] = defaultdict(set)

    def keep(wanted: _Name) -> Iterator[_Name]:
        """Keeps what binds a name, and yields the names that this needs."""
        module, name = wanted
        for statement in _code(course, module).statements:
            if name not in statement.binds:
                continue
            if isinstance(node := statement.node, ast.ImportFrom):
                (alias,) = (a for a in node.names if name == (a.asname or a.name))
                text = ast.unparse(ast.ImportFrom(node.module, [alias], node.level))
                if node.level == 1 and node.module:
                    yield node.module, alias.name
            elif name in withheld:
                text = _PUPILS_OWN.format(name)
            else:
                text = statement.text
                yield from ((module, read) for read in statement.reads)
            kept[module].add((statement.rank, text))

    closure(lent, keep)
    found = {"__init__": ""}
    for module, statements in kept.items():
        parts = [text for _, text in sorted(statements)]
        if module in course.modules:
            names = ", ".join(name for home, name in lent if home == module)
            lesson = course.of_module(module)[0].lesson
            parts.append(_EXERCISES.format(model=Exercise.__module__, lesson=lesson, names=names))
        found[module] = "\n\n".join(parts)
    return found


def checked_by(course: Course, sources: Mapping[str, str]) -> list[str]:
    """The exercises whose module is whole in `sources`, and so has their cases."""
    homes = _homes(course).items()
    return [name for name, home in homes if sources.get(home) == _code(course, home).source]


def defined_in(sources: Iterable[str]) -> set[str]:
    """Their functions and classes."""
    return {one.defined for source in sources for one in read_code(source).statements}


def _homes(course: Course) -> dict[str, str]:
    """Each exercise's module, in the course's order."""
    return {one.name: module for module in course.modules for one in course.of_module(module)}


@cache
def _code(course: Course, module: str) -> Code:
    return read_code((folder(course) / f"{module}.py").read_text(encoding="utf-8"))
