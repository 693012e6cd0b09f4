"""The labs beside `interact` with a new figure, in real JupyterLab and Chromium.

Both sides run the same engine, and a picture counts once the browser has a frame to show it in.
The peer has the lighter task: it draws the grid alone, without curves or marks. Its slider is moved
at every browser frame, and its delay is taken at rest, whereas the labs' is taken while they play.
"""

import sys
import tempfile
from pathlib import Path
from statistics import median

from cellsim_lessons.common.french import number
from cellsim_lessons.labs.model import SIZES

sys.path.insert(0, str(Path(__file__).parents[1] / "tests" / "helpers"))
from browser import LabView, jupyterlab

SECONDS, TRIALS = 5, 9
IMPORTS = """
import matplotlib.pyplot as plt, numpy as np
from ipywidgets import IntSlider, interact
from cellsim_lessons import labo_schelling, labo_vie
from cellsim_lessons.life import evolve
from cellsim_lessons.schelling import City
"""
PEER = """
{start}
@interact(n=IntSlider(max=2000))
def show(n):
    global state
    {step}
    plt.figure(figsize=(4, 4))
    plt.imshow({grid}, interpolation="nearest")
    plt.axis("off")
    plt.show()
"""
# A picture is told from the last by the lab's count of frames, or by the peer's image element.
SCRIPT = """async (root, [mode, amount, slider, stops, gauge, jump]) => {
    const frame = () => new Promise(requestAnimationFrame);
    const track = [...root.querySelectorAll(".widget-slider")]
        .find((each) => each.textContent.startsWith(slider)).querySelector(".noUi-target");
    const lab = root.querySelector(".cs-player");
    let image, moves = Number(track.noUiSlider.get());
    const picture = () => {
        const latest = root.querySelector("img");
        return lab ? lab.dataset.frames : (image = latest?.complete ? latest : image);
    };
    const reading = () => parseFloat(root.querySelector(gauge).textContent.replace(/[^\\d,]/g, ""));
    if (mode === "rate") {
        const start = performance.now();
        let count = 0;
        for (let last = picture(); performance.now() - start < 1000 * amount; ) {
            if (!lab) track.noUiSlider.set(++moves);
            await frame();
            if (last !== (last = picture())) count++;
        }
        return (1000 * count) / (performance.now() - start);
    }
    const delays = [];
    for (let trial = 0; trial < amount; trial++) {
        await new Promise((done) => setTimeout(done, lab ? 300 : 700));
        const [before, start] = [lab ? reading() : picture(), performance.now()];
        const answered = () => (lab ? Math.abs(reading() - before) > jump : picture() !== before);
        track.noUiSlider.set(lab ? stops[trial % 2] : ++moves);
        while (!answered()) {
            if (performance.now() - start > 20000) throw Error("the picture never changed");
            await frame();
        }
        delays.push(performance.now() - start);
    }
    return delays;
}"""


def schelling(size: int) -> tuple[str, str, list[object]]:
    speed = {40: 100, 500: 5000}[size]
    peer = PEER.format(
        start=f"state = City.random({size}, threshold=0.6, seed=1)",
        step=f"state.run({speed // 60})",
        grid="state.grid",
    )
    call = f"labo_schelling(taille={size}, seuil=0.6, graine=1, vitesse={speed})"
    return call, peer, ["Seuil", [40, 60], ".cs-reading.second b", 10]


def life(size: int) -> tuple[str, str, list[object]]:
    peer = PEER.format(
        start=f"state = np.random.default_rng(1).random(({size}, {size})) < 0.3",
        step='state = evolve(state, "Life", edges="wrap")',
        grid="state",
    )
    call = f"labo_vie(taille={size}, bords='tore', graine=1, vitesse=100)"
    return call, peer, ["Taille", [SIZES.index(size) - 1, SIZES.index(size)], ".cs-caption", 0]


def main() -> None:
    print("labo                 images/s  interact  rapport   délai (ms)  interact")
    with tempfile.TemporaryDirectory() as folder, jupyterlab(folder) as session:
        session.new(IMPORTS, "")
        session.run(0)
        for name, case, size in (
            ("Schelling", schelling, 40),
            ("Schelling", schelling, 500),
            ("vie", life, 40),
            ("vie", life, 500),
        ):
            call, peer, probe = case(size)
            session.write(1, call)
            lab = LabView(session.run(1))
            lab.button("Lancer").click()
            rate = lab.root.evaluate(SCRIPT, ["rate", SECONDS, *probe])
            lab.button("Recommencer").click()
            lab.button("Lancer").click()
            delay = median(lab.root.evaluate(SCRIPT, ["delay", TRIALS, *probe]))

            session.write(1, peer)
            output = session.run(1)
            output.locator("img").scroll_into_view_if_needed()
            peer_delay = median(output.evaluate(SCRIPT, ["delay", TRIALS, "n"]))
            peer_rate = output.evaluate(SCRIPT, ["rate", SECONDS, "n"])
            print(
                f"{f'{name} {size}×{size}':<20} {number(rate, 1):>8} {number(peer_rate, 1):>9} "
                f"{'× ' + number(rate / peer_rate, 1):>8} {number(delay, 0):>12} "
                f"{number(peer_delay, 0):>9}",
                flush=True,
            )
    print("Objectif : 4 fois les images par seconde d'interact. L'écran en montre 60 au plus.")


if __name__ == "__main__":
    main()
