import re
from base64 import b64decode

import nbformat
import numpy as np

from cellsim_lessons import animer
from cellsim_lessons.display.animation.film import frames

FILM = """\
from cellsim_lessons import afficher, animer
from cellsim_lessons.schelling import City
city = City.random(size=20, threshold=0.5, seed=1)
def pas(grille):
    city.step()
    return city.grid
animer(pas, city.grid, images=40, pas_par_image=2, seuil=0.5)"""


def decoded(url, frame=0):
    return np.array(list(frames(b64decode(url.split(",")[1])))[frame])


def test_the_player_shows_the_very_frame_that_is_asked(session):
    session.new(FILM, "afficher(None)")
    output = session.run(0)
    output.get_by_text(re.compile(r"pas [1-9]\d* / 78")).wait_for()  # it starts by itself
    output.get_by_role("button", name="Pause").click()
    film, slider = output.locator("img").get_attribute("src"), output.get_by_role("slider")
    for act, frame in (
        (lambda: slider.fill("33"), 33),
        (output.get_by_label("Image précédente").click, 32),
        (lambda: slider.press("ArrowRight"), 33),
        (lambda: slider.press("Home"), 0),
        (output.get_by_label("Image suivante").click, 1),
        (lambda: slider.press("End"), 39),
    ):
        act()
        output.get_by_text(f"pas {2 * frame} / 78").wait_for()
        canvas = output.locator("canvas").evaluate("canvas => canvas.toDataURL()")
        assert np.array_equal(decoded(canvas), decoded(film, frame))

    refusal = session.run(1)
    refusal.get_by_text("Ligne 1 : afficher(None)").wait_for()
    assert "Traceback" not in refusal.inner_text()


def test_a_func_animation_shows_once_with_no_still_copy(session):
    session.new(
        """import matplotlib.pyplot as plt
from matplotlib.animation import FuncAnimation
from cellsim_lessons import animer
figure, axes = plt.subplots(figsize=(2, 1))
animer(FuncAnimation(figure, lambda k: axes.plot(k, k, "o"), frames=3))"""
    )
    output = session.run(0)
    output.get_by_text("image 2 / 2").wait_for()
    assert output.locator("img").count() == 1
    assert "Warning" not in output.inner_text()


def test_a_reopened_untrusted_notebook_still_plays(session):
    html = animer([[[1, 0]], [[0, 1]]], vitesse=3)._repr_html_()
    cell = nbformat.v4.new_code_cell("pass", execution_count=1)
    cell.outputs = [nbformat.v4.new_output("display_data", {"text/html": html})]
    notebook = nbformat.v4.new_notebook(cells=[cell])
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    nbformat.write(notebook, session.folder / "reçu.ipynb")
    session.open("reçu.ipynb")
    image = session.output(0).locator("img")
    first = image.screenshot()
    assert any(image.screenshot() != first for _ in range(200))
    assert session.output(0).locator("canvas").count() == 0
    assert "function" not in session.output(0).inner_text()
