"""Reads a teacher's own exercise from one small Python file: see docs/exercice-perso.md."""

import ast
import linecache
import os
import re
from collections.abc import Sequence
from functools import partial
from inspect import cleandoc, getdoc, signature
from pathlib import Path
from textwrap import dedent
from typing import Any

from ...common.files import as_path, read_bytes
from ...common.french import brief, plural
from ...common.text import text_of, without_lookalikes
from ..assignment import Assignment, Question, assigned
from ..course import Course
from ..guard import Guarded
from ..guard.explain import explained
from ..notebook.needs import needed, with_fillers
from ..notebook.statements import read_code
from . import forbidden
from .check import check
from .fault import altered, first_fault
from .model import Case, Exercise, Function, Mistake
from .observe import observe, record
from .sealed import check_format, unseal
from .settings import settings
from .values import plain

FORMAT = 3
PACKED = Path(__file__).resolve().with_name("packed")  # sealed files, in the module for Capytale
_MAX_CASES = 1000
_STRING_OR_CODE = re.compile(
    r"""(?s)(?P<kept>#[^\n]*|("{3}|'{3}|"|')(?:\\.|[^\\])*?\2)|(?P<code>[^#"']+)"""
)
_SIMPLE = "des nombres, des textes, des listes, des tuples, des ensembles ou des dictionnaires"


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
        exercise = _exercise(given, namespace, course)
        _try_out(exercise)
        return assigned(exercise)._replace(
            statement=cleandoc(given["ENONCE"]),
            solution=_solution(source, exercise),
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


def _run(source: str, filename: str) -> dict[str, Any]:
    linecache.cache[filename] = (len(source), None, source.splitlines(True), filename)
    namespace: dict[str, Any] = {"__name__": "exercice"}
    try:
        exec(compile(source, filename, "exec", dont_inherit=True), namespace)
    except (Exception, SystemExit) as error:
        raise explained(error, [filename]) from None
    return namespace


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
            raise ValueError(f"Une valeur par défaut ne peut contenir que {_SIMPLE}.")
    lent = {name: course.named(name).reference for name in given["RAPPEL"]}
    namespace.update(lent)
    cases, secrets = _cases("CAS", given["CAS"], reference), []
    if given["CAS_SECRETS"]:
        secrets = _cases("CAS_SECRETS", given["CAS_SECRETS"], reference)
        if not (secrets := [case for case in secrets if case not in cases]):
            raise ValueError("Tous les essais de CAS_SECRETS sont dans CAS, que l'élève reçoit.")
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
        lent=lent,
    )


def _cases(setting: str, given: Sequence[Any], reference: Function) -> list[Case]:
    parameters = signature(reference).parameters.values()
    fewest, most = sum(p.default is p.empty for p in parameters), len(parameters)
    if not 0 < len(given) <= _MAX_CASES:
        raise ValueError(f"{setting} doit contenir de 1 à {_MAX_CASES} essais, pas {len(given)}.")
    cases = []
    for rank, case in enumerate(given, 1):
        is_alone = not isinstance(case, tuple) or (most == 1 and not fewest <= len(case) <= most)
        if is_alone and fewest <= 1 <= most:
            case = (case,)
        if not isinstance(case, tuple) or not fewest <= len(case) <= most:
            least = f"{fewest} à " if fewest < most else ""
            raise ValueError(
                f"L'essai n° {rank} de {setting} doit être un tuple de "
                f"{least}{plural(most, 'argument')}, entre "
                f"parenthèses, pas {brief(case)}."
            )
        if not is_literal(case) or plain(case) != case:
            raise ValueError(f"L'essai n° {rank} de {setting} ne peut contenir que {_SIMPLE}.")
        cases.append(case)
    return cases


def _solution(source: str, exercise: Exercise) -> str:
    """The function, and the statements of its file that bind or fill what it uses."""
    statements = read_code(source).statements
    statements = with_fillers([s for s in statements if not s.reads & {"CAS", "CAS_SECRETS"}])
    kept = needed(statements, [exercise.name], given=exercise.lent)
    texts = [s.text for s in statements if s in kept or s.imports_everything]
    return "\n\n\n".join(dict.fromkeys(texts))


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


def is_literal(value: object) -> bool:
    """Whether `value` can be written as Python source and read back, as a seal requires."""
    try:
        ast.literal_eval(ascii(value))
    except (SyntaxError, ValueError):
        return False
    return True


def _try_out(exercise: Exercise) -> None:
    """The reference must pass its own exercise, and each mistake fail it."""
    if breach := forbidden.used_by(exercise.reference, exercise.forbidden, exercise.lent):
        why = breach.explanation.replace("`", "")
        raise ValueError(f"Votre propre fonction ne respecte pas INTERDITS. {why}")
    seen = record(Guarded(exercise.reference), exercise.cases, 2)
    for rank, (case, calls) in enumerate(zip(exercise.cases, seen, strict=False), 1):
        where = f"Sur l'essai n° {rank} de CAS, votre fonction"
        if rank > len(exercise.cases) - exercise.secret:
            where = f"Sur l'essai {brief(case)} de CAS_SECRETS, votre fonction"
        if calls[-1].error:
            raise ValueError(f"{where} échoue. {calls[-1].error}")
        first, second = calls
        if not is_literal((first.value, first.after)):
            raise ValueError(
                f"{where} donne {brief(first.value)}. Un résultat ne contient que {_SIMPLE}."
            )
        if first[:2] != second[:2]:
            raise ValueError(f"{where} ne répond pas deux fois pareil : le hasard est exclu.")
        if altered(exercise, case, first) is not None:
            raise ValueError(
                f"{where} modifie un argument. Avec EN_PLACE = True, l'élève doit modifier le "
                "premier ; avec ARGUMENTS_LIBRES = True, il fait comme il veut."
            )
        if first.shared_rows:
            raise ValueError(f"{where} répète la même ligne, comme le fait [[0] * n] * n.")
    if not exercise.in_place and all(calls[0].value is None for calls in seen):
        raise ValueError("Votre fonction ne renvoie jamais rien : il lui manque un return.")
    if first_fault(exercise, seen):
        raise ValueError("Votre fonction ne répond pas toujours pareil : le hasard est exclu.")
    for mistake in exercise.mistakes:
        wrong = record(Guarded(mistake.examples[0]), exercise.cases, 1)
        if not is_literal([call[:2] for [call] in wrong]):
            raise ValueError(f"L'erreur « {mistake.name} » ne doit renvoyer que {_SIMPLE}.")
        if not first_fault(exercise, wrong):
            raise ValueError(
                f"L'erreur « {mistake.name} » réussit tous les essais : ajoutez à CAS un essai "
                "qui la révèle."
            )
