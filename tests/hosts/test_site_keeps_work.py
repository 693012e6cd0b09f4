"""The site's page loses nobody's work, on plain http. No cell is run, so Python is left out."""

import json
import os
import shutil
import time
from base64 import b64encode

import pytest
from browser import PATIENCE, require_chromium
from hosts import distribution
from playwright.sync_api import expect
from static_site import SCHOOL, visited

from cellsim_lessons.__main__ import main

LESSON, NEXT = "02-les-voisins.ipynb", "03-demenager.ipynb"
# The name and shape of what a site of release 1.1.0 stored, as read in Chromium.
STORAGE = "JupyterLite Storage - /cours/"
FILES = """async ([name, records]) => {
    const done = (request) => new Promise((resolve) => (request.onsuccess = resolve));
    const opening = indexedDB.open(name);
    opening.onupgradeneeded = () => opening.result.createObjectStore("files");
    await done(opening);
    const files = opening.result.transaction("files", "readwrite").objectStore("files");
    records.forEach((record) => files.put(record, record.path));
    const all = files.getAll();
    await done(all);
    opening.result.close();
    return all.result;
}"""
COLUMNS = """code => {
    const text = document.createRange();
    text.selectNodeContents(code.querySelector(".cm-line"));
    const character = text.getBoundingClientRect().width / text.toString().length;
    const gutter = code.querySelector(".cm-gutters").clientWidth;
    return (code.querySelector(".cm-scroller").clientWidth - gutter) / character;
}"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    require_chromium()
    expect.set_options(timeout=PATIENCE * 1000)
    folder = tmp_path_factory.mktemp("www") / "cours"
    pyodide = distribution(tmp_path_factory.mktemp("runtime") / "pyodide")
    assert main(["site", str(folder), "--pyodide", str(pyodide), "--lecons", "02", "03"]) == 0
    shutil.rmtree(folder / "pyodide")
    shutil.copytree(folder, folder.with_name("autre"))
    return folder


@pytest.fixture
def pupil(site):
    with visited(site, SCHOOL) as pupil:
        yield pupil


def signed(site, name, lesson=LESSON):
    text = (site / "files" / lesson).read_text(encoding="utf-8")
    return text.replace('NOM = \\"\\"', f'NOM = \\"{name}\\"').encode()


def sign(pupil, name):
    pupil.type(pupil.cell("NOM ="), f'NOM = "{name}"')


def expect_signed(pupil, name):
    expect(pupil.notebook).to_contain_text(f'NOM = "{name}"')


def listed(pupil):
    return pupil.page.locator(".jp-DirListing-itemText")


def stored(pupil, *added):
    return pupil.page.evaluate(FILES, [STORAGE, list(added)])


def expect_stored(pupil, text):
    deadline = time.monotonic() + PATIENCE
    while text not in str(stored(pupil)):
        assert time.monotonic() < deadline, f"never saved: {text}"
        time.sleep(0.2)


def record(name, form, content, date="2026-09-01T08:00:00.000Z"):
    described = {"type": "notebook", "mimetype": "application/x-ipynb+json", "writable": True}
    dates = {"created": date, "last_modified": date}
    return {"name": name, "path": name, "format": form, "content": content} | described | dates


def drag_in(pupil, path):
    box = pupil.page.locator(".jp-DirListing-content").bounding_box()
    point = {"x": box["x"] + 50, "y": box["y"] + box["height"] - 50}
    data = {"items": [], "files": [str(path)], "dragOperationsMask": 1}
    mouse = pupil.page.context.new_cdp_session(pupil.page)
    for step in ("dragEnter", "dragOver", "drop"):
        mouse.send("Input.dispatchDragEvent", {"type": step, "data": data, **point})
    return pupil.acknowledge()


def test_a_copy_is_resumed_and_what_it_replaces_is_kept(site, pupil, tmp_path):
    pupil.arrive()
    assert not pupil.page.evaluate("isSecureContext")
    for wrong in (b"%PDF-1.7", b'{"cells": [null]}', signed(site, "coupé")[:-500]):
        assert "Rien n'a été remplacé" in pupil.resume(LESSON, wrong)
    # A blank lesson is not worth keeping.
    assert "remplace" not in pupil.resume("02-les-voisins (1).ipynb", signed(site, "au lycée"))
    expect_signed(pupil, "au lycée")
    expect(listed(pupil)).to_have_text([LESSON, NEXT])

    sign(pupil, "pas enregistré")
    (tmp_path / LESSON).write_bytes(signed(site, "glissé"))
    assert "ancienne version" in drag_in(pupil, tmp_path / LESSON)
    expect_signed(pupil, "glissé")
    assert "glissé" in pupil.download()[1].decode()
    listed(pupil).filter(has_text="ancienne version").dblclick()
    expect_signed(pupil, "pas enregistré")
    assert f"« {LESSON} »" in pupil.resume(*pupil.download())
    expect_signed(pupil, "pas enregistré")
    expect(listed(pupil).filter(has_text="ancienne version")).to_have_count(2)

    # Another lesson's copy, and one that was renamed, leave the open lesson alone.
    assert f"« {NEXT} »" in pupil.resume(f"{NEXT}.json", signed(site, "trois", NEXT))
    expect_signed(pupil, "trois")
    pupil.resume("<b>Léa 100%.ipynb", signed(site, "renommé"))
    expect_signed(pupil, "renommé")
    listed(pupil).filter(has_text=LESSON).dblclick()
    expect_signed(pupil, "pas enregistré")
    assert "glissé" in str(stored(pupil))


def test_a_pupil_who_comes_back_has_their_last_notebook_in_front(pupil):
    pupil.arrive()
    listed(pupil).filter(has_text=NEXT).dblclick()
    expect(pupil.notebook.locator("h1")).to_contain_text("3.")
    sign(pupil, "revenue")
    expect_stored(pupil, "revenue")
    pupil.arrive()
    assert pupil.download()[0] == NEXT


def test_one_tab_at_a_time_runs_a_site(pupil):
    pupil.arrive()
    second = pupil.in_another_tab()
    second.page.goto(second.address)
    expect(second.page.get_by_text("déjà ouvert dans un autre onglet")).to_be_visible()
    second.page.keyboard.press("Escape")
    expect(second.page.locator("#main")).to_have_count(0)

    elsewhere = pupil.in_another_tab()
    elsewhere.address = pupil.address.replace("/cours/", "/autre/")
    elsewhere.arrive()
    sign(elsewhere, "autre site")

    sign(pupil, "premier onglet")
    second.click("Continuer ici")
    expect_signed(second, "premier onglet")
    expect(pupil.page.get_by_text("déjà ouvert dans un autre onglet")).to_be_visible()
    expect(pupil.page.locator("#main")).to_have_count(0)
    # Playwright's tabs are never hidden.
    pupil.page.evaluate("Object.defineProperty(document, 'hidden', {value: true, writable: true})")
    second.page.reload()
    expect_signed(second, "premier onglet")
    second.page.close()
    pupil.page.evaluate("document.hidden = false; dispatchEvent(new Event('visibilitychange'))")
    expect_signed(pupil, "premier onglet")
    expect_signed(elsewhere, "autre site")


def test_pupils_take_turns_on_a_profile_that_holds_work_from_release_1_1(site, pupil):
    pupil.page.goto(pupil.address + "jupyter-lite.json")
    saved = record(LESSON, "json", json.loads(signed(site, "Léa Durand")))
    dragged = record(NEXT, "base64", b64encode(signed(site, "Léa Durand", NEXT)).decode())
    stored(pupil, saved, dragged)
    pupil.arrive()
    expect_signed(pupil, "Léa Durand")
    expect(pupil.page.get_by_text("Le travail de Léa Durand")).to_be_visible()
    pupil.type(pupil.cell("VIDE, ROUGE"), "# pas enregistré")

    pupil.click("Changer d'élève")
    field = pupil.page.get_by_label("Votre prénom et votre nom")
    field.fill("durand  lea")
    pupil.click("Commencer")
    expect(pupil.page.get_by_text("Ce nom est déjà dans la liste")).to_be_visible()
    field.fill("Noé <i>Roy")
    pupil.click("Commencer")
    expect(pupil.page.get_by_text("Le travail de Noé <i>Roy")).to_be_visible()
    pupil.wait_for_notebook()
    expect_signed(pupil, "")
    sign(pupil, "Noé")
    pupil.click("Changer d'élève")
    pupil.click("Léa Durand")
    expect(pupil.notebook).to_contain_text("# pas enregistré")
    listed(pupil).filter(has_text=NEXT).dblclick()
    expect(pupil.notebook.locator("h1")).to_contain_text("3.")
    expect_signed(pupil, "Léa Durand")

    later = pupil.in_another_tab()
    pupil.page.close()
    later.page.goto(later.address)
    later.click("Noé <i>Roy")
    expect_signed(later, "Noé")
    names = later.page.evaluate("indexedDB.databases()")
    assert f"{STORAGE} - Noé <i>Roy" in [database["name"] for database in names]


def test_saving_goes_on_every_ten_seconds_after_a_long_dialog(site, pupil):
    clock = pupil.page.clock
    clock.install()
    pupil.arrive()
    sign(pupil, "avant le dialogue")
    clock.fast_forward(10_000)
    expect_stored(pupil, "avant le dialogue")
    stored(pupil, record(LESSON, "json", json.loads(signed(site, "")), "2999-01-01T00:00:00Z"))
    pupil.page.keyboard.insert_text("  # pendant le dialogue")
    clock.fast_forward(10_000)
    expect(pupil.page.get_by_text("Fichier modifié")).to_be_visible()
    clock.fast_forward(60_000)
    pupil.click("Écraser")
    expect_stored(pupil, "pendant le dialogue")
    clock.pause_at(pupil.page.evaluate("Date.now()") / 1000 + 60)
    sign(pupil, "tapé ensuite")
    clock.run_for(10_000)
    expect_stored(pupil, "tapé ensuite")

    pupil.page.evaluate("() => { IDBObjectStore.prototype.put = () => { throw Error('plein') } }")
    sign(pupil, "disque plein")
    assert "disque plein" in pupil.download()[1].decode()


def test_a_browsers_cache_hides_nothing_that_was_just_published(site):
    site = shutil.copytree(site, site.with_name("republie"))
    index = site / "api/contents/all.json"
    os.utime(index, (0, 0))  # the older a file, the longer a browser trusts its copy
    with visited(site, SCHOOL) as pupil:
        pupil.page.context.unroute_all()  # routes turn the cache off
        pupil.arrive()
        expect(listed(pupil)).to_have_text([LESSON, NEXT])
        index.write_bytes(index.read_bytes().replace(NEXT.encode(), b"controle.ipynb"))
        pupil.arrive()
        expect(listed(pupil)).to_have_text([LESSON, "controle.ipynb"])


def test_a_tablet_shows_the_buttons_and_wide_code(site):
    tablet = {"viewport": {"width": 768, "height": 1024}, "has_touch": True, "is_mobile": True}
    with visited(site, SCHOOL, **tablet) as pupil:
        pupil.arrive()
        expect(listed(pupil).first).to_be_hidden()
        assert pupil.cell("NOM =").evaluate(COLUMNS) >= 72
        for name in ("Télécharger ma copie", "Reprendre ma copie", "Changer d'élève"):
            expect(pupil.page.get_by_role("button", name=name)).to_be_in_viewport(ratio=1)
        expect(pupil.page.locator("#jp-main-statusbar")).to_be_in_viewport(ratio=1)
        pupil.page.locator('.jp-SideBar [data-id="filebrowser"]').tap()
        listed(pupil).filter(has_text=NEXT).dblclick()
        expect(pupil.notebook.locator("h1")).to_contain_text("3.")
        expect(listed(pupil).first).to_be_hidden()
        assert pupil.download()[0] == NEXT
