"""What the tutor does before and after each cell, whatever runs it.

Before, the functions that the cell defined or is about to define become outdated: a `def` that
succeeds makes a new object, which is not. The names that the cell reads are then followed, to renew
a loan in a lesson's own cell, known by its id, or else to warn. After, any error is explained.
"""

import ast
import sys
from collections.abc import Collection, Iterator

from ..common.message import HELP, Aside, Block, Message, error_blocks
from ..common.notebook import basthon_kernel
from . import lending, memory
from .guard.explain import explained, meaning
from .lending import Names
from .notebook.document import is_handed_out
from .notebook.needs import names_needed
from .notebook.statements import TUTOR_WORDS, Code, read_code

CATCH_UP = (
    "exécutez dans l'ordre les cellules qui précèdent celle-ci. Puis exécutez-la à nouveau."
    if basthon_kernel()  # whose menus are not JupyterLab's
    else "cliquez dans cette cellule, ouvrez le menu « Exécution » et choisissez « Exécuter tout "
    "au-dessus de la cellule sélectionnée ». Puis exécutez-la à nouveau."
)


def before(source: str, cell_id: str | None, names: Names, deleted: Collection[str] = ()) -> None:
    """`deleted` holds the ids of the cells that the pupil has removed since the last run."""
    code = read_code(source)
    replaced = [names.get(name) for name in code.functions if not _is_alias(name, names)]
    memory.outdate(replaced, {cell_id, *deleted})
    examined = _examined(code)
    used = set() if code.error else _used(code, examined)
    lending.watch(used, examined | code.functions, names, may_lend=is_handed_out(cell_id))


def _is_alias(name: str, names: Names) -> bool:
    """Whether `name` holds a function that another name defines, as after `test = voisines`."""
    function = memory.pupils_function(names.get(name))
    if function is None or function.__name__ == name:
        return False
    return memory.pupils_function(names.get(function.__name__)) is function


def after(source: str, cell_id: str | None, names: Names, error: BaseException | None) -> None:
    defined = read_code(source).functions
    if isinstance(error, SyntaxError):
        _leave_blank(defined, names)
    memory.record_cell(map(names.get, defined), cell_id)
    if is_after_restart(error, cell_id, names):
        advice = f"Votre travail est intact. Pour reprendre ici, {CATCH_UP}"
        Message(HELP, "Python n'a pas encore exécuté le début de la leçon", [advice]).show()
    elif hasattr(error, "_render_traceback_"):
        return  # the kit's own errors are French sentences already
    elif isinstance(error, Exception) and meaning(error):
        blocks = [*error_blocks(explained(error)), *_where_from(error, cell_id)]
        Message(HELP, "Ce que veut dire cette erreur", blocks).show()


def is_after_restart(error: object, cell_id: str | None, names: Names) -> bool:
    """Whether a name is unknown because not even the lesson's first cells have been run."""
    if type(error) is not NameError or not names.keys().isdisjoint(TUTOR_WORDS):
        return False
    return is_handed_out(cell_id) or error.name in TUTOR_WORDS


def _where_from(error: Exception, cell_id: str | None) -> Iterator[Block]:
    package = memory.course.kit.package
    if type(error) is NameError and error.name in sys.modules[package].__all__:
        yield Aside(f"Ce nom vient du cours : `from {package} import {error.name}`.")
    elif type(error) is NameError and is_handed_out(cell_id):
        yield Aside(
            f"Si vous avez sauté des cellules, {CATCH_UP} Si l'exécution s'arrête plus haut sur "
            "une erreur, repartez de la cellule suivante avec Maj + Entrée."
        )


def _examined(code: Code) -> set[str]:
    """The functions that a cell hands to the tutor, which wants the pupil's own version."""
    found = set()
    for node in (node for statement in code.statements for node in ast.walk(statement.node)):
        match node:
            case ast.Call(ast.Name(word), [ast.Name(name) | ast.Constant(str(name)), *_]):
                if word in TUTOR_WORDS:
                    found.add(name)
    return found


def _used(code: Code, examined: set[str]) -> set[str]:
    """The names that running a cell reads, through the functions that it defines and calls."""
    functions = [one for one in code.statements if isinstance(one.node, ast.FunctionDef)]
    read = {name for one in code.statements if one not in functions for name in one.reads}
    return names_needed(functions, read, given=examined)


def _leave_blank(defined: set[str], names: Names) -> None:
    """An exercise that Python could not read counts as not written, so the lesson can go on."""
    for name in defined - names.keys():
        if memory.course.find(name):

            def blank(*args: object, **kwargs: object) -> None: ...

            blank.__name__ = name
            names[name] = blank
