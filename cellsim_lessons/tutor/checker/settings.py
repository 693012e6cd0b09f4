"""The capitalised names of a teacher's exercise file: see docs/exercice-perso.md."""

import ast
import re
from types import FunctionType
from typing import Any

from ...common.french import brief, folded
from ...display.palette import PALETTES
from .edits.scope import names_in

USE_A_NOTEBOOK = (
    "Pour une classe, une fonction qui affiche ou qui tire au hasard, écrivez un notebook : "
    "cellsim distribuer DOSSIER --lecons mon-tp.ipynb"
)
_YES_NO = bool, False, "True ou False"
_CASES = "la liste des essais, chacun étant le tuple des arguments"
# Each setting's type, default, and how a message says what it holds.
_SETTINGS: dict[str, tuple[Any, Any, str]] = {
    "EXERCICE": (FunctionType, None, "le nom de votre fonction, sans guillemets ni parenthèses"),
    "CAS": (list | tuple, None, _CASES),
    "CAS_SECRETS": (list | tuple, (), _CASES),
    "INDICES": (list | tuple, (), "une liste de textes"),
    "ENONCE": (str, "", "un texte"),
    "DEBUT": (str, "", "le code de départ, entre triples guillemets"),
    "QUESTIONS": (
        list,
        [],
        "une liste de textes, de couples (question, réponse attendue) ou de triplets (question, "
        "réponse attendue, points)",
    ),
    "ERREURS": (list | tuple, (), "une liste de triplets (nom, explication, fonction fautive)"),
    "POINTS": (int | float, 1, "un nombre de points, plus grand que 0 et d'au plus 100"),
    "BONUS": _YES_NO,
    "PALETTE": (str, "", " ou ".join(f'"{name}"' for name in PALETTES)),
    "EN_PLACE": _YES_NO,
    "ARGUMENTS_LIBRES": _YES_NO,
    "ORDRE_LIBRE": _YES_NO,
    "INTERDITS": (object, (), ""),  # forbidden.py checks it
    "RAPPEL": (list | tuple, (), "une liste de noms d'exercices du cours, entre guillemets"),
}
# In a file of an older format, these may be constants of the teacher's own.
_SINCE = {"DEBUT": 2, "QUESTIONS": 2, "INTERDITS": 3}


def settings(source: str, namespace: dict[str, Any]) -> dict[str, Any]:
    """Every setting, from the names that running `source` has left in `namespace`."""
    if isinstance(namespace.get("EXERCICE"), type):
        raise ValueError(f"EXERCICE est une classe. {USE_A_NOTEBOOK}")
    statements = ast.parse(source).body
    used = {name for statement in statements for name in _used(statement)}
    for statement in statements:
        for name in _assigned(statement) - used - _SETTINGS.keys():
            _refuse_misspelt(name, namespace)
    # A statement may well cite INTERDITS, which does not make it the teacher's own data.
    texts = [one for one in statements if _assigned(one) & {"ENONCE", "INDICES"}]
    if not any("INTERDITS" in _used(one) for one in statements if one not in texts):
        used.discard("INTERDITS")
    own = {name for name in used & _SINCE.keys() if namespace.get("FORMAT", 1) < _SINCE[name]}
    return {name: _value({} if name in own else namespace, name) for name in _SETTINGS}


def _assigned(statement: ast.stmt) -> set[str]:
    if not isinstance(statement, ast.Assign | ast.AnnAssign):
        return set()
    targets = statement.targets if isinstance(statement, ast.Assign) else [statement.target]
    return {name for target in targets for name in names_in(target, ast.Store)}


def _used(statement: ast.stmt) -> set[str]:
    """The names that a statement reads. `CAS.append(…)` does not read CAS."""
    match statement:
        case ast.Expr(ast.Call(ast.Attribute(ast.Name(completed)))):
            return {*names_in(statement)} - {completed}
    return {*names_in(statement)} - _assigned(statement)


def _refuse_misspelt(name: str, namespace: dict[str, Any]) -> None:
    """A name that nothing reads can only have been meant as a setting: points, ÉNONCÉ, INDICE."""
    for setting, (kind, _, _) in _SETTINGS.items():
        is_meant = setting not in namespace or isinstance(namespace.get(name), kind)
        if is_meant and name in namespace and _skeleton(name) == _skeleton(setting):
            raise ValueError(
                f"{name} n'est pas un réglage, et rien ne s'en sert. Vouliez-vous dire "
                f"« {setting} » ? Un réglage s'écrit en majuscules, sans accent."
            )


def _skeleton(name: str) -> str:
    return re.sub(r"s?(_|$)", "", folded(name))


def _value(namespace: dict[str, Any], name: str) -> Any:
    kind, default, meaning = _SETTINGS[name]
    if name not in namespace and default is None:
        raise ValueError(f"Il manque {name}, qui donne {meaning}.")
    value = namespace.get(name, default)
    if (
        not isinstance(value, kind)
        or (name in ("INDICES", "RAPPEL") and not all(isinstance(item, str) for item in value))
        or (name == "ERREURS" and not all(map(_is_mistake, value)))
        or (name == "QUESTIONS" and not all(map(_is_question, value)))
        or (name == "POINTS" and not _is_points(value))
        or (name == "PALETTE" and value not in ("", *PALETTES))
    ):
        raise ValueError(f"{name} doit être {meaning}, pas {brief(value)}.")
    return value


def _is_points(value: Any) -> bool:
    return type(value) is not bool and isinstance(value, int | float) and 0 < value <= 100


def _is_mistake(item: object) -> bool:
    match item:
        case [str(), str(), example]:
            return callable(example)
    return False


def _is_question(item: object) -> bool:
    match item:
        case str(text) | [str(text), str()]:
            return bool(text.strip())
        case [str(text), str(), points]:
            return bool(text.strip()) and (points == 0 or _is_points(points))
    return False
