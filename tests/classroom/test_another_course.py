"""The tutor and the classroom, given a course that has nothing of ours."""

import json
import os
import subprocess
import sys

from copies import save
from marks import table

PACKAGE = """
from cellsim_lessons.tutor.start import start
from cellsim_lessons.tutor.words import au_besoin, verifier
from .course import COURSE

__all__ = ["au_besoin", "verifier"]
start(COURSE)
"""
COURSE = """
from pathlib import Path
from cellsim_lessons.tutor.checker.model import Kit
from cellsim_lessons.tutor.course import Course

kit = Kit("calcul", "calcul.exercises")
COURSE = Course("Calcul", "calcul.course:COURSE", kit, Path(__file__).parent)
"""
EXERCISES = """
from cellsim_lessons.tutor.checker.model import Exercise, Mistake

def double(x):
    "Renvoie le double de x."
    return 2 * x

LESSON, RECALLED = "1-nombres", ()
EXERCISES = [Exercise(double, [(3,), (5,)], [], [Mistake("élève au carré", "", lambda x: x * x)])]
"""
COMMAND = "from calcul import COURSE; from cellsim_lessons.classroom import cli"


def cells(body):
    return ["from calcul import verifier", f"def double(x):\n    {body}\nverifier(double)"]


def notebook(body):
    code = [{"cell_type": "code", "source": source} for source in cells(body)]
    return json.dumps({"cells": [{"cell_type": "markdown", "source": "# Nombres"}, *code]}).encode()


def python(folder, code):
    """What it prints, then whether any of our course was imported."""
    code += "\nimport sys; print('cellsim_lessons.course' in sys.modules)"
    environment = os.environ | {"PYTHONPATH": str(folder), "PYTHONUTF8": "1"}
    command = [sys.executable, "-c", code]
    return subprocess.check_output(command, cwd=folder, env=environment, encoding="utf-8")


def test_it_is_checked_and_marked_without_ours_being_imported(tmp_path):
    sources = {"__init__": PACKAGE, "course": COURSE, "exercises/__init__": ""}
    sources["exercises/nombres"] = EXERCISES
    save(tmp_path, {f"calcul/{name}.py": text.encode() for name, text in sources.items()})
    save(tmp_path, {"calcul/1-nombres.ipynb": notebook("...")})
    shown = python(tmp_path, "\n".join(cells("return x * x")))
    assert "double n'est pas encore juste : elle élève au carré" in shown
    assert shown.endswith("False\n")
    copies = {"Ana.ipynb": notebook("return x + x"), "Luc.ipynb": notebook("return x * x")}
    save(tmp_path / "copies", copies)
    marking = "; cli.main(COURSE, ['corriger', 'copies', '--sortie', 'notes'])"
    assert python(tmp_path, COMMAND + marking).endswith("False\n")
    assert table(tmp_path / "notes" / "classe.csv")[1:] == [["Ana", "20"], ["Luc", "0"]]
