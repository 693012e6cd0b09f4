"""A teacher's notebook announces its total whenever the pupils read points in it."""

import pytest
from copies import code
from replays import text
from teachers import ASSERTS, TOTAL, for_nbgrader, handout_of

EXERCISE = code(f"{TOTAL}\n\n{ASSERTS}")


@pytest.mark.parametrize("points", ["(4 points)", "[4 pts]", ": 4 points", "/4", "sur 4 points"])
def test_points_that_count_have_their_total(tmp_path, points):
    handout = handout_of(tmp_path, text("# TP"), text(f"## Exercice 1 {points}"), EXERCISE)
    assert "Total : 4 points" in " ".join(handout.pupils.text.split())


def test_so_have_those_of_a_question(tmp_path):
    handout = handout_of(tmp_path, text("# TP"), EXERCISE, text("Question 1. Pourquoi ? /2"))
    assert "Total : 3 points" in " ".join(handout.pupils.text.split())


def test_points_that_no_pupil_reads_have_none(tmp_path):
    tests = for_nbgrader(ASSERTS, "code", 4, "grade")
    answer = for_nbgrader(TOTAL, "code", None, "solution")
    handout = handout_of(tmp_path, text("# TP"), text("## Entre 2 points"), answer, tests)
    assert handout.sheet.total == 4
    assert "Total" not in handout.pupils.text
