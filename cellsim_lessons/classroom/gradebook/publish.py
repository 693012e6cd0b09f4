"""From the marks as they stand to every file of the results folder."""

from pathlib import Path

from ...common.files import zipped
from ..page import render
from . import moodle, tables
from .alike import alike
from .book import Book, stored
from .folder import CLASS, MOODLE, PAGES, REPORT, TABLE, WORKBOOK, Draft
from .names import slug
from .results import OUT_OF, Result, Standing, common_mistakes
from .workbook import outline, workbook


def publish(standing: Standing, output: Path, new_workbook: bool, keep_all: bool) -> list[str]:
    """Writes the results folder, and returns the lines that tell the teacher of its files."""
    book = standing.book
    draft = Draft(output, book.written)
    if new_workbook:
        draft.write(WORKBOOK, workbook(standing))
        book.outline = outline(standing)
    else:
        draft.keep(WORKBOOK)
    for result in sorted(standing.results, key=lambda result: not result.counts_for):
        if result.mark is not None:
            name = f"{PAGES}/{slug(f'{result.name} {result.copy.subject}')}.html"
            result.page = draft.write(name, _pupil_page(result, book))
    report = render(
        "report.html",
        standing=standing,
        alike=alike,
        common_mistakes=common_mistakes,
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
    book.written = draft.written
    aside, saved = draft.commit(stored(book), keep_all)
    if saved and keep_all:
        told.append(f"La correction précédente est gardée dans « {aside} ».")
    elif saved:
        told.append(f"Votre version de {', '.join(saved)} est gardée dans « {aside} ».")
    return told


def _pupil_page(result: Result, book: Book) -> bytes:
    subject, feedback = book.subjects.get(result.copy.subject), book.feedback(result.copy)
    page = render("pupil.html", result=result, subject=subject, feedback=feedback, OUT_OF=OUT_OF)
    return page.encode()


def _for_moodle(standing: Standing, subject: str, draft: Draft, output: Path) -> list[str]:
    worksheet = standing.book.subjects[subject].worksheet
    given, sent, feedback = {}, set(), []
    for listed in moodle.participants(worksheet):
        pupil = standing.register.participant(listed)
        result = standing.counted.get((pupil, subject)) if pupil else None
        if result and result.mark is not None:
            sent.add(pupil)
            given[listed.number] = result.mark / OUT_OF, _comments(result)
            # Always the same name, so that a second upload replaces the first.
            name = f"{moodle.feedback_folder(listed)}/correction-{slug(subject)}.html"
            feedback.append((name, draft.files[result.page]))
    marks = draft.write(f"{MOODLE}/{slug(subject)}-notes.csv", moodle.filled(worksheet, given))
    pages = draft.write(f"{MOODLE}/{slug(subject)}-retours.zip", zipped(feedback))
    told = [f"Moodle :     {output / marks}", f"             {output / pages}"]
    if not moodle.takes_marks(worksheet):
        told.append("  Ce devoir Moodle n'a pas de note maximale : les notes n'y sont pas portées.")
    if left := [
        pupil.name or pupil.apart
        for (pupil, name), result in standing.counted.items()
        if name == subject and result.mark is not None and pupil not in sent
    ]:
        told.append(f"  Sans ligne certaine dans le formulaire Moodle : {', '.join(left)}.")
    return told


def _comments(result: Result) -> list[str]:
    edited = [line for line in result.lines if line.edit.comment]
    comments = [f"{line.question.name} : {line.edit.comment}" for line in edited]
    return [result.whole.edit.comment, *comments] if result.whole.edit.comment else comments
