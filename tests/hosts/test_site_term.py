"""A week on the site: a lesson, a teacher's own, a homework and a test, then their marks."""

import re
import zipfile

from browser import PATIENCE, require_chromium
from copies import Copy, code, distribuer, marked, save
from hosts import distribution
from paths import ROOT
from playwright.sync_api import expect
from replays import notebook, text
from static_site import visited
from teachers import ASSERTS, TOTAL

from cellsim_lessons.__main__ import main

NAME = 'NOM = "Léa Durand"'
HANDOUTS = {
    "lecons": ["--lecons", "02", "tp.ipynb"],
    "dm": ["--exercices", "compter", ROOT / "docs/exemples/frontieres.py", "--titre", "DM"],
    "controle": ["--controle", "--exercices", "voisines_valant", "part_des_cases"],
}


def opened(pupil, name):
    pupil.page.locator(".jp-DirListing-item", has_text=name).dblclick()
    expect(pupil.page.locator(".lm-TabBar-tab.jp-mod-current")).to_contain_text(name)


def done(pupil, corrige):
    """Runs each code cell of the open notebook as the corrigé has it, and hands it in."""
    cells = Copy(corrige.read_bytes()).cells
    for source in (cell["source"] for cell in cells if cell["cell_type"] == "code"):
        if source.startswith("NOM ="):
            pupil.type(pupil.cell("NOM ="), NAME)
            continue
        shown = pupil.run(pupil.cell(source.partition("\n")[0]), source)
        if re.search(r"(?m)^(verifier|bilan_des_tests)\(", source):
            expect(shown).to_contain_text("✓")
    return pupil.download()


def test_a_week_is_done_on_the_site_and_marked(tmp_path, monkeypatch, capsys):
    require_chromium()
    expect.set_options(timeout=PATIENCE * 1000)
    monkeypatch.chdir(tmp_path)
    save(tmp_path, {"tp.ipynb": notebook([text("# TP"), code(f"{TOTAL}\n\n{ASSERTS}")])})
    for name, options in HANDOUTS.items():
        distribuer(tmp_path / name, *options, "--sans-figures")
    with zipfile.ZipFile("lecons/eleves.zip", "a") as archive:
        archive.writestr("rue.csv", "1;0;1")
    site = tmp_path / "www" / "cours"
    build = ["site", str(site), "--pyodide", str(distribution(tmp_path / "pyodide"))]
    assert main([*build, "--distribution", *HANDOUTS]) == 0
    assert not [path for path in site.rglob("*") if re.match("sujet|corrige", path.name)]

    with visited(site) as pupil:
        pupil.arrive()
        expect(pupil.notebook.locator("h1")).to_contain_text("2. Les voisins")
        pupil.run(pupil.cell("from cellsim_lessons import"))
        first = pupil.cell("def dans_la_grille")
        expect(pupil.run(first)).to_contain_text("dans_la_grille n'est pas encore écrite")
        expect(pupil.run(first, "print(open('rue.csv').read())")).to_contain_text("1;0;1")
        lacking = pupil.run(first, "import sympy")
        expect(lacking).to_contain_text("aucune bibliothèque de ce nom n'est installée")
        opened(pupil, "tp.ipynb")
        lesson = done(pupil, tmp_path / "lecons/corriges/tp.ipynb")
        opened(pupil, "controle.ipynb")
        exam = done(pupil, tmp_path / "controle/corriges/controle.ipynb")
        opened(pupil, "dm.ipynb")
        pupil.type(pupil.cell("NOM ="), NAME)
        begun = pupil.download()
        assert pupil.outside == []
    with visited(site) as at_home:
        at_home.arrive()
        at_home.resume(*begun)
        expect(at_home.cell("NOM =")).to_contain_text("Léa Durand")
        homework = done(at_home, tmp_path / "dm/corriges/dm.ipynb")
    copies = lesson, homework, exam
    for (name, content), folder in zip(copies, HANDOUTS, strict=True):
        subject = tmp_path / folder / "sujet.json"
        [row] = marked(tmp_path / f"notes-{folder}", {name: content}, "--sujet", subject).values()
        assert (row["Note"], "Léa Durand" in row.values()) == ("20", True)

    capsys.readouterr()
    distribuer(tmp_path / "dm2", "--exercices", "voisines", "--titre", "DM", "--sans-figures")
    assert main([*build, "--distribution", "lecons", "dm2"]) == 0
    warnings = capsys.readouterr().err
    assert re.findall(r"(\S+) était déjà sur ce site", warnings) == ["dm.ipynb"]
    assert "ne contient plus controle.ipynb." in warnings
