"""What each release offered, and what pupils saved with it, still works.

Each release wrote its own folder of tests/data. Only the pictures of 1.0.0 were shrunk, and the
home folder in the workspace of 1.1.0 replaced by `~`. Never edit or regenerate them.
"""

import json
import re
import zipfile

import interface
import nbformat
import numpy as np
import pytest
from copies import corriger
from nbclient import NotebookClient
from paths import DATA
from replays import SEEDED, doubts, mark, points

from cellsim_lessons.classroom import manifest
from cellsim_lessons.classroom.gradebook import store
from cellsim_lessons.course import COURSE
from cellsim_lessons.tutor.checker import sealed, teacher
from cellsim_lessons.tutor.checker.values import fresh

COPIES = {"1.0.0": DATA / "release_1" / "copies", "1.1.0": DATA / "release_1_1" / "mes-lecons"}
# The rule now defaults to the given universe's own, and is still Conway's for anything else.
CORRECTED = {"1.0.0": ("enregistrer_motif", "univers"), "1.1.0": ()}
each_release = pytest.mark.parametrize("release", COPIES)


def frozen(release, name):
    return json.loads(COPIES[release].with_name(name).read_bytes())


@each_release
def test_every_public_name_takes_the_same_calls(release):
    released = frozen(release, "interface.json")["signatures"]
    today = interface.signatures()
    assert released.keys() - today.keys() == set()
    broken = [
        f"{name}: {reason}"
        for name, parameters in released.items()
        if parameters is not None
        for reason in (interface.breaks(parameters, today[name] or []))
    ]
    assert broken == [f"{name}: regle has another default" for name in CORRECTED[release]]


@pytest.mark.parametrize(
    ("function", "reasons"),
    [
        (lambda a, b=1, d=0, *, c=2, e=0: 0, []),
        (lambda a=0, b=1, c=2: 0, []),
        (lambda a, *, c=2: 0, ["b is gone"]),
        (lambda a, d=0, b=1, *, c=2: 0, ["b has moved"]),
        (lambda a, *, b=1, c=2: 0, ["b is passed another way"]),
        (lambda a, b=3, *, c=2: 0, ["b has another default"]),
        (lambda a, b=1, *, c=2, d: 0, ["d is required"]),
    ],
)
def test_a_break_would_be_seen(function, reasons):
    released = interface.parameters(lambda a, b=1, *, c=2: 0)
    assert list(interface.breaks(released, interface.parameters(function))) == reasons


@each_release
def test_every_command_takes_the_same_flags(release):
    for name, released in frozen(release, "interface.json")["commands"].items():
        today = interface.command(name)
        for word, before in released.items():
            assert today[word]["values"] == before["values"], word
            assert today[word]["repeats"] >= before["repeats"], word
        required = [{word for word in each if each[word]["required"]} for each in (today, released)]
        assert required[0] <= required[1]


@each_release
def test_lessons_and_exercises_keep_their_names(release):
    for lesson, headings in frozen(release, "interface.json")["lessons"].items():
        assert COURSE.notebook(lesson).stem == lesson
        assert set(headings) <= {exercise.heading for exercise in COURSE.of_lesson(lesson)}


def outcomes(notebook):
    """By code cell: its errors, whether it shows a picture or a widget, and what it says of
    each function, whatever the words around."""
    found = {}
    for cell in notebook.cells:
        outputs = cell.get("outputs", ())
        data = [output.get("data", {}) for output in outputs]
        text = " ".join(each.get("text/plain", "") for each in data)
        states = re.findall(r"(\w+) (est juste|n'est pas encore (?:juste|écrite))", text)
        checks = bool(re.search(r"(?m)^verifier\(", cell.source))
        found[cell.id] = {
            "errors": [output.ename for output in outputs if output.output_type == "error"],
            "verdicts": states[:1] if checks else sorted(set(states)),
            "shows": any(re.search("image/png|widget-view", str(each)) for each in data)
            and not checks,
        }
    return found


@pytest.mark.slow
@pytest.mark.parametrize(
    "file",
    [path for folder in COPIES.values() for path in sorted(folder.glob("*.ipynb"))],
    ids=lambda path: f"{path.parents[1].name}-{path.stem}",
)
def test_a_saved_lesson_runs_unchanged_with_the_same_verdicts(file, tmp_path):
    notebook = nbformat.read(file, as_version=4)
    saved = outcomes(notebook)
    states = {state for cell in saved.values() for _, state in cell["verdicts"]}
    assert len(states) == 3
    place = {"metadata": {"path": tmp_path}}
    NotebookClient(notebook, allow_errors=True, timeout=180, resources=place).execute()
    assert outcomes(notebook) == saved


@each_release
def test_saved_lessons_are_marked_with_the_same_points(release, tmp_path):
    rows, marks = corriger(COPIES[release], tmp_path / "notes"), frozen(release, "marks.json")
    assert {file: {key: rows[file][key] for key in row} for file, row in marks.items()} == marks
    assert {tuple(row)[:5] for row in rows.values()} == {
        ("Fichier", "Élève", "Leçon", "État", "Note")
    }


@pytest.mark.slow
def test_awkward_copies_keep_their_marks_and_their_doubts():
    for copy in frozen("1.1.0", "seeded_marks.json"):
        if "from numpy import *" in copy["cells"] and np.lib.NumpyVersion(np.__version__) < "2.4.0":
            continue  # these marks are those of a NumPy whose `sum` refuses a generator
        marked = mark(copy["cells"], *SEEDED)
        assert points(marked) == copy["points"], copy["cells"]
        assert [doubt.reason for doubt in doubts(marked)] == copy["doubts"], copy["cells"]


def formats_of(pattern, number):
    """The frozen files that match, by the format number that each bears."""
    return {number(path): path for path in sorted(DATA.glob(pattern))}


def in_json(path):
    return json.loads(path.read_bytes())["format"]


def in_python(path):
    return int(re.search(rb"(?m)^FORMAT = (\d+)", path.read_bytes())[1])


def in_a_store(path):
    return in_json(zipfile.Path(path, "correction.json"))


def test_each_format_up_to_todays_has_a_frozen_sample_that_still_reads(tmp_path):
    """A new FORMAT fails here until a file that it wrote is frozen in tests/data."""
    manifests = formats_of("handout_format_*/sujet.json", in_json)
    files = formats_of("handout_format_*/[!e]*.py", in_python)
    seals = formats_of("handout_format_*/essais-*.py", in_python)
    stores = formats_of("results_format_*/donnees.cellsim", in_a_store)
    for found, module in (
        (manifests, manifest),
        (files, teacher),
        (seals, sealed),
        (stores, store),
    ):
        assert sorted(found) == list(range(1, module.FORMAT + 1)), module.__name__
    for path in files.values():
        written = teacher.read(path, COURSE).exercise
        handed = teacher.read(path.with_name(f"essais-{path.name}"), COURSE).exercise
        sheets = manifest.read_manifest(COURSE, path.parent)
        [marked] = {a.exercise for s in sheets for a in s.assignments if a.name == written.name}
        assert list(marked.cases) == list(written.cases)
        assert list(handed.cases) == list(written.cases[: len(written.cases) - written.secret])
        for exercise in (handed, marked):
            for case in exercise.cases:
                assert exercise.reference(*fresh(case)) == written.reference(*fresh(case))
    for path in stores.values():
        copies = store.load(COURSE, path, tmp_path).copies.values()
        assert any(answer.passed for copy in copies for answer in copy.answers.values())
