"""The search for the faulty line, and the causes that the source must show."""

import ast
import json
import random
import re
import time
from functools import partial
from itertools import count

import pytest
from paths import DATA
from pupil import run

from cellsim_lessons.common import limits
from cellsim_lessons.course import COURSE
from cellsim_lessons.tutor.checker import repair, sealed, teacher
from cellsim_lessons.tutor.checker.check import check
from cellsim_lessons.tutor.checker.edits import edits
from cellsim_lessons.tutor.checker.feedback import Feedback
from cellsim_lessons.tutor.checker.finding import Finding, Suspect, is_finding
from cellsim_lessons.tutor.checker.observe import observe
from cellsim_lessons.tutor.checker.repair.sandbox import Sandbox
from cellsim_lessons.tutor.guard import budget
from cellsim_lessons.tutor.guard.budget import Stop

WRONG = json.loads((DATA / "wrong_answers.json").read_text(encoding="utf-8"))["answers"]
# What the lessons give before their exercises.
GIVEN = """
import random
from collections import deque
from cellsim_lessons import evoluer, simuler, ville_au_hasard
VIDE, ROUGE, VERT = 0, 1, 2
def vivantes(g):
    return [(i, j) for i in range(len(g)) for j in range(len(g[0])) if g[i][j]]
def lire_coin(ligne):
    return tuple(map(int, ligne.split(",")))
def lire_dessin(rangees):
    return [[int(signe == "x") for signe in rangee] for rangee in rangees]
def trouver_trou(position):
    return next((i, row.index(0)) for i, row in enumerate(position) if 0 in row)
def glisser(position, i, j):
    piece = position[i][j]
    return tuple(tuple({0: piece, piece: 0}.get(n, n) for n in row) for row in position)
def remonter(parents, position):
    return [] if position is None else [*remonter(parents, parents[position]), position]
"""
# These speak of results, or of a parameter that is nowhere read.
SYMPTOMS = {
    "abandonne trop tôt",
    "ne se sert pas d'un de ses paramètres",
    "oublie la mort par étouffement",
    "oublie les naissances",
    "renvoie toujours la même valeur",
}
COUNT = """
def compter(grille, valeur):
    n = 0
    for ligne in grille:
        for case in ligne:
            {}
            if case != valeur:
                n += 1
    return n
"""


def verdict_on(source, exercise=None, names=None):
    exercise = exercise or COURSE.named(re.findall(r"def (\w+)", source)[-1])
    function = run(source, names or run(GIVEN))[exercise.name]
    return check(
        exercise, partial(observe, exercise, function), partial(repair.search, exercise, function)
    )


def lines(verdict):
    return {int(n) for n in re.findall(r"Ligne (\d+)", str(Feedback(verdict)))}


@pytest.mark.parametrize("answer", WRONG, ids=lambda answer: answer["exercise"])
def test_a_wrong_answer_is_shown_its_faulty_line(answer):
    verdict = verdict_on("\n".join(answer["source"]))
    assert not verdict.passed
    if "lines" in answer:
        assert lines(verdict) <= set(answer["lines"])
        assert lines(verdict) or answer.get("beyond the search")
    if answer["today"] == "a cause that the source contradicts":
        assert verdict.mistake is None or verdict.mistake.name in SYMPTOMS


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("def grille_vide(lignes, colonnes): return [[0] * colonnes] * lignes", "[[0] * n] * n"),
        ("def etat_suivant(etat, n): return 1 if etat == 1 and n == 2 or 3 else 0", "n == 2 or 3"),
        (
            "def compter(grille, valeur):\n for l in grille:\n  n = l.count(valeur)\n  return n",
            "return",
        ),
        ("def compter(grille, valeur): return grille.count(valeur)", "lignes entières"),
        (
            "vus = []\ndef compter(g, v):\n vus.extend(sum(g, []))\n return vus.count(v)",
            "d'un appel",
        ),
    ],
)
def test_a_cause_that_the_source_shows_is_named(source, cause):
    exercise = COURSE.named(re.search(r"def (\w+)", source)[1])
    verdict = check(exercise, partial(observe, exercise, run(source)[exercise.name]))
    assert cause in verdict.mistake.explanation


def test_one_edit_is_almost_right_and_the_fix_is_not_shown():
    verdict = verdict_on(COUNT.format("pass"))
    text = str(Feedback(verdict))
    assert verdict.almost
    assert "Ligne 6 : if case != valeur:\n                  ^^\n" in text
    assert "==" not in text


def test_two_slips_are_both_found_and_are_not_almost_right():
    verdict = verdict_on(COUNT.format("pass").replace("n = 0", "n = 1"))
    assert lines(verdict) == {2, 6}
    assert not verdict.almost


def test_an_edit_that_needs_an_earlier_one_is_not_counted_alone():
    source = (
        "def ecart_type(v):\n m = sum(v) / len(v)\n return sum((x - m) ^ 2 for x in v) / len(v)"
    )
    assert verdict_on(source).finding.edits == 2


def test_a_helper_in_another_cell_is_blamed_by_its_own_lines():
    names = run("# Mon outil\n\ndef dans(ligne, v):\n    return ligne[1:].count(v)")
    verdict = verdict_on("def compter(g, v): return sum(dans(l, v) for l in g)", names=names)
    assert "Ligne 4, dans dans :" in str(Feedback(verdict))


def test_a_random_function_is_searched_too():
    source = """
        def tirer_agent(grille):
            while True:
                i = random.randrange(len(grille))
                j = random.randint(0, len(grille[0]))
                if grille[i][j]:
                    return i, j
    """
    assert lines(verdict_on(source)) == {4}


@pytest.mark.parametrize("is_sealed", [False, True])
def test_a_teachers_exercise_is_searched(tmp_path, is_sealed):
    path = tmp_path / "somme.py"
    path.write_text(
        'def somme(n):\n    """La somme de 1 à n."""\n    return n * (n + 1) // 2\n'
        "EXERCICE = somme\nCAS = [0, 1, 2, 5, 9]",
        encoding="utf-8",
    )
    exercise = teacher.load(path, ["somme"], COURSE)
    if is_sealed:
        exercise = sealed.unseal(sealed.seal(exercise), COURSE)
    source = "def somme(n):\n s = 0\n for k in range(n):\n  s += k\n return s"
    verdict = verdict_on(source, exercise)
    assert (lines(verdict), verdict.almost) == ({3}, True)


def test_candidates_leave_the_notebook_as_it_was(capsys):
    names = run("import random\njournal, appels = [], 0")
    line = "global appels; appels += 1; journal.append(random.random()); print(case)"
    function = run(COUNT.format(line), names)["compter"]
    before, chance = dict(names), random.getstate()
    assert repair.search(COURSE.named("compter"), function).edits == 1
    assert (names, names["journal"], random.getstate()) == (before, [], chance)
    assert capsys.readouterr() == ("", "")


@pytest.mark.parametrize(
    "line",
    [
        "open('trace', 'w').close()",
        "Path('trace').touch()",
        "TRACE.touch()",
        "import os; os.mkdir('trace')",
        "np.savetxt('trace', [1])",
        "outils[0]('trace')",
        "ecrire()",
    ],
)
def test_a_function_that_writes_files_is_not_searched(line, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = run("""
        import os, numpy as np
        from pathlib import Path
        TRACE, outils, ecrire = Path('trace'), [os.mkdir], lambda: TRACE.touch()
    """)
    function = run(COUNT.format(line), names)["compter"]
    assert repair.search(COURSE.named("compter"), function) == Finding()
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("given", "line"),
    [
        ("noter = LOG.append", "noter(case)"),
        ("from functools import partial; noter = partial(list.append, LOG)", "noter(case)"),
        ("from collections import deque; LOG = deque(); noter = LOG.appendleft", "noter(case)"),
        ("outils = {'noter': LOG.append}", "outils['noter'](case)"),
        ("from collections import defaultdict; d = defaultdict(lambda: LOG.append(0))", "d[n]"),
        ("def outil(): pass", "outil.__globals__['LOG'].append(case)"),
    ],
)
def test_no_candidate_reaches_a_list_of_the_notebook_through_a_function(given, line):
    names = run(f"LOG = []\n{given}")
    repair.search(COURSE.named("compter"), run(COUNT.format(line), names)["compter"])
    assert len(names["LOG"]) == 0


@pytest.mark.parametrize(
    "lazy", ["map(int, x)", "iter(x)", "filter(None, x)", "zip(x)", "enumerate(x)"]
)
def test_a_list_that_feeds_on_itself_is_stopped(lazy):
    tree = ast.parse(f"def f(x): x.extend({lazy})").body[0]
    sandbox, items = Sandbox({"f": tree}, {}, {}, COURSE.kit, bool), [1]
    function = sandbox.load({"f": tree})
    sandbox.start(5000)
    with pytest.raises(Stop):
        function(items)
    assert len(items) <= 5000


def test_candidates_that_double_at_each_turn_are_stopped():
    source = """
        def compter(grille, valeur):
            n, texte, couple = 3, "ab", ()
            while True:
                n, texte, couple = n * n, texte + texte, (couple, couple)
                vus = {couple}
                if len(texte) > 4:
                    return len(vus)
    """
    assert not verdict_on(source).finding.edits


@pytest.mark.parametrize(
    "line",
    [
        "x = [0] * n",
        "x = n * 'ab'",
        "x = [[0] * (n // 300)] * (n // 300)",
        "x = [0]; x *= n",
        "x = [0] * np.int64(n)",
        "x = n ** n",
        "x = pow(n, n)",
        "x = 1 << n",
        "x = sum(range(n))",
        "x = random.choices([0], k=n)",
        "x = np.zeros((n // 300, n // 300))",
        "x = np.ones(2).repeat(n)",
        "import math; x = math.factorial(n // 100)",
        "from itertools import product as p; x = list(p(range(n // 1000), repeat=2))",
        "from itertools import count; x = n in count()",
    ],
)
def test_a_huge_operation_is_refused_and_a_small_one_runs(line):
    tree = ast.parse(f"def f(n): {line}; return 'fini'").body[0]
    sandbox = Sandbox({"f": tree}, run("import random, numpy as np"), {}, COURSE.kit, bool)
    function = sandbox.load({"f": tree})
    sandbox.start(5000)
    assert function(3) == "fini"
    with pytest.raises(Stop):
        function(300_000)


def test_an_endless_recursion_is_run_once():
    names = run("appels = []\ndef f(): f()\ndef compter(g, v): appels.append(g); f()")
    exercise = COURSE.named("compter")
    verdict = check(exercise, partial(observe, exercise, names["compter"]))
    assert (verdict.fault.call.error.kind, len(names["appels"])) == ("RecursionError", 1)


@pytest.mark.parametrize(
    ("source", "line"),
    [
        (
            "def tirer_mecontent(t):\n m = [(i, j) for i, row in enumerate(t)\n"
            "  for j, x in enumerate(row) if x is False]\n if m == None:\n  return None\n"
            " return random.choice(m)",
            4,
        ),
        (
            "def compter_voisines(g, i, j):\n n = 0\n for a in [-1, 0, 1]:\n"
            "  for b in [-1, 0, 1]:\n"
            "   if a == b == 0:\n    break\n   if dans_la_grille(g, i + a, j + b):\n"
            "    n += g[i + a][j + b]\n return n",
            6,
        ),
        (
            "def etat_suivant(etat, n):\n if n < 2 or n > 3:\n  e = 0\n elif etat or n == 3:\n"
            "  e = 1\n return e",
            6,
        ),
    ],
)
def test_the_slip_is_mended_rather_than_made_up_for(source, line):
    assert lines(verdict_on(source)) == {line}


def test_the_search_reads_any_text_of_the_notebook():
    source = "NOTES = ['a<b']\ndef etat_suivant(e, n):\n NOTES\n return int(n == 3 or e and n == 1)"
    assert [suspect.line for suspect in verdict_on(source).finding.suspects] == [4]


def test_a_function_is_not_blamed_for_a_helper_that_is_still_a_stub():
    caller = "def etat_suivant(e, n):\n if nait(n) or (e == 1 and n == 2):\n  return 1\n return 0"
    verdict = verdict_on(f"def nait(n):\n ...\n{caller}")
    assert verdict.fault
    assert verdict.finding == Finding()


def test_an_answer_below_a_raise_is_no_stub():
    verdict = verdict_on("def etat_suivant(e, n):\n raise NotImplementedError('x')\n return 0")
    assert verdict.fault.call.error.line == 2


def test_the_search_finds_the_same_however_fast_the_clock_runs(monkeypatch):
    source = COUNT.format("pass").replace("n = 0", "n = 1")
    quiet = verdict_on(source).finding
    readings = count(step=100)
    monkeypatch.setattr(time, "monotonic", lambda: next(readings))
    monkeypatch.setattr(budget, "memory_in_use", lambda: 1)
    assert verdict_on(source).finding == quiet
    assert quiet.edits == 2


def test_a_search_that_runs_out_of_processor_time_says_so(monkeypatch):
    function, exercise = run(COUNT.format("pass"))["compter"], COURSE.named("compter")
    monkeypatch.setattr(limits, "SECONDS_PER_SEARCH", 0)
    monkeypatch.setattr(budget, "_LOOK_EVERY", 0)
    assert repair.search(exercise, function) == Finding(is_late=True)


def test_lost_source_and_gaps_give_no_finding():
    exercise = COURSE.named("compter")
    lost = run(COUNT.format("pass"), keep_source=False)["compter"]
    gap = run(COUNT.format("pass").replace("case != valeur", "..."))["compter"]
    assert repair.search(exercise, lost) == repair.search(exercise, gap) == Finding()


def test_edits_copy_the_tree():
    for answer in WRONG[::4]:
        tree = ast.parse("\n".join(answer["source"])).body[-1]
        before, found = ast.dump(tree), edits(tree, ["VIDE"])
        assert len({ast.unparse(edit.apply(tree)) for edit in found[::5]}) > 10
        assert ast.dump(tree) == before


def test_a_finding_from_another_process_has_its_shape_checked():
    suspect = Suspect(3, "f", "x = 1", ((4, 5),))
    assert is_finding(Finding((suspect,), 1))
    assert not is_finding(Finding((), 1))
    assert not is_finding(Finding((suspect._replace(note="<b>"),), 1))
    assert not is_finding(Finding((suspect._replace(spans=((1,),)),), 1))
    assert not is_finding(Finding((suspect,), 0, is_small=True))
    assert not is_finding(Finding((suspect,) * 3, 1))
