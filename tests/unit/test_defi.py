import io
import subprocess
import sys

import pytest
from life_reference import cases

from cellsim_lessons.__main__ import main

BLINKER = ["3", "2,3", "-1,0", "3x1", "xxx", "1", "-1,-1", "1,1"]


def statement(changes=None):
    return "".join(f"{(changes or {}).get(n, line)}\n" for n, line in enumerate(BLINKER, 1))


@pytest.fixture
def defi(monkeypatch, capsys):
    def run(text, *options, terminal=False):
        stdin = io.TextIOWrapper(io.BytesIO(text.encode("utf-8")), encoding="utf-8")
        stdin.isatty = lambda: terminal
        monkeypatch.setattr(sys, "stdin", stdin)
        return main(["defi", *options]), *capsys.readouterr()

    return run


@cases("challenge.json")
def test_known_statements_through_the_real_command(case):
    command = [sys.executable, "-m", "cellsim_lessons", "defi"]
    done = subprocess.run(command, input=case["input"].encode("utf-8"), capture_output=True)
    out, err = done.stdout.decode().replace("\r\n", "\n"), done.stderr.decode("utf-8")
    if "error_line" in case:
        assert (done.returncode, out) == (2, "")
        assert err.startswith(f"Erreur : ligne {case['error_line']} : ")
    else:
        assert (done.returncode, out) == (0, case["output"])
        assert "ligne 5" in err if "warning" in case["name"] else err == ""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_from_a_file_without_heavy_imports(tmp_path, encoding):
    path = tmp_path / "énoncé 1.txt"
    path.write_text(statement({6: "1 -- génération"}), encoding=encoding)
    command = [sys.executable, "-X", "importtime", "-m", "cellsim_lessons", "defi", path]
    done = subprocess.run(command, capture_output=True, encoding="utf-8")
    assert done.stdout == "_x_|_x_|_x_\n"
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "numpy" in imported
    assert not imported & {"matplotlib", "IPython", "jupyter_core", "nbformat", "ipywidgets"}


@pytest.mark.parametrize(
    ("line", "text", "cause"),
    [
        (2, "23", "virgules"),
        (3, "1.5,0", "deux entiers"),
        (4, "3,1", "LARGEURxHAUTEUR"),
        (4, "5000x5000", "4096×4096"),
        (5, "xRx", "repère R"),
        (5, "x.x", "'.'"),
        (6, "xxx", "plus de rangées"),
        (6, "", "ligne vide"),
        (6, "1" + "0" * 101, "10**100"),
        (8, "5000,5000", "4096×4096"),
    ],
)
def test_errors_name_their_line(defi, line, text, cause):
    code, out, err = defi(statement({line: text}))
    assert (code, out) == (2, "")
    assert f"ligne {line} : " in err and cause in err


def test_too_few_or_too_many_lines(defi):
    for kept in range(8):
        code, _, err = defi("".join(f"{line}\n" for line in BLINKER[:kept]))
        assert code == 2 and f"ligne {kept + 1} : l'énoncé s'arrête trop tôt" in err
    assert defi(statement() + "\n -- fin\n") == (0, "_x_|_x_|_x_\n", "")
    assert "ligne 10 : '2,2' est en trop" in defi(statement() + "\n2,2\n")[2]


def test_an_empty_rule_line_may_carry_a_note(defi):
    assert defi(statement({1: " -- aucune naissance"}))[1] == "___|_x_|___\n"


def test_an_explosive_rule_stops_and_says_where(defi):
    code, out, err = defi(statement({1: "1,2", 2: "3", 6: 10**9}), "--budget", "0,05")
    assert (code, out) == (2, "")
    assert "ligne 6 : " in err and "à la génération" in err and "--budget" in err


def test_characters_and_origin(defi):
    assert defi(statement(), "--dessin", "--vivante", "█", "--morte", " ")[1] == " █ \n" * 3
    assert defi(statement(), "--origine")[1] == "_x_|_@_|_x_\n"
    assert defi(statement({5: "x_x", 6: 0}), "--origine")[1] == "___|x+x|___\n"
    assert defi(statement({7: "1,1"}), "--origine")[1] == "_\n"


def test_film(defi):
    frames = "Génération 0\n___\nxxx\n___\n\nGénération 1\n_x_\n_x_\n_x_\n\n"
    assert defi(statement(), "--film") == (0, frames, "")
    assert "ligne 6 : --film" in defi(statement({6: 10**9}), "--film")[2]


@pytest.mark.parametrize(
    "options", [["--vivante", "xx"], ["--morte", "x"], ["--pause", "nan"], ["absent.txt"]]
)
def test_bad_options(defi, options):
    code, out, err = defi(statement(), *options)
    assert (code, out) == (2, "") and options[0] in err


def test_a_terminal_is_prompted_and_may_try_again(defi):
    code, out, err = defi("9\n" + statement(), terminal=True)
    assert (code, out) == (0, "_x_|_x_|_x_\n")
    assert err.count("pour naître") == 2 and "de 0 à 8" in err and "Rangée 1 sur 1" in err
