"""The lessons' instructions, followed to the letter with the mouse and the keyboard."""

import json
import re
import shutil
import sys

import pytest
from browser import LabView
from copies import solved
from paths import DATA
from playwright.sync_api import expect

from cellsim_lessons import defis
from cellsim_lessons.classroom.pupil_copy import solution
from cellsim_lessons.course.exercises.lesson_12 import resoudre
from cellsim_lessons.tutor.notebook.document import code_cell

SHORTCUTS = "max 100 add"  # to JupyterLab, outside an editor
SENTENCE = SHORTCUTS + ", et la ville se sépare" * 8
FOLDED = ".jp-InputPlaceholder"  # such a cell runs, but shows no number


class Pupil:
    """A cell is given by its index, or by a piece of its source, as in `Session`."""

    def __init__(self, session, lesson):
        session.open(f"{lesson}.ipynb")
        self.session, self.lesson = session, lesson
        self.page, self.keys = session.page, session.page.keyboard
        self.cells = self.page.locator(".jp-NotebookPanel:not(.lm-mod-hidden) .jp-Cell")

    def cell(self, cell):
        return self.cells.nth(self.session.index(cell))

    def line(self, cell, text):
        found = self.cell(cell)
        found.scroll_into_view_if_needed()
        return found.locator(".cm-line", has_text=text).first

    def menu(self, title, *items):
        self.page.get_by_role("menuitem", name=title, exact=True).first.click()
        for item in items:
            self.page.locator(".lm-Menu").last.get_by_text(item, exact=True).click()

    def click(self, cell):
        self.line(cell, "").click()

    def start(self):
        self.keys.press("Shift+Enter")

    def run(self, cell, click=True):
        """Maj + Entrée, to the end of the run. Returns the cell's output."""
        index = self.session.index(cell)
        if click:
            self.click(index)
        prompt = self.cell(index).locator(".jp-InputPrompt")
        before = prompt.inner_text()
        self.start()
        expect(prompt).not_to_have_text(before)
        expect(prompt).to_have_text(re.compile(r"\d"))
        return self.session.output(index)

    def rewrite(self, cell, old, new):
        """Type `new` over the line that holds `old`, then run the cell."""
        index = self.session.index(cell)
        self.line(index, old).click()
        self.keys.press("End")
        for rank, text in enumerate(new.split("\n")):
            if rank:
                self.keys.press("Enter")
            else:
                self.keys.press("Shift+Home")  # the first stops at the indentation
            if rank or text.startswith(" "):
                self.keys.press("Shift+Home")
            self.keys.insert_text(text)
        return self.run(index, click=False)

    def solve(self, name):
        source = solved(self.lesson).source(f"def {name}(")
        function = solution(code_cell(source))
        body = source.split("\n")[function.body[0].end_lineno : function.end_lineno]
        output = self.rewrite(f"def {name}(", "trois points", "\n".join(body))
        expect(output).to_contain_text(f"✓ {name} est juste")

    def answer(self, rank, clicks):
        index = self.session.index(f"Réponse {rank} :")
        before = self.session.sources()
        self.line(index, "").click(click_count=clicks)
        self.keys.type(SHORTCUTS)
        self.keys.insert_text(SENTENCE.removeprefix(SHORTCUTS))
        after = self.session.sources()
        assert re.fullmatch(rf"Réponse {rank} ?:? ?{SENTENCE}", after.pop(index))
        assert after == before[:index] + before[index + 1 :]
        text = self.cell(index).locator(".cm-scroller")
        assert text.evaluate("box => box.scrollWidth <= box.clientWidth && box.clientHeight > 30")
        self.start()

    def follow(self, until, skip=()):
        """From the selected cell: write each exercise, answer each question, and run the rest."""
        end = self.session.index(until)
        while (index := self.selected()) <= end:
            source, kind = self.session.sources()[index], self.cell(index).get_attribute("class")
            name = re.search(r"\nverifier\((\w+)\)$", source)
            if name and name[1] not in skip:
                self.solve(name[1])
            elif "jp-RawCell" in kind:
                self.answer(rank := int(re.search(r"\d+", source)[0]), clicks=2 - rank % 2)
            elif "jp-CodeCell" in kind and not self.cell(index).locator(FOLDED).is_visible():
                self.run(index, click=False)
            else:
                self.start()
            expect(self.cells.nth(index + 1)).to_have_class(re.compile("jp-mod-active"))
        assert self.session.tracebacks() == []

    def selected(self):
        return self.cells.evaluate_all("all => all.findIndex(c => c.matches('.jp-mod-active'))")

    def stop(self):
        self.press("interrupt-kernel")

    def restart(self):
        self.menu("Noyau", "Redémarrer le noyau…")
        self.page.locator(".jp-Dialog").get_by_role("button", name="Confirmer").click()
        status = "jupyterapp.shell.currentWidget.sessionContext.kernelDisplayStatus"
        self.session.until(f"{status} !== 'idle'")
        self.session.idle()

    def run_above(self, cell):
        self.click(cell)
        self.menu("Exécution", "Exécuter tout au-dessus de la cellule sélectionnée")

    def catch_up(self, cell):
        self.run_above(cell)
        return self.run(cell)

    def press(self, command):
        self.page.locator(f'.jp-NotebookPanel [data-command="notebook:{command}"]').click()

    def add(self, under, source):
        """Types a cell of the pupil's own, and leaves the cursor in it."""
        index = self.session.index(under)
        self.click(index)
        self.press("insert-cell-below")
        self.click(index + 1)
        self.keys.insert_text(source)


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
    pupil.follow('open("enonce.txt"')
    session.output("# Collez ici").get_by_text("< ").click(click_count=3)
    pupil.keys.press("Control+c")
    pupil.menu("Fichier", "Nouveau", "Terminal")
    session.page.locator(".jp-Terminal .xterm-screen").click()
    # A shell that sets its own PATH and folder. Its answer is on a canvas, so keep a copy.
    answer = session.folder / "reponse.txt"
    pupil.keys.type(f'cd /; PATH=/nulle/part; exec > "{answer}"\n')
    wait_for(session, answer.exists)
    pupil.keys.press("Control+v")
    pupil.keys.press("Enter")
    wait_for(session, lambda: resoudre(defis()["exemple"]).encode() in answer.read_bytes())


def wait_for(session, condition):
    for _ in range(1200):
        if condition():
            return
        session.page.wait_for_timeout(100)
    pytest.fail("the terminal gave no answer")
