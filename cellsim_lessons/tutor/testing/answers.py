"""What is looked at in an answer before its tests are run, and how their outcome is worded."""

from collections.abc import Container, Iterator, Mapping, Sequence
from inspect import unwrap
from types import FunctionType

from ...common.message import Aside, Block, Code, error_blocks
from ..checker import forbidden
from ..checker.loans import own_version
from ..checker.source import source_of
from ..notebook.stubs import is_stub
from .steps import EXAMPLE, Names, Outcome

UNWRITTEN = "n'est pas écrite en entier"
_MAX_LINES = 30


def functions_in(answer: object) -> list[FunctionType]:
    """A function, or the methods that were written for a class."""
    members = vars(answer).values() if isinstance(answer, type) else [own_version(answer)]
    inner = (getattr(member, "fget", member) for member in members)
    found = [unwrap(member) for member in inner if callable(member)]
    return [member for member in found if isinstance(member, FunctionType)]


def stubs_among(subjects: Sequence[str], names: Mapping[str, object]) -> list[str]:
    """Those of which nothing is written yet."""
    found = []
    for name in subjects:
        sources = [(one, source_of(one)) for one in functions_in(names.get(name))]
        # A dataclass adds methods of its own, which have no source.
        stubs = [is_stub(one.__code__, source.tree) for one, source in sources if source]
        if stubs and all(stubs):
            found.append(name)
    return found


def refusal(
    subjects: Sequence[str], names: Names, words: Sequence[str], given: Container[str]
) -> Outcome | None:
    """`words` are the forbidden ones, which the teacher's `given` functions may use."""
    if stubs := stubs_among(subjects, names):
        return Outcome(mistake=UNWRITTEN, explanation=f"`{stubs[0]}` reste à écrire.")
    for name in subjects if words else ():
        if mistake := forbidden.used_by(names.get(name), words, given):
            return Outcome(mistake=mistake.name, explanation=mistake.explanation)
    return None


def listed(subjects: Sequence[str]) -> str:
    *first, last = (f"`{name}`" for name in subjects)
    return f"{', '.join(first)} et {last}" if first else last


def failure(outcome: Outcome) -> Iterator[Block]:
    """The first step that fails, and what came of it."""
    error = outcome.error
    if outcome.mistake or not error:
        yield outcome.explanation
        return
    if outcome.step:
        yield Aside("Le premier test qui échoue :")
        yield Code(_cut(outcome.step))
    if error.kind == EXAMPLE:
        yield Code(_cut(error.values))
    elif error.function or "\n" in outcome.step:
        yield from error_blocks(error, place="" if error.function else "Python s'arrête ici")
    else:  # its line is the step itself
        yield error.explanation
        if error.values:
            yield f"À ce moment, {error.values}"


def _cut(text: str) -> str:
    lines = [line[:200] for line in text.split("\n")]
    return "\n".join([*lines[:_MAX_LINES], "…"] if len(lines) > _MAX_LINES else lines)
