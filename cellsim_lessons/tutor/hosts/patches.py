"""Every patch to what runs the cells. One that fails, now or later, only costs a comfort."""

from ...common.errors import comfort
from ...common.notebook import IN_BROWSER, basthon_kernel, shell
from . import basthon, ipython, watch


def apply_all() -> None:
    patches = []
    if shell():
        patches += [ipython.hook_cells, ipython.keep_line_numbers, ipython.shorten_tracebacks]
        patches.append(ipython.record_asserts)
        patches.append(ipython.go_on_after_errors)  # last, as it hides the error from later hooks
    if basthon_kernel():
        patches += [basthon.hook_cells, basthon.record_asserts, basthon.show_once]
    if IN_BROWSER and watch.monitoring:
        patches.append(watch.stop_endless_cells)
    for apply in patches:
        with comfort():
            apply()
