"""What a live function needs: the one walk through the names and values that it may reach."""

import dis
import os
from collections.abc import Container, Iterator
from contextlib import suppress
from functools import partial
from inspect import getattr_static, getmodule
from itertools import islice
from types import CodeType, FunctionType, MethodType, ModuleType
from typing import Any, NamedTuple

KIT = os.path.join(os.path.dirname(os.path.dirname(os.path.dirname(__file__))), "")
_LIBRARIES = (
    "<frozen",
    "<__array_function__",  # the wrappers of NumPy 1.24
    os.path.join(os.path.dirname(dis.__file__), ""),  # in a browser, a zip
    KIT,
)


def nested_code(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from nested_code(constant)


def names_used(code: CodeType) -> set[str]:
    return {name for part in nested_code(code) for name in part.co_names}


def globals_used(code: CodeType) -> set[str]:
    """The global names that `code` reads. `names_used` also has its attributes and imports."""
    found = (one for part in nested_code(code) for one in dis.get_instructions(part))
    return {one.argval for one in found if one.opname in ("LOAD_GLOBAL", "LOAD_NAME")}


def is_library(filename: str) -> bool:
    installed = "site-packages" in filename or "dist-packages" in filename
    return installed or filename.startswith(_LIBRARIES)


class Reach(NamedTuple):
    """What a function may lead to. Each part lists the nearest first."""

    functions: list[FunctionType]  # those that the user wrote
    names: dict[str, object]  # the global names that these read, with their values
    values: list[object]  # everything met on the way


def reach(root: object, skipped: Container[str] = ()) -> Reach:
    """All that calling `root` may lead to, without following the global names in `skipped`."""
    home = None if hasattr(root, "__wrapped__") else getattr(root, "__globals__", None)
    found, seen = Reach([], {}, []), set()
    pending = [root]
    for item in pending:
        if id(item) in seen:
            continue
        seen.add(id(item))
        found.values.append(item)
        if isinstance(item, FunctionType) and (
            item.__globals__ is home or not is_library(item.__code__.co_filename)
        ):
            found.functions.append(item)
            for name in sorted(globals_used(item.__code__)):
                if name not in skipped:
                    pending.append(value := item.__globals__.get(name))
                    found.names.setdefault(name, value)
        pending += _parts(item)
    return found


def _parts(item: Any) -> list[object]:
    """What `item` holds that may be, or may lead to, a function."""
    if item is None or isinstance(item, int | float | str):
        return []
    if isinstance(item, FunctionType):
        parts = [item.__defaults__, item.__kwdefaults__]
        for cell in item.__closure__ or ():
            with suppress(ValueError):  # a variable that has no value yet
                parts.append(cell.cell_contents)
        return list(parts)
    if isinstance(item, partial):
        return [item.args, item.keywords, item.func]
    if isinstance(item, MethodType):
        return [item.__self__, item.__func__]
    if isinstance(item, staticmethod | classmethod):
        return [item.__func__]
    if isinstance(item, property):
        return [item.fget, item.fset]
    if isinstance(item, list | tuple | dict):
        values = item.values() if isinstance(item, dict) else item
        return [value for value in islice(values, 100) if callable(value)]
    if isinstance(item, type | ModuleType):
        return [*vars(item).values(), *getattr(item, "__bases__", ())] if _is_own(item) else []
    attributes = getattr(item, "__dict__", None) if _is_own(type(item)) else None
    return [type(item), attributes, getattr_static(item, "__wrapped__", None)]


def _is_own(item: type | ModuleType) -> bool:
    module = getmodule(item)
    if module is None or module.__name__ == "__main__":
        return True
    filename = getattr(module, "__file__", None)
    return filename is not None and not is_library(filename)
