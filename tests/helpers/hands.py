"""A pupil's mouse and keyboard, in JupyterLab."""

import re

from copies import solved
from playwright.sync_api import expect

from cellsim_lessons.classroom.pupil_copy import solution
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
