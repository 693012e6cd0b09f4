"""Every exercise, against right answers and against each mistake that it claims to name."""

import re
from collections import Counter
from dataclasses import replace
from functools import cache, partial

import pytest
from mutants import answers, lesson_names, on_random_inputs, right_answers
from pupil import run

from cellsim_lessons.classroom.handout.assignments import assignments_of
from cellsim_lessons.course import COURSE
from cellsim_lessons.course.notions import NOTIONS
from cellsim_lessons.tutor.checker import diagnose, signs
from cellsim_lessons.tutor.checker.check import check
from cellsim_lessons.tutor.checker.feedback import Feedback
from cellsim_lessons.tutor.checker.mistakes import common_mistakes
from cellsim_lessons.tutor.checker.observe import RUNAWAYS, Observation, observe, record
from cellsim_lessons.tutor.checker.source import sources
from cellsim_lessons.tutor.checker.work import allowances
from cellsim_lessons.tutor.guard import Guarded

EXERCISES = COURSE.exercises()
each_exercise = pytest.mark.parametrize("exercise", EXERCISES, ids=lambda e: f"{e.lesson}-{e.name}")
# Each is a pupil's code, under a comment that names its mistake.
WRONG = [source for module in COURSE.modules for source in answers(module).get("WRONG", ())]
SIGNS = sorted({mistake.sign for e in EXERCISES for mistake in e.mistakes} - {""})


def verdict_on(exercise, calls, mistakes=()):
    """For the course's own functions, which a pupil's check would refuse as borrowed.

    No pupil wrote their source, so the signs of `mistakes` are granted. Signs are tested on WRONG.
    """
    granted = tuple(mistake.sign for mistake in [*mistakes, *common_mistakes(exercise)])
    return check(exercise, lambda lend: Observation(calls, signs=granted))


def calls_of(exercise, function, draws=None):
    return record(Guarded(function), exercise.cases, draws or exercise.draws)


def calls_of_example(exercise, example):
    """The diagnosis runs the examples too, so its cache saves running each of them twice."""
    if exercise.draws > 1:
        return record(Guarded(example), exercise.cases, exercise.draws, allowances(exercise))
    by_case = []
    for rank in range(len(exercise.cases)):
        by_case.append(diagnose.calls_of_example(exercise, example, rank))
        if (error := by_case[-1][-1].error) and error.kind in RUNAWAYS:
            break
    return by_case


@cache
def observed(source):
    exercise = COURSE.named(source.partition("def ")[2].partition("(")[0])
    function = run(source, dict(lesson_names(exercise.lesson)))[exercise.name]
    return exercise, observe(exercise, function)


def mistake_in(source, **changes):
    exercise, seen = observed(source)
    return check(exercise, lambda lend: seen._replace(**changes)).mistake


def shows(exercise, function, sign):
    trees = [source.tree for source in sources(function, exercise.lent).values()]
    assert trees
    return bool(signs.read(trees, exercise.parameters, [sign]))


def test_names_are_unique_across_the_course():
    assert [name for name, n in Counter(e.name for e in EXERCISES).items() if n > 1] == []


@each_exercise
def test_the_reference_agrees_with_the_corrige(exercise):
    """The corrigé gives the expected results here, on the cases and on random inputs."""
    corrige = right_answers(exercise)["corrigé"]
    corrige.__globals__.update(exercise.lent)
    judged = [replace(exercise, reference=corrige)]
    if not exercise.judge_all:  # pupils write tests there, and the cases are functions
        assert exercise.inputs, "give the exercise its `inputs`"
        judged.append(on_random_inputs(judged[0], 10))
    for by_the_corrige in judged:
        verdict = verdict_on(by_the_corrige, calls_of(by_the_corrige, exercise.reference))
        assert verdict.passed, Feedback(verdict)


@each_exercise
def test_a_differently_written_answer_passes(exercise):
    answer = right_answers(exercise)["second answer"]
    verdict = check(exercise, partial(observe, exercise, answer))
    assert verdict.passed, Feedback(verdict)


def with_its_exercise(source):
    """A test's id, which `-k` finds by the exercise's name."""
    return "-".join([*re.findall(r"(?m)^def (\w+)", source), source.split("\n")[1]])


@pytest.mark.parametrize("source", WRONG, ids=with_its_exercise)
def test_a_mistake_is_named_only_if_the_source_shows_its_sign(source):
    mistake = mistake_in(source)
    assert mistake and source.startswith(f"\n# {mistake.name}\n")
    assert mistake.sign
    unshown = mistake_in(source, signs=())
    assert unshown is None or unshown.sign != mistake.sign


def test_each_sign_is_shown_by_a_wrong_answer():
    common = {
        mistake.sign for mistake in common_mistakes(EXERCISES[0]) if "#unused" not in mistake.sign
    }
    shown = {mistake.sign for mistake in map(mistake_in, WRONG) if mistake}
    assert {*SIGNS, *common} - shown == set(), "add one to WRONG, in tests/answers"


@pytest.mark.parametrize("sign", SIGNS)
def test_some_right_answer_does_not_show_the_sign(sign):
    """A sign that every source shows is evidence of nothing."""
    concerned = [e for e in EXERCISES if any(mistake.sign == sign for mistake in e.mistakes)]
    assert not all(shows(e, f, sign) for e in concerned for f in right_answers(e).values())


@each_exercise
def test_each_mistake_is_named_and_drawn(exercise):
    assert exercise.mistakes or exercise.judge_all
    for mistake in exercise.mistakes:
        assert mistake.examples, mistake.name
        for example in mistake.examples:
            verdict = verdict_on(exercise, calls_of_example(exercise, example), [mistake])
            feedback = Feedback(verdict)
            assert verdict.mistake and verdict.mistake.name == mistake.name, (
                mistake.name,
                feedback,
            )
            assert f"{exercise.name}(" in str(feedback)
            assert f"{exercise.name}(" in feedback._repr_html_()


@each_exercise
def test_junk_is_refused_with_feedback(exercise):
    for junk in [None, "<b>", -7.5, [], [[]], [[0], [1, 2]], [(9, 9)], {(0, "a")}, {1: 2}, len]:
        calls = calls_of(exercise, lambda *case, junk=junk: junk, draws=1)
        feedback = Feedback(verdict_on(exercise, calls))
        assert not feedback.reussi, junk
        assert "'<b>'" not in feedback._repr_html_()


@each_exercise
def test_there_are_hints_and_a_docstring(exercise):
    assert len(exercise.hints) >= 3
    assert exercise.reference.__doc__


def test_the_bonuses_of_a_lesson_make_up_for_one_exercise_at_most():
    for lesson in {exercise.lesson for exercise in EXERCISES}:
        assert sum(e.points for e in COURSE.of_lesson(lesson) if e.bonus) <= 1


@each_exercise
def test_its_notions_exist(exercise):
    assert {*exercise.notions, *exercise.defines} <= NOTIONS.keys()


@pytest.mark.parametrize(
    ("asked", "notions"),
    [
        ("tour", "grid city around neighbours likeness happy"),
        ("tour est_heureux", "grid city around neighbours likeness"),  # a statement defines happy
        ("grille_au_hasard", "grid life"),  # from its palette
        ("ajouter_bordure", "life"),
        ("controle-schelling", "grid city around neighbours likeness happy"),
        ("controle-vie", "grid life around conway dead_edges evolve"),
    ],
)
def test_the_rappel_gives_what_the_statements_need(asked, notions):
    assignments = [one for name in asked.split() for one in assignments_of(COURSE, name)]
    assert COURSE.recalled(assignments) == [NOTIONS[name] for name in notions.split()]


@pytest.mark.parametrize(
    ("settings", "notions"),
    [
        ("ENONCE = 'Les voisins heureux de la grille.'", ""),
        ("PALETTE = 'ville'", "grid city"),
        ("PALETTE = 'vie'; RAPPEL = ['voisines']", "grid life around"),
        ("RAPPEL = ['etat_suivant']", "around conway"),
    ],
)
def test_a_teachers_file_gets_the_notions_of_its_palette_and_rappel(tmp_path, settings, notions):
    code = "def double(x):\n    'Renvoie 2 x.'\n    return 2 * x\nEXERCICE = double\nCAS = [1]\n"
    (tmp_path / "double.py").write_text(code + settings, encoding="utf-8")
    recalled = COURSE.recalled(assignments_of(COURSE, str(tmp_path)))
    assert recalled == [NOTIONS[name] for name in notions.split()]
