"""`cellsim distribuer --controle`: what pupils can read, what they are told, and what counts."""

import ast
import inspect
import json
import re
import subprocess
import sys
from functools import partial

import pytest
from copies import Copy, corriger, distribuer, marked, save, text_of
from paths import DATA, ROOT

from cellsim_lessons import verifier
from cellsim_lessons.classroom.handout import assignments
from cellsim_lessons.classroom.handout.homework import homework
from cellsim_lessons.classroom.manifest import manifest as manifest_of
from cellsim_lessons.classroom.manifest import read_manifest, sheet_of
from cellsim_lessons.classroom.marking.marker import Marker
from cellsim_lessons.classroom.pupil_copy import as_bytes
from cellsim_lessons.course import COURSE
from cellsim_lessons.tutor import cells
from cellsim_lessons.tutor.checker.check import check
from cellsim_lessons.tutor.checker.fault import expected
from cellsim_lessons.tutor.checker.observe import observe
from cellsim_lessons.tutor.checker.sealed import unseal
from cellsim_lessons.tutor.checker.values import is_literal
from cellsim_lessons.tutor.notebook.reading import read_notebook

FROZEN = DATA / "handout_format_2"
SET = ["voisines", "est_heureux", str(FROZEN / "trier.py")]
SEALABLE = [e for e in COURSE.exercises() if e.has_one_answer and is_literal(list(e.cases))]
READY = sorted(folder.name for folder in COURSE.ready_tests)
WRONG = "def voisines(grille, i, j):\n    return [(i, j + 1)]\n"


@pytest.fixture(scope="module")
def exam(tmp_path_factory):
    folder = tmp_path_factory.mktemp("controle")
    save(folder / "zip", distribuer(folder, "--controle", "--sans-figures", "--exercices", *SET))
    return folder


def seal_in(content):
    return ast.literal_eval(content.decode().partition("SCELLE = ")[2])


def hard_coded(content, otherwise="None"):
    """The code of a pupil who has read the sealed file."""
    seal = seal_in(content)
    table = [(case, seen[:2]) for case, seen in zip(seal["cas"], seal["attendus"], strict=True)]
    return (
        f"def {seal['nom']}(*arguments):\n"
        f"    known = [seen for case, seen in {table!r} if case == arguments]\n"
        f"    value, after = known[0] if known else ({otherwise}, None)\n"
        "    if after:\n"
        "        first = arguments[0]\n"
        "        first.clear()\n"
        "        (first.update if isinstance(first, set) else first.extend)(after[0])\n"
        "    return value\n"
    )


def passes(exercise, code):
    exec(code, names := {})
    return check(exercise, partial(observe, exercise, names[exercise.name])).passed


def assert_hard_coding_earns_nothing(handout):
    for item, content in zip(handout.sheet.assignments, handout.files.values(), strict=True):
        visible = unseal(seal_in(content), COURSE)
        assert 1 <= len(visible.cases) <= 3
        assert passes(visible, hard_coded(content))
        guesses = {"None", *(repr(seen[0]) for seen in seal_in(content)["attendus"])}
        assert not any(passes(item.exercise, hard_coded(content, guess)) for guess in guesses)
    assert not handout.notes


@pytest.mark.parametrize("lesson", sorted({exercise.lesson for exercise in SEALABLE}))
def test_hard_coding_the_visible_cases_of_the_course_earns_nothing(lesson):
    names = [exercise.name for exercise in SEALABLE if exercise.lesson == lesson]
    handout = homework(COURSE, "C", names, hints=False, exam=True)
    assert_hard_coding_earns_nothing(handout)
    for content in handout.files.values():
        seal = seal_in(content)
        assert (seal["indices"], seal["erreurs"], set(seal["rappel"]) & set(names)) == (
            [],
            [],
            set(),
        )


@pytest.mark.parametrize("name", READY)
def test_a_ready_test_is_out_of_20_and_can_be_adapted(name, tmp_path, capsys, monkeypatch):
    handout = homework(COURSE, "C", [name], hints=False, exam=True)
    assert_hard_coding_earns_nothing(handout)
    points = [part.points for part in (*handout.sheet.assignments, *handout.sheet.questions)]
    assert points == [3, 4, 4, 5, 2, 2]
    assert not [item.name for item in handout.sheet.assignments if COURSE.find(item.name)]
    monkeypatch.chdir(save(tmp_path, handout.files))
    exec("\n".join(c.source for c in handout.corrige.cells if c.kind == "code"), {})
    assert capsys.readouterr().out.count("réussit 3 essais visibles") == 4
    save(tmp_path / "exercices", {n: c.replace(b"(1)", b"(2)") for n, c in handout.sources.items()})
    adapted = homework(COURSE, "C", ["exercices"], hints=False, exam=True, minutes=55)
    assert as_bytes(adapted.pupils) == as_bytes(handout.pupils)
    for one, other in zip(adapted.sheet.assignments, handout.sheet.assignments, strict=True):
        assert one.exercise.cases != other.exercise.cases


def test_pupils_get_no_answer_no_hint_and_no_secret_case(exam):
    program = (  # what the module unpacks
        "import pathlib, sys, cellsim_lessons as kit\n"
        "for path in pathlib.Path(kit.__file__).parent.rglob('*.[pj][ys]'):\n"
        "    sys.stdout.buffer.write(path.read_bytes())"
    )
    given = [
        subprocess.check_output([sys.executable, "-c", program], cwd=exam / "sans-installation")
    ]
    for part in ("zip", "sans-installation", "a-imprimer"):
        given += [path.read_bytes() for path in (exam / part).glob("*.*")]
    text = b"\n".join(given).decode(errors="replace")
    secrets = ["8123", "7777", "reverse=decroissant", "Cherchez le plus petit", "Quadratique"]
    for task in (task for name in SET[:2] for task in assignments.assignments_of(COURSE, name)):
        exercise, split = task.exercise, assignments.for_a_test(task).exercise
        secrets += [inspect.getsource(exercise.reference).splitlines()[-1].strip()]
        secrets += [max(task.solution.splitlines()[2:], key=len).strip()]
        secrets += [exercise.hints[0][:25], ascii(exercise.hints[0])[1:25]]
        secrets += [max(exercise.gaps.splitlines(), key=len).strip()]
        secrets += [repr(case) for case in split.cases[-split.secret :]]
    assert [secret for secret in secrets if secret in text] == []
    assert "def ressemblance" in text  # the loan
    assert "def tirer_agent" not in text  # so it was the module, and not the installed kit


def test_the_notebook_gives_the_failing_case_and_nothing_else(exam, capsys, monkeypatch):
    monkeypatch.chdir(exam / "zip")
    blank = Copy((exam / "zip/controle.ipynb").read_bytes())
    names = {}
    exec("\n".join(c["source"] for c in blank.cells if c["cell_type"] == "code"), names)
    exec(f"from cellsim_lessons import bilan, indice\n{WRONG}", names)
    for call in ('verifier(voisines, fichier="essais-voisines.py")', "verifier(voisines)"):
        html = eval(call, names)._repr_html_()
        assert "pas encore juste." in html
        assert "Attendu" in html
        assert not re.search("Indice|Ligne|pas_a_pas|retouche", html)
    for name in ("voisines", "compter_voisines"):
        assert "pas d'indice" in str(eval(f"indice('{name}')", names))
    for call in ("au_besoin(voisines)", "au_besoin('est_heureux')", "au_besoin('tour')", "bilan()"):
        with pytest.raises(ValueError, match="contrôle"):
            eval(call, names)
    exec(hard_coded((exam / "zip/essais-voisines.py").read_bytes()), names)
    verdict = str(eval("verifier(voisines)", names))
    assert "d'autres essais seront faits" in verdict
    assert "est juste" not in verdict
    # The hook that watches cells would otherwise try the function on every case of the course.
    capsys.readouterr()
    exec('ressemblance = au_besoin("ressemblance")', names)
    cells.before("voisines([[1]], 0, 0)", "cellule-3", names)
    cells.after("voisines([[1]], 0, 0)", "cellule-3", names, None)
    assert "voisines`" not in (said := capsys.readouterr().out)
    assert "pas encore" not in said


def test_secret_cases_count_and_the_page_shows_the_one_that_failed(exam, tmp_path):
    cheat = Copy((exam / "zip/controle.ipynb").read_bytes()).named("Tricheur")
    for path in (exam / "zip").glob("essais-*.py"):
        name = path.stem.removeprefix("essais-")
        cheat.write(f"def {name}", f"{hard_coded(path.read_bytes())}\nverifier({name})")
    right = Copy((exam / "corriges/controle.ipynb").read_bytes()).named("Juste")
    files = {"a.ipynb": cheat, "b.ipynb": right}
    rows = marked(tmp_path, files, "--sujet", exam / "sujet.json")
    assert [row["Note"] for row in rows.values()] == ["0", "16,67"]
    assert rows["b.ipynb"]["État"] == "à vérifier : Question 1 reste à noter"
    [page] = [p for p in (tmp_path / "notes").rglob("*.html") if "tricheur" in p.name.lower()]
    assert re.search(r"secret échoue : ?trier\(\[8123, 4567, 9876\]\)", text_of(page))
    assert re.search(r"essai qui échoue : ?voisines\(", text_of(page))


SUM = "def vivantes_par_colonne(grille):\n    {}\n    return [{}([c], 1) for c in zip(*grille)]"


@pytest.mark.parametrize(
    ("before", "inside", "called", "earns"),
    [
        ("def compter(g, v):\n    return g[0].count(v)", "", "compter", True),
        ("", "compter_voisines(grille, 0, 0)", "(lambda g, v: sum(g[0]))", True),  # a loan
        ('compter = au_besoin("compter")', "", "compter", False),
        ('outils = [au_besoin("compter")]', "", "outils[0]", False),
        ("from cellsim_lessons.course.exercises.lesson_01 import compter as c2", "", "c2", False),
        ("import cellsim_lessons as kit", "", 'kit.au_besoin("compter")', False),
        ("", "from cellsim_lessons import au_besoin", 'au_besoin("compter")', False),
        ("", "from cellsim_lessons.course.exercises import lesson_01", "lesson_01.compter", False),
    ],
)
def test_only_the_loans_of_a_test_may_be_called(before, inside, called, earns):
    handout = homework(COURSE, "C", ["controle-vie"], hints=False, exam=True)
    sheet = sheet_of(COURSE, *json.loads(manifest_of([handout.sheet]))["sujets"])
    copy = Copy(as_bytes(handout.pupils))
    copy.write("# Sujet", copy.source("# Sujet").partition("CONTROLE")[0], before)
    copy.write("def vivantes_par_colonne", SUM.format(inside, called))
    with Marker(COURSE) as marker:
        found = marker.mark(sheet, read_notebook(bytes(copy))).exercises[0]
    assert (found.passed, "emprunte" in found.html) == (earns, not earns)


@pytest.mark.parametrize(("loans", "message"), [(["voisine"], "« voisine »"), (None, "intact")])
def test_bad_loans_in_a_manifest_are_refused(tmp_path, loans, message):
    manifest = json.loads((FROZEN / "sujet.json").read_bytes())
    manifest["sujets"][0]["exercices"][0]["prets"] = loans
    with pytest.raises(ValueError, match=message):
        read_manifest(COURSE, save(tmp_path, {"sujet.json": json.dumps(manifest).encode()}))


def test_marking_a_test_lends_no_more_than_its_notebook():
    handout = homework(COURSE, "C", ["voisines", "est_heureux"], hints=False, exam=True)
    lent = [sorted(item.exercise.lent) for item in handout.sheet.assignments]
    loans = re.findall(r'au_besoin\("(\w+)', "".join(c.source for c in handout.pupils.cells))
    assert lent == [sorted(loans), sorted([*loans, "voisines"])]
    handout = homework(COURSE, "C", ["est_heureux"], hints=False, exam=True)
    assert [*handout.sheet.assignments[0].exercise.lent] == ["ressemblance"]


def test_a_file_with_no_secret_cases_gets_some(tmp_path):
    handout = homework(
        COURSE,
        "C",
        [str(ROOT / "docs/exemples/frontieres.py")],
        hints=False,
        exam=True,
    )
    assert "ne reçoit que 3 essais" in handout.notes[0]
    assert_hard_coding_earns_nothing(handout._replace(notes=()))
    source = 'def pair(n):\n    "Pair ?"\n    return n % 2 == 0\nEXERCICE = pair\nCAS = [1]\n'
    file = str(tmp_path / "pair.py")
    save(tmp_path, {"pair.py": source.encode()})
    with pytest.raises(ValueError, match="qu'un essai"):
        homework(COURSE, "C", [file], exam=True)
    save(tmp_path, {"pair.py": f"{source}CAS_SECRETS = [2, 4]".encode()})
    assert "peut deviner" in homework(COURSE, "C", [file], exam=True).notes[0]


def test_a_homework_keeps_its_secret_cases_too_but_not_its_hints(tmp_path):
    handout = homework(COURSE, "DM", [str(FROZEN / "trier.py")])
    [(name, content)] = handout.files.items()
    assert b"8123" not in content
    assert b"Cherchez" in content
    exec(hard_coded(content), names := {})
    assert "d'autres essais" in str(verifier(names["trier"], save(tmp_path, handout.files) / name))
    assert "essai secret" in str(verifier(names["trier"], FROZEN / "trier.py"))


def test_format_2_is_still_read(tmp_path):
    """Never regenerate these files."""
    rows = corriger(FROZEN / "copies", tmp_path / "notes", "--sujet", FROZEN / "sujet.json")
    assert [(row["Note"], row["trier"], row["compter"]) for row in rows.values()] == [
        ("16", "12", "4"),
        ("0", "0", "0"),
    ]
    [sheet] = read_manifest(COURSE, FROZEN)
    assert [(rank, points) for rank, _, _, points in sheet.questions] == [(1, 4), (2, 0)]
    [lending] = read_manifest(COURSE, DATA / "manifest_with_loans.json")
    assert "ressemblance" in lending.assignments[0].loans
    assert expected(sheet.assignments[0].exercise, 3).value == [4567, 8123, 9876]
    exec("def trier(v, decroissant=False):\n v.sort(reverse=decroissant)\n return v", names := {})
    assert "3 essais visibles" in str(verifier(names["trier"], FROZEN / "essais-trier.py"))


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"points": "2"}, "sans guillemets"),
        ({"numero": 2}, "en double"),
        ({"points": -1}, "de 0 à"),
    ],
)
def test_a_bad_question_in_a_manifest_is_refused(tmp_path, change, message):
    manifest = json.loads((FROZEN / "sujet.json").read_bytes())
    manifest["sujets"][0]["questions"][0].update(change)
    with pytest.raises(ValueError, match=message):
        read_manifest(COURSE, save(tmp_path, {"sujet.json": json.dumps(manifest).encode()}))
