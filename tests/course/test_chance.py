"""A biased draw fails its exercise and a fair one passes, whatever the seed."""

import random
from functools import partial

import numpy as np
import pytest
from mutants import answers, right_answers

from cellsim_lessons.course import COURSE
from cellsim_lessons.tutor.checker.model import Call
from cellsim_lessons.tutor.checker.values import fresh, plain

BIASED = answers("biased")["BIASED"]
SEEDS = [range(2), pytest.param(range(2, 12), marks=pytest.mark.slow)]
each_range_of_seeds = pytest.mark.parametrize("seeds", SEEDS, ids=["few", "many"])


def is_accused(exercise, function, seed):
    """Every single result must be allowed, so that only its chances are on trial."""
    random.seed(seed)
    np.random.seed(seed)
    for case in exercise.cases:
        calls = []
        for _ in range(exercise.draws):
            arguments = fresh(case)
            calls.append(Call(plain(function(*arguments)), tuple(map(plain, arguments))))
            assert exercise.judge(case, calls[-1]) is None
        if exercise.judge_draws(case, calls):
            return True
    return False


def label(function):
    if isinstance(function, partial):
        return "-".join(map(label, filter(callable, (function.func, *function.args))))
    return function.__name__


def test_every_random_exercise_has_biased_answers():
    assert {exercise.name for exercise in COURSE.exercises() if exercise.draws > 1} == {*BIASED}


@each_range_of_seeds
@pytest.mark.parametrize(
    ("name", "function"),
    [pytest.param(name, f, id=f"{name}-{label(f)}") for name in BIASED for f in BIASED[name]],
)
def test_a_biased_draw_is_refused(name, function, seeds):
    assert [seed for seed in seeds if not is_accused(COURSE.named(name), function, seed)] == []


@each_range_of_seeds
@pytest.mark.parametrize("name", BIASED)
def test_a_fair_draw_is_never_accused(name, seeds):
    exercise = COURSE.named(name)
    for origin, function in right_answers(exercise).items():
        if origin != "reference":
            function.__globals__.update(exercise.lent)
        assert [seed for seed in seeds if is_accused(exercise, function, seed)] == [], origin
