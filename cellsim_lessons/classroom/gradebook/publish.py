"""From the marks as they stand to every file of the results folder."""

import json
from pathlib import Path

from ...common.files import zipped
from ..page import render
from . import moodle, tables
from .alike import alike
from .book import Book
from .folder import CLASS, MOODLE, PAGES, REPORT, TABLE, WORKBOOK, Draft
from .names import slug
from .results import OUT_OF, Result, Standing
from .rows import rows_of
from .workbook import new_edition

_OVERWRITE = "  Dans Moodle, cochez la case qui autorise à remplacer des notes plus récentes."


def publish(standing: Standing, output: Path, new_workbook: bool, keep_all: bool) -> list[str]:
    """Writes the results folder, and returns the lines that tell the teacher of its files."""
    book = standing.book
    draft = Draft(output, book)
    if new_workbook:
        draft.write(WORKBOOK, new_edition(book, rows_of(standing)))
    else:
        draft.keep(WORKBOOK)
    for result in sorted(standing.results, key=lambda result: not result.counts_for):
        if result.mark is not None:
            name = f"{PAGES}/{slug(f'{result.name} {result.subject}')}.html"
            result.page = draft.write(name, _pupil_page(result, book))
    report = render(
        "report.html",
        standing=standing,
        alike=alike,
        ABSENT=tables.ABSENT,
        OUT_OF=OUT_OF,
        WORKBOOK=WORKBOOK,
    )
    told = [
        f"Notes :      {output / draft.write(TABLE, tables.by_file(standing))}",
        f"Par élève :  {output / draft.write(CLASS, tables.by_pupil(standing))}",
        f"Rapport :    {output / draft.write(REPORT, report.encode())}",
        f"Classeur :   {output / WORKBOOK}",
    ]
    for subject in standing.subjects:
        if book.subjects[subject].worksheet:
            told += _for_moodle(standing, subject, draft, output)
    aside, saved = draft.commit(keep_all)
    if saved and keep_all:
        told.append(f"La correction précédente est gardée dans « {aside} ».")
    elif saved:
        told.append(f"Votre version de {', '.join(saved)} est gardée dans « {aside} ».")
    return told


def _pupil_page(result: Result, book: Book) -> bytes:
    copy = result.copy
    page = render(
        "pupil.html",
        result=result,
        subject=book.subjects.get(copy.subject),
        feedback=json.loads((book.folder / copy.feedback).read_bytes()) if copy.feedback else {},
        OUT_OF=OUT_OF,
    )
    return page.encode()


def _for_moodle(standing: Standing, subject: str, draft: Draft, output: Path) -> list[str]:
    """Writes the subject's files, and tells of them only if they have changed."""
    worksheet = standing.book.subjects[subject].worksheet
    stem = slug(standing.book.subjects[subject].name)
    left = {
        p: r for (p, key), r in standing.counted.items() if key == subject and r.mark is not None
    }
    shares, comments, pages, zeros = {}, {}, [], []
    holders = {row: standing.register.recorded(row) for row in moodle.participants(worksheet)}
    for listed, pupil in holders.items():
        result = left.get(pupil)
        is_shared = [*holders.values()].count(pupil) > 1  # namesakes, told apart only by half
        if result and is_shared and result.copy.place.number != listed.number:
            continue
        if result and result.mark is not None:
            del left[pupil]
            shares[listed.number] = result.mark / OUT_OF
            if lines := _comments(result):
                comments[listed.number] = lines
            if not result.mark:
                zeros.append(listed.name)
            # Always the same name, so that a second upload replaces the first.
            name = f"{moodle.feedback_folder(listed)}/correction-{stem}.html"
            pages.append((name, draft.files[result.page]))
    files = {f"{kind}.csv": content for kind, content in moodle.filled(worksheet, shares, comments)}
    files["retours.zip"] = zipped(pages)
    written = [draft.write(f"{MOODLE}/{stem}-{name}", content) for name, content in files.items()]
    if not any(map(draft.is_new, written)):
        return []
    told = [f"{'' if rank else 'Moodle :':13}{output / name}" for rank, name in enumerate(written)]
    told.append(_OVERWRITE)
    if not moodle.takes_marks(worksheet):
        told.append("  Ce devoir Moodle n'a pas de note maximale : les notes n'y sont pas portées.")
    elif zeros:
        told.append(f"  Moodle peut ne pas importer un zéro. Vérifiez : {', '.join(zeros)}.")
    if left:
        unsent = ", ".join(map(standing.name, left))
        told.append(f"  Sans ligne certaine dans le formulaire : {unsent}.")
    return told


def _comments(result: Result) -> list[str]:
    edited = [line for line in result.lines if line.edit.comment]
    comments = [f"{line.question.name} : {line.edit.comment}" for line in edited]
    return [result.whole.own.comment, *comments] if result.whole.own.comment else comments
