"""Plugs the tutor into IPython.

Importing `verifier` does it. The launcher's kernel also loads this module as an extension, so
that a pupil is helped after a restart, before any import.
"""

import sys
from contextlib import ExitStack
from typing import Any
from weakref import WeakSet

from . import cells
from .flood import Cap, CappedStream

STOPPED = "Calcul arrêté à votre demande (■)."
_equipped: WeakSet[Any] = WeakSet()


def load_ipython_extension(ipython: Any) -> None:
    if ipython and ipython not in _equipped:
        _equipped.add(ipython)
        hooks = _Hooks(ipython)
        ipython.events.register("pre_run_cell", hooks.before)
        ipython.events.register("post_run_cell", hooks.after)
        if not ipython.custom_exceptions:
            ipython.set_custom_exc((KeyboardInterrupt, NameError), hooks.traceback)


class _Hooks:
    def __init__(self, ipython: Any) -> None:
        self._ipython = ipython
        self._cell_id: str | None = None
        self._running: list[ExitStack] = []  # a magic such as %%capture runs a cell in a cell

    def before(self, info: Any) -> None:
        self._cell_id = getattr(info, "cell_id", None)
        self._running.append(undo := ExitStack())
        kernel = getattr(self._ipython, "kernel", None)
        request = kernel.get_parent() if hasattr(kernel, "get_parent") else {}
        deleted = (request.get("metadata") or {}).get("deletedCells") or ()
        if len(self._running) == 1 and kernel:
            self._cap(undo)
        cells.before(info.raw_cell, self._cell_id, self._ipython.user_ns, deleted)

    def after(self, result: Any) -> None:
        if self._running:  # not so for the cell that has just imported us
            self._running.pop().close()
        if result and result.info:
            error = result.error_before_exec or result.error_in_exec
            cell_id = getattr(result.info, "cell_id", None)
            cells.after(result.info.raw_cell, cell_id, self._ipython.user_ns, error)

    def traceback(self, ipython: Any, kind: Any, error: Any, trace: Any, **options: Any) -> None:
        """One French line, where the traceback has nothing to teach."""
        if isinstance(error, KeyboardInterrupt):
            error._render_traceback_ = lambda: [STOPPED]  # type: ignore[attr-defined]
        elif cells.is_after_restart(error, self._cell_id, ipython.user_ns):
            error._render_traceback_ = lambda: [f"Le nom « {error.name} » est inconnu."]
        ipython.showtraceback((kind, error, trace), running_compiled_code=True)

    def _cap(self, undo: ExitStack) -> None:
        cap, publisher = Cap(sys.stdout), self._ipython.display_pub
        undo.callback(setattr, cap, "is_on", False)  # a logger may have kept the stream
        for name in ("stdout", "stderr"):
            stream = getattr(sys, name)
            setattr(sys, name, capped := CappedStream(stream, cap))
            undo.callback(_restore, name, capped, stream)
        if hasattr(publisher, "register_hook"):
            publisher.register_hook(cap.filter)
            undo.callback(publisher.unregister_hook, cap.filter)


def _restore(name: str, capped: object, stream: object) -> None:
    if getattr(sys, name) is capped:  # the cell may have set its own
        setattr(sys, name, stream)
