"""A teacher's notebook while it is being sorted: each cell, with what the pupils get of it."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from functools import cache

from ....common.files import MAX_BYTES
from ....common.french import folded
from ....tutor.course import Course
from ....tutor.notebook.document import NotebookCell, labelled_answer
from ....tutor.notebook.reading import read_notebook
from ....tutor.notebook.statements import CLOSING, Statement
from ....tutor.notebook.stubs import STUB
from ...old_files import CHECK_TAG
from ...sheets import pupils_notebook, read_corrige

SOLUTION, HIDDEN_TESTS, MARK_SCHEME = "SOLUTION", "HIDDEN TESTS", "MARK SCHEME"
_REGIONS = (SOLUTION, HIDDEN_TESTS, MARK_SCHEME)
_MARK = re.compile(r"(?i)\b(BEGIN|END)[ _]+(SOLUTIONS?|HIDDEN[ _]+TESTS?|MARK[ _]+SCHEME)\b")
GIVEN = re.compile(r"(?i)\A(?:#+ *(?:\w+(?<!non)(?<!pas) )?fournie?s?\b.*|<!-- *fourni *-->)\n*")
_HIDDEN_TO_THE_END = re.compile(r"(?im)^#+ *tests? (?:cach[ée]s?|secrets?)\b.*")
# The lines that an earlier `distribuer` added, if the notebook is one of its corrigés.
_ADDED = re.compile(
    rf"(?m)^(# Sujet « .*\(format \d+\)|# Gardez la ligne ci-dessus|CONTROLE = \[|{CLOSING}\().*\n?"
)
_HIDING_TAGS = {"corrige", "correction", "solution"}
_OURS = {*_HIDING_TAGS, "exercice", "tests", "reponse", CHECK_TAG}  # they are worked out anew


class Aside(Enum):
    """How the teacher has said that a cell is an answer."""

    TAGGED = auto()
    LABELLED = auto()  # by its first line
    ANNOUNCED = auto()  # by the text above, which has only a label
    IN_A_SECTION = auto()


@dataclass(eq=False)
class Worth:
    """What one line of the scale is worth, once that is known."""

    points: float | None = None
    bonus: bool = False
    default: float = 1
    is_apart: bool = False  # a « Question 1 », whose points add to those of its section


@dataclass(eq=False)
class Part:
    cell: NotebookCell  # as the corrigé has it
    shown: str | None  # the pupils' version, or None if it stays in the corrigé
    number: int = 0  # in the teacher's file
    aside: Aside | None = None
    is_used: bool = False  # it is an answer, from which another cell has taken its solution
    starter: str | None = None  # what that other cell held
    is_the_courses: bool = False  # word for word
    regions: dict[str, set[int]] = field(default_factory=dict)  # the lines of each kind, from 1
    # Each list is one exercise or one question, and holds its lines of the scale.
    worths: list[list[Worth]] = field(default_factory=list)
    hidden: list[str] = field(default_factory=list)  # what was kept back, in the teacher's words
    solution: list[Statement] = field(default_factory=list)
    asks: bool = False  # it holds an open question
    is_tests: bool = False  # it tests an exercise of an earlier cell
    was_exercise: bool = False  # by its tag
    is_quiet: bool = False  # its `verifier` offers no hint

    @property
    def is_marked_as_given(self) -> bool:
        comment = self.cell.source.startswith("#") == self.cell.is_code
        return "fourni" in self.cell.tags or (comment and bool(GIVEN.match(self.cell.source)))

    @property
    def is_given(self) -> bool:
        """Whether the teacher has said to hand it out."""
        is_locked = self.flag("locked") and not self.flag("grade") and not self.flag("solution")
        return self.is_marked_as_given or is_locked

    @property
    def is_solution(self) -> bool:
        """Whether the teacher has marked an answer in it."""
        return self.flag("solution") or SOLUTION in self.regions

    @property
    def has_hidden_tests(self) -> bool:
        return HIDDEN_TESTS in self.regions

    @property
    def name(self) -> str:
        """How a message names it: by its place and its first words."""
        lines = (line.strip() for line in self.cell.source.split("\n") if not _MARK.search(line))
        lines = (line for line in lines if not GIVEN.match(line))
        first = next(filter(None, lines), self.cell.source.partition("\n")[0])
        return f"n° {self.number} « {first if len(first) <= 50 else first[:49] + '…'} »"

    def flag(self, name: str) -> bool:
        return self.cell.nbgrader.get(name) is True

    def tag(self, *tags: str) -> None:
        self.cell.tags = tuple(dict.fromkeys((*self.cell.tags, *tags)))

    def edit(self, pattern: str, new: str | Callable[[re.Match[str]], str], flags: int = 0) -> None:
        """Changes both versions. A text in `new` is taken as it is."""
        change = (lambda found: new) if isinstance(new, str) else new
        self.cell.source = re.sub(pattern, change, self.cell.source, flags=flags)
        if self.shown is not None:
            self.shown = re.sub(pattern, change, self.shown, flags=flags)

    def piece(self, text: str) -> "Part":
        return Part(replace(self.cell, source=text, nbgrader={}), text, self.number)

    def kept_back(self) -> "Part":
        self.shown = None
        return self

    def nbgraders_points(self) -> float | None:
        points = self.cell.nbgrader.get("points")
        if points is not None and (type(points) not in (int, float) or not 0 <= points <= 100):
            raise ValueError(f"les points de la cellule {self.name} doivent aller de 0 à 100")
        return points


def plain_part(cell: NotebookCell) -> Part:
    return Part(cell, cell.source)


def readable(part: Part) -> tuple[Statement, ...]:
    if error := part.cell.code.error:
        raise ValueError(
            f"Python ne peut pas lire la cellule {part.name}, à la ligne {error.line} : "
            f"« {error.source} »"
        )
    return part.cell.code.statements


def parts_of(course: Course, content: bytes) -> list[Part]:
    """The cells with their text, tags and pictures, and none of their outputs."""
    if len(content) > MAX_BYTES:
        raise ValueError(f"le fichier dépasse {MAX_BYTES >> 20} Mo. Effacez ses résultats")
    parts = []
    for number, cell in enumerate(read_notebook(content).cells, 1):
        source = _ADDED.sub("", cell.source).strip("\n").rstrip()
        kind = "code" if cell.is_code else "markdown"
        tags = tuple(tag for tag in cell.tags if folded(tag) not in _OURS)
        part = Part(replace(cell, kind=kind, source=source, tags=tags, outputs=()), source, number)
        part.was_exercise, part.is_the_courses = cell.is_exercise, source in originals(course)
        if not _HIDING_TAGS.isdisjoint(map(folded, cell.tags)):
            part.aside = Aside.TAGGED
        elif cell.is_answer or (cell.kind == "raw" and labelled_answer(source)):
            part.aside = Aside.LABELLED
        if source or cell.is_answer or part.flag("solution"):
            read_marks(part)
            parts.append(part)
    return parts


@cache
def originals(course: Course) -> dict[str, list[tuple[str, int]]]:
    """Each text that the course's lessons give their pupils, with its lessons and its ranks."""
    found: dict[str, list[tuple[str, int]]] = {}
    for path in course.notebooks():
        for rank, cell in enumerate(pupils_notebook(course, path.stem).cells):
            if not cell.is_exercise and not cell.is_answer:
                found.setdefault(cell.source, []).append((path.stem, rank))
    return found


def original_of(course: Course, part: Part, lessons: list[str]) -> Iterator[NotebookCell]:
    """The cell of these lessons' corrigés that a part repeats, and the cells after that one."""
    for lesson, rank in originals(course).get(part.cell.source, ()):
        if lesson in lessons:
            yield from read_corrige(course, lesson).cells[rank:]
            return


def read_marks(part: Part) -> None:
    """nbgrader's marks, which open and close a region wherever they stand in a line."""
    if re.search(r"(?m)^\s*### *(HASHED )?AUTOTEST", part.cell.source):
        raise ValueError(
            f"la cellule {part.name} contient un AUTOTEST, que seul nbgrader sait développer. "
            "Écrivez des assert à sa place"
        )
    is_unmarked = part.cell.is_code and not _MARK.search(part.cell.source)
    if is_unmarked and _HIDDEN_TO_THE_END.search(part.cell.source):
        marked = _HIDDEN_TO_THE_END.sub(f"### BEGIN {HIDDEN_TESTS}", part.cell.source, count=1)
        part.cell.source = f"{marked}\n### END {HIDDEN_TESTS}"
    shown, region = [], ""
    part.regions = {}
    for number, line in enumerate(part.cell.source.split("\n"), 1):
        mark = _MARK.search(line)
        kind = next(one for one in _REGIONS if one[0] == mark[2][0].upper()) if mark else region
        opens = mark is not None and mark[1].upper() == "BEGIN"
        if mark and region != ("" if opens else kind):
            raise ValueError(f"dans la cellule {part.name}, « {mark[0]} » n'est pas à sa place")
        if kind:
            part.regions.setdefault(kind, set()).add(number)
        else:
            shown.append(line)
        if opens and kind == SOLUTION and part.cell.is_code:
            shown.append(line.removesuffix(line.lstrip()) + STUB)
        if mark:
            region = kind if opens else ""
    if region:
        raise ValueError(f"dans la cellule {part.name}, il manque « END {region} »")
    part.shown = "\n".join(shown).strip("\n").rstrip()
    if part.flag("solution") and SOLUTION not in part.regions:
        part.shown = STUB if part.cell.is_code else ""
    if MARK_SCHEME in part.regions:
        part.hidden.append(f"le barème de {part.name}")


def region_text(part: Part, kind: str) -> str:
    lines = enumerate(part.cell.source.split("\n"), 1)
    inside = [line for number, line in lines if number in part.regions.get(kind, ())]
    return "\n".join(line for line in inside if not _MARK.search(line))
