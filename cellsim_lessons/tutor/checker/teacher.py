"""Reads a teacher's own exercise from one small Python file: see docs/exercice-perso.md."""

import ast
import linecache
import os
import re
import sys
from collections.abc import Container, Mapping, Sequence
from contextlib import redirect_stdout
from functools import partial
from importlib import import_module
from inspect import cleandoc, getdoc, signature
from io import StringIO
from pathlib import Path
from textwrap import dedent
from types import ModuleType
from typing import Any

from ...common.files import as_path, read_bytes
from ...common.french import brief
from ...common.text import text_of, without_lookalikes
from ..assignment import Assignment, Question, assigned
from ..course import Course
from ..guard import Guarded
from ..guard.explain import explained
from ..notebook.needs import names_needed, needed, with_fillers
from ..notebook.statements import read_code
from . import forbidden
from .cases import SIMPLE, cases_of
from .check import check
from .fault import altered, first_fault
from .given import cited_constants, lesson_function, palette_constants
from .model import Exercise, Mistake
from .observe import observe, record
from .sealed import check_format, unseal
from .settings import USE_A_NOTEBOOK, settings
from .values import is_literal

FORMAT = 3
PACKED = Path(__file__).resolve().with_name("packed")  # sealed files, in the module for Capytale
_MODULE = "<exercice>"
_DRAWS = 30  # enough for a coin to fall both ways
_STRING_OR_CODE = re.compile(
    r"""(?s)(?P<kept>#[^\n]*|("{3}|'{3}|"|')(?:\\.|[^\\])*?\2)|(?P<code>[^#"']+)"""
)


def load(file: str | os.PathLike[str], names: Sequence[str], course: Course) -> Exercise:
    """The exercise in `file`, for a pupil's function that goes by one of `names`."""
    packed = PACKED / as_path(file).name
    found = read(packed if packed.is_file() else file, course)
    if found.exercise.name not in names:
        raise ValueError(
            f"« {as_path(file).name} » vérifie la fonction « {found.exercise.name} », "
            f"pas « {names[0]} ». Gardez à la fonction le nom que lui donne l'énoncé."
        )
    return found.exercise


def read(file: str | os.PathLike[str], course: Course) -> Assignment:
    """Reads a teacher's file, or a sealed one, whose assignment then has no solution."""
    path = as_path(file)
    content = read_bytes(path)
    try:
        source = _python(text_of(content))
        namespace = _run(source, f"<{path.name}>")
        check_format(namespace.get("FORMAT", FORMAT), FORMAT)
        if "SCELLE" in namespace:
            return assigned(unseal(namespace["SCELLE"], course))
        given = settings(source, namespace)
        functions = _lesson_functions(given["RAPPEL"], course)
        recalled = _recalled(given["RAPPEL"], functions, course)
        namespace.update(recalled)
        exercise = _exercise(given, namespace, course)
        handed = [*_given(source, namespace, given, exercise), *functions.values()]
        _try_out(exercise)
        return assigned(exercise)._replace(
            statement=cleandoc(given["ENONCE"]),
            solution=_solution(source, exercise, recalled),
            given="\n".join(handed),
            starter=_starter(exercise, given["DEBUT"]) if given["DEBUT"].strip() else "",
            questions=tuple(
                Question(rank, asked) if isinstance(asked, str) else Question(rank, *asked)
                for rank, asked in enumerate(given["QUESTIONS"], 1)
            ),
            file=path,
            is_priced="POINTS" in namespace,
        )
    except ValueError as error:
        raise ValueError(f"Dans « {path} » : {error}") from None


def _python(source: str) -> str:
    """Code pasted from a web page is mended where Python refuses it, but never its strings."""
    try:
        ast.parse(source)
    except SyntaxError:
        return _STRING_OR_CODE.sub(
            lambda m: without_lookalikes(m["code"] or "") or m["kept"] or "", source
        )
    return source


def _run(source: str, filename: str, names: Mapping[str, object] = {}) -> dict[str, Any]:
    linecache.cache[filename] = (len(source), None, source.splitlines(True), filename)
    sys.modules[_MODULE] = module = ModuleType(_MODULE)  # `dataclass` looks for it there
    vars(module).update(names)
    try:
        exec(compile(source, filename, "exec", dont_inherit=True), vars(module))
    except (Exception, SystemExit) as error:
        raise explained(error, [filename]) from None
    finally:
        sys.modules.pop(_MODULE, None)
    return vars(module)


def _engines(recall: Sequence[str], course: Course) -> tuple[str, ...]:
    """The functions of the kit that RAPPEL allows, such as `evoluer`."""
    public = dir(import_module(course.kit.package))
    return tuple(name for name in recall if name in course.kit.solves and name in public)


def _lesson_functions(recall: Sequence[str], course: Course) -> dict[str, str]:
    """The code of the functions of RAPPEL that a lesson gives ready made."""
    others = [n for n in recall if n not in course.kit.solves and not course.find(n)]
    return {name: code for name in others if (code := lesson_function(course, name))}


def _recalled(
    recall: Sequence[str], functions: Mapping[str, str], course: Course
) -> dict[str, Any]:
    """Each function of RAPPEL, by name."""
    found = {}
    for name in recall:
        if name in functions:
            found[name] = _run(functions[name], f"<{name}>")[name]
        elif name in _engines(recall, course):
            found[name] = getattr(import_module(course.kit.package), name)
        else:
            found[name] = course.named(name).reference
    return found


def _exercise(given: dict[str, Any], namespace: dict[str, Any], course: Course) -> Exercise:
    reference = given["EXERCICE"]
    if reference.__globals__ is not namespace or reference.__name__ not in namespace:
        raise ValueError("EXERCICE doit être une fonction définie dans ce fichier avec def.")
    if not getdoc(reference):
        raise ValueError(
            f"Il manque à {reference.__name__} sa docstring : une phrase entre triples "
            "guillemets, sous la ligne def, que l'élève recevra."
        )
    if reference.__name__ in given["RAPPEL"]:
        raise ValueError(f"RAPPEL ne peut pas prêter {reference.__name__}, qui est l'exercice.")
    for parameter in signature(reference).parameters.values():
        if parameter.kind is not parameter.POSITIONAL_OR_KEYWORD:
            raise ValueError("La fonction doit avoir des paramètres simples, sans * ni /.")
        if parameter.default is not parameter.empty and not is_literal(parameter.default):
            raise ValueError(f"Une valeur par défaut ne peut contenir que {SIMPLE}.")
    cases, secrets = cases_of(given, reference)
    return Exercise(
        reference,
        cases + secrets,
        given["INDICES"],
        [Mistake(*mistake) for mistake in given["ERREURS"]],
        points=given["POINTS"],
        bonus=given["BONUS"],
        in_place=given["EN_PLACE"],
        free_arguments=given["ARGUMENTS_LIBRES"],
        unordered=given["ORDRE_LIBRE"],
        forbidden=forbidden.checked(given["INTERDITS"]),
        palette=given["PALETTE"] or None,
        secret=len(secrets),
        kit=course.kit,
        lent={name: namespace[name] for name in given["RAPPEL"] if course.find(name)},
        may_use=_engines(given["RAPPEL"], course),
    )


def _given(
    source: str, names: dict[str, Any], given: dict[str, Any], exercise: Exercise
) -> list[str]:
    """The constants that the pupil needs. A setting is never one of them."""
    statements = with_fillers(read_code(source).statements)
    hidden = {name for name in given if names.get(name) is given[name]}
    hidden |= {"FORMAT", *exercise.parameters}
    own = {name: value for name, value in names.items() if name not in hidden}
    text = f"{getdoc(exercise.reference)}\n{given['ENONCE']}"
    cited = cited_constants(text, statements, own, names_needed(statements, [exercise.name]))
    return [*palette_constants(exercise.palette, names), *cited]


def _solution(source: str, exercise: Exercise, recalled: dict[str, Any]) -> str:
    """The function and the statements of its file that it needs, as running them proves."""
    statements = read_code(source).statements
    free = with_fillers([s for s in statements if not s.reads & {"CAS", "CAS_SECRETS"}])
    evident = {s.rank for s in needed(free, [exercise.name], given=recalled)}
    evident |= {s.rank for s in statements if s.imports_everything}

    def code(ranks: Container[int]) -> str:
        by_line = {s.first_line: s.text for s in statements if s.rank in ranks}  # for `a; b`
        return "\n\n\n".join(by_line.values())

    def works(ranks: Container[int]) -> bool:
        try:
            with redirect_stdout(StringIO()):
                function = _run(code(ranks), "<solution>", recalled)[exercise.name]
            return not first_fault(exercise, record(Guarded(function), exercise.cases, 1))
        except (KeyError, ValueError):
            return False

    if works(evident):
        return code(evident)
    # Its data is filled in a way that names do not show, such as by a call.
    kept = {s.rank for s in statements}
    for rank in sorted(kept - evident, reverse=True):
        if works(kept - {rank}):
            kept.remove(rank)
    return code(kept)


def _starter(exercise: Exercise, code: str) -> str:
    """DEBUT is the whole function, or only its body."""
    code = dedent(code).strip("\n").rstrip()
    if not re.search(r"(?m)^def ", code):
        code = exercise.with_body(code)
    try:
        namespace = _run(code, "<DEBUT>")
    except ValueError as error:
        raise ValueError(f"Python doit pouvoir exécuter DEBUT. {error}") from None
    if not callable(function := namespace.get(exercise.name)):
        raise ValueError(f"DEBUT doit définir la fonction : def {exercise.heading}:")
    if check(exercise, partial(observe, exercise, function)).passed:
        raise ValueError("DEBUT réussit déjà tous les essais : l'élève n'aurait rien à écrire.")
    return code


def _try_out(exercise: Exercise) -> None:
    """The reference must pass its own exercise, and each mistake fail it."""
    if breach := forbidden.used_by(exercise.reference, exercise.forbidden, exercise.lent):
        why = breach.explanation.replace("`", "")
        raise ValueError(f"Votre propre fonction ne respecte pas INTERDITS. {why}")
    may_draw = forbidden.used_by(exercise.reference, ["random"])
    seen = record(Guarded(exercise.reference), exercise.cases, _DRAWS if may_draw else 2)
    for rank, (case, calls) in enumerate(zip(exercise.cases, seen, strict=False), 1):
        where = f"Sur l'essai n° {rank} de CAS, votre fonction"
        if rank > len(exercise.cases) - exercise.secret:
            where = f"Sur l'essai {brief(case)} de CAS_SECRETS, votre fonction"
        if calls[-1].error:
            raise ValueError(f"{where} échoue. {calls[-1].error}")
        first = calls[0]
        if not is_literal((first.value, first.after)):
            raise ValueError(
                f"{where} donne {brief(first.value)}. Un résultat ne contient que {SIMPLE}. "
                f"{USE_A_NOTEBOOK}"
            )
        if any(call[:2] != first[:2] for call in calls):
            raise ValueError(f"{where} ne répond pas deux fois pareil. {USE_A_NOTEBOOK}")
        if altered(exercise, case, first) is not None:
            raise ValueError(
                f"{where} modifie un argument. Avec EN_PLACE = True, l'élève doit modifier le "
                "premier ; avec ARGUMENTS_LIBRES = True, il fait comme il veut."
            )
        if first.shared_rows:
            raise ValueError(f"{where} répète la même ligne, comme le fait [[0] * n] * n.")
    if not exercise.in_place and all(calls[0].value is None for calls in seen):
        raise ValueError(
            f"Votre fonction ne renvoie jamais rien : lui manque-t-il un return ? {USE_A_NOTEBOOK}"
        )
    if first_fault(exercise, seen):
        raise ValueError(f"Votre fonction ne répond pas toujours pareil. {USE_A_NOTEBOOK}")
    for mistake in exercise.mistakes:
        wrong = record(Guarded(mistake.examples[0]), exercise.cases, 1)
        if not is_literal([call[:2] for [call] in wrong]):
            raise ValueError(f"L'erreur « {mistake.name} » ne doit renvoyer que {SIMPLE}.")
        if not first_fault(exercise, wrong):
            raise ValueError(
                f"L'erreur « {mistake.name} » réussit tous les essais : ajoutez à CAS un essai "
                "qui la révèle."
            )
