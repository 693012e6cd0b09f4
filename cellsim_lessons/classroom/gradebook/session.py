"""What `corriger` and `publier` do, from their arguments to the lines that they print."""

import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from ...tutor.course import Course
from .. import old_files
from ..sheets import Sheet, lessons
from . import edits, intake, lists, roster, rows, store
from .batch import Marked, mark_files
from .book import Book
from .changes import Snapshot, changes
from .folder import FIXED, PAGES, STORE, WORKBOOK, held, lock_on
from .publish import publish
from .pupils import Register
from .results import Standing


class Options(NamedTuple):
    assigned: Sequence[Sheet]  # from the manifests
    lessons: Sequence[str]  # the only lessons that count, if any is named
    lists: Sequence[Path]
    near: float | None
    adding: bool
    replacing: bool


def correct(course: Course, source: Path, output: Path, options: Options) -> str:
    _check_output(source, output)
    rosters = [*map(roster.read, options.lists)]
    if options.adding and not output.is_dir():
        raise _no_marking(output)
    with held(output), tempfile.TemporaryDirectory(prefix="cellsim-") as scratch:
        book = _opened(course, output, Path(scratch), options)
        before = Snapshot(Standing(book))
        notices = _read_closed(output / WORKBOOK, book)  # a bad cell is told before the long wait
        known, listed = list(options.assigned), [row.name for r in rosters for row in r.pupils]
        if options.adding:
            known += _remembered(book, options.assigned)
            listed += [book.pupils[pupil].name for pupil in book.roster]
        marked = mark_files(source, known, listed, book)
        notices += _read_closed(output / WORKBOOK, book)  # the teacher may have saved it meanwhile
        answered, told = _file(book, marked, rosters, known, options)
        standing = Standing(book)
        files = publish(standing, output, new_workbook=True, keep_all=options.replacing)
    hint = f"Après avoir modifié le classeur : cellsim publier {_quoted(output)}"
    return _printable(
        *dict.fromkeys(notices), *told, *changes(before, standing, answered), *files, hint
    )


def republish(course: Course, output: Path) -> str:
    if not output.is_dir():
        raise _no_marking(output)
    with held(output), tempfile.TemporaryDirectory(prefix="cellsim-") as scratch:
        book = _stored(course, output, Path(scratch))
        before = Snapshot(Standing(book))
        is_latest, notices = edits.read(output / WORKBOOK, book)
        standing = Standing(book)
        # The workbook is the teacher's: it is written again only if its rows have become wrong.
        is_stale = not is_latest or rows.outline(rows.rows_of(standing)) != book.outline
        is_open = (output / WORKBOOK).exists() and lock_on(output / WORKBOOK)
        files = publish(standing, output, new_workbook=is_stale and not is_open, keep_all=False)
    if is_open:
        files.append("Le classeur est ouvert : seul ce qui a été enregistré est publié.")
        if is_stale:
            files.append("Pour mettre ses lignes à jour, fermez-le et publiez à nouveau.")
    return _printable(*notices, *changes(before, standing), *files)


def _file(
    book: Book,
    marked: Sequence[Marked],
    rosters: Sequence[roster.Roster],
    known: Sequence[Sheet],
    options: Options,
) -> tuple[list[str], list[str]]:
    """Returns the subjects that the run is about, and its notices. No other subject is changed."""
    if not options.adding:
        intake.retire(book)
    notices = lists.enrol(book, rosters)
    register = Register(book, [row for one in rosters if one.worksheet for row in one.pupils])
    named = _named(book.course, options)
    answered = intake.take_in(book, marked, register, named, vote=not options.lessons)
    for key, sheet in answered.items():
        subject = book.subjects[key]
        if sheet in known:
            subject.sheet, subject.exercises, subject.assigned = sheet, sheet.names, True
        if options.near is not None:
            subject.near = options.near
    notices += lists.attach(book, rosters, answered)
    if rosters:
        lists.attribute_again(book)
    return [*answered], notices


def _named(course: Course, options: Options) -> list[Sheet]:
    """The sheets that the options allow. With none, all are allowed."""
    if not options.lessons:
        return list(options.assigned)
    sheets = lessons(course) | {sheet.name: sheet for sheet in options.assigned}
    return [
        one
        for name, one in sheets.items()
        if name in options.lessons or name not in lessons(course)
    ]


def _remembered(book: Book, given: Sequence[Sheet]) -> Iterator[Sheet]:
    """The sheets of earlier manifests, unless one is given again, whole or with exercises cut."""
    for sheet in (subject.sheet for subject in book.subjects.values() if subject.assigned):
        if not any(new.name == sheet.name and {*new.names} <= {*sheet.names} for new in given):
            yield sheet


def _check_output(source: Path, output: Path) -> None:
    if source.resolve() in (output.resolve(), (output / PAGES).resolve()):
        raise ValueError("choisissez pour --sortie un autre dossier que celui des copies.")
    if output.is_file() or (output / PAGES).is_file():
        raise ValueError(f"--sortie attend un dossier où créer les tableaux et {PAGES}/.")


def _opened(course: Course, output: Path, scratch: Path, options: Options) -> Book:
    for name in reversed(FIXED):
        if (output / name).exists() and not (options.adding or options.replacing):
            raise ValueError(
                f"« {output / name} » existe déjà. Choisissez un autre dossier, ou précisez "
                "--ajouter pour compléter cette correction, ou --remplacer pour la refaire."
            )
    if options.adding or (output / STORE).exists():
        return _stored(course, output, scratch)
    return Book(
        course, scratch, files={name: [] for name in [*FIXED, *old_files.results_in(output)]}
    )


def _stored(course: Course, output: Path, scratch: Path) -> Book:
    if not (output / STORE).exists() and old_files.results_in(output):
        raise ValueError(
            f"« {output} » n'a pas de fichier {STORE} : il vient d'une version précédente de "
            "cellsim, ou ce fichier a été supprimé. Corrigez une fois toutes ses copies avec "
            f"« cellsim corriger COPIES --sortie {_quoted(output)} --remplacer » : les anciens "
            "résultats seront gardés à part."
        )
    if not (output / STORE).is_file():
        raise _no_marking(output)
    return store.load(course, output / STORE, scratch)


def _no_marking(output: Path) -> ValueError:
    return ValueError(
        f"« {output} » ne contient pas de correction. Il faut le dossier donné à --sortie "
        "lors d'un premier « cellsim corriger », sans --ajouter."
    )


def _read_closed(workbook: Path, book: Book) -> list[str]:
    if lock := lock_on(workbook):
        raise ValueError(
            f"« {workbook} » est ouvert : enregistrez-le, fermez-le et recommencez. Si aucun "
            f"tableur n'est ouvert, supprimez « {lock} »."
        )
    # With no edition yet, a workbook there is not this book's.
    return edits.read(workbook, book).notices if book.editions else []


def _quoted(path: Path) -> str:
    return f'"{path}"' if " " in str(path) else str(path)


def _printable(*lines: str) -> str:
    """Joins the lines without control codes, which a file's name could send to the terminal."""
    return "\n".join("".join(c if c.isprintable() else " " for c in line) for line in lines)
