"""Tells when a call is filling the memory, on any system and in a browser."""

import mmap
import sys

from ...common.notebook import IN_BROWSER

MAX_MEMORY = 400_000_000


def in_use() -> int:
    """In bytes. In a browser it is the most ever used: WebAssembly gives nothing back."""
    if IN_BROWSER:
        return int(sys.modules["pyodide_js"]._module._sbrk(0)) % 2**32
    try:
        with open("/proc/self/statm", "rb") as pages:
            return int(pages.read().split()[1]) * mmap.PAGESIZE
    except OSError:
        import psutil  # every Jupyter has it

        return int(psutil.Process().memory_info().rss)


def is_filling(start: int, now: int) -> bool:
    if IN_BROWSER:  # measured from the start, each runaway call would add as much again to the tab
        return now > max(start + MAX_MEMORY // 20, MAX_MEMORY)
    return now - start > MAX_MEMORY
