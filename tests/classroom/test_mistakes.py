"""Marking by mistake: the sheet « Erreurs », and the expected answers."""

import shutil

import pytest
from copies import Copy, corriger, distribuer, marked, only, save, solved, text_of, untouched
from marks import by_pupil, grade, publier, rows_of, signed, type_in

from cellsim_lessons.classroom.gradebook import batch
from cellsim_lessons.course import COURSE

HEAD = "def dans_la_grille(grille, i, j):\n    "
ANSWERS = {
    # One mistake, in three styles.
    "Ana": "return i < len(grille) and j < len(grille[0])",
    "Bob": "print(i)\n    return 0 if i >= len(grille) or j >= len(grille[0]) else 1",
    "Cleo": "h, l = len(grille), len(grille[0])\n    return not (h <= i or l <= j)",
    "Dan": "return 0 < i < len(grille) and 0 <= j < len(grille[0])",
    "Eva": "return 0 <= i < len(grille) and 0 <= j < len(grille[0])",
    "Flo": "return 0 <= i < len(grille) and 0 <= j < len(grille[0]",
    "Gus": "return ???",
}


def answering(name, body):
    return only().named(name).write("def dans_la_grille", HEAD + body)


@pytest.fixture(scope="module")
def first(tmp_path_factory):
    folder = tmp_path_factory.mktemp("erreurs")
    marked(folder, {f"{name}.ipynb": answering(name, body) for name, body in ANSWERS.items()})
    return folder


@pytest.fixture
def output(first, tmp_path):
    return shutil.copytree(first, tmp_path, dirs_exist_ok=True) / "notes"


def test_answers_that_behave_alike_share_a_row_and_the_largest_comes_first(output):
    rows = rows_of(output, "Erreurs")
    assert [(row["Nombre"], row["Élèves"]) for row in rows] == [
        (3, "Ana, Bob, Cleo"),
        (1, "Dan"),
        (1, "Flo"),  # code that cannot run has no behaviour to share
        (1, "Gus"),
    ]
    assert rows[0]["Exemple"] == HEAD + ANSWERS["Cleo"]
    assert "renvoie True\nau lieu de False" in rows[0]["Erreur"]
    report = text_of(output / "rapport.html").partition("Erreurs les plus fréquentes")[2]
    assert report.index("Ana, Bob, Cleo") < report.index("Dan")


def test_the_cases_that_pass_are_counted(output):
    exercise = COURSE.named("dans_la_grille")
    tallies = {row["Élève"]: row["Essais"] for row in rows_of(output, Question=exercise.name)}
    for name in ("Ana", "Dan", "Eva"):
        exec(HEAD + ANSWERS[name], names := {})
        passed = sum(names[exercise.name](*c) == exercise.reference(*c) for c in exercise.cases)
        assert tallies[name] == f"{passed} sur {len(exercise.cases)}"
    assert tallies["Flo"] is None


def test_a_group_s_points_reach_it_and_its_late_copies_unless_a_pupil_has_their_own(output):
    type_in(output, "Erreurs", {"Nombre": 3}, {"Points": "0,5", "Commentaire": "Et -1 ?"})
    grade(output, "Bob", "dans_la_grille", 0, "Copié.")
    assert [mark for _, mark in publier(output)[:5]] == ["2,5", "0", "2,5", "0", "5"]
    late = answering("Zoe", "return min(len(grille) - i, len(grille[0]) - j) > 0")
    corriger(save(output.parent / "tard", {"z.ipynb": late}), output, "--ajouter", "--presque", "1")
    assert dict(by_pupil(output)).items() >= {"Ana": "2,5", "Dan": "5", "Zoe": "2,5"}.items()
    told = {p.name[:3] for p in output.glob("eleves/*") if "Et -1 ?" in text_of(p)}
    assert told == {"ana", "cle", "zoe"}
    assert rows_of(output, "Erreurs")[0]["Élèves"] == "Ana, Bob, Cleo, Zoe"


def test_points_outlast_a_change_of_the_cases(output, monkeypatch):
    type_in(output, "Erreurs", {"Nombre": 3}, {"Points": 0.5})
    before = publier(output)
    summarise = batch._summarise

    def with_other_cases(copy, found, folder):
        exercises = [e._replace(behaviour=e.behaviour and "tous") for e in found.exercises]
        summarise(copy, found._replace(exercises=exercises), folder)

    monkeypatch.setattr(batch, "_summarise", with_other_cases)
    corriger(output.parent / "copies", output, "--remplacer")
    assert by_pupil(output) == before
    assert [row["Nombre"] for row in rows_of(output, "Erreurs")] == [3, 3]


def test_the_order_of_a_free_result_parts_no_answers(tmp_path):
    around = (
        "(a, b) for a in range(len(g)) for b in range(len(g[0])) if max(abs(a-i), abs(b-j)) < 2"
    )
    results = {
        "Ana": f"[{around}]",
        "Bob": f"[{around}][::-1]",
        "Eva": f"{{{around}}}",
        "Luc": "[]",
    }
    code = {name: f"def voisines(g, i, j): return {result}" for name, result in results.items()}
    marked(tmp_path, {f"{name}.ipynb": only().write("def voisines", code[name]) for name in code})
    assert [row["Élèves"] for row in rows_of(tmp_path / "notes", "Erreurs")] == [
        "Ana, Bob, Eva",
        "Luc",
    ]


def test_a_single_slip_is_not_grouped_with_no_attempt(tmp_path):
    loop = "{0} = []\n for a, b in [(a, b) for a in range(len(g)) for b in range(len(g[0]))]:\n  "
    loop += "if max(abs(a - i), abs(b - j)) == 1:\n   "
    bodies = {
        "Ana": loop.format("v") + "v.append((a, b))",
        "Bob": loop.format("cases") + "cases += [(a, b)]",
        "Dan": "v = []",
        "Eva": loop.format("v") + "v + [(a, b)]\n return v",
        "Flo": "return []",
        "Gus": loop.format("v") + "v.append((a, b))\n print(v)",
        "Ida": "print('?')",
        "Jim": "n += 1",
        "Kim": "total += 1",
    }
    code = {name: f"def voisines(g, i, j):\n {body}" for name, body in bodies.items()}
    marked(tmp_path, {f"{name}.ipynb": only().write("def voisines", code[name]) for name in code})
    groups = [row["Élèves"] for row in rows_of(tmp_path / "notes", "Erreurs")]
    assert groups == ["Ana, Bob", "Jim, Kim", "Dan", "Eva", "Flo", "Gus", "Ida"]


def test_a_lesson_s_expected_answer_is_shown_once_the_question_is_marked(tmp_path):
    answers = {"Ana": "Une erreur.", "Bob": "2", "Eva": ""}
    marked(tmp_path, {f"{name}.ipynb": signed(name, text) for name, text in answers.items()})
    output, expected = tmp_path / "notes", "désigne la dernière ligne"

    def readers():
        publier(output)
        return sorted(p.name[:3] for p in output.glob("eleves/*") if expected in text_of(p))

    assert all(
        expected in row["Réponse attendue"] for row in rows_of(output, Question="Question 1")
    )
    type_in(output, "Barème", {"Question": "Question 1"}, {"Points": 1})
    assert readers() == []
    grade(output, "Ana", "Question 1", 0)
    assert readers() == ["ana"]
    grade(output, "Bob", "Question 1", 1)
    assert readers() == ["ana", "bob"]
    type_in(output, "Barème", {"Question": "Question 1"}, {"Montrer la réponse": "non"})
    assert readers() == []


def test_a_test_s_expected_answers_and_starters_come_with_its_manifest(tmp_path):
    exercise = (
        "def double(x):\n    'Le double.'\n    return 2 * x\n\nEXERCICE = double\nCAS = [1, 2, 3]\n"
        "DEBUT = 'return x'\nQUESTIONS = [('Pourquoi ?', 'Car `2 * x` <b>double</b>.', 1)]"
    )
    save(tmp_path, {"double.py": exercise.encode()})
    files = distribuer(tmp_path / "d", "--exercices", tmp_path / "double.py", "--sans-figures")
    blank, output = files["devoir-maison.ipynb"], tmp_path / "notes"
    worked = Copy(blank).write("def double", "def double(x): return x + x")
    corriger(save(tmp_path / "1", {"Ana.ipynb": worked}), output, "--sujet", tmp_path / "d")
    grade(output, "Ana", "Question 1", 0)
    corriger(save(tmp_path / "2", {"Ana.ipynb": blank}), output, "--ajouter")
    assert by_pupil(output) == [("Ana", "10")]
    page = (output / "eleves/ana-devoir-maison.html").read_text(encoding="utf-8")
    assert "Car <code>2 * x</code> &lt;b&gt;double" in page


def test_a_lesson_s_starter_code_is_no_work(tmp_path):
    marked(tmp_path, {"Ana.ipynb": solved("00-bienvenue")})
    corriger(
        save(tmp_path / "2", {"Ana.ipynb": untouched("00-bienvenue")}),
        tmp_path / "notes",
        "--ajouter",
    )
    assert by_pupil(tmp_path / "notes") == [("Ana", "20")]
