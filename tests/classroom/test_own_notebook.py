"""A teacher's notebook whose exercises are judged by its own tests: what goes out, and what not."""

import re

import pytest
from copies import code, distribuer
from paths import DATA
from replays import text
from teachers import ASSERTS, NBGRADER, TOTAL, for_nbgrader, handout_of, secrets_in, shown, written

from cellsim_lessons.__main__ import main
from cellsim_lessons.classroom.handout.proof import prove
from cellsim_lessons.classroom.manifest import read_manifest
from cellsim_lessons.course import COURSE
from cellsim_lessons.tutor.notebook.stubs import STUB

EXERCISE = f"{TOTAL}\n\n\n{ASSERTS}"
DOUBLE = "def double(x):\n    return 2 * x\n\n\nassert double(1) == 2"


def scale(handout):
    sheet = handout.sheet
    lines = [(one.name, one.points) for one in sheet.assignments]
    return lines + [(one.rank, one.points) for one in sheet.questions]


def test_a_mixed_notebook_goes_out_with_no_secret(tmp_path, capsys):
    distribuer(tmp_path / "d", "--lecons", DATA / "tp-mixte.ipynb")
    out, err = capsys.readouterr()
    assert secrets_in(tmp_path / "d") == []
    assert "SECRET" in (tmp_path / "d/corriges/tp-mixte.html").read_text(encoding="utf-8")
    assert "couleur_a_droite sur 1, total sur 2, Case sur 1, dessiner sur 1, double sur 1" in out
    assert "question 1 sur 2" in out
    assert "caché aux élèves : couleur_a_droite, total, Case (__init__, basculer), dessiner" in out
    assert "échoue" not in err


@pytest.mark.parametrize("options", [(), ("--controle", "--duree", "40")])
def test_a_notebook_for_nbgrader_is_taken_as_it_is(tmp_path, capsys, options):
    file = written(tmp_path, NBGRADER)
    [content] = distribuer(tmp_path / "d", "--sans-figures", *options, "--lecons", file).values()
    assert secrets_in(tmp_path / "d") == []
    assert "donné aux élèves : " in (out := capsys.readouterr().out)
    assert "montrer" in out
    assert ("40 minutes" in content.decode().replace("\xa0", " ")) == bool(options)
    assert scale(handout_of(tmp_path, *NBGRADER)) == [
        *(("rue_vide (test 1)", 2), ("rue_vide (test 2)", 1), ("peupler", 1.5)),
        *(("k (test 1)", 0.25), ("k (test 2)", 0.25), (1, 1), (2, 2), (3, 2)),
    ]


def test_a_mixed_notebook_can_be_a_test(tmp_path):
    options = "--sans-figures", "--controle", "--lecons", DATA / "tp-mixte.ipynb"
    files = distribuer(tmp_path / "d", *options)
    assert secrets_in(tmp_path / "d") == []
    assert sorted(files) == ["essais-couleur_a_droite.py", "tp-mixte.ipynb"]


def test_the_pupil_gets_headings_docstrings_and_visible_tests(tmp_path):
    source = (
        'from dataclasses import dataclass\n\nTAILLE = 3\nSUITE = {"SECRET": 1}\n\n\n'
        "def aide():\n    return SUITE\n\n\n# Une pile de TAILLE cases\n@dataclass\n"
        'class Pile:  # SECRET\n  """Une pile.\n\n  Bornée.\n  """\n  cases: list\n'
        '  vide = "SECRET"\n\n'
        "  def pleine(self): return len(self.cases) == TAILLE and bool(aide())  # SECRET\n\n"
        '  def _SECRET(self):\n    """Privée."""\n  # return SECRET\n\n'
        "# def pleine(self): return SECRET\n\nassert Pile([0] * TAILLE).pleine()"
    )
    [cell] = [c for c in handout_of(tmp_path, source).pupils.cells if c.is_exercise]
    assert cell.source == (
        "from dataclasses import dataclass\n\nTAILLE = 3\n\n\n# Une pile de TAILLE cases\n"
        '@dataclass\nclass Pile:\n    """Une pile.\n\n    Bornée.\n    """\n\n    cases: list\n\n'
        f"    def pleine(self):\n        {STUB}\n\n\nassert Pile([0] * TAILLE).pleine()\n"
        'bilan_des_tests("Pile")'
    )


QUESTION = text("**Question 1.** Pourquoi ?")
HEADINGS = [
    *("## Exercice 1 : correction", "## Exercice 1 (corrigé)", "### 1.2 Correction", "2) Solution"),
    *("**Une solution possible :**", "La réponse :", "Solution naïve :", "*Note pour le prof :*"),
]
PICTURE = {"attachments": {"SECRET.png": {"image/png": "AAAA"}}}


@pytest.mark.parametrize(
    "cells",
    [
        [QUESTION, text("Réponse : SECRET")],
        [QUESTION, text("RÉPONSE 1\n\nSECRET", "raw")],
        [QUESTION, text("> *Corrigé* : ![](attachment:SECRET.png)", **PICTURE)],
        [text("Question 1 : où ?\n**Solution.** SECRET\nQuestion 2 : et ?\nréponse: SECRET")],
        [text("**Question 1.** Pourquoi ? **Réponse :** SECRET")],
        [text("Pourquoi ?\n<details>\n<summary>Solution</summary>\nSECRET\n</details>")],
        [text("Pourquoi ? <!-- SECRET -->")],
        [text("Lisez.\n\n✅ Éléments de correction\nSECRET ![](attachment:SECRET.png)", **PICTURE)],
        [text("**Correction :**"), text("SECRET")],
        [text("**Correction :**"), "print('SECRET')"],
        [
            QUESTION,
            text("## Corrigé"),
            text("### Question 1\nSECRET"),
            "def f():\n    return 'SECRET'",
        ],
        ["# Correction\nprint('SECRET')"],
        *([text(f"{heading}\nSECRET")] for heading in HEADINGS),
        [text("Pourquoi ? <details><summary>Solution</summary>SECRET</details>")],
        [text("**Q1.** Pourquoi ?"), text("**R1.** SECRET")],
        [
            text("1. Où ?\n2. Quand ?"),
            text("## Correction\nQuestion 1 : SECRET\n\nQuestion 2 : SECRET"),
        ],
        [text("Réponse : on distingue.\n\nPartie gauche : SECRET\n### Premier cas\nSECRET")],
        [text("**Correction de l'exercice 2 :**"), "print('SECRET')"],
        [QUESTION, text("**Réponse à la question 1 :**"), text("SECRET")],
        ["# Solution\nr = double(double(3))  # SECRET\nassert r == 12"],
        [text("## Correction"), "def autre(x):\n    return 'SECRET'\nassert autre(1)"],
        [code("assert double(3) == 6  # SECRET") | {"metadata": {"tags": ["corrige"]}}],
        [code("# Solution\nx = 'SECRET'") | {"metadata": {"tags": ["tests"]}}],
        ["# Correction\ncarres = ['SECRET']", "assert carres"],
        [QUESTION, text('<div class="SECRET">\n<b>Solution :</b> SECRET\n</div>')],
        ["# Tests cachés\nassert double(3) == 6  # SECRET"],
        ["def test_pair(n):\n    assert n\n    return 'SECRET'", "assert test_pair(1)"],
        [for_nbgrader("Lisez.\nRéponse : SECRET", "markdown", None, "locked")],
        [text("Où ?\n### BEGIN SOLUTION\nIci.\n### END SOLUTION\nCorrection : SECRET")],
        [code("print('SECRET')") | {"metadata": {"tags": ["solution"]}}],
        [text("Pourquoi ?\n### BEGIN SOLUTION\nSECRET\n### END SOLUTION")],
        ["x = 1\n# begin solution\nx = 'SECRET'\n# end solution"],
        ["f = lambda x: 'SECRET'\nassert f(1)"],
        ["def f(x='a'):\n    return 'SECRET'", text("Essayez :"), "def test_f():\n    assert f()"],
        ["def f(t):\n    return t is ... or 'SECRET'\nassert f(1)"],
        ["def compter(grille, valeur):\n    return 'SECRET'\nprint(verifier(compter))"],
    ],
)
def test_an_answer_stays_in_the_corrige(tmp_path, cells):
    handout = handout_of(tmp_path, text("# TP"), DOUBLE, *cells, text("## Suite\n\nVISIBLE"))
    assert "SECRET" not in shown(handout)
    assert "VISIBLE" in shown(handout)
    assert any("SECRET" in cell.source for cell in handout.corrige.cells)


@pytest.mark.parametrize(
    "cells",
    [
        [text("# Corrigé du TP\nVISIBLE")],
        [text("<!-- fourni -->\n## Correction et terminaison\nVISIBLE")],
        [text("1. Où ?\n- Réponse : SECRET\n2. VISIBLE ?\n- Réponse : SECRET")],
        [QUESTION, text("### Correction\nSECRET"), text("**Question 2.** VISIBLE")],
        [QUESTION, text("Réponse :"), text("**Question 2.** VISIBLE")],
        ["def f():\n    # Votre solution ici\n    pass  # VISIBLE"],
        [text("Écrivez la\nsolution.\n\nLa solution est courte. VISIBLE")],
    ],
)
def test_a_statement_beside_an_answer_goes_out(tmp_path, cells):
    handout = handout_of(tmp_path, *cells, text("## Suite"), DOUBLE)
    assert handout.pupils.heading == "# tp"
    assert ("SECRET" in shown(handout), "VISIBLE" in shown(handout)) == (False, True)


STATEMENT = text("**Question 1** (5 points) Écrivez `total`.")
BLANK = "def total(plateau):\n    somme = ...\n    return somme"


@pytest.mark.parametrize(
    "cells",
    [
        [STATEMENT, "import math", text("Par exemple…"), EXERCISE],
        [STATEMENT, f"# Correction\n{EXERCISE}"],
        [STATEMENT, text("### Correction"), TOTAL, ASSERTS],
        [STATEMENT, BLANK, ASSERTS, text("## Correction"), TOTAL],
        [STATEMENT, BLANK, text("**Correction :**"), EXERCISE],
        [STATEMENT, BLANK, text("### Correction"), TOTAL, ASSERTS],
    ],
)
def test_a_question_may_be_the_statement_of_a_solution_that_stands_apart(tmp_path, cells):
    handout = handout_of(tmp_path, *cells)
    prove(COURSE, handout)
    assert scale(handout) == [("total", 5)]
    assert ("SECRET" in shown(handout), shown(handout).count("def total")) == (False, 1)
    assert ("somme = ..." in shown(handout)) == (BLANK in cells)


@pytest.mark.parametrize(
    "cells",
    [
        ["# Correction\nprint('SECRET')"],
        ["def f():\n    ### BEGIN SOLUTION\n    print('SECRET')\n    ### END SOLUTION", "f()"],
        ["def f():\n    ...", "# Solution\ndef f():\n    print('SECRET')"],
        [text("Solution : SECRET")],
        [],
    ],
)
def test_points_that_no_test_earns_are_marked_by_hand(tmp_path, cells):
    handout = handout_of(tmp_path, DOUBLE, text("## Exercice 2 (3 points)\nFaites."), *cells)
    assert scale(handout) == [("double", 1), (1, 3)]
    assert ("SECRET" in shown(handout), shown(handout).count("Réponse 1")) == (False, 1)


def test_what_a_heading_or_an_example_reads_is_not_hidden(tmp_path):
    cell = "def memo(g):\n    return g\nN = 2\n@memo\ndef f(x=N):\n    return x\nassert f() == 2"
    assert re.search(r"def memo.*N = 2.*@memo", shown(handout_of(tmp_path, cell)), re.DOTALL)


@pytest.mark.parametrize(
    "cell",
    [
        f"# fourni\n{TOTAL}",
        code(TOTAL) | {"metadata": {"tags": ["fourni"]}},
        for_nbgrader(TOTAL, "code", None, "locked"),
        f"# Fournie\n{EXERCISE}",
    ],
)
def test_what_is_marked_as_given_goes_out_and_is_listed(tmp_path, cell):
    handout = handout_of(tmp_path, cell, DOUBLE)
    assert "sum(map(sum" in shown(handout)
    assert "donné aux élèves : total." in handout.notes
    assert handout.sheet.names == ["double"]


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        ([TOTAL], "n° 2 « def total.*définit total.*assert.*# fourni"),
        ([TOTAL, "print(total([]))", ASSERTS], "définit total"),
        (["class Case:\n    allumee = True"], "définit Case"),
        (["f = lambda x: x"], "définit f"),
        (["if True:\n    def f(): return 1"], "définit f"),
        (["def f(:\n    return 1"], "ne peut pas lire"),
        ([f"def autre():\n    return 1\n{EXERCISE}"], "définit autre"),
        (["def aide():\n    return 1\ndef compter(g, v):\n    ...\nverifier(compter)"], "aide"),
        ([EXERCISE, text(f"```python\n{TOTAL}\n```")], "recopie"),
        ([text("```python\ndef double(x):\n    return x + x\n```")], "recopie"),
        (["# def double(x):\n#     return x + x"], "le commentaire"),
        (["double(3)  # Réponse : 6"], "le commentaire"),
        (["x = 1\n### DEBUT SOLUTION\nx = 2\n### FIN SOLUTION"], "BEGIN SOLUTION"),
        (["%%writefile f.py\ndef f():\n    return 1"], "définit f"),
        (["f: object = lambda x: x"], "définit f"),
        (
            ["def f():\n    ### BEGIN SOLUTION\n    return 1\n    ### END SOLUTION\n" + EXERCISE],
            "total",
        ),
        ([text("## Solutions d'une équation")], "<!-- fourni -->"),
        (
            [text("## Exercice 2 (3 points)"), "carres = [k * k for k in (1, 2)]\nassert carres"],
            "la solution de",
        ),
        (["assert(double(2) == 4, 'faux')"], "ne peut pas faire échouer"),
        (["try:\n    assert double(2) == 4\nexcept AssertionError:\n    print()"], "dans un try"),
        (
            ["for k in [1]:\n### BEGIN HIDDEN TESTS\n    assert double(k)\n### END HIDDEN TESTS"],
            "lire",
        ),
        (["# Tests cachés\nk = 1\nassert double(k)", "print(k)"], "se sert de k"),
        (["NOM = 'Dupont'\nprint(NOM)"], "le nom de l'élève"),
        (['INTERDITS = {["sum"]}'], "en toutes lettres"),
        (["### BEGIN SOLUTION\nx = 1"], "il manque « END SOLUTION »"),
        (["x = 1\n### END SOLUTION"], "n'est pas à sa place"),
        (["### BEGIN HIDDEN TESTS\nassert 1\n### END HIDDEN TESTS"], "sur aucun exercice"),
        (["### AUTOTEST double(2)"], "AUTOTEST"),
        ([for_nbgrader("double(1) == 2", "code", 1, "grade")], "aucun assert"),
        ([for_nbgrader("assert double(1)\nnote = 1\nnote", "code", 1, "grade")], "partiels"),
        ([for_nbgrader("assert double(1)", "code", "deux", "grade")], "de 0 à 100"),
        (['def f():\n    """\n    >>>f()\n    1\n    """\n    return 1'], "mal écrit"),
        (["INTERDITS = 3"], "INTERDITS"),
    ],
)
def test_what_could_be_an_answer_or_a_wrong_mark_is_refused(tmp_path, cells, message):
    with pytest.raises(ValueError, match=f"(?s)inutilisable : .*{message}"):
        handout_of(tmp_path, DOUBLE, *cells)


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        ([f"{TOTAL}\nassert total([[1]]) == 2"], "points de total.*vaut 1, au lieu de 2"),
        ([f"def total(plateau):\n    ...\n{ASSERTS}"], "n'est pas écrite"),
        ([f"{TOTAL}\nassert total([[3]]) == N"], "« N » est inconnu"),
        ([f'INTERDITS = ["sum"]\n{EXERCISE}'], "sum"),
        (
            [
                "def couleur_a_droite(grille, i, j):\n"
                "    return None if i is ... else grille[i][j + 1]\nverifier(couleur_a_droite)"
            ],
            "une version juste de couleur_a_droite",
        ),
    ],
)
def test_nothing_is_written_unless_the_corrige_alone_earns_the_points(
    tmp_path, capsys, cells, message
):
    file = written(tmp_path, cells)
    assert main(["distribuer", str(tmp_path / "d"), "--lecons", str(file)]) == 2
    assert re.search(f"(?s){message}", capsys.readouterr().err)
    assert not (tmp_path / "d").exists()


@pytest.mark.parametrize(
    ("cells", "points"),
    [
        ([text("**Exercice 1** (1,5 pt)"), EXERCISE], [("total", 1.5)]),
        ([text("## Exercice 1 — 4 points"), EXERCISE], [("total", 4)]),
        ([text("## Exercice 1 /5"), EXERCISE], [("total", 5)]),
        ([text("## Exercice 1\nÉcrivez. (6 points)"), EXERCISE], [("total", 6)]),
        (
            [
                text("## A (5 points)\n**1.** Écrire (1 point)"),
                DOUBLE,
                text("2) Et (4 pts)"),
                EXERCISE,
            ],
            [("double", 1), ("total", 4)],
        ),
        (
            [text("## A (5 points)"), DOUBLE, text("**2.** Où ? (2 points)"), text("Réponse : là")],
            [("double", 3), (1, 2)],
        ),
        (
            [text("## A (3 points)"), DOUBLE, text("Question 1. Où ? (2 points)")],
            [("double", 3), (1, 2)],
        ),
        (
            [text("## A (2 points)"), DOUBLE, text("Où ? (2 points)\nRéponse : là")],
            [("double", 2), (1, 2)],
        ),
        ([text("## Entre 2 points"), EXERCISE], [("total", 1)]),
        (
            [text("Question 1. Où ? (2 points)"), text("Réponse : là"), DOUBLE],
            [("double", 1), (1, 2)],
        ),
        ([text("Question 1. Où ? (2 points)\n## Suite"), DOUBLE], [("double", 1), (1, 2)]),
        (
            [DOUBLE, text("Question 1. Où ? (1 pt)\n## Exercice 2\nQuestion 1. Et ? (3 pts)")],
            [("double", 1), (1, 1), (2, 3)],
        ),
        (
            [DOUBLE, EXERCISE, "assert double(0) == 0"],
            [("double (test 1)", 0.5), ("total", 1), ("double (test 2)", 0.5)],
        ),
        ([text("Question 1 (3 points) : écrivez total."), EXERCISE], [("total", 3)]),
        (
            [text("## A (1 point)"), EXERCISE, "assert total([]) == 0", "assert total([[2]])"],
            [("total (test 1)", 0.33), ("total (test 2)", 0.33), ("total (test 3)", 0.34)],
        ),
        (
            [text("## A (5 points)"), text("### a (1 point)"), DOUBLE, text("### b"), EXERCISE],
            [("double", 1), ("total", 4)],
        ),
        (
            [text("## A (2 points)"), DOUBLE, text("## B (4 points)\n\nQuestion 1. Pourquoi ?")],
            [("double", 2), (1, 4)],
        ),
        (
            [DOUBLE, text("Pourquoi ? (2 points)"), text("Réponse : SECRET")],
            [("double", 1), (1, 2)],
        ),
    ],
)
def test_points_are_read_in_headings_and_questions(tmp_path, cells, points):
    assert scale(handout_of(tmp_path, *cells)) == points


def test_points_that_do_not_add_up_are_told(tmp_path):
    statement = text("## A (6 points)\na) Écrire double (2 points)\nb) et total (4 points)")
    handout = handout_of(tmp_path, statement, DOUBLE, EXERCISE)
    assert scale(handout) == [("double", 3), ("total", 3)]
    assert sum("vérifiez-le" in note for note in handout.notes) == 2


def test_the_methods_that_go_out_are_listed(tmp_path):
    region = "        ### BEGIN SOLUTION\n        return 1\n        ### END SOLUTION"
    cell = (
        f"class C:\n    def a(self):\n{region}\n    def b(self):\n        return 2\nassert C().a()"
    )
    notes = handout_of(tmp_path, cell).notes
    assert {"caché aux élèves : C (a).", "donné aux élèves : C.b."} <= {*notes}


def test_its_own_corrige_can_be_handed_out_again(tmp_path):
    distribuer(tmp_path / "d", "--sans-figures", "--lecons", DATA / "tp-mixte.ipynb")
    again = tmp_path / "d" / "corriges" / "tp-mixte.ipynb"
    distribuer(tmp_path / "e", "--sans-figures", "--lecons", again)
    assert secrets_in(tmp_path / "e") == []
    first, second = (read_manifest(COURSE, tmp_path / name)[0] for name in "de")
    assert first.graded == second.graded
