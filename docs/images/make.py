"""Remakes the pictures of this folder: uv run python docs/images/make.py"""

import sys
import tempfile
from pathlib import Path

from playwright.sync_api import expect

from cellsim_lessons import animer
from cellsim_lessons.schelling import City

HERE = Path(__file__).parent
sys.path.insert(0, str(HERE.parents[1] / "tests" / "helpers"))
from browser import LabView, jupyterlab  # noqa: E402

WRONG = """\
def voisines(grille, i, j):
    cases = [(i + di, j + dj) for di in (-1, 0, 1) for dj in (-1, 0, 1)]
    return [(a, b) for a, b in cases if dans_la_grille(grille, a, b) and (a, b) > (i, j)]


verifier(voisines)"""


def main() -> None:
    city = City.random(size=30, threshold=0.5, seed=5)

    def step(grid: object) -> object:
        city.run(8)
        return city.grid

    (HERE / "ville.gif").unlink(missing_ok=True)
    animer(step, city.grid, images=70, seuil=0.5, vitesse=10).enregistrer(HERE / "ville.gif")

    with tempfile.TemporaryDirectory() as folder, jupyterlab(folder, 1150, 800) as session:
        session.new("from cellsim_lessons import *\nlabo_schelling(graine=5)", WRONG)
        lab = LabView(session.run(0))
        lab.button("Lancer").click()
        expect(lab.message).to_contain_text("heureux", timeout=60_000)
        session.page.mouse.move(0, 0)
        lab.root.screenshot(path=HERE / "labo.png")
        verdict = session.run(1)
        verdict.get_by_text("Indice 1 sur").click()
        verdict.locator("..").locator("..").screenshot(path=HERE / "verifier.png")


if __name__ == "__main__":
    main()
