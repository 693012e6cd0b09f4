"""The notebooks as files. nbval runs them."""

import ast
import inspect
import json
import re
import runpy
from difflib import get_close_matches
from functools import cache

import pytest
from paths import CORRIGES, DATA, ROOT

from cellsim_lessons.classroom.pupil_copy import solution
from cellsim_lessons.course import COURSE
from cellsim_lessons.tutor.notebook.reading import read_notebook

REGENERATE = runpy.run_path(str(ROOT / "tools" / "regenerate.py"))
NAMES = sorted(path.stem for path in CORRIGES.glob("*.ipynb"))
each_notebook = pytest.mark.parametrize("name", NAMES)
each_lesson = pytest.mark.parametrize("name", [name for name in NAMES if name != "amphi"])


@cache
def corrige(name):
    return read_notebook(COURSE.corrige(name).read_bytes())


@cache
def pupils(name):
    return read_notebook((COURSE.folder / f"{name}.ipynb").read_bytes())


def tagged(notebook, tag):
    return [cell for cell in notebook.cells if tag in cell.tags]


def telling_lines(source):
    """The lines of a function's body that are long enough to give something away."""
    body = ast.parse(source).body[0].body[1:]
    lines = {squeezed(line) for statement in body for line in ast.unparse(statement).splitlines()}
    return {line for line in lines if len(line) > 12}


def squeezed(code):
    return re.sub(r"""[\s()'"]""", "", code)


def leaks(source, notebook):
    lines = telling_lines(source)
    return any(
        sum(len(line) for line in lines if line in squeezed(cell.source))
        > max(25, 0.7 * sum(map(len, lines)))
        for cell in notebook.cells
    )


def test_every_notebook_has_a_corrige():
    assert [path.stem for path in COURSE.notebooks()] == NAMES


def test_the_pupils_copies_the_announced_lengths_and_the_guide_are_up_to_date():
    files = REGENERATE["generated"]()
    assert len(files) == 2 * len(NAMES) + 3
    stale = [path.name for path, content in files.items() if path.read_bytes() != content]
    assert stale == [], "run: uv run python tools/regenerate.py"


def test_a_wrong_length_is_corrected():
    saved = COURSE.corrige("02-les-voisins").read_bytes()
    notebook = read_notebook(saved.replace("arrêt, puis ".encode(), "arrêt, puis 1".encode()))
    REGENERATE["announce_length"]("02-les-voisins", notebook)
    after = REGENERATE["sittings"](notebook)[1]
    assert f"arrêt, puis {after}." in "".join(cell.source for cell in notebook.cells[:3])


@each_lesson
def test_no_solution_leaks(name):
    sources = [cell.source for cell in tagged(corrige(name), "exercice")]
    sources += [inspect.getsource(e.reference) for e in COURSE.of_lesson(name)]
    found = [(s, other) for s in sources for other in NAMES if leaks(s, pupils(other))]
    assert found == []
    for cell in tagged(corrige(name), "reponse"):
        assert not any(cell.source[-40:] in other.source for other in pupils(name).cells)


def test_a_leak_would_be_seen():
    notebook = corrige("02-les-voisins")
    assert all(leaks(cell.source, notebook) for cell in tagged(notebook, "exercice"))


@each_lesson
def test_exercises_follow_their_module_and_the_same_ritual(name):
    exercises, cells = COURSE.of_lesson(name), corrige(name).cells
    assert name in ("00-bienvenue", "projet") or len(exercises) >= 3
    places = [k for k, cell in enumerate(cells) if "exercice" in cell.tags]
    for rank, (k, exercise) in enumerate(zip(places, exercises, strict=True), 1):
        statement, code = cells[k - 1 : k + 1]
        assert statement.tags == ("enonce",)
        title = f"### {'♣ ' if exercise.bonus else ''}Exercice {rank}\N{NO-BREAK SPACE}: "
        assert statement.source.startswith(title)
        assert code.source.startswith(f"def {exercise.heading}:")
        assert solution(code).name == exercise.name
        for cell in (code, pupils(name).cells[k]):
            assert cell.source.endswith(f"\n\n\nverifier({exercise.name})")


def bare(code):
    return re.sub(r"(?m) *#.*$", "", code)


@each_lesson
def test_the_last_hint_is_the_corrige_with_gaps(name):
    """Each `...` stands for a part of one line, and the gaps hide a sixth of the body or more."""
    exercises = COURSE.of_lesson(name)
    for cell, exercise in zip(tagged(corrige(name), "exercice"), exercises, strict=True):
        function = solution(cell)
        lines, start = cell.source.split("\n"), function.body[0].end_lineno
        body = bare("\n".join(lines[start : function.end_lineno]))
        head, _, gaps = exercise.with_gaps.rpartition('"""\n')
        assert f'{head}"""' == "\n".join(lines[:start])
        filled = re.fullmatch("(.+)".join(map(re.escape, bare(gaps).split("..."))), body)
        assert filled, exercise.name
        hidden = squeezed("".join(filled.groups()))
        assert len(hidden) >= len(squeezed(body)) / 6, exercise.name
        ast.parse(exercise.with_gaps)


@each_lesson
def test_a_function_is_lent_once_and_the_lesson_ends_on_its_report(name):
    code = [cell.source for cell in corrige(name).cells if cell.kind == "code"]
    loans = re.findall(r"(\w+) = au_besoin\(\1\)", "\n".join(code))
    assert len(loans) == len(set(loans))
    assert code[-1] == "bilan()"
    text = "".join(cell.source for cell in corrige(name).cells)
    assert "Exécuter tout au-dessus de la cellule sélectionnée" in text


@each_lesson
def test_a_stopping_point_makes_two_sittings_of_45_minutes_at_most(name):
    assert len(tagged(corrige(name), "pause")) == 1
    before, after, _ = REGENERATE["sittings"](corrige(name))
    assert max(before, after) <= 45


@each_lesson
def test_a_lesson_opens_on_its_own(name):
    notebook = corrige(name)
    assert len(tagged(notebook, "nom")) == 1
    assert tagged(notebook, "preparation")
    recall = "".join(cell.source for cell in tagged(notebook, "rappel"))
    recalled = set(re.findall(r'(\w+) = au_besoin\("\1"\)', recall))
    assert recalled == set(COURSE.of_lesson(name)[0].lent)
    assert "## À retenir" in notebook.cells[-1].source


@each_lesson
def test_answers_are_numbered_in_order(name):
    labels = [cell.source.split(".**")[0] for cell in tagged(corrige(name), "reponse")]
    assert labels == [f"**Réponse {n}" for n in range(1, len(labels) + 1)]
    blanks = [(cell.kind, cell.source) for cell in tagged(pupils(name), "reponse")]
    assert blanks == [("raw", f"{label[2:]} : ") for label in labels]


@each_lesson
def test_a_published_question_keeps_its_number(name):
    """Pupils' saved « Réponse N » are gathered by number, whatever their edition."""
    published = json.loads((DATA / "questions.json").read_bytes()).get(name, [])
    ranks = {question.statement: question.rank for question in corrige(name).questions}
    closest = [get_close_matches(statement, ranks, n=1, cutoff=0)[0] for statement in published]
    assert [ranks[statement] for statement in closest] == list(range(1, len(published) + 1))


@each_notebook
def test_cells_are_short(name):
    code = [cell.source for cell in corrige(name).cells if cell.kind == "code"]
    assert [source for source in code if source.count("\n") >= 25] == []
