"""The lessons' instructions, followed to the letter with the mouse and the keyboard."""

import json
import shutil
import sys

import pytest
from browser import LabView
from hands import SENTENCE, SHORTCUTS, Pupil
from paths import DATA
from playwright.sync_api import expect

from cellsim_lessons import defis
from cellsim_lessons.course.exercises.lesson_12 import resoudre


def test_lesson_00(session):
    pupil = Pupil(session, "00-bienvenue")
    expect(pupil.run('motif("canon"').locator("img, canvas").first).to_be_attached()
    pupil.rewrite("NOM =", "NOM", 'NOM = "Zoé"')
    pupil.follow("au_besoin,")

    pupil.line("duree = 1\n", "duree = 1").click()
    pupil.keys.type("00")
    pupil.start()
    output = session.output("duree = 100\n")
    expect(output).to_contain_text("0 1")
    pupil.stop()
    expect(output.locator(".jp-OutputArea-child").last).to_have_text(
        "Calcul arrêté à votre demande (■)."
    )
    pupil.rewrite("duree = 100\n", "duree = 100", "duree = 1")

    output = pupil.run("return grille[i + 1][j]")
    gaps = output.get_by_text("grille[...][...]")
    for rank in range(1, 5):
        expect(gaps).to_be_hidden()
        expect(output.get_by_text(f"Indice {rank + 1} sur")).to_be_hidden()
        output.get_by_text(f"Indice {rank} sur 4").click()
    expect(gaps).to_be_visible()

    output = pupil.run('"""Renvoie le contenu')
    expect(output).to_contain_text("pas encore écrite")
    expect(output.get_by_text("Indice 1 sur 4")).to_be_visible()
    output = pupil.rewrite('"""Renvoie le contenu', "trois points", "    return grille[...][...]")
    expect(output).to_contain_text("il reste des ... à remplacer")
    output = pupil.rewrite('"""Renvoie le contenu', "return", "    return grille[i][j + 1]")
    expect(output).to_contain_text("est juste")
    pupil.follow("labo_schelling(graine")
    lab = LabView(session.output("labo_schelling(graine"))
    lab.button("Lancer").click()
    lab.more_frames(2)
    expect(pupil.run("bilan()")).to_contain_text("1 exercice juste sur 1")


def test_lesson_02_with_a_loan_a_restart_and_a_flood(session):
    pupil, city = Pupil(session, "02-les-voisins"), "mécontents sur"
    pupil.click("NOM =")
    pupil.follow(city, skip=["voisines"])
    expect(session.output(city)).to_contain_text("152 mécontents")

    wrong = "    return [(i - 1, j), (i, j - 1)]"
    expect(pupil.rewrite("def voisines", "trois points", wrong)).to_contain_text("✗")
    output = pupil.run(city)
    expect(output).to_contain_text("152 mécontents")
    expect(output).to_contain_text("la version du cours de voisines")

    pupil.restart()
    output = pupil.run("def est_heureux")
    expect(output).to_contain_text("Exécuter tout au-dessus")
    expect(output).not_to_contain_text("not defined")
    expect(pupil.catch_up("def est_heureux")).to_contain_text("est juste")
    output = pupil.run("bilan()")
    for words in ("3 exercices justes sur 4", "voisines n'est pas encore juste", "nom manque"):
        expect(output).to_contain_text(words)

    pupil.line("quartier[-1][0]", "").click()
    pupil.keys.type("\nwhile True: print('encore')")
    pupil.start()
    output = session.output("while True: print")
    expect(output).to_contain_text("la suite est masquée")
    pupil.stop()
    expect(output).to_contain_text("Calcul arrêté")
    assert output.inner_text().count("encore") == 1000


def test_the_headline_of_a_tall_verdict_stays_on_the_screen(session):
    session.page.set_viewport_size({"width": 1366, "height": 650})
    pupil = Pupil(session, "02-les-voisins")
    pupil.run_above("def dans_la_grille")
    wrong = "    return 0 < (i + 1) * (j + 1) < len(grille[0] * 2)"
    output = pupil.rewrite("def dans_la_grille", "trois points", wrong)
    expect(output.get_by_text("n'est pas encore juste")).to_be_visible()
    expect(output.get_by_text("n'est pas encore juste")).to_be_in_viewport(timeout=10_000)
    assert output.bounding_box()["height"] > 500


def test_a_cut_that_is_undone_is_asked_about_until_its_cell_runs(session):
    pupil = Pupil(session, "02-les-voisins")
    pupil.run("au_besoin,")
    pupil.solve("dans_la_grille")
    for resume in (lambda: pupil.run("def dans_la_grille"), lambda: pupil.run_above("bilan()")):
        for is_noticed in (True, False):  # whether any cell runs between the undoing and `resume`
            pupil.click("def dans_la_grille")
            pupil.press("cut-cell")
            pupil.menu("Édition", "Annuler l'opération de cellule")
            if is_noticed:
                output = pupil.run("bilan()")
                expect(output).to_contain_text("1 exercice à confirmer")
                expect(output).to_contain_text("Si elle est dans la page, exécutez-la")
            resume()
            expect(pupil.run("bilan()")).to_contain_text("dans_la_grille est juste")


def test_no_unfinished_cell_keeps_a_pupil_from_resuming(session):
    pupil, endless = Pupil(session, "02-les-voisins"), "print('parti')\nwhile True: pass"
    pupil.rewrite("NOM =", "NOM", "NOM = Zoé")
    pupil.run("au_besoin,")
    pupil.rewrite("def dans_la_grille", "trois points", "  return True")
    pupil.rewrite("def voisines", "trois points", "    for a in range(3)\n        pass")
    pupil.add("def voisines", "len(voisines(quartier, 0, 0))")
    pupil.add("def ressemblance", endless)
    pupil.solve("est_heureux")

    pupil.restart()
    pupil.run_above("bilan()")
    expect(session.output(endless)).to_contain_text("parti")
    pupil.stop()
    output = pupil.run("bilan()")
    for words in (
        "dans_la_grille est dans une cellule qui s'arrête sur une erreur",
        "for a in range(3)",
        "ressemblance n'est pas encore écrite",
        "est_heureux est juste",
    ):
        expect(output).to_contain_text(words)
    expect(output).not_to_contain_text("Exécuter tout")
    expect(session.output("def est_heureux")).to_contain_text("✓")
    expect(session.output("mécontents sur")).to_contain_text("152 mécontents")
    expect(session.output("trois_cas").locator(".cellsim-message")).to_have_count(1)
    kinds = [error.partition(":")[0] for error in session.tracebacks()]
    expected = "NameError IndentationError SyntaxError TypeError KeyboardInterrupt"
    assert kinds == expected.split()


def test_a_lesson_saved_by_an_earlier_release_resumes_too(session):
    shutil.copy(DATA / "release_1_1/mes-lecons/03-demenager.ipynb", session.folder / "moi.ipynb")
    pupil = Pupil(session, "moi")
    pupil.rewrite("def tirer_agent", "def tirer_agent", "def tirer_agent(grille)")
    output = pupil.catch_up("bilan()")
    expect(output).to_contain_text("Il manque")
    expect(output).not_to_contain_text("pas été exécutée")
    expect(session.output('au_besoin("').locator(".cellsim-message")).to_have_count(1)


def test_a_released_lesson_loses_no_cell_and_gives_no_stale_verdict(session):
    shutil.copy(DATA / "lessons_1" / "00-bienvenue.ipynb", session.folder / "ancienne.ipynb")
    pupil, cell, check = Pupil(session, "ancienne"), 11, 12
    pupil.run("au_besoin,")
    pupil.rewrite(cell, "trois points", "    return grille[i][j + 1]")
    expect(pupil.run(check)).to_contain_text("est juste")
    head = "def couleur_a_droite(grille, i, j):"
    for broken, said in (
        (head[:-1], "Il manque"),
        (head.replace("def", "de"), "s'arrête sur une erreur"),
        (head.replace("_a_", "_"), "n'est plus définie par sa cellule"),
    ):
        pupil.rewrite(cell, "(grille, i, j)", broken)
        expect(pupil.run(check)).to_contain_text(said)
        pupil.rewrite(cell, "(grille, i, j)", head)
        expect(pupil.run(check)).to_contain_text("est juste")

    count = len(session.sources())
    pupil.cell("Double-cliquez ici").get_by_text("Double-cliquez ici").last.dblclick()
    pupil.keys.type(SHORTCUTS * 2)
    assert len(session.sources()) == count
    assert session.sources()[cell].endswith("return grille[i][j + 1]")


def test_lesson_07(session):
    pupil = Pupil(session, "07-jeu-de-la-vie")
    pupil.click("NOM =")
    pupil.follow("Réponse 4")
    expect(pupil.run("bilan()")).to_contain_text("4 exercices justes sur 4, et 0 sur 1")
    pupil.keys.press("ControlOrMeta+s")
    session.until("!jupyterapp.shell.currentWidget.context.model.dirty")
    saved = json.loads((session.folder / "07-jeu-de-la-vie.ipynb").read_bytes())
    answers = [c for c in saved["cells"] if "reponse" in c["metadata"].get("tags", ())]
    assert [SENTENCE in "".join(cell["source"]) for cell in answers] == [True] * 4
    assert saved["metadata"]["cellsim_edition"]


@pytest.mark.skipif(sys.platform != "linux", reason="types in a Linux terminal")
def test_lesson_12_to_the_terminal_without_lesson_11(session):
    pupil = Pupil(session, "12-le-defi")
    pupil.click("NOM =")
    pupil.follow('"mon_defi.py")')
    session.output('"mon_defi.py")').get_by_text("< ").click()
    pupil.keys.press("Control+c")
    pupil.menu("Fichier", "Nouveau", "Terminal")
    session.page.locator(".jp-Terminal .xterm-screen").click()
    # A shell that sets its own PATH and folder. Its answer is on a canvas, so send it to a file.
    answer = session.folder / "reponse.txt"
    pupil.keys.type(f'cd /; PATH=/nulle/part; : > "{answer}"\n')
    wait_for(session, answer.exists)
    pupil.keys.press("Control+v")
    pupil.keys.type(f' > "{answer}"\n')  # like an option, this must stay on the command's line
    wait_for(session, lambda: resoudre(defis()["exemple"]).encode() in answer.read_bytes())


def wait_for(session, condition):
    for _ in range(1200):
        if condition():
            return
        session.page.wait_for_timeout(100)
    pytest.fail("the terminal gave no answer")
