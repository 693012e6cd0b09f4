"""Python's exceptions, told in French with the pupil's own line and the values involved."""

import builtins
import linecache
import re
import sys
from collections.abc import Container, Iterator
from difflib import get_close_matches
from traceback import walk_tb
from types import CodeType, FrameType, TracebackType

from ...common.errors import ENDLESS, PupilError
from ...common.files import described
from ...common.french import suggestion
from .asserts import sides
from .budget import Stop
from .meanings import MEANINGS, TYPES
from .operands import Operand, operands, sentence
from .syntax import DECIMAL_POINT, unreadable
from .walk import KIT, is_library

_CONSTANTS = {"True": "true vrai", "False": "false faux", "None": "none null nil"}
_LIBRARIES = ("numpy", "matplotlib", "matplotlib.pyplot", "PIL")  # those of the lessons
_IMPORTS = {
    "import numpy as np": "np",
    "import matplotlib.pyplot as plt": "plt",
    **{f"import {module}": module for module in ("math", "random", "time", "copy", "sys")},
    "from math import {}": "sqrt floor ceil",
    "from random import {}": "randint randrange choice shuffle",
    "from collections import {}": "deque Counter",
    "from heapq import {}": "heappush heappop",
    "from copy import {}": "deepcopy",
}


def located(kind: str, explanation: str, code: CodeType, line: int, *more: str) -> PupilError:
    """The error at `line` of `code`. `more` is the rest of what a `PupilError` takes."""
    name = code.co_qualname.split(".<locals>")[0]
    source = linecache.getline(code.co_filename, line).strip()[:200]
    return PupilError(kind, explanation, line, "" if name.startswith("<") else name, source, *more)


def explained(error: BaseException, files: Container[str] = ()) -> PupilError:
    """`error` in French, at the last line that it crossed in `files` or outside libraries."""
    kind = type(error).__name__
    cause, words = meaning(error) or (_text(error), "")
    if isinstance(error, Stop):
        kind, explanation = ENDLESS, "La fonction produit des valeurs sans jamais s'arrêter."
    elif isinstance(error, AssertionError) and _text(error):
        explanation = f"Un test échoue : {_text(error).rstrip('.')}. ({kind})"
    elif words:
        explanation = f"{words}{_module_meant(error)} ({kind})"
    else:
        explanation = f"Python signale une erreur {kind} : {_text(error)}".strip(" :")
    if isinstance(error, SyntaxError) and error.lineno:
        return PupilError(kind, explanation, error.lineno, "", _line_of(error).strip())
    crossed = list(_crossed(error))
    if isinstance(error, RecursionError):  # the last frames are only where the room ran out
        crossed = crossed[: len(crossed) // 2 + 1]
    for at in reversed(crossed):
        code = at.tb_frame.f_code
        if code.co_filename in files or not is_library(code.co_filename):
            found = operands(error, at) if isinstance(error, Exception) else []
            if better := _unknown_name(error, at.tb_frame, words) or _hidden_module(error, at):
                explanation = f"{better} ({kind})"
            elif comma := _decimal_comma(error, found, at):
                cause, explanation = "decimal comma", f"{comma} ({kind})"
            elif words and (callee := _course_function_under(at)):
                # Most advice would be about the callee's code, which the pupil does not see.
                detail = explanation if isinstance(error, LookupError) else f"({kind})"
                explanation = (
                    f"L'erreur a lieu à l'intérieur de `{callee}` : regardez ce que cette ligne "
                    f"lui donne. {detail}"
                )
            values = sentence(found, sides(at) if isinstance(error, AssertionError) else ())
            return located(kind, explanation, code, at.tb_lineno, values, cause)
    return PupilError(kind, explanation, cause=cause)


def meaning(error: BaseException) -> tuple[str, str] | None:
    """What a common error means: a key for comparing it with others, and a sentence."""
    if isinstance(error, SyntaxError):
        return "syntax", unreadable(error, _line_of(error))
    if isinstance(error, OSError) and isinstance(error.errno, int):  # the system's, in English
        return f"errno {error.errno}", f"Échec : {described(error)}"
    # NumPy's numbers come in many sizes, and its usual integer depends on the system.
    text = re.sub(r"numpy\.u?(int|float|bool)\w*", r"\1", f"{type(error).__name__}: {_text(error)}")
    for pattern, words in MEANINGS:
        if match := re.search(pattern, text):
            found = match.groupdict("")
            cause = " ".join([pattern, *found.values()])
            for key in ("a", "b"):
                if found.get(key):
                    found[key] = TYPES.get(found[key], f"un objet {found[key]}")
            return cause, words.format(**found)
    return None


def _crossed(error: BaseException) -> Iterator[TracebackType]:
    at = error.__traceback__
    while at:
        yield at
        at = at.tb_next


def _course_function_under(at: TracebackType) -> str:
    """The kit's function that this line calls by its name, if the error is inside it."""
    line = linecache.getline(at.tb_frame.f_code.co_filename, at.tb_lineno)
    for frame, _ in walk_tb(at.tb_next):
        name = frame.f_code.co_name
        if frame.f_code.co_filename.startswith(KIT) and re.search(rf"\b{re.escape(name)}\(", line):
            return name
    return ""


def _unknown_name(error: BaseException, frame: FrameType, usual: str) -> str:
    """A better sentence than the `usual` one, if it is clear which name was meant."""
    if type(error) is not NameError or not (name := error.name) or "free var" in _text(error):
        return ""
    unknown = f"Le nom « {name} » est inconnu."
    for constant, words in _CONSTANTS.items():
        if name.lower() in words.split():
            return f"{unknown} En Python, il s'écrit {constant}, avec une majuscule."
    for line, words in _IMPORTS.items():
        if name in words.split():
            return f"{unknown} Il faut d'abord exécuter `{line.format(name)}`."
    # The function's own names, or a mere change of case: `voisines` may simply not have been run.
    others = (other for other in (*frame.f_globals, *vars(builtins)) if isinstance(other, str))
    near = [other for other in others if other.lower() == name.lower()]
    if frame.f_locals is not frame.f_globals:
        is_called = _is_called(name, frame)
        near += [one for one, value in frame.f_locals.items() if callable(value) or not is_called]
    guess = suggestion(name, near)
    if _is_a_variable(name, frame):
        code = frame.f_code
        listed = ", ".join(f"`{one}`" for one in code.co_varnames[: code.co_argcount]) or "aucun"
        lacks = f"`{code.co_name}` n'a pas de variable de ce nom"
        return f"{unknown} {lacks}. Ses paramètres : {listed}.{guess}"
    return usual + guess if guess else ""


def _module_meant(error: BaseException) -> str:
    """Only a near miss is offered: `sympy` is a library that the host lacks, not `numpy`."""
    if not isinstance(error, ModuleNotFoundError) or not error.name:
        return ""
    known = {*sys.stdlib_module_names, *sys.modules, *_LIBRARIES}
    if error.name in known:
        return ""
    parent, _, last = error.name.rpartition(".")
    siblings = [name.rpartition(".")[2] for name in known if name.rpartition(".")[0] == parent]
    public = [name for name in siblings if not name.startswith("_")]
    return suggestion(last, get_close_matches(last.lower(), public, cutoff=0.8))


def _is_a_variable(name: str, frame: FrameType) -> bool:
    """Whether a function reads `name` as a value of its own, not as what another cell defines."""
    if name.isupper() or frame.f_code.co_name.startswith("<"):
        return False
    return bool(_running_line(frame)) and not _is_called(name, frame)


def _is_called(name: str, frame: FrameType) -> bool:
    return bool(re.search(rf"\b{re.escape(name)}\s*\(", _running_line(frame)))


def _running_line(frame: FrameType) -> str:
    return linecache.getline(frame.f_code.co_filename, frame.f_lineno)


def _hidden_module(error: BaseException, at: TracebackType) -> str:
    """After `from random import *`, `random` is a function, and no longer the module."""
    if not isinstance(error, AttributeError) or not callable(error.obj):
        return ""
    name = getattr(error.obj, "__name__", "")
    if at.tb_frame.f_globals.get(name) is not error.obj:
        return ""
    module = sys.modules.get(name)
    if getattr(module, name, None) is not error.obj or not hasattr(module, error.name or ""):
        return ""
    return (
        f"Ici, `{name}` n'est plus le module : `from {name} import *`, ou `from {name} import "
        f"{name}`, a mis à sa place la fonction du même nom. Exécutez `import {name}`."
    )


def _decimal_comma(error: BaseException, found: list[Operand], at: TracebackType) -> str:
    """`seuil = 0,3` makes a tuple. So does an (i, j), so the source must show the comma too."""
    if not isinstance(error, TypeError | ValueError):
        return ""
    line = linecache.getline(at.tb_frame.f_code.co_filename, at.tb_lineno)
    if re.search(r"too many values|takes .* given", _text(error)):
        written = re.search(r"(?:, |= ?)(0),(\d+)\b(?!,\d)", line)
        return DECIMAL_POINT.format(*written.groups() * 2) if written else ""
    for _, value, _ in found:
        if type(value) is tuple and [type(part) for part in value] == [int, int]:
            whole, decimals = value
            comma = ", ?" if whole == 0 else ","
            bare = rf"(?m)^[^(\[#]*=\s*{whole}{comma}{decimals}\s*(#|$)"
            cells = (name for name in list(linecache.cache) if not is_library(name))
            if any(re.search(bare, text) for name in cells for text in linecache.getlines(name)):
                return f"{DECIMAL_POINT.format(*value * 2)} La virgule a fabriqué un couple."
    return ""


def _line_of(error: SyntaxError) -> str:
    return error.text or linecache.getline(error.filename or "", error.lineno or 0)


def _text(error: BaseException) -> str:
    try:
        return str(error)[:300]
    except Exception:  # such as an integer too long to print
        return ""
