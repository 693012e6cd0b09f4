"""The judge of a lesson: it checks in the pupil's own kernel, explains, hints and lends."""

from collections import Counter
from dataclasses import replace
from functools import partial
from inspect import getsource
from pathlib import Path

from ..common.errors import fail_under_test, plain_errors
from ..common.french import suggestion
from ..common.message import HELP, NEUTRAL, Aside, Block, Code, Folded, Message
from . import handout, hints, lending, memory, report
from .checker import teacher
from .checker.check import Verdict, check
from .checker.feedback import Feedback
from .checker.model import Exercise, Function
from .checker.observe import observe
from .checker.repair import search
from .checker.sealed import file_name
from .course import lesson_name
from .hosts.scroll import InView
from .memory import State
from .stepping.failure import folded_steps
from .words import File, Request, callers_names, request_of

_hints_given: Counter[str] = Counter()


class Coach:
    def exercise(self, request: Request) -> Exercise:
        return exercise_for(request)

    def feedback(self, exercise: Exercise, request: Request, with_hints: bool) -> Feedback:
        if not exercise.cases:  # the module of a test only lends it
            handout.refuse(exercise.name)
        memory.meet(exercise)
        memory.verified.add(exercise.name)
        if request.forbidden is not None:
            memory.forbidden[exercise.name] = request.forbidden
        feedback = _feedback(memory.as_set(exercise), request.function, request.file)
        if not feedback.reussi:
            fail_under_test(feedback)
            feedback.add(InView())
            if with_hints and memory.gives_hints(request.namespace):
                feedback.add(*hints.unfolding(exercise))
        return feedback.show()

    def must_lend(self, exercise: Exercise, request: Request) -> bool:
        own, namespace = request.function, request.namespace
        _refuse_in_a_test(exercise, request)
        memory.meet(exercise)
        memory.lendable.add(exercise.name)
        state = memory.state(exercise, own)
        if own is None:
            lending.announce_recall(exercise)
        elif state is State.RIGHT:
            lending.lend_helpers(exercise, own, getattr(own, "__globals__", namespace))
        else:
            fail_under_test(f"{exercise.name} {lending.standing(exercise, own, state)}")
            lending.announce(exercise, own, state)
        lending.answered(exercise.name)
        return state is not State.RIGHT


def exercise_for(request: Request) -> Exercise:
    """From the teacher's file, from the sealed file of a test, or else from the course."""
    names, file, course = request.names, request.file, memory.course
    if file is None:
        file = next(
            (file_name(n) for n in names if n in memory.exam_exercises(request.namespace)), None
        )
    if file is not None:
        _refuse_if_not_packed(str(file), names)
        return teacher.load(file, names, course)
    for name in names:
        if exercise := course.find(name):
            return exercise
    handout.refuse_left_out(names)
    handout.refuse_unloaded(names)
    known = [exercise.name for exercise in course.exercises()]
    raise ValueError(
        f"Aucun exercice ne s'appelle « {names[0]} ».{suggestion(names[0], known)} "
        "Gardez à la fonction le nom que lui donne l'énoncé."
    )


def _refuse_if_not_packed(file: str, names: list[str]) -> None:
    """A handout's module holds its sealed files, so one that is missing is another handout's."""
    is_there = (teacher.PACKED / file).is_file() or Path(file).is_file()
    if file in map(file_name, names) and not is_there:
        handout.refuse(names[0])


def _refuse_in_a_test(exercise: Exercise, request: Request) -> None:
    """A test lends only what it lists: another function could be the answer by another name."""
    set_here = [
        exercise_for(request_of(name, None, request.namespace))
        for name in memory.exam_exercises(request.namespace)
    ]
    if exercise.exam or (set_here and not any(exercise.name in one.lent for one in set_here)):
        raise ValueError(f"Dans ce contrôle, le cours ne prête pas {exercise.name}.")


class _Outdated(Feedback):
    """Le résultat d'une vérification, pour une fonction que Python ne peut pas essayer."""

    def __init__(self, headline: str, lost: memory.Outdated) -> None:
        self.reussi = False
        Message.__init__(self, NEUTRAL, headline, [*report.remedy(lost)])


def outdated_notice(exercise: Exercise, function: object) -> Feedback | None:
    if lost := memory.outdated(exercise, function):
        words = lending.standing(exercise, function, lost.state)
        return _Outdated(f"`{exercise.name}` {words}.", lost)
    return None


def _feedback(exercise: Exercise, function: object, file: File) -> Feedback:
    if (notice := outdated_notice(exercise, function)) is not None:
        return notice
    verdict = check(
        exercise, partial(observe, exercise, function), partial(search, exercise, function)
    )
    memory.record_verdict(exercise, function, verdict.passed)
    feedback = Feedback(_with_other_lesson(verdict))
    if not verdict.written or verdict.gaps:
        return feedback
    # Tests that are only too weak have no failing call to replay.
    if not exercise.exam and not exercise.judge_all:
        feedback.add(*folded_steps(verdict, function, file))
    # The kernel cannot see a cell that was edited and not run.
    if memory.is_from_an_earlier_cell(function) and (text := _text_of(function)):
        summary = "Vous l'avez modifiée ? Exécutez d'abord sa cellule. Voir le code vérifié"
        feedback.add(Folded(summary, [Code(text)]))
    return feedback


def _with_other_lesson(verdict: Verdict) -> Verdict:
    """A pupil may call what they wrote last week, which this kernel has never seen."""
    fault = verdict.fault
    if not fault or not (error := fault.call.error) or error.kind != "NameError":
        return verdict
    called = memory.course.find(error.cause.rpartition(" ")[2])
    if not called or called.lesson >= verdict.exercise.lesson:
        return verdict
    explanation = (
        f"`{called.name}` vient de la {lesson_name(called.lesson)}, et ce notebook ne la reprend "
        "pas. Recopiez-la au-dessus de votre fonction, ou passez-vous-en. (NameError)"
    )
    call = fault.call._replace(error=replace(error, explanation=explanation))
    return verdict._replace(fault=fault._replace(call=call))


def _text_of(function: object) -> str:
    try:
        return getsource(own).rstrip() if (own := memory.pupils_function(function)) else ""
    except OSError:
        return ""


@plain_errors
def indice(fonction: Function | str, fichier: File = None) -> Message:
    """Donne un indice de plus à chaque appel, du coup de pouce à la fonction à compléter."""
    request = request_of(fonction, fichier, callers_names())
    exercise = exercise_for(request)
    if not exercise.cases:
        handout.refuse(exercise.name)
    known = hints.hints_of(exercise) if memory.gives_hints(request.namespace) else []
    if not known:
        return Message(NEUTRAL, f"Il n'y a pas d'indice pour `{exercise.name}`.").show()
    _hints_given[exercise.name] = given = min(_hints_given[exercise.name] + 1, len(known))
    blocks: list[Block] = []
    for rank, (sentence, *outline) in enumerate(known[:given], 1):
        blocks += [f"{rank}. {sentence}", *outline]
    if given < len(known):
        blocks.append(Aside("Exécutez à nouveau cette cellule pour obtenir l'indice suivant."))
    else:
        blocks.append(Aside("C'est le dernier. Vous pouvez aussi continuer, et revenir plus tard."))
    return Message(HELP, f"Indice {given} sur {len(known)} pour `{exercise.name}`", blocks).show()
