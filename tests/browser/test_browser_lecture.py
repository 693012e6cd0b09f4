"""The whole talk, with clicks and the space bar, against the lecturer's notes."""

import re

from browser import OVERFLOWING, LabView
from playwright.sync_api import expect

# By scene: the ending, and the figures that the notes and the screen must share.
CITIES = {
    "30 %": ("heureux", ["74,8"]),
    "Minorité": ("tous rouges", ["6,5"]),
    "60 %": ("heureux", ["96,9"]),
    "60 % ou 65 %": ("heureux.*bloquée", ["59,2", "54,5"]),
    "Trois couleurs": ("heureux", ["71,6"]),
}


def stage(session, lab, title):
    before = lab.player.element_handle()
    lab.button(title).click()
    session.page.wait_for_function("old => !old.isConnected", arg=before)
    lab.show()


def test_the_talk_needs_no_code(session):
    session.open("amphi.ipynb")
    session.run_all()
    notes = " ".join(session.sources()[-1].split())

    lab = LabView(session.output("labo_schelling(graine"))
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
    for title in ("Une foule", "Cinq cellules", "Le pari", "Une touche"):
        stage(session, lab, title)
        session.page.keyboard.press("Space")
        lab.more_frames(10)
        assert lab.root.evaluate(OVERFLOWING) == []
    lab.button("4").last.click()
    session.page.wait_for_function(
        "lab => [...lab.querySelectorAll('input')].some(box => box.value === 'B3/S234')",
        arg=lab.root.element_handle(),
    )
    stage(session, lab, "Un milliard")
    lab.button("Y aller").click()
    expect(lab.root.locator(".cs-reading b")).to_have_text("166 666 713")
    assert "166 666 713" in notes
    assert session.tracebacks() == []
    assert session.page.locator(".jp-cell-toolbar").count() == 0  # it leaks memory
