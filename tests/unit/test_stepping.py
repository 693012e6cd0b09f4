"""`pas_a_pas`, through its text form. tests/browser/test_stepping_browser.py has the player."""

import json
import random
import re
import runpy
from html.parser import HTMLParser

import pytest
from paths import ANSWERS, ROOT
from pupil import run

from cellsim_lessons import pas_a_pas, verifier
from cellsim_lessons.common import limits
from cellsim_lessons.course import COURSE
from cellsim_lessons.tutor.checker.observe import record
from cellsim_lessons.tutor.guard import Guarded
from cellsim_lessons.tutor.stepping import recorder
from cellsim_lessons.tutor.stepping.page import Look, Steps
from cellsim_lessons.tutor.stepping.probes import with_probes

WRAPS = """
def compter_voisines(grille, i, j):
    n = 0
    for a in (i - 1, i, i + 1):
        for b in (j - 1, j, j + 1):
            if a < len(grille) and b < len(grille[0]) and (a, b) != (i, j):
                n += grille[a][b]
    return n
"""


@pytest.fixture(autouse=True)
def patient(monkeypatch):
    """Steps are counted here, so a busy machine must not cut the recording short."""
    monkeypatch.setattr(limits, "SECONDS_RECORDED", 60)


def shown(source, *arguments, name="f"):
    return pas_a_pas(run(source)[name], *arguments)


def steps(source, *arguments, name="f"):
    return re.split(r"\n(?=Étape \d)", str(shown(source, *arguments, name=name)))[1:]


def lines_of(found):
    return [int(re.search(r"ligne (\d+)", step)[1]) for step in found]


def test_it_replays_the_case_of_the_verdict():
    function = run(WRAPS)["compter_voisines"]
    call = re.search(r"compter_voisines\(\[.*", str(verifier(function)))[0]
    text = str(pas_a_pas(function))
    assert call in text
    assert re.search(r"La fonction renvoie \d\. ✗ On attendait \d\.", text)


def test_index_minus_one_is_marked_where_it_lands():
    found = steps(WRAPS, [[0, 0, 0], [0, 0, 1]], 0, 0, name="compter_voisines")
    assert lines_of(found)[:6] == [1, 2, 3, 4, 5, 6]
    assert "Lit grille[-1][-1], qui vaut 1. n vaut maintenant 1." in found[5]
    assert "0| 0  0  0\n      1| 0  0 [1]" in found[5]


def test_a_write_is_marked_in_every_row_that_is_the_same_list():
    found = steps("def f():\n g = [[0] * 2] * 2\n g[0][1] = 7\n return g")
    assert "Écrit 7 dans g[0][1]." in found[2]
    assert found[2].count(" 0 <7>") == 2


def test_a_loop_over_rows_and_cells_marks_them():
    found = steps("def f(g):\n for row in g:\n  for k, x in enumerate(row):\n   pass", [[4, 5]])
    assert "[4][5]" in found[1]
    assert "[4] 5" in found[2]
    assert " 4 [5]" in found[4]
    assert "sans return" in found[-1]


def test_arrays_are_marked_through_slices():
    source = "import numpy as np\ndef f():\n t = np.zeros((2, 3), int)\n t[1:, :2] = 1\n t[0][2]"
    found = steps(source)
    assert "dans t[1:, :2]" in found[2]
    assert "1|<1><1> 0" in found[2]
    assert "0| 0  0 [0]" in found[3]


def test_a_set_of_cells_is_drawn_with_x_across():
    found = steps("def f(v):\n if (7, 3) not in v:\n  v.add((7, 3))", {(5, 3), (5, 4)})
    assert "(7, 3) n'est pas dans v." in found[1]
    assert "y\\x  5  6  7\n      3| 1  0 [0]\n      4| 1  0  0" in found[1]
    assert "3| 1  0 <1>" in found[2]


def test_a_set_beside_a_grid_holds_rows_and_columns():
    found = steps("def f(g):\n seen = set()\n seen.add((0, 2))", [[0, 0, 0], [0, 0, 0]])
    assert "i\\j  0  1  2\n      0| 0  0 <1>\n      1| 0  0  0" in found[2]


def test_helpers_and_recursion_are_entered():
    source = "def g(n):\n if n == 0:\n  return 1\n return n * g(n - 1)\ndef f():\n return g(2)"
    found = steps(source)
    assert lines_of(found) == [5, 6, 1, 2, 4, 1, 2, 4, 1, 2, 3, 4, 4, 6]
    assert "de g, appel de niveau 4" in found[10]
    assert "Renvoie 2." in found[-2]


def test_a_function_of_the_course_is_told_and_not_entered():
    source = """
        def dans_la_grille(grille, i, j):
            return False
        def voisines(grille, i, j):
            return [(i, b) for b in (j - 1, j + 1) if dans_la_grille(grille, i, b)]
        """
    text = str(shown(source, name="voisines"))
    assert "dans_la_grille(grille, 0, 1) renvoie True." in text
    assert "Produit (0, 1)." in text
    assert "return False" not in text


def test_an_exception_ends_it_with_the_missing_cell_drawn():
    last = steps("def g(t, k):\n return t[0][k]\ndef f(t):\n return g(t, 2)", [[1, 2]])[-1]
    assert lines_of([last]) == [2]
    assert "Tente de lire t[0][2]. ✗ Un index dépasse." in last
    assert "k vaut 2, et t[0] a 2 éléments" in last
    assert " 1  2 [·]" in last


@pytest.mark.parametrize(
    ("source", "ending"),
    [
        ("def f():\n n = 0\n while n != 1:\n  n += 2", "sans fin"),
        ("def f():\n for n in range(1000):\n  pass\n return n", "renvoie 999"),
        ("def f(n=0):\n return f(n + 1)", "s'appelle elle-même"),
    ],
)
def test_a_long_run_is_capped_and_keeps_its_end(source, ending, monkeypatch):
    monkeypatch.setattr(limits, "WORK_STEPPED", 200_000)
    found = steps(source)
    assert len(found) <= limits.STEPS_RECORDED + 2
    assert "trop long" in found[-1]
    assert ending in found[-1]


def test_a_large_grid_shows_through_a_window_and_stays_light():
    source = "def f(g):\n for i in range(60):\n  for j in range(60):\n   g[59 - i][j] += 1"
    draw = random.Random(1)
    message = shown(source, [[draw.randrange(3) for _ in range(60)] for _ in range(60)])
    assert re.search(r"g \(extrait\) :\n(.*\n){5} +59\|<\d>", str(message))
    assert len(message._repr_html_()) + len(str(message)) < 250_000


def test_the_draw_that_failed_is_the_one_replayed():
    source = """
        import random
        def tirer_agent(grille):
            return (0, 1) if random.random() < 0.02 else random.choice([(0, 0), (1, 1)])
        """
    assert "La fonction renvoie (0, 1). ✗" in steps(source, name="tirer_agent")[-1]


def test_a_pupils_tests_are_replayed_on_the_version_that_they_miss():
    source = "def tester_dans_la_grille(f):\n assert not f([[0]], 0, 5)"
    text = str(shown(source, name="tester_dans_la_grille"))
    assert "f([[0]], 0, 5) renvoie False." in text
    assert "✗ Vos tests ne démasquent aucune" in text


def test_nothing_is_left_changed(capsys):
    names = run("def f(g):\n g[0][0] = 9\n print('vu', g)")
    grid, code, before = [[0]], names["f"].__code__, dict(names)
    assert "Affiche vu [[9]]." in str(pas_a_pas(names["f"], grid))
    assert (grid, names["f"].__code__, names) == ([[0]], code, before)
    assert not capsys.readouterr().out.startswith("vu")


def test_a_pupils_text_stays_text():
    html = shown("def f(t):\n return t + '<i>'", "</script><img src=x>")._repr_html_()
    tags, data = [], []
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, attributes: tags.append(tag)
    parser.handle_data = data.append
    parser.feed(html)
    assert tags.count("script") == 2
    assert not {"img", "i"} & set(tags)
    pool = json.loads(next(text for text in data if text.startswith('{"pool"')))["pool"]
    assert not any("<img" in item for item in pool if isinstance(item, str))  # set as HTML


def follow_the_offer(cell, capsys):
    """Plain text cannot unfold the steps, so it gives the call that shows them."""
    names = run(cell, run("from cellsim_lessons import pas_a_pas, verifier"))
    run(capsys.readouterr().out.partition("ligne par ligne : ")[2], names)
    return capsys.readouterr().out


def test_a_wrong_verdict_holds_the_steps_of_its_failing_case():
    names = run(WRAPS, run("from cellsim_lessons import verifier"))
    html = run("told = verifier(compter_voisines)", names)["told"]._repr_html_()
    shown, _, folded = html.partition("Suivre cet essai pas à pas")
    assert "Étape 1" not in shown
    assert "On attendait" in folded


def test_the_verdicts_offer_works_to_the_letter(capsys):
    assert "Étape 1" in follow_the_offer(f"{WRAPS}\nverifier(compter_voisines)", capsys)


def test_the_offer_names_a_teachers_file(capsys):
    file = ROOT / "docs/exemples/frontieres.py"
    cell = f"def frontieres(grille):\n    return -1\nverifier(frontieres, fichier={str(file)!r})"
    assert "La fonction renvoie -1. ✗ On attendait" in follow_the_offer(cell, capsys)


def test_the_courses_code_is_never_shown():
    names = run("from cellsim_lessons import au_besoin\nvoisines = au_besoin('voisines')")
    assert "pas encore écrite" in str(pas_a_pas(names["voisines"]))
    for function in (names["voisines"], COURSE.find("voisines").reference, len):
        with pytest.raises(ValueError, match="que vous avez écrites"):
            pas_a_pas(function, [[0]], 0, 0)


def test_a_right_function_is_replayed_too():
    source = "def couleur_a_droite(grille, i, j):\n return grille[i][j + 1]"
    text = str(shown(source, name="couleur_a_droite"))
    assert "elle est juste" in text
    assert "Lit grille[0][1]" in text


@pytest.mark.parametrize(
    ("call", "words"),
    [
        ("pas_a_pas(f)", r"pas_a_pas\(f, a, b\)"),
        ("pas_a_pas(f, 1)", "Il y en a ici 1"),
        ("pas_a_pas(f(1, 2))", "Il faut une fonction"),
        ("pas_a_pas('voisine')", "« voisines »"),
        ("pas_a_pas(eval('lambda: 0'))", "introuvable"),
    ],
)
def test_a_wrong_call_is_told_what_to_write(call, words):
    with pytest.raises(ValueError, match=words):
        run(f"from cellsim_lessons import pas_a_pas\ndef f(a, b):\n return a\n{call}")


@pytest.mark.parametrize("exercise", COURSE.exercises(), ids=lambda exercise: exercise.name)
def test_probes_change_nothing_to_what_a_function_does(exercise):
    module = exercise.reference.__module__.rpartition(".")[2]
    answer = runpy.run_path(str(ANSWERS / f"{module}.py"))[exercise.name]
    cases = exercise.cases[:1]
    [[plain]] = record(Guarded(answer, 60, exercise.lent), cases, 1)
    with recorder.recording() as recorded:
        [[probed]] = record(Guarded(answer, 60, exercise.lent, with_probes), cases, 1)
    assert probed[:4] == plain[:4]
    page = Steps(recorded.steps, Look())
    assert "Étape 1" in page.as_html()
