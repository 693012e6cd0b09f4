"""The mistakes that any exercise can meet."""

from .model import Exercise, Mistake
from .signs import FALSE_COPY, NO_RETURN, OPEN_END, OUTER_STATE, PRINT, REPEATED_ROW, unused

LOOPS = Mistake("ne s'arrête pas", "")
DIVIDES_BY_ZERO = Mistake("divise par zéro", "")
PRINTS = Mistake(
    "affiche au lieu de renvoyer",
    "`print` montre une valeur à l'écran, mais le reste du programme ne la reçoit pas. "
    "C'est `return` qui la transmet.",
    sign=PRINT,
)
RETURNS_NOTHING = Mistake(
    "ne renvoie rien",
    "Sans `return`, une fonction renvoie `None` et son résultat est perdu.",
    sign=NO_RETURN,
)
LEAVES_IT_IN_PLACE = Mistake(
    "ne renvoie pas son résultat",
    "Le bon résultat est dans l'argument, qu'elle a modifié, mais l'énoncé demande de le renvoyer.",
)
MISSES_A_RETURN = Mistake(
    "ne renvoie rien dans certains cas",
    "Suivez votre code sur ce cas : il arrive au bout sans rencontrer de `return`.",
    sign=OPEN_END,
)
KEEPS_STATE = Mistake(
    "modifie une variable créée hors de la fonction",
    "Cette variable garde d'un appel à l'autre ce qui y a été mis. Tout ce que la fonction "
    "remplit doit être créé dans la fonction.",
    sign=OUTER_STATE,
)
ALTERS = Mistake("modifie son argument", "Après l'appel, ce qu'elle a reçu doit être intact.")
ALTERS_A_COPY = Mistake(
    ALTERS.name,
    f"{ALTERS.explanation} Attention : `b = a` ne copie rien, et `a.copy()` ou `a[:]` ne copient "
    "pas les lignes d'une liste de listes.",
    sign=FALSE_COPY,
)
COPIES = Mistake(
    "renvoie une copie au lieu de modifier son argument",
    "Ici, l'énoncé demande de changer directement ce que la fonction reçoit.",
)
REPEATS_A_ROW = Mistake(
    "répète plusieurs fois la même ligne",
    "`[[0] * n] * n` ne fabrique qu'une ligne, vue n fois : changer une case change toute sa "
    "colonne. Chaque ligne doit être une nouvelle liste.",
    sign=REPEATED_ROW,
)
SHARES_ROWS = Mistake(
    "range plusieurs fois la même ligne dans son résultat",
    "Changer une case en change alors d'autres. Chaque ligne doit être une nouvelle liste.",
)
TRANSPOSES = Mistake(
    "échange les lignes et les colonnes",
    "Dans `grille[i][j]`, `i` est le numéro de la ligne et `j` celui de la colonne.",
)
INVERTS = Mistake("répond le contraire", "Elle dit vrai quand il faut dire faux, et inversement.")
PERCENT = Mistake("renvoie un pourcentage", "On attend une part entre 0 et 1 : 0.5, et non 50.")
ROUNDS = Mistake(
    "arrondit son résultat", "Renvoyez la valeur exacte : on n'arrondit qu'à l'affichage."
)
TEXT_FOR_A_NUMBER = Mistake("renvoie un texte", "On attend ici un nombre, sans guillemets.")
TEXT_FOR_A_BOOLEAN = Mistake("renvoie un texte", "On attend `True` ou `False`, sans guillemets.")
CONSTANT = Mistake(
    "renvoie toujours la même valeur",
    "Les essais lui donnent pourtant des arguments différents.",
)


def ignored_parameters(exercise: Exercise) -> list[Mistake]:
    why = "Le résultat doit dépendre de `{}`, qui change d'un essai à l'autre."
    return [
        Mistake("ne se sert pas d'un de ses paramètres", why.format(name), sign=unused(name))
        for name in exercise.parameters
    ]


def common_mistakes(exercise: Exercise) -> list[Mistake]:
    """The mistakes above that need a sign, so that `observe` looks for it in every answer."""
    return [
        PRINTS,
        RETURNS_NOTHING,
        MISSES_A_RETURN,
        REPEATS_A_ROW,
        KEEPS_STATE,
        ALTERS_A_COPY,
        *ignored_parameters(exercise),
    ]
