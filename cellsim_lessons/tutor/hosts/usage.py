"""How much memory this process uses, on any system and in a browser."""

import mmap
import sys

from ...common.errors import comfort
from ...common.notebook import IN_BROWSER


def memory_in_use() -> int:
    """In bytes, or 0 where the host will not tell."""
    with comfort():
        if IN_BROWSER:  # the most ever used, since WebAssembly gives nothing back
            return int(sys.modules["pyodide_js"]._module._sbrk(0)) % 2**32
        try:
            with open("/proc/self/statm", "rb") as pages:
                return int(pages.read().split()[1]) * mmap.PAGESIZE
        except OSError:
            import psutil  # every Jupyter has it

            return int(psutil.Process().memory_info().rss)
    return 0
