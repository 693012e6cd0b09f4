"""What a subject says of itself before it starts: its length, and the total of its points."""

from dataclasses import replace

from ...common.french import NBSP, number, plural
from ...tutor.notebook.document import Notebook
from .lesson import Handout

OUT_OF = 20


def worth(points: float) -> str:
    return f"{number(points)}{NBSP}{'points' if points >= 2 else 'point'}"


def terms(handout: Handout, blank: str = "") -> str:
    """One sentence of Markdown, or none. `blank` stands for a test's length if it is unknown."""
    facts = []
    if handout.minutes:
        facts.append(f"durée{NBSP}: {plural(handout.minutes, 'minute')}")
    elif handout.is_test and blank:
        facts.append(f"durée{NBSP}: {blank}")
    if total := _total(handout):
        facts.append(f"total{NBSP}: {total}")
    sentence = f"{NBSP}; ".join(facts)
    return f"**{sentence.capitalize()}.**" if facts else ""


def with_terms(handout: Handout) -> Handout:
    """Both notebooks get that sentence, under their title."""
    if not (sentence := terms(handout)):
        return handout

    def announced(notebook: Notebook) -> Notebook:
        first, *others = notebook.cells
        title, _, rest = first.source.partition("\n")
        source = "\n\n".join([title, sentence, rest.strip("\n")]).rstrip()
        return replace(notebook, cells=[replace(first, source=source), *others])

    return handout._replace(corrige=announced(handout.corrige), pupils=announced(handout.pupils))


def _total(handout: Handout) -> str:
    """Empty for a lesson that shows no points."""
    sheet = handout.sheet
    if not sheet or not (handout.is_test or handout.shows_points):
        return ""
    if not (points := sheet.total):
        return ""
    total = worth(points)
    if any(one.bonus for one in sheet.assignments):
        total += " hors bonus"
    if points != OUT_OF:
        total += f", pour une note ramenée sur {OUT_OF}"
    return total
