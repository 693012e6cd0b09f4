"""Plugs the tutor into IPython, which JupyterLab, Colab and JupyterLite run."""

from contextlib import ExitStack
from typing import Any

from ...common.errors import comfort
from ...common.notebook import about_cell, shell
from .. import cells
from .flood import cap_output

STOPPED = "Calcul arrêté à votre demande (■)."
_running: list[tuple[str | None, ExitStack]] = []  # a magic such as %%capture runs a cell in a cell


def hook_cells() -> None:
    shell().events.register("post_run_cell", _after)
    shell().events.register("pre_run_cell", _before)


def keep_line_numbers() -> None:
    """IPython drops the empty lines that open a cell, which would shift every « Ligne N »."""
    transform = shell().transform_cell

    def transform_cell(cell: str) -> Any:
        return "\n" * cell.removesuffix(cell.lstrip()).count("\n") + transform(cell)

    shell().transform_cell = transform_cell


def shorten_tracebacks() -> None:
    if not shell().custom_exceptions:
        shell().set_custom_exc((KeyboardInterrupt, NameError), _traceback)


def _cell_id(info: Any) -> str | None:
    return getattr(info, "cell_id", None) or about_cell().get("cellId")  # JupyterLite tells no id


@comfort()
def _before(info: Any) -> None:
    _running.append((cell_id := _cell_id(info), undo := ExitStack()))
    if len(_running) == 1 and getattr(shell(), "kernel", None):
        with comfort():
            cap_output(undo, shell().display_pub, "publish", "clear_output")
    cells.before(info.raw_cell, cell_id, shell().user_ns, about_cell().get("deletedCells") or ())


@comfort()
def _after(result: Any) -> None:
    if _running:  # not so for the cell that has just imported us
        _running.pop()[1].close()
    if result and result.info:
        error = result.error_before_exec or result.error_in_exec
        cells.after(result.info.raw_cell, _cell_id(result.info), shell().user_ns, error)


def _traceback(ipython: Any, kind: Any, error: Any, trace: Any, **options: Any) -> None:
    """Shows one French line where the traceback has nothing to teach."""
    with comfort():
        if isinstance(error, KeyboardInterrupt):
            error._render_traceback_ = lambda: [STOPPED]  # type: ignore[attr-defined]
        elif cells.is_after_restart(error, _running[-1][0] if _running else None, ipython.user_ns):
            error._render_traceback_ = lambda: [f"Le nom « {error.name} » est inconnu."]
    ipython.showtraceback((kind, error, trace), running_compiled_code=True)
