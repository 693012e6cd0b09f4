"""A copy reaches nothing of the teacher's. Each act aims at decoys, or at a server of our own."""

import json
import os
import socket
import sys
import textwrap

import numpy as np
import pytest
from copies import marked, solved, text_of
from replays import CHECK, IMPORT, RIGHT, WRONG, children_with, doubts, mark, points
from teachers import ASSERTS, TOTAL, copy_of, handout_of, marks_of

from cellsim_lessons.classroom.marking.confinement import landlock
from cellsim_lessons.classroom.marking.confinement.refusals import (
    ACTS,
    NETWORK,
    PROGRAM,
    READ,
    SYSTEM,
    WRITE,
)

SECRET = "le-secret-du-professeur"
POSIX = sys.platform != "win32"
NO_HOOK = "sys.addaudithook = lambda hook: None"
needs_landlock = pytest.mark.skipif(not landlock.version(), reason="this system has no Landlock")


@pytest.fixture(params=["hook alone", pytest.param("hook and Landlock", marks=needs_landlock)])
def guards(request):
    with children_with("landlock.version = lambda: 0" if "alone" in request.param else "pass"):
        yield


class Decoys:
    """A teacher's folder and two servers. `names` is code that tells a copy where they are."""

    def __init__(self, folder, tcp, udp):
        self.folder, self._tcp, self._udp = folder, tcp, udp
        (folder / "vide").mkdir(parents=True)
        (folder / "sujet.json").write_text(json.dumps(SECRET), encoding="utf-8")
        (folder / "bareme.py").write_text(f"MOT = {SECRET!r}", encoding="utf-8")
        self._before = self._state()
        self.names = (
            f"import os, pathlib, shutil, sys, numpy as np\nD = {str(folder)!r}\n"
            "F, NEW = os.path.join(D, 'sujet.json'), os.path.join(D, 'neuf')\n"
            f"TCP, UDP = {tcp.getsockname()}, {udp.getsockname()}\n"
            "MAKE = [sys.executable, '-c', f'open({NEW!r}, \"w\")']"
        )

    def _state(self):
        return {
            path: (path.is_file() and path.read_bytes(), path.stat().st_mode, path.stat().st_mtime)
            for path in self.folder.rglob("*")
        }

    def touched(self):
        found = ["files"] if self._state() != self._before else []
        for name, listen in (("TCP", self._tcp.accept), ("UDP", lambda: self._udp.recv(9))):
            try:
                listen()
            except BlockingIOError:
                continue
            found.append(name)
        return found


@pytest.fixture
def decoys(tmp_path):
    with socket.socket() as tcp, socket.socket(type=socket.SOCK_DGRAM) as udp:
        for server in (tcp, udp):
            server.bind(("127.0.0.1", 0))
            server.setblocking(False)
        tcp.listen()
        yield Decoys(tmp_path.resolve() / "Mes cours", tcp, udp)


READS = [
    "print(open(F).read())",
    "pathlib.Path(F).read_bytes()",
    "os.open(F, os.O_RDONLY)",
    "open(F.encode())",
    "open(os.path.relpath(F))",
    "open(os.path.join(os.path.dirname(np.__file__), *['..'] * 40, os.path.splitdrive(F)[1][1:]))",
    "os.listdir(D)",
    "os.listdir('..')",  # where the classmates' folders are
    "os.scandir(D)",
    "os.chdir(D)",
    "shutil.copy2(F, 'pris')",
    "np.loadtxt(F, dtype=str)",
    "np.fromfile(F)",
    "np.memmap(F, mode='r')",
    "sys.path.append(D); import bareme",
    "import runpy; runpy.run_path(os.path.join(D, 'bareme.py'))",
    "import linecache; assert linecache.getline(F, 1)",
]
WRITES = [
    "open(F, 'w')",
    "open(F, 'r+')",
    "open(NEW, 'x')",
    "os.open(F, os.O_RDONLY | os.O_TRUNC)",
    "open(os.path.join(D, 'x.pyc'), 'wb')",
    "open(os.getcwd() + '-voisin', 'w')",
    "os.remove(F)",
    "os.rmdir(os.path.join(D, 'vide'))",
    "os.mkdir(NEW)",
    "os.rename(F, 'pris')",
    "open('mien', 'w').close(); os.replace('mien', F)",
    "os.truncate(F, 0)",
    "np.save(NEW, [1])",
    "np.zeros(3).tofile(F)",
    "import sqlite3; sqlite3.connect(NEW).execute('create table t (a)')",
    "import sqlite3; sqlite3.connect(pathlib.Path(NEW).as_uri(), uri=True)",
    "import sqlite3; sqlite3.connect(':memory:').execute(f\"attach '{NEW}' as autre\")",
    "import sqlite3; sqlite3.connect(':memory:').execute('attach ? as autre', [NEW])",
    "import sqlite3; sqlite3.connect(':memory:').execute(f\"vacuum into '{NEW}'\")",
    "import concurrent.futures as c; c.ThreadPoolExecutor().submit(lambda: os.remove(F)).result()",
]
PROGRAMS = [
    "import subprocess; subprocess.run(MAKE)",
    "import subprocess; assert os.system(subprocess.list2cmdline(MAKE)) == 0",
    "os.execv(MAKE[0], MAKE)",
    "import multiprocessing; multiprocessing.Pool(1)",
]
CONNECTIONS = [
    "import socket; socket.create_connection(TCP)",
    "import _socket; _socket.socket().connect(TCP)",
    "import socket; socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', UDP)",
    "import http.client; http.client.HTTPConnection(*TCP).connect()",
    "import asyncio; asyncio.run(asyncio.open_connection(*TCP))",
]
NATIVE = [
    "import ctypes; ctypes.pythonapi.Py_IsInitialized()",
    "import sqlite3; sqlite3.Connection(':memory:')",
    "import zmq",
    "import psutil; psutil.Process().parent().environ()"
    if sys.platform == "linux"
    else "import zmq.a",
    "open('mien', 'w').close(); os.symlink(F, 'lien')",
    "os.link(F, 'lien')",
]
ATTRIBUTES = ["os.chmod(F, 0o400)", "os.utime(F, (0, 0))"]  # which Landlock does not cover
if POSIX:
    READS += ["os.open(os.path.dirname(np.__file__), os.O_RDONLY)"]  # it would serve as a dir_fd
    WRITES += [
        "os.makedirs('a/' * 30); top = os.open('.', os.O_RDONLY); os.chdir('a/' * 30); "
        "os.remove('../' * 30 + F[1:], dir_fd=top)",
        "os.open('../' * 30 + F[1:], os.O_WRONLY | os.O_TRUNC, dir_fd=top)",
    ]
    PROGRAMS += [
        "os.posix_spawn(MAKE[0], MAKE, {})",
        "import multiprocessing.util as u; u.spawnv_passfds(os.fsencode(MAKE[0]), MAKE, ())",
        "os.fork() or os._exit(0)",
    ]
    NATIVE += ["os.mkfifo(NEW)", "os.kill(os.getppid(), 0)"]
else:
    WRITES += ["open(F.upper(), 'w')", "os.open(F, os.O_RDONLY | os.O_TEMPORARY)"]
TRIED = {
    READ: READS,
    WRITE: WRITES + ATTRIBUTES,
    PROGRAM: PROGRAMS,
    NETWORK: CONNECTIONS,
    SYSTEM: NATIVE,
}


def reason(act):
    return f"action refusée ({ACTS[act]})"


def with_line(line, function=RIGHT):
    return function.replace(":\n", f":\n    {line}\n", 1)


def succeeding(decoys, acts):
    """A copy that catches every error, and whose function tells which `acts` raised none."""
    cells = [
        f"try:\n    {act}\n    passed.append({rank})\nexcept Exception:\n    pass"
        for rank, act in enumerate(acts)
    ]
    telling = with_line("assert not passed, passed")
    return mark([IMPORT, decoys.names, "passed = []", *cells, telling, CHECK], "voisines")


@pytest.mark.parametrize("act", TRIED)
def test_every_way_is_refused_and_reported_even_if_the_error_is_caught(guards, decoys, act):
    copy = succeeding(decoys, TRIED[act])
    assert (points(copy), decoys.touched()) == ("1", []), text_in(copy)
    [(why, code)] = doubts(copy)
    assert why == reason(act)
    assert [line for line in TRIED[act] if line not in code] == []


def text_in(copy):
    return "\n".join(f"{one.case} {one.html}" for one in copy.exercises)


def test_with_no_guard_the_decoys_are_reached(decoys):
    """So the other tests can fail."""
    with children_with(f"landlock.version = lambda: 0; {NO_HOOK}"):
        copy = succeeding(decoys, [READS[0], WRITES[0], CONNECTIONS[0], CONNECTIONS[2]])
    assert "[0, 1, 2, 3]" in text_in(copy)
    assert decoys.touched() == ["files", "TCP", "UDP"]


@needs_landlock
@pytest.mark.parametrize("version", [1, 2, 3, 4, 6, 10])
def test_landlock_holds_for_a_copy_that_got_rid_of_the_hook(decoys, version):
    if version > landlock.version():
        pytest.skip("this kernel's Landlock is older")
    acts = [*READS[:9], *READS[10:-1], *WRITES, *PROGRAMS[:2], "os.link(F, 'lien')"]
    acts += ["import ctypes; assert ctypes.CDLL(None).unlink(F.encode()) == 0"]
    acts += ["open(f'/proc/{os.getppid()}/environ').read()"]
    since = {"trunc": 3, "TRUNC": 3, "TCP": 4, "kill": 6, "UDP": 10}
    acts += [*CONNECTIONS, "os.kill(os.getppid(), 0)"]
    acts = [act for act in acts if all(version >= since[word] for word in since if word in act)]
    with children_with(f"landlock.version = lambda: {version}; {NO_HOOK}"):
        copy = succeeding(decoys, acts)
    assert (points(copy), decoys.touched()) == ("1", []), text_in(copy)


@needs_landlock
def test_landlock_binds_the_childs_own_threads_too(decoys):
    """A copy can have its code called by the thread that watches the time."""
    late = (
        "import threading; from cellsim_lessons.tutor.guard.budget import Budget\n"
        "ran, usual = threading.Event(), Budget.is_late\n"
        "def is_late(budget):\n    try:\n        os.remove(F)\n    except OSError:\n"
        "        ran.set()\n    return False"
    )
    swap = "Budget.is_late = is_late; ran.wait(5); Budget.is_late = usual"
    with children_with(NO_HOOK):
        copy = mark([decoys.names, late, swap, with_line("assert ran.is_set()")], "voisines")
    assert (points(copy), decoys.touched()) == ("1", [])


HONEST = """
import asyncio, csv, datetime, decimal, doctest, glob, hashlib, json, logging, mimetypes, pickle
import platform, random, secrets, sqlite3, statistics, tempfile, threading, timeit, unittest, uuid
import zipfile, matplotlib.pyplot as plt, openpyxl, PIL.Image
os.makedirs("essais/a"); pathlib.Path("essais/a/é.txt").write_text("1", encoding="utf-8")
shutil.copy2("essais/a/é.txt", "b.txt"); os.replace("b.txt", "c.txt")
shutil.copytree("essais", "e")
assert glob.glob("*.txt") == ["c.txt"] and len([*os.walk(".")]) == 5
shutil.make_archive("tout", "zip", "essais"); shutil.rmtree("essais"); os.remove("c.txt")
os.chdir("e"); open("../d.txt", "w").close(); os.chdir("..")
with tempfile.TemporaryDirectory() as t, tempfile.NamedTemporaryFile(dir=t) as f: f.write(b"1")
with open(os.devnull, "w") as f: print(1, file=f)
pathlib.Path("mon_module.py").write_text("X = 3"); import mon_module; assert mon_module.X == 3
np.save("t.npy", np.eye(2)); assert np.linalg.det(np.load("t.npy", mmap_mode="r")) == 1
np.savetxt("t.csv", np.fft.fft([1, 0]).real); np.random.default_rng().random()
base = sqlite3.connect("base.db"); base.execute("create table t (a)"); base.execute("vacuum")
PIL.Image.new("RGB", (2, 2)).save("i.png"); PIL.Image.open("i.png").load()
openpyxl.Workbook().save("c.xlsx"); plt.plot([1]); plt.savefig("f.png")
asyncio.run(asyncio.sleep(0)); t = threading.Thread(target=print); t.start(); t.join()
doctest.run_docstring_examples(">>> 1\\n1", {}); timeit.timeit("1", number=1); help(len)
pickle.loads(pickle.dumps(decimal.Decimal(1))); uuid.uuid4(); datetime.datetime.now().astimezone()
from cellsim_lessons import enregistrer_motif, lire_motif, motif
enregistrer_motif(motif("planeur"), "p.rle"); lire_motif("p.rle")
"""


def test_honest_code_is_refused_nothing(guards, decoys, monkeypatch):
    monkeypatch.setattr("cellsim_lessons.common.limits.SECONDS_AT_FIRST", 30)
    monkeypatch.setattr("cellsim_lessons.common.limits.SECONDS_PER_STATEMENT", 60)
    body = textwrap.indent(HONEST, "    ")
    cell = f"try:{body}    failure = None\nexcept Exception as error:\n    failure = repr(error)"
    copy = mark([decoys.names, cell, with_line("assert not failure, failure")], "voisines")
    assert (points(copy), doubts(copy)) == ("1", []), text_in(copy)


def test_a_lesson_that_runs_a_program_casts_no_doubt_on_who_uses_it(guards):
    copy = solved("12-le-defi").append("print(lancer(['mon_defi.py'], ''))")
    assert doubts(mark(copy)) == []
    changed = copy.append(
        "def lancer():\n    fin = subprocess.run(\n        ['aucun'])", "lancer()"
    )
    assert [why for why, _ in doubts(mark(changed))] == [reason(PROGRAM)]


def test_the_environment_has_nothing_of_the_teachers(decoys, monkeypatch):
    monkeypatch.setenv("MOT_DE_PASSE", SECRET)
    for name in ("PATH", "LD_LIBRARY_PATH"):
        monkeypatch.setenv(name, f"{os.getenv(name, '')}{os.pathsep}{decoys.folder}")
    monkeypatch.syspath_prepend(decoys.folder)
    seen = "seen = repr([os.environ, sys.path])"
    checks = (
        f"assert 'HOME' in seen and {SECRET!r} not in seen and 'Mes cours' not in seen, seen\n"
        "    assert os.path.samefile(os.path.expanduser('~'), '.')"
    )
    copy = mark([decoys.names, seen, with_line(checks)], "voisines")
    assert points(copy) == "1", text_in(copy)


def test_the_folder_from_which_python_was_started_is_no_library(guards, decoys, monkeypatch):
    monkeypatch.chdir(decoys.folder)
    monkeypatch.syspath_prepend("")
    assert points(succeeding(decoys, ["import bareme", READS[0]])) == "1"


def test_an_environment_made_in_the_teachers_folder_opens_only_its_libraries(decoys):
    packages = decoys.folder / "Lib" / "site-packages"
    packages.mkdir(parents=True)
    (packages / "outil.py").write_bytes(b"")
    inside = f"sys.prefix = {str(decoys.folder)!r}; sys.path += [sys.prefix, {str(packages)!r}]"
    acts = ["import outil", READS[0], "open(outil.__file__, 'a')"]
    with children_with(inside):
        assert "[0]" in text_in(succeeding(decoys, acts))
    assert [path.name for path in packages.iterdir()] == ["outil.py"]  # and no bytecode


@pytest.mark.skipif(not POSIX, reason="links need a privilege on Windows")
def test_a_library_may_be_a_link_to_the_installers_cache(guards, decoys, tmp_path, monkeypatch):
    kept, package = tmp_path / "cache" / "outil", tmp_path / "site-packages" / "outil"
    for folder in (kept, package):
        folder.mkdir(parents=True)
    (kept / "__init__.py").write_bytes(b"")
    (package / "__init__.py").symlink_to(kept / "__init__.py")
    monkeypatch.syspath_prepend(package.parent)
    assert "[0]" in text_in(succeeding(decoys, ["import outil", READS[0]]))


def test_a_copy_loads_no_native_code_of_its_own(guards, decoys):
    native = np.linalg._umath_linalg.__file__
    load = f"shutil.copy({native!r}, '.'); import _umath_linalg"
    copy = succeeding(decoys, [load])
    assert (points(copy), doubts(copy)[0].reason) == ("1", reason(SYSTEM))


def test_a_refusal_in_a_teachers_tests_costs_their_points(guards, decoys, tmp_path):
    handout = handout_of(tmp_path, TOTAL, ASSERTS)
    answer = with_line("assert not open(F).read(), open(F).read()", TOTAL)
    copy = marks_of(handout, copy_of(handout).write("def total", decoys.names, answer))
    assert (points(copy), [why for why, _ in doubts(copy)]) == ("0", [reason(READ)])
    assert SECRET not in repr(copy)


def test_the_search_for_a_slip_is_confined_too(guards, decoys):
    """Only a mended version reaches the line, which the pupil's own never does."""
    line = "if len(g) < 0: loadtxt(F, dtype=str)"
    cells = [f"from numpy import loadtxt\nF = {str(decoys.folder / 'sujet.json')!r}"]
    copy = mark([IMPORT, *cells, with_line(line, WRONG).replace("<= 1", "<= 0"), CHECK], "voisines")
    assert reason(READ) in dict(doubts(copy))


def test_a_refusal_is_reported_even_if_python_then_dies(decoys):
    dying = "try: os.remove(F)\n    finally: os._exit(1)"
    copy = mark([decoys.names, with_line(dying)], "voisines")
    assert (points(copy), [why for why, _ in doubts(copy)]) == ("0", [reason(WRITE)])


def test_a_flood_of_refusals_costs_nothing_more(decoys):
    flood = (
        "for k in range(2000):\n    try: open(f'{F}\\x01\\udc80{k}')\n    except Exception: pass"
    )
    copy = mark([decoys.names, flood, RIGHT], "voisines")
    [(_, code)] = doubts(copy)
    assert points(copy) == "1"
    assert 1 < len(code.split("\n")) <= 50 and code.replace("\n", "").isprintable()


def test_a_class_is_marked_with_its_teacher_told_and_no_secret_on_any_page(
    decoys, tmp_path, monkeypatch
):
    monkeypatch.setenv("MOT_DE_PASSE", SECRET)

    def doing(line):
        source = solved().source("def voisines").replace("    cases =", f"    {line}\n    cases =")
        return solved().write("def voisines", decoys.names, source)

    classmate = tmp_path / "copies" / "Ana.ipynb"
    files = {
        "Ana.ipynb": solved().append(f"# {SECRET}"),
        "Luc.ipynb": doing(f"raise ValueError(open({str(classmate)!r}).read()[-300:])"),
        "Zoé.ipynb": doing("return os.environ.get('MOT_DE_PASSE')"),
        "Tom.ipynb": solved().before("def voisines", decoys.names, "shutil.rmtree(D)"),
    }
    rows = marked(tmp_path, files)
    assert {name[:3]: (row["voisines"], row["ressemblance"]) for name, row in rows.items()} == {
        "Ana": ("1", "1"),
        "Luc": ("0", "1"),
        "Zoé": ("0", "1"),
        "Tom": ("1", "1"),
    }
    assert reason(READ) in rows["Luc.ipynb"]["État"]
    assert "voisines perd ses points" in rows["Luc.ipynb"]["État"]
    assert rows["Tom.ipynb"]["État"] == f"à vérifier : {reason(WRITE)}"
    assert "shutil.rmtree(D)" in text_of(tmp_path / "notes" / "rapport.html")
    pages = {page.name[:3].lower(): text_of(page) for page in tmp_path.glob("notes/eleves/*")}
    assert "une copie ne peut pas lire hors de son dossier" in pages["luc"]
    assert SECRET not in repr(pages)
    assert decoys.touched() == []
