"""The pupil's program on the site, where the other lessons are in the browser's storage."""

import subprocess
import sys

from browser import PATIENCE, require_chromium
from copies import solved
from hosts import distribution
from playwright.sync_api import expect
from static_site import visited

from cellsim_lessons import defis
from cellsim_lessons.__main__ import main
from cellsim_lessons.course.exercises.lesson_12 import resoudre

OWN = "def cellules_vivantes("


def test_lesson_12_takes_a_function_from_lesson_11_and_its_download_runs_alone(tmp_path):
    require_chromium()
    expect.set_options(timeout=PATIENCE * 1000)
    site, pyodide = tmp_path / "www" / "cours", distribution(tmp_path / "pyodide")
    assert main(["site", str(site), "--pyodide", str(pyodide), "--lecons", "11,12"]) == 0
    source = solved("11-univers-infini").source(OWN).replace("):\n", "):  # mon idée\n", 1)
    example = defis()["exemple"]
    with visited(site) as pupil:
        pupil.arrive()
        pupil.type(pupil.cell(OWN), source)
        pupil.page.keyboard.press("ControlOrMeta+s")
        expect(pupil.page.locator(".lm-TabBar-tab.jp-mod-dirty")).to_have_count(0)
        pupil.page.locator(".jp-DirListing-item", has_text="12-le-defi").dblclick()
        expect(pupil.notebook.locator("h1")).to_contain_text("12. Le défi")
        pupil.run(pupil.cell("from cellsim_lessons import"))
        pupil.run(pupil.cell("exemple = defis()"))
        pupil.run(pupil.cell("def resoudre"))
        said = pupil.run(pupil.cell('"mon_defi.py")'))
        expect(said).to_contain_text("De vous : cellules_vivantes")
        expect(said).not_to_contain_text("Dans un terminal")
        with pupil.page.expect_download() as download:
            said.get_by_text("Télécharger mon_defi.py").click()
        script = tmp_path / download.value.suggested_filename
        download.value.save_as(script)

        pupil.run(pupil.cell("def lancer("))
        pupil.notebook.get_by_text("# La fonction imiter").click()
        pupil.run(pupil.cell("def imiter("))
        answers = pupil.run(pupil.cell('print("mon_defi.py  :", lancer('))
        expect(answers).to_contain_text(f"mon_defi.py : {resoudre(example)}")
    assert "# mon idée" in script.read_text(encoding="utf-8")
    alone = [sys.executable, "-I", "-S", str(script)]
    done = subprocess.run(alone, input=example, capture_output=True, encoding="utf-8")
    assert done.stdout.strip() == resoudre(example)
