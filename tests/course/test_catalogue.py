"""Every exercise, against right answers and against each mistake that it claims to name."""

import runpy
from collections import Counter
from functools import partial

import pytest
from paths import ANSWERS

from cellsim_lessons.course import COURSE
from cellsim_lessons.tutor.checker.check import check
from cellsim_lessons.tutor.checker.feedback import Feedback
from cellsim_lessons.tutor.checker.mistakes import common_mistakes
from cellsim_lessons.tutor.checker.observe import Observation, observe, record
from cellsim_lessons.tutor.guard import Guarded

EXERCISES = COURSE.exercises()
each_exercise = pytest.mark.parametrize("exercise", EXERCISES, ids=lambda e: f"{e.lesson}-{e.name}")


def verdict_on(exercise, function, seconds=5):
    """For the catalogue's own functions, which a pupil's check would refuse as borrowed."""
    calls = record(Guarded(function, seconds), exercise.cases, exercise.draws)
    signs = tuple(mistake.sign for mistake in [*exercise.mistakes, *common_mistakes(exercise)])
    return check(exercise, lambda lend: Observation(calls, signs=signs))


def test_names_are_unique_across_the_course():
    assert [name for name, n in Counter(e.name for e in EXERCISES).items() if n > 1] == []


@each_exercise
def test_the_reference_passes(exercise):
    verdict = verdict_on(exercise, exercise.reference)
    assert verdict.passed, Feedback(verdict)


@each_exercise
def test_a_differently_written_answer_passes(exercise):
    module = exercise.reference.__module__.rpartition(".")[2]
    answer = runpy.run_path(str(ANSWERS / f"{module}.py"))[exercise.name]
    verdict = check(exercise, partial(observe, exercise, answer))
    assert verdict.passed, Feedback(verdict)


@each_exercise
def test_each_mistake_is_named_and_drawn(exercise):
    assert exercise.mistakes or exercise.judge_all
    for mistake in exercise.mistakes:
        assert mistake.examples, mistake.name
        for example in mistake.examples:
            verdict = verdict_on(exercise, example, seconds=0.5)
            feedback = Feedback(verdict)
            assert verdict.mistake and verdict.mistake.name == mistake.name, (
                mistake.name,
                feedback,
            )
            assert f"{exercise.name}(" in str(feedback)
            assert f"{exercise.name}(" in feedback._repr_html_()


@each_exercise
@pytest.mark.parametrize(
    "junk",
    [None, "<b>", -7.5, [], [[]], [[0], [1, 2]], [(9, 9)], {(0, "a")}, {1: 2}, len],
    ids=repr,
)
def test_junk_is_refused_with_feedback(exercise, junk):
    feedback = Feedback(verdict_on(exercise, lambda *case: junk))
    assert not feedback.reussi
    assert "'<b>'" not in feedback._repr_html_()


@each_exercise
def test_there_are_hints_and_a_docstring(exercise):
    assert len(exercise.hints) >= 3
    assert exercise.reference.__doc__


def test_the_bonuses_of_a_lesson_make_up_for_one_exercise_at_most():
    for lesson in {exercise.lesson for exercise in EXERCISES}:
        assert sum(e.points for e in COURSE.of_lesson(lesson) if e.bonus) <= 1
