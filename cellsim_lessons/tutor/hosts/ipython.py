"""Plugs the tutor into IPython.

Importing `verifier` does it. The launcher's kernel also loads this module as an extension, so
that a pupil is helped after a restart, before any import.
"""

from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from typing import Any
from weakref import WeakSet

from ...common.notebook import about_cell
from .. import cells
from .flood import capped_streams

STOPPED = "Calcul arrêté à votre demande (■)."
_equipped: WeakSet[Any] = WeakSet()


def load_ipython_extension(ipython: Any) -> None:
    if ipython and ipython not in _equipped:
        _equipped.add(ipython)
        hooks = _Hooks(ipython)
        ipython.events.register("pre_run_cell", hooks.before)
        ipython.events.register("post_run_cell", hooks.after)
        ipython.transform_cell = partial(_same_lines, ipython.transform_cell)
        if not ipython.custom_exceptions:
            ipython.set_custom_exc((KeyboardInterrupt, NameError), hooks.traceback)


def _same_lines(transform: Callable[[str], str], cell: str) -> str:
    """IPython drops the empty lines that open a cell, which would shift every « Ligne N »."""
    return "\n" * cell.removesuffix(cell.lstrip()).count("\n") + transform(cell)


def _cell_id(info: Any) -> str | None:
    return getattr(info, "cell_id", None) or about_cell().get("cellId")  # JupyterLite tells no id


class _Hooks:
    def __init__(self, ipython: Any) -> None:
        self._ipython = ipython
        self._cell_id: str | None = None
        self._running: list[ExitStack] = []  # a magic such as %%capture runs a cell in a cell

    def before(self, info: Any) -> None:
        self._cell_id = _cell_id(info)
        self._running.append(undo := ExitStack())
        kernel = getattr(self._ipython, "kernel", None)
        deleted = about_cell().get("deletedCells") or ()
        if len(self._running) == 1 and kernel:
            self._cap(undo)
        cells.before(info.raw_cell, self._cell_id, self._ipython.user_ns, deleted)

    def after(self, result: Any) -> None:
        if self._running:  # not so for the cell that has just imported us
            self._running.pop().close()
        if result and result.info:
            error = result.error_before_exec or result.error_in_exec
            cell_id = _cell_id(result.info)
            cells.after(result.info.raw_cell, cell_id, self._ipython.user_ns, error)

    def traceback(self, ipython: Any, kind: Any, error: Any, trace: Any, **options: Any) -> None:
        """One French line, where the traceback has nothing to teach."""
        if isinstance(error, KeyboardInterrupt):
            error._render_traceback_ = lambda: [STOPPED]  # type: ignore[attr-defined]
        elif cells.is_after_restart(error, self._cell_id, ipython.user_ns):
            error._render_traceback_ = lambda: [f"Le nom « {error.name} » est inconnu."]
        ipython.showtraceback((kind, error, trace), running_compiled_code=True)

    def _cap(self, undo: ExitStack) -> None:
        cap, publisher = capped_streams(undo), self._ipython.display_pub
        if hasattr(publisher, "register_hook"):
            publisher.register_hook(cap.filter)
            undo.callback(publisher.unregister_hook, cap.filter)
        else:  # JupyterLite
            undo.callback(setattr, publisher, "publish", publisher.publish)
            publisher.publish = cap.limited(publisher.publish)
