"""Errors as users meet them: a French sentence and their own line."""

import linecache
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import wraps
from inspect import signature
from textwrap import fill
from typing import Any, ParamSpec, TypeVar

from .french import suggestion

P = ParamSpec("P")
T = TypeVar("T")


# The kinds of `PupilError` that are not the name of a Python exception.
ENDLESS, TOO_SLOW = "endless", "too slow"
BAD_RESULT, UNDRAWABLE = "bad result", "undrawable"  # in an animation or a lab


@dataclass(eq=False)
class PupilError(ValueError):
    """A pupil's code failed. `kind` and `cause` are for deciding, and the rest for reading."""

    kind: str
    explanation: str
    line: int = 0
    function: str = ""
    source: str = ""
    values: str = ""  # a sentence on what the failing operation was given
    cause: str = ""  # equal for two errors of one kind that mean the same

    @property
    def place(self) -> str:
        """« Ligne 3, dans f », or nothing when the line is unknown."""
        if self.function:
            return f"Ligne {self.line}, dans {self.function}"
        return f"Ligne {self.line}" if self.line else ""

    def __str__(self) -> str:
        where = f"{self.place} : {self.source}" if self.source else self.place
        lines = self.explanation.replace("`", ""), where, self.values.replace("`", "")
        return "\n".join(filter(None, lines))


def fail_under_test(problem: object) -> None:
    """A pupil's failure is shown, never raised. In a corrigé under test, it must be an error."""
    if os.environ.get("CELLSIM_STRICT"):
        raise AssertionError(str(problem))


@contextmanager
def comfort() -> Iterator[None]:
    """For code that leans on a host's insides: if it fails, the cell and its verdict go on."""
    try:
        yield
    except Exception as error:
        fail_under_test(repr(error))


def warn(doubt: str) -> None:
    """For input that can be read in two ways: says which was taken, and goes on."""
    print(f"Attention. {doubt}", file=sys.stderr)


def plain_errors(function: Callable[P, T]) -> Callable[P, T]:
    """In a notebook, a ValueError shows as its message and the calling line, with no traceback."""

    @wraps(function)
    def wrapper(*args: P.args, **kwargs: P.kwargs) -> T:
        try:
            try:
                return function(*args, **kwargs)
            except TypeError:
                _check_call(function, args, kwargs)
                raise
        except ValueError as error:
            caller = sys._getframe(1)
            source = linecache.getline(caller.f_code.co_filename, caller.f_lineno).strip()
            # The notebook would break long lines in the middle of a word.
            lines = [fill(line, 88) for line in f"ValueError : {error}".splitlines()]
            lines.append(f"Ligne {caller.f_lineno} : {source}".rstrip(" :"))
            error._render_traceback_ = lambda: lines  # type: ignore[attr-defined]
            raise

    return wrapper


def _check_call(function: Callable[..., Any], args: Any, kwargs: Any) -> None:
    """Python's own complaint about the arguments would be in English."""
    expected = signature(function)
    try:
        expected.bind(*args, **kwargs)
    except TypeError:
        parameters = [p for p in expected.parameters.values() if p.name != "self"]
        names = [p.name for p in parameters if p.kind is not p.VAR_KEYWORD]
        unknown = [name for name in kwargs if name not in names and len(names) == len(parameters)]
        cause = (
            f"n'a pas de paramètre « {unknown[0]} ».{suggestion(unknown[0], names)}"
            if unknown
            else "n'a pas reçu les arguments attendus : il en manque, ou il y en a trop."
        )
        listed = f" Ses paramètres : {', '.join(names)}." if names else ""
        raise ValueError(f"{function.__name__} {cause}{listed}") from None
