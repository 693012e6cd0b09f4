"""The weight of the module and of the site, and a pupil's wait for a first verdict.

uv run --extra site python benchmarks/no_install.py     # after .ci/hosts
"""

import sys
import tempfile
from pathlib import Path
from time import perf_counter

sys.path.insert(0, str(Path(__file__).parents[1] / "tests" / "helpers"))

from hosts import code_of, distribution
from static_site import visited

from cellsim_lessons.classroom.handout import module, site
from cellsim_lessons.classroom.handout.site.contents import gather
from cellsim_lessons.course import COURSE

CELL = """\
from cellsim_lessons import verifier
def couleur_a_droite(grille, i, j): return grille[i][j + 1]
verifier(couleur_a_droite)"""
# The pupil's loops with the watch on endless cells, then without it.
WATCH = """\
import sys, time
from cellsim_lessons import ville_au_hasard
g = ville_au_hasard(60, graine=1)
def semblables(i, j):
    n = 0
    for a in range(max(i - 1, 0), min(i + 2, 60)):
        for b in range(max(j - 1, 0), min(j + 2, 60)):
            n += g[a][b] == g[i][j]
    return n
def duree():
    debut = time.perf_counter()
    [semblables(i, j) for _ in range(5) for i in range(60) for j in range(60)]
    return time.perf_counter() - debut
avec = min(duree() for _ in range(5))
sys.monitoring.set_events(4, 0)
print(f"{avec / min(duree() for _ in range(5)):.1f}")"""


def megabytes(folder):
    return sum(path.stat().st_size for path in folder.rglob("*") if path.is_file()) / 1e6


for name, books in (("lesson 02", [COURSE.notebook("02")]), ("whole course", COURSE.notebooks())):
    size = len(module.build(COURSE, [cell for book in books for cell in code_of(book)]))
    print(f"module, {name}: {size / 1000:.0f} kB")
with tempfile.TemporaryDirectory() as scratch:
    folder = Path(scratch, "www", "cours")
    contents = gather(COURSE, COURSE.notebooks(), [])
    site.write(COURSE, folder, contents, distribution(Path(scratch, "pyodide")))
    total, runtime = megabytes(folder), megabytes(folder / "pyodide")
    print(f"site: {total - runtime:.0f} MB, or {total:.0f} MB with its Pyodide")
    with visited(folder) as pupil:
        start = perf_counter()
        pupil.arrive()
        print(f"lesson shown in {perf_counter() - start:.0f} s")
        cell = pupil.cell("from cellsim_lessons")
        pupil.run(cell, CELL).get_by_text("est juste").wait_for()
        print(f"verdict in {perf_counter() - start:.0f} s, {pupil.server.sent / 1e6:.0f} MB sent")
        print("watched loops, times slower:", pupil.run(cell, WATCH).inner_text().strip())
