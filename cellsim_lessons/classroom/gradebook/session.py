"""What `corriger` and `publier` do, from their arguments to the lines that they print."""

import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import mean

from ...common.french import number, plural
from ...tutor.course import Course
from .. import old_files
from ..sheets import Sheet
from . import edits, merge, roster
from .batch import mark_files
from .book import Book, load
from .folder import FIXED, PAGES, STORE, WORKBOOK, lock_on
from .publish import publish
from .results import OUT_OF, Standing
from .workbook import outline

_OFF_SUBJECT = "hors du sujet distribué"


def correct(
    course: Course,
    source: Path,
    output: Path,
    assigned: Sequence[Sheet],
    lists: Sequence[Path],
    near: float | None,
    adding: bool,
    replacing: bool,
) -> str:
    _check_output(source, output, adding or replacing)
    rosters = [*map(roster.read, lists)]
    with tempfile.TemporaryDirectory(prefix="cellsim-") as scratch:

        def opened() -> Book:
            if lock := lock_on(output / WORKBOOK):
                raise ValueError(
                    f"« {output / WORKBOOK} » est ouvert : enregistrez-le, fermez-le et "
                    f"recommencez. Si aucun tableur n'est ouvert, supprimez « {lock} »."
                )
            if adding or (output / STORE).exists():
                book = _stored(course, output, Path(scratch))
            else:
                unlisted = dict.fromkeys([*FIXED, *old_files.results_in(output)], "")
                book = Book(course, Path(scratch), written=unlisted)
            book.batch += 1
            return book

        book = opened()
        listed = [one.name for r in rosters for one in r.pupils]
        known = list(assigned)
        if adding:
            known += [
                s.sheet for s in book.subjects.values() if s.assigned and s.sheet not in known
            ]
            listed = listed or [pupil.name for pupil in Standing(book).register.listed]
        marked = mark_files(source, known, listed, book)
        book = opened()  # the teacher may have saved the workbook meanwhile
        if not adding:
            merge.retire(book, marked)
        for copy, _ in () if assigned else marked:
            copy.doubts.pop(_OFF_SUBJECT, None)  # the manifests were for earlier lessons
        notices = merge.add(book, marked, known, rosters, near)
        standing = Standing(book)
        files = publish(standing, output, new_workbook=True, keep_all=replacing)
    hint = f"Après avoir modifié le classeur : cellsim publier {_quoted(output)}"
    return _printable(*_summary(standing, bool(lists)), *notices, *files, hint)


def republish(course: Course, output: Path) -> str:
    with tempfile.TemporaryDirectory(prefix="cellsim-") as scratch:
        standing = Standing(_stored(course, output, Path(scratch)))
        # The workbook is the teacher's: it is written again only if its rows have become wrong.
        is_stale = outline(standing) != standing.book.outline or not (output / WORKBOOK).exists()
        is_open = (output / WORKBOOK).exists() and lock_on(output / WORKBOOK)
        files = publish(standing, output, new_workbook=is_stale and not is_open, keep_all=False)
    if is_open:
        files.append("Le classeur est ouvert : seul ce qui a été enregistré est publié.")
        if is_stale:
            files.append("Pour mettre ses lignes à jour, fermez-le et publiez à nouveau.")
    return _printable(*_summary(standing, False), *files)


def _check_output(source: Path, output: Path, may_exist: bool) -> None:
    if source.resolve() in (output.resolve(), (output / PAGES).resolve()):
        raise ValueError("choisissez pour --sortie un autre dossier que celui des copies.")
    if output.is_file() or (output / PAGES).is_file():
        raise ValueError(f"--sortie attend un dossier où créer les tableaux et {PAGES}/.")
    for name in reversed(FIXED):
        if (output / name).exists() and not may_exist:
            raise ValueError(
                f"« {output / name} » existe déjà. Choisissez un autre dossier, ou précisez "
                "--ajouter pour compléter cette correction, ou --remplacer pour la refaire."
            )


def _stored(course: Course, output: Path, scratch: Path) -> Book:
    """The book, with what the teacher has typed since."""
    if not (output / STORE).exists() and old_files.results_in(output):
        raise ValueError(
            f"« {output} » n'a pas de fichier {STORE} : il vient d'une version précédente de "
            "cellsim, ou ce fichier a été supprimé. Corrigez une fois toutes ses copies avec "
            f"« cellsim corriger COPIES --sortie {_quoted(output)} --remplacer » : les anciens "
            "résultats seront gardés à part."
        )
    if not (output / STORE).is_file():
        raise ValueError(
            f"« {output} » ne contient pas de correction. Il faut le dossier donné à --sortie "
            "lors d'un premier « cellsim corriger », sans --ajouter."
        )
    book = load(course, output / STORE, scratch)
    edits.read(output / WORKBOOK, book)
    return book


def _summary(standing: Standing, is_list_new: bool) -> Iterator[str]:
    if is_list_new and (listed := standing.register.listed):
        yield f"Liste : {plural(len(listed), 'élève')}, de {listed[0].name} à {listed[-1].name}"
    for subject in standing.subjects:
        copies = [result for result in standing.copies_of(subject) if result.mark is not None]
        if marks := standing.marks_of(subject):
            average = f"moyenne {number(mean(marks), 1)} sur {OUT_OF}"
            yield f"{subject} : {plural(len(copies), 'copie')}, {average}"
        if absent := standing.absent(subject):
            yield f"  sans copie : {', '.join(pupil.name for pupil in absent)}"
        if waiting := sum(len(result.waiting) for result in copies):
            yield f"  {plural(waiting, 'réponse reste', 'réponses restent')} à noter (0 d'ici là)"
    if doubtful := [result for result in standing.results if result.needs_a_look]:
        yield f"{plural(len(doubtful), 'fichier')} à regarder :"
        for result in doubtful:
            subject = f" ({result.copy.subject})" if len(standing.scale) > 1 else ""
            yield f"  {result.name or result.copy.file}{subject} — {result.state}"


def _quoted(path: Path) -> str:
    return f'"{path}"' if " " in str(path) else str(path)


def _printable(*lines: str) -> str:
    """Joins the lines without control codes, which a file's name could send to the terminal."""
    return "\n".join("".join(c if c.isprintable() else " " for c in line) for line in lines)
