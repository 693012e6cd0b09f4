"""A teacher's exercise without its code: the cases, and what the reference did on each.

The seal is a dictionary of literals. It travels in handouts and manifests, so its keys are
kept for good, and a change of meaning takes a new FORMAT. A seal bears the oldest format that
can say it.
"""

from collections.abc import Sequence
from inspect import Parameter, Signature, getdoc
from typing import Any

from ...common.errors import ENDLESS, TOO_SLOW
from ...common.french import brief
from ..course import Course
from ..guard import Guarded
from .model import Case, Exercise, Function, Mistake
from .observe import record
from .values import fresh, plain, spelling

FORMAT = 3
Outcome = tuple[Any, Case | None, str]  # the value, the arguments if altered, the kind of error
_KINDS = {ENDLESS: "boucle sans fin", TOO_SLOW: "trop lente"}  # as a seal spells them
# The keys that format 1 lacks, each with its field and the value that goes without saying.
_OPTIONS: dict[str, tuple[str, Any]] = {
    "arguments_libres": ("free_arguments", False),
    "secrets": ("secret", 0),
    "absents": ("unseen", 0),
    "controle": ("exam", False),
    "permis": ("may_use", ()),
    "resultat_colore": ("coloured_result", True),
    "interdits": ("forbidden", ()),
    "exclus": ("may_not_use", ()),
}
_SINCE_3 = {"interdits", "exclus"}


def file_name(exercise: str) -> str:
    """The name has a hyphen, so that the file can never hide a module such as `random`."""
    return f"essais-{exercise}.py"


def check_format(version: object, known: int = FORMAT) -> None:
    if type(version) is not int or version < 1:
        raise ValueError(f"Le format doit être un numéro, tel que {known}, pas {brief(version)}.")
    if version > known:
        raise ValueError(
            f"Ce fichier est au format {version}, et cette version de cellsim-lessons lit "
            f"jusqu'au format {known}. Installez une version plus récente."
        )


def seal(exercise: Exercise) -> dict[str, Any]:
    options = {
        key: value
        for key, (field, default) in _OPTIONS.items()
        if (value := getattr(exercise, field)) != default
    }
    if exercise.defaults:
        options["defauts"] = exercise.defaults
    version = 2 if options else 1
    return {
        "format": 3 if _SINCE_3 & options.keys() else version,
        "nom": exercise.name,
        "parametres": exercise.parameters,
        "resume": getdoc(exercise.reference) or "",
        "cas": list(exercise.cases),
        "attendus": _outcomes(exercise.reference, exercise.cases),
        "indices": list(exercise.hints),
        "erreurs": [
            (mistake.name, mistake.explanation, _outcomes(example, exercise.cases))
            for mistake in exercise.mistakes
            for example in mistake.examples
        ],
        "points": exercise.points,
        "bonus": exercise.bonus,
        "en_place": exercise.in_place,
        "ordre_libre": exercise.unordered,
        "palette": exercise.palette,
        "rappel": list(exercise.lent),
        **options,
    }


def unseal(data: Any, course: Course) -> Exercise:
    try:
        check_format(data["format"])
        cases = data["cas"]
        reference: Any = _replay(cases, data["attendus"])
        reference.__name__ = reference.__qualname__ = data["nom"]
        reference.__doc__ = data["resume"]
        defaults = dict.fromkeys(data["parametres"], Parameter.empty) | data.get("defauts", {})
        reference.__signature__ = Signature(
            [Parameter(n, Parameter.POSITIONAL_OR_KEYWORD, default=v) for n, v in defaults.items()]
        )
        return Exercise(
            reference,
            cases,
            data["indices"],
            [Mistake(name, why, _replay(cases, seen)) for name, why, seen in data["erreurs"]],
            points=data["points"],
            bonus=data["bonus"],
            in_place=data["en_place"],
            unordered=data["ordre_libre"],
            palette=data["palette"],
            kit=course.kit,
            lent={name: course.named(name).reference for name in data["rappel"]},
            **{field: data.get(key, default) for key, (field, default) in _OPTIONS.items()},
        )
    except (LookupError, TypeError):
        raise ValueError("L'exercice scellé est abîmé : reprenez le fichier distribué.") from None


def _outcomes(function: Function, cases: Sequence[Case]) -> list[Outcome]:
    outcomes: list[Outcome] = []
    for case, [call] in zip(cases, record(Guarded(function), cases, 1), strict=False):
        after = None if call.error or call.after == case else call.after
        kind = call.error.kind if call.error else ""
        outcomes.append((call.value, after, _KINDS.get(kind, kind)))
    return outcomes


def _replay(cases: Sequence[Case], outcomes: Sequence[Outcome]) -> Function:
    """A function that does on each case what was recorded."""
    known = dict(zip(map(spelling, cases), outcomes, strict=False))

    def replay(*arguments: Any) -> Any:
        asked = spelling(tuple(map(plain, arguments)))
        if asked not in known:
            raise ValueError("Cet exercice scellé ne connaît que les réponses de ses essais.")
        value, after, error = known[asked]
        if error:
            kind = next((kind for kind, spelt in _KINDS.items() if spelt == error), error)
            raise type(kind, (Exception,), {})
        for argument, content in zip(arguments, fresh(after or ()), strict=False):
            if isinstance(argument, list):
                argument[:] = content
            elif isinstance(argument, dict | set):
                argument.clear()
                argument.update(content)
        return fresh(value)

    return replay
