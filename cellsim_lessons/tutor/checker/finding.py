"""What the search for an edit found, as plain data, and the words for each kind of slip."""

from typing import NamedTuple

MAX_SUSPECTS = 2
GUESSES = ("nearer", "only failing")  # these kinds give way to a named cause or an exception


class Suspect(NamedTuple):
    line: int  # in its cell
    function: str
    source: str
    kind: str  # a key of KINDS

    def told(self, exercise: str) -> str:
        helper = "" if self.function == exercise else f", dans `{self.function}`"
        return f"Ligne {self.line}{helper} : {KINDS[self.kind]}"


class Finding(NamedTuple):
    suspects: tuple[Suspect, ...] = ()
    edits: int = 0  # how many it took to pass every case; 0 when the suspects are only a lead


def is_finding(value: object) -> bool:
    """Whether the search can have found `value`, which comes from another process."""
    match value:
        case Finding(suspects, edits) if 0 <= edits <= 3 * len(suspects):
            return len(suspects) <= MAX_SUSPECTS and all(one.kind in KINDS for one in suspects)
    return False


# Each completes « Ligne 8 : ». It says where to look, and never what to write.
KINDS = {
    "absent item": "on ne peut pas écrire dans une case qui n'existe pas encore.",
    "absent key": "la clé cherchée n'est pas toujours dans le dictionnaire.",
    "arguments": "cet appel ne fait pas ce qu'il faut : relisez ce qu'il reçoit entre parenthèses.",
    "at once": "cette affectation efface une valeur dont la suivante a besoin.",
    "call": "une valeur est utilisée telle quelle, alors qu'il reste à la transformer.",
    "caret": "en Python, `^` n'est pas la puissance.",
    "comparison": "relisez la comparaison : son sens, et le cas d'égalité.",
    "condition": "il manque une condition.",
    "copy": "deux noms, ou deux lignes, désignent ici la même collection : changer l'une change "
    "l'autre.",
    "early return": "ce `return` termine la fonction dès le premier passage dans la boucle.",
    "elif": "ce test et le précédent s'excluent-ils ? Un `elif` n'est examiné que si le test "
    "d'avant est faux.",
    "else": "cette instruction s'exécute même quand le test précédent est vrai.",
    "equals": "`==` compare deux valeurs, et ne change rien.",
    "extra": "quelque chose est en trop dans ce calcul ou dans ce test.",
    "extra call": "un appel est en trop.",
    "extra statement": "cette instruction fausse le résultat : est-elle à sa place ?",
    "formula": "ce calcul est incomplet.",
    "function": "la fonction ou la méthode utilisée ne fait pas ce qu'il faut ici.",
    "half a test": "une valeur seule sert de condition. Or tout nombre non nul et tout texte non "
    "vide comptent pour vrai.",
    "hides": "cette variable prend le nom d'une fonction, qu'on ne peut alors plus appeler.",
    "if or while": "ce test doit-il être fait une seule fois, ou répété ?",
    "indentation": "cette instruction n'est pas au bon niveau d'indentation.",
    "index": "relisez les crochets : la valeur obtenue n'est pas celle qu'il faut.",
    "keeps None": "cet appel ne renvoie rien, et la variable reçoit `None`.",
    "leaves": "la boucle doit-elle s'arrêter ici, ou continuer ?",
    "logic": "relisez la façon dont les conditions sont reliées.",
    "loop variable": "changer la variable d'une boucle `for` ne change pas ce qu'elle parcourt.",
    "loops": "les deux boucles sont-elles imbriquées dans le bon sens ?",
    "lost": "le résultat de ce calcul n'est pas rangé là où il servira.",
    "missing": "il manque une instruction près de cette ligne.",
    "missing item": "cette énumération est incomplète.",
    "name": "une variable est utilisée à la place d'une autre.",
    "names": "des variables sont utilisées à la place d'autres.",
    "negation": "cette condition dit le contraire de ce qu'il faut.",
    "no return": "après cette ligne, le résultat n'est pas renvoyé.",
    "no start": "une variable est lue avant d'avoir reçu sa première valeur.",
    "no test": "cette instruction ne doit pas s'exécuter dans tous les cas.",
    "number": "un nombre n'est pas le bon.",
    "off by one": "une borne, un indice ou un compte est décalé.",
    "operator": "une opération n'est pas la bonne.",
    "order": "des éléments ne sont pas dans le bon ordre.",
    "overwrites": "cette affectation remplace ce que la variable contenait déjà.",
    "parentheses": "Python ne regroupe pas ce calcul comme vous le pensez : relisez parenthèses "
    "et crochets.",
    "place": "cette instruction n'est pas exécutée au bon moment.",
    "plus": "`=+` n'augmente pas la variable : il remplace sa valeur.",
    "quotes": "entre guillemets, un nom n'est qu'un texte.",
    "reuses": "cette ligne écrase une variable dont la valeur sert encore.",
    "special case": "un cas particulier n'est pas prévu avant cette ligne.",
    "text": "un texte n'est pas exactement celui qu'il faut.",
    "text or number": "un nombre et un texte ne sont jamais égaux, même écrits avec les mêmes "
    "chiffres.",
    "too soon": "cette instruction s'exécute avant que la boucle ait tout parcouru.",
    "uncalled": "une fonction est nommée sans être appelée : son nom seul ne calcule rien.",
    "update": "une variable garde son ancienne valeur au passage suivant dans la boucle.",
    "value": "une valeur n'est pas celle qu'il faut.",
    "nearer": "une retouche ici rapproche du bon résultat, sans suffire.",
    "only failing": "seuls des essais qui échouent passent par cette ligne.",
}
