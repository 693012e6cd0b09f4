"""A cell of a teacher's own tests, which earns its points if all of them pass."""

from typing import Any, NamedTuple


class GradedCell(NamedTuple):
    """It stands in a sheet beside the `Assignment`s. A manifest keeps all of it."""

    name: str  # in the scale
    points: float
    bonus: bool
    subjects: tuple[str, ...]  # the names that the pupil defines
    setup: tuple[str, ...] = ()  # the teacher's statements that it needs, from the cells above
    code: str = ""  # with its hidden tests
    docstrings: tuple[str, ...] = ()  # whose examples are tests too
    forbidden: tuple[str, ...] = ()
    exempt: tuple[str, ...] = ()  # the teacher's functions that use a forbidden word
    closing: int = 0  # its rank, among the cells that close with the same first subject
    is_redone: bool = False  # a later exercise gives another value to one of its variables


_TEXTS = {
    "noms": "subjects",
    "preparation": "setup",
    "docstrings": "docstrings",
    "interdits": "forbidden",
    "fournies": "exempt",
}


def tests_of(cell: GradedCell) -> dict[str, Any]:
    """The part of a manifest's entry that only such a cell has."""
    lists = {key: list(getattr(cell, field)) for key, field in _TEXTS.items()}
    return lists | {"code": cell.code, "rang": cell.closing, "refait": cell.is_redone}


def graded_cell(entry: Any) -> GradedCell:
    """Raises a LookupError or a TypeError if the manifest's entry is damaged."""
    tests = entry["tests"]
    lists: dict[str, Any] = {field: tuple(map(str, tests[key])) for key, field in _TEXTS.items()}
    if not lists["subjects"] or type(tests["rang"]) is not int:
        raise TypeError
    more = {"code": str(tests["code"]), "closing": tests["rang"], "is_redone": tests["refait"]}
    return GradedCell(str(entry["nom"]), entry["points"], entry["bonus"], **lists, **more)
