"""The commands as a teacher types them, each in its own process. `.ci/windows` runs this too."""

import json
import os
import re
import shutil
import subprocess
import sys
import sysconfig
import zipfile

import pytest
from copies import Copy, save, text_of
from marks import table, type_in
from replays import RIGHT, WRONG

from cellsim_lessons.classroom.handout import module
from cellsim_lessons.course import COURSE

CELLSIM = shutil.which("cellsim", path=sysconfig.get_path("scripts"))
ON_WINDOWS = sys.platform == "win32"
WINDOWS_PIPES = {} if ON_WINDOWS else {"PYTHONIOENCODING": "cp1252"}


def started(command, folder, entry=b"", **variables):
    variables = os.environ | WINDOWS_PIPES | variables
    return subprocess.run(
        command, cwd=folder, env=variables, input=entry, capture_output=True, timeout=900
    )


def cellsim(folder, *words):
    """What a command prints. On Windows, its line is quoted as PowerShell 5 does it."""
    command = [CELLSIM, *words]
    if ON_WINDOWS:
        command = " ".join(f'"{word}"' if " " in word else word for word in command)
    done = started(command, folder)
    assert (done.returncode, done.stderr.decode()) == (0, "")
    return done.stdout.decode()


def tabbed(folder):
    """A folder, as the Tab key completes it."""
    return os.path.join(".", folder, "")


def handed_in(handout, name, blank=False):
    """The handout's one notebook: its corrigé, or as the pupils got it."""
    with zipfile.ZipFile(handout / "eleves.zip") as archive:
        [file] = [file for file in archive.namelist() if file.endswith(".ipynb")]
        content = archive.read(file) if blank else (handout / "corriges" / file).read_bytes()
    return Copy(content).named(name)


@pytest.mark.slow
def test_a_week_is_handed_out_marked_and_published(tmp_path):
    home = tmp_path / "Année de l'élève"
    home.mkdir()
    asked = {
        "leçon 2": ["--lecons", "02"],
        "dm 1": ["--exercices", "compter", "compter_voisines", "--titre", "DM d'été"],
        "contrôle 1": ["--controle", "--exercices", "voisines_valant", "part_des_cases"],
    }
    notes = home / "notes 1G3"
    for name, options in asked.items():
        assert "Distribué" in cellsim(home, "distribuer", tabbed(name), *options)
        copies = {
            "Zoé Lœuf.ipynb": handed_in(home / name, "Zoé Lœuf"),
            "Łukasz Roy.ipynb": handed_in(home / name, "Łukasz Roy", blank=True),
        }
        save(home / f"copies {name}", copies)
        options = ["--sortie", tabbed(notes.name), "--sujet", os.path.join(name, "sujet.json")]
        if notes.exists():
            options.append("--ajouter")
        cellsim(home, "corriger", tabbed(f"copies {name}"), *options)
    assert b"data:image/png" in (home / "leçon 2/corriges/02-les-voisins.html").read_bytes()
    assert table(notes / "classe.csv") == [
        ["Élève", "02-les-voisins", "DM d'été", "Contrôle"],
        ["Zoé Lœuf", "20", "20", "20"],
        ["Łukasz Roy", "0", "0", "0"],
    ]

    where = {"Élève": "Łukasz Roy", "Question": "compter"}
    type_in(notes, "Détail", where, {"Points": 2.5, "Commentaire": "Un début ≠ rien"})
    cellsim(home, "publier", tabbed(notes.name))
    assert table(notes / "classe.csv")[2] == ["Łukasz Roy", "0", "2,5", "0"]
    [page] = notes.glob("eleves/*roy-dm-*.html")
    assert "Un début ≠ rien" in text_of(page)


@pytest.mark.slow
def test_a_site_is_built_and_built_again(tmp_path):
    pytest.importorskip("jupyterlite_core")
    for lessons in (["02"], ["02", "03"]):
        cellsim(tmp_path, "site", tabbed("site d'été"), "--lecons", *lessons)
    site = tmp_path / "site d'été"
    listed = json.loads((site / "api/contents/all.json").read_bytes())["content"]
    paths = {entry["path"] for entry in listed}
    assert {"02-les-voisins.ipynb", "03-demenager.ipynb"} <= paths
    assert all((site / "files" / path).exists() for path in paths)


def test_a_kernel_that_never_starts_costs_one_french_line(tmp_path):
    broken = save(tmp_path / "broken", {"ipykernel_launcher.py": b"raise SystemExit(1)"})
    command = [CELLSIM, "distribuer", "dm", "--exercices", "compter"]
    done = started(command, tmp_path, PYTHONPATH=str(broken))
    assert done.stderr.decode().splitlines() == [
        "devoir-maison n'a pas pu être exécuté : ses pages seront sans figures."
    ]
    assert done.returncode == 0
    assert "compter" in text_of(tmp_path / "dm/a-imprimer/devoir-maison.html")


def test_a_pupils_script_can_be_piped(tmp_path):
    script = [
        "from cellsim_lessons import bilan, verifier",
        *(WRONG, "verifier(voisines)"),
        *(RIGHT, "print(verifier(voisines))", "bilan()"),
        "print('fin, déjà')",
    ]
    save(tmp_path, {"tp.py": "\n".join(script).encode()})
    done = started([sys.executable, "tp.py"], tmp_path)
    assert (done.returncode, done.stderr) == (0, b"")
    lines = done.stdout.decode("cp1252").splitlines()
    assert lines[0].startswith("X voisines n'est pas encore juste")
    assert any(line.startswith("OK voisines est juste") for line in lines)
    assert lines[-1] == "fin, déjà"


def test_the_one_file_module_draws_with_any_sign(tmp_path):
    save(tmp_path, {module.NAME: module.build(COURSE, [])})
    command = [sys.executable, module.NAME, "defi", "--vivante", "█"]
    done = started(command, tmp_path, b"3\n2,3\n0,0\n3x1\nxxx\n0\n0,0\n2,0\n")
    assert (done.stdout.decode().strip(), done.stderr) == ("███", b"")


def test_a_name_that_the_system_refuses_gets_a_french_line(tmp_path):
    name, cause = ("dm?", "signe interdit") if ON_WINDOWS else ("d" * 300, "trop long")
    command = [CELLSIM, "distribuer", name, "--exercices", "compter", "--sans-figures"]
    done = started(command, tmp_path)
    assert done.returncode == 2
    assert re.fullmatch(rf"Erreur : « .* » : .*{cause}.*\.\s*", done.stderr.decode())
