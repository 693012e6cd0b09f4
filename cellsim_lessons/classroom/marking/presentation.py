"""A verdict and the code that earned it, in the words and HTML that the gradebook stores."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from ...common.errors import ENDLESS, TOO_SLOW, PupilError
from ...common.french import number
from ...common.message import NEUTRAL, RIGHT, WRONG, Message, error_blocks
from ...tutor.checker.check import Verdict
from ...tutor.checker.feedback import Feedback
from ...tutor.checker.quotation import quotations
from ...tutor.testing.answers import failure, listed
from ...tutor.testing.steps import EXAMPLE, Outcome
from ..graded_cell import GradedCell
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
    "PermissionError": "tente une action interdite pendant la correction",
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
    texts = _texts(code, unreadable)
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


def presented_tests(
    cell: GradedCell,
    outcome: Outcome | None,
    code: Sequence[Excerpt],
    unreadable: tuple[str, PupilError] | None,
    doubts: Sequence[Doubt],
) -> MarkedExercise:
    """As `presented`, for a teacher's own tests. With no `outcome`, they were not run."""
    code = code[-_MAX_EXCERPTS:]
    texts = _texts(code, unreadable)
    names, parts = listed(cell.subjects), [*map(_listing, code)]
    marked = MarkedExercise(cell.name, False, bool(texts), "", False, "", "", "")
    if outcome:
        marked = _with_outcome(marked, outcome)
        if outcome.is_right:
            message = Message(RIGHT, f"✓ {names} : tous les tests réussissent.")
        else:
            how = f"la réponse {marked.mistake}" if marked.mistake else "un test échoue"
            message = Message(WRONG, f"✗ {names} : {how}.", [*failure(outcome)])
        parts.append(message._repr_html_())
    elif unreadable:
        mistake, spelt = "contient une erreur de syntaxe", " ".join(unreadable[0].split())
        marked = marked._replace(mistake=mistake, behaviour=spelt)
    else:
        parts.append(Message(NEUTRAL, f"{names} : il n'y a pas de réponse.")._repr_html_())
    if unreadable:
        parts += _unreadable(names, unreadable, is_written=bool(outcome))
    text = "\n\n".join(map(shortened, texts))
    return marked._replace(code=text, html="\n".join(parts), doubts=fit_to_show(doubts))


def _texts(code: Sequence[Excerpt], unreadable: tuple[str, PupilError] | None) -> list[str]:
    return [excerpt.text for excerpt in code] or ([unreadable[0]] if unreadable else [])


def _with_outcome(marked: MarkedExercise, outcome: Outcome) -> MarkedExercise:
    if outcome.checks:
        marked = marked._replace(tally=f"{number(outcome.passed)} sur {number(outcome.checks)}")
    if outcome.is_right:
        return marked._replace(passed=True)
    mistake, case = outcome.mistake, outcome.explanation.replace("`", "")
    if error := outcome.error:
        if error.kind not in ("AssertionError", EXAMPLE):
            mistake = _accident(error)
        told = (error.values or error.explanation).replace("`", "")
        case = shortened(f"{shortened(outcome.step, 3)}\n{told}".strip(), 10)
    return marked._replace(mistake=mistake, case=case, behaviour=repr((mistake, outcome.failures)))


def _accident(error: PupilError) -> str:
    return _ACCIDENTS.get(error.kind, f"provoque une erreur {error.kind[:40]}")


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
        return _accident(error)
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
        yield from _unreadable(name, unreadable, verdict.written)


def _unreadable(name: str, cell: tuple[str, PupilError], is_written: bool) -> Iterator[str]:
    yield _listing(Excerpt(cell[0]))
    ending = " C'est le code lisible qui est noté." if is_written else ""
    headline = f"Python ne peut pas lire cette cellule, qui définit {name}.{ending}"
    colour = NEUTRAL if is_written else WRONG
    yield Message(colour, headline, [*error_blocks(cell[1])])._repr_html_()


def _listing(excerpt: Excerpt) -> str:
    lines = shortened(excerpt.text).split("\n")
    return render("listing.html", lines=lines, first_line=excerpt.first_line)
