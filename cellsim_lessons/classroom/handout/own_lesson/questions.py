"""Gives each open question its cell to answer in, which the corrigé fills."""

import ast
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import takewhile
from textwrap import dedent

from ....tutor.notebook.document import code_cell, text_cell
from ....tutor.notebook.stubs import STUB
from ...old_files import BLANK_ANSWER
from .labels import (
    NOT_A_HEADING,
    Label,
    from_the_question,
    label_in,
    level_of,
    opens_a_section,
    question_in,
)
from .parts import SOLUTION, Aside, Part, Worth, plain_part, region_text
from .points import sections_in, stated, without_points


@dataclass(eq=False)
class Asked:
    rank: int
    statement: str
    part: Part  # where the pupils answer
    worth: Worth = field(default_factory=Worth)
    expected: str = ""
    printed: int | None = None  # its number in the teacher's text, where each exercise may have a 1

    def expect(self, text: str) -> None:
        self.expected = text
        self.part.cell.source = f"**Réponse {self.rank}.** {text}"


class Questions:
    """`placed` fills `asked`. `models` holds the course's answers, by their question's text."""

    def __init__(self, parts: Sequence[Part], models: Mapping[str, str]) -> None:
        self.asked: list[Asked] = []
        self.doubtful: list[Part] = []  # texts that follow a question, and have no label
        self._parts, self._models = parts, models
        texts = (part.shown for part in parts if part.shown and not part.cell.is_code)
        self._numbered = {found[0] for found in map(question_in, texts) if found}
        self._waiting: Asked | None = None  # the last question, until it has its answer
        self._last_text = ""

    def placed(self) -> Iterator[Part]:
        for rank, part in enumerate(self._parts):
            before = self._parts[rank - 1] if rank else None
            if self._is_by_hand(part):
                yield from self._by_hand(part)
            elif part.shown is None:
                yield from self._hidden(part, before)
            else:
                yield part
                if part.cell.is_exercise:
                    self._waiting = None
                elif not part.cell.is_code:
                    self._doubt(part, before)
                    yield from self._after_a_text(part, self._parts[rank + 1 :])

    def _is_by_hand(self, part: Part) -> bool:
        """Code that no test judges is, if its statement is a question or has points."""
        if part.is_solution and (part.flag("grade") or not part.cell.is_code):
            return part.shown is not None
        if not part.cell.is_exercise or part.worths or part.cell.nbgrader:
            return False
        return bool(question_in(self._last_text)) or self._last_points() is not None

    def _last_points(self) -> float | None:
        """Those of the last line that has some: an exercise's heading may stand above it."""
        found = (stated(line) for line in reversed(self._last_text.split("\n")))
        return next((points for points in found if points is not None), None)

    def _doubt(self, part: Part, before: Part | None) -> None:
        is_plain = not part.is_the_courses and not opens_a_section(part.shown or "")
        if is_plain and before and before.asks and not part.is_given:
            self.doubtful.append(part)

    def _after_a_text(self, part: Part, later: Sequence[Part]) -> Iterator[Part]:
        self._last_text = text = part.shown or ""
        question = question_in(text)
        if part.flag("task"):
            asked = self._ask(text, part.nbgraders_points(), question[0] if question else None)
            yield asked.part
            yield plain_part(
                code_cell(f"# Réponse {asked.rank} : le code, s'il en faut", "reponse")
            )
        elif question and not _is_a_statement(text, later):
            asked = self._ask(question[1], stated(from_the_question(text)), question[0])
            asked.expect(self._models.get(part.cell.source, ""))
            if not part.is_the_courses:
                part.tag("fiche")
            part.asks = True
            yield asked.part
        elif not question and _has_points_for_nothing(part, later):
            yield self._ask(text, None).part

    def _ask(self, statement: str, points: float | None, printed: int | None = None) -> Asked:
        rank, taken = printed, {one.rank for one in self.asked}
        if rank is None or rank in taken:
            rank = max(self._numbered | taken, default=0) + 1
        place = Part(text_cell(f"**Réponse {rank}.** ", "reponse"), f"Réponse {rank} : ")
        words = without_points(statement).replace("**", "").strip()
        asked = Asked(rank, words, place, Worth(points, is_apart=printed is not None), "", printed)
        place.worths.append([asked.worth])
        self.asked.append(asked)
        self._waiting = asked
        return asked

    def _hidden(self, part: Part, before: Part | None) -> Iterator[Part]:
        """An answer goes to its question. Any other stays where it is, for the corrigé alone."""
        label = None if part.cell.is_code else label_in(part.cell.source.partition("\n")[0])
        count = len(self.asked)
        asked = self._answered(part, label, before)
        if not asked:
            part.hidden.append(part.name)
            yield part
            return
        if text := BLANK_ANSWER.sub("", part.cell.source[label.length if label else 0 :]).strip():
            self._expect(asked, text, part)
        self._waiting = None
        if len(self.asked) > count:
            yield asked.part

    def _answered(self, part: Part, label: Label | None, before: Part | None) -> Asked | None:
        if part.cell.is_code or part.aside is Aside.TAGGED or not (label or part.aside):
            return None
        if label and label.is_a_reply and label.rank is not None:
            found = (one for one in reversed(self.asked) if label.rank in (one.printed, one.rank))
            if not (asked := next(found, None)) and label.rank not in self._numbered:
                raise ValueError(
                    f"la cellule {part.name} ne suit aucune question. Supprimez-la, ou faites "
                    f"commencer sa question par **Question {label.rank}.**"
                )
            return asked
        follows_a_text = before is not None and bool(before.shown) and not before.cell.is_code
        if not self._waiting and label and label.is_a_reply and label.is_alone and follows_a_text:
            return self._ask(self._last_text, self._last_points())
        is_a_section = level_of(part.cell.source) < NOT_A_HEADING  # which may answer several
        return None if is_a_section and not (before and before.asks) else self._waiting

    def _expect(self, asked: Asked, text: str, part: Part) -> None:
        asked.expect(text)
        asked.part.cell.attachments = part.cell.attachments
        asked.part.hidden = [f"la réponse {asked.rank}"]

    def _by_hand(self, part: Part) -> Iterator[Part]:
        """An answer that nbgrader's metadata or marks set apart, or code that nothing tests."""
        is_code, points = part.cell.is_code, part.nbgraders_points()
        answer = region_text(part, SOLUTION) if SOLUTION in part.regions else part.cell.source
        if part.shown and not is_code:  # the text around the answer
            yield (around := part.piece(part.shown))
            yield from self._after_a_text(around, ())
        is_waiting = self._waiting is not None and not is_code
        question = question_in(self._last_text)
        asked = self._waiting if is_waiting else None
        asked = asked or self._ask(self._last_text, None, question[0] if question else None)
        if points is not None or not is_waiting:
            asked.worth.points = self._last_points() if points is None else points
        self._waiting = None
        if not is_code:
            self._expect(asked, answer.strip(), part)
            yield from () if is_waiting else [asked.part]
            return
        label = f"# Réponse {asked.rank} :\n"
        asked.expected = f"```python\n{dedent(answer).strip()}\n```"
        part.cell.source, part.shown = label + part.cell.source, label + (part.shown or STUB)
        part.cell.tags = ("reponse",)
        part.worths += asked.part.worths
        self._last_text = ""
        yield part


def _is_a_statement(question: str, later: Sequence[Part]) -> bool:
    """Whether a question asks for the code of the next exercise, and not for words."""
    is_near = True
    for part in later:
        if part.cell.is_exercise:
            names = {name for one in part.cell.code.statements for name in one.binds}
            return is_near or not names.isdisjoint(re.findall(r"\w+", question))
        if part.cell.is_code:
            continue
        if part.shown is None:
            label = label_in(part.cell.source.partition("\n")[0])
            if not label or label.length < len(part.cell.source) or part.aside:
                return False
        elif opens_a_section(part.shown) or part.is_solution:
            return False
        else:
            is_near = False
    return False


def _has_points_for_nothing(part: Part, later: Sequence[Part]) -> bool:
    """Whether a text ends with a section whose points nothing would earn: it is then a question."""
    *_, section = [None, *sections_in(part)]
    if not section or not section.points or section.level == 1 or part.is_the_courses:
        return False
    inside = [*takewhile(lambda one: all(s.level > section.level for s in sections_in(one)), later)]
    for one in inside:
        label = label_in(one.cell.source.partition("\n")[0]) if one.shown is None else None
        is_marked = one.cell.is_exercise or one.is_solution or one.is_tests or one.flag("task")
        has_its_own = any(s.points or question_in(s.line) for s in sections_in(one))
        if is_marked or has_its_own or (label and label.is_a_reply):
            return False
    for one in inside:
        nodes = (statement.node for statement in one.cell.code.statements if one.cell.is_code)
        is_work = any(map(_works_something_out, nodes))
        if is_work and one.shown and not one.is_given and not one.is_the_courses:
            raise ValueError(
                f"la cellule {one.name} est peut-être la solution de "
                f"« {section.line.strip('#* ')} ». "
                "Si oui, encadrez ce que l'élève doit écrire par « ### BEGIN SOLUTION » et "
                "« ### END SOLUTION ». Sinon, commencez-la par « # fourni »"
            )
    return True


def _works_something_out(statement: ast.stmt) -> bool:
    """Not an import, nor data that is written out."""
    if isinstance(statement, ast.Assign):
        return any(isinstance(node, ast.Name | ast.Call) for node in ast.walk(statement.value))
    return not isinstance(statement, ast.Import | ast.ImportFrom)
