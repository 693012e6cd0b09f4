"""The built site, in Chromium. Its Pyodide has neither matplotlib nor Pillow."""

import json
import re

import pytest
from browser import PATIENCE, LabView, require_chromium
from copies import marked, solved
from hosts import distribution
from playwright.sync_api import expect
from static_site import visited

from cellsim_lessons import simuler, ville_au_hasard
from cellsim_lessons.__main__ import main

# WebAssembly counts on 32 bits, and reads files through the page.
ENGINES = """\
from cellsim_lessons import lire_motif, motif, simuler, univers, ville_au_hasard
open("é.rle", "wb").write("#C Déjà vu\\r\\nx = 3, y = 1\\r\\n3o!".encode("cp1252"))
far = univers(motif("canon")).avancer(3 * 10**10)
city = simuler(ville_au_hasard(20, graine=1), graine=1)
print(univers(lire_motif("é.rle")).population, far.population, city.demenagements)"""

COUNT_MESSAGES = """
window.Worker = class extends Worker {
    constructor(...args) {
        super(...args);
        this.addEventListener("message", () => window.messages++);
    }
};"""


@pytest.fixture(scope="module")
def pyodide(tmp_path_factory):
    return distribution(tmp_path_factory.mktemp("runtime") / "pyodide")


def test_lesson_02_is_done_on_the_site_then_handed_in_and_marked(pyodide, tmp_path, capsys):
    require_chromium()
    expect.set_options(timeout=PATIENCE * 1000)
    site = tmp_path / "www" / "cours"
    build = ["site", str(site), "--pyodide", str(pyodide), "--lecons"]
    assert main([*build, "07,02"]) == 0
    assert "sans matplotlib et pillow" in capsys.readouterr().err
    assert len(list((site / "files").iterdir())) == 2
    corrige = solved()
    with visited(site) as pupil:
        pupil.page.add_init_script(COUNT_MESSAGES)
        pupil.arrive()
        expect(pupil.notebook.locator("h1")).to_contain_text("2. Les voisins")
        expect(pupil.page.get_by_text("n'est gardé que dans ce navigateur")).to_be_in_viewport()
        expect(pupil.page.get_by_role("menuitem", name="Exécution")).to_be_visible()
        pupil.run(pupil.cell("NOM ="), 'NOM = "Léa Durand"')
        pupil.run(pupil.cell("from cellsim_lessons import"))
        pupil.run(pupil.cell("VIDE, ROUGE"))

        first, right = pupil.cell("def dans_la_grille"), corrige.source("def dans_la_grille")
        wrong = pupil.run(first, right.replace("i < len", "i <= len"))
        expect(wrong.locator(".cellsim-message")).to_have_count(1)
        expect(wrong).to_contain_text(re.compile("pas encore juste.*Ligne 3", re.S))
        expect(pupil.run(first, right)).to_contain_text("dans_la_grille est juste")
        for name in ("voisines", "ressemblance", "est_heureux"):
            verdict = pupil.run(pupil.cell(f"def {name}("), corrige.source(f"def {name}("))
            expect(verdict).to_contain_text(f"{name} est juste")

        spare = pupil.cell("labo_schelling(")
        moves = simuler(ville_au_hasard(20, graine=1), graine=1).demenagements
        expect(pupil.run(spare, ENGINES)).to_contain_text(f"3 5000000036 {moves}")
        pupil.page.evaluate("window.messages = 0")
        endless = pupil.run(spare, "DUREE_MAX = 1\nwhile True: print('a', 1, flush=True)")
        expect(endless).to_contain_text("La cellule a été arrêtée après 1 s")
        expect(endless).to_contain_text("la suite est masquée")
        assert 0 < pupil.page.evaluate("messages") < 400  # of 4,000 pieces
        assert endless.bounding_box()["height"] < pupil.notebook.bounding_box()["height"]
        ordered = pupil.run(spare, "for n in range(99): print(n)\ndisplay(99)\nprint(100)\n101")
        expect(ordered).to_contain_text(re.compile(r"98\s*99\s*100\D*(\[\d+\]:)?\s*101"))
        expect(pupil.run(spare, "pas_a_pas(voisines, [[1]], 0, 0)")).to_contain_text("pas à pas")
        expect(pupil.run(spare, "bilan()")).to_contain_text("4 exercices justes")
        expect(pupil.run(spare, "1 / 0")).to_contain_text("Division par zéro")

        lab = LabView(pupil.run(spare, "labo_schelling(taille=15, graine=1)"))
        start = lab.picture()
        lab.drag("Seuil", 0.5)
        expect(lab.slider("Seuil")).to_contain_text("50")
        lab.button("Lancer").click()
        expect(lab.message).to_contain_text(re.compile("heureux|bloquée"))
        assert lab.picture() != start
        pupil.page.keyboard.press("ControlOrMeta+s")
        expect(pupil.page.locator(".lm-TabBar-tab.jp-mod-dirty")).to_have_count(0)

        # The teacher publishes another version, and the pupil comes back.
        assert main([*build, "02", "03"]) == 0
        assert not (site / "files/07-jeu-de-la-vie.ipynb").exists()
        pupil.page.reload()
        expect(pupil.page.locator(".jp-DirListing-item", has_text="03-demenager")).to_be_visible()
        expect(pupil.cell("NOM =")).to_contain_text("Léa Durand")
        # Typed, and neither run nor saved.
        pupil.type(pupil.cell("def cases_convenables"), corrige.source("def cases_convenables"))
        name, content = pupil.download()
        # Once renamed, the pupil's notebook gives way to the published one.
        listed = pupil.page.locator(".jp-DirListing-item")
        listed.filter(has_text="02-les-voisins").click()
        pupil.page.keyboard.press("F2")
        pupil.page.locator(".jp-DirListing-editor").fill("à moi.ipynb")
        pupil.page.keyboard.press("Enter")
        expect(listed.filter(has_text="à moi")).to_be_visible()
        expect(listed.filter(has_text="02-les-voisins")).to_be_visible()
        assert pupil.outside == []
    (row,) = marked(tmp_path, {name: content}).values()
    assert (name, row["Note"]) == ("02-les-voisins.ipynb", "20")
    assert "Léa Durand" in row.values()
    assert corrige.source("def cases_convenables") in sources(content)


def test_no_unfinished_cell_keeps_a_pupil_from_resuming(pyodide, tmp_path):
    require_chromium()
    expect.set_options(timeout=PATIENCE * 1000)
    site = tmp_path / "www" / "cours"
    assert main(["site", str(site), "--pyodide", str(pyodide), "--lecons", "02"]) == 0
    corrige = solved()
    with visited(site) as pupil:
        pupil.arrive()
        endless = "DUREE_MAX = 1\nwhile True: pass\n" + corrige.source("def dans_la_grille")
        pupil.type(pupil.cell("def dans_la_grille"), endless)
        pupil.type(pupil.cell("def voisines"), corrige.source("def voisines").replace("):", ")", 1))
        pupil.type(pupil.cell("def est_heureux"), corrige.source("def est_heureux"))
        pupil.type(pupil.cell("bilan()"), None)
        pupil.page.get_by_role("menuitem", name="Exécution").click()
        pupil.page.locator(".lm-Menu").get_by_text("Exécuter tout au-dessus").click()
        report = pupil.run(pupil.cell("bilan()"))
        for words in ("La cellule a été arrêtée", "Il manque", "est_heureux est juste"):
            expect(report).to_contain_text(words)
        expect(report).not_to_contain_text("pas été exécutée")
        expect(pupil.cell("def dans_la_grille")).to_contain_text("La cellule a été arrêtée")
        expect(pupil.cell("def voisines")).to_contain_text("SyntaxError: expected ':'")
        expect(pupil.cell("trois_cas").locator(".cellsim-message").first).to_contain_text("ces 2")

        pupil.type(pupil.cell("def est_heureux"), None)
        pupil.notebook.locator('[data-command="notebook:cut-cell"]').click()
        pupil.page.get_by_role("menuitem", name="Édition").click()
        pupil.page.locator(".lm-Menu").get_by_text("Annuler l'opération de cellule").click()
        expect(pupil.run(pupil.cell("bilan()"))).to_contain_text("1 exercice à confirmer")

        # A copy that is taken back gets a Python of its own.
        pupil.resume(*pupil.download())
        expect(pupil.run(pupil.cell("NOM ="), "'est_heureux' in dir()")).to_contain_text("False")


def sources(content):
    return ["".join(cell["source"]) for cell in json.loads(content)["cells"]]


def test_by_default_pyodide_comes_from_its_project_and_a_teachers_files_are_kept(tmp_path, capsys):
    (tmp_path / ".git").mkdir()
    assert main(["site", str(tmp_path), "--lecons", "00"]) == 0
    config = json.loads((tmp_path / "jupyter-lite.json").read_bytes())["jupyter-config-data"]
    (kernel,) = config["litePluginSettings"].values()
    assert "pyodideUrl" not in kernel
    assert {"matplotlib", "pillow"} < set(kernel["loadPyodideOptions"]["packages"])
    assert [path.name for path in tmp_path.glob("files/**/*.*")] == ["00-bienvenue.ipynb"]
    assert not (tmp_path / "pyodide").exists()
    (tmp_path / "files/00-bienvenue.ipynb").write_text("à moi", encoding="utf-8")
    assert main(["site", str(tmp_path), "--lecons", "01"]) == 2
    assert "a été modifié" in capsys.readouterr().err
    assert (tmp_path / "files/00-bienvenue.ipynb").read_text(encoding="utf-8") == "à moi"
