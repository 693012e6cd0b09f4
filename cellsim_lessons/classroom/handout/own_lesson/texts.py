"""Cuts a teacher's texts into statements, questions, and answers that stay in the corrigé."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from . import labels
from .labels import NOT_A_HEADING, Label
from .parts import Aside, Part

_TAG = re.compile(r"\s*<\w[^>]*>\s*")
_ITEM = re.compile(r"(\d+)[.)]\s")


def with_answers_apart(parts: Sequence[Part]) -> Iterator[Part]:
    """Each question and each answer gets a cell of its own. Code among answers is set aside."""
    reader = _Reader()
    for part in _with_title_apart(parts):
        if part.aside and not part.cell.is_code:
            yield part.kept_back()
        elif part.aside:
            yield part
        elif part.is_the_courses or part.is_marked_as_given:
            reader.leave()
            yield part
        elif part.cell.is_code:
            yield reader.code(part)
        elif part.flag("solution") and not part.shown:
            yield part
        else:
            yield from reader.text(part)


def _with_title_apart(parts: Sequence[Part]) -> Iterator[Part]:
    """« # Corrigé du TP 3 » heads the whole notebook, of which only that line is kept back."""
    for part in parts[:1]:
        if not part.cell.is_code:
            part.edit(r"\A(.+)\n=+$", lambda found: f"# {found[1]}", re.MULTILINE)
        title, _, rest = (part.shown or "").partition("\n")
        is_title = not part.cell.is_code and labels.level_of(title) == 1
        if is_title and labels.speaks_of_an_answer(title) and not part.is_marked_as_given:
            yield replace(part.piece(title), aside=Aside.TAGGED)
            part.edit(rf"\A{re.escape(title)}\s*", "")
        if rest.strip() or part.cell.source:
            yield part
    yield from parts[1:]


class _Reader:
    """Follows, line by line, whether the notebook is in an answer."""

    def __init__(self) -> None:
        self._is_in_answer = False
        self._section = 0  # the level of the heading over that answer, if it has one
        self._is_announced = False  # the answer has only its label so far
        self._is_recap = False  # it names the questions that it answers
        self._has_a_list = False
        # What the visible text has come to.
        self._level, self._item = 2, 0
        self._seen: set[tuple[str, str]] = set()

    def leave(self) -> None:
        self._is_in_answer, self._section, self._is_announced = False, 0, False

    def code(self, part: Part) -> Part:
        first = part.cell.source.partition("\n")[0]
        if part.flag("grade") or part.is_solution or part.is_given:
            pass
        elif first.startswith("#") and labels.label_in(first):
            part.aside = Aside.LABELLED
        elif self._is_announced:
            part.aside = Aside.ANNOUNCED
        elif self._section:
            part.aside = Aside.IN_A_SECTION
        self._is_announced, self._is_in_answer = False, bool(self._section)
        return part

    def text(self, part: Part) -> Iterator[Part]:
        pieces = [*self._pieces(part, _without_comments(part.shown or ""))]
        self._is_in_answer = bool(self._section) or self._is_announced
        if len(pieces) == 1:
            [(text, is_answer)] = pieces
            part.shown = text
            yield part.kept_back() if is_answer else part
            return
        for text, is_answer in pieces:
            yield part.piece(text).kept_back() if is_answer else part.piece(text)
        if part.regions or not pieces:  # the corrigé keeps what the pieces lack
            part.shown = "" if part.is_solution else None
            yield part

    def _pieces(self, part: Part, text: str) -> Iterator[tuple[str, bool]]:
        lines: list[str] = []
        for line, level in labels.lines_of(labels.with_labels_first(text)):
            label = labels.label_in(line)
            was_in_answer = self._is_in_answer
            if was_in_answer and self._ends(line, level):
                self.leave()
            is_cut = was_in_answer != self._is_in_answer
            if not self._section:
                _refuse_a_doubtful_heading(part, line, level, label)
                if label:
                    is_cut = True
                    self._enter(level, label)
                elif not self._is_in_answer:
                    is_cut |= _is_another_matter(lines, line, level)
                    self._take_note(line, level)
            if line.strip() and not label:
                self._is_announced = False
            if is_cut:
                # The tag that opens an answer's box goes with the answer.
                opening = [lines.pop()] if label and lines and _TAG.fullmatch(lines[-1]) else []
                yield from _piece(lines, was_in_answer)
                line, lines = " ".join([*opening, line]), []
            lines.append(line)
        yield from _piece(lines, self._is_in_answer)

    def _enter(self, level: int, label: Label) -> None:
        self._is_in_answer, self._is_announced = True, label.is_bare
        self._section = level if level < NOT_A_HEADING else 0
        self._is_recap = self._has_a_list = False

    def _take_note(self, line: str, level: int) -> None:
        if level < NOT_A_HEADING:
            self._level = max(level, 2)
        if item := _ITEM.match(line):
            self._item = int(item[1])
        if key := labels.numbered(line):
            if key[0] != "Q":  # the questions of each exercise may start again from 1
                self._seen = {other for other in self._seen if other[0] != "Q"}
            self._seen.add(key)

    def _ends(self, line: str, level: int) -> bool:
        if level <= (self._section or self._level):
            return True
        if key := labels.numbered(line):
            follows = any(key[0] == initial for initial, _ in self._seen)
            is_next = follows or not (self._section or self._is_announced)
            self._is_recap |= key in self._seen or not is_next
            return not self._is_recap
        if (item := _ITEM.match(line)) and not self._section:
            self._has_a_list |= int(item[1]) != self._item + 1 or not self._item
            return not self._has_a_list
        return False


def _refuse_a_doubtful_heading(part: Part, line: str, level: int, label: Label | None) -> None:
    is_a_heading = level < NOT_A_HEADING or "<summary" in line
    if is_a_heading and labels.speaks_of_an_answer(line) and not (label and label.is_alone):
        raise ValueError(
            f"dans la cellule n° {part.number}, le titre « {line.strip('# ')[:60]} » annonce "
            "peut-être une réponse. Si oui, écrivez-le « Solution : … ». Sinon, commencez la "
            "cellule par la ligne <!-- fourni -->"
        )


def _is_another_matter(lines: Sequence[str], line: str, level: int) -> bool:
    """Whether a line ends the question that `lines` hold."""
    is_an_opening = level < NOT_A_HEADING or labels.question_in(line)
    return bool(is_an_opening and labels.question_in("\n".join(lines)))


def _piece(lines: Sequence[str], is_answer: bool) -> Iterator[tuple[str, bool]]:
    if text := "\n".join(lines).strip("\n").rstrip():
        yield text, is_answer


def _without_comments(text: str) -> str:
    """The teacher does not see them, and a pupil who opens the cell would."""
    return re.sub(r"(?s)<!--.*?(-->|\Z)", "", text)
