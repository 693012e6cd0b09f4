"""The code that comes with a teacher's exercise: what its statement relies on, and no answer."""

import ast
import builtins
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from types import ModuleType

from ..course import Course
from ..notebook.needs import needed
from ..notebook.reading import read_notebook
from ..notebook.statements import Statement
from .cases import SIMPLE
from .values import is_literal

_OF_PALETTE = {"ville": {"VIDE": 0, "ROUGE": 1, "VERT": 2}}


def palette_constants(palette: str | None, names: Mapping[str, object] = {}) -> list[str]:
    """The lessons' names for a palette's values, unless `names` gives one another meaning."""
    constants = _OF_PALETTE.get(palette or "", {})
    if not constants or any(
        repr(names.get(n, value)) != repr(value) for n, value in constants.items()
    ):
        return []
    return [f"{', '.join(constants)} = {', '.join(map(str, constants.values()))}"]


def cited_constants(
    text: str, statements: Sequence[Statement], names: Mapping[str, object], used: Collection[str]
) -> Iterator[str]:
    """Code for those of a file's `names` that `text` cites. The solution reads the `used` ones."""
    words = set(re.findall(r"\w+\b(?!['\N{RIGHT SINGLE QUOTATION MARK}]\w)", text))
    quoted = set(re.findall(r"\w+", " ".join(re.findall(r"`([^`]*)`", text))))
    for name, value in names.items():
        # In small letters, a name such as `ville` is also a word of the statement.
        is_cited = name in words if name.isupper() else name in quoted and name in used
        if is_cited and not callable(value) and not isinstance(value, ModuleType):
            yield f"{name} = {value!r}" if is_literal(value) else _definition(name, statements)


def _definition(name: str, statements: Sequence[Statement]) -> str:
    """The lines that make a constant, if they hold nothing else of the teacher's."""
    lines = needed(statements, [name])
    own = [one for one in lines if not isinstance(one.node, ast.Import | ast.ImportFrom)]
    if len(own) > 1 or any(one.binds != {name} for one in own):
        raise ValueError(
            f"L'énoncé cite {name}, que l'élève doit donc recevoir. Définissez cette constante "
            f"en une seule instruction, sans vos autres noms, ou n'y mettez que {SIMPLE}."
        )
    return "\n".join(ast.unparse(one.node) for one in lines)


def lesson_function(course: Course, name: str) -> str:
    """The code of a function that a lesson gives ready made and that stands alone, or nothing."""
    for path in course.notebooks():
        for one in read_notebook(path.read_bytes()).given:
            if one.function == name and one.reads <= vars(builtins).keys():
                return one.text
    return ""
