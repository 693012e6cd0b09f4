"""Plugs the tutor into IPython, which JupyterLab, Colab and JupyterLite run."""

import sys
from contextlib import ExitStack
from datetime import datetime
from time import time
from types import SimpleNamespace
from typing import Any, NamedTuple

from ...common.errors import comfort
from ...common.notebook import IN_BROWSER, about_cell, running_cell, shell
from .. import cells, lending
from ..notebook.document import is_handed_out
from .bursts import gather_output
from .flood import cap_output

STOPPED = "Calcul arrêté à votre demande (■)."


class _Run(NamedTuple):
    source: str
    cell_id: str | None
    undo: ExitStack


_running: list[_Run] = []  # a magic such as %%capture runs a cell in a cell
_ended: dict[str, float] = {}  # by cell id, when its last run ended


def hook_cells() -> None:
    shell().events.register("post_run_cell", _after)
    shell().events.register("pre_run_cell", _before)
    if running_cell():  # the one that is importing us
        lending.hold()


def go_on_after_errors() -> None:
    """In a lesson, a cell that fails shows its error, and does not cancel those that wait.

    Else one unfinished exercise would keep a pupil from running again all that is above. The
    `raises-exception` tag is not enough: added cells and saved lessons lack it, and JupyterLite
    ignores it. Tools that run a whole notebook send no cell ids, and still see the failure.
    """
    in_lesson, just_stopped = False, None

    @comfort()
    def after(result: Any) -> None:
        nonlocal in_lesson, just_stopped
        if _running or not result or not result.info:
            return
        cell_id = _cell_id(result.info)
        in_lesson = in_lesson or is_handed_out(cell_id)
        is_stopped = isinstance(result.error_in_exec, KeyboardInterrupt)
        # An impatient pupil has asked for an endless cell many times: a second ■ cancels them all.
        insists = is_stopped and cell_id == just_stopped
        just_stopped = cell_id if is_stopped else None
        if result.success or insists or not (in_lesson and cell_id):
            return
        if cells.can_go_on(result.info.raw_cell, shell().user_ns):
            _reply_ok(result)

    shell().events.register("post_run_cell", after)


def _reply_ok(result: Any) -> None:
    """Both kernels choose their reply after the last hook, and cancel if it is an error."""
    result.error_before_exec = result.error_in_exec = None
    if IN_BROWSER and (failure := shell()._last_traceback):  # shown only along with such a reply
        print(*failure["traceback"], sep="\n", file=sys.stderr)
        shell()._last_traceback = None


def keep_line_numbers() -> None:
    """IPython drops the empty lines that open a cell, which would shift every « Ligne N »."""
    transform = shell().transform_cell

    def transform_cell(cell: str) -> Any:
        return "\n" * cell.removesuffix(cell.lstrip()).count("\n") + transform(cell)

    shell().transform_cell = transform_cell


def record_asserts() -> None:
    shell().ast_transformers.append(SimpleNamespace(visit=cells.recorded))


def shorten_tracebacks() -> None:
    if not shell().custom_exceptions:
        shell().set_custom_exc((KeyboardInterrupt, NameError), _traceback)


def _cell_id(info: Any) -> str | None:
    return getattr(info, "cell_id", None) or about_cell().get("cellId")  # JupyterLite tells no id


def _deleted_cells() -> list[str]:
    """The cells cut or deleted since the last run, less those that have run since, and so are back.

    The page puts the same list in each of the requests that it sends together.
    """
    if deleted := about_cell().get("deletedCells"):
        with comfort():
            sent = datetime.fromisoformat(str(shell().kernel.get_parent()["header"]["date"]))
            return [cell_id for cell_id in deleted if _ended.get(cell_id, 0) < sent.timestamp()]
    return []


@comfort()
def _before(info: Any) -> None:
    _running.append(run := _Run(info.raw_cell, _cell_id(info), ExitStack()))
    if len(_running) == 1 and getattr(shell(), "kernel", None):
        with comfort():
            if IN_BROWSER:
                gather_output(run.undo, shell())
            cap_output(run.undo, shell().display_pub, "publish", "clear_output")
    cells.before(run.source, run.cell_id, shell().user_ns, _deleted_cells())


@comfort()
def _after(result: Any) -> None:
    if _running:  # not so for the cell that has just imported us
        _running.pop().undo.close()
    if result and result.info:
        if cell_id := _cell_id(result.info):
            _ended[cell_id] = time()
        error = result.error_before_exec or result.error_in_exec
        cells.after(result.info.raw_cell, cell_id, shell().user_ns, error)


def _traceback(ipython: Any, kind: Any, error: Any, trace: Any, **options: Any) -> None:
    """Shows one French line where the traceback has nothing to teach."""
    source, cell_id = _running[-1][:2] if _running else ("", None)
    with comfort():
        if isinstance(error, KeyboardInterrupt):
            error._render_traceback_ = lambda: [STOPPED]  # type: ignore[attr-defined]
        elif cells.is_after_restart(error, source, cell_id, ipython.user_ns):
            error._render_traceback_ = lambda: [f"Le nom « {error.name} » est inconnu."]
    ipython.showtraceback((kind, error, trace), running_compiled_code=True)
