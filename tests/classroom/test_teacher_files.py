"""Exercise files as teachers write them: what the pupil gets, and whether a right answer passes."""

import pytest
from copies import save
from pupil import run

from cellsim_lessons.classroom.handout.homework import homework
from cellsim_lessons.classroom.handout.lesson import lesson, without_hints
from cellsim_lessons.classroom.handout.worksheet import worksheet
from cellsim_lessons.course import COURSE
from cellsim_lessons.tutor.checker import teacher
from cellsim_lessons.tutor.checker.values import same

LOOKUP = "def f(k):\n    'Doc.'\n    return T[k]\nCAS = [0, 1]\n"


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def file(tmp_path, source, name="f"):
    return str(
        save(tmp_path, {f"{name}.py": f"{source}\nEXERCICE = {name}".encode()}) / f"{name}.py"
    )


def played(notebook):
    names = None
    for cell in notebook.cells:
        names = run(cell.source, names) if cell.is_code else names
    return names


def passes(tmp_path, handout, answer):
    save(tmp_path, handout.files)
    return eval("verifier(f, 'essais-f.py')", run(answer, played(handout.pupils))).reussi


@pytest.mark.parametrize("values", ["1, 1.0, True", "[1], [1.0], [True]", "{1}, {1.0}, {True}"])
def test_equal_values_of_other_types_are_other_cases(tmp_path, values):
    source = f"def f(x):\n    'Doc.'\n    return repr(x)\nCAS = [{values}]"
    handout = homework(COURSE, "DM", [file(tmp_path, source)])
    assert passes(tmp_path, handout, "def f(x): return str(x)")
    assert not passes(tmp_path, handout, "def f(x): return str(x).replace('.0', '')")
    for more in ("", "\nCAS, CAS_SECRETS = CAS[:1], CAS"):
        test = homework(COURSE, "C", [file(tmp_path, source + more)], exam=True)
        assert test.sheet.assignments[0].exercise.secret == 2


def test_the_constants_that_are_cited_are_handed_out_and_no_other(tmp_path):
    source = """
RAYON, PIEGE, L, rue, pas = 2, 8123, [8123], [8123], 1
SEUIL = RAYON / 4
LOIN = float("inf")
def f(x):
    "L'écart dans la rue, à RAYON près, d'un `pas`. Voir CAS_SECRETS."
    return min(x * SEUIL + RAYON * pas + 0 * PIEGE, LOIN)
ENONCE = "Servez-vous de `SEUIL` et de LOIN."
CAS, CAS_SECRETS = [1, 2], [8123]
"""
    handout = homework(COURSE, "DM", [file(tmp_path, source)])
    assert passes(tmp_path, handout, "def f(x): return min(x * SEUIL + RAYON * pas, LOIN)")
    paper = worksheet(COURSE, handout, handout.corrige)
    assert "SEUIL = 0.5" in paper
    assert "8123" not in paper + handout.pupils.code


def test_a_constant_has_one_value_in_a_homework(tmp_path):
    def asking(name, constants):
        source = f"{constants}\ndef {name}(x):\n    'Fois VERT.'\n    return x * VERT\nCAS = [1]"
        return file(tmp_path, source, name)

    green = asking("f", "VERT = 2\nPALETTE = 'ville'")
    assert "ROUGE" in homework(COURSE, "DM", [green, asking("g", "VERT = 2")]).pupils.code
    own = asking("g", "VERT = 5\nPALETTE = 'ville'")
    code = homework(COURSE, "DM", [own]).pupils.code
    assert "VERT = 5" in code
    assert "ROUGE" not in code
    for other in (green, "compter"):
        with pytest.raises(ValueError, match="VERT vaut 2 dans un exercice, et 5 dans un autre"):
            homework(COURSE, "DM", [other, own])


@pytest.mark.parametrize(
    ("expected", "got", "agree"),
    [
        ([0.3, 0.1], [0.1, 3 * 0.1], True),
        ({0.3, 1}, [1, 3 * 0.1], True),
        ([(0.3, {0.6}), {"a": [0.3]}], [{"a": [3 * 0.1]}, [3 * 0.1, {6 * 0.1}]], True),
        ({0.3: 1}, {3 * 0.1: 1}, True),
        ([0.3, 0.3, 0.1], [3 * 0.1, 0.1, 0.1], False),
        ([0.3], [0.3, 3 * 0.1], False),
        ([(0.3, 1)], [(1, 3 * 0.1)], False),
        ([0.3], [0.3001], False),
    ],
)
def test_a_free_order_keeps_the_tolerance(expected, got, agree):
    assert same(expected, got, unordered=True) == agree


@pytest.mark.parametrize(
    ("body", "cases", "last"),
    [
        ("sum(map(sum, x))", "((1, 0), (0, 1)), ((1, 1, 1),)", ((1, 1, 1),)),
        ("len(x)", "((1, 0), (0, 1)), ((1, 1, 1),)", ((1, 1, 1),)),
        ("sum(x)", "(), (5,)", (5,)),
        ("sum(x)", "(1, 2), ((3, 4),)", (3, 4)),
        ("len(x)", "((1, 1, 1),)", (1, 1, 1)),
        ("len(x)", "([1, 2],)", [1, 2]),
        ("len(x)", "(1, 2), ([1, 2],)", [1, 2]),
    ],
)
def test_a_tuple_of_one_item_is_read_as_it_was_meant(tmp_path, body, cases, last):
    source = f"def f(x):\n    'Doc.'\n    return {body}\nCAS = [{cases}]"
    assert teacher.read(file(tmp_path, source), COURSE).exercise.cases[-1] == (last,)


@pytest.mark.parametrize(
    "data",
    [
        "T = []\ndef fill():\n    T.extend([5, 6])\nfill()",
        "T = [0, 0]\nalias = T\nalias[1] = 4",
        "T = []\nT.append(1)\nT.append(1)",
        "T = []\nk = 0\nwhile k < 2:\n    T.append(k)\n    k += 1",
        "import random\nrandom.seed(3)\nT = [random.random(), random.random()]",
        "def fill():\n    global T\n    T = [1, 2]\nfill()",
        "from __future__ import annotations\nfrom dataclasses import dataclass\n"
        "@dataclass\nclass P:\n    x: Later\nT = [P(1).x, P(2).x]",
    ],
)
def test_the_corrige_holds_what_makes_its_data(tmp_path, data):
    handout = homework(COURSE, "DM", [file(tmp_path, f"{data}\n{LOOKUP}")])
    save(tmp_path, handout.files)
    assert eval("verifier(f, 'essais-f.py')", played(handout.corrige)).reussi
    assert "CAS" not in handout.corrige.code


def test_without_hints_indice_is_silent_from_the_first_cell():
    for handout in (lesson(COURSE, "02-les-voisins"), homework(COURSE, "DM", ["voisines"])):
        for given, is_silent in ((handout, False), (without_hints(handout), True)):
            first = next(c for c in given.pupils.cells if c.is_code and "import" in c.source)
            names = run(f"{first.source}\nfrom cellsim_lessons import indice")
            assert ("pas d'indice" in str(eval("indice('voisines')", names))) == is_silent
            run("def voisines(g, i, j): return []", names)
            assert ("Indice 1" in eval("verifier(voisines)", names)._repr_html_()) != is_silent
