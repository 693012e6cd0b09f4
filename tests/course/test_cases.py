"""No wrong answer passes an exercise's cases, and no right one fails them."""

import json
import re
from dataclasses import replace
from functools import partial

import pytest
from mutants import EXERCISES, lesson_names, on_random_inputs, wrong_answers_that_pass
from paths import DATA, ROOT
from pupil import run

from cellsim_lessons.classroom.handout.assignments import from_course
from cellsim_lessons.course import COURSE
from cellsim_lessons.course.exercises._tools import including
from cellsim_lessons.tutor.checker.check import check
from cellsim_lessons.tutor.checker.fault import Flaw
from cellsim_lessons.tutor.checker.observe import observe
from cellsim_lessons.tutor.checker.values import is_grid, plain

each_exercise = pytest.mark.parametrize("exercise", EXERCISES, ids=lambda exercise: exercise.name)
ACCEPTED = json.loads((DATA / "once_accepted.json").read_text(encoding="utf-8"))["answers"]


def verdict_on(name, source):
    exercise = COURSE.named(name)
    function = run(source, dict(lesson_names(exercise.lesson)))[name]
    return check(exercise, partial(observe, exercise, function))


@pytest.mark.slow
@each_exercise
def test_an_edit_that_changes_a_result_fails_the_cases(exercise):
    """On a sample of the edits. `python tests/helpers/mutants.py` tries them all."""
    found = wrong_answers_that_pass(exercise, inputs=20, sample=10)
    assert [(edit, inputs[0]) for edit, inputs in found] == []


@pytest.mark.slow
def test_a_missing_case_would_be_seen():
    exercise = COURSE.named("dans_la_grille")
    tall = [case for case in exercise.cases if len(case[0]) > 1]
    found = wrong_answers_that_pass(replace(exercise, cases=tall))
    assert any("len(grille[1])" in edit for edit, _ in found)


@each_exercise
def test_a_single_row_and_a_single_column_are_tried_where_allowed(exercise):
    def thin(cases):
        grids = [value for case in cases for value in plain(case) if is_grid(value)]
        shapes = {(len(g) == 1, len(g[0]) == 1) for g in grids}
        return shapes & {(True, False), (False, True)}

    assert thin(on_random_inputs(exercise, 200).cases) <= thin(exercise.cases)


@pytest.mark.parametrize("answer", ACCEPTED, ids=lambda answer: answer["exercise"])
def test_a_wrong_answer_that_once_passed_fails(answer):
    assert verdict_on(answer["exercise"], "\n".join(answer["source"])).fault


def test_no_or_is_mentioned_to_code_that_has_none():
    source = """
        def dans_la_grille(grille, i, j):
            if 0 <= i < len(grille):
                return True
            if 0 <= j < len(grille[0]):
                return True
            return False
    """
    mistake = verdict_on("dans_la_grille", source).mistake
    assert mistake.name == "se contente d'un seul index correct"
    assert "`or`" not in mistake.explanation


def test_a_turn_that_mixes_two_draws_is_not_sent_to_arguments_that_are_right():
    source = """
        def tour(grille, seuil):
            i1 = tirer_agent(grille)[0]
            j1 = tirer_agent(grille)[1]
            i2 = tirer_case_vide(grille)[0]
            j2 = tirer_case_vide(grille)[1]
            if veut_demenager(grille, i1, j1, i2, j2, seuil):
                grille[i2][j2] = grille[i1][j1]
                grille[i1][j1] = 0
                return True
            return False
    """
    mistake = verdict_on("tour", source).mistake
    assert "ligne et colonne ensemble" in mistake.explanation
    assert "veut_demenager" not in mistake.explanation


def test_only_a_signed_mistake_speaks_of_the_code():
    """A net for the commonest wordings: an order to check, a question, « votre », an operator."""
    of_code = r"(?i)\b(vérifiez|relisez|votre|vos|vôtre)\b|\?|`(or|and|not|elif|range|//)`"
    unsigned = [m for exercise in EXERCISES for m in exercise.mistakes if not m.sign]
    assert [m.explanation for m in unsigned if re.search(of_code, m.explanation)] == []


def test_a_fair_grid_of_one_column_is_not_taken_for_one_draw_per_row():
    exercise = replace(COURSE.named("grille_au_hasard"), cases=[(2, 1, 0.1), (1, 3, 0.5)])
    corrige = lesson_names(exercise.lesson)["corrigé grille_au_hasard"]
    assert check(exercise, partial(observe, exercise, corrige)).passed


def test_the_mended_answers_of_the_corpus_pass():
    corpus = json.loads((ROOT / "benchmarks/wrong_answers/seen.json").read_text(encoding="utf-8"))
    mended = sorted({(answer["exercise"], answer["mended"]) for answer in corpus})
    assert [name for name, source in mended if not verdict_on(name, source).passed] == []


def test_an_added_case_takes_its_place_by_size_after_the_opening_ones():
    cases = [("abc",), ("abcd",), ("abcdef",)]
    merged = including(cases, ("abcde",), ("a",), ("abcdefg",))
    assert [len(text) for (text,) in merged] == [3, 1, 4, 5, 6, 7]


@pytest.mark.parametrize("colour", [1, 2])
@pytest.mark.parametrize(
    "name", ["est_heureux", "cases_convenables", "veut_demenager", "est_bloquee"]
)
def test_the_likeness_of_one_colour_is_not_what_the_other_leaves(name, colour):
    """It is, but for an agent with no neighbour."""
    source = from_course(COURSE, COURSE.named(name)).solution
    source = re.sub(r"(?<!def )\b(ressemblance|est_heureux)\(", r"wrong_\1(", source)
    source += f"""
def wrong_ressemblance(g, i, j, c):
    return ressemblance(g, i, j, c) if c == {colour} else 1 - ressemblance(g, i, j, {colour})
def wrong_est_heureux(g, i, j, seuil):
    return wrong_ressemblance(g, i, j, g[i][j]) >= seuil
"""
    assert verdict_on(name, source).fault.flaw is Flaw.VALUE
