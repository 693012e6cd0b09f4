"""The labs in real JupyterLab, started by the real launcher."""

import re

from browser import OVERFLOWING, LabView
from playwright.sync_api import expect

IMPORTS = "from cellsim_lessons import labo_schelling, labo_vie\n"
ENDLESS = "labo_vie(motif='planeur', bords='tore', vitesse=60)"
GLIDER = {(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)}
WIDGETS = "len(__import__('ipywidgets').widgets.widget._instances)"


def open_lab(session, call, *more_cells):
    session.new(IMPORTS + call, *more_cells)
    return LabView(session.run(0))


def frames_asked(session, lab):
    """How many more pictures come over several round trips to the kernel, after those in flight."""
    session.python("0")
    before = lab.frames()
    for _ in range(5):
        session.page.evaluate("new Promise(done => requestAnimationFrame(() => done()))")
        session.python("0")
    return lab.frames() - before


def expect_cells(lab, cells, size=20):
    """Waits until the dark cells of the canvas itself are these."""
    lab.page.wait_for_function(
        """([canvas, size, wanted]) => {
            const { data, width } = canvas.getContext("2d")
                .getImageData(0, 0, canvas.width, canvas.height);
            const middle = (n) => Math.floor((n + 0.5) * width / size), dark = [];
            for (let x = 0; x < size; x++) for (let y = 0; y < size; y++)
                if (data[4 * (middle(y) * width + middle(x))] < 128) dark.push([x, y]);
            return dark.join() === wanted.join();
        }""",
        arg=[lab.root.locator(".cs-cells").element_handle(), size, list(map(list, sorted(cells)))],
        polling=50,
    )


def moved(cells, right, down):
    return {(x + right, y + down) for x, y in cells}


def test_a_lessons_city_segregates_and_wakes_up_when_its_threshold_moves(session):
    session.open("00-bienvenue.ipynb")
    cell = session.index("labo_schelling(graine")
    session.select(cell)
    session.command("notebook:run-all-above")
    lab = LabView(session.run(cell))
    assert session.tracebacks() == []
    start = lab.picture()
    lab.button("Lancer").click()
    expect(lab.message).to_contain_text("Tout le monde est heureux")
    likeness = lab.root.locator(".cs-reading.first b")
    expect(likeness).to_have_text(re.compile(r"^7\d,\d"))
    settled = lab.picture()
    assert settled != start and frames_asked(session, lab) == 0
    lab.drag("Seuil", 0.6)
    expect(likeness).to_have_text(re.compile(r"^9\d,\d"))
    assert lab.picture() != settled
    expect(session.output(cell).get_by_text("n'est qu'une image")).to_be_hidden()
    expect(session.output(cell).locator(".cs-still")).to_be_hidden()


def test_a_new_city_after_an_ending_waits_to_be_started(session):
    lab = open_lab(session, "labo_schelling(graine=1, vitesse=1000)")
    lab.button("Lancer").click()
    expect(lab.message).to_contain_text("Tout le monde est heureux")
    lab.drag("Taille", 0.6)
    expect(lab.message).to_be_empty()
    assert frames_asked(session, lab) == 0
    expect(lab.root.locator(".cs-time")).to_have_text("Déménagements : 0")


def test_a_glider_drawn_with_the_mouse_moves(session):
    lab = open_lab(session, "labo_vie(densite=0, taille=20)")
    mouse = session.page.mouse
    for cell in ((6, 5), (7, 6), (0, 0), (0, 0), (12, 12)):
        before = lab.picture()
        mouse.click(*lab.at(*cell))
        session.until(
            "([canvas, before]) => canvas.toDataURL() !== before",
            [lab.root.locator(".cs-cells").element_handle(), before],
        )
    mouse.click(*lab.at(12, 12), button="right")
    mouse.move(*lab.at(5, 7))
    mouse.down()
    mouse.move(*lab.at(7, 7))  # in one leap
    mouse.up()
    expect_cells(lab, moved(GLIDER, 5, 5))
    session.page.keyboard.type("dd")  # JupyterLab's way to delete a cell
    for _ in range(4):
        lab.button("Un pas").click()
    expect_cells(lab, moved(GLIDER, 6, 6))

    lab.root.locator(".cs-tools select").select_option("bloc")
    expect(lab.root.locator(".cs-paper")).to_have_attribute("data-tool", "stamp")
    lab.button("Lancer").click()
    lab.more_frames(2)
    mouse.click(*lab.at(15, 3))  # while it runs
    block = {(0, 0), (0, 1), (1, 0), (1, 1)}
    expect_cells(lab, moved(block, 14, 2) | moved(block, 18, 18))  # the glider's wreck


def test_the_keyboard_alone_is_enough(session):
    lab = open_lab(session, "labo_vie(densite=0, taille=20)")
    keys = session.page.keyboard
    lab.root.evaluate("lab => lab.addEventListener('focusin', (e) => (e.target.reached = true))")
    lab.button("Lancer").focus()
    controls = lab.root.locator(":is(button, select, input, [role=slider], .cs-paper):visible")
    for _ in range(controls.count() + 3):
        keys.press("Tab")
    unreached = "all => all.filter((one) => !one.reached).map((one) => one.outerHTML)"
    assert controls.count() > 35 and controls.evaluate_all(unreached) == []

    lab.root.locator(".cs-paper").focus()
    for key in ("Enter", "ArrowRight", "Enter", "ArrowRight", "Enter"):
        keys.press(key)
    expect_cells(lab, {(10, 10), (11, 10), (12, 10)})
    lab.button("6").first.press("Enter")
    expect(lab.root.get_by_label("birth")).to_have_value("000100100")
    keys.press("Space")
    lab.more_frames(3)
    keys.press("Space")
    assert frames_asked(session, lab) == 0
    expect(lab.root.get_by_label("Règle")).to_have_value("HighLife")
    lab.slider("Taille").get_by_role("slider").press("ArrowRight")
    expect(lab.root.locator(".cs-caption")).to_contain_text("25×25")


def test_an_agent_is_moved_with_the_keys_and_a_readout_cannot_lie(session):
    lab = open_lab(session, "labo_schelling(taille=6, vide=0.25, graine=7)")
    keys, start = session.page.keyboard, lab.picture()
    lab.root.locator(".cs-paper").focus()
    for key in ("ArrowLeft", "ArrowLeft"):
        keys.press(key)
    expect(lab.why).to_have_text("1 voisin sur 6 : 17 %, mécontent")
    for key in ("Enter", "ArrowDown", "ArrowRight", "Enter"):
        keys.press(key)
    expect(lab.message).to_contain_text("de la case (3, 1) à la case (4, 2)")
    keys.press("Control+z")
    expect(lab.root.locator(".cs-time")).to_have_text("Déménagements : 0")
    assert lab.picture() == start
    readout = lab.slider("Seuil").locator(".widget-readout")
    readout.click(click_count=3)
    keys.type("65\n")
    expect(readout).to_have_text("30 %")


def test_a_pupils_own_automaton_is_painted_and_played(session):
    lab = open_lab(
        session,
        "from cellsim_lessons import labo\n"
        "def pas(grille, n):\n"
        "    return [ligne[-n:] + ligne[:-n] for ligne in grille]\n"
        "labo(pas, [[0] * 20] * 20, ['blanc', 'jaune', 'noir'], {'n': (1, 5)})",
    )
    lab.button("noir").click()
    expect(lab.button("noir")).to_have_attribute("aria-pressed", "true")
    session.page.mouse.click(*lab.at(2, 3))
    expect_cells(lab, {(2, 3)})
    lab.drag("n", 1)
    session.python("0")
    lab.button("Un pas").click()
    expect_cells(lab, {(7, 3)})
    expect(lab.root.locator(".cs-reading")).to_have_text(["blanc399", "jaune0", "noir1"])


def test_all_nine_characters_of_the_rule_strings_show(session):
    lab = open_lab(session, "labo_vie()")
    for name in ("birth", "death"):
        assert lab.root.get_by_label(name).evaluate("box => box.scrollWidth - box.clientWidth") <= 0


def test_a_file_goes_in_and_out_and_the_view_moves(session):
    lab = open_lab(session, "labo_vie(bords='infini')")
    chooser = lab.root.locator("input[type=file]")

    def upload(content):
        (session.folder / "été.rle").write_bytes(content)
        chooser.set_input_files(session.folder / "été.rle")

    upload(b"#C " + b"x" * 21 * 2**20)
    expect(lab.message).to_contain_text("trop gros")
    upload(b"x = 3, y = 3\r\nbo$2bo$3o!\r\n")
    expect_cells(lab, moved(GLIDER, 19, 19), 40)
    lab.button("Déplacer").click()
    expect(lab.root.locator(".cs-paper")).to_have_attribute("data-tool", "hand")
    mouse = session.page.mouse
    mouse.move(*lab.at(20, 20, 40))
    mouse.down()
    mouse.move(*lab.at(10, 25, 40), steps=5)
    mouse.up()
    expect_cells(lab, moved(GLIDER, 9, 24), 40)
    mouse.wheel(0, 100)
    expect(lab.root.locator(".cs-caption")).to_contain_text("80 cases")
    lab.button("Enregistrer").click()
    expect(lab.message).to_contain_text("motif.rle")
    assert "bo$2bo$3o!" in (session.folder / "motif.rle").read_text(encoding="utf-8")


def test_going_back_shows_the_rule_and_the_edges_of_that_generation(session):
    lab = open_lab(session, "labo_vie(motif='planeur', bords='tore', taille=20)")
    goal, time = lab.root.get_by_label("Génération"), lab.root.locator(".cs-time")
    expect(goal).to_be_hidden()
    for _ in range(4):
        lab.button("Un pas").click()
    expect(time).to_have_text("Génération 4")
    lab.button("Univers infini").click()
    lab.button("6").first.click()
    for generation, rule in ((2, "000100000"), (400, "000100100")):
        goal.fill(str(generation))
        goal.press("Enter")
        expect(time).to_have_text(f"Génération {generation}")
        expect(lab.root.get_by_label("birth")).to_have_value(rule)
        expect(lab.caption).to_contain_text("20×20" if generation < 4 else "Vue de")


def test_each_drag_of_a_slider_is_undone_by_itself(session):
    lab = open_lab(session, "labo_schelling()")
    speed = lab.slider("Vitesse").locator(".widget-readout")
    for fraction, size in ((0, "5×5"), (1, "500×500")):
        lab.drag("Taille", fraction)
        expect(lab.caption).to_contain_text(size)
    for size, steps in (("5×5", "2 pas/s"), ("40×40", "100 pas/s")):
        lab.button("Annuler").click()
        expect(lab.caption).to_contain_text(size)
        expect(speed).to_have_text(steps)


def test_the_lecture_fits_the_screen_in_both_themes(session):
    question = "Chacun se contente de 30 % de voisins semblables. " * 2
    cities = [{"titre": f"Une scène, numéro {n}", "question": question} for n in range(3)]
    cities.append({"titre": "Deux", "seuil": 0.6, "autre_seuil": 0.65, "vitesse": 5000})
    gun = [{"titre": "Canon", "question": question, "motif": "canon", "bords": "infini"}]
    lab = open_lab(
        session,
        f"labo_schelling(graine=1, grand=True, scenes={cities})",
        f"labo_vie(grand=True, scenes={gun})",
    )
    assert lab.root.evaluate(OVERFLOWING) == []
    lab.button("Deux").click()
    expect(lab.root.locator(".cs-cells")).to_have_count(2)
    session.page.evaluate("document.activeElement.blur()")
    session.page.keyboard.press("Space")
    expect(lab.message).to_contain_text(re.compile("heureux.*bloquée"))
    assert lab.root.evaluate(OVERFLOWING) == []

    session.theme("Dark")
    lab = LabView(session.run(1))
    lab.button("Y aller").click()
    expect(lab.root.locator(".cs-reading b")).to_have_text("166 666 713")
    assert lab.root.evaluate(OVERFLOWING) == []
    style = lab.slider("Taille").locator("label").evaluate("e => ({...getComputedStyle(e)})")
    assert float(style["fontSize"][:-2]) >= 17 and "255, 255, 255" in style["color"]
    session.theme("Light")


def test_a_long_rule_can_be_read_in_a_narrow_window(session):
    lab = open_lab(session, "labo_vie(regle='B345678/S012345')")
    for width in (1000, 1100, 1280):
        session.page.set_viewport_size({"width": width, "height": 720})
        session.page.evaluate("new Promise(requestAnimationFrame).then(() => {})")
        lab.show()
        assert lab.root.evaluate(OVERFLOWING) == []


def test_only_the_lab_that_is_watched_plays(session):
    first = open_lab(session, ENDLESS, ENDLESS, "print('\\n' * 60)")
    second = LabView(session.run(1))
    session.run(2)
    first.button("Lancer").click()
    first.more_frames(3)
    second.button("Lancer").click()
    expect(first.button("Lancer")).to_be_visible()
    second.more_frames(3)
    session.output(2).evaluate("output => output.scrollIntoView({block: 'end'})")
    expect(second.root).not_to_be_in_viewport()
    assert frames_asked(session, second) == frames_asked(session, first) == 0
    second.show()
    second.more_frames(3)


COUNTED = "calls = []\nlabo_vie(lambda g: calls.append(1) or g[1:] + g[:1], taille=10, vitesse=60)"


def calls_made(session):
    before, *_, after = (int(session.python("len(calls)")) for _ in range(12))
    return after - before


def test_repeated_runs_leave_one_lab_and_no_loop(session):
    lab = open_lab(session, COUNTED)
    widgets = session.python(WIDGETS)
    for run in range(6):
        if run % 2:
            lab.show()
            lab.button("Lancer").click()
            lab.more_frames(2)
        session.run(0)
    lab.show()
    assert session.python(WIDGETS) == widgets
    assert calls_made(session) == 0
    lab.button("Lancer").click()
    lab.more_frames(3)


def test_a_reload_or_a_closed_tab_leaves_it_paused_and_a_restart_says_what_to_do(session):
    lab = open_lab(session, COUNTED)
    session.output(0).locator(".cs-still").wait_for(state="attached")
    session.command("docmanager:save")
    name = session.page.evaluate("jupyterapp.shell.currentWidget.context.path")
    for leave in (
        lambda: session.page.evaluate("jupyterapp.shell.currentWidget.dispose()"),
        session.reload,
        lambda: (session.page.close(), session.new_tab()),
    ):
        lab.button("Lancer").click()
        lab.more_frames(3)
        leave()
        session.command("docmanager:open", path=name)
        session.idle()
        lab = LabView(session.output(0))
        expect(lab.root.locator(".cs-time")).not_to_have_text("Génération 0")
        assert calls_made(session) == 0
    lab.button("Lancer").click()
    lab.more_frames(3)

    session.kernel("restart")
    session.until(
        "lab => getComputedStyle(lab, '::before').content.includes('exécutez de nouveau')",
        lab.root.element_handle(),
    )
    expect(lab.button("Lancer")).to_be_visible()
    session.reload()
    session.command("docmanager:open", path=name)
    expect(session.output(0).get_by_text("exécutez de nouveau le notebook")).to_be_visible()
    expect(session.output(0).locator("img")).to_be_visible()
    # With no widget in it, an untrusted copy cannot show JupyterLab's English error either.
    assert "vnd.jupyter.widget" not in (session.folder / name).read_text(encoding="utf-8")
    session.idle()
    lab = LabView(session.run(0))
    lab.button("Lancer").click()
    lab.more_frames(3)


def test_an_endless_loop_or_an_interruption_leaves_it_usable(session):
    source = """
import pathlib, time
def pas(grille):
    while trouble:
        pathlib.Path(trouble).touch()
        time.sleep(0.01 if trouble == "boucle" else 600)
    return grille[1:] + grille[:1]
trouble = "boucle"
labo_vie(pas, taille=10)"""
    lab = open_lab(session, source, "trouble = 'sommeil'", "trouble = ''")
    lab.button("Lancer").click()
    expect(lab.message).to_contain_text(re.compile("sans fin.*dans pas"))
    session.run(1)
    lab.button("Lancer").click()
    expect(lab.message).to_contain_text("Python ne répond pas")
    assert (session.folder / "sommeil").exists()
    session.kernel("interrupt")
    expect(lab.message).to_contain_text("interrompu")
    session.run(2)
    lab.button("Lancer").click()
    lab.more_frames(5)
    expect(lab.message).to_be_empty()


def test_a_slow_browser_builds_no_backlog(session):
    call = "lab = labo_schelling(taille=300, seuil=0.5, vitesse=200, graine=1)"
    lab = open_lab(session, call)
    devtools = session.context.new_cdp_session(session.page)
    devtools.send("Emulation.setCPUThrottlingRate", {"rate": 4})
    try:
        lab.button("Lancer").click()
        lab.drag("Seuil", 0.3, 0.55, steps=12)
        # Counted in messages, not in seconds: one is on its way, and one holds the last value.
        for _ in range(2):
            session.python("0")
        assert session.python("lab.panel.player.model.thresholds") == "[0.55]"
        at_pause = lab.button("Pause").evaluate(
            "button => (button.click(), button.closest('.cs-player').dataset.frames)"
        )
        assert frames_asked(session, lab) == 0
        assert lab.frames() - int(at_pause) <= 2
    finally:
        devtools.send("Emulation.setCPUThrottlingRate", {"rate": 1})
