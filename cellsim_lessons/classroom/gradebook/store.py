"""`donnees.cellsim`, which keeps the book for `--ajouter` and `publier`.

Teachers keep that file: a change to the book's fields takes a new FORMAT, and a migration.
"""

import json
import zipfile
import zlib
from dataclasses import asdict
from pathlib import Path
from typing import Any

from ...common.files import zipped
from ...tutor.checker.sealed import check_format
from ...tutor.course import Course
from ..manifest import manifest, sheet_of
from . import format_1
from .book import Answer, Book, Copy, Entry, Key, Listed, Pupil, Status, Subject, Written
from .places import Place

FORMAT = 2
_INDEX = "correction.json"


def stored(book: Book) -> bytes:
    index = {name: value for name, value in vars(book).items() if name not in ("course", "folder")}
    index |= {
        "format": FORMAT,
        "copies": [*map(asdict, book.copies.values())],
        "accounts": [*book.accounts.items()],
        "ledger": [*book.ledger.items()],
        "subjects": {
            key: vars(subject) | {"sheet": json.loads(manifest([subject.sheet]))}
            for key, subject in book.subjects.items()
        },
    }
    feedback = [(name, (book.folder / name).read_bytes()) for name in _feedback(book)]
    return zipped([(_INDEX, json.dumps(index).encode()), *feedback])


def load(course: Course, path: Path, folder: Path) -> Book:
    try:
        with zipfile.ZipFile(path) as archive:
            index = json.loads(archive.read(_INDEX))
            check_format(version := index.pop("format"), FORMAT)
            for entry in index["subjects"].values():
                [entry["sheet"]] = (sheet_of(course, one) for one in entry["sheet"]["sujets"])
            book = Book(course, folder)
            (format_1.migrate if version == 1 else _fill)(book, index)
            for name in _feedback(book):
                archive.extract(name, folder)
            return book
    except (
        zipfile.BadZipFile,
        zlib.error,
        json.JSONDecodeError,
        LookupError,
        TypeError,
        AttributeError,
    ):
        problem = "Ce fichier est abîmé. Corrigez à nouveau les copies dans un autre dossier."
    except ValueError as error:
        problem = str(error)
    raise ValueError(f"« {path} » est inutilisable. {problem}")


def _feedback(book: Book) -> list[str]:
    return sorted({copy.feedback for copy in book.live_copies()} - {""})


def _fill(book: Book, index: Any) -> None:
    for name in (
        "roster",
        "has_own_list",
        "editions",
        "outline",
        "saved",
        "read",
        "last_edited",
        "doubted",
        "files",
    ):
        setattr(book, name, index[name])
    book.subjects = {key: Subject(**entry) for key, entry in index["subjects"].items()}
    book.pupils = {key: Pupil(*entry) for key, entry in index["pupils"].items()}
    book.accounts = {Listed(*account): pupil for account, pupil in index["accounts"]}
    book.ledger = {Key(*key): Entry(*entry) for key, entry in index["ledger"]}
    book.rows = {key: Written(*entry) for key, entry in index["rows"].items()}
    for entry in index["copies"]:
        copy = book.copies[entry["key"]] = Copy(**entry)
        copy.place, copy.status = Place(*entry["place"]), Status(entry["status"])
        copy.answers = {name: Answer(**answer) for name, answer in entry["answers"].items()}
