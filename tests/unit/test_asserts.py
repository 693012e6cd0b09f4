"""What a pupil is told by a teacher's own tests."""

import ast
import linecache
import re

import pytest

from cellsim_lessons import load_ipython_extension
from cellsim_lessons.tutor import cells
from cellsim_lessons.tutor.notebook.stubs import STUB
from cellsim_lessons.tutor.testing.steps import run, steps_in

IMPORT = "from cellsim_lessons import bilan_des_tests\n"
DOCTEST = 'def f(n):\n    """\n    >>> f(2)\n    #\n    #\n    """\n    {}\n'


@pytest.fixture
def play(capsys):
    """Runs a cell as a host does, and returns what it shows."""
    load_ipython_extension()

    def play(source):
        name, names, error = f"<cellule {hash(source)}>", {"__name__": "__main__"}, None
        linecache.cache[name] = (len(source), None, source.splitlines(True), name)
        try:
            exec(compile(cells.recorded(ast.parse(source)), name, "exec"), names)
        except (AssertionError, AttributeError) as raised:
            error = raised
        cells.after(source, None, names, error)
        return capsys.readouterr().out

    return play


@pytest.mark.parametrize(
    ("test", "told"),
    [
        ("assert next(n) == 3", "`next(n)` vaut `2`, au lieu de `3`."),
        (
            "assert abs(n.__next__() - 5) < 1",
            "`n.__next__()` vaut `2`, et `abs(n.__next__() - 5)` vaut `3`.",
        ),
        ("assert 3 == next(n)", "`next(n)` vaut `2`."),
        ("assert next(n) > next(n)", "`next(n)` vaut `2`, et `next(n)` vaut `3`."),
        ("assert not next(n)", "`next(n)` vaut `2`."),
        ("assert 0 < next(n) < 1", "`next(n)` vaut `2`."),
        ("assert next(n) == 2 and [next(n)] == [4]", "`[next(n)]` vaut `[3]`, au lieu de `[4]`."),
        ("for k in (2, 2):\n    assert next(n) == k", "`next(n)` vaut `3`, et `k` vaut `2`."),
        ("def test_n():\n    assert next(n) == 5\ntest_n()", "vaut `2`, au lieu de `5`."),
    ],
)
def test_an_assert_tells_the_values_that_it_compared_and_runs_once(play, test, told):
    outcome = run(steps_in(test), {"n": iter([2, 3, 4])})
    assert outcome.error.values.endswith(told)
    assert told.replace("`", "") in play(f"n = iter([2, 3, 4])\n{test}")


def test_a_raise_is_not_given_the_values_of_an_earlier_assert():
    outcome = run(steps_in("assert len([]) == 0\nx = 1\nraise AssertionError('trop tôt')"), {})
    assert (outcome.error.values, outcome.passed, outcome.checks) == ("", 1, 2)
    assert "trop tôt" in outcome.error.explanation


@pytest.mark.parametrize(
    ("source", "told"),
    [
        (f"def f():\n    {STUB}\nassert f() == 1\nbilan_des_tests('f')", "pas encore écrite"),
        (f"def f():\n    {STUB}\nassert not f()\nbilan_des_tests('f')", "pas encore écrite"),
        (f"class C:\n    def f(self):\n        {STUB}\nC().x\nbilan_des_tests('C')", "pas encore"),
        ("def f(): return 1\nassert f()\nbilan_des_tests('f')", "✓ f : les tests"),
        ("def f(): return 1\nassert f()\nbilan_des_tests('f', caches=True)", "✓.*d'autres tests"),
        ("def f(): return 1\nbilan_des_tests('f', caches=True)", "^f : .*aucun test visible"),
        ("assert True\nbilan_des_tests('absente')", "ne connaît pas encore absente"),
        (
            "def f(): return 1 in [1]\nassert f()\nbilan_des_tests('f', interdits=['in'])",
            "✗.*interdit",
        ),
        (DOCTEST.format("print(*'#' * n, sep='\\n')") + "bilan_des_tests('f', exemples=True)", "✓"),
        (
            DOCTEST.format("print('#' * n)") + "bilan_des_tests('f', exemples=True)",
            r"Obtenu :\s+##",
        ),
        (DOCTEST.format("return [][n]") + "bilan_des_tests('f', exemples=True)", "Ligne 8, dans f"),
    ],
)
def test_the_last_line_of_a_cell_of_tests_says_only_what_was_tried(play, source, told):
    shown = play(IMPORT + source)
    assert re.search(f"(?s){told}", shown)
    assert ("✓" in shown) == ("✓" in told)
