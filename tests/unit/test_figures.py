import io
import subprocess
import sys
from itertools import pairwise

import numpy as np
import pytest
from PIL import Image

from cellsim_lessons import afficher, tracer
from cellsim_lessons.common.french import NBSP
from cellsim_lessons.display.palette import HIGHLIGHT, PALETTES, rgb
from cellsim_lessons.schelling import City, unhappy_mask

CITY = [[1, 2, 0, 3], [2, 2, 1, 0], [0, 3, 2, 1]]
GLIDER = {(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)}


def colours_at(picture, points, panel=0):
    """What the rendered figure really shows at these (row, column) places."""
    png = io.BytesIO()
    picture.figure.savefig(png, format="png")
    image = Image.open(png).convert("RGB")
    to_pixels = picture.figure.axes[panel].transData.transform
    places = to_pixels([(j, i) for i, j in points])
    return [image.getpixel((int(x), int(image.height - y))) for x, y in places]


def strings(texts):
    return [text.get_text() for text in texts]


def legend(picture):
    return strings(picture.figure.legends[0].get_texts())


@pytest.mark.parametrize("shape", [(1, 1), (3, 7), (20, 9), (40, 40), (100, 100)])
def test_each_cell_has_its_colour_at_its_place(shape):
    grid = np.random.default_rng(1).integers(0, 4, shape)
    expected = [rgb(PALETTES["ville"][value].colour) for value in grid.flat]
    assert colours_at(afficher(grid), np.ndindex(shape)) == expected


def test_the_unhappy_and_only_they_are_crossed():
    grid = City.random(size=8, seed=2).grid
    plain, crossed = (colours_at(afficher(grid, seuil=s), np.ndindex(8, 8)) for s in (None, 0.5))
    changed = [a != b for a, b in zip(plain, crossed, strict=True)]
    assert any(changed)
    assert changed == unhappy_mask(grid, 0.5).ravel().tolist()


@pytest.mark.parametrize(
    ("marks", "framed"),
    [
        ((1, 2), [True, True]),
        ([[1, 2], [0, 0]], [True, True]),
        ({(1, 2)}, [True, True]),
        (np.array([[1, 2], [0, 0]]), [True, True]),
        ([[], [(1, 2)]], [False, True]),
        ([], [False, False]),
    ],
)
def test_marks_are_shared_or_given_by_grid(marks, framed):
    picture = afficher(CITY, CITY, marquer=marks)
    assert [colours_at(picture, [(1.35, 2)], k) == [rgb(HIGHLIGHT)] for k in (0, 1)] == framed


def test_marked_neighbours_leave_the_centre_unmarked():
    around = [cell for cell in np.ndindex(3, 3) if cell != (1, 1)]
    rim = [(0.55, 1), (1.45, 1), (1, 0.55), (1, 1.45)]
    assert set(colours_at(afficher(np.zeros((3, 3)), marquer=around), rim)) == {(255, 255, 255)}


def test_the_legend_follows_the_palette():
    assert legend(afficher([[1]])) == ["0 : vide", "1 : rouge", "2 : vert"]
    assert legend(afficher(CITY, seuil=0.3))[3:] == ["3 : bleu", "mécontent (seuil 0,3)"]
    assert legend(afficher([[1]], palette={"air": "blanc", "roche": "gris"}))[1] == "1 : roche"
    picture = afficher([[0, 1, 2]], palette=["Vert fonce", "#010203", "yellow"])
    assert colours_at(picture, [(0, 1), (0, 2)]) == [(1, 2, 3), (255, 255, 0)]


def test_a_set_is_drawn_with_y_downward_in_its_window():
    far = 10**20
    cells = {(far + x, y - 1) for x, y in GLIDER} | {(0, 0)}
    picture = afficher(cells, fenetre=((far + 2, 1), (far, -1)))
    alive = [colour != (255, 255, 255) for colour in colours_at(picture, np.ndindex(3, 3))]
    assert alive == [0, 1, 0, 0, 0, 1, 1, 1, 1]
    assert strings(picture.figure.axes[0].get_yticklabels()) == ["−1", "0", "1"]
    assert legend(picture) == ["morte", "vivante"]


def test_sets_side_by_side_share_their_window():
    first, second, _ = afficher({(0, 0)}, {(4, 0)}, set()).figure.axes
    assert strings(first.get_xticklabels()) == strings(second.get_xticklabels())
    assert len(first.get_xticklabels()) == 7


def test_texts_are_written_the_french_way_and_stay_text():
    picture = afficher([[1, 2, 0, 0]], textes=[[1 / 3, None, True, r"$\x$"]], titres=r"$\x$")
    assert strings(picture.figure.axes[0].texts) == ["0,33", "", "oui", r"$\x$"]
    assert picture._repr_png_().startswith(b"\x89PNG")
    both = afficher([[1]], [[2]], textes=[None, True]).figure.axes
    assert [strings(axes.texts) for axes in both] == [[], ["2"]]
    pairs = afficher([[1, 2]], textes=[[(0, 0), (0, 1)]]).figure.axes[0]
    assert strings(pairs.texts) == ["(0, 0)", "(0, 1)"]
    puzzle = afficher([[15, 0]], palette="taquin").figure.axes[0]
    assert strings(puzzle.texts) == ["15", ""]


@pytest.mark.parametrize("grids", [[CITY] * 12, [np.ones((1000, 1000))], [np.ones((1, 3000))]])
def test_a_figure_fits_in_a_notebook(grids):
    width, height = Image.open(io.BytesIO(afficher(*grids)._repr_png_())).size
    assert width < 950
    assert height < 600


def test_pyplot_is_never_imported():
    code = "import sys, cellsim_lessons as c; c.afficher([[1]])._repr_png_(); print(*sys.modules)"
    run = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert "matplotlib.figure" in run.stdout
    assert "matplotlib.pyplot" not in run.stdout


def test_curves_have_their_points_names_and_french_ticks():
    picture = tracer(
        {"_a": [0.5, 0.75], "b": np.array([0.1, 0.2])},
        [0.5, 1.5],
        axe_x="seuil",
        pourcent=True,
        reperes={"hasard": 0.5},
    )
    picture._repr_png_()
    (axes,) = picture.figure.axes
    assert axes.lines[0].get_xydata().tolist() == [[0.5, 0.5], [1.5, 0.75]]
    assert strings(axes.get_legend().get_texts()) == ["_a", "b", "hasard"]
    assert "0,6" in strings(axes.get_xticklabels())
    assert f"50{NBSP}%" in strings(axes.get_yticklabels())


def test_a_logarithmic_axis_leaves_zero_out():
    picture = tracer({1: 0, 10**3: 5, 10**9: 10**8}, log="xy")
    picture._repr_png_()
    (axes,) = picture.figure.axes
    assert np.isnan(axes.lines[0].get_ydata()).tolist() == [True, False, False]
    assert "10⁸" in strings(axes.get_yticklabels())


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: afficher(), "de 1 à 40"),
        (lambda: afficher(CITY, titre="a"), "Vouliez-vous dire « titres »"),
        (lambda: tracer(), "il en manque"),
        (lambda: afficher(None), "return"),
        (lambda: afficher(len), "appelez-la"),
        (lambda: afficher([]), "vide"),
        (lambda: afficher([[1, 2], [1]]), "même longueur"),
        (lambda: afficher([CITY, CITY]), "étoile"),
        (lambda: afficher([(5, 7), (1, 9)]), "pas une liste de couples"),
        (lambda: afficher(CITY, palette="vie"), "Couleur inconnue ligne 0, colonne 1"),
        (lambda: afficher(CITY, palette="vile"), "Vouliez-vous dire « ville »"),
        (lambda: afficher(CITY, palette=["blanc", "rouje"]), "Vouliez-vous dire « rouge »"),
        (lambda: afficher(CITY, titres=["a", "b"]), "un titre par grille"),
        (lambda: afficher(CITY, marquer=[(3, 0)]), "hors de la grille"),
        (lambda: afficher(CITY, marquer=[1, 2, 3]), "couple"),
        (lambda: afficher(CITY, marquer=None), "liste de cases"),
        (lambda: afficher(CITY, seuil=30), "écrivez 0.3"),
        (lambda: afficher(CITY, textes=[[1]]), "3 lignes et 4 colonnes"),
        (lambda: afficher(CITY, fenetre=((0, 0), (1, 1))), "ensemble"),
        (lambda: afficher({1, 2}), "couple"),
        (lambda: afficher(GLIDER, fenetre=(0, 5)), "deux coins"),
        (lambda: afficher({(0, 0), (10**9, 0)}), "fenetre="),
        (lambda: tracer(None), "return"),
        (lambda: tracer([]), "vide"),
        (lambda: tracer([1, None]), "None"),
        (lambda: tracer([1, "2"]), "pas un nombre"),
        (lambda: tracer([[1, 2], [3, 4]]), "nommez-les"),
        (lambda: tracer([1, 2], [1]), "autant"),
        (lambda: tracer(range(10**12)), "dépasse"),
        (lambda: tracer([0], log="y"), "positive"),
        (lambda: tracer([1], log=True), "xy"),
    ],
)
def test_bad_input_names_its_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()


@pytest.mark.parametrize(
    ("options", "last"),
    [
        ({}, "2 : vert"),
        ({"marquer": [(0, 0)]}, "case marquée"),
        ({"marquer": [(0, 0)], "legende": "mécontent"}, "mécontent"),
    ],
)
def test_frames_are_in_the_legend(options, last):
    [legend] = afficher([[1, 2]], **options).figure.legends
    assert legend.get_texts()[-1].get_text() == last


@pytest.mark.parametrize("left", [98, 1392, -1392])
def test_long_labels_stand_apart(left):
    figure = afficher({(left, 0), (left + 3, 1)}).figure
    figure.draw_without_rendering()
    boxes = [label.get_window_extent() for label in figure.axes[0].get_xticklabels()]
    assert len(boxes) > 1
    assert all(b.x0 - a.x1 > 14 for a, b in pairwise(boxes))


@pytest.mark.parametrize(
    ("missing", "code"),
    [
        (
            "PIL matplotlib",
            "from cellsim_lessons import labo_schelling\n"
            "from cellsim_lessons.labs.still import images\n"
            "assert '<img' in images(labo_schelling(taille=10).panel.player.model)",
        ),
        (
            "PIL matplotlib numpy",
            "from cellsim_lessons.display.tables import Drawing\n"
            "assert '<table' in Drawing([[1]]).as_html()",
        ),
    ],
    ids=["a lab's picture", "a verdict's grid"],
)
def test_a_painter_needs_no_library_that_its_host_may_lack(missing, code):
    hide = f"import sys; sys.modules.update(dict.fromkeys({missing.split()}))\n"
    subprocess.run([sys.executable, "-c", hide + code], check=True)
