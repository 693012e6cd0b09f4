"""What `cellsim site --distribution` publishes and refuses. tests/hosts builds and visits one."""

import inspect
import re
import shlex
import shutil
import subprocess
import sys
import zipfile

import pytest
from copies import code, distribuer, save, zipped
from paths import DATA, ROOT
from replays import notebook, text
from teachers import NBGRADER, unpacked, written

from cellsim_lessons.__main__ import main
from cellsim_lessons.classroom.handout import module
from cellsim_lessons.classroom.handout.site.contents import gather
from cellsim_lessons.course import COURSE
from cellsim_lessons.tutor.notebook.reading import read_notebook

OWN = """\
def double(x):
    \"""Le double.\"""
    return x + x  # SECRET

EXERCICE = double
CAS = [1, 2]
CAS_SECRETS = [987654, 3]
"""


@pytest.fixture(autouse=True)
def in_the_teachers_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def handout(tmp_path):
    def handout(name, options):
        distribuer(tmp_path / name, *shlex.split(options), "--sans-figures")
        return tmp_path / name

    return handout


@pytest.fixture
def refusal(tmp_path, capsys):
    def refusal(*options):
        assert main(["site", "site", *map(str, options)]) == 2
        assert not (tmp_path / "site").exists()
        return capsys.readouterr().err

    return refusal


def readable(contents):
    """All that a visitor can read."""
    files = [content.decode() for content in contents.files.values()]
    return "\n".join([*files, *unpacked(contents.module.decode()).values()])


def run(folder, contents, program):
    (folder / module.NAME).write_bytes(contents.module)
    command = [sys.executable, "-X", "utf8", "-c", program]
    done = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8")
    return done.stdout + done.stderr


def routes():
    guide = (ROOT / "docs/enseignant.md").read_text(encoding="utf-8")
    found = re.findall(r"(?m)(?:^cellsim distribuer .*\n){3}", guide)
    return [re.findall(r"distribuer (\S+) (.*)", route) for route in found]


@pytest.mark.parametrize("rank", [0, *(pytest.param(k, marks=pytest.mark.slow) for k in (1, 2))])
def test_each_route_of_the_guide_fits_on_one_site(handout, tmp_path, rank):
    _, homework, exam = folders = [handout(*command) for command in routes()[rank]]
    contents = gather(COURSE, [], folders)
    for folder in (homework, exam):
        [corrige] = (read_notebook(path.read_bytes()) for path in folder.glob("corriges/*.ipynb"))
        names = [min(cell.code.functions) for cell in corrige.cells if cell.is_exercise]
        output = run(tmp_path, contents, corrige.code)
        assert len(re.findall(r"✓", output)) == len(names), output
    visible = readable(contents)
    assert [visible.count(f"def {name}(") for name in names] == [1] * len(names)  # the test's stubs


def test_a_teachers_work_is_published_without_its_secrets(handout, tmp_path):
    save(tmp_path, {"double.py": OWN.encode()})
    folders = [
        handout("tp", f"--lecons '{written(tmp_path, NBGRADER)}'"),
        handout("dm", "--exercices double.py voisines"),
    ]
    with zipfile.ZipFile(tmp_path / "tp/eleves.zip", "a") as archive:
        for name in ("données/rue.csv", "__MACOSX/._tp.ipynb"):
            archive.writestr(name, "1;0")
    contents = gather(COURSE, [COURSE.notebook("00")], folders)
    assert [*contents.notebooks] == ["00-bienvenue.ipynb", "tp.ipynb", "devoir-maison.ipynb"]
    assert contents.annexes == {"données/rue.csv": b"1;0"}
    assert not re.search(r"\bSECRET\b|987654", readable(contents))
    check = "from cellsim_lessons import verifier\ndef double(x): return 2 * x\n"
    assert "✓" in run(tmp_path, contents, f"{check}verifier(double, fichier='essais-double.py')")
    unpublished = run(tmp_path, contents, f"{check}verifier('tour')")
    assert "Ce site ne peut pas vérifier tour" in unpublished


def test_links_lead_only_to_what_the_site_holds(handout):
    contents = gather(COURSE, [COURSE.notebook("03")], [handout("lundi", "--lecons 02")])
    texts = "".join(one.text for one in contents.notebooks.values())
    assert re.findall(r"\(([^(]*\.ipynb)", texts) == ["03-demenager.ipynb"]
    whole = gather(COURSE, COURSE.notebooks(), [])
    assert whole.files == {path.name: path.read_bytes() for path in COURSE.notebooks()}


@pytest.mark.parametrize(
    ("other", "culprit"),
    [
        ("--lecons 02", "02-les-voisins.ipynb"),
        ("--lecons 03", "03-demenager.ipynb"),  # which recalls it
        ("--exercices est_heureux", "devoir-maison.ipynb"),  # of the same lesson
        ("--controle --exercices ressemblance --titre B", "b.ipynb"),  # which borrows it
    ],
)
def test_a_test_is_refused_beside_its_answers(handout, refusal, other, culprit):
    exam = handout("exam", "--controle --exercices voisines")
    words = refusal("--distribution", handout("other", other), exam)
    assert re.search(rf"demande voisines, .* {culprit} .*site à part", words)
    reference = inspect.getsource(COURSE.named("voisines").reference)
    assert reference.strip() not in readable(gather(COURSE, [], [exam]))


def test_so_is_a_teachers_own_test(handout, refusal, tmp_path):
    own = code("def voisines(g, i, j):\n    return []\n\nassert voisines([[0]], 0, 0) == []")
    save(tmp_path, {"sujet.ipynb": notebook([text("# Sujet"), own]), "double.py": OWN.encode()})
    exam = handout("a", "--controle --lecons sujet.ipynb")
    assert "demande voisines" in refusal("--lecons", "02", "--distribution", exam)
    folders = (
        handout("b", "--controle --exercices double.py"),
        handout("c", "--exercices double.py"),
    )
    assert "demande double" in refusal("--distribution", *folders)


def test_a_test_holds_none_of_the_functions_that_it_bars(handout):
    exam = handout("exam", "--controle --exercices quartier_avec_pile")
    assert "def explorer(" not in readable(gather(COURSE, [], [exam]))


def test_two_files_never_share_a_name(handout, refusal, tmp_path):
    plain, gaps = handout("lundi", "--lecons 02 03"), handout("a-trous", "--lecons 02 --guide")
    same = [plain, plain / "eleves.zip"]
    assert len(gather(COURSE, [COURSE.notebook("02")], same).notebooks) == 2
    assert "ont chacun leur 02-les-voisins.ipynb" in refusal("--distribution", plain, gaps)
    assert "« --lecons » et" in refusal("--lecons", "02", "--distribution", gaps)
    first = handout("dm1", f"--exercices '{save(tmp_path, {'d.py': OWN.encode()}) / 'd.py'}'")
    save(tmp_path, {"d.py": OWN.replace("[1, 2]", "[4, 5]").encode()})
    second = handout("dm2", "--exercices d.py --titre 'DM 2'")
    assert "ont chacun leur essais-double.py" in refusal("--distribution", first, second)


def test_a_teachers_file_is_not_taken_for_the_lesson_of_its_name(refusal, tmp_path):
    shutil.copy(COURSE.corrige("02-les-voisins"), tmp_path)
    assert "--distribution" in refusal("--lecons", "02-les-voisins.ipynb")


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({"eleves.zip": None}, "eleves.zip » n'existe pas"),
        ({"sujet.json": None}, "sujet.json » n'existe pas"),
        ({"eleves.zip": b"PK"}, "est abîmé"),
        ({"eleves.zip": zipped({"tp.ipynb": b"{"})}, "est abîmé"),
        ({"sujet.json": b'{"format": 99}'}, "version plus récente"),
        ({"sujet.json": b"[]"}, "intact"),
    ],
)
def test_a_damaged_handout_is_named(refusal, tmp_path, files, words):
    folder = shutil.copytree(DATA / "release_1_1/devoir", tmp_path / "dm")
    for name, content in files.items():
        (folder / name).unlink()
        save(folder, {name: content} if content else {})
    assert words in refusal("--distribution", folder)


def test_handouts_of_release_1_1_are_published_and_its_tests_known(refusal, tmp_path):
    homework, exam = (DATA / "release_1_1" / name for name in ("devoir", "controle"))
    contents = gather(COURSE, [], [homework, exam])
    for name, exercises in (("devoir-maison", 2), ("controle", 2)):
        output = run(tmp_path, contents, contents.notebooks[f"{name}.ipynb"].code)
        assert output.count("n'est pas encore écrite") == exercises, output
    assert "demande part_des_cases" in refusal("--lecons", "projet", "--distribution", exam)
