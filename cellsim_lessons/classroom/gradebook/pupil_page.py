"""The page handed back to a pupil: the mark, the code, the failing cases and the open answers."""

import re
from collections.abc import Iterator, Sequence
from html import escape

from ...checker.feedback import Feedback
from ...common.french import NBSP, number, plural
from ...common.message import NEUTRAL, WRONG, Message, error_blocks, prose
from ..marking.grade import OUT_OF, Marked
from ..page import page
from ..pupil_copy import BLANK_ANSWER
from ..reading import NotebookCell
from ..sheets import Sheet

_MAX_LINES, _MAX_LINE, _MAX_ANSWER, _MAX_CELLS = 200, 300, 5000, 10
_LABEL = re.compile(r"\s*\**(Question|Réponse)\s+(\d{1,3})\s*[.:]\**")


def pupil_page(
    pupil: str, sheet: Sheet, mark: float, marked: Sequence[Marked], cells: Sequence[NotebookCell]
) -> str:
    title = sheet.heading.removeprefix("# ")
    parts = [
        f"<h1>{escape(pupil)}</h1><p>{prose(title)}</p>",
        f'<p class="mark">{number(mark)} / {OUT_OF}</p><p>{prose(_word(marked))}</p>',
    ]
    for rank, one in enumerate(marked, 1):
        worth = f"{number(one.earned)} / {number(one.item.points)}{', en bonus' * one.item.bonus}"
        parts.append(
            f"<h2>{'♣ ' * one.item.bonus}Exercice {rank}{NBSP}: "
            f'<code>{escape(one.item.name)}</code> <span class="aside">({worth})</span></h2>'
        )
        parts += _exercise(one)
    if answers := list(_answers(cells)):
        parts += ["<h2>Questions ouvertes</h2><p>Elles ne comptent pas dans la note.</p>", *answers]
    return page(f"{pupil} : {title}", "\n".join(parts))


def _word(marked: Sequence[Marked]) -> str:
    right = sum(one.verdict.passed for one in marked)
    sentences = [f"{plural(right, 'exercice juste', 'exercices justes')} sur {len(marked)}."]
    blank = []
    for one in marked:
        if not one.verdict.written and not one.broken:
            blank.append(f"`{one.item.name}`{' (bonus)' * one.item.bonus}")
        elif not one.verdict.passed:
            sentences.append(f"`{one.item.name}` {one.mistake or 'échoue sur un essai'}.")
    return "\n".join(sentences + [f"Il reste à écrire : {', '.join(blank)}."] * bool(blank))


def _exercise(one: Marked) -> Iterator[str]:
    name = f"`{one.item.name}`"
    if one.verdict.written:
        yield from map(_listing, _sources(one))
        if one.error and not one.error.place:  # stopped from outside, on an unknown case
            yield Message(WRONG, f"✗ {name} {one.mistake}.", [one.error.explanation])._repr_html_()
        else:
            yield Feedback(one.verdict)._repr_html_()
    if one.broken:
        yield _listing(one.broken.source)
        ending = " C'est la version précédente qui est notée." if one.verdict.written else ""
        headline = f"Python ne peut pas lire cette cellule, qui définit {name}.{ending}"
        colour = NEUTRAL if one.verdict.written else WRONG
        yield Message(colour, headline, [*error_blocks(one.broken.error)])._repr_html_()
    elif not one.verdict.written:
        yield Message(NEUTRAL, f"{name} n'est pas écrite.")._repr_html_()


def _sources(one: Marked) -> list[str]:
    """The function's whole cell, whose lines feedback counts, and its helpers from elsewhere."""
    home = [s for s in one.code if one.item.name in s.binds][-1]
    others = [s for s in one.code if s.cell not in (0, home.cell) and not s.loan]
    helpers = [
        s.source if s.reads_later else s.text for s in others if " import " not in f" {s.text}"
    ]
    return [*dict.fromkeys([*helpers, home.source])][-_MAX_CELLS:]


def _listing(source: str) -> str:
    lines = source.rstrip().split("\n")
    shown = [
        f"<i>{rank:>3}  </i>{escape(_cut(line, _MAX_LINE))}"
        for rank, line in enumerate(lines[:_MAX_LINES], 1)
    ]
    return '<pre class="listing">{}</pre>'.format(
        "\n".join(shown + ["…"] * (len(lines) > _MAX_LINES))
    )


def _answers(cells: Sequence[NotebookCell]) -> Iterator[str]:
    questions, answers = {}, {}
    asked = None
    for cell in cells:
        # A question may close a cell that starts with an explanation.
        start = 0 if cell.is_code else max(cell.source.rfind("**Question "), 0)
        label = _LABEL.match(cell.source, start)
        text = cell.source[label.end() if label else 0 :].replace(BLANK_ANSWER, "").strip()
        if label and label[1] == "Question":
            questions[asked := int(label[2])] = text
            continue
        if label and (text or int(label[2]) not in answers):
            answers[int(label[2])] = text
        elif not label and asked and not cell.is_code and not text.startswith("#"):
            answers.setdefault(asked, text)  # the pupil typed over the label
        asked = None
    for rank in sorted(questions.keys() | answers.keys()):
        answer = escape(_cut(answers.get(rank, ""), _MAX_ANSWER)) or "<i>Sans réponse.</i>"
        question = _cut(questions.get(rank, "").replace("**", ""), _MAX_ANSWER)
        yield f"<p><b>Question {rank}.</b> {prose(question)}</p>"
        yield f'<blockquote class="answer">{answer}</blockquote>'


def _cut(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[:most]}…"
