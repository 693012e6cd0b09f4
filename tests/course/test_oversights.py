"""What is said of a source at sight is never said of a right answer, and is met in a wrong one."""

import json

import pytest
from mutants import EXERCISES, lesson_names, right_answers
from paths import ROOT
from pupil import run

from cellsim_lessons.tutor.checker import signs
from cellsim_lessons.tutor.checker.facts import facts
from cellsim_lessons.tutor.checker.source import sources

CORPUS = json.loads((ROOT / "benchmarks/wrong_answers/seen.json").read_text(encoding="utf-8"))


def from_the_corpus(exercise, version):
    texts = {answer[version] for answer in CORPUS if answer["exercise"] == exercise.name}
    return [run(text, dict(lesson_names(exercise.lesson)))[exercise.name] for text in sorted(texts)]


def oversights_in(exercise, function):
    trees = [one.tree for one in sources(function, exercise.lent).values()]
    shown = signs.read(trees, exercise.parameters, [one.sign for one in exercise.oversights])
    return {one.words for one in exercise.oversights if one.sign in shown}


@pytest.mark.parametrize("exercise", EXERCISES, ids=lambda exercise: exercise.name)
def test_no_right_answer_shows_an_oversight_or_a_fact(exercise):
    known = right_answers(exercise)
    for function in (
        known["corrigé"],
        known["second answer"],
        *from_the_corpus(exercise, "mended"),
    ):
        assert oversights_in(exercise, function) == set()
        assert facts(sources(function, exercise.lent), exercise) == ()


def test_each_oversight_is_met_in_a_wrong_answer():
    unmet = {one.words for exercise in EXERCISES for one in exercise.oversights}
    for exercise in EXERCISES:
        for function in from_the_corpus(exercise, "code") if exercise.oversights else ():
            unmet -= oversights_in(exercise, function)
    assert unmet == set()
