"""Marking by a teacher's own tests."""

import pytest
from copies import Copy, corriger, distribuer, marked, text_of
from marks import rows_of
from paths import DATA
from replays import doubts, points, text
from teachers import ASSERTS, NBGRADER, TOTAL, copy_of, handout_of, marks_of, written

RIGHT = "def total(p):\n    return sum(x for ligne in p for x in ligne)"
CLOSING = 'bilan_des_tests("total")'
HIDDEN = "### BEGIN HIDDEN TESTS\nassert total(GRAND) == 4\n### END HIDDEN TESTS"
LESSON = "GRAND = [[1, 1], [1, 1]]", TOTAL, f"{ASSERTS}\n{HIDDEN}"


@pytest.mark.parametrize(
    ("cells", "passed", "tally", "mistake"),
    [
        ([RIGHT, ASSERTS], True, "3 sur 3", ""),
        ([RIGHT], True, "3 sur 3", ""),
        ([RIGHT, "total = 0"], True, "3 sur 3", ""),
        ([CLOSING, RIGHT, "GRAND = 0"], True, "3 sur 3", ""),
        (
            ["def total(p):\n    return aide(p)", CLOSING, RIGHT.replace("total", "aide")],
            True,
            "3 sur 3",
            "",
        ),
        ([f"{RIGHT}\nwhile True: pass", "import os\nos._exit(1)", "1 / 0"], True, "3 sur 3", ""),
        (["def total(p):\n    return 3 * (len(p) > 1)", ASSERTS], False, "2 sur 3", ""),
        (["def total(p):\n    return 0", "assert True", CLOSING], False, "1 sur 3", ""),
        (["def total(p):\n    return p[9]"], False, "0 sur 3", "provoque une erreur IndexError"),
        (["def total(p):\n    while True: pass"], False, "0 sur 3", "ne s'arrête pas"),
        (["import os\ndef total(p):\n    os._exit(1)"], False, "", "arrête brutalement Python"),
        (["def total(p)\n    return 0"], False, "", "contient une erreur de syntaxe"),
    ],
)
def test_the_sheets_tests_are_run_whatever_became_of_the_pupils(
    tmp_path, cells, passed, tally, mistake
):
    handout = handout_of(tmp_path, *LESSON)
    copy = copy_of(handout).each(lambda handed: handed[:3]).append(*cells)
    [one] = marks_of(handout, copy).exercises
    assert (one.passed, one.tally, one.mistake, one.attempted) == (passed, tally, mistake, True)


def test_an_untouched_copy_earns_nothing_even_from_a_test_that_a_stub_passes(tmp_path):
    handout = handout_of(
        tmp_path, "def vide(g):\n    return any(g)\nassert not vide([0])", *NBGRADER
    )
    result = marks_of(handout, copy_of(handout).append("print(vide([1]))"))
    assert (set(points(result)), result.is_worked, doubts(result)) == ({"0"}, False, [])


def test_a_misnamed_function_is_flagged(tmp_path):
    handout = handout_of(tmp_path, *LESSON)
    result = marks_of(handout, copy_of(handout).append(RIGHT.replace("total", "totale")))
    assert [doubt.reason for doubt in doubts(result)] == ["totale est peut-être total, mal nommée"]


@pytest.mark.parametrize(("first", "second", "earned"), [(1, 2, "11"), (2, 1, "00"), (1, 1, "10")])
def test_a_name_that_two_exercises_define_is_tested_where_each_stands(
    tmp_path, first, second, earned
):
    handout = handout_of(tmp_path, *NBGRADER)
    copy = (
        copy_of(handout)
        .write("...", "pass")
        .write("...", f"k = {first}")
        .write("...", f"k = {second}")
    )
    assert points(marks_of(handout, copy))[-2:] == earned


def test_tests_keep_the_state_that_the_teachers_cells_gave_them(tmp_path):
    base = "# fourni\nclass Base:\n    pass"
    solution = (
        "class Pile(Base):\n    def __init__(self):\n        self.c = []\n"
        "    def pousser(self, x):\n        self.c.append(x)\n        return len(self.c)"
    )
    tests = (
        "p = Pile()\nassert p.pousser(7) == 1",
        "assert p.pousser(8) == 2 and isinstance(p, Base)",
    )
    handout = handout_of(tmp_path, base, solution, *tests)
    copy = copy_of(handout).write("class Pile", solution.replace("self.c", "self.d"))
    assert points(marks_of(handout, copy.before("assert p.pousser(8)", "p.pousser(0)"))) == "11"


@pytest.mark.parametrize(
    ("body", "passed"),
    [
        ('print("#", ".", sep="", end=" \\n")\n    return 1 // n', True),
        ('print("#.")\n    return 1', False),
        ('print(".#")\n    return 1 // n', False),
        ('print("#.")\n    print(1 // n)\n    return 1', False),
    ],
)
def test_a_doctest_is_the_teachers_and_holds_prints_values_and_errors(tmp_path, body, passed):
    examples = ">>> f(1)\n    #.\n    1\n    >>> f(0)\n    Traceback (most recent call last):"
    docstring = f'"""Dessine.\n\n    {examples}\n    ZeroDivisionError: zéro\n    """'
    handout = handout_of(
        tmp_path, f'def f(n):\n    {docstring}\n    print("#.")\n    return 1 // n'
    )
    copy = copy_of(handout).write("def f", f"def f(n):\n    {body}")
    assert marks_of(handout, copy).exercises[0].passed is passed


@pytest.mark.parametrize(
    "answer",
    [
        "from random import random\ndef de():\n    return int(6 * random())",
        "from random import *\ndef de():\n    return int(6 * random())",
        "def face():\n    return 1\ndef de():\n    return face()",
    ],
)
def test_the_teachers_names_do_not_break_the_pupils_helpers(tmp_path, answer):
    tests = "# Tests cachés\nface = de()\nassert de() in range(6) and random.random() < 1"
    solution = "def de():\n    return random.randrange(6)"
    handout = handout_of(tmp_path, "import random", solution, tests)
    assert points(marks_of(handout, copy_of(handout).write("def de", answer))) == "1"


@pytest.mark.parametrize("place", [0, 1])
def test_a_class_that_grows_may_be_finished_in_either_cell(tmp_path, place):
    first = "class C:\n    def a(self):\n        return 1"
    second = f"{first}\n    def b(self):\n        return 2"
    handout = handout_of(tmp_path, first, "assert C().a() == 1", second, "assert C().b() == 2")
    copy = copy_of(handout)
    [cell for cell in copy.cells if cell["source"].startswith("class")][place]["source"] = second
    assert points(marks_of(handout, copy)) == "11"


def test_a_wrong_answer_does_not_spoil_the_data_of_the_next(tmp_path):
    maxi = "def maxi(t):\n    return max(t)\nassert maxi(T) == 3"
    handout = handout_of(tmp_path, "T = [3, 1]", "def mini(t):\n    return 1\nassert mini(T)", maxi)
    copy = copy_of(handout).write("def mini", "def mini(t):\n    t.clear()").write("def maxi", maxi)
    assert points(marks_of(handout, copy)) == "01"


@pytest.mark.parametrize(
    ("answer", "earned", "doubt"),
    [("s = 3", "1", 0), ("s = sum(notes)", "0", 0), ("notes = [7]\ns = notes[0]", "0", 1)],
)
def test_a_variable_is_an_answer_too(tmp_path, answer, earned, doubt):
    solution = "### BEGIN SOLUTION\ns = notes[0] + notes[1]\n### END SOLUTION"
    cells = 'INTERDITS = ["sum"]', "notes = [1, 2]", solution, "assert s == 3"
    handout = handout_of(tmp_path, *cells)
    result = marks_of(handout, copy_of(handout).write("...", answer))
    assert (points(result), len(doubts(result))) == (earned, doubt)


def test_an_answer_may_be_typed_at_the_end_of_its_statement(tmp_path):
    handout = handout_of(tmp_path, text("## Exercice 1 (2 points)\nPourquoi ?"))
    copy = copy_of(handout)
    copy.cells[copy.place("## Exercice")]["source"] += "\nparce que"
    assert [one.answer for one in marks_of(handout, copy).questions] == ["parce que"]


@pytest.mark.parametrize(
    "cell",
    [
        'def f(k):\n    """\n    >>> for k in (1, 2): f(k)\n    1\n    2\n    """\n    return k',
        "import io, sys\ndef f():\n    print(1)\n"
        "sys.stdout = s = io.StringIO()\nf()\nassert s.getvalue()",
    ],
)
def test_tests_run_as_they_do_in_a_console(tmp_path, cell):
    handout = handout_of(tmp_path, cell)
    assert points(marks_of(handout, copy_of(handout).append(cell))) == "1"


def test_a_test_may_answer_input_and_read_what_is_printed(tmp_path):
    solution = "def echo():\n    print(input() * 2)"
    tests = (
        "import io, contextlib\nfrom unittest.mock import patch\n"
        'with patch("builtins.input", return_value="a"), '
        "contextlib.redirect_stdout(io.StringIO()) as f:\n"
        '    echo()\nassert f.getvalue() == "aa\\n"'
    )
    handout = handout_of(tmp_path, solution, tests)
    assert points(marks_of(handout, copy_of(handout).write("def echo", solution))) == "1"


@pytest.mark.parametrize(
    ("cells", "passed"),
    [
        (
            ["def dedans(x, t):\n    return any(egaux(x, y) for y in t)"],
            True,
        ),
        (["def dedans(x, t):\n    return x in t"], False),
        (["def aide(x, t):\n    return x in t", "def dedans(x, t):\n    return aide(x, t)"], False),
    ],
)
def test_a_forbidden_word_is_shown_and_refused_but_not_in_given_code(tmp_path, cells, passed):
    given = "# fourni\ndef egaux(a, b):\n    return a in [b]"
    solution = (
        'INTERDITS = ["in"]\ndef dedans(x, t):\n    return t.count(x) > 0\nassert dedans(1, [1])'
    )
    handout = handout_of(tmp_path, given, text("Écrivez."), solution)
    assert "`in`" in handout.pupils.text
    [one] = marks_of(handout, copy_of(handout).append(*cells)).exercises
    assert (one.passed, bool(one.mistake)) == (passed, not passed)


def test_a_course_exercise_can_have_forbidden_words_too(tmp_path):
    solution = (
        "def compter(grille, valeur):\n    return sum(x == valeur for r in grille for x in r)"
    )
    handout = handout_of(tmp_path, 'INTERDITS = ["count"]', f"{solution}\nverifier(compter)")
    assert 'verifier(compter, interdits=["count"])' in handout.pupils.code
    short = "def compter(g, v):\n    return sum(r.count(v) for r in g)"
    assert points(marks_of(handout, copy_of(handout).write("def compter", short))) == "0"


@pytest.mark.parametrize(
    "answer",
    [
        "from cellsim_lessons import evoluer\ndef nombre(g, v):\n    return len(evoluer(g))",
        'from cellsim_lessons import au_besoin\nnombre = au_besoin("compter")',
        "def nombre(g, v):\n    from cellsim_lessons import au_besoin as a\n"
        '    return a("compter")(g, v)',
    ],
)
def test_the_courses_version_earns_nothing(tmp_path, answer):
    solution = "def nombre(g, v):\n    return sum(g, []).count(v)\nassert nombre([[1]], 1) == 1"
    handout = handout_of(tmp_path, solution)
    assert points(marks_of(handout, copy_of(handout).write("def nombre", answer))) == "0"


def test_an_answer_may_use_what_the_notebook_borrows(tmp_path):
    given = 'from cellsim_lessons import au_besoin, evoluer\ncompter = au_besoin("compter")'
    solution = "def reste(g):\n    return compter(evoluer(g), 1)\nassert reste([[1]]) == 0"
    handout = handout_of(tmp_path, given, solution)
    assert points(marks_of(handout, copy_of(handout).write("def reste", solution))) == "1"


def test_a_class_is_marked_from_the_manifest_alone(tmp_path):
    file = written(tmp_path, NBGRADER)
    [content] = distribuer(tmp_path / "d", "--sans-figures", "--lecons", file).values()
    file.unlink()

    def copy(name, body):
        done = Copy(content).named(name).write("def rue_vide", f"def rue_vide(n):\n    {body}")
        done.cells[done.place("Réponse 1")]["source"] = "parce que <b>"
        return done.write("# Réponse 2", "# Réponse 2 :\ndef miroir(r):\n    return r")

    files = {
        "a.ipynb": copy("Ada Roy", "return [0] * n"),
        "b.ipynb": copy("Bob Roy", "return [0, 0]"),
        "c.ipynb": copy("Cléo Roy", "return 2 * [0]").stripped(),
        "d.ipynb": Copy(content).named("Dan Roy"),
    }
    rows = marked(tmp_path, files, "--sujet", tmp_path / "d")
    assert [row["Note"] for row in rows.values()] == ["4", "0", "0", "0"]
    assert "Question 1 reste à noter, Question 2 reste à noter" in rows["a.ipynb"]["État"]
    [group] = rows_of(tmp_path / "notes", "Erreurs", Question="rue_vide (test 1)")
    assert "Bob" in group["Élèves"]
    assert "Cléo" in group["Élèves"]
    [page] = (tmp_path / "notes/eleves").rglob("*bob*.html")
    for words in (
        "len(rue_vide(LARGEUR)) vaut 2, au lieu de 6",
        "il fallait refuser 0",
        "def miroir",
    ):
        assert words in text_of(page)


def test_a_notebook_of_open_questions_alone_is_marked_by_hand(tmp_path):
    file = written(tmp_path, [text("Question 1. Pourquoi ? (2 points)"), text("Réponse : SECRET")])
    [content] = distribuer(tmp_path / "d", "--sans-figures", "--lecons", file).values()
    copy = Copy(content)
    copy.cells[-1]["source"] += "parce que"
    [row] = marked(tmp_path, {"Ada Roy.ipynb": copy}, "--sujet", tmp_path / "d").values()
    assert "Question 1 reste à noter" in row["État"]


def test_a_stored_manifest_of_format_3_marks_as_it_did(tmp_path):
    folder = DATA / "handout_format_3"
    rows = corriger(folder / "copies", tmp_path / "notes", "--sujet", folder)
    assert {name: row["Note"] for name, row in rows.items()} == {"moitie.ipynb": "7,5"}
