"""What a function depends on, data included, so that it is tried again only when that changes."""

import builtins
import hashlib
import pickle
import re
import sys
from collections.abc import Mapping
from types import FunctionType, ModuleType

from .walk import globals_used, reach


def snapshot(function: object, replaced: Mapping[str, object]) -> tuple[str, list[str]]:
    """A digest that is the same from one process to the next, and the global names reached."""
    functions, _, values = reach(function, replaced)
    names: set[str] = set()
    for one in functions:
        used = globals_used(one.__code__)
        if used & {"globals", "eval", "exec"}:
            used |= one.__globals__.keys() - {"__builtins__"}
        known = used - replaced.keys() - (vars(builtins).keys() - one.__globals__.keys())
        names |= known
        values += [
            part for name in sorted(known) for part in (name, one.__globals__.get(name, ...))
        ]
        values.append(vars(one))
    digest = hashlib.sha256(b"%d" % sys.getrecursionlimit())
    for value in values:
        digest.update(_described(value))
    return digest.hexdigest(), sorted(names)


def _described(value: object) -> bytes:
    if isinstance(value, FunctionType):
        code = value.__code__
        return ascii((code.co_filename, code.co_firstlineno, value.__qualname__)).encode()
    if isinstance(value, ModuleType):
        return ascii(vars(value).get("__name__")).encode()
    try:
        return pickle.dumps(value)
    except Exception:
        shown = ascii(value) if isinstance(value, list | tuple | dict) else object.__repr__(value)
        return re.sub(r" at 0x\w+", "", shown).encode()
