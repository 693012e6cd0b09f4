"""Marking against executing every copy whole with nbclient, as nbgrader does.

python benchmarks/marking.py [--lecon 02] [--complet] [--classe]
"""

import argparse
import copy
import csv
import os
import random
import re
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from time import perf_counter, sleep

import nbformat
import psutil
from nbclient import NotebookClient

from cellsim_lessons.classroom.marking.marker import workers
from cellsim_lessons.common.french import number
from cellsim_lessons.course import COURSE

CLASS = 35


def make_class(lesson, folder, count):
    """Of the exercises, 70 % are right, 20 % wrong and 10 % untouched."""
    draw = random.Random(1)
    corrige = nbformat.read(COURSE.corrige(lesson.stem), as_version=4)
    blank = nbformat.read(lesson, as_version=4)
    for rank in range(count):
        notebook = copy.deepcopy(blank)
        for cell, solved in zip(notebook.cells, corrige.cells, strict=True):
            if "exercice" in cell.metadata.get("tags", ()):
                wrong = solved.source.replace("return ", "return not ")
                cell.source = draw.choices([solved.source, wrong, cell.source], [7, 2, 1])[0]
                cell.source += f"\n# copie {rank}"  # no two copies share their answers' text
        (folder / f"eleve {rank:03}").mkdir(parents=True)
        nbformat.write(notebook, folder / f"eleve {rank:03}" / lesson.name)
    return folder


def mark(copies, count):
    """Seconds, processor seconds, peak memory with the children's, and the rows of notes.csv."""
    output = copies.with_name(f"{copies.name}-notes")
    command = [sys.executable, "-m", "cellsim_lessons", "corriger", copies, "--sortie", output]
    start, used, parent, child = perf_counter(), sum(os.times()[2:4]), 0, 0
    process = psutil.Popen(command, stdout=subprocess.DEVNULL)
    while process.poll() is None:
        with suppress(psutil.Error):
            parent = max(parent, process.memory_info().rss)
            for member in process.children(recursive=True):
                if "corriger" not in member.cmdline():  # until it starts, it mirrors its parent
                    child = max(child, member.memory_info().rss)
        sleep(0.1)
    seconds, used = perf_counter() - start, sum(os.times()[2:4]) - used
    with (output / "notes.csv").open(encoding="utf-8-sig") as file:
        rows = {copies / row["Fichier"]: row for row in csv.DictReader(file, delimiter=";")}
    marks = [row["Note"] for row in rows.values()]
    assert len(marks) == count and all(marks) and len(set(marks)) > 1
    return seconds, used, parent + workers() * child, rows


def execute(path):
    """The exercises that `verifier` calls right."""
    notebook = nbformat.read(path, as_version=4)
    NotebookClient(
        notebook,
        allow_errors=True,
        extra_arguments=["--IPKernelApp.log_level=CRITICAL"],
        resources={"metadata": {"path": path.parent}},
    ).execute()
    return set(re.findall(r"✓ (\w+) est juste", str(notebook)))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--lecon", default="02")
    parser.add_argument("--complet", action="store_true", help="nbclient sur les 35 copies")
    parser.add_argument("--classe", action="store_true", help="sans les 350 copies")
    args = parser.parse_args()
    lesson = COURSE.notebook(args.lecon)
    sample = CLASS if args.complet else min(CLASS, 4 * workers())
    print(f"Leçon {lesson.stem}, {workers()} copies à la fois de part et d'autre.")
    with tempfile.TemporaryDirectory() as folder:
        small = make_class(lesson, Path(folder, "35"), CLASS)
        ours, used, memory, rows = mark(small, CLASS)
        start, before = perf_counter(), sum(os.times()[:4])
        with ThreadPoolExecutor(workers()) as pool:
            verdicts = list(pool.map(execute, sorted(rows)[:sample]))
        peer = (perf_counter() - start) * CLASS / sample
        peer_used = (sum(os.times()[:4]) - before) * CLASS / sample
        names = [exercise.name for exercise in COURSE.of_lesson(lesson.stem)]
        for path, right in zip(sorted(rows), verdicts, strict=False):
            assert all((rows[path][name] != "0") == (name in right) for name in names), path
        how = "" if sample == CLASS else f" (extrapolé de {sample} copies)"
        print(f"35 copies : cellsim {number(ours, 1)} s, nbclient {number(peer, 1)} s{how}")
        print(f"  {number(peer / ours, 1)} fois plus rapide", flush=True)
        if used:  # not measured on Windows
            print(f"  {number(peer_used / used, 1)} fois moins de temps de processeur", flush=True)
        if args.classe:
            return
        longer, used_more, more, _ = mark(
            make_class(lesson, Path(folder, "350"), 10 * CLASS), 10 * CLASS
        )
    print(f"350 copies : {number(longer, 1)} s")
    print(f"  {number(longer / ours, 1)} fois le temps de 35")
    if used:
        print(f"  {number(used_more / used, 1)} fois son temps de processeur")
    print(f"  mémoire : {more >> 20} Mo, contre {memory >> 20} Mo (× {number(more / memory, 2)})")


if __name__ == "__main__":
    main()
