"""Both labs playing for a long time with their sliders moving: does anything keep growing?

Memory is the resident size of the kernel and of the tab's process, as the system sees it. Nothing
forces the browser to collect its garbage, since nothing will in a lecture hall, except once before
the play and once after it, which tells garbage from a leak.
"""

import argparse
import random
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

import psutil

from cellsim_lessons.common.french import number

sys.path.insert(0, str(Path(__file__).parents[1] / "tests" / "helpers"))
from browser import LabView, Session, jupyterlab

KERNEL_LIMIT = 250  # MB
CELLS = (
    "from cellsim_lessons import labo_schelling, labo_vie\nlabo_schelling(grand=True, graine=1)",
    "labo_vie(grand=True, graine=1, vitesse=60)",
)
SLIDERS = (
    ["Seuil", "Seuil", "Seuil", "Cases vides", "Rouges", "Bleus", "Taille", "Vitesse"],
    ["Taille", "Densité", "Vitesse"],
)


def tab_megabytes() -> float:
    """The largest of the renderers that this script started."""
    children = psutil.Process().children(recursive=True)
    renderers = [child for child in children if "--type=renderer" in " ".join(child.cmdline())]
    return max(child.memory_info().rss for child in renderers) / 1e6


def collected_megabytes(session: Session) -> float:
    session.context.new_cdp_session(session.page).send("HeapProfiler.collectGarbage")
    session.page.wait_for_timeout(3000)
    return tab_megabytes()


def play(lab: LabView, sliders: list[str], seconds: float, chance: random.Random) -> int:
    """Returns how many pictures were drawn."""
    lab.show()
    before, end = lab.frames(), time.monotonic() + seconds
    if "Densité" in sliders:
        lab.button(chance.choice(["Bords morts", "Tore", "Univers infini"])).click()
    while time.monotonic() < end:
        lab.drag(chance.choice(sliders), chance.uniform(0.1, 1), steps=8)
        lab.root.locator(".cs-play").evaluate("b => b.textContent === 'Lancer' && b.click()")
        lab.page.wait_for_timeout(1000)
        if lab.message.get_attribute("data-tone") == "error":
            print(f"Message d'erreur dans le panneau : {lab.message.inner_text()}")
    return lab.frames() - before


def main() -> int:
    parser = argparse.ArgumentParser(description="Mémoire du noyau et de l'onglet, dans la durée.")
    parser.add_argument("--minutes", type=float, default=30)
    rounds = max(4, round(2 * parser.parse_args().minutes))
    chance, samples = random.Random(1), []
    with tempfile.TemporaryDirectory() as folder, jupyterlab(folder) as session:
        session.new(*CELLS)
        labs = [LabView(session.run(index)) for index in range(2)]
        for lab in labs:
            lab.button("Réglages").click()
        kernel = psutil.Process(int(session.python("__import__('os').getpid()")))
        kept = [collected_megabytes(session)]
        print("minute  images  noyau (Mo)  onglet (Mo)")
        start = time.monotonic()
        for _ in range(rounds):
            frames = sum(play(*each, 14, chance) for each in zip(labs, SLIDERS, strict=True))
            samples.append((kernel.memory_info().rss / 1e6, tab_megabytes()))
            print(
                f"{number((time.monotonic() - start) / 60, 1):>6} {frames:>7} "
                f"{number(samples[-1][0], 0):>11} {number(samples[-1][1], 0):>12}",
                flush=True,
            )
        kept.append(collected_megabytes(session))
    for name, sizes in zip(("Noyau", "Onglet"), zip(*samples, strict=True), strict=True):
        # The first quarter is the warm-up.
        early, late = median(sizes[rounds // 4 : rounds // 2]), median(sizes[-(rounds // 4) :])
        print(
            f"{name} : au plus {number(max(sizes), 0)} Mo ; {number(early, 0)} Mo au deuxième "
            f"quart de l'essai, {number(late, 0)} Mo au dernier (× {number(late / early, 2)})."
        )
    before, after = (number(size, 0) for size in kept)
    print(f"Onglet, ramasse-miettes passé : {before} Mo avant l'essai, {after} Mo après.")
    print(f"Objectif : un noyau sous {KERNEL_LIMIT} Mo, et rien qui ne cesse de grandir.")
    return int(max(size for size, _ in samples) >= KERNEL_LIMIT)


if __name__ == "__main__":
    raise SystemExit(main())
