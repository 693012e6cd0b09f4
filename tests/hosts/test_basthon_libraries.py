"""Every corrigé, with the generated module alone, on matplotlib 3.5.2, NumPy 1.26, Pillow 10.2."""

import re
from base64 import b64decode

import pytest
from hosts import code_of, on_its_libraries, text
from paths import CORRIGES

# What a browser does, and what lesson 12 must then do without.
NO_PROCESS = """
import subprocess
def refuse(*args, **options): raise OSError(138, "emscripten does not support processes.")
subprocess.run = refuse
"""
FUNC_ANIMATION = """
import matplotlib.pyplot as plt
from matplotlib.animation import FuncAnimation
figure, axes = plt.subplots(figsize=(1, 1))
print(animer(FuncAnimation(figure, lambda k: axes.plot(k, k, "o"), frames=4)))
print(animer(FuncAnimation(figure, lambda k: axes.plot(k, k, "o")), images=3))
"""


@pytest.mark.parametrize("path", sorted(CORRIGES.glob("*.ipynb")), ids=lambda p: p.stem)
def test_a_corrige_runs_and_shows_each_thing_once(path, whole_course, tmp_path):
    cells, meant_to_fail = code_of(path), code_of(path, tag="raises-exception")
    cells = [NO_PROCESS, *cells] if path.stem == "12-le-defi" else cells
    shown = on_its_libraries(whole_course, cells, tmp_path, strict=True)
    for cell, outputs in zip(cells, shown, strict=True):
        if cell in meant_to_fail:
            assert "error" in outputs[-1], cell
            continue
        assert not [output for output in outputs if output.keys() & {"error", "stderr"}], cell
        rich = [str(output) for output in outputs if "text/plain" in output]
        assert len(rich) < 2 or rich[-1] != rich[-2], cell
        if re.search(r"(?m)^(afficher|tracer)\(", cell):
            pictures = [b64decode(out["image/png"]) for out in outputs if "image/png" in out]
            assert pictures and all(png.startswith(b"\x89PNG") for png in pictures), cell
        if re.search(r"(?m)^(animer|balayer|labo\w*)\(", cell):
            assert any("<img" in output.get("text/html", "") for output in outputs), cell
        if re.search(r"(?m)^verifier\(", cell):
            assert text(outputs).count("✓") == cell.count("verifier("), cell
        if 'defi"], exemple)' in cell:
            script, command = re.findall(r": ([x_|]+)\n", text(outputs))
            assert script == command
        if 'defi"], abime)' in cell:
            assert re.search(r"(?s)mon_defi.py  : ValueError.*defi : Erreur : ", text(outputs))


def test_these_are_basthons_libraries_and_files_can_be_read_and_written(whole_course, tmp_path):
    (tmp_path / "é.rle").write_bytes("#C Déjà vu\r\nx = 3, y = 1\r\n3o!".encode("cp1252"))
    cells = [
        "import matplotlib, numpy, PIL\n[m.__version__ for m in (matplotlib, numpy, PIL)]",
        "from cellsim_lessons import *\nunivers(lire_motif('é.rle')).population",
        "animer(evoluer, motif('planeur', taille=8), 5, palette='vie').enregistrer('a.gif')",
        "for k in range(3):\n    afficher([[k]])",
        FUNC_ANIMATION,
    ]
    versions, read, _, loop, films = on_its_libraries(whole_course, cells, tmp_path)
    assert text(versions) == "['3.5.2', '1.26.4', '10.2.0']"
    assert text(read) == "3"
    assert (tmp_path / "a.gif").read_bytes().startswith(b"GIF89a")
    assert ["image/png" in output for output in loop] == [True] * 3
    assert re.findall(r"de (\d)\simages", text(films)) == ["4", "4", "3", "3"]
