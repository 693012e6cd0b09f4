"""A verdict and the code that earned it, in the words and HTML that the gradebook stores."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from ...common.errors import ENDLESS, TOO_SLOW, PupilError
from ...common.message import NEUTRAL, WRONG, Message, error_blocks
from ...tutor.checker.check import Verdict
from ...tutor.checker.feedback import Feedback
from ...tutor.checker.quotation import quotations
from ..page import render
from .behaviour import behaviour, failing_case, tally
from .results import Doubt, MarkedExercise
from .runner import CRASH

_MAX_LINES, _MAX_LINE, _MAX_EXCERPTS, _MAX_DOUBTS = 200, 300, 20, 5
_ACCIDENTS = {
    CRASH: "arrête brutalement Python",
    "MemoryError": "remplit la mémoire",
    "SystemExit": "appelle exit()",
    "EOFError": "attend une réponse à input()",
    ENDLESS: "ne s'arrête pas",
    TOO_SLOW: "est trop lente, ou ne s'arrête pas",
}


class Excerpt(NamedTuple):
    text: str
    first_line: int = 1  # in its cell, which is how feedback counts


def shortened(code: str, most: int = _MAX_LINES) -> str:
    lines = code.rstrip().split("\n")
    kept = [line if len(line) <= _MAX_LINE else f"{line[:_MAX_LINE]}…" for line in lines]
    return "\n".join([*kept[:most], "…"] if len(kept) > most else kept)


def fit_to_show(doubts: Iterable[Doubt]) -> tuple[Doubt, ...]:
    codes = {reason: shortened(code) for reason, code in doubts}
    return tuple(map(Doubt._make, codes.items()))[:_MAX_DOUBTS]


def presented(
    verdict: Verdict,
    code: Sequence[Excerpt],
    unreadable: tuple[str, PupilError] | None,
    doubts: Sequence[Doubt],
) -> MarkedExercise:
    """`unreadable` is a cell that defines the function and that Python refuses, with its error."""
    code = code[-_MAX_EXCERPTS:]
    texts = [excerpt.text for excerpt in code] or ([unreadable[0]] if unreadable else [])
    mistake = _mistake(verdict)
    if unreadable and not verdict.written:
        mistake = "contient une erreur de syntaxe"
    attempted = verdict.written or bool(unreadable)
    return MarkedExercise(
        name=verdict.exercise.name,
        passed=verdict.passed,
        attempted=attempted,
        mistake=mistake,
        near=verdict.almost,
        slip=" ".join(
            line.in_short() for line in quotations(verdict.exercise.name, verdict.places)
        ),
        code="\n\n".join(map(shortened, texts)),
        html="\n".join([*map(_listing, code), *_messages(verdict, unreadable)]),
        doubts=fit_to_show(doubts),
        tally=tally(verdict),
        behaviour=behaviour(verdict, "\n".join(texts)) if attempted and not verdict.passed else "",
        case=failing_case(verdict),
    )


def _mistake(verdict: Verdict) -> str:
    if verdict.mistake:
        return verdict.mistake.name
    if verdict.gaps:
        return "n'est pas écrite en entier"
    if not verdict.fault:
        return ""
    if error := verdict.fault.call.error:
        if verdict.exercise.judge_all and error.kind == "AssertionError":
            return "rejette une version juste"
        return _ACCIDENTS.get(error.kind, f"provoque une erreur {error.kind[:40]}")
    return "laisse passer une version fausse" if verdict.exercise.judge_all else ""


def _messages(verdict: Verdict, unreadable: tuple[str, PupilError] | None) -> Iterator[str]:
    name = f"`{verdict.exercise.name}`"
    error = verdict.fault.call.error if verdict.fault else None
    if error and not error.place:  # stopped from outside, on an unknown case
        yield Message(WRONG, f"✗ {name} {_mistake(verdict)}.", [error.explanation])._repr_html_()
    elif verdict.written:
        yield Feedback(verdict)._repr_html_()
    elif not unreadable:
        yield Message(NEUTRAL, f"{name} n'est pas écrite.")._repr_html_()
    if unreadable:
        yield _listing(Excerpt(unreadable[0]))
        ending = " C'est le code lisible qui est noté." if verdict.written else ""
        headline = f"Python ne peut pas lire cette cellule, qui définit {name}.{ending}"
        colour = NEUTRAL if verdict.written else WRONG
        yield Message(colour, headline, [*error_blocks(unreadable[1])])._repr_html_()


def _listing(excerpt: Excerpt) -> str:
    lines = shortened(excerpt.text).split("\n")
    return render("listing.html", lines=lines, first_line=excerpt.first_line)
