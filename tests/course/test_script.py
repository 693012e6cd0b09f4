"""`enregistrer_script`: the scripts are really run, in another Python."""

import errno
import linecache
import subprocess
import sys
from pathlib import Path

import pytest
from pupil import run

from cellsim_lessons import defis, enregistrer_script
from cellsim_lessons.course.exercises import lesson_12


@pytest.fixture(autouse=True)
def fresh_notebook(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(linecache, "cache", {})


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
    ("code", "expected"),
    [
        ("aide = lambda: 1", "1"),
        ("class aide:\n    def __repr__(self): return 'moi'", "moi"),
        ("from functools import partial\naide = partial(max, 1, 2)", "2"),
        ("def fois(n):\n    return lambda: n\naide = fois(3)", "3"),
        ("T = []\ndef remplir(): T.append(4)\nremplir()\ndef aide(): return T", "[4]"),
        ("N = 1; M = 5; print(N)\ndef aide(): return M", "5"),
    ],
)
def test_a_helper_of_any_kind_is_copied(tmp_path, code, expected):
    enregistrer_script(run(f"{code}\ndef f(texte):\n    return aide()")["f"], tmp_path / "s.py")
    assert launched(tmp_path / "s.py", b"", "-S")[0] == [expected]


def test_a_constant_has_its_present_value_and_its_comment_if_that_is_still_true(tmp_path):
    names = run("A = 1  # premier\nB = 2  # second\ndef f():\n    print(A, B)")
    names["B"] = 3
    enregistrer_script(names["f"], script := tmp_path / "s.py")
    assert launched(script, b"")[0] == ["1 3"]
    assert "A = 1  # premier\nB = 3\n" in script.read_text(encoding="utf-8")


def test_a_script_that_needs_the_kit_says_so(tmp_path):
    names = run(
        "from cellsim_lessons import motif\ndef f(nom):\n    return sum(map(sum, motif(nom)))"
    )
    assert "se sert de motif" in str(enregistrer_script(names["f"], tmp_path / "s.py"))
    assert launched(tmp_path / "s.py", b"bloc")[0] == ["4"]


def test_the_challenge_of_a_pupil_who_wrote_nothing_runs_by_the_command_shown(tmp_path):
    names = run('from cellsim_lessons import au_besoin\nresoudre = au_besoin("resoudre")')
    script, statement = tmp_path / "l'essai $x.py", defis()["exemple"]
    said = str(enregistrer_script(names["resoudre"], script))
    assert "De vous" not in said
    (tmp_path / "enonce.txt").write_text(statement, encoding="utf-8")
    shell = ["powershell", "-Command"] if sys.platform == "win32" else ["sh", "-c"]
    done = subprocess.run([*shell, said.splitlines()[-1].strip()], capture_output=True, check=True)
    assert done.stdout.decode().strip() == lesson_12.resoudre(statement)
    assert launched(script, statement.encode(), "-S") == ([lesson_12.resoudre(statement)], "")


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
    said = str(enregistrer_script(echo("après"), script))
    assert "conservé" in said
    assert "ne lisent pas le fichier" in said
    assert script.read_bytes() == edited


def test_a_full_disk_leaves_the_last_script(tmp_path, monkeypatch):
    def full(path, content):
        path.touch()
        raise OSError(errno.ENOSPC, "full")

    script = tmp_path / "s.py"
    enregistrer_script(echo("avant"), script)
    monkeypatch.setattr(Path, "write_bytes", full)
    said = enregistrer_script(echo("après"), script)
    assert "le disque est plein" in str(said)
    assert said.importer().f("") == "après"
    assert ["avant" in path.read_text(encoding="utf-8") for path in tmp_path.iterdir()] == [True]


@pytest.mark.parametrize(
    ("given", "words"),
    [({"introuvable": object()}, "ne peut pas être recopié"), ({}, "Python ne connaît pas")],
)
def test_what_cannot_be_copied_is_named_and_the_last_script_stays(tmp_path, given, words):
    script = tmp_path / "s.py"
    enregistrer_script(echo("avant"), script)
    with pytest.raises(ValueError, match=f"« introuvable ».* {words}"):
        enregistrer_script(run("def f(texte):\n    return introuvable", given)["f"], script)
    assert "avant" in script.read_text(encoding="utf-8")


def test_bad_arguments_are_refused(tmp_path):
    with pytest.raises(ValueError, match="une fonction et un nom de fichier"):
        enregistrer_script("s.py", echo(""))
    with pytest.raises(ValueError, match="n'existe pas"):
        enregistrer_script(echo(""), tmp_path / "absent" / "s.py")
    with pytest.raises(ValueError, match="existe déjà"):
        enregistrer_script(echo(""), tmp_path)
    with pytest.raises(ValueError, match="plusieurs arguments"):
        enregistrer_script(run("def f(a, b): return a")["f"], tmp_path / "s.py")
