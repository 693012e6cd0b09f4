"""Reads a teacher's own exercise from one small Python file: see docs/exercice-perso.md."""

import ast
import linecache
import os
import re
from collections.abc import Sequence
from inspect import cleandoc, getdoc, signature
from pathlib import Path
from types import FunctionType
from typing import Any, NamedTuple

from ..common.files import as_path, read_bytes
from ..common.french import brief, folded, plural, suggestion
from ..common.text import text_of, without_lookalikes
from ..display.palette import PALETTES
from ..guard import Guarded
from ..guard.explain import explained
from .judge import first_fault
from .model import Case, Exercise, Function, Mistake
from .observe import SECONDS_PER_CALL, record
from .sealed import FORMAT, Course, check_format, unseal
from .values import plain

PACKED = Path(__file__).with_name("packed")  # sealed files, in the module for Capytale
_MAX_CASES = 1000
_STRING_OR_CODE = re.compile(
    r"""(?s)(?P<kept>#[^\n]*|("{3}|'{3}|"|')(?:\\.|[^\\])*?\2)|(?P<code>[^#"']+)"""
)
_SIMPLE = "des nombres, des textes, des listes, des tuples, des ensembles ou des dictionnaires"
# Each setting's type, default, and how a message says what it holds.
_SETTINGS: dict[str, tuple[Any, Any, str]] = {
    "EXERCICE": (FunctionType, None, "le nom de votre fonction, sans guillemets ni parenthèses"),
    "CAS": (list | tuple, None, "la liste des essais, chacun étant le tuple des arguments"),
    "INDICES": (list | tuple, (), "une liste de textes"),
    "ENONCE": (str, "", "un texte"),
    "ERREURS": (list | tuple, (), "une liste de triplets (nom, explication, fonction fautive)"),
    "POINTS": (int | float, 1, "un nombre de points, plus grand que 0 et d'au plus 100"),
    "BONUS": (bool, False, "True ou False"),
    "PALETTE": (str, "", " ou ".join(f'"{name}"' for name in PALETTES)),
    "EN_PLACE": (bool, False, "True ou False"),
    "ORDRE_LIBRE": (bool, False, "True ou False"),
    "RAPPEL": (list | tuple, (), "une liste de noms d'exercices du cours, entre guillemets"),
}


class TeacherFile(NamedTuple):
    path: Path
    exercise: Exercise
    statement: str = ""
    source: str = ""  # empty when the file is sealed


def load(file: str | os.PathLike[str], names: Sequence[str], course: Course) -> Exercise:
    """The exercise in `file`, for a pupil's function that goes by one of `names`."""
    packed = PACKED / as_path(file).name
    found = read(packed if packed.is_file() else file, course)
    if found.exercise.name not in names:
        raise ValueError(
            f"« {found.path.name} » vérifie la fonction « {found.exercise.name} », "
            f"pas « {names[0]} ». Gardez à la fonction le nom que lui donne l'énoncé."
        )
    return found.exercise


def read(file: str | os.PathLike[str], course: Course) -> TeacherFile:
    path = as_path(file)
    content = read_bytes(path)
    try:
        source = _python(text_of(content))
        namespace = _run(source, f"<{path.name}>")
        check_format(namespace.get("FORMAT", FORMAT))
        if "SCELLE" in namespace:
            return TeacherFile(path, unseal(namespace["SCELLE"], course))
        exercise = _exercise(namespace, course)
        _try_out(exercise)
        return TeacherFile(path, exercise, cleandoc(_setting(namespace, "ENONCE")), source)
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


def _setting(namespace: dict[str, Any], name: str) -> Any:
    kind, default, meaning = _SETTINGS[name]
    if name not in namespace and default is None:
        raise ValueError(f"Il manque {name}, qui donne {meaning}.")
    value = namespace.get(name, default)
    if (
        not isinstance(value, kind)
        or (name in ("INDICES", "RAPPEL") and not all(isinstance(item, str) for item in value))
        or (name == "ERREURS" and not all(map(_is_mistake, value)))
        or (name == "POINTS" and (isinstance(value, bool) or not 0 < value <= 100))
        or (name == "PALETTE" and value not in ("", *PALETTES))
    ):
        raise ValueError(f"{name} doit être {meaning}, pas {brief(value)}.")
    return value


def _is_mistake(item: object) -> bool:
    match item:
        case [str(), str(), example]:
            return callable(example)
    return False


def _exercise(namespace: dict[str, Any], course: Course) -> Exercise:
    _refuse_misspelt(namespace)
    settings = {name: _setting(namespace, name) for name in _SETTINGS}
    reference = settings["EXERCICE"]
    if reference.__globals__ is not namespace or reference.__name__ not in namespace:
        raise ValueError("EXERCICE doit être une fonction définie dans ce fichier avec def.")
    if not getdoc(reference):
        raise ValueError(
            f"Il manque à {reference.__name__} sa docstring : une phrase entre triples "
            "guillemets, sous la ligne def, que l'élève recevra."
        )
    if reference.__name__ in settings["RAPPEL"]:
        raise ValueError(f"RAPPEL ne peut pas prêter {reference.__name__}, qui est l'exercice.")
    lent = {name: course(name).reference for name in settings["RAPPEL"]}
    namespace.update(lent)
    return Exercise(
        reference,
        _cases(settings["CAS"], reference),
        settings["INDICES"],
        [Mistake(*mistake) for mistake in settings["ERREURS"]],
        points=settings["POINTS"],
        bonus=settings["BONUS"],
        in_place=settings["EN_PLACE"],
        unordered=settings["ORDRE_LIBRE"],
        palette=settings["PALETTE"] or None,
        lent=lent,
    )


def _refuse_misspelt(namespace: dict[str, Any]) -> None:
    """Only slips that cannot be a constant of the teacher's own: POINT, ÉNONCÉ, INDICE."""
    absent = [name for name in _SETTINGS if name not in namespace]
    for name, value in namespace.items():
        near = [s for s in absent if folded(name).rstrip("s") == folded(s).rstrip("s")]
        if near and name.isupper() and not callable(value):
            raise ValueError(f"{name} n'est pas un réglage.{suggestion(name, near)}")


def _cases(given: Sequence[Any], reference: Function) -> list[Case]:
    parameters = signature(reference).parameters.values()
    if any(p.kind is not p.POSITIONAL_OR_KEYWORD or p.default is not p.empty for p in parameters):
        raise ValueError(
            "La fonction doit avoir des paramètres simples, sans * ni valeur par défaut."
        )
    if not 0 < len(given) <= _MAX_CASES:
        raise ValueError(f"CAS doit contenir de 1 à {_MAX_CASES} essais, pas {len(given)}.")
    cases = []
    for rank, case in enumerate(given, 1):
        if len(parameters) == 1 and not (isinstance(case, tuple) and len(case) == 1):
            case = (case,)
        if not isinstance(case, tuple) or len(case) != len(parameters):
            raise ValueError(
                f"L'essai n° {rank} de CAS doit être un tuple de "
                f"{plural(len(parameters), 'argument')}, entre parenthèses, pas {brief(case)}."
            )
        if not _is_literal(case) or plain(case) != case:
            raise ValueError(f"L'essai n° {rank} de CAS ne peut contenir que {_SIMPLE}.")
        cases.append(case)
    return cases


def _is_literal(value: object) -> bool:
    """Whether it can be sealed."""
    try:
        ast.literal_eval(ascii(value))
    except (SyntaxError, ValueError):
        return False
    return True


def _try_out(exercise: Exercise) -> None:
    """The reference must pass its own exercise, and each mistake fail it."""
    seen = record(Guarded(exercise.reference, SECONDS_PER_CALL), exercise.cases, 2)
    for rank, (case, calls) in enumerate(zip(exercise.cases, seen, strict=False), 1):
        where = f"Sur l'essai n° {rank} de CAS, votre fonction"
        if calls[-1].error:
            raise ValueError(f"{where} échoue. {calls[-1].error}")
        first, second = calls
        if not _is_literal((first.value, first.after)):
            raise ValueError(
                f"{where} donne {brief(first.value)}. Un résultat ne contient que {_SIMPLE}."
            )
        if first[:2] != second[:2]:
            raise ValueError(f"{where} ne répond pas deux fois pareil : le hasard est exclu.")
        if first.after[exercise.in_place :] != case[exercise.in_place :]:
            raise ValueError(
                f"{where} modifie un argument. Seul le premier peut l'être, avec EN_PLACE = True."
            )
        if first.shared_rows:
            raise ValueError(f"{where} répète la même ligne, comme le fait [[0] * n] * n.")
    if not exercise.in_place and all(calls[0].value is None for calls in seen):
        raise ValueError("Votre fonction ne renvoie jamais rien : il lui manque un return.")
    if first_fault(exercise, seen):
        raise ValueError("Votre fonction ne répond pas toujours pareil : le hasard est exclu.")
    for mistake in exercise.mistakes:
        wrong = record(Guarded(mistake.examples[0], SECONDS_PER_CALL), exercise.cases, 1)
        if not _is_literal([call[:2] for [call] in wrong]):
            raise ValueError(f"L'erreur « {mistake.name} » ne doit renvoyer que {_SIMPLE}.")
        if not first_fault(exercise, wrong):
            raise ValueError(
                f"L'erreur « {mistake.name} » réussit tous les essais : ajoutez à CAS un essai "
                "qui la révèle."
            )
