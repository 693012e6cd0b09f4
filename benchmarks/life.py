"""Life's engines beside their peers: `python benchmarks/life.py [--limites]`.

Needs SciPy. Golly's `bgolly` is measured when it is on the PATH.
"""

import argparse
import re
import shutil
import subprocess
import sys
import tempfile
import time
import tracemalloc
from collections import Counter
from pathlib import Path

import numpy as np
from scipy.signal import convolve2d

from cellsim_lessons.common.french import number
from cellsim_lessons.life import Rule, Universe, evolve, to_rle
from cellsim_lessons.life.motifs import classic

LIFE = Rule.parse("Life")
RING = np.array([[1, 1, 1], [1, 0, 1], [1, 1, 1]], np.uint8)
AROUND = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]


def best(work, repeats):
    """The shortest time, which is the least disturbed one, and the result."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        result = work()
        times.append(time.perf_counter() - start)
    return min(times), result


def report(work, measure, target, met):
    print(f"{work}\n    {measure} ; objectif : {target} ({'atteint' if met else 'MANQUÉ'})")


def ms(seconds):
    return f"{number(1000 * seconds, 1)} ms"


def soup(side):
    return (np.random.default_rng(1).random((side, side)) < 0.35).astype(np.uint8)


def with_scipy(grid, generations):
    for _ in range(generations):
        count = convolve2d(grid, RING, mode="same", boundary="wrap")
        grid = ((count == 3) | (grid == 1) & (count == 2)).view(np.uint8)
    return grid


def with_counter(cells, generations):
    for _ in range(generations):
        counts = Counter([(x + dx, y + dy) for x, y in cells for dx, dy in AROUND])
        cells = {cell for cell, n in counts.items() if n == 3 or (n == 2 and cell in cells)}
    return cells


def torus(side, target, peer_repeats):
    grid = soup(side)
    ours, result = best(lambda: evolve(grid, LIFE, 200, "wrap"), 15)
    peer, expected = best(lambda: with_scipy(grid, 200), peer_repeats)
    assert np.array_equal(result, expected)
    report(
        f"evolve, 200 générations d'un tore de {side}×{side}",
        f"{ms(ours)} contre {ms(peer)} pour convolve2d : {number(peer / ours, 0)} fois plus vite",
        f"{target} fois",
        peer / ours >= target,
    )


def scaling():
    figures = []
    for side in (1024, 3238):
        grid = soup(side)
        seconds, _ = best(lambda grid=grid: evolve(grid, LIFE, 200, "wrap"), 5)
        tracemalloc.start()
        evolve(grid, LIFE, 200, "wrap")
        figures.append((seconds, tracemalloc.get_traced_memory()[1]))
        tracemalloc.stop()
    slower, larger = np.divide(figures[1], figures[0])
    report(
        "evolve, dix fois plus de cellules (de 1024×1024 à 3238×3238)",
        f"temps × {number(slower, 1)}, mémoire × {number(larger, 1)}",
        "× 10, à 20 % près",
        max(slower, larger) <= 12,
    )


def acorn():
    cells = classic("gland").cells()
    # A new Universe starts with empty caches.
    ours, result = best(lambda: Universe(cells, LIFE).advance(5206), 25)
    peer, expected = best(lambda: with_counter(cells, 5206), 2)
    assert result.cells() == expected
    work = "Le gland jusqu'à la génération 5206, caches vides"
    report(
        work,
        f"{ms(ours)} contre {ms(peer)} pour un ensemble et un Counter : "
        f"{number(peer / ours, 0)} fois plus vite",
        "12 fois",
        peer / ours >= 12,
    )
    if not shutil.which("bgolly"):
        print("    bgolly est introuvable : pas de comparaison avec Golly.")
        return
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "gland.rle")
        file.write_text(to_rle(cells), encoding="utf-8")
        for options, how in (([], "réglage par défaut"), (["-i", "5206"], "d'un seul bond")):
            command = ["bgolly", "-a", "HashLife", "-m", "5206", *options, file]
            peer, output = best(lambda command=command: subprocess.check_output(command), 25)
            assert re.search(rb"5,?206: 633\b", output)
            report(
                f"Le même, face à {' '.join(command[:-1])} ({how}, lancement compris)",
                f"{ms(ours)} contre {ms(peer)} : {number(ours / peer, 1)} fois son temps",
                "3 fois au plus",
                ours / peer <= 3,
            )


def gun():
    cells = classic("canon").cells()
    seconds, result = best(lambda: Universe(cells, LIFE).advance(10**9), 5)
    assert result.population == 166_666_713
    report("Le canon à la génération 10⁹, caches vides", ms(seconds), "1 s", seconds <= 1)


def explosion():
    import psutil

    statement = b"2\n\n0,0\n5x3\n_x_xx\nxx__x\nx_xx_\n1000000000\n0,0\n5,5\n"
    start, peak = time.perf_counter(), 0
    command = [sys.executable, "-m", "cellsim_lessons", "defi"]
    with psutil.Popen(command, stdin=subprocess.PIPE, stderr=subprocess.PIPE) as child:
        child.stdin.write(statement)
        child.stdin.close()
        while child.poll() is None:
            peak = max(peak, child.memory_info().rss)
            time.sleep(0.05)
        message = child.stderr.read().decode("utf-8").strip()
    seconds = time.perf_counter() - start
    report(
        f"Une règle explosive (B2/S) à la génération 10⁹\n    {message}",
        f"arrêt en {number(seconds, 1)} s, avec {number(peak >> 20)} Mo",
        "30 s et 1 Go",
        child.returncode == 2 and seconds <= 30 and peak <= 2**30,
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Les moteurs du jeu de la vie et leurs pairs.")
    parser.add_argument("--limites", action="store_true", help="mesure aussi une règle explosive")
    limits = parser.parse_args().limites
    torus(100, 20, peer_repeats=9)
    torus(1024, 80, peer_repeats=2)
    scaling()
    acorn()
    gun()
    if limits:
        explosion()
