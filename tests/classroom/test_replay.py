"""What earns a point, what raises a doubt, and what a copy's code cannot do."""

import json
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path

import psutil
import pytest
from copies import code, solved, untouched
from paths import DATA, ROOT
from replays import (
    CHECK,
    DIRS,
    IMPORT,
    RIGHT,
    WITH_DIRS,
    WRONG,
    doubts,
    mark,
    notebook,
    points,
    text,
)

from cellsim_lessons.classroom import sheets
from cellsim_lessons.classroom.marking.script import Script
from cellsim_lessons.common import limits
from cellsim_lessons.course import COURSE
from cellsim_lessons.tutor.notebook.reading import read_notebook

SAMPLES = json.loads((DATA / "replayed_copies.json").read_text(encoding="utf-8"))
STUB = "def voisines(g, i, j):\n    ..."


@pytest.fixture(autouse=True)
def _short_limits(monkeypatch):
    """Both count work, and not time on the wall, so a busy machine changes nothing."""
    monkeypatch.setattr(limits, "SECONDS_AT_FIRST", 0.5)
    monkeypatch.setattr(limits, "WORK_PER_SEARCH", 50_000)


def doing(statement):
    return RIGHT.replace("    cases =", f"    {statement}\n    cases =")


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda sample: sample["name"])
def test_samples_get_what_a_kernel_gives_them(sample):
    assert mark(sample["cells"], sample["exercise"]).exercises[0].passed == sample["earns"]


FREE = {
    "libraries that display": [
        "from tqdm.notebook import tqdm, trange\nimport turtle\nfrom matplotlib.pyplot import *",
        f"{DIRS}\nDIRS = [d for d in tqdm(DIRS, desc='x') for _ in trange(1)]",
        WITH_DIRS.replace("    return", "    figure(); turtle.forward(1)\n    return"),
    ],
    "pylab as a magic": ["%pylab inline", doing("imshow(array(g))")],
    "await, dataclasses and a module that a cell writes": [
        f"%%writefile outils.py\n{DIRS}",
        "import asyncio, dataclasses, outils\n@dataclasses.dataclass\nclass C:\n    d: 'list'\n"
        "DIRS = await asyncio.sleep(0, C(outils.DIRS).d)",
        WITH_DIRS,
    ],
    "a library spoilt": ["import random, sys\nrandom.seed = 1\nsys.stdout = None", RIGHT],
    "pauses": [f"import time\nfor k in range(99): time.sleep(9)\n{DIRS}", WITH_DIRS],
    "pip above the function": [f"pip install numpy\n{RIGHT}"],
    "a question asked until it is answered": [
        "while True:\n    try: n = int(input()); break\n    except Exception: pass",
        RIGHT,
    ],
    "a helper further down, and data reused": [
        *(DIRS, WITH_DIRS.replace("in DIRS", "in meme(DIRS)"), CHECK),
        *("def meme(x): return x", "DIRS = len = None"),
    ],
    "the name reused before the check": [RIGHT, "voisines = voisines([[0]], 0, 0)", CHECK],
    "a helper's stub left below": [
        *("def meme(x): return x", "def meme(x): ...", RIGHT.replace("in cases", "in meme(cases)"))
    ],
    "memory filled": ["x = []\nwhile True: x.append(bytes(10**8))", RIGHT],
}


@pytest.mark.parametrize("accident", FREE)
def test_costs_nothing(accident):
    copy = mark([IMPORT, *FREE[accident]], "voisines")
    assert (points(copy), doubts(copy)) == ("1", [])


def test_an_arrow_prints_whatever_the_systems_encoding(monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    assert points(mark([f"if not print('→'): {DIRS}", WITH_DIRS], "voisines")) == "1"


def test_a_slow_statement_gets_more_time_when_a_point_is_missing(monkeypatch):
    monkeypatch.setattr(limits, "SECONDS_AT_FIRST", 0.05)
    slow = "from time import process_time as t\nfin = t() + 0.5\nwhile t() < fin: pass\nelse: "
    copy = mark([slow + DIRS, WITH_DIRS], "voisines")
    assert (points(copy), doubts(copy)) == ("1", [])


def test_data_made_with_a_wrong_exercise_costs_nothing_more():
    data = (
        "DIRS = [(a - 1, b - 1) for a in range(5) for b in range(5)\n"
        "        if dans_la_grille([[0] * 3] * 3, a, b) and (a, b) != (1, 1)]"
    )
    cells = ["def dans_la_grille(g, i, j): return True", data, WITH_DIRS]
    copy = mark(cells, "dans_la_grille", "voisines")
    assert points(copy) == "01"
    assert copy.exercises[1].code == f"{data}\n\n{WITH_DIRS}"


def test_a_later_exercise_is_never_lent():
    inside = (
        "def dans_la_grille(g, i, j):\n    return any((i, j) in voisines(g, i + 1, j) for _ in 'a')"
    )
    assert points(mark([inside, STUB], "dans_la_grille", "voisines")) == "00"


APPROVED = code(CHECK) | {
    "outputs": [{"data": {"text/html": ["<div>✓ <code>voisines</code> est juste&nbsp;: 40</div>"]}}]
}
DOUBTS = {
    "saved tick": ([WRONG, APPROVED], "0", "affiche ✓", WRONG),
    "markdown": ([STUB, text(f"Voici :\n```python\n{RIGHT}\n```")], "0", "de texte", RIGHT),
    "raw": ([text(RIGHT, "raw")], "0", "de texte", RIGHT),
    "misnamed": ([STUB, RIGHT.replace("voisines", "Voisine")], "0", "Voisine est", "def Voisine("),
    "replaced after its check": ([RIGHT, CHECK, WRONG], "1", "la juste est notée", WRONG),
    "replaced before": ([f"{RIGHT}\n{WRONG}", CHECK], "0", "la fausse est notée", RIGHT),
    "spoilt before its check": ([DIRS, WITH_DIRS, "DIRS.pop()", CHECK], "0", "était juste", "DIRS"),
    "unreadable cell": ([f"{RIGHT}\nprint(("], "1", "Python refuse", "print(("),
}


@pytest.mark.parametrize("case", DOUBTS)
def test_a_doubt_comes_with_its_code(case):
    cells, point, reason, shown = DOUBTS[case]
    copy = mark([IMPORT, *cells], "voisines")
    [doubt] = doubts(copy)
    assert points(copy) == point
    assert reason in doubt.reason
    assert shown in doubt.code


def test_drafts_quotes_and_helpers_raise_no_doubt():
    helper = WRONG.replace("voisines", "voisines2"), "def voisines(*a): return voisines2(*a)"
    assert doubts(mark([IMPORT, text(STUB), *helper, CHECK], "voisines")) == []
    assert doubts(mark([IMPORT, WRONG, CHECK, RIGHT, APPROVED, text(RIGHT)], "voisines")) == []


def test_a_demonstration_runs_only_for_a_cell_that_names_what_it_binds():
    def run(copy):
        handed, names = sheets.pupils_notebook(COURSE, "02-les-voisins"), ["voisines"]
        return {
            name
            for s in Script(COURSE, read_notebook(bytes(copy)), handed, names).plain(())
            for name in s.binds
        }

    assert not {"quartier", "ville", "mecontents"} & run(solved())
    assert {"ville", "mecontents"} <= run(solved().append("print(mecontents)"))
    using = RIGHT.replace("== 1", "== len(quartier) - 3")
    assert points(mark(untouched().append(using))) == "01000"


def test_a_cell_runs_no_program_and_writes_nowhere_else(tmp_path):
    kept, made = tmp_path / "cours.txt", repr(str(tmp_path / "nouveau"))
    kept.write_text("intact", encoding="utf-8")
    cells = [
        f"import os, shutil, subprocess, sys\nouvrir = {f'open({made}, chr(119))'!r}",
        f'!{sys.executable} -c "{{ouvrir}}"',
        "subprocess.run([sys.executable, '-c', ouvrir])",
        "exec(ouvrir)",
        f"os.remove({str(kept)!r})",
        f"shutil.rmtree({str(tmp_path)!r})",
        f"with open('brouillon', 'w') as f: {DIRS}",
    ]
    assert points(mark([*cells, WITH_DIRS], "voisines")) == "1"
    assert [*tmp_path.iterdir()] == [kept]


def test_the_parents_limits_hold_in_the_child(monkeypatch):
    monkeypatch.setattr(limits, "SECONDS_PER_CHECK", 0)
    [one] = mark([RIGHT], "voisines").exercises
    assert "après 0" in one.html
    assert one.mistake == "est trop lente, ou ne s'arrête pas"
    assert "limite de temps" in one.doubts[0].reason


def test_a_search_that_time_cut_short_is_flagged(monkeypatch):
    monkeypatch.setattr(limits, "WORK_PER_SEARCH", 900_000)
    monkeypatch.setattr(limits, "SECONDS_PER_SEARCH", 0)
    [one] = mark([IMPORT, "def voisines(g, i, j): return [(i, j)] * 2"], "voisines").exercises
    assert "presque juste" in one.doubts[0].reason


def test_an_endless_loop_is_no_doubt():
    [one] = mark([doing("while True: pass")], "voisines").exercises
    assert (one.mistake, one.doubts) == ("ne s'arrête pas", ())


@pytest.mark.slow
def test_a_child_that_is_kept_waiting_for_the_processor_is_not_taken_for_slow(monkeypatch):
    """It is suspended for 60 ms after each tick of its processor's clock, as on a busy machine."""
    monkeypatch.setattr(limits, "SECONDS_PER_EXERCISE", 2)
    monkeypatch.setattr(limits, "SECONDS_PER_CHECK", 1.5)
    slow = RIGHT.replace(":\n", ":\n    sum(range(500_000))\n", 1)
    done = threading.Event()

    def let_it_work(child):
        """A turn measured on the wall would be no turn at all if this machine is busy too."""
        before = child.cpu_times()[:2]
        while child.cpu_times()[:2] == before and not done.is_set():
            time.sleep(0.001)

    def starve():
        while not done.is_set():
            for child in psutil.Process().children():
                with suppress(psutil.Error):
                    if "marking.child" in " ".join(child.cmdline()):
                        child.suspend()
                        time.sleep(0.06)
                        child.resume()
                        let_it_work(child)
            time.sleep(0.001)

    thread = threading.Thread(target=starve)
    thread.start()
    try:
        [one] = mark([slow], "voisines").exercises
    finally:
        done.set()
        thread.join()
    assert (one.passed, one.doubts) == (True, ())


def test_a_copy_that_never_ends_is_given_up(monkeypatch):
    monkeypatch.setattr(limits, "SECONDS_PER_COPY", 1)
    monkeypatch.setattr(limits, "SECONDS_AT_FIRST", 0.05)
    with pytest.raises(ValueError, match="dépasse 1 s"):
        mark(["while True: pass"] * 50 + [RIGHT], "voisines")


@pytest.mark.parametrize(
    ("endless", "linux_helps"),
    [
        ("sum(iter(int, 1))", True),
        ("sum(iter(int, 1))", False),
        ("threading.Event().wait()", False),
    ],
)
def test_no_child_outlives_a_killed_command(tmp_path, endless, linux_helps):
    as_elsewhere = "pass" if linux_helps else "child._PR_SET_PDEATHSIG = 0"
    function = doing(
        "import os, pathlib, threading; "
        f"pathlib.Path('pid').write_text(str(os.getpid())); {endless}"
    )
    (tmp_path / "copie").write_bytes(notebook([function]))
    # Only the last resort needs its delay shortened.
    hurry = ""
    if "sum" in endless and not linux_helps:
        hurry = "limits.SECONDS_ORPHANED = 1.6"
    program = (
        f"import sys, tempfile; sys.path.append({str(ROOT / 'tests' / 'helpers')!r})\n"
        f"from cellsim_lessons.common import limits\n{hurry}\ntempfile.tempdir = '.'\n"
        f"import replays\nwith replays.children_with({as_elsewhere!r}):\n"
        "    replays.mark(open('copie', 'rb').read(), 'voisines')"
    )
    command = subprocess.Popen([sys.executable, "-c", program], cwd=tmp_path)
    try:
        while not (pids := [*filter(None, map(Path.read_bytes, tmp_path.rglob("pid")))]):
            assert command.poll() is None
            time.sleep(0.05)
        child = psutil.Process(int(pids[0]))
    finally:
        command.kill()
        command.wait()
    deadline = time.monotonic() + (15 if sys.platform == "linux" else 40)
    while is_alive(child) and time.monotonic() < deadline:
        time.sleep(0.05)
    if survived := is_alive(child):
        child.kill()
    assert not survived


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def test_a_function_with_a_gap_is_told_so_and_given_no_other_cause():
    half = "def voisines(grille, i, j):\n    return [(a, j) for a in range(3) if ...]"
    [one] = mark([IMPORT, half], "voisines").exercises
    assert (one.passed, one.attempted, one.mistake) == (False, True, "n'est pas écrite en entier")
    assert "il reste des" in one.html


def test_the_faulty_line_is_found_and_counted_in_its_cell(monkeypatch):
    monkeypatch.setattr(limits, "WORK_PER_SEARCH", 900_000)
    [one] = mark([IMPORT, f"# essai\n{WRONG}\n{CHECK}"], "voisines").exercises
    assert (one.passed, one.near, one.code) == (False, True, WRONG)
    assert one.slip.startswith("Ligne 4")
    assert "<i>  4  </i>    return" in one.html
    assert not mark(["def voisines(g, i, j): return 1"], "voisines").exercises[0].near
