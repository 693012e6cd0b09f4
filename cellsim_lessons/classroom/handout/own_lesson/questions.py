"""Gives each open question its cell to answer in, which the corrigé fills."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from textwrap import dedent

from ....tutor.notebook.document import code_cell, text_cell
from ....tutor.notebook.stubs import STUB
from ...old_files import BLANK_ANSWER
from .parts import SOLUTION, Part, Worth, plain_part, region_text
from .points import stated
from .texts import ANSWER, NOT_A_HEADING, level_of, question_in


@dataclass(eq=False)
class Asked:
    rank: int
    statement: str
    part: Part  # where the pupils answer
    worth: Worth = field(default_factory=Worth)
    expected: str = ""

    def expect(self, text: str) -> None:
        self.expected = text
        self.part.cell.source = f"**Réponse {self.rank}.** {text}"


class Questions:
    """`placed` fills `asked`. `models` holds the course's answers, by their question's text."""

    def __init__(self, parts: Sequence[Part], models: Mapping[str, str]) -> None:
        self.asked: list[Asked] = []
        self._parts, self._models = parts, models
        texts = (part.shown for part in parts if part.shown and not part.cell.is_code)
        self._numbered = {found[0] for found in map(question_in, texts) if found}
        self._waiting: Asked | None = None  # the last question, until it has its answer
        self._last_text = ""

    def placed(self) -> Iterator[Part]:
        for rank, part in enumerate(self._parts):
            before = self._parts[rank - 1] if rank else None
            if part.is_solution and (part.flag("grade") or not part.cell.is_code):
                yield from self._by_hand(part)
            elif part.shown is None:
                yield from self._hidden(part, before)
            else:
                yield part
                if part.cell.is_exercise:
                    self._waiting = None
                elif not part.cell.is_code:
                    yield from self._after_a_text(part, self._parts[rank + 1 :])

    def _after_a_text(self, part: Part, later: Sequence[Part]) -> Iterator[Part]:
        self._last_text = text = part.shown or ""
        question = question_in(text)
        following = next((one for one in later if one.shown is not None), None)
        if part.flag("task"):
            asked = self._ask(text, part.nbgraders_points(), question and question[0])
            yield asked.part
            place = f"# Réponse {asked.rank} : le code, s'il en faut"
            yield plain_part(code_cell(place, "reponse"))
        elif question:
            is_code_next = following is not None and following.cell.is_exercise
            if not is_code_next or later[0].cell.is_answer:  # else it is that exercise's statement
                yield self._explicit(part, *question).part

    def _explicit(self, part: Part, rank: int, statement: str) -> Asked:
        if any(one.rank == rank for one in self.asked):
            raise ValueError(f"la question {rank} doit être seule à porter ce numéro")
        asked = self._ask(statement, stated(part.shown or ""), rank)
        asked.expect(self._models.get(part.cell.source, ""))
        if not part.is_the_courses:
            part.tag("fiche")
        part.asks = True
        return asked

    def _ask(self, statement: str, points: float | None, rank: int | None = None) -> Asked:
        taken = {one.rank for one in self.asked}
        if rank is None or rank in taken:
            rank = max(self._numbered | taken, default=0) + 1
        place = Part(text_cell(f"**Réponse {rank}.** ", "reponse"), f"Réponse {rank} : ")
        asked = Asked(rank, statement.replace("**", "").strip(), place, Worth(points))
        place.worths.append([asked.worth])
        self.asked.append(asked)
        self._waiting = asked
        return asked

    def _hidden(self, part: Part, before: Part | None) -> Iterator[Part]:
        """An answer goes to its question. Any other stays where it is, for the corrigé alone."""
        label = None if part.cell.is_code else ANSWER.match(part.cell.source)
        asked, is_new = self._waiting, False
        is_an_answer = label is not None and label["word"].lower()[0] == "r"
        if label and is_an_answer and label["rank"]:
            asked = next((one for one in self.asked if one.rank == int(label["rank"])), None)
            if not asked and int(label["rank"]) not in self._numbered:
                raise ValueError(
                    f"la cellule {part.name} ne suit aucune question. Supprimez-la, ou faites "
                    f"commencer sa question par **Question {label['rank']}.**"
                )
        elif not asked and is_an_answer and before and before.shown and not before.cell.is_code:
            asked, is_new = self._ask(self._last_text, stated(self._last_text)), True
        elif level_of(part.cell.source) < NOT_A_HEADING and not (before and before.asks):
            asked = None  # a section, which may answer several
        if not asked or not (label or part.cell.is_answer):
            part.hidden.append(part.name)
            yield part
            return
        if text := BLANK_ANSWER.sub("", part.cell.source[label.end() if label else 0 :]).strip():
            asked.expect(text)
            asked.part.cell.attachments = part.cell.attachments
        if text and not asked.part.hidden:
            asked.part.hidden.append(f"la réponse {asked.rank}")
        self._waiting = None
        if is_new:
            yield asked.part

    def _by_hand(self, part: Part) -> Iterator[Part]:
        """An answer that nbgrader's metadata or marks set apart."""
        is_code, points = part.cell.is_code, part.nbgraders_points()
        answer = region_text(part, SOLUTION) if SOLUTION in part.regions else part.cell.source
        if part.shown and not is_code:  # the text around the answer
            yield (around := plain_part(text_cell(part.shown)))
            yield from self._after_a_text(around, ())
        is_waiting = self._waiting is not None and not is_code
        question = question_in(self._last_text)
        asked = self._waiting if is_waiting else None
        asked = asked or self._ask(self._last_text, points, question and question[0])
        if points is not None:
            asked.worth.points = points
        self._waiting = None
        if is_code:
            label = f"# Réponse {asked.rank} :\n"
            asked.expected = f"```python\n{dedent(answer).strip()}\n```"
            part.cell.source, part.shown = label + part.cell.source, label + (part.shown or STUB)
            part.cell.tags = ("reponse",)
            part.worths += asked.part.worths
            yield part
            return
        asked.expect(answer.strip())
        asked.part.hidden.append(f"la réponse {asked.rank}")
        asked.part.cell.attachments = part.cell.attachments
        if not is_waiting:
            yield asked.part
