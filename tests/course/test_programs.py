"""The programs that lessons 04, 06, 09 and 12 end on, out of pupils' notebooks in one folder."""

import ast
import linecache
import random
import re
import runpy
import subprocess
import sys
from base64 import b64decode
from pathlib import Path
from textwrap import dedent

import matplotlib.pyplot as plt
import numpy as np
import pytest
from copies import corriger, save, solved, untouched
from matplotlib.backend_bases import MouseEvent
from paths import ROOT
from PIL import Image, ImageSequence
from pupil import run
from replays import doubts, mark

from cellsim_lessons import au_besoin, enregistrer_script, evoluer
from cellsim_lessons.classroom.handout import module
from cellsim_lessons.classroom.handout.homework import homework
from cellsim_lessons.common import limits
from cellsim_lessons.course import COURSE
from cellsim_lessons.course.exercises import lesson_04, lesson_06
from cellsim_lessons.tutor.notebook.needs import needed
from cellsim_lessons.tutor.notebook.reading import read_notebook
from cellsim_lessons.tutor.script.assembly import FROM_THE_CORRIGE
from cellsim_lessons.tutor.script.pages import text_of

CITY, BLUE = "programme_ville", "programme_tricolore"
ONE, TWO, THREE, FOUR = "01-la-ville", "02-les-voisins", "03-demenager", "04-accelerer"
EXAMPLES = ROOT / "docs" / "exemples"
WITHOUT_THE_KIT = """
import runpy, sys
sys.modules["cellsim_lessons"] = None  # any import of it now fails
sys.argv.pop(0)
runpy.run_path(sys.argv[0], run_name="__main__")
"""
each_program = pytest.mark.parametrize("main", COURSE.programs)


@pytest.fixture(autouse=True)
def fresh_notebook(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(linecache, "cache", {})
    yield
    plt.close("all")


def keep(lesson, *answers, start=solved):
    """Saves a lesson. Each answer is the cell of the last function that it defines."""
    copy = start(lesson)
    for answer in map(dedent, answers):
        name = re.findall(r"(?m)^(?:def )?(\w+)(?:\(.*:| = lambda)", answer)[-1]
        copy.write(f"def {name}(", answer)
    Path(f"{lesson}.ipynb").write_bytes(bytes(copy))


def code_for(main, start=solved):
    """What a lesson must have run before it writes its program."""
    notebook = read_notebook(bytes(start(COURSE.programs[main].lesson)))
    cells = [cell.code for cell in notebook.cells if cell.is_code]
    statements = [one for cell in cells for one in cell.statements if not one.is_check]
    return "\n".join(map(text_of, needed(statements, [main])))


def written(main=CITY, *cells, start=solved):
    """The message, the program's text if there is one, and its functions that are the corrigé's."""
    names = run(code_for(main, start))
    for cell in cells:
        run(cell, names)
    said = enregistrer_script(names[main], "p.py")
    text = Path("p.py").read_text(encoding="utf-8") if Path("p.py").exists() else ""
    return said, text, re.findall(rf"{re.escape(FROM_THE_CORRIGE)}\ndef (\w+)", text)


def launch(script, *arguments):
    command = [sys.executable, "-X", "utf8", "-c", WITHOUT_THE_KIT, script, *arguments]
    return subprocess.run(command, capture_output=True, encoding="utf-8", timeout=180)


def frames(gif):
    with Image.open(gif) as film:
        return [np.array(frame.convert("RGB")) for frame in ImageSequence.Iterator(film)]


def settles(program):
    """Whether the program's own turns make everybody happy, by the course's measure."""
    city = program.creer_ville(12, 0.3, 0.5)
    for _ in range(2000):
        if not program.tour_v2(city, 0.3):
            break
    return not any(False in row for row in lesson_04.table_du_bonheur(city, 0.3))


@each_program
def test_with_nothing_written_it_holds_the_corrige_of_its_exercises_and_of_no_other(main):
    said, text, borrowed = written(main, start=untouched)
    assert borrowed == list(COURSE.programs[main].exercises)
    assert "De vous" not in str(said)
    assert "puis cette leçon" in str(said)
    for exercise in COURSE.exercises():
        cell = solved(exercise.lesson).source(f"def {exercise.name}(")
        assert (cell.partition("\n\n\nverifier")[0] in text) == (exercise.name in borrowed)


@each_program
def test_with_all_written_it_is_all_the_pupils(main):
    for exercise in COURSE.programs[main].exercises:
        keep(COURSE.named(exercise).lesson)
    said, text, borrowed = written(main)
    assert (borrowed, "corrigé" in str(said)) == ([], False)
    assert all(name in str(said) for name in COURSE.programs[main].exercises)
    (address,) = re.findall(r'download="p.py" href="data:[^,]*,([^"]*)"', said._repr_html_())
    assert b64decode(address).decode() == text


def test_a_style_of_ones_own_is_kept_and_two_meanings_of_a_name_stay_apart():
    keep(
        ONE,
        """
        from random import *
        MARGE = 6  # décimales gardées
        def aide(x):
            return int(round(x, MARGE))
        def effectifs(n, v, r):
            agents = aide(n * n * (1 - v))  # aide tronque
            return n * n - agents, aide(agents * r), agents - aide(agents * r)
        """,
        """
        def creer_ville(n, v, r):
            tas = [c for c, k in enumerate(effectifs(n, v, r)) for _ in range(k)]
            tas.sort(key=lambda _: random())
            return [tas[k * n : k * n + n] for k in range(n)]
        """,
    )
    keep(
        TWO,
        """
        MARGE = 1
        AUTOUR = []
        for a in range(-MARGE, MARGE + 1):
            AUTOUR.extend((a, b) for b in range(-MARGE, MARGE + 1) if a or b)
        print(AUTOUR)
        def aide(é, d): return é[0] + d[0], é[1] + d[1]
        # Mon idée : une liste de décalages.
        def voisines(g, i, j):
            return [c for c in (aide((i, j), d) for d in AUTOUR) if dans_la_grille(g, *c)]
            # aide et MARGE, en commentaire
        """,
        """
        def aide(g, i, j): return [g[a][b] for a, b in voisines(g, i, j) if g[a][b]]
        def len(liste): return max(1, sum(1 for _ in liste))
        def ressemblance(g, i, j, c):
            return aide(g, i, j).count(c) / len(aide(g, i, j))
        """,
        "est_heureux = lambda g, i, j, s: not ressemblance(g, i, j, g[i][j]) < s",
    )
    keep(THREE)
    said, text, borrowed = written(CITY, "TAILLE, IMAGES, TOURS_PAR_IMAGE = 12, 15, 3")
    assert borrowed == []
    for words in ("# décimales gardées", "# Mon idée", "# aide et MARGE, en", "# aide tronque"):
        assert words in text
    assert "ici, il devient aide_2.\ndef aide_2(" in text
    assert "print(AUTOUR)" not in text
    assert "def grille_vide" not in text  # nothing calls it
    assert settles(said.importer())
    assert launch("p.py", "--film", "ville.gif").stderr == ""
    assert len(frames("ville.gif")) > 1


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        ("def voisines(g, i, j): return []", "votre version n'est pas encore juste"),
        ("def voisines(g, i, j): ...", "votre version n'est pas encore écrite"),
        ("def voisines(g, i, j):\n  while True: print(1)", "votre version n'est pas encore juste"),
        ("def voisines(g, i, j):\nreturn []", "cellule que Python ne peut pas lire"),
        ("D = []\nwhile True: D.append(0)\n{}D", "instruction qui ne s'arrête pas"),
        ("def f():\n  while 1: pass\nD = f()\n{}D", "instruction qui ne s'arrête pas"),
        ("D = input()\n{}D", "instruction qui échoue .EOFError"),
        ("D = exit()\n{}D", "instruction qui échoue .SystemExit"),
        ("{}afficher(grille)", "se sert de afficher"),
        ("{}display(grille)", "se sert de display"),
        ("{}import cellsim_lessons", "se sert de cellsim_lessons"),
        ("import mes_outils\n{}mes_outils", "se sert de mes_outils"),
        ("def voisines(g, i, j): return au_besoin('voisines')(g, i, j)", "se sert de au_besoin"),
    ],
)
def test_a_function_that_cannot_go_in_costs_only_itself(answer, words, monkeypatch, capsys):
    monkeypatch.setattr(limits, "WORK_PER_CALL", 300_000)
    if "{}" in answer:  # a right function, with one more line before its `return`
        start = solved(TWO).source("def voisines").partition("return cases")[0]
        answer = f"{answer.format(start)}\n    return cases"
    keep(ONE), keep(THREE), keep(TWO, answer)
    said, _, borrowed = written()
    assert borrowed == ["voisines"]
    assert re.search(f"Du corrigé : voisines, car .*{words}", str(said))
    assert "reprenez la leçon 2, et" in str(said)
    assert capsys.readouterr().out == f"{said}\n"


def test_only_the_needed_definitions_of_another_lesson_run():
    copy = solved(TWO).before("def voisines", "open('trace', 'w').close()\nwhile True: pass")
    save(Path(), {f"{TWO}.ipynb": copy.append("VIDE = 7", "def voisines(g, i, j): ...")})
    assert "voisines" not in written()[2]
    assert not Path("trace").exists()


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({}, "02-les-voisins.ipynb n'est pas dans ce dossier"),
        ({"02-de-zoe.ipynb": solved(TWO)}, "sous leur nom d'origine"),
        ({f"{TWO}.ipynb": untouched(TWO)}, "enregistrées (Ctrl + S)"),
        ({f"{TWO}.ipynb": bytes(solved(TWO))[:900]}, "est illisible (le fichier est coupé"),
        ({f"{TWO}.ipynb/dedans": b""}, "est illisible"),
    ],
)
def test_a_lesson_that_cannot_be_read_earns_no_credit(files, words):
    keep(ONE), keep(THREE), save(Path(), files)
    said, _, borrowed = written()
    assert borrowed == ["dans_la_grille", "voisines", "ressemblance", "est_heureux"]
    assert words in str(said)


def test_the_running_notebook_counts_before_what_is_saved():
    keep(FOUR)
    pasted = "def est_heureux(g, i, j, s):  # collée\n  return s <= ressemblance(g, i, j, g[i][j])"
    _, text, borrowed = written(CITY, pasted, "def tirer_mecontent(table): return None")
    assert "# collée" in text
    assert {"est_heureux", "tirer_mecontent", "table_du_bonheur"} & {*borrowed} == {
        "tirer_mecontent"
    }


def test_two_cells_of_the_running_notebook_may_give_a_name_two_meanings():
    mean = solved(FOUR).source("def ressemblance_moyenne").partition("verifier")[0]
    draw = solved(FOUR).source("def tirer_mecontent").partition("verifier")[0]
    cells = [
        f"K = {k}\n{source.replace(name, 'aide')}\ndef {name}(x): return [aide(x)][K - {k}]"
        for k, name, source in ((1, "ressemblance_moyenne", mean), (5, "tirer_mecontent", draw))
    ]
    assert not {"ressemblance_moyenne", "tirer_mecontent"} & {*written(CITY, *cells)[2]}


def test_running_the_program_in_the_notebook_does_not_make_it_the_pupils():
    _, text, borrowed = written(start=untouched)
    assert written(CITY, text.partition("if __name__")[0], start=untouched)[2] == borrowed


def test_a_print_is_pointed_out():
    noisy = "def tirer_case_vide(g):\n  print('ici')\n  return au_hasard(g)"
    helper = solved(THREE).source("def tirer_case_vide").replace("tirer_case_vide", "au_hasard")
    keep(THREE, f"{helper}\n{noisy}")
    said, _, borrowed = written()
    assert "tirer_case_vide" not in borrowed
    assert re.search("print dans tirer_case_vide.*retirez-le de la leçon 3", str(said))


def test_right_functions_that_do_not_fit_together_are_found_out():
    one_for_true = "def est_heureux(g, i, j, s): return int(ressemblance(g, i, j, g[i][j]) >= s)"
    keep(ONE), keep(TWO, one_for_true), keep(THREE)
    said, _, borrowed = written()
    assert borrowed == ["est_heureux"]
    assert "réussit ses essais, mais ne convient pas au programme entier" in str(said)
    assert settles(said.importer())


def test_a_likeness_for_two_colours_serves_until_the_blues_come():
    answer = """
        def ressemblance(g, i, j, c):
            autour = [g[a][b] for a, b in voisines(g, i, j)]
            return autour.count(c) / max(1, autour.count(ROUGE) + autour.count(VERT))
    """
    keep(ONE), keep(TWO, answer), keep(THREE), keep(FOUR)
    assert written()[2] == []
    said, _, borrowed = written(BLUE)
    assert (borrowed, "quand il y a des bleus" in str(said)) == (["ressemblance"], True)


def test_lesson_04_leaves_the_city_of_lesson_06_alone():
    written()
    three = written(BLUE)[1]
    said, text, _ = written()
    assert (text, "celui de la leçon 6" in str(said)) == (three, True)
    assert "PART_BLEU" in three


def test_another_exercise_comes_along_only_if_it_is_the_pupils():
    answer = solved(ONE).source("def creer_ville")
    answer = answer.replace("    return ville", "    compter(ville, 0)\n    return ville")
    keep(ONE, answer)
    assert "def compter(" in written()[1]
    keep(ONE, answer, "def compter(g, v): return 0")
    said, text, _ = written()
    assert "def compter(" not in text
    assert "votre version appelle compter" in str(said)


@pytest.mark.parametrize("name", ["f", "regle"])
def test_no_other_script_gets_a_corrige(name):
    names = run(
        "regle = au_besoin('vers_chaines')\ndef f(texte): return regle(texte)",
        {"au_besoin": au_besoin},
    )
    said = enregistrer_script(names[name], "p.py")
    assert "n'est pas écrit" in str(said)
    assert "def " not in said._repr_html_()
    assert not Path("p.py").exists()


def test_a_test_a_homework_and_a_lesson_without_hints_give_nothing_away():
    with pytest.raises(ValueError, match="Dans un contrôle"):
        written(CITY, "CONTROLE = ['voisines']")
    said, text, _ = written(CITY, "SANS_INDICES = True", start=untouched)
    assert (text, "table_du_bonheur (leçon 4)" in str(said)) == ("", True)
    (opening,) = (
        c for c in homework(COURSE, "DM", ["voisines"]).pupils.cells if "Sujet" in c.source
    )
    said, text, _ = written(CITY, opening.source)
    assert (text, "voisines (leçon 2)" in str(said)) == ("", True)
    with pytest.raises(ValueError, match="n'est pas écrit"):
        said.importer()
    keep(TWO)
    assert "def voisines" in written(CITY, opening.source)[1]


def test_the_generated_module_writes_the_same_program_and_packs_no_other_corrige():
    expected = written(start=untouched)[1]
    cells = untouched(FOUR).cells
    code = [cell["source"] for cell in cells if cell["cell_type"] == "code"]
    Path(module.NAME).write_bytes(module.build(COURSE, code))
    ending = "from cellsim_lessons import *\nenregistrer_script(programme_ville, 'q.py')"
    Path("cellules.py").write_text(f"{code_for(CITY, untouched)}\n{ending}", encoding="utf-8")
    subprocess.run([sys.executable, "cellules.py"], check=True, capture_output=True)
    assert Path("q.py").read_text(encoding="utf-8") == expected

    def packed(code):
        sources = module.sources(COURSE, code, {}, ())
        texts = [text for name, text in sources.items() if name.startswith("_corrige")]
        return {name for text in texts for name in re.findall(r"(?m)^def (\w+)", text)}

    assert packed(code) == {*COURSE.programs[CITY].exercises, "partie_entiere"}
    assert packed([homework(COURSE, "DM", ["table_du_bonheur"]).pupils.code]) == set()


@each_program
def test_marking_writes_no_program_even_if_the_pupil_asks_again(main):
    copy = solved(COURSE.programs[main].lesson).before(
        "def ", "from cellsim_lessons import enregistrer_script"
    )
    target = Path("ailleurs.py").absolute()
    assert doubts(mark(copy.append(f"enregistrer_script({main}, {str(target)!r})"))) == []
    assert not target.exists()


def test_the_programs_among_copies_are_not_marked(tmp_path):
    files = {name: (EXAMPLES / name).read_bytes() for name in ("ma_ville.py", "ma_vie.py")}
    copies = save(tmp_path / "copies", {**files, "zoe.ipynb": solved(FOUR)})
    assert list(corriger(copies, tmp_path / "notes")) == ["zoe.ipynb"]


def test_lesson_06_repeats_the_main_part_of_lesson_04():
    def functions(main):
        nodes = ast.parse(code_for(main).replace(main, "programme")).body
        return {node.name: ast.dump(node) for node in nodes if isinstance(node, ast.FunctionDef)}

    two, three = functions(CITY), functions(BLUE)
    assert [name for name in two if two[name] != three.get(name, two[name])] == ["nouvelle_ville"]


@pytest.mark.parametrize("command", [["ma_ville.py"], ["ma_vie.py", "000100000", "001110000"]])
def test_the_examples_make_a_film_without_the_kit(command):
    done = launch(EXAMPLES / command[0], *command[1:], "--film", "film.gif")
    assert (done.returncode, done.stderr, "film.gif" in done.stdout) == (0, "", True)
    first, *_, last = frames("film.gif")
    assert (first != last).mean() > 0.02


@pytest.mark.parametrize(
    ("command", "words"),
    [
        (["ma_vie.py", "B3/S23"], "9 caractères"),
        (["ma_ville.py", "--film", "a.avi"], "par .gif"),
        (["ma_ville.py"], "Aucune fenêtre"),
        (["ma_vie.py"], "Aucune fenêtre"),
    ],
)
def test_the_examples_say_in_french_what_they_cannot_do(command, words, monkeypatch):
    monkeypatch.setenv("MPLBACKEND", "Agg")
    done = launch(EXAMPLES / command[0], *command[1:])
    assert (done.returncode, done.stderr.count("\n"), words in done.stderr) == (1, 1, True)


@pytest.mark.parametrize("rule", ["b36/s23", "B36S23", "S23/B3", "B9/S23"])
def test_a_rule_that_vers_chaines_would_misread_is_refused(rule):
    written("programme_vie", f"REGLE = {rule!r}")
    done = launch("p.py", "--film", "vie.gif")
    assert (done.returncode, "REGLE doit s'écrire" in done.stderr) == (1, True)


def test_lesson_12_leaves_no_empty_input_when_its_example_is_missing():
    with pytest.raises(NameError):
        run(solved("12-le-defi").source("from pathlib"))
    assert not Path("enonce.txt").exists()


def drawn_after(animation, steps):
    for k in range(steps):
        animation._draw_next_frame(k, blit=False)
    return animation._fig.axes[0].images[0].get_array().tolist()


def test_the_citys_slider_sets_the_threshold():
    plt.switch_backend("agg")
    program = runpy.run_path(str(EXAMPLES / "ma_ville.py"))
    random.seed(1)
    animation = program["animation_ville"](0)
    canvas = animation._fig.canvas
    canvas.draw()
    start = drawn_after(animation, 1)
    counts = np.bincount(np.ravel(start)).tolist()
    assert counts == list(lesson_06.effectifs_tricolores(20, 0.1, 0.333, 0.333))
    assert drawn_after(animation, 3) == start  # everybody is happy at 0 %
    x, y = animation._fig.axes[1].transAxes.transform((0.4, 0.5))
    for kind in ("button_press_event", "button_release_event"):
        canvas.callbacks.process(kind, MouseEvent(kind, canvas, x, y, button=1))
    after = drawn_after(animation, 30)
    assert lesson_04.ressemblance_moyenne(after) > lesson_04.ressemblance_moyenne(start) + 0.03


def test_the_life_animation_follows_its_two_strings():
    plt.switch_backend("agg")
    rule = "000100100", "001110000"
    animation = runpy.run_path(str(EXAMPLES / "ma_vie.py"))["animation_vie"](*rule)
    animation._fig.canvas.draw()
    start = drawn_after(animation, 1)
    assert drawn_after(animation, 3) == evoluer(start, 3, regle=rule)
