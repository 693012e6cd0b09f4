"""Hints in the verdict, `bilan`, and what the tutor does around each cell."""

import io
import re

import pytest
from copies import solved, untouched
from pupil import run

from cellsim_lessons.common.message import Message
from cellsim_lessons.course import COURSE
from cellsim_lessons.tutor import cells, memory
from cellsim_lessons.tutor.hosts import flood
from cellsim_lessons.tutor.notebook.reading import read_notebook

WRONG = "def voisines(grille, i, j):\n    return [(i - 1, j), (i, j - 1)]\nverifier(voisines)"
COUNT = """
ville = ville_au_hasard(taille=30, graine=1)
cases = [(i, j) for i in range(30) for j in range(30) if ville[i][j]]
print(sum(not est_heureux(ville, i, j, 0.3) for i, j in cases), "mécontents")
"""


@pytest.fixture
def play(capsys, monkeypatch):
    """Runs a cell of lesson 02 between the tutor's hooks, and returns what it shows."""
    for name in ("exercises", "verified", "lendable", "defined_by"):
        monkeypatch.setattr(memory, name, type(getattr(memory, name))())
    names = run("from cellsim_lessons import *\nVIDE, ROUGE, VERT = 0, 1, 2")

    def play(source, cell_id=None, deleted=()):
        error = None
        cells.before(source, cell_id, names, deleted)
        try:
            run(source, names)
        except (SyntaxError, ArithmeticError, NameError) as raised:
            error = raised
        cells.after(source, cell_id, names, error)
        return capsys.readouterr().out

    play.names = names
    return play


def right(name):
    return solved().source(f"def {name}(")


def summaries(play, call):
    play(f"verdict = {call}")
    return re.findall(r"<summary.*?>(Indice \d)", play.names["verdict"]._repr_html_())


@pytest.mark.parametrize("answer", [WRONG, untouched().source("def voisines")])
def test_hints_are_folded_in_the_verdict_unless_they_are_refused(play, answer):
    assert "Indice" not in play(answer)
    assert summaries(play, "verifier(voisines, indices=False)") == []
    assert summaries(play, "verifier(voisines)") == [f"Indice {n}" for n in (1, 2, 3, 4)]
    html = play.names["verdict"]._repr_html_()
    assert html.endswith(f"return cases</pre>{'</details>' * 4}</div>")


def test_a_right_function_gets_no_hint(play):
    play(right("dans_la_grille"))
    assert summaries(play, "verifier(dans_la_grille)") == []


def test_the_gaps_that_remain_are_named(play):
    shown = play(f"{COURSE.named('voisines').with_gaps}\nverifier(voisines)")
    assert "il reste des ... à remplacer" in shown
    assert re.findall(r"(?m)^ +(\d+)  ", shown) == ["5", "6", "7"]
    forgotten = WRONG.replace("    return", "    ...\n    return")
    assert "n'est pas encore juste" in play(forgotten)


HELPED = (
    "def entre(n, fin):\n    return 0 <= n < fin\n"
    "def dans_la_grille(g, i, j):\n    return entre(i, len(g)) and entre(j, len(g[0]))"
)


BROKEN = "est dans une cellule qui s'arrête sur une erreur"


@pytest.mark.parametrize(
    ("source", "cell_id", "deleted", "said"),
    [
        (HELPED.replace("j):", "j)"), None, (), f"{BROKEN}.\nIl manque « : »"),
        ("1 / 0\n" + HELPED, None, (), f"{BROKEN}.\nDivision par zéro"),
        ("def entre(n, fin)\n    return 0", "another", (), f"appelle entre, qui {BROKEN}"),
        (HELPED.replace("def dans", "de dans"), "a", (), BROKEN),
        (HELPED.replace("dans_la", "dans"), "a", (), "n'est plus définie par sa cellule"),
        ("", "another", ["a"], "est dans une cellule qui a été coupée ou supprimée"),
    ],
)
def test_no_verdict_is_about_code_that_has_left_the_screen(play, source, cell_id, deleted, said):
    play(HELPED, "a")
    assert "est juste" in play("verifier(dans_la_grille)")
    play(source, cell_id, deleted)
    assert f"dans_la_grille {said}" in play("verifier(dans_la_grille)")
    report = play("bilan()")
    assert "0 exercice juste" in report
    assert f"dans_la_grille {said}" in report
    assert said.partition(".")[0] in play("dans_la_grille = au_besoin(dans_la_grille)")
    play(HELPED, "a")
    assert "est juste" in play("verifier(dans_la_grille)")


def test_a_lambda_can_leave_the_screen_too(play):
    source = "dans_la_grille = lambda g, i, j: 0 <= i < len(g) and 0 <= j < len(g[0])"
    play(source, "a")
    play(source[:-1], "a")
    assert BROKEN in play("verifier(dans_la_grille)")


@pytest.mark.parametrize(
    ("source", "said"),
    [
        (WRONG.replace("j):", "j)"), BROKEN),
        (WRONG.replace("    return", "return"), BROKEN),
        (WRONG.replace("def ", "Def "), BROKEN),
        (WRONG.replace("def voisines", "def voisine"), BROKEN),
        (f"print(essai)\n{WRONG}", BROKEN),
        ("# " + WRONG.replace("\n", "\n# "), "n'a pas été exécutée"),
        (f"{WRONG}\nvoisines = voisines([[1]], 0, 0)", "a été remplacée par une variable"),
    ],
)
def test_an_exercise_that_python_never_got_is_told_as_it_is_and_lent(play, source, said):
    play(right("dans_la_grille"), "cellule-11")
    play(source, "cellule-15")
    assert f"voisines {said}" in play("bilan()")
    shown = play("voisines = au_besoin(voisines)\nprint(voisines([[1, 2]], 0, 0))", "cellule-17")
    assert shown.startswith(f"Votre fonction voisines {said}")
    assert shown.endswith("[(0, 1)]\n")
    assert f"voisines {said}" in play("bilan()")


def test_an_error_under_a_function_leaves_it_to_be_judged(play):
    play(right("dans_la_grille").replace("verifier(", "1 / 0\nverifier("), "a")
    play("verifier(voisines)", "b")
    report = play("bilan()")
    assert "dans_la_grille est juste" in report
    assert "voisines n'a pas été exécutée" in report


def test_bilan_says_when_another_cell_has_taken_a_functions_place(play):
    play(right("voisines"), "a")
    play(WRONG, "b")
    assert "Plusieurs cellules définissent voisines" in play("bilan()")
    assert "Plusieurs cellules" not in play("bilan()", "c", ["b"])


def test_a_name_without_quotes_is_not_taken_for_a_restart(play):
    play.names.clear()
    shown = play("NOM = Zoé", "cellule-1")
    assert "entre guillemets" in shown
    assert "Exécuter tout" not in shown


def test_a_definition_in_a_string_outdates_nothing(play):
    play(HELPED, "a")
    play(f"'''\n{HELPED}\n'''", "b")
    assert "est juste" in play("verdict = verifier(dans_la_grille)")
    assert "entre(j, len(g[0]))" in play.names["verdict"]._repr_html_()


@pytest.fixture
def spoilt(play):
    """`voisines` was borrowed, two exercises were built on it, and a wrong one came back."""
    play('voisines = au_besoin("voisines")')
    play(right("ressemblance"))
    play(right("est_heureux"))
    assert play(COUNT, "cellule-9") == "152 mécontents\n"
    play(WRONG)
    return play


def test_au_besoin_lends_a_wrong_helper_however_far_it_is(spoilt):
    shown = spoilt("est_heureux = au_besoin(est_heureux)" + COUNT)
    assert "appelle voisines" in shown
    assert "152 mécontents" in shown


def test_a_cell_of_the_lesson_borrows_again_and_says_so_each_time(spoilt):
    for words in (
        "Votre fonction voisines n'est pas encore juste",
        "la version du cours de voisines",
    ):
        shown = spoilt(COUNT, "cellule-9")
        assert words in shown
        assert "152 mécontents" in shown
    assert "pas encore juste" in spoilt("verifier(voisines)")


def test_the_pupils_own_cell_runs_their_own_code_with_a_warning(spoilt):
    warning, result = spoilt(COUNT, "a1b2").splitlines()
    assert "votre voisines, qui n'est pas encore juste" in warning
    assert result != "152 mécontents"
    assert "Cette cellule" not in spoilt(right("ressemblance"), "cellule-5")


@pytest.fixture
def boxes(monkeypatch):
    """The text of each message, as it is shown."""
    shown = []
    monkeypatch.setattr(Message, "show", lambda message: shown.append(str(message)) or message)
    return shown


def test_the_loans_of_a_cell_make_one_message_before_its_results(play, boxes):
    play.names["boxes"] = boxes
    play(untouched("04-accelerer").source("VIDE, ROUGE") + "\nboxes.append('résultat')")
    notice, result = boxes
    assert "la version du cours de ces 7 fonctions" in notice
    assert notice.count("\n• ") == 7
    assert result == "résultat"


def test_loans_of_every_kind_share_that_message(spoilt, boxes):
    spoilt("def dans_la_grille(g, i, j): ...")
    loans = [f"{name} = au_besoin({name})" for name in ("dans_la_grille", "est_heureux")]
    spoilt("\n".join([*loans, 'tour = au_besoin("tour")']))
    (notice,) = boxes
    for words in (
        "dans_la_grille n'est pas encore écrite",
        "Votre fonction voisines, dont",
        "• tour(",
    ):
        assert words in notice


@pytest.mark.parametrize(
    "source",
    [
        'for name in ("voisines", "tour"): au_besoin(name)',
        'au_besoin("voisines")\nau_besoin("tour")\nif False: au_besoin("ressemblance")',
        'au_besoin("voisines")\nau_besoin("tour")\n1 / 0\nau_besoin("ressemblance")',
    ],
)
def test_no_loan_goes_untold_when_the_last_cannot_be_foreseen(play, source):
    assert play(source).count("ces 2 fonctions") == 1


def test_a_script_is_told_of_each_loan_at_once(play, capsys):
    run('voisines = au_besoin("voisines")', play.names)
    assert capsys.readouterr().out.startswith("voisines(grille, i, j), version du cours.")


def test_a_function_stays_on_the_screen_when_its_alias_is_defined_anew(play):
    play(HELPED, "a")
    play("essai = dans_la_grille", "b")
    play("def essai(): return 1", "c")
    assert "est juste" in play("verifier(dans_la_grille)")


def test_bilan_lists_what_is_done_and_what_remains(play):
    assert "aucun de vos exercices" in play("bilan()")
    play("def compter_voisines(): return 1\ndef etat_suivant(): return 1")  # lesson 07's names
    for source in (right("dans_la_grille"), WRONG, untouched().source("def ressemblance")):
        play(source)
    play("voisines = au_besoin(voisines)")
    assert play("bilan()").splitlines()[:6] == [
        "Bilan : 1 exercice juste sur 4, et 0 sur 1 parmi les ♣",
        "✓ Exercice 1 : dans_la_grille est juste.",
        "✗ Exercice 2 : voisines n'est pas encore juste.",
        "○ Exercice 3 : ressemblance n'est pas encore écrite.",
        "○ Exercice 4 : est_heureux n'a pas été exécutée.",
        "○ Exercice 5 ♣ : cases_convenables n'a pas été exécutée.",
    ]


def test_bilan_tries_a_right_answer_again_once_a_variable_that_it_reads_has_changed(play):
    play("PREMIERE = 0")
    play(
        "def dans_la_grille(g, i, j):\n    return PREMIERE <= i < len(g) and 0 <= j < len(g[0])\n"
        "verifier(dans_la_grille)"
    )
    assert "dans_la_grille est juste" in play("bilan()")
    play("PREMIERE = 1")
    assert "dans_la_grille n'est pas encore juste" in play("bilan()")


def test_bilan_tells_the_points_that_it_cannot_count(play):
    for name in ("voisines_valant", "part_des_cases"):
        play(solved("projet").source(f"def {name}("))
    report = play("bilan()")
    assert "2 exercices justes sur 2, et 18 points que ce bilan ne compte pas" in report
    assert "Question 3 : le programme, sur 7 points" in report
    assert "points" not in play("bilan('part_des_cases')")


@pytest.mark.parametrize("path", COURSE.notebooks(), ids=lambda path: path.stem)
def test_those_points_are_the_ones_that_the_lesson_announces(path):
    questions = read_notebook(path.read_bytes()).questions
    parts = COURSE.marked_by_hand.get(path.stem, {})
    listed = {int(re.search(r"\d+", part)[0]): points for part, points in parts.items()}
    assert listed == {rank: points for rank, _, _, points in questions if points}


def test_bilan_names_an_exercise_that_it_does_not_know(play):
    play(right("dans_la_grille"))
    for call in ("bilan('voisine')", "bilan('dans_la_grille', 'voisine')"):
        assert "pas d'exercice voisine. Vouliez-vous dire" in play(call)


@pytest.mark.parametrize(
    ("texts", "kept"),
    [
        (["a\n"] * 999 + ["b"], "a\n" * 999 + "b"),
        (["\r" + "█" * 60] * 5000, ("\r" + "█" * 60) * 5000),
        (["a", "\n"] * 5000, "a\n" * 1000 + flood.NOTICE),
        (["a\n" * 5000], "a\n" * 1000 + flood.NOTICE),
        (["ab"] * 60_000, "ab" * 50_000 + flood.NOTICE),
    ],
    ids=["short", "a progress bar", "many lines", "one text", "one line"],
)
def test_a_flood_is_cut_with_one_notice(texts, kept):
    stream = flood.CappedStream(screen := io.StringIO(), flood.Cap(screen))
    for text in texts:
        stream.write(text)
    assert screen.getvalue() == kept


def test_writing_a_script_is_not_taken_for_a_call_of_its_functions(play, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    play(WRONG)
    play("def principale():\n    voisines([[1]], 0, 0)")
    assert "peut être faux" in play("principale()")
    assert "peut être faux" not in play("enregistrer_script(principale, 's.py')")
