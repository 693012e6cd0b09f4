"""The whole talk, on a projector and on a tablet, against the lecturer's notes."""

import re

from browser import OVERFLOWING, LabView
from playwright.sync_api import expect
from screens import TOO_SMALL, touch_screen

# By scene: the ending, and the figures that the notes and the screen must share.
CITIES = {
    "30 %": ("heureux", ["74,8"]),
    "Minorité": ("tous rouges", ["6,5"]),
    "60 %": ("heureux", ["96,9"]),
    "60 % ou 65 %": ("heureux.*bloquée", ["59,2", "54,5"]),
    "Trois couleurs": ("heureux", ["71,6"]),
}

FILLS_THE_SCREEN = """() => {
    const grid = document.fullscreenElement?.querySelector(".cs-paper").getBoundingClientRect();
    return grid && grid.width > 0.6 * innerWidth && grid.top < 0.25 * innerHeight;
}"""


def stage(session, lab, title, press=lambda button: button.click()):
    before = lab.player.element_handle()
    press(lab.button(title))
    session.page.wait_for_function("old => !old.isConnected", arg=before)
    lab.show()


def test_the_talk_needs_no_code(session):
    session.open("amphi.ipynb")
    session.run_all()
    notes = " ".join(session.sources()[-1].split())

    lab = LabView(session.output("labo_schelling(graine"))
    mouse = session.page.mouse
    mouse.move(*lab.at(1, 3, 6))
    expect(lab.why).to_have_text("1 voisin sur 6 : 17 %, mécontent")
    mouse.down()
    mouse.move(*lab.at(5, 2, 6), steps=3)
    expect(lab.why).to_contain_text("heureux")
    mouse.up()
    expect(lab.message).to_contain_text("de la case (3, 1) à la case (2, 5)")
    for title, (ending, figures) in CITIES.items():
        stage(session, lab, title)
        session.page.keyboard.press("Space")
        expect(lab.message).to_contain_text(re.compile(ending, re.S))
        for figure in figures:
            expect(lab.root).to_contain_text(figure)
            assert figure in notes.split(f"| {title} |")[1].split("| |")[0]
        assert lab.root.evaluate(OVERFLOWING) == []
    stage(session, lab, "Marche arrière")
    separated = lab.picture()
    lab.drag("Seuil", 0.1)
    session.python("0")  # the kernel has answered the slider
    expect(lab.message).to_contain_text("heureux")
    assert lab.picture() == separated

    lab = LabView(session.output("labo_vie(graine"))
    session.page.keyboard.press("Space")  # the focus is still in the city, which is out of sight
    expect(lab.button("Pause")).to_be_visible()
    for title in ("Une foule", "Cinq cellules", "Le pari", "Une touche"):
        stage(session, lab, title)
        session.page.keyboard.press("Space")
        lab.more_frames(10)
        assert lab.root.locator(".cs-paper").bounding_box()["height"] > 400
        assert lab.root.locator(":is(button, input, select, [role=slider]):visible").count() <= 31
        assert lab.root.evaluate(OVERFLOWING) == []
    lab.button("4").last.click()
    session.page.wait_for_function(
        "lab => [...lab.querySelectorAll('input')].some(box => box.value === 'B3/S234')",
        arg=lab.root.element_handle(),
    )
    stage(session, lab, "Un milliard")
    lab.root.get_by_label("Génération").press("Enter")
    expect(lab.root.locator(".cs-reading b")).to_have_text("166 666 713")
    assert "166 666 713" in notes
    lab.button("Réglages").click()
    lab.button("Enregistrer").click()
    lab.button("Enregistrer le motif de départ").click()
    expect(lab.message).to_contain_text("motif.rle")
    assert session.tracebacks() == []
    assert session.page.locator(".jp-cell-toolbar").count() == 0  # it leaks memory


def test_the_talk_by_touch(session):
    with touch_screen(session, 768, 1024) as fingers:
        session.open("amphi.ipynb")
        session.run_all()
        city = LabView(session.output("labo_schelling(graine"))
        fingers.tap(city.at(1, 3, 6))
        expect(city.why).to_have_text("1 voisin sur 6 : 17 %, mécontent")
        fingers.tap(city.at(5, 2, 6))
        expect(city.message).to_contain_text("à la case (2, 5)")
        fingers.slide((city.at(2, 5, 6), city.at(5, 1, 6)))
        expect(city.message).to_contain_text("à la case (1, 5)")
        fingers.tap(city.button("Réglages"))

        lab = LabView(session.output("labo_vie(graine"))
        stage(session, lab, "Cinq cellules", fingers.tap)
        fingers.tap(lab.at(5, 6, 12))
        expect(lab.why).to_have_text("3 voisines vivantes : elle naît")
        expect(lab.root.locator(".cs-deciding")).to_have_attribute("title", "Naissance : 3")

        def pinch():
            lab.root.locator(".cs-paper").scroll_into_view_if_needed()
            fingers.slide((lab.at(8, 4), lab.at(5, 4)), (lab.at(11, 4), lab.at(14, 4)))

        for title in ("Une foule", "Le pari"):
            stage(session, lab, title, fingers.tap)
            fingers.tap(lab.button("Réglages"))
            fingers.tap(lab.button("Crayon"))
            expect(lab.root.locator(".cs-paper")).to_have_attribute("data-tool", "pencil")
            pinch()
            if title == "Une foule":
                assert lab.root.locator(".cs-cells").bounding_box()["width"] > 1000
            else:
                expect(lab.caption).to_contain_text(re.compile("Vue de (35|17) cases"))
            session.python("0")
            expect(lab.button("Annuler")).to_have_attribute("aria-disabled", "true")
        fingers.slide((lab.at(2, 2), lab.at(9, 2)))
        expect(lab.button("Annuler")).to_have_attribute("title", "Annuler : le dernier trait")

        for width in (768, 360):
            session.page.set_viewport_size({"width": width, "height": 1024})
            for each in (city, lab):
                each.show()
                assert each.root.evaluate(TOO_SMALL) == []


def test_full_screen_on_an_upright_tablet_gives_the_grid_the_width(session):
    session.open("amphi.ipynb")
    session.run_all()
    for width, height in ((768, 1024), (820, 1180), (1024, 1366)):
        session.page.set_viewport_size({"width": width, "height": height})
        for call in ("labo_schelling(graine", "labo_vie(graine"):
            lab = LabView(session.output(call))
            lab.show()
            lab.button("Plein écran").click()
            session.page.wait_for_function(FILLS_THE_SCREEN)
            session.page.evaluate("document.exitFullscreen()")
