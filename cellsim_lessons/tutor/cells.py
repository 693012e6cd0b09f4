"""What the tutor does before and after each cell, whatever runs it.

Before, the functions that the cell defined or is about to define become outdated: a `def` that
succeeds makes a new object, which is not. The names that the cell reads are then followed, to renew
a loan in a lesson's own cell, known by its id, or else to warn. After, any error is explained.
"""

import ast
import re
import warnings
from collections.abc import Collection, Iterator

from .. import NAMES
from ..common.message import HELP, Aside, Block, Message, error_blocks
from ..common.notebook import basthon_console
from ..course import exercises as catalogue
from . import lending, memory
from .guard.explain import explained, meaning
from .lending import Names

CATCH_UP = (
    "exécutez dans l'ordre les cellules qui précèdent celle-ci. Puis exécutez-la à nouveau."
    if basthon_console()  # whose menus are not JupyterLab's
    else "cliquez dans cette cellule, ouvrez le menu « Exécution » et choisissez « Exécuter tout "
    "au-dessus de la cellule sélectionnée ». Puis exécutez-la à nouveau."
)
# They look at the pupil's own version on purpose.
_TUTORS = {"verifier", "indice", "au_besoin", "pas_a_pas"}


def before(source: str, cell_id: str | None, names: Names, deleted: Collection[str] = ()) -> None:
    """`deleted` holds the ids of the cells that the pupil has removed since the last run."""
    statements, defined = _parsed(source), _defined(source)
    memory.outdate(map(names.get, defined), {cell_id, *deleted})
    used, examined = _reads(statements or [])
    lending.watch(used, examined | defined, names, may_lend=_is_the_lessons(cell_id))


def after(source: str, cell_id: str | None, names: Names, error: BaseException | None) -> None:
    defined = _defined(source)
    if isinstance(error, SyntaxError):
        _leave_blank(defined, names)
    memory.settle(map(names.get, defined), cell_id)
    if is_after_restart(error, cell_id, names):
        advice = f"Votre travail est intact. Pour reprendre ici, {CATCH_UP}"
        Message(HELP, "Python n'a pas encore exécuté le début de la leçon", [advice]).show()
    elif hasattr(error, "_render_traceback_"):
        return  # the kit's own errors are French sentences already
    elif isinstance(error, Exception) and meaning(error):
        blocks = [*error_blocks(explained(error)), *_where_from(error, cell_id)]
        Message(HELP, "Ce que veut dire cette erreur", blocks).show()


def is_after_restart(error: object, cell_id: str | None, names: Names) -> bool:
    if type(error) is not NameError or not names.keys().isdisjoint(_TUTORS):
        return False
    return _is_the_lessons(cell_id) or error.name in _TUTORS


def _where_from(error: Exception, cell_id: str | None) -> Iterator[Block]:
    if type(error) is NameError and error.name in NAMES:
        yield Aside(f"Ce nom vient du cours : `from cellsim_lessons import {error.name}`.")
    elif type(error) is NameError and _is_the_lessons(cell_id):
        yield Aside(
            f"Si vous avez sauté des cellules, {CATCH_UP} Si l'exécution s'arrête plus haut sur "
            "une erreur, repartez de la cellule suivante avec Maj + Entrée."
        )


def _is_the_lessons(cell_id: str | None) -> bool:
    """Not one that the pupil added: see `pupil_copy.tidy`."""
    return (cell_id or "").startswith("cellule-")


def _parsed(source: str) -> list[ast.stmt] | None:
    try:
        with warnings.catch_warnings(action="ignore"):  # the cell itself will give them
            return ast.parse(source).body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


def _defined(source: str) -> set[str]:
    """The functions that a cell defines, or tries to."""
    statements = _parsed(source)
    if statements is None:
        return set(re.findall(r"(?m)^\s*def\s+(\w+)", source))
    found = set()
    for statement in statements:
        match statement:
            case ast.FunctionDef(name) | ast.Assign([ast.Name(name)], ast.Lambda()):
                found.add(name)
    return found


def _reads(statements: list[ast.stmt]) -> tuple[set[str], set[str]]:
    """The names that running a cell reads, and those that it hands to the tutor."""
    used: set[str] = set()
    examined: set[str] = set()
    bodies = {node.name: node for node in statements if isinstance(node, ast.FunctionDef)}
    pending: list[ast.AST] = [node for node in statements if not isinstance(node, ast.FunctionDef)]
    while pending:
        match pending.pop():
            case ast.Call(func=ast.Name(id=word), args=[first, *_]) if word in _TUTORS:
                examined.add(getattr(first, "id", None) or str(getattr(first, "value", "")))
            case ast.Name(id=name, ctx=ast.Load()):
                used.add(name)
                pending += bodies.pop(name).body if name in bodies else []
            case node:
                pending += ast.iter_child_nodes(node)
    return used, examined


def _leave_blank(defined: set[str], names: Names) -> None:
    """An exercise that Python could not read counts as not written, so the lesson can go on."""
    for name in defined - names.keys():
        if catalogue.find(name):

            def blank(*args: object, **kwargs: object) -> None: ...

            blank.__name__ = name
            names[name] = blank
