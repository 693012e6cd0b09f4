"""Notebooks as teachers write them. Each line that no pupil may see holds the word SECRET."""

import bz2
import io
import re
import zipfile
from base64 import b85decode

from copies import Copy, code, save
from replays import notebook, text

from cellsim_lessons.classroom.handout.own_lesson import own_lesson
from cellsim_lessons.classroom.marking.marker import Marker
from cellsim_lessons.classroom.pupil_copy import as_bytes
from cellsim_lessons.course import COURSE
from cellsim_lessons.tutor.notebook.reading import read_notebook

TOTAL = "def total(plateau):\n    return sum(map(sum, plateau))  # SECRET"
ASSERTS = "assert total([[1, 1], [0, 1]]) == 3\nassert total([[0]]) == 0"


def for_nbgrader(source, kind="code", points=None, *flags):
    metadata = {name: name in flags for name in ("grade", "solution", "locked", "task")}
    metadata |= {"schema_version": 3, "grade_id": f"cell-{len(source)}"}
    if points is not None:
        metadata["points"] = points
    return (code(source) if kind == "code" else text(source)) | {"metadata": {"nbgrader": metadata}}


NBGRADER = [
    text("# Devoir : une rue"),
    for_nbgrader("import random\n\nLARGEUR = 6", "code", None, "locked"),
    code("def montrer(rue):\n    print(*rue)"),
    text("## Partie A (3 points)\n\n`rue_vide(n)` renvoie $n$ zéros, et refuse $n < 1$."),
    for_nbgrader(
        'def rue_vide(n):\n    """Renvoie une rue de n cases vides."""\n    ### BEGIN SOLUTION\n'
        '    if n < 1:  # SECRET\n        raise ValueError("trop courte")\n    return [0] * n\n'
        "    ### END SOLUTION",
        *("code", None, "solution"),
    ),
    code("montrer(rue_vide(LARGEUR))"),
    for_nbgrader(
        '"""Les longueurs."""\nassert rue_vide(2) == [0, 0]\n### BEGIN HIDDEN TESTS\n'
        "assert len(rue_vide(LARGEUR)) == 6  # SECRET\n### END HIDDEN TESTS",
        *("code", 2, "grade", "locked"),
    ),
    for_nbgrader(
        "try:\n    rue_vide(0)\nexcept ValueError:\n    pass\nelse:\n"
        '    raise AssertionError("il fallait refuser 0")',
        *("code", 1, "grade", "locked"),
    ),
    text("## Partie B\n\n`peupler(n)` appelle `rue_vide`, et met un 1 dans une case au hasard."),
    for_nbgrader(
        "def peupler(n):\n    rue = rue_vide(n)  # SECRET\n    rue[random.randrange(n)] = 1\n"
        "    return rue",
        *("code", None, "solution"),
    ),
    for_nbgrader(
        "assert {peupler(3).index(1) for _ in range(99)} == {0, 1, 2}\ngardee = rue_vide\n"
        "del rue_vide\ntry:\n    peupler(1)\nexcept NameError:\n    pass\nelse:\n"
        '    raise AssertionError("appelez rue_vide")\nfinally:\n    rue_vide = gardee',
        *("code", 1.5, "grade", "locked"),
    ),
    text("## Partie C\n\nCombien de voisines a la première case ? Et une autre ? Dites `k`."),
    for_nbgrader("### BEGIN SOLUTION\nk = 1  # SECRET\n### END SOLUTION", "code", None, "solution"),
    for_nbgrader(
        "### BEGIN HIDDEN TESTS\nassert k == 1  # SECRET\n### END HIDDEN TESTS",
        *("code", 0.25, "grade", "locked"),
    ),
    for_nbgrader("### BEGIN SOLUTION\nk = 2  # SECRET\n### END SOLUTION", "code", None, "solution"),
    for_nbgrader(
        "assert k > 0\n### BEGIN HIDDEN TESTS\nassert k == 2  # SECRET\n### END HIDDEN TESTS",
        *("code", 0.25, "grade", "locked"),
    ),
    text("## Partie D\n\nPourquoi refuser une rue sans case ?"),
    for_nbgrader("SECRET : on n'y loge personne.", "markdown", 1, "grade", "solution"),
    text("Écrivez une fonction qui retourne une rue."),
    for_nbgrader(
        "def miroir(rue):\n    return rue[::-1]  # SECRET", "code", 2, "grade", "solution"
    ),
    for_nbgrader(
        "Inventez une règle.\n=== BEGIN MARK SCHEME ===\nSECRET\n=== END MARK SCHEME ===",
        *("markdown", 2, "task", "locked"),
    ),
]


def written(tmp_path, cells):
    return save(tmp_path, {"tp.ipynb": notebook(cells)}) / "tp.ipynb"


def handout_of(tmp_path, *cells, **options):
    return own_lesson(COURSE, written(tmp_path, cells), **options)


def shown(handout):
    return as_bytes(handout.pupils).decode()


def copy_of(handout):
    return Copy(as_bytes(handout.pupils))


def marks_of(handout, copy):
    with Marker(COURSE) as marker:
        return marker.mark(handout.sheet, read_notebook(bytes(copy)))


def pupils_files(folder):
    """Every text that a handout's folder has for the pupils, with its archives opened."""
    found = {}
    for path in (*folder.glob("a-imprimer/*"), *folder.glob("sans-installation/*")):
        found[str(path)] = path.read_text(encoding="utf-8")
    module = found[str(folder / "sans-installation" / "cellsim_lessons.py")]
    return found | _texts(folder / "eleves.zip") | unpacked(module)


def unpacked(module):
    """The files of a generated module."""
    packed = re.search(r'(?s)_unpack\("""(.*)"""', module)[1]
    return _texts(io.BytesIO(bz2.decompress(b85decode("".join(packed.split())))))


def _texts(file):
    with zipfile.ZipFile(file) as archive:
        return {name: archive.read(name).decode(errors="replace") for name in archive.namelist()}


def secrets_in(folder):
    """The kit's own code has a setting called CAS_SECRETS."""
    return [name for name, text in pupils_files(folder).items() if re.search(r"\bSECRET\b", text)]
