"""The one reader of notebooks: stubs and gaps, what a name needs, and where things are."""

import ast
import random

import pytest
from copies import LESSON, solved, untouched
from pupil import run

from cellsim_lessons.course import COURSE
from cellsim_lessons.tutor.checker.observe import observe
from cellsim_lessons.tutor.notebook.needs import closure, needed, with_fillers
from cellsim_lessons.tutor.notebook.reading import read_notebook
from cellsim_lessons.tutor.notebook.statements import read_code
from cellsim_lessons.tutor.notebook.stubs import Completion, completion

BODIES = {
    Completion.STUB: [
        "...",
        "pass",
        '"""Une phrase."""',
        '"""Une phrase."""; ...; pass',
        "return None",
        "raise NotImplementedError",
        "raise NotImplementedError('à écrire')",
    ],
    Completion.GAPS: ["return g[...]", "return g[..., ...]", "for a in g: ...", "return f(...)"],
    Completion.LOOSE_DOTS: ["...; return []", "n = 0; ..."],
    Completion.WRITTEN: ["return []", "return 0", "return g[..., :]", "if i: raise ValueError"],
}


@pytest.mark.parametrize(
    ("body", "expected"), [(body, state) for state, bodies in BODIES.items() for body in bodies]
)
def test_a_teachers_cell_a_copy_and_a_live_function_agree_on_what_is_a_stub(body, expected):
    source = f"def voisines(g, i, j):\n    {body}"
    is_stub = expected is Completion.STUB
    assert completion(ast.parse(source).body[0]) is expected
    assert read_code(source).statements[0].is_stub == is_stub
    for keep_source in (True, False):
        function = run(source, keep_source=keep_source)["voisines"]
        assert observe(COURSE.named("voisines"), function).written != is_stub


@pytest.mark.parametrize("seed", range(30))
def test_a_closure_holds_what_is_reached_each_after_its_needs(seed):
    draw = random.Random(seed)
    has_cycles = seed % 2
    graph = {
        k: [n for n in range(12 if has_cycles else k) if draw.random() < 0.2] for k in range(12)
    }
    reached = {10, 11}
    for _ in graph:
        reached |= {need for k in reached for need in graph[k]}
    found = closure([11, 10], graph.__getitem__)
    assert sorted(found) == sorted(reached)
    if not has_cycles:
        assert all(found.index(need) < found.index(k) for k in found for need in graph[k])


FILE = """\
import math, random
TABLE = []
for k in range(3):
    TABLE.append(math.sqrt(k))
total = 0
def aide(n=len(TABLE)):
    total = voisines(n)
    return total
def voisines(n): return random.random()
def f(): return aide()
"""


def test_a_function_needs_its_helpers_their_data_and_what_fills_it():
    statements = with_fillers(read_code(FILE).statements)
    kept = needed(statements, ["f"], given=["voisines"])
    assert [one.first_line for one in kept] == [1, 2, 3, 6, 10]


@pytest.mark.parametrize(
    ("source", "functions"),
    [
        ("def f():\n    def g(): pass\nh = lambda: 0", {"f", "h"}),
        ("def f(:\n    pass", {"f"}),
        ("%%time\ndef f(): pass", {"f"}),
        ("%%writefile a.py\ndef f(): pass", set()),
        ("# def f(): pass", set()),
    ],
)
def test_a_cell_says_which_functions_it_defines_or_tries_to(source, functions):
    assert read_code(source).functions == functions


def test_a_lesson_and_its_corrige_have_things_in_the_same_places():
    blank, corrige = (read_notebook(bytes(copy)) for copy in (untouched(), solved()))
    for exercise in COURSE.of_lesson(LESSON):
        place = blank.place_of(exercise.name)
        assert place == corrige.place_of(exercise.name)
        assert blank.cells[place].source.startswith(f"def {exercise.heading}:")
    assert [cell.question.rank for cell in blank.cells if cell.question] == [1, 2, 3, 4]
    assert {"verifier", "VIDE"} <= {name for one in blank.given for name in one.binds}
