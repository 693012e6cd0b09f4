"""What the tutor does before and after each cell, whatever runs it.

Before, the functions that the cell defined or is about to define become outdated: a `def` that
succeeds makes a new object, which is not. The names that the cell reads are then followed, to renew
a loan in a lesson's own cell, known by its id, or else to warn. After, any error is explained.
"""

import ast
import re
import sys
from collections.abc import Collection, Iterator

from ..common.errors import PupilError
from ..common.message import HELP, Aside, Block, Message, error_blocks
from ..common.notebook import basthon_kernel
from . import lending, memory
from .guard.asserts import cell_recording
from .guard.explain import explained, meaning
from .lending import Names
from .memory import State
from .notebook.document import is_handed_out
from .notebook.needs import names_needed
from .notebook.statements import CLOSING, TUTOR_WORDS, Code, handed_to, read_code
from .testing.word import unwritten_notice

CATCH_UP = (
    "exécutez dans l'ordre les cellules qui précèdent celle-ci. Puis exécutez-la à nouveau."
    if basthon_kernel()  # whose menus are not JupyterLab's
    else "cliquez dans cette cellule, ouvrez le menu « Exécution » et choisissez « Exécuter tout "
    "au-dessus de la cellule sélectionnée ». Puis exécutez-la à nouveau."
)
_NAME_CELL = re.compile(r"\s*NOM\s*=")  # the only cell to fill in before the lesson's imports


def before(source: str, cell_id: str | None, names: Names, deleted: Collection[str] = ()) -> None:
    """`deleted` holds the ids of the cells that the pupil has removed since the last run."""
    code = read_code(source)
    replaced = [names.get(name) for name in code.functions if not _is_alias(name, names)]
    memory.outdate([*replaced, *memory.functions_of(cell_id)], State.DROPPED)
    for gone in set(deleted) - {cell_id}:
        memory.outdate(memory.functions_of(gone), State.REMOVED)
        memory.defined_by.pop(gone, None)
    if _has_begun(names):
        # `f = au_besoin(f)` must lend even if the cell of `f` was emptied or deleted.
        for name in _handed(code, ["au_besoin"], quoted=False):
            if not callable(names.get(name)) and memory.course.find(name):
                _leave_blank(name, names, memory.absence(names.get(name)))
    examined = _handed(code, (*TUTOR_WORDS, "enregistrer_script"))
    used = set() if code.error else _used(code, examined)
    lending.watch(used, examined | code.functions, names, may_lend=is_handed_out(cell_id))
    lending.hold(_handed(code, ["au_besoin"]))


def _is_alias(name: str, names: Names) -> bool:
    """Whether `name` holds a function that another name defines, as after `test = voisines`."""
    function = memory.pupils_function(names.get(name))
    if function is None or function.__name__ == name:
        return False
    return memory.pupils_function(names.get(function.__name__)) is function


def after(source: str, cell_id: str | None, names: Names, error: BaseException | None) -> None:
    lending.release()
    code = read_code(source)
    if error:
        _record_failure(code, cell_id, names, error)
    memory.record_cell(map(names.get, code.functions), cell_id)
    if cell_id:
        memory.defined_by[cell_id] = code.functions
    if is_after_restart(error, source, cell_id, names):
        advice = f"Votre travail est intact. Pour reprendre ici, {CATCH_UP}"
        way_out = Aside("Si une cellule ne finit pas, cliquez sur ■ : les suivantes s'exécuteront.")
        headline = "Python n'a pas encore exécuté le début de la leçon"
        Message(HELP, headline, [advice, way_out]).show()
    elif error and (notice := unwritten_notice(_tested(code), names)):
        notice.show()
    elif hasattr(error, "_render_traceback_"):
        return  # the kit's own errors are French sentences already
    elif isinstance(error, Exception) and meaning(error):
        blocks = [*error_blocks(explained(error)), *_where_from(error, source, cell_id)]
        Message(HELP, "Ce que veut dire cette erreur", blocks).show()


def _tested(code: Code) -> list[str]:
    """The names that a cell of a teacher's tests is about."""
    closings = [one.node for one in code.statements if one.called == CLOSING]
    calls = [node.value for node in closings if isinstance(node, ast.Expr)]
    arguments = (argument for call in calls for argument in getattr(call, "args", ()))
    return [str(one.value) for one in arguments if isinstance(one, ast.Constant)]


def recorded(cell: ast.Module) -> ast.Module:
    """The cell, whose `assert`s will be able to tell their values."""
    return cell_recording(
        cell, lambda name: name.startswith("test") and not memory.course.find(name)
    )


def _record_failure(code: Code, cell_id: str | None, names: Names, error: BaseException) -> None:
    """The functions that the error kept the cell from defining remember that error."""
    checked = handed_to(["verifier"], code.source)
    meant = code.functions
    if code.error or code.functions:  # its `def` line may be misspelt
        meant |= {name for name in checked - names.keys() if memory.course.find(name)}
    for name in meant - names.keys():
        if name in checked or memory.course.find(name):
            _leave_blank(name, names, State.BROKEN)
    lost = [names.get(name) for name in meant if not _is_alias(name, names)]
    if code.error:
        lost += memory.functions_of(cell_id)
    if isinstance(error, KeyboardInterrupt):
        reason = PupilError("KeyboardInterrupt", "Vous l'avez arrêtée avant la fin (■).")
    else:
        reason = error if isinstance(error, PupilError) else explained(error)
    memory.record_failure(lost, cell_id, reason)


def _has_begun(names: Names) -> bool:
    return not names.keys().isdisjoint((*TUTOR_WORDS, CLOSING))


def can_go_on(source: str, names: Names) -> bool:
    """Whether the cells that follow a failed one are worth running: not without the imports."""
    return _has_begun(names) or bool(_NAME_CELL.match(source))


def is_after_restart(error: object, source: str, cell_id: str | None, names: Names) -> bool:
    """Whether a name is unknown because not even the lesson's first cells have been run."""
    if type(error) is not NameError or can_go_on(source, names):
        return False
    return is_handed_out(cell_id) or error.name in TUTOR_WORDS


def _where_from(error: Exception, source: str, cell_id: str | None) -> Iterator[Block]:
    package = memory.course.kit.package
    if _NAME_CELL.match(source) and isinstance(error, NameError | SyntaxError):
        yield Aside('Votre nom s\'écrit entre guillemets : `NOM = "Zoé Martin"`.')
    elif type(error) is NameError and error.name in sys.modules[package].__all__:
        yield Aside(f"Ce nom vient du cours : `from {package} import {error.name}`.")
    elif type(error) is NameError and is_handed_out(cell_id):
        yield Aside(
            f"Si vous avez sauté des cellules, {CATCH_UP} Si le nom reste inconnu, cherchez plus "
            "haut une cellule qui s'arrête sur une erreur."
        )


def _handed(code: Code, words: Collection[str], quoted: bool = True) -> set[str]:
    """The functions that a cell hands to these words, which want the pupil's own version."""
    found = set()
    for node in (node for statement in code.statements for node in ast.walk(statement.node)):
        match node:
            case ast.Call(ast.Name(word), [ast.Name(name), *_]) if word in words:
                found.add(name)
            case ast.Call(ast.Name(word), [ast.Constant(str(name)), *_]) if word in words:
                if quoted:
                    found.add(name)
    return found


def _used(code: Code, examined: set[str]) -> set[str]:
    """The names that running a cell reads, through the functions that it defines and calls."""
    functions = [one for one in code.statements if isinstance(one.node, ast.FunctionDef)]
    read = {name for one in code.statements if one not in functions for name in one.reads}
    return names_needed(functions, read, given=examined)


def _leave_blank(name: str, names: Names, why: State) -> None:
    """Gives a missing exercise a function that `au_besoin` can replace, so the lesson goes on."""

    def blank(*args: object, **kwargs: object) -> None: ...

    blank.__name__ = name
    names[name] = blank
    memory.outdate([blank], why)
    if name not in memory.exercises and (exercise := memory.course.find(name)):
        memory.meet(exercise)  # so that a trial which calls it is warned
