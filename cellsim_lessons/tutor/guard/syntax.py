"""What a line that Python cannot read has wrong with it, in French."""

import re

_INVISIBLE = (
    "Cette ligne contient une espace insécable ou un autre caractère invisible, venu d'un "
    "copier-coller ou d'une touche restée enfoncée. Effacez-le, puis tapez une espace ordinaire."
)
_PLAIN = {
    "«»“”„": 'un guillemet droit, "',
    "‘’´": "une apostrophe droite, '",
    "−–—": "le tiret du clavier, -",
    "×·": "*",
    "÷": "/",
    "≤⩽": "<=",
    "≥⩾": ">=",
    "≠": "!=",
    "²": "** 2",
    "…": "trois points, ...",
}
_TEXTS_AND_COMMENTS = re.compile(r"""("|')(?:\\.|[^\\])*?\1|#.*""")
DECIMAL_POINT = "En Python, un nombre à virgule s'écrit avec un point : {}.{}, et non {},{}."

# Searched in order in Python's message, which is sure of these causes.
_BY_MESSAGE = [
    (r"inconsistent use of tabs", "L'indentation mêle tabulations et espaces : retapez-la."),
    (
        r"unexpected indent",
        "L'indentation est de trop : cette ligne est décalée alors que la précédente n'ouvre pas "
        "de bloc. Retirez des espaces à son début, pour l'aligner sur ses voisines.",
    ),
    (
        r"unindent",
        "L'indentation de cette ligne ne correspond à aucun bloc : alignez-la exactement sur une "
        "ligne située plus haut.",
    ),
    (
        r"expected an indented block",
        "Il manque une indentation : après une ligne finie par « : », il faut au moins une "
        "instruction, décalée de quatre espaces.",
    ),
    (r"'(return|yield)' outside", "Ce {0} est hors de la fonction : décalez-le."),
    (r"'(break|continue)' (?:outside|not properly)", "Ce {0} n'est dans aucune boucle."),
    (r"unterminated", "Un texte commence par un guillemet qui n'est pas refermé."),
    (r"'(.)' was never closed", "Le signe {0} est ouvert, et n'est jamais refermé."),
    (r"unmatched '(.)'", "Le signe {0} ne referme rien : il est de trop, ou il en manque un."),
    (r"parenthesis '(.)' does not match.*'(.)'", "Le signe {1} est refermé par {0}."),
    (r"in call to 'print'", "print demande des parenthèses : print(x)."),
]
# Then in the line, without its texts: Python's message for these is vague or misleading.
_BY_LINE = [
    (r"^\s*(?:else\s+if|elseif|elsif)\b", "En Python, « sinon si » s'écrit elif."),
    (r"^\s*else\s+[^\s:]", "else ne prend pas de condition. Pour en poser une, il y a elif."),
    (r"=([<>])", "Cette comparaison s'écrit {0}=, avec le signe égal en second."),
    (r"<>|=!|=/=", "« Différent de » s'écrit !=."),
    (r"===", "Pour comparer, deux signes égal suffisent : ==."),
    (r"&&|\|\||!(?!=)", "En Python, « et », « ou » et « non » s'écrivent and, or et not."),
    (r"(\w+)(\+|-)\2\s*$", "{0}{1}{1} n'existe pas en Python : écrivez {0} {1}= 1."),
    (
        r"^\s*(If|Else|Elif|For|While|Def|Return|Import)\b(?!\s*=)",
        "Les mots de Python s'écrivent en minuscules : {0} ne prend pas de majuscule.",
    ),
]
_LAST = [
    (r"expected ':'", "Il manque « : » à la fin de la ligne."),
    (r"forgot a comma", "Il manque sans doute une virgule ou un opérateur entre deux valeurs."),
    (
        r"invalid \w+ literal",
        "Un nombre est collé à un nom. Un produit s'écrit avec *, comme dans 2 * n, et un nom ne "
        "commence pas par un chiffre.",
    ),
    (r"leading zeros", "Un entier ne commence pas par 0 : écrivez 5, et non 05."),
    (
        r"cannot assign to|illegal expression for augmented",
        "À gauche de =, il faut une variable ou une case : c'est elle qui reçoit la valeur.",
    ),
    (r"follows keyword argument", "Après un argument nommé, les suivants doivent l'être aussi."),
    (r"expected 'else'", "Une valeur choisie par if demande un else : a if condition else b."),
    (r"incomplete input|unexpected EOF", "La cellule s'arrête au milieu d'une instruction."),
    (
        r"\n\s*(else|elif)\b",
        "Python ne comprend pas cette ligne. Un {0} s'aligne sur son if, sans autre instruction "
        "à ce niveau entre les deux.",
    ),
    (r"", "Python ne comprend pas cette ligne : relisez-la, ainsi que la précédente."),
]


def unreadable(error: SyntaxError, line: str) -> str:
    message, code = str(error.msg), _TEXTS_AND_COMMENTS.sub("''", line)
    if found := re.search(r"invalid (non-printable )?character.*U\+(\w+)", message):
        return _character(chr(int(found[2], 16)), bool(found[1]), line)
    return (
        _first(_BY_MESSAGE, message)
        or _first(_BY_LINE, code)
        or _decimal_comma(message, code)
        or _single_equals(message, code)
        or _first(_LAST, f"{message}\n{code}")
    )


def _first(table: list[tuple[str, str]], text: str) -> str:
    for pattern, sentence in table:
        if found := re.search(pattern, text):
            return sentence.format(*found.groups())
    return ""


def _character(character: str, invisible: bool, line: str) -> str:
    if invisible:
        before = line.partition(character)[0].strip()
        where = f"juste après `{before[-20:]}`" if before else "au début de la ligne"
        return f"{_INVISIBLE} Il se trouve {where}."
    advice = (f" Écrivez {to} à sa place." for signs, to in _PLAIN.items() if character in signs)
    return f"Python ne connaît pas le caractère {character}.{next(advice, '')}"


def _decimal_comma(message: str, code: str) -> str:
    """Blames a comma only where no tuple can be meant: after an operator, or before 05."""
    if "leading zeros" in message:
        found = re.search(r"(\d+),(0\d+)", code)
    elif "follows keyword" in message or re.match(r"\s*(if|elif|while)\b.*:\s*('')?$", code):
        outside = code if "follows keyword" in message else re.sub(r"\([^()]*\)", "()", code)
        found = re.search(r"[-+*/<>=]\s*(\d+),(\d+)\b", outside)
    else:
        return ""
    return DECIMAL_POINT.format(*found.groups() * 2) if found else ""


def _single_equals(message: str, code: str) -> str:
    """Python suggests == for `a + 1 = b` too, and does not for `return a = b`."""
    tests = re.match(r"\s*(if|elif|while|return|assert)\b", code)
    while (shorter := re.sub(r"\w\([^()]*\)", "f", code)) != code:  # a call may name arguments
        code = shorter
    lone = re.search(r"(?<![=!<>:+\-*/%])=(?!=)", code)
    told = "contain assignment" in message or "'==' or ':='" in message
    if told or (tests and lone and "expected ':'" not in message):
        return "Pour comparer, écrivez == ; un seul = sert à affecter."
    return ""
