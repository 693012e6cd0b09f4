"""The Schelling engine beside Mesa's example, and its growth with the size of the city.

Mesa's unhappy agents jump to any empty cell, so the two models take different roads to the same
end: a city where everybody is happy. Both times include building the city.
"""

import time
import tracemalloc
from collections.abc import Callable
from statistics import median

from mesa.examples.basic.schelling.model import Schelling

from cellsim_lessons.common.french import number
from cellsim_lessons.schelling import City

MESA_MAX_STEPS = 1000
Run = Callable[[int, float, int], tuple[int, bool]]


def ours(size: int, threshold: float, seed: int) -> tuple[int, bool]:
    city = City.random(size=size, threshold=threshold, seed=seed)
    city.run()
    return city.moves, city.ending is not None


def mesa(size: int, threshold: float, seed: int) -> tuple[int, bool]:
    model = Schelling(height=size, width=size, density=0.9, homophily=threshold, seed=seed)
    while model.running and model.steps < MESA_MAX_STEPS:
        model.step()
    return int(model.steps), not model.running


def measure(run: Run, size: int, threshold: float, seeds: int) -> list[float]:
    """Median CPU seconds, and median count of moves or steps."""
    results = []
    for seed in range(seeds):
        start = time.process_time()
        count, ended = run(size, threshold, seed)
        results.append((time.process_time() - start, count))
        if not ended:
            raise SystemExit(f"{run.__name__} : la ville de graine {seed} n'a pas fini.")
    return [median(column) for column in zip(*results, strict=True)]


def peak_bytes(size: int, threshold: float) -> int:
    tracemalloc.start()
    ours(size, threshold, 0)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def main() -> None:
    for threshold, target in ((0.3, 25), (0.6, 80)):
        peer, steps = measure(mesa, 100, threshold, 3)
        seconds, moves = measure(ours, 100, threshold, 9)
        print(
            f"100×100, seuil {number(threshold)} : {number(seconds * 1000, 1)} ms "
            f"({number(moves)} déménagements), Mesa {number(peer * 1000, 0)} ms "
            f"({number(steps)} pas) : {number(peer / seconds, 0)} fois plus rapide "
            f"(objectif : {target})"
        )
        # In turns, and the best of each, so that a passing load weighs on neither size.
        rounds = [[measure(ours, size, threshold, 3) for size in (100, 316)] for _ in range(7)]
        (seconds, moves), (large_seconds, large_moves) = map(min, zip(*rounds, strict=True))
        small, large = peak_bytes(100, threshold), peak_bytes(316, threshold)
        print(
            f"  316×316, dix fois plus de cases : déménagements ×{number(large_moves / moves, 1)}, "
            f"durée ×{number(large_seconds / seconds, 1)} ({number(large_seconds * 1000, 0)} ms), "
            f"mémoire ×{number(large / small, 1)} (de {number(small / 1e6, 1)} à "
            f"{number(large / 1e6, 1)} Mo) (objectif : pas plus vite que les déménagements)"
        )


if __name__ == "__main__":
    main()
