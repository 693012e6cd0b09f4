"""The places that a verdict points at, as plain data, and the few words that go with them."""

from typing import NamedTuple

MAX_SUSPECTS = 2
Span = tuple[int, int]  # the first column and the one after the last; equal where a piece lacks


class Suspect(NamedTuple):
    line: int  # in its cell
    function: str
    source: str  # that line, without its margin
    spans: tuple[Span, ...] = ()  # what is underlined in `source`
    note: str = ""  # a key of NOTES


class Finding(NamedTuple):
    """What the search for an edit found."""

    suspects: tuple[Suspect, ...] = ()
    edits: int = 0  # how many it took to pass every case; 0 if the suspect mends only some
    is_small: bool = False  # one edit is enough, and it changes a few signs or moves a line
    is_sure: bool = False  # each of them mends a common slip
    is_late: bool = False  # the limit of time ended it, so another machine might find more
    unshown: int = 0  # the lines that the edits touch beyond `suspects`


def is_suspect(value: Suspect) -> bool:
    """Whether a suspect that comes from another process can be shown."""
    return value.note in NOTES and all(len(span) == 2 for span in value.spans)


def is_finding(value: object) -> bool:
    """Whether the search can have found `value`, which comes from another process."""
    match value:
        case Finding(suspects, edits, is_small) if is_small <= edits <= 3 * len(suspects):
            return len(suspects) <= MAX_SUSPECTS and all(map(is_suspect, suspects))
    return False


# An edit that passes shows where a fault is, and not what the pupil meant. So it gets words only
# when there is no piece to underline. The others are for facts.py.
NOTES = {
    "": "",
    "moved": "Regardez la place de cette ligne, et son indentation.",
    "missing": "Il manque quelque chose après cette ligne.",
    "plus": "`=+` n'augmente pas la variable : il remplace sa valeur.",
    "equals": "`==` compare deux valeurs, et ne change rien.",
    "lost": "Ce résultat est calculé, puis perdu : il n'est ni rangé, ni renvoyé.",
    "keeps None": "Cet appel change directement la liste ou l'ensemble, et renvoie `None`.",
    "uncalled": "Une fonction est nommée sans être appelée : son nom seul ne calcule rien.",
    "caret": "En Python, `^` n'est pas la puissance.",
    "half": "`** 1 / 2` élève à la puissance 1, puis divise par 2.",
    "merged": "Ces deux valeurs sont d'abord réduites à une seule : il faut deux comparaisons.",
    "comma": "Un nombre à virgule s'écrit avec un point. Ici, la virgule sépare deux valeurs.",
    "half a test": (
        "Cette valeur n'est comparée à rien. Il faut une condition entière de chaque côté d'un "
        "`and` ou d'un `or`."
    ),
    "text or number": 'Un caractère est comparé à un nombre. Pour Python, `"1"` n\'est pas `1`.',
    "set of items": "`set((a, b))` contient `a` et `b` séparément, et non le couple.",
    "among rows": "`in` cherche ici un nombre parmi des lignes entières : il ne l'y trouve jamais.",
    "diagonal": "Le même numéro sert pour la ligne et pour la colonne.",
    "two slices": "La seconde tranche choisit encore des lignes, et non des colonnes.",
    "square": "C'est le nombre de lignes, or cette boucle parcourt les colonnes.",
    "overwritten": "Ce paramètre est remplacé avant d'avoir servi : la valeur reçue est perdue.",
    "unchanged": "Rien, dans cette boucle, ne change ce que teste sa condition.",
    "early return": "Ce `return` termine la fonction dès le premier passage dans la boucle.",
    "unreached": "Cette ligne n'est jamais exécutée : celle d'avant quitte déjà le bloc.",
    "shrinks": "La liste perd un élément pendant que la boucle la parcourt : le suivant est sauté.",
    "restarts": "Cette variable repart de zéro à chaque passage : seul le dernier compte.",
    "spent": "Ce compteur ne part de zéro qu'une fois : son `while` ne sert qu'une fois aussi.",
    "piles up": "Cette variable n'est pas remise à zéro à chaque passage : tout s'y accumule.",
    "leftover": "Cette variable contient encore le total de la boucle précédente.",
    "empty braces": "`{}` crée un dictionnaire vide, et non un ensemble.",
    "no room": "Cette liste reste vide : on ne peut pas y écrire avec des crochets.",
    "same call": "Cet appel reprend exactement les arguments reçus.",
    "second name": "Rien n'est copié : écrire dans cette variable modifie l'argument.",
    "whole quotient": "`//` jette les décimales, or le résultat en a.",
    "rounded": "Le résultat est arrondi, or on attend sa valeur exacte.",
    "percent": "On attend une part entre 0 et 1, et non un pourcentage.",
    "unknown key": "L'énoncé ne demande aucune clé écrite ainsi.",
    "loop variable": "Changer la variable d'une boucle `for` ne change pas ce qu'elle parcourt.",
    "swap": "Cette ligne recopie ce que la précédente vient d'écrire : rien n'est échangé.",
    "erased": "Cette ligne relit une case que la précédente vient d'écraser.",
    "stuck": "Cette variable ne change jamais : la boucle lit toujours le même élément.",
    "first place": "`index` donne la première place de cette valeur, et non celle où l'on est.",
    "quoted name": "Entre guillemets, c'est un texte, et non la variable de ce nom.",
    "never None": "Une liste n'est jamais égale à `None`, même vide.",
    "row for index": "Cette variable reçoit une ligne entière, or elle sert ensuite de numéro.",
    "drifts": "Ce décalage s'ajoute à ceux des passages précédents.",
    "twice": "Ce couple est déjà dans la liste.",
    "same value": "Une ligne plus haut calcule exactement la même chose : l'une est à revoir.",
    "misspelt": "Aucune ligne ne lit cette variable, mais une autre a presque le même nom.",
    "one row": "Ce produit ne fabrique qu'une ligne, vue plusieurs fois.",
    "outer grid": "Ce nom n'est pas un paramètre : ce n'est pas la grille reçue qui est lue.",
    "two tosses": "Ce second appel tire un autre nombre : les deux tests peuvent échouer.",
    "seed": "Avec cette graine, les mêmes tirages recommencent à chaque appel.",
    "two draws": "Chaque appel fait un nouveau tirage : `[0]` et `[1]` ne viennent pas du même.",
}
