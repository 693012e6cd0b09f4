"""Python's exceptions, told in French with the pupil's own line."""

import linecache
import re
import traceback
from collections.abc import Container
from types import CodeType

from ..common.errors import PupilError
from .walk import is_library

ENDLESS = "boucle sans fin"


def located(kind: str, explanation: str, code: CodeType, line: int) -> PupilError:
    name = code.co_qualname.split(".<locals>")[0]
    place = f"Ligne {line}" + ("" if name.startswith("<") else f", dans {name}")
    source = linecache.getline(code.co_filename, line).strip()
    return PupilError(kind, explanation, place, source[:200])


def explained(error: BaseException, files: Container[str] = ()) -> PupilError:
    """`error` in French, at the last line that it crossed in `files` or outside libraries."""
    kind = type(error).__name__
    explanation = meaning(error) or f"Python signale une erreur {kind} : {_text(error)}".strip(" :")
    if kind == "Stop":
        kind, explanation = ENDLESS, "La fonction produit des valeurs sans jamais s'arrêter."
    if isinstance(error, SyntaxError) and error.lineno:
        return PupilError(kind, explanation, f"Ligne {error.lineno}", (error.text or "").strip())
    frames = list(traceback.walk_tb(error.__traceback__))
    if isinstance(error, RecursionError):  # the last frames are only where the room ran out
        frames = frames[: len(frames) // 2 + 1]
    for frame, line in reversed(frames):
        if frame.f_code.co_filename in files or not is_library(frame.f_code.co_filename):
            return located(kind, explanation, frame.f_code, line)
    return PupilError(kind, explanation)


_TYPES = {
    "NoneType": "None",
    "bool": "un booléen",
    "builtin_function_or_method": "une fonction",
    "dict": "un dictionnaire",
    "ellipsis": "« ... »",
    "float": "un nombre à virgule",
    "function": "une fonction",
    "int": "un entier",
    "list": "une liste",
    "numpy.ndarray": "un tableau NumPy",
    "set": "un ensemble",
    "str": "un texte",
    "tuple": "un tuple",
}
_RETURN = (
    "Manque-t-il un return à une fonction ? Ou bien avez-vous écrit « liste = » devant shuffle, "
    "append ou sort, qui modifient la liste et ne renvoient rien ?"
)

# Searched in order in "Kind: message". {name} is quoted as it is, {a} and {b} are types.
_MEANINGS = [
    (r"^ZeroDivisionError", "Division par zéro : prévoyez le cas où le dénominateur est nul."),
    (
        r"pop from empty list",
        "pop cherche un élément dans une liste déjà vide : est-elle trop courte ?",
    ),
    (
        r"empty (sequence|range|iterable|argument)|is (an? )?empty|from (an )?empty|one data point",
        "Le code cherche un élément dans une collection vide : prévoyez ce cas à part.",
    ),
    (
        r"^IndexError",
        "Un indice dépasse. Dans une liste de n éléments, les indices vont de 0 à n - 1.",
    ),
    (r"^KeyError: (?P<name>.*)", "La clé {name} est absente du dictionnaire ou de l'ensemble."),
    (
        r"^UnboundLocalError.*?'(?P<name>\w+)'",
        "La variable « {name} » est lue avant d'avoir reçu une valeur dans la fonction. Si ce nom "
        "désigne déjà autre chose, choisissez-en un autre.",
    ),
    (
        r"^NameError.*?'(?P<name>\w+)'",
        "Le nom « {name} » est inconnu. Vérifiez son orthographe, puis que la cellule qui le "
        "définit ou l'importe a bien été exécutée.",
    ),
    (r"^RecursionError", "Une fonction s'appelle elle-même sans jamais atteindre un cas d'arrêt."),
    (r"MemoryError", "Le code demande plus de mémoire que l'ordinateur n'en a."),
    (r"^SystemExit", "exit() arrête tout le programme. Pour quitter une fonction, écrivez return."),
    (
        r"^EOFError|^StdinNotImplementedError",
        "Personne ne répondra ici à input() : une fonction reçoit ses données par ses paramètres.",
    ),
    (r"^AssertionError", "La condition d'un assert est fausse."),
    (r"^NotImplementedError", "Une fonction appelée n'est pas encore écrite."),
    (
        r"^ModuleNotFoundError.*?'(?P<name>[\w.]+)'",
        "Le module « {name} » est introuvable : vérifiez son orthographe.",
    ),
    (
        r"^(IndentationError|TabError)",
        "L'indentation est incorrecte. Après une ligne finie par « : », décalez de quatre "
        "espaces ; les lignes d'un même bloc s'alignent.",
    ),
    (r"^SyntaxError.*expected ':'", "Il manque « : » à la fin de la ligne."),
    (r"^SyntaxError.*'=='", "Pour comparer, écrivez == ; un seul = sert à affecter."),
    (
        r"^SyntaxError.*(never closed|unmatched|does not match|incomplete input)",
        "Une parenthèse, un crochet ou un bloc est ouvert sans être fermé, ou l'inverse.",
    ),
    (r"^SyntaxError.*unterminated", "Un texte commence par un guillemet qui n'est pas refermé."),
    (r"^SyntaxError.*outside function", "Ce return est hors de la fonction : décalez-le."),
    (r"^SyntaxError", "Python ne comprend pas cette ligne : relisez-la, ainsi que la précédente."),
    (r"^(Type|Attribute)Error.*NoneType", "Une valeur utilisée ici vaut None. " + _RETURN),
    (
        r"\b(?P<name>add|append)\(\) takes exactly one argument \(2",
        "{name} ajoute un seul élément. Un couple a ses propres parenthèses : {name}((x, y)).",
    ),
    (
        r"(?P<name>\w+)\(\) missing (?P<count>\d+) required positional",
        "La fonction « {name} » n'est pas appelée avec les arguments qu'elle attend. "
        "Il en manque {count}.",
    ),
    (r"non-string with explicit base", "Une parenthèse est mal placée : écrivez int(round(x, 6))."),
    (
        r"(?P<name>\w+)\(\) (missing \d+ required|takes .* given|got an unexpected|got multiple)",
        "La fonction « {name} » n'est pas appelée avec les arguments qu'elle attend.",
    ),
    (
        r"indices must be integers.*not tuple",
        "Une case d'une liste de listes s'écrit grille[i][j], avec deux paires de crochets.",
    ),
    (
        r"indices must be integers.*not '?(?P<a>\w+)|'(?P<b>\w+)' object cannot be interpreted as",
        "Il faut ici un entier, pas {a}{b}.",
    ),
    (r"only integer scalar arrays", "Il faut ici un seul entier, pas tout un tableau."),
    (r"multiply sequence by non-int", "Une liste ne se répète qu'un nombre entier de fois."),
    (
        r"'set' object is not subscriptable",
        "Un ensemble n'a pas d'indices. On le parcourt avec « for element in ensemble ».",
    ),
    (
        r"'(?P<a>[\w.]+)' object is not subscriptable",
        "Des crochets sont appliqués à {a}, qui n'a pas d'indices.",
    ),
    (
        r"'(?P<a>[\w.]+)' object is not callable",
        "Des parenthèses appellent {a} comme une fonction. Vouliez-vous des crochets, ou une "
        "variable a-t-elle pris le nom d'une fonction ?",
    ),
    (
        r"unpack",
        "Le nombre de variables à gauche du = (ou après for) n'est pas celui des valeurs fournies.",
    ),
    (
        r"'(?P<a>[\w.]+)' (object )?is not (a container or )?iterable",
        "On ne peut pas parcourir {a}. Pour compter de 0 à n - 1, écrivez range(n).",
    ),
    (r"of type '(?P<a>[\w.]+)' has no len", "len() ne s'applique pas à {a}."),
    (
        r"'str' object does not support item",
        "On ne peut pas modifier un caractère d'un texte. Fabriquez un nouveau texte, avec +.",
    ),
    (r"'(?P<a>\w+)' object does not support item", "On ne peut pas modifier {a} case par case."),
    (
        r"unhashable type: '(?P<a>[\w.]+)'",
        "Un ensemble ou une clé de dictionnaire ne peut pas recevoir {a} : prenez un tuple.",
    ),
    (
        r"(operand type.*|instances of) '(?P<a>[\w.]+)' and '(?P<b>[\w.]+)'",
        "Cette opération est impossible entre {a} et {b}.",
    ),
    (
        r'concatenate (?P<a>\w+) \(not "(?P<b>\w+)"\)',
        "Cette opération est impossible entre {a} et {b}.",
    ),
    (r"expected str instance", "join ne réunit que des textes : convertissez avec str()."),
    (
        r"'dict' object has no attribute 'add'",
        "« .add » n'existe pas pour un dictionnaire. L'ensemble vide s'écrit set(), et non {{}}.",
    ),
    (
        r"^AttributeError: '(?P<a>[\w.]+)' object has no attribute '(?P<name>\w+)'",
        "« .{name} » n'existe pas pour {a}.",
    ),
    (r"^AttributeError.*attribute '(?P<name>\w+)'", "« .{name} » n'existe pas à cet endroit."),
    (
        r"invalid literal for int.*?: (?P<name>.*)",
        "Le texte {name} ne s'écrit pas comme un entier.",
    ),
    (r"changed size during", "Une collection est modifiée pendant qu'une boucle la parcourt."),
    (r"not in list", "La valeur cherchée n'est pas dans la liste."),
    (r"larger than population", "Le tirage demande plus d'éléments qu'il n'y en a."),
    (
        r"truth value of an array",
        "Un tableau entier n'est ni vrai ni faux. Case par case, and, or et not s'écrivent "
        "&, | et ~, avec des parenthèses autour de chaque comparaison.",
    ),
    (
        r"as a data type|argument for \w+\(\) given by name \('dtype'\)",
        "Les dimensions d'un tableau forment un seul couple : np.zeros((3, 4)).",
    ),
    (
        r"'in <string>' requires",
        "Dans un texte, in ne cherche qu'un texte : convertissez avec str().",
    ),
    (
        r"Cannot cast ufunc .* from dtype\('float",
        "Un tableau d'entiers ne peut pas recevoir des nombres à virgule. Sans dtype=int, "
        "np.zeros fabrique des nombres à virgule.",
    ),
    (r"broadcast", "Les deux tableaux n'ont pas les mêmes dimensions : comparez leurs .shape."),
]


def meaning(error: BaseException) -> str:
    """What a common error means, or nothing."""
    kind = type(error).__name__
    for pattern, sentence in _MEANINGS:
        if match := re.search(pattern, f"{kind}: {_text(error)}"):
            found = match.groupdict("")
            for key in found.keys() & {"a", "b"}:
                found[key] = found[key] and _TYPES.get(found[key], f"un objet {found[key]}")
            return f"{sentence.format(**found)} ({kind})"
    return ""


def _text(error: BaseException) -> str:
    try:
        return str(error)[:300]
    except Exception:  # such as an integer too long to print
        return ""
