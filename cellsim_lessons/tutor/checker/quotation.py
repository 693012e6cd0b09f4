"""One of the pupil's lines, with the piece to look at underlined."""

from collections.abc import Iterator
from html import escape
from typing import NamedTuple

from ...common.message import WRONG, prose
from .finding import MAX_SUSPECTS, NOTES, Suspect

_GAP = "‸"
# Wavy and set apart, since a straight line would turn `>` into ≥.
_UNDERLINE = (
    f"text-decoration:underline wavy {WRONG};text-underline-offset:6px;"
    f"text-decoration-skip-ink:none;background:{WRONG}38;color:inherit;padding:0 1px"
)


class Quotation(NamedTuple):
    """A block of a `Message`. `title` says which line it is."""

    title: str
    suspect: Suspect

    def as_html(self) -> str:
        code = ""
        for text, is_marked in self._parts():
            if is_marked:
                code += f'<mark style="{_UNDERLINE}">{escape(text or _GAP)}</mark>'
            else:
                code += escape(text)
        note = NOTES[self.suspect.note]
        return (
            f'<div style="margin:6px 0;line-height:1.9"><b>{prose(f"{self.title} :")}</b> '
            f'<code style="white-space:pre-wrap;overflow-wrap:anywhere;background:none">{code}'
            f"</code>{f'<br>{prose(note)}' if note else ''}</div>"
        )

    def as_text(self) -> str:
        start = f"{self.title} : ".replace("`", "")
        carets = [" "] * (len(self.suspect.source) + 1)
        for first, end in self.suspect.spans:
            for column in range(first, min(max(end, first + 1), len(carets))):
                carets[column] = "^"
        under = (" " * len(start) + "".join(carets)).rstrip()
        note = NOTES[self.suspect.note].replace("`", "")
        return "\n".join(filter(None, [start + self.suspect.source, under, note]))

    def in_short(self) -> str:
        """For a cell of a workbook, where nothing can be underlined."""
        pieces = [f"« {text} »" for text, is_marked in self._parts() if is_marked and text]
        told = NOTES[self.suspect.note] or f"voir {', '.join(pieces) or 'cette ligne'}."
        return f"{self.title} : {told}"

    def _parts(self) -> Iterator[tuple[str, bool]]:
        """The line cut in parts, each with whether it is underlined."""
        source, done = self.suspect.source, 0
        for start, end in self.suspect.spans:
            if start >= done or end > done:
                yield source[done:start], False
                yield source[max(start, done) : end], True
                done = end
        yield source[done:], False


def quotations(exercise: str, places: list[Suspect]) -> Iterator[Quotation]:
    """Only the first two lines are titled « Ligne N ». The facts on the others come after."""
    numbered = list(dict.fromkeys((place.function, place.line) for place in places))[:MAX_SUSPECTS]
    for place in places:
        word = "Ligne" if (place.function, place.line) in numbered else "Et à la ligne"
        helper = "" if place.function == exercise else f", dans `{place.function}`"
        yield Quotation(f"{word} {place.line}{helper}", place)
