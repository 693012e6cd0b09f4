"""A parsed notebook. Whoever looks for an exercise, a question or a given cell asks it."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from ..assignment import Question
from .statements import Code, Statement, read_code

ID_PREFIX = "cellule-"  # of the cells that are handed out; those that a pupil adds have another
# The comment in which a homework gives its name, its format and its exercises.
LABEL = re.compile(r"^# Sujet « (.+) » \(format (\d{1,9})\) : (.+)$", re.MULTILINE)
_MAX_QUESTION = 20_000
_QUESTION = re.compile(r"(?s)(?:.*\*\*|\s*)Question\s+(\d{1,3})\s*\.\**(.*)")
_ANSWER = re.compile(r"(?i)[\s*]*R[ée]ponse\s+(\d{1,3})\b(?:\s*[.:])?\**(?:\s*:)?")
_SCALE_ROW = re.compile(r"(?m)^\| *Question\s(\d{1,3})\b[^|\n]*\| *(\d{1,2}(?:[.,]\d+)?) *\|")


@dataclass(eq=False)
class NotebookCell:
    """Platforms drop tags, ids and outputs: only `kind` and `source` are sure to be there."""

    kind: str  # "code", "markdown" or "raw"
    source: str
    tags: tuple[str, ...] = ()  # docs/contribuer.md gives their meanings
    id: str = ""
    attachments: dict[str, Any] = field(default_factory=dict)
    outputs: Sequence[Any] = ()
    was_run: bool = False
    nbgrader: Mapping[str, Any] = field(default_factory=dict)  # that tool's metadata

    @property
    def is_code(self) -> bool:
        return self.kind == "code"

    @property
    def is_exercise(self) -> bool:
        return "exercice" in self.tags

    @property
    def is_answer(self) -> bool:
        return "reponse" in self.tags

    @property
    def is_given(self) -> bool:
        """Whether it holds code that the exercises may rely on."""
        return self.is_code and ("preparation" in self.tags or "rappel" in self.tags)

    @property
    def code(self) -> Code:
        return read_code(self.source)

    @property
    def question(self) -> Question | None:
        """The question that it asks, which may come after an explanation."""
        if self.is_code or not (found := _QUESTION.match(self.source[:_MAX_QUESTION])):
            return None
        return Question(int(found[1]), found[2].strip())


@dataclass(frozen=True)
class Notebook:
    cells: Sequence[NotebookCell]
    metadata: Mapping[str, Any] = field(default_factory=dict)

    @property
    def heading(self) -> str:
        return self.cells[0].source.partition("\n")[0]

    @property
    def code(self) -> str:
        return "\n".join(cell.source for cell in self.cells if cell.is_code)

    @property
    def text(self) -> str:
        return "\n".join(cell.source for cell in self.cells if not cell.is_code)

    @property
    def given(self) -> list[Statement]:
        return [one for cell in self.cells if cell.is_given for one in cell.code.statements]

    @property
    def scale(self) -> dict[int, float]:
        """The points that a table gives to the questions."""
        rows = _SCALE_ROW.findall(self.text)
        return {int(rank): float(points.replace(",", ".")) for rank, points in rows}

    @property
    def questions(self) -> tuple[Question, ...]:
        """Its questions, with what their answer cells hold, and any points that a table gives."""
        scale = self.scale
        labelled = (labelled_answer(cell.source) for cell in self.cells if cell.is_answer)
        answers = dict(filter(None, labelled))
        found: dict[int, Question] = {}
        for rank, statement, *_ in filter(None, (cell.question for cell in self.cells)):
            points = scale.get(rank, 0.0)
            answer = answers.get(rank, "").strip()
            found.setdefault(rank, Question(rank, statement.replace("**", ""), answer, points))
        return tuple(sorted(found.values()))

    def place_of(self, exercise: str) -> int:
        """The rank of the cell in which this exercise is to be written."""
        cells = enumerate(self.cells)
        return next(k for k, cell in cells if cell.is_exercise and exercise in cell.code.functions)


def text_cell(source: str, *tags: str) -> NotebookCell:
    return NotebookCell("markdown", source, tags)


def code_cell(source: str, *tags: str) -> NotebookCell:
    return NotebookCell("code", source, tags)


def labelled_answer(text: str) -> tuple[int, str] | None:
    """For a text that opens with « Réponse N », N and what follows."""
    label = _ANSWER.match(text)
    return (int(label[1]), text[label.end() :]) if label else None


def is_handed_out(cell_id: str | None) -> bool:
    """Whether a cell comes from the handout, whatever its text has become."""
    return (cell_id or "").startswith(ID_PREFIX)
