"""Marks every file, a few at a time, keeping only a summary of each."""

import json
import re
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

from ...common.progress import progress
from ...tutor.notebook.reading import is_copy, is_script, read_notebook
from ..manifest import MANIFEST
from ..marking.marker import Marker, workers
from ..marking.recognise import NoExercise, recognise
from ..marking.results import MarkedCopy
from ..sheets import Sheet
from . import capytale, names
from .book import Answer, Book, Copy, digest
from .collect import File, collect
from .places import Parts, is_common, names_an_owner, places

_DOCUMENT = re.compile(r"(?i).*\.(pdf|docx?|odt|pages|rtf|7z|rar)")
_BESIDE = re.compile(rf"(?i).*\.(csv|xlsx?|ods)|{re.escape(MANIFEST)}|essais-.*|cellsim_lessons.*")


class Marked(NamedTuple):
    copy: Copy
    sheet: Sheet | None = None
    is_notebook: bool = False  # it could be read as one, whether or not it answers a sheet


def mark_files(
    source: Path, assigned: Sequence[Sheet], listed: Sequence[str], book: Book
) -> list[Marked]:
    """Returns the copies to list. Their HTML is kept in `book`, but they are not added to it."""
    with ExitStack() as stack:
        # A late copy may be given by its pupil's own folder or zip.
        above = source.resolve().parts[-1 - source.is_file() :]
        owner = [p for p in above if names_an_owner(p, listed) and not is_copy(p, b"")][:1]
        files = [file._replace(parts=(*owner, *file.parts)) for file in collect(source, stack)]
        accounts = capytale.accounts(files)
        files = [file for file in files if accounts.get(file.parts, file)]
        marker = stack.enter_context(Marker(book.course))
        pool = stack.enter_context(ThreadPoolExecutor(workers()))
        stack.callback(pool.shutdown, cancel_futures=True)
        stack.callback(marker.cancel)
        jobs = {
            k: pool.submit(_mark, file, assigned, marker, book)
            for k, file in enumerate(files)
            if file.is_copy
        }
        for job in progress(as_completed(jobs.values()), "Correction", len(jobs)):
            job.result()
    marked = [jobs[k].result() if k in jobs else _other(file) for k, file in enumerate(files)]
    # A script that is text, and answers no sheet, is a pupil's module.
    typed = {
        file.parts: one.copy.typed
        for file, one in zip(files, marked, strict=True)
        if one.sheet or (file.is_copy and (not is_script(file.path) or b"\0" in file.start()))
    }
    found = places([file.parts for file in files], typed, _titles(book, assigned), listed)
    for file, one, place in zip(files, marked, found, strict=True):
        one.copy.place = accounts.get(file.parts) or place
    kept = list(_to_list(files, marked, set(typed)))
    if not kept or not (typed or book.copies):
        raise ValueError(f"« {source} » ne contient aucun notebook (.ipynb).")
    return kept


def _titles(book: Book, assigned: Sequence[Sheet]) -> list[str]:
    """The words of a file's name that name its subject, and so not its owner."""
    titles = [*(path.stem for path in book.course.notebooks()), *(sheet.name for sheet in assigned)]
    return [*titles, *(title.partition("-")[2] for title in titles), "devoir maison"]


def _other(file: File) -> Marked:
    refusal = "illisible : " + (file.problem or "le fichier n'est pas un notebook")
    return Marked(Copy(file.path, digest(f"{file.parts[-1]} {file.size}"), refusal=refusal))


def _mark(file: File, assigned: Sequence[Sheet], marker: Marker, book: Book) -> Marked:
    copy, sheet, notebook, failure = _other(file).copy, None, None, "illisible"
    try:
        content = file.read()
        copy.content = digest(content)
        notebook = read_notebook(content, file.path)
        copy.typed, failure = names.written_name(notebook.cells), "non reconnue"
        sheet, doubts = recognise(book.course, notebook, assigned)
        failure = "non corrigée"
        _summarise(copy, marker.mark(sheet, notebook), book.folder)
        copy.refusal, copy.doubts = "", dict.fromkeys(doubts, "") | copy.doubts
    except ValueError as error:
        copy.refusal = f"{failure} : {error}"
        copy.is_worked = notebook is not None and not isinstance(error, NoExercise)  # presumably
    return Marked(copy, sheet, notebook is not None)


def _summarise(copy: Copy, marked: MarkedCopy, folder: Path) -> None:
    copy.doubts, copy.is_worked = dict(marked.doubts), marked.is_worked
    for one in marked.exercises:
        copy.answers[one.name] = Answer(
            text=one.code if one.attempted else "",
            attempted=one.attempted,
            passed=one.passed,
            near=one.near,
            mistake=one.mistake,
            slip=one.slip,
            doubts=dict(one.doubts),
            tally=one.tally,
            group=one.behaviour and digest(one.behaviour),
            case=one.case,
        )
    for rank, statement, answer, _ in marked.questions:
        copy.answers[str(rank)] = Answer(answer, statement, bool(answer))
    html = json.dumps({one.name: one.html for one in marked.exercises})
    copy.feedback = digest(f"{copy.file} {html}")
    (folder / copy.feedback).write_bytes(html.encode())


def _to_list(files: Sequence[File], marked: list[Marked], copies: set[Parts]) -> Iterator[Marked]:
    """Copies and unread archives are listed. Another file is, if it is all that a pupil sent."""
    answering = [one for one in marked if one.sheet]
    owners, others = [], []
    for file, one in zip(files, marked, strict=True):
        if one.sheet and is_script(file.path) and any(_exports(o, one) for o in answering):
            continue
        if one.is_notebook and not one.sheet and not one.copy.is_worked and file.parts in copies:
            others.append(one)  # a lecture or a scratch notebook
        elif file.parts in copies or file.problem:
            owners.append(one.copy)
            yield one
        elif _may_be_work(file, one.copy):
            others.append(one)
    for one in sorted(
        others, key=lambda o: not (o.is_notebook or _DOCUMENT.fullmatch(o.copy.file))
    ):
        # Beside an untouched notebook, a document may well be the work.
        rivals = owners
        if _DOCUMENT.fullmatch(one.copy.file):
            rivals = [other for other in owners if other.is_worked or other.refusal]
        if not any(_is_from(one.copy, other) for other in rivals):
            owners.append(one.copy)
            yield one


def _may_be_work(file: File, copy: Copy) -> bool:
    """Whether a pupil may have sent this file, since platforms add files of their own."""
    name = copy.place.name
    if copy.place.kind == "account" or (copy.place.kind == "folder" and not is_common(name)):
        return True
    is_named = name[:1].isupper() and not is_common(name) and not _BESIDE.fullmatch(file.parts[-1])
    return is_named or bool(_DOCUMENT.fullmatch(copy.file))


def _is_from(copy: Copy, other: Copy) -> bool:
    one, two = copy.place, other.place
    if "account" in (one.kind, two.kind):
        return one == two
    if not one.name:
        return not two.name and copy.typed in ("", other.typed)
    return one.name == two.name or any(names.same(one.name, n) for n in (two.name, other.typed))


def _exports(notebook: Marked, script: Marked) -> bool:
    """Whether the script adds nothing to its owner's notebook."""
    (whole, sheet, _), (part, other, _) = notebook, script
    if is_script(whole.file) or whole.refusal or sheet != other or not _is_from(part, whole):
        return False
    return all(whole.answers[name].passed for name, one in part.answers.items() if one.passed)
