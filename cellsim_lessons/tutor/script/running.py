"""Runs definitions apart from their notebook, under the guard."""

import linecache
import sys
import zlib
from functools import partial
from types import CodeType
from typing import Any

from ..guard import Guarded, no_input
from ..guard.rewrite import rewritten, ticks
from ..guard.walk import is_library
from ..notebook.statements import compiled, read_code

_OURS = "<programme "


def executed(text: str, given: dict[str, Any]) -> dict[str, Any]:
    """The names that `text` makes out of those `given`. A failure raises a `PupilError`."""
    filename = f"{_OURS}{zlib.crc32(text.encode())}>"
    lines = [f"{line}\n" for line in text.split("\n")]
    linecache.cache[filename] = (len(text), None, lines, filename)  # the guard needs it
    names = {**given, "__name__": "programme", "input": no_input, "exit": sys.exit}
    code = read_code(text)
    if code.error:
        raise code.error
    for statement in code.statements:
        # A function keeps its plain code, to which the guard adds ticks at each call.
        node = statement.node if statement.defined else rewritten(statement.node, ticks)
        used = [names.get(name) for name in statement.reads]
        Guarded(partial(_execute, compiled(node, filename), names, *used))()
    return names


def _execute(code: CodeType, names: dict[str, Any], *used: object) -> None:
    """`used` is only there for the guard, which finds the functions to watch among arguments."""
    exec(code, names)


def cells_run() -> list[str]:
    """The cells that this Python has run, oldest first: every host keeps them for tracebacks."""
    files = [name for name in list(linecache.cache) if not is_library(name)]
    return ["".join(linecache.getlines(name)) for name in files if not name.startswith(_OURS)]
