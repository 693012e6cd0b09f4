"""`animer`: runs a pupil's function under guard, and keeps what it made as a film."""

from collections.abc import Iterator
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import dataclass
from inspect import signature
from itertools import islice
from numbers import Real
from typing import Any

import numpy as np

from ...common import limits
from ...common.arguments import share, whole
from ...common.cells import is_cell_set
from ...common.errors import UNDRAWABLE, PupilError, fail_under_test, plain_errors
from ...common.french import brief, number, plural, suggestion
from ...common.grids import Grid
from ...common.progress import progress
from ...display.animation.apng import Apng, indexed, words
from ...display.animation.film import Film
from ...display.animation.recording import Recording
from ...display.arrays import Window, palette_for
from ...display.palette import PUZZLE, Palette, legend, value_texts, with_crosses
from ...display.tiles import SHAPES_FROM, atlas, laid_out
from ...labs.stepper import Stepper, refuse_namesakes, wrong_return
from .func_animation import FuncFrames, is_func_animation
from .pictures import tile_numbers

MAX_IMAGES = 2000
MAX_FILM_BYTES = 15_000_000
_MAX_PRINTED = 2000
_USUAL_SETTINGS = ("seuil", "birth", "death")  # accepted even if `pas` does not take them
_ABSENT: Any = object()


@dataclass
class _Remarks:
    """What is said under the pictures."""

    error: PupilError | None = None
    note: str = ""
    printed: str = ""

    @contextmanager
    def catching(self) -> Iterator[None]:
        try:
            yield
        except PupilError as error:
            fail_under_test(error)
            # The traceback is dropped, as it would keep alive all that a runaway loop piled up.
            self.error, error.__context__ = error.with_traceback(None), None
        except KeyboardInterrupt:
            self.note = "Calcul interrompu : voici les images déjà prêtes."


@plain_errors
def animer(
    pas: Any,
    grille: Any = _ABSENT,
    images: int = 100,
    pas_par_image: int = 1,
    palette: object = "ville",
    *,
    fenetre: object = None,
    textes: bool = False,
    vitesse: float | None = None,
    **reglages: Any,
) -> Film:
    """Anime une copie de `grille`, en appelant `pas(grille)` encore et encore.

    `pas` renvoie la grille suivante, ou modifie celle qu'elle reçoit. On peut aussi donner,
    seule, une liste de grilles déjà calculées ou une FuncAnimation de matplotlib.

    images : combien d'images, celle de départ comprise.
    pas_par_image : combien d'appels de `pas` séparent deux images.
    palette : "ville", "vie", "taquin" ou une liste de couleurs.
    fenetre : pour un ensemble de cellules (x, y), deux coins opposés, ((x0, y0), (x1, y1)).
    textes : True pour écrire sa valeur dans chaque case.
    vitesse : en images par seconde.
    Les autres réglages, comme seuil=0.3, sont transmis à `pas`. `seuil` marque les mécontents.
    """
    images = whole(images, "Le nombre d'images", 1, MAX_IMAGES)
    stride = whole(pas_par_image, "Le nombre de pas par image", 1)
    _check_options(textes, vitesse)
    threshold = None if reglages.get("seuil") is None else share(reglages["seuil"], "Le seuil")
    remarks = _Remarks()
    if grille is not _ABSENT:
        if not callable(pas) and callable(grille):
            raise ValueError("La fonction vient d'abord, puis la grille : animer(pas, grille).")
        colours = palette_for(palette, [grille])
        step = Stepper(pas, len(colours))
        refuse_namesakes(pas, animer, images=images, pas_par_image=stride, vitesse=vitesse)
        refuse_namesakes(pas, animer, palette=palette, fenetre=fenetre, textes=textes)
        _check_settings(reglages, step.parameters)
        _check_required(reglages, step.required)
        grids, window = _run(step, grille, images, stride, colours, fenetre, reglages, remarks)
    elif is_func_animation(pas):
        _check_settings(reglages, [])
        return _filmed(FuncFrames(pas), images, vitesse).show()
    else:
        _check_settings(reglages, [])
        stages = _stages(pas, stride)
        colours = palette_for(palette, stages)
        recording = _ready_made(stages, colours, fenetre)
        grids, window = recording.grids(), recording.window
    texts = textes or colours is PUZZLE
    rows, columns = grids[0].shape
    side = max(1, min(56 if texts else 32, 400 // rows, 640 // columns))
    highest = max(int(grid.max()) for grid in grids)
    written = value_texts(colours) if texts else []
    apng = _drawn(grids, colours[: highest + 1], side, threshold, written, remarks)
    key = legend(colours, highest, shaped=side >= SHAPES_FROM, numbered=window is None)
    crosses = "" if threshold is None else f"× mécontent (seuil {number(threshold)})"
    caption = str(window or crosses)
    speed = vitesse or min(12, max(2, len(apng) / 6))
    return Film(
        apng.encoded(round(1000 / speed)),
        len(apng),
        "étape" if grille is _ABSENT else "pas",
        stride,
        key,
        caption,
        remarks.note,
        remarks.printed,
        remarks.error,
    ).show()


def _check_options(texts: object, speed: Any) -> None:
    if not isinstance(texts, bool):
        raise ValueError("Dans une animation, textes= vaut True (écrire les valeurs) ou False.")
    if speed is not None and not (isinstance(speed, Real) and 0.1 <= float(speed) <= 50):
        raise ValueError(f"La vitesse va de 0.1 à 50 images par seconde, pas {brief(speed)}.")


def _check_settings(settings: dict[str, Any], parameters: list[str]) -> None:
    for name in settings:
        if name not in parameters and name not in _USUAL_SETTINGS:
            known = [*signature(animer).parameters, *parameters, *_USUAL_SETTINGS]
            raise ValueError(
                f"« {name} » n'est ni un réglage d'animer, ni un paramètre de votre fonction."
                + suggestion(name, known)
            )


def _check_required(settings: dict[str, Any], required: list[str]) -> None:
    for name in required:
        if name not in settings:
            raise ValueError(
                f"Votre fonction attend aussi « {name} » : donnez-lui une valeur, avec "
                f"animer(pas, grille, {name}=...)."
            )


def _stages(stages: Any, stride: int) -> list[Any]:
    """One in every `stride` of the grids that the pupil has already worked out."""
    if callable(stages):
        raise ValueError("Il manque la grille de départ : animer(pas, grille).")
    if stages is None:
        raise ValueError(
            "Il faut une liste de grilles, pas None. Si elle vient d'une de vos fonctions, "
            "celle-ci n'est pas encore écrite, ou il lui manque un return."
        )
    listed = isinstance(stages, list | tuple) or getattr(stages, "ndim", 0) == 3
    first = stages[0] if listed and len(stages) else None
    rows = isinstance(first, list | tuple | np.ndarray) and len(first) > 0
    if not (is_cell_set(first) or (rows and not isinstance(first[0], Real))):  # type: ignore[index]
        raise ValueError(
            "animer attend une fonction et une grille, animer(pas, grille), ou bien une liste "
            f"de grilles, pas {brief(stages)}. Pour une seule grille, prenez afficher."
        )
    kept = list(stages[::stride])
    if len(kept) > MAX_IMAGES:
        raise ValueError(
            f"{number(len(kept))} grilles : une animation garde au plus {number(MAX_IMAGES)} "
            f"images. Essayez pas_par_image={-(-len(stages) // MAX_IMAGES)}."
        )
    return kept


def _ready_made(stages: list[Any], palette: Palette, corners: object) -> Recording:
    recording = Recording(stages[0], palette, corners, len(stages))
    for k, stage in enumerate(stages[1:], 1):
        try:
            recording.add(stage)
        except ValueError as error:
            raise ValueError(f"Image {k} de l'animation. {error}") from None
    return recording


def _run(
    step: Stepper,
    start: Any,
    images: int,
    stride: int,
    palette: Palette,
    corners: object,
    settings: dict[str, Any],
    remarks: _Remarks,
) -> tuple[list[Grid], Window | None]:
    """Calls the pupil's function on a copy of `start`, and keeps one state in every `stride`."""
    calls = (images - 1) * stride
    if calls > limits.CALLS_PER_ANIMATION:
        raise ValueError(
            f"images × pas_par_image ne peut pas dépasser {number(limits.CALLS_PER_ANIMATION)} : "
            "le calcul serait trop long."
        )
    recording = Recording(start, palette, corners, images)
    state, in_place = deepcopy(start), True
    with remarks.catching():
        for call in progress(range(1, calls + 1), "Calcul de l'animation", after=1):
            try:
                following = step(state, **settings)
            finally:
                remarks.printed += step.guarded.printed[: _MAX_PRINTED - len(remarks.printed)]
            in_place, state = in_place and following is state, following
            if call % stride == 0:
                try:
                    recording.add(state)
                except PupilError:
                    raise
                except ValueError as error:
                    raise wrong_return(str(error)) from None
    grids = recording.grids()
    unchanged = len(grids) == images > 1 and all((grid == grids[0]).all() for grid in grids)
    if unchanged and in_place:
        remarks.note = (
            "La grille n'a pas changé. Si la fonction en construit une nouvelle, "
            "elle doit la renvoyer avec `return`."
        )
    return grids, recording.window


def _drawn(
    grids: list[Grid],
    palette: Palette,
    side: int,
    threshold: float | None,
    texts: list[str],
    remarks: _Remarks,
) -> Apng:
    large = side >= SHAPES_FROM  # lines between small cells would double the size of the film
    swatches = palette if threshold is None else with_crosses(palette)
    tiles, colours = indexed(atlas(swatches, side, shaped=large, lined=large, texts=texts))
    apng = Apng(colours)
    for grid in progress(grids, "Dessin de l'animation", after=1):
        apng.add(laid_out(tiles, tile_numbers(grid, len(palette), threshold)))
        if _is_full(apng, len(grids), remarks):
            break
    return apng


def _is_full(apng: Apng, wanted: int, remarks: _Remarks) -> bool:
    """Whether the film must be cut short for its size. If so, `remarks` gets a note."""
    full = apng.size > MAX_FILM_BYTES and len(apng) < wanted
    if full:
        remarks.note = (
            f"L'animation est coupée après {plural(len(apng), 'image')} : "
            f"au-delà de {number(MAX_FILM_BYTES / 1e6)} Mo, elle serait trop lourde à garder."
        )
    return full


def _filmed(frames: FuncFrames, images: int, speed: float | None) -> Film:
    """The film of a matplotlib FuncAnimation."""
    count = whole(frames.length or images, "Le nombre d'images (frames)", 1, MAX_IMAGES)
    apng, remarks = Apng(), _Remarks()
    with remarks.catching():
        for pixels in progress(islice(frames, count), "Calcul de l'animation", count, after=1):
            if len(apng) and pixels.shape[:2] != apng.shape:
                raise PupilError(UNDRAWABLE, "La figure a changé de taille en cours d'animation.")
            apng.add(words(pixels))
            if _is_full(apng, count, remarks):
                break
    return Film(
        apng.encoded(round(1000 / speed) if speed else frames.milliseconds),
        len(apng),
        "image",
        note=remarks.note,
        printed=frames.printed[:_MAX_PRINTED],
        erreur=remarks.error,
    )
