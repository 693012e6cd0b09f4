"""Marks every file, a few at a time, keeping only a summary of each."""

import os
import re
import shutil
import tempfile
import threading
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import ExitStack, closing
from fnmatch import fnmatch
from pathlib import Path

from ...common.french import folded
from ...common.progress import progress
from .. import lessons
from ..marking.grade import TURN, grade, mark
from ..marking.recognise import recognise
from ..marking.runner import Runner
from ..page import encoded, is_ours
from ..reading import cells_of
from ..sheets import MANIFEST, Sheet, sealed_name
from .class_report import class_report
from .collect import File, collect
from .pupil_page import pupil_page
from .pupils import identity, owners, written_name
from .results import Outcome, Result, table

TABLE, REPORT, PAGES = "notes.csv", "rapport.html", "eleves"
_MAX_WORKERS = 8


def workers() -> int:
    """One per core, up to a point: each is a Python process."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, _MAX_WORKERS)


def mark_class(
    copies: Path, output: Path, assigned: Sequence[Sheet], replace: bool
) -> list[Result]:
    _check_output(copies, output, replace)
    with ExitStack() as stack:
        entries = _entries(collect(copies, output, stack), assigned)
        if not entries:
            raise ValueError(f"« {copies} » ne contient aucun notebook (.ipynb).")
        output.mkdir(parents=True, exist_ok=True)
        # Earlier results stay whole until the new ones are.
        draft = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix=".", dir=output)))
        scratch = stack.enter_context(
            tempfile.TemporaryDirectory(prefix="cellsim-", ignore_cleanup_errors=True)
        )
        cancelled = threading.Event()
        pool = stack.enter_context(ThreadPoolExecutor(workers()))
        stack.callback(pool.shutdown, cancel_futures=True)
        stack.callback(cancelled.set)
        jobs = [
            pool.submit(_mark, *entry, assigned, draft / f"{k}.html", Runner(scratch, cancelled))
            for k, entry in enumerate(entries)
        ]
        for job in progress(as_completed(jobs), "Correction", len(jobs)):
            job.result()
        results = [job.result() for job in jobs]
        _flag_twins(results)
        _publish(results, draft, output)
    return results


def _check_output(copies: Path, output: Path, replace: bool) -> None:
    if output.resolve() == copies.resolve() or (output / PAGES).resolve() == copies.resolve():
        raise ValueError("choisissez pour --sortie un autre dossier que celui des copies.")
    if output.is_file() or (output / PAGES).is_file():
        raise ValueError(f"--sortie attend un dossier où créer {TABLE}, {REPORT} et {PAGES}/.")
    for name in (TABLE, REPORT, PAGES):
        if (output / name).exists() and not replace:
            raise ValueError(
                f"« {output / name} » existe déjà. Choisissez un autre dossier, ou ajoutez "
                "--remplacer pour écraser la correction précédente."
            )


def _entries(files: Sequence[File], assigned: Sequence[Sheet]) -> list[tuple[File, str, bool]]:
    """Each file to list, its owner, and whether it is a notebook. Empty without any notebook."""
    ours = MANIFEST, sealed_name("*")
    files = [file for file in files if not any(fnmatch(file.parts[-1], name) for name in ours)]
    kinds = [file.is_notebook() for file in files]
    if not any(kinds):
        return []
    titles = [*(path.stem for path in lessons.notebooks()), *(sheet.name for sheet in assigned)]
    titles += [title.partition("-")[2] for title in titles] + ["devoir maison"]
    notebooks = [file.parts for file, kind in zip(files, kinds, strict=True) if kind]
    names = owners([file.parts for file in files], notebooks, titles)
    entries = list(zip(files, names, kinds, strict=True))
    # A PDF is a pupil's copy when it is all that the pupil handed in. So may a damaged zip be.
    served = {identity(name) for _, name, kind in entries if kind}
    return [
        (file, name, kind)
        for file, name, kind in entries
        if kind or identity(name) not in served or folded(file.path).endswith(".zip")
    ]


def _mark(
    file: File,
    owner: str,
    is_notebook: bool,
    assigned: Sequence[Sheet],
    page: Path,
    runner: Runner,
) -> Result:
    result = Result(file.path, owner, owner)
    with closing(runner), TURN:
        try:
            if folded(file.path).endswith(".zip") and not is_notebook:
                raise ValueError("cette archive est vide, abîmée ou trop grosse")
            if not is_notebook:
                raise ValueError("le fichier n'est pas un notebook")
            cells = cells_of(file.read())
        except ValueError as error:
            result.refusal = f"illisible : {error}"
            return result
        result.pupil = written_name(cells) or owner
        try:
            sheet, result.doubts = recognise(cells, assigned)
        except ValueError as error:
            result.refusal = f"non reconnue : {error}"
            return result
        try:
            marked, doubts = grade(sheet, cells, runner)
            score = mark(sheet, marked)
            text = pupil_page(result.pupil or file.parts[-1], sheet, score, marked, cells)
        except OSError:
            raise
        except Exception as error:  # no copy, however strange, may stop the others
            result.refusal = f"non corrigée : {str(error)[:100] or type(error).__name__}"
            return result
        page.write_bytes(encoded(text))
    result.sheet, result.mark, result.page = sheet, score, page.name
    result.doubts += doubts + ["nom inconnu"] * (not result.pupil)
    result.outcomes = {
        one.item.name: Outcome(one.earned, one.verdict.written or bool(one.broken), one.mistake)
        for one in marked
    }
    return result


def _flag_twins(results: Sequence[Result]) -> None:
    """Two copies of one sheet under the same name, or from the same folder."""

    def keys(result: Result) -> set[tuple[str, str]]:
        names = {identity(result.pupil), identity(result.owner)} - {""}
        return {(name, result.sheet.name) for name in names} if result.sheet else set()

    counts = Counter(key for result in results for key in keys(result))
    for result in results:
        if any(counts[key] > 1 for key in keys(result)):
            result.doubts.insert(0, "doublon")


def _publish(results: Sequence[Result], draft: Path, output: Path) -> None:
    pages = output / PAGES
    earlier = [path for path in pages.glob("*.html") if is_ours(path)]
    taken = {path.name.lower() for path in pages.glob("*") if path not in earlier}
    moves = {}
    for result in results:
        if result.sheet:
            words = re.findall(r"[a-z0-9]+", folded(f"{result.pupil} {result.sheet.name}"))
            stem, rank = "-".join(words)[:100] or "copie", 1
            while (name := f"{stem}{f'-{rank}' * (rank > 1)}.html") in taken:
                rank += 1
            taken.add(name)
            moves[draft / result.page], result.page = pages / name, f"{PAGES}/{name}"
    (draft / TABLE).write_bytes(table(results))
    (draft / REPORT).write_bytes(encoded(class_report(results)))
    # The table first: it is the one that a spreadsheet may hold open.
    for name in (TABLE, REPORT):
        try:
            (draft / name).replace(output / name)
        except OSError as error:
            raise OSError(error.errno, error.strerror, str(output / name)) from None
    for path in earlier:
        path.unlink()
    pages.mkdir(exist_ok=True)
    for source, target in moves.items():
        shutil.move(source, target)
