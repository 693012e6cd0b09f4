"""`afficher`: checks what a pupil asks to see, and has it drawn as one figure."""

from typing import Any

from ...common.cells import is_cell_set
from ...common.errors import plain_errors
from ...common.french import number, plural
from ...common.grids import Grid
from ...display.arrays import arrays, palette_for
from ...display.figures import LabelledGrid, side_by_side
from ...display.labels import (
    cell_texts,
    is_table,
    marked_cells,
    marks_by_grid,
    texts_by_grid,
    titles_by_grid,
)
from ...display.palette import PUZZLE
from ...display.picture import Picture
from ...schelling import unhappy_mask

MAX_GRIDS = 40


@plain_errors
def afficher(
    *grilles: Any,
    palette: object = "ville",
    titres: object = None,
    marquer: object = (),
    seuil: float | None = None,
    fenetre: object = None,
    textes: object = None,
    legende: str = "case marquée",
) -> Picture:
    """Dessine une ou plusieurs grilles (ou ensembles de cellules (x, y)) côte à côte.

    palette : "ville", "vie", "taquin" ou une liste de couleurs, comme ["blanc", "noir"].
    titres : un titre par grille.
    marquer : les cases (i, j) à encadrer, ou une liste de cases par grille.
    legende : ce que signifient ces cadres.
    seuil : les mécontents à ce seuil portent une croix.
    fenetre : pour un ensemble, deux coins opposés, ((x0, y0), (x1, y1)).
    textes : une grille de ce qu'il faut écrire dans les cases, ou True pour leurs valeurs.
    """
    if not 1 <= len(grilles) <= MAX_GRIDS:
        raise ValueError(f"afficher dessine de 1 à {MAX_GRIDS} grilles, pas {len(grilles)}.")
    for scene in grilles:
        if (
            isinstance(scene, list | tuple)
            and scene
            and (is_table(scene[0]) or is_cell_set(scene[0]))
        ):
            raise ValueError(
                "Ceci est une liste de grilles. Pour les voir côte à côte, ajoutez une étoile : "
                "afficher(*grilles)."
            )
    colours = palette_for(palette, grilles)
    grids, window = arrays(list(grilles), colours, fenetre)
    titles, marks = titles_by_grid(titres, len(grids)), marks_by_grid(marquer, len(grids))
    if textes is None and colours is PUZZLE:
        textes = True
    texts = texts_by_grid(textes, grids)
    labelled = []
    for k, grid in enumerate(grids):
        view = window if is_cell_set(grilles[k]) else None
        written = cell_texts(texts[k], grid, colours)
        framed = marked_cells(marks[k], grid, view)
        numbers = tile_numbers(grid, len(colours), seuil)
        labelled.append(LabelledGrid(grid, numbers, view, titles[k], framed, written))
    cross = "" if seuil is None else f"mécontent (seuil {number(seuil)})"
    figure = side_by_side(labelled, colours, cross, str(legende))
    return Picture(figure, f"Dessin de {plural(len(grids), 'grille')}").show()


def tile_numbers(grid: Grid, states: int, threshold: float | None) -> Any:
    """Each cell's rank in `with_crosses(palette)`: its value, plus `states` if it is unhappy."""
    if threshold is None:
        return grid
    if grid.max() > 3:
        raise ValueError(
            "seuil= ne marque les mécontents que dans une ville de 3 couleurs au plus."
        )
    return grid + states * unhappy_mask(grid, threshold)
