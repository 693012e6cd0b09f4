import io
from functools import partial

import numpy as np
import pytest
from matplotlib.animation import FuncAnimation
from matplotlib.figure import Figure
from PIL import Image, ImageSequence

from cellsim_lessons import animer
from cellsim_lessons.common import limits
from cellsim_lessons.course.vocabulary import animation
from cellsim_lessons.display.animation.apng import Apng, indexed
from cellsim_lessons.display.palette import PALETTES, rgb
from cellsim_lessons.schelling import City, unhappy_mask

ROW = [[1, 0, 0, 0]]


@pytest.fixture
def short_budget(monkeypatch):
    monkeypatch.setattr(limits, "SECONDS_PER_ANIMATED_CALL", 0.2)


def frames(data):
    """Decoded by Pillow, which had no part in the writing."""
    with Image.open(io.BytesIO(data)) as image:
        return [np.array(f.convert("RGBA"))[..., :3] for f in ImageSequence.Iterator(image)]


def centres(frame, columns):
    side = frame.shape[1] // columns
    return frame[(side - 1) // 2 :: side, (side - 1) // 2 :: side]


def grids(data, columns, palette="ville"):
    values = {rgb(swatch.colour): value for value, swatch in enumerate(PALETTES[palette])}
    return [
        [[values[tuple(pixel)] for pixel in row] for row in centres(frame, columns).tolist()]
        for frame in frames(data)
    ]


def shifted(grille):
    return [[row[-1], *row[:-1]] for row in grille]


def shift(grille):
    grille[0].insert(0, grille[0].pop())


@pytest.mark.parametrize("colours", [3, 4, 15, 16, 255, 300])
def test_an_apng_gives_back_every_frame(colours):
    random = np.random.default_rng(0)
    table = random.integers(0, 256, (colours, 3), dtype=np.uint8)
    codes, palette = indexed(table)
    apng, state, expected = Apng(palette), random.integers(0, colours, (12, 9)), []
    for k in range(60):
        for _ in range((0, 1, 3, 200)[k % 4]):
            state[random.integers(12), random.integers(9)] = random.integers(colours)
        apng.add(codes[state])
        expected.append(table[state])
    assert np.array_equal(frames(apng.encoded(100)), expected)


@pytest.mark.parametrize("size", [5, 40, 250])
def test_the_frames_are_the_states_of_the_city(size):
    city = City.random(size=size, red=0.3, blue=0.3, seed=1)
    states = [city.grid.tolist()]

    def pas(grille):
        city.run(size // 5)
        states.append(city.grid.tolist())
        return city.grid

    assert grids(animer(pas, states[0], images=8).apng, size) == states


@pytest.mark.parametrize("pas", [shifted, shift])
def test_a_step_may_return_or_alter_and_works_on_a_copy(pas):
    film = animer(pas, ROW, images=3, pas_par_image=3)
    assert grids(film.apng, 4) == [[[1, 0, 0, 0]], [[0, 0, 0, 1]], [[0, 0, 1, 0]]]
    assert ROW == [[1, 0, 0, 0]]
    assert not film.note


@pytest.mark.parametrize("start", [ROW, np.array(ROW), {(0, 0)}])
def test_a_step_gets_the_pupils_own_container_and_the_settings_it_names(start):
    seen = []

    def pas(grille, birth, vent):
        seen.append((type(grille), birth, vent))

    film = animer(pas, start, images=2, birth="0001", death="0011", vent=3)
    assert seen == [(type(start), "0001", 3)]
    assert "return" in film.note


def test_a_setting_that_the_step_lacks_is_named():
    def pas(grille, seuil):
        pass

    with pytest.raises(ValueError, match=r"seuil=\.\.\."):
        animer(pas, ROW)
    assert animer(partial(pas, seuil=0.3), ROW, 2).erreur is None


def test_the_threshold_crosses_the_unhappy():
    grid = City.random(size=8, seed=2).grid
    plain, crossed = (centres(frames(animer([grid], seuil=s).apng)[0], 8) for s in (None, 0.5))
    assert ((plain != crossed).any(axis=2) == unhappy_mask(grid, 0.5)).all()


def test_sets_are_seen_through_a_window_or_all_of_them_at_once():
    def pas(cellules):
        return {(x - 1, y) for x, y in cellules}

    film = animer(pas, {(1, 7)}, 3, fenetre=((1, 7), (0, 7)))
    assert grids(film.apng, 2, "vie") == [[[0, 1]], [[1, 0]], [[0, 0]]]
    film = animer(pas, {(1, 7)}, 3)
    assert [grid[1].index(1) for grid in grids(film.apng, 5, "vie")] == [3, 2, 1]
    assert film.caption == "x de -2 à 2, y de 6 à 8"
    film = animer(lambda cells: {(10 * x, y) for x, y in cells}, {(1, 0)})
    assert (film.images, "fenetre=" in str(film.erreur)) == (3, True)


def test_ready_made_grids_show_their_numbers():
    first, second = frames(animer([[[15, 0, 14]], ((0, 15, 14),)], palette="taquin").apng)
    (tile, hole, other), moved = np.hsplit(first, 3), np.hsplit(second, 3)
    assert np.array_equal(moved, [hole, tile, other])
    assert not np.array_equal(tile, other)
    assert hole.min() > 200 > tile.min()


def endless(grille):
    while grille[0][2]:
        pass
    return shifted(grille)


def crashing(grille):
    print("<b>coucou</b>")
    return shifted(grille) if grille[0][2] == 0 else grille[9]


@pytest.mark.parametrize(
    ("pas", "images", "words"),
    [
        (endless, 3, "while grille[0][2]:"),
        (crashing, 3, "Un index dépasse"),
        (crashing, 3, "&lt;b&gt;coucou"),
        (lambda grille: "<script>", 1, "&lt;script&gt;"),
        (lambda grille: [[1]], 1, "changé de taille"),
        (lambda grille: [[1, 0, 0, 7]], 1, "Couleur inconnue"),
        (lambda grille: {(0, 0)}, 1, "liste de listes"),
    ],
)
def test_a_failing_step_keeps_its_frames_and_is_explained(short_budget, pas, images, words):
    film = animer(pas, ROW)
    assert film.erreur
    assert len(frames(film.apng)) == images
    assert words in film._repr_html_()


def test_an_interruption_keeps_the_frames():
    def pas(grille):
        if grille[0][1]:
            raise KeyboardInterrupt
        return shifted(grille)

    film = animer(pas, ROW)
    assert (film.images, "interrompu" in film.note) == (2, True)


def test_a_film_that_grows_too_heavy_is_cut_and_says_so(monkeypatch):
    monkeypatch.setattr(animation, "MAX_FILM_BYTES", 1000)
    film = animer(shifted, ROW)
    assert 1 < len(frames(film.apng)) == film.images < 100
    assert "coupée" in film.note


def func_animation(pas, **options):
    figure = Figure(figsize=(1.15, 0.57), dpi=100)
    image = figure.add_axes((0, 0, 1, 1)).imshow(ROW, cmap="gray", aspect="auto")
    state = [ROW]

    def update(k):
        image.set_data(state[0])
        state[0] = pas(state[0])
        return [image]

    return FuncAnimation(figure, update, cache_frame_data=False, **options)


def test_a_func_animation_is_played_to_its_length():
    film = animer(func_animation(shifted, frames=4))
    assert [frame[25, 14::29, 0].argmax() for frame in frames(film.apng)] == [0, 1, 2, 3]
    assert animer(func_animation(shifted), images=6).images == 6


def test_all_the_functions_of_a_func_animation_are_guarded(short_budget):
    def stuck():
        yield 0
        while True:
            pass

    assert "endless" in str(animer(func_animation(endless)).erreur)
    assert "while True" in str(animer(func_animation(shifted, frames=stuck)).erreur)
    film = animer(func_animation(shifted, init_func=lambda: 1 / 0))
    assert "Division par zéro" in film._repr_html_()


def test_saving_keeps_the_frames_and_never_overwrites(tmp_path):
    film, path = animer(shifted, ROW, 4, vitesse=5), tmp_path / "déplacé.GIF"
    film.enregistrer(path)
    saved = path.read_bytes()
    assert saved.startswith(b"GIF")
    assert grids(saved, 4) == grids(film.apng, 4)
    assert Image.open(io.BytesIO(saved)).info["duration"] == 200
    for name, cause in ((path, "existe déjà"), (tmp_path / "a.mp4", ".gif"), (3, ".gif")):
        with pytest.raises(ValueError, match=cause):
            animer(shifted, ROW, 2).enregistrer(name)
    assert path.read_bytes() == saved


def never(grille):
    pytest.fail("refusals come before any computing")


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: animer(never), "manque la grille"),
        (lambda: animer(never, None), "return"),
        (lambda: animer(None), "return"),
        (lambda: animer(None, ROW), "sans parenthèses"),
        (lambda: animer(ROW, never), "vient d'abord"),
        (lambda: animer(ROW), "afficher"),
        (lambda: animer([]), "liste de grilles"),
        (lambda: animer([ROW, [[1]]]), "Image 1"),
        (lambda: animer([ROW] * 5000), "pas_par_image=3"),
        (lambda: animer(never, [[1], []]), "même longueur"),
        (lambda: animer(never, ROW, images=0), "au moins 1"),
        (lambda: animer(never, ROW, images=10**6), "dépasser"),
        (lambda: animer(never, ROW, pas_par_image=10**9), "trop long"),
        (lambda: animer(never, np.ones((1000, 1000))), "images=30"),
        (lambda: animer(never, np.ones((1, 1001))), "trop grande"),
        (lambda: animer(never, ROW, image=5), "Vouliez-vous dire « images »"),
        (lambda: animer(never, ROW, seuil="0,3"), "avec un point"),
        (lambda: animer(never, ROW, vitesse=0), "vitesse"),
        (lambda: animer(func_animation(never, frames=10**6)), "dépasser"),
    ],
)
def test_bad_input_names_its_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()
