"""`animer` beside `FuncAnimation.to_jshtml`: 100 frames of 40×40, time and size of the HTML.

Both play the same grids, worked out beforehand, so that only the display is timed. The peer is
measured as it is usually written, in a default figure whose picture is about the size of ours,
and in its best case: a bare 400×400 picture with no axes.
"""

import time
from collections.abc import Callable
from functools import partial
from statistics import median

import numpy as np
from matplotlib.animation import FuncAnimation
from matplotlib.colors import ListedColormap
from matplotlib.figure import Figure

from cellsim_lessons import animer
from cellsim_lessons.common.french import number
from cellsim_lessons.display.palette import PALETTES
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


def peer(grids: Grids, palette: str, bare: bool) -> str:
    colours = ListedColormap([swatch.colour for swatch in PALETTES[palette]])
    figure = Figure(figsize=(4, 4) if bare else None)
    axes = figure.add_axes((0, 0, 1, 1)) if bare else figure.add_subplot()
    axes.axis(not bare)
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
        print(f"{name}, {FRAMES} images de 40×40 : {number(seconds, 2)} s, {size // 1000} ko")
        for label, bare in (("figure par défaut", False), ("image nue", True)):
            peer_seconds, peer_size = measure(partial(peer, bare=bare), grids, palette)
            print(
                f"  to_jshtml, {label} : {number(peer_seconds, 1)} s, "
                f"{number(peer_size // 1000)} ko, soit {number(peer_seconds / seconds, 0)} fois la "
                f"durée (objectif : 10) et {number(peer_size / size, 1)} fois la taille "
                "(objectif : 5)"
            )


if __name__ == "__main__":
    main()
