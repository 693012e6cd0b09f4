"""`enregistrer_script`: the scripts are really run, in another Python."""

import errno
import subprocess
import sys
import venv
from pathlib import Path

import pytest
from pupil import run

from cellsim_lessons import defis, enregistrer_script
from cellsim_lessons.course.exercises import lesson_12


def launched(script, given, *options):
    command = [sys.executable, *options, script]
    done = subprocess.run(command, input=given, capture_output=True, timeout=60, check=False)
    assert done.returncode == 0, done.stderr
    return done.stdout.decode().splitlines(), done.stderr.decode(errors="replace")


def echo(word):
    return run(f"def f(texte):\n    return {word!r}")["f"]


def test_a_script_carries_all_that_it_needs_and_no_more(tmp_path):
    names = run("""
        import math as m
        from collections import Counter
        from functools import cache
        from random import choice, random
        STEPS, START, SPAN = {(0, 1), (1, 0)}, 1, range(3)
        mots = object()  # a local of the same name is not this one

        @cache
        def fact(n, last=START):
            return n * fact(n - 1) if n else last

        renamed = fact

        def f(texte):
            "Évalue."
            mots = Counter(texte.split())
            return [mots["é"], renamed(4), m.floor(random()), choice([7]), len(STEPS), *SPAN]
    """)
    script = tmp_path / "mon défi.py"
    enregistrer_script(names["f"], script)
    # -S: with nothing installed.
    printed, _ = launched(script, "\ufeffé\r\né b\r\n".encode(), "-S")
    assert printed == ["[2, 24, 0, 7, 2, 0, 1, 2]"]


@pytest.mark.parametrize(
    "source",
    [
        'resoudre = au_besoin("resoudre")',
        'lire_enonce = au_besoin("lire_enonce")\nwhole = au_besoin("resoudre")\n'
        "def resoudre(texte):\n    return lire_enonce(texte) and whole(texte)",
    ],
)
def test_the_courses_functions_are_lent_aloud_and_not_copied(tmp_path, source):
    names = run("from cellsim_lessons import au_besoin\n" + source)
    script, statement = tmp_path / "s.py", defis()["exemple"]
    assert "version du cours" in str(enregistrer_script(names["resoudre"], script))
    printed, remarks = launched(script, statement.encode())
    assert printed == [lesson_12.resoudre(statement)]
    assert "version du cours" in remarks
    assert "generation" not in script.read_text(encoding="utf-8")


def test_a_script_that_borrows_runs_from_a_python_without_the_course(tmp_path):
    names = run('from cellsim_lessons import au_besoin\nresoudre = au_besoin("resoudre")')
    script, statement = tmp_path / "l'essai $x.py", defis()["exemple"]
    command = str(enregistrer_script(names["resoudre"], script)).splitlines()[-1].strip()
    (tmp_path / "enonce.txt").write_text(statement, encoding="utf-8")
    shell = ["powershell", "-Command"] if sys.platform == "win32" else ["sh", "-c"]
    done = subprocess.run([*shell, command], capture_output=True, check=True)
    assert done.stdout.decode().strip() == lesson_12.resoudre(statement)

    venv.create(tmp_path / "bare")
    bare = next(tmp_path.glob("bare/*/python.exe" if sys.platform == "win32" else "bare/*/python"))
    done = subprocess.run([bare, script], input=statement.encode(), capture_output=True, check=True)
    assert done.stdout.decode().strip() == lesson_12.resoudre(statement)


def test_an_untouched_script_follows_the_notebook(tmp_path):
    script = tmp_path / "s.py"
    enregistrer_script(echo("avant"), script)
    enregistrer_script(echo("après"), script)
    assert launched(script, b"", "-X", "utf8")[0] == ["après"]


@pytest.mark.parametrize(
    "edit",
    [
        lambda text: text + b"# moi\n",
        lambda text: text.replace(b"avant", b"autre"),
        lambda text: text.replace(b"Empreinte", b"Moi"),
        lambda text: text.replace(b"\n", b"\r\n"),
        lambda text: b"",
    ],
)
def test_an_edited_script_is_kept(tmp_path, edit):
    script = tmp_path / "s.py"
    enregistrer_script(echo("avant"), script)
    script.write_bytes(edited := edit(script.read_bytes()))
    assert "conservé" in str(enregistrer_script(echo("après"), script))
    assert script.read_bytes() == edited


def test_a_full_disk_leaves_the_last_script(tmp_path, monkeypatch):
    def full(path, content):
        path.touch()
        raise OSError(errno.ENOSPC, "full")

    script = tmp_path / "s.py"
    enregistrer_script(echo("avant"), script)
    monkeypatch.setattr(Path, "write_bytes", full)
    with pytest.raises(ValueError, match="le disque est plein"):
        enregistrer_script(echo("après"), script)
    assert ["avant" in path.read_text(encoding="utf-8") for path in tmp_path.iterdir()] == [True]


@pytest.mark.parametrize("helper", ["aide = lambda: 1", "class aide: pass", "aide = object()"])
def test_what_cannot_be_copied_is_named_and_the_last_script_stays(tmp_path, helper):
    script = tmp_path / "s.py"
    enregistrer_script(echo("avant"), script)
    with pytest.raises(ValueError, match="« aide » ne peut pas être recopié"):
        enregistrer_script(run(f"{helper}\ndef f(texte):\n    return aide()")["f"], script)
    assert "avant" in script.read_text(encoding="utf-8")


def test_bad_arguments_are_refused(tmp_path):
    with pytest.raises(ValueError, match="une fonction et un nom de fichier"):
        enregistrer_script("s.py", echo(""))
    with pytest.raises(ValueError, match="n'existe pas"):
        enregistrer_script(echo(""), tmp_path / "absent" / "s.py")
    with pytest.raises(ValueError, match="existe déjà"):
        enregistrer_script(echo(""), tmp_path)
