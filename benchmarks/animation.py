"""`animer` beside `FuncAnimation.to_jshtml`: 100 frames of 40×40, time and size of the HTML.

Both play the same grids, worked out beforehand, so that only the display is timed. The peer is
given its best case: a bare 400×400 picture, as ours is, with no axes to draw.
"""

import time
from collections.abc import Callable
from statistics import median

import numpy as np
from matplotlib.animation import FuncAnimation
from matplotlib.colors import ListedColormap
from matplotlib.figure import Figure

from cellsim_lessons import animer
from cellsim_lessons.display.palette import PALETTES
from cellsim_lessons.french import number
from cellsim_lessons.life import Rule, evolve
from cellsim_lessons.schelling import City

FRAMES = 100
Grids = list[list[list[int]]]


def city() -> Grids:
    model, grids = City.random(threshold=0.5, seed=1), []
    for _ in range(FRAMES):
        grids.append(model.grid.tolist())
        model.run(6)
    return grids


def soup() -> Grids:
    grid = np.random.default_rng(1).integers(0, 2, (40, 40))
    return [evolve(grid, Rule.parse("B3/S23"), k, "wrap").tolist() for k in range(FRAMES)]


def ours(grids: Grids, palette: str) -> str:
    following = iter(grids[1:])
    return animer(lambda grid: next(following), grids[0], FRAMES, palette=palette)._repr_html_()


def peer(grids: Grids, palette: str) -> str:
    colours = ListedColormap([swatch.colour for swatch in PALETTES[palette]])
    figure = Figure(figsize=(4, 4), dpi=100)
    axes = figure.add_axes((0, 0, 1, 1))
    axes.set_axis_off()
    image = axes.imshow(grids[0], cmap=colours, vmin=0, vmax=colours.N - 1)
    return FuncAnimation(figure, image.set_data, grids).to_jshtml()


def measure(show: Callable[[Grids, str], str], grids: Grids, palette: str) -> tuple[float, int]:
    seconds = []
    for _ in range(3):
        start = time.process_time()
        html = show(grids, palette)
        seconds.append(time.process_time() - start)
    return median(seconds), len(html.encode())


def main() -> None:
    for name, grids, palette in (("Ville", city(), "ville"), ("Jeu de la vie", soup(), "vie")):
        seconds, size = measure(ours, grids, palette)
        peer_seconds, peer_size = measure(peer, grids, palette)
        print(
            f"{name}, {FRAMES} images de 40×40\n"
            f"  durée : {number(seconds, 2)} s, to_jshtml {number(peer_seconds, 2)} s : "
            f"{number(peer_seconds / seconds, 1)} fois moins (objectif : 10)\n"
            f"  taille : {number(size / 1000, 0)} ko, to_jshtml {number(peer_size / 1000, 0)} ko : "
            f"{number(peer_size / size, 1)} fois moins (objectif : 5)"
        )


if __name__ == "__main__":
    main()
