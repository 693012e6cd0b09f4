"""`pas_a_pas` in JupyterLab, with real clicks and keys."""

import nbformat
from playwright.sync_api import expect

WRONG = """def compter_voisines(grille, i, j):
    n = 0
    for a in (i - 1, i, i + 1):
        for b in (j - 1, j, j + 1):
            if a < len(grille) and b < len(grille[0]) and (a, b) != (i, j):
                n += grille[a][b]
    return n"""


def test_a_wrong_verdict_fits_the_screen_and_opens_a_player(session):
    session.new("from cellsim_lessons import verifier", WRONG, "verifier(compter_voisines)")
    session.run_all()
    output, keyboard = session.output(2), session.page.keyboard
    assert output.bounding_box()["height"] < 420
    expect(output.get_by_role("button", name="Suivant")).to_be_hidden()
    output.get_by_text("Suivre cet essai pas à pas").click()

    said, current = output.get_by_role("status"), output.locator("[aria-current]")
    output.get_by_role("button", name="Suivant").click()
    expect(current).to_contain_text("n = 0")
    for _ in range(4):
        keyboard.press("ArrowRight")
    expect(said).to_contain_text("grille[-1][-1]")
    expect(output.locator("[data-mark=read]")).to_have_attribute("data-cell", "1,1")
    expect(output.locator("[data-variable=n]")).to_have_text("n = 1")
    keyboard.press("ArrowLeft")
    expect(output.locator("[data-variable=n]")).to_have_text("n = 0")
    expect(output.locator("[data-mark]")).to_have_count(0)

    output.locator("[data-line='7']").click()
    expect(said).to_contain_text("On attendait")
    output.get_by_role("button", name="Précédent").click()
    expect(said).to_contain_text("La boucle est finie")
    keyboard.press("Home")
    expect(output.get_by_role("slider")).to_have_value("0")
    assert len(session.sources()) == 3  # no key reached the notebook
    assert not session.errors


def test_the_faulty_piece_is_underlined_and_the_map_opens(session):
    wrong = WRONG.replace("if a <", "if 0 <= a <").replace("and b <", "and 1 <= b <")
    session.new("from cellsim_lessons import verifier", f"{wrong}\nverifier(compter_voisines)")
    session.run_all()
    output = session.output(1)
    expect(output.locator("mark")).to_have_count(1)
    expect(output.locator("mark")).to_have_css("text-decoration-line", "underline")
    expect(output.get_by_text("là où elle se trompe")).to_be_hidden()
    output.get_by_text("Les cases où elle se trompe").click()
    expect(output.get_by_text("là où elle se trompe")).to_be_visible()


def test_a_write_is_marked_and_an_untrusted_notebook_keeps_the_steps(session):
    session.new(
        "from cellsim_lessons import pas_a_pas\n"
        "def f(g):\n    g[1][0] = 7\npas_a_pas(f, [[0], [0]])"
    )
    output = session.run(0)
    output.get_by_role("button", name="Suivant").click()
    expect(output.locator("[data-mark=written]")).to_have_text("7")
    expect(output.get_by_text("Faites défiler")).to_be_hidden()

    saved = session.page.evaluate("jupyterapp.shell.currentWidget.model.toString()")
    notebook = nbformat.reads(saved, as_version=4)
    notebook.cells[0].metadata = {}  # as it comes from another machine: unsigned
    nbformat.write(notebook, session.folder / "reçu.ipynb")
    session.open("reçu.ipynb")
    output = session.output(0)
    expect(output.get_by_text("Faites défiler")).to_be_visible()
    expect(output.locator("pre", has_text="1|<7>")).to_be_visible()
    expect(output.get_by_role("button")).to_have_count(0)
    assert "pool" not in output.inner_text()
