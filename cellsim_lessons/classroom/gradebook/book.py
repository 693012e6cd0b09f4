"""All that a marking knows, and the file that keeps it for `--ajouter` and `publier`.

Teachers keep that file: the fields below are its format, and a change takes a new FORMAT.
"""

import hashlib
import json
import zipfile
import zlib
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from ...common.files import zipped
from ...tutor.checker.sealed import check_format
from ...tutor.course import Course
from ..manifest import manifest, sheet_of
from ..sheets import Sheet
from .places import Place

FORMAT = 1
WHOLE = ""  # in place of a question, for what the teacher says of a whole copy
_INDEX = "correction.json"


def digest(content: str | bytes) -> str:
    data = content if isinstance(content, bytes) else content.encode(errors="replace")
    return hashlib.sha256(data).hexdigest()[:12]


@dataclass
class Answer:
    text: str = ""
    statement: str = ""  # of an open question
    attempted: bool = False
    passed: bool = False
    near: bool = False
    mistake: str = ""  # completes « la fonction … »
    slip: str = ""  # the line to change
    doubts: dict[str, str] = field(default_factory=dict)  # each reason, with its code


@dataclass
class Copy:
    file: str
    content: str  # a digest
    batch: int  # which run of `corriger` brought it
    place: Place = field(default_factory=Place)
    typed: str = ""
    subject: str = ""  # for a refused copy, the likeliest
    refusal: str = ""  # why it has no automatic mark
    doubts: dict[str, str] = field(default_factory=dict)
    answers: dict[str, Answer] = field(default_factory=dict)
    retired: bool = False  # replaced, and kept only to hand on the teacher's edits

    @property
    def key(self) -> str:
        return digest(f"{self.file}\n{self.content}")


class Override(NamedTuple):
    points: float | None = None
    comment: str = ""
    about: str = ""  # a digest of the answer that the teacher saw


class Choice(NamedTuple):
    owner: str = ""
    keep: bool | None = None
    batch: int = 0  # the last one when the teacher chose


class Listed(NamedTuple):
    name: str
    number: str = ""  # in Moodle's worksheet
    email: str = ""
    group: str = ""


@dataclass
class Subject:
    sheet: Sheet
    assigned: bool = False  # it comes from a manifest
    near: float = 0  # the share of the points for an answer that is nearly right
    worksheet: list[list[str]] = field(default_factory=list)  # Moodle's, with its headings


@dataclass
class Book:
    course: Course
    folder: Path  # a temporary one, with the HTML of each copy
    batch: int = 0
    subjects: dict[str, Subject] = field(default_factory=dict)
    copies: dict[str, Copy] = field(default_factory=dict)
    roster: list[Listed] = field(default_factory=list)
    # What the teacher typed: by copy and question, by copy, and by subject and question.
    edits: dict[str, dict[str, Override]] = field(default_factory=dict)
    choices: dict[str, Choice] = field(default_factory=dict)
    scale: dict[str, dict[str, tuple[float, bool]]] = field(default_factory=dict)
    written: dict[str, str] = field(default_factory=dict)  # our files, with their digests
    outline: str = ""  # of the workbook, as last written

    def feedback(self, copy: Copy) -> dict[str, str]:
        """The code and verdict of each exercise as HTML, by the exercise's name."""
        return {} if copy.refusal else json.loads((self.folder / copy.key).read_bytes())

    def keep_feedback(self, copy: Copy, html: dict[str, str]) -> None:
        (self.folder / copy.key).write_bytes(json.dumps(html).encode())


def stored(book: Book) -> bytes:
    index = {
        "format": FORMAT,
        **{name: value for name, value in vars(book).items() if name not in ("course", "folder")},
        "copies": [*map(asdict, book.copies.values())],
        "subjects": {
            name: vars(subject) | {"sheet": json.loads(manifest([subject.sheet]))}
            for name, subject in book.subjects.items()
        },
    }
    feedback = [(key, (book.folder / key).read_bytes()) for key in _with_feedback(book)]
    return zipped([(_INDEX, json.dumps(index).encode()), *feedback])


def load(course: Course, path: Path, folder: Path) -> Book:
    try:
        with zipfile.ZipFile(path) as archive:
            index = json.loads(archive.read(_INDEX))
            check_format(index["format"], FORMAT)
            book = _book(course, index, folder)
            for key in _with_feedback(book):
                if not (folder / key).exists():  # else the copy has just been marked again
                    (folder / key).write_bytes(archive.read(key))
            return book
    except (zipfile.BadZipFile, zlib.error, json.JSONDecodeError, LookupError, TypeError):
        problem = "Ce fichier est abîmé. Corrigez à nouveau les copies dans un autre dossier."
    except ValueError as error:
        problem = str(error)
    raise ValueError(f"« {path} » est inutilisable. {problem}")


def _with_feedback(book: Book) -> list[str]:
    return [key for key, copy in book.copies.items() if not (copy.refusal or copy.retired)]


def _book(course: Course, index: Any, folder: Path) -> Book:
    book = Book(course, folder, index["batch"], roster=[Listed(*row) for row in index["roster"]])
    for name, entry in index["subjects"].items():
        [sheet] = (sheet_of(course, one) for one in entry["sheet"]["sujets"])
        book.subjects[name] = Subject(**entry | {"sheet": sheet})
    for entry in index["copies"]:
        answers = {name: Answer(**answer) for name, answer in entry["answers"].items()}
        copy = Copy(**entry | {"place": Place(*entry["place"]), "answers": answers})
        book.copies[copy.key] = copy
    for key, edits in index["edits"].items():
        book.edits[key] = {question: Override(*edit) for question, edit in edits.items()}
    for name, scale in index["scale"].items():
        book.scale[name] = {question: tuple(weight) for question, weight in scale.items()}
    book.choices = {key: Choice(*choice) for key, choice in index["choices"].items()}
    book.written, book.outline = dict(index["written"]), index["outline"]
    return book
