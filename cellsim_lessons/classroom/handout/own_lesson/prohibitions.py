"""Reads the INTERDITS of a teacher's notebook."""

import ast
from collections.abc import Mapping, Sequence

from ....tutor.assignment import Assignment
from ....tutor.checker import forbidden
from .parts import Part


def forbidden_in(
    parts: Sequence[Part], checked: Mapping[Part, Assignment]
) -> dict[Part, tuple[str, ...]]:
    """They hold for the exercise of their cell, or from another cell for those that follow."""
    found = {}
    general: tuple[str, ...] = ()
    for part in parts:
        own = _taken_from(part) if part.cell.is_code else None
        found[part] = general if own is None else own
        if not part.cell.is_exercise:
            general = found[part]
    for part, assignment in checked.items():
        found[part] = tuple(dict.fromkeys((*assignment.exercise.forbidden, *found[part])))
    return found


def _taken_from(part: Part) -> tuple[str, ...] | None:
    """The pupils lose that line, since the statement will say it in words."""
    for statement in part.cell.code.statements:
        if "INTERDITS" in statement.binds:
            try:
                words = ast.literal_eval(getattr(statement.node, "value", ""))
            except (SyntaxError, TypeError, ValueError):
                raise ValueError(
                    'INTERDITS s\'écrit en toutes lettres : ["sorted", "in"]'
                ) from None
            if part.shown and part.shown.count("INTERDITS") == 1:
                part.shown = part.shown.replace(statement.text, "").strip("\n") or None
            return forbidden.checked(words)
    return None
