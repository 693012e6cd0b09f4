"""What the errors of running code mean, in French."""

TYPES = {
    "NoneType": "None",
    "bool": "un booléen",
    "builtin_function_or_method": "une fonction",
    "dict": "un dictionnaire",
    "ellipsis": "« ... »",
    "float": "un nombre à virgule",
    "function": "une fonction",
    "generator": "un générateur",
    "int": "un entier",
    "list": "une liste",
    "method": "une fonction",
    "module": "un module",
    "numpy.ndarray": "un tableau NumPy",
    "range": "un range",
    "set": "un ensemble",
    "str": "un texte",
    "tuple": "un tuple",
}
_RETURN = (
    "Manque-t-il un return à une fonction ? Ou bien avez-vous écrit « liste = » devant shuffle, "
    "append ou sort, qui modifient la liste et ne renvoient rien ?"
)
_WHOLE = "Une division avec / donne toujours un nombre à virgule ; avec //, elle donne un entier."

# Searched in order in "Kind: message". {name} is quoted as it is, {a} and {b} are types.
MEANINGS = [
    (r"^ZeroDivisionError", "Division par zéro : le dénominateur est nul."),
    (r"^KeyError: 'pop from an empty", "pop cherche un élément dans un ensemble déjà vide."),
    (r"^KeyError: (?P<name>.*)", "La clé {name} est absente du dictionnaire ou de l'ensemble."),
    (r"^AssertionError", "La condition d'un assert est fausse."),
    (
        r"pop from (an )?empty",
        "pop cherche un élément dans une liste déjà vide : est-elle trop courte ?",
    ),
    (r"empty range", "Le tirage se fait entre deux bornes qui ne laissent aucun nombre."),
    (
        r"empty (sequence|iterable|argument)|is (an? )?empty|one data point|zero-size array",
        "Le code cherche un élément dans une collection vide.",
    ),
    (
        r"^IndexError: (only integers|arrays used as indices)",
        "Les index d'un tableau sont des entiers. " + _WHOLE,
    ),
    (
        r"too many indices.* (?P<name>\d+)-dimensional, but (?P<count>\d+)",
        "Il y a trop d'index entre les crochets : {count}, quand ce tableau en prend {name}.",
    ),
    (
        r"invalid index to scalar",
        "Il y a une paire de crochets de trop : un nombre n'a pas d'index.",
    ),
    (
        r"boolean index did not match",
        "Le masque n'a pas les dimensions du tableau : comparez leurs .shape.",
    ),
    (
        r"list assignment index",
        "Un index dépasse. On ne peut écrire que dans une case qui existe déjà : pour allonger "
        "une liste, il y a append.",
    ),
    (
        r"^IndexError.*out of (range|bounds)",
        "Un index dépasse. Dans une liste de n éléments, les index vont de 0 à n - 1.",
    ),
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
    (
        r"^RecursionError",
        "Une fonction s'appelle elle-même trop de fois de suite : elle n'atteint jamais son cas "
        "d'arrêt, ou il lui faut plus d'appels imbriqués que Python n'en permet.",
    ),
    (r"MemoryError", "Le code demande plus de mémoire que l'ordinateur n'en a."),
    (r"^SystemExit", "exit() arrête tout le programme. Pour quitter une fonction, écrivez return."),
    (
        r"^EOFError|^StdinNotImplementedError",
        "Personne ne répondra ici à input() : une fonction reçoit ses données par ses paramètres.",
    ),
    (r"^NotImplementedError", "Une fonction appelée n'est pas encore écrite."),
    (
        r"^ModuleNotFoundError.*?'(?P<name>[\w.]+)'",
        "Le module « {name} » est introuvable : aucune bibliothèque de ce nom n'est installée ici, "
        "et aucun fichier de ce nom n'est à côté du notebook.",
    ),
    (
        r"^ImportError: cannot import name '(?P<name>\w+)'",
        "Ce module ne contient pas « {name} » : vérifiez son orthographe.",
    ),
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
        r"(list|tuple) indices must be integers.*not tuple",
        "Une case d'une liste de listes s'écrit grille[i][j], avec deux paires de crochets.",
    ),
    (
        r"indices must be integers.*not '?float|float' object cannot be interpreted",
        "Il faut ici un entier, pas un nombre à virgule. " + _WHOLE,
    ),
    (
        r"indices must be integers.*not '?(?P<a>[\w.]+)|'(?P<b>[\w.]+)' object cannot be interpr",
        "Il faut ici un entier, pas {a}{b}.",
    ),
    (r"slice indices must be", "Les bornes d'une tranche sont des entiers. " + _WHOLE),
    (r"only integer scalar arrays", "Il faut ici un seul entier, pas tout un tableau."),
    (
        r"multiply sequence by non-int of type '(?P<a>[\w.]+)'",
        "Multiplier une liste, un tuple ou un texte, c'est le répéter : il faut un entier, "
        "pas {a}.",
    ),
    (
        r"'set' object is not subscriptable",
        "Un ensemble n'a pas d'index. On le parcourt avec « for element in ensemble ».",
    ),
    (
        r"'(?P<a>[\w.]+)' object is not subscriptable",
        "Des crochets sont appliqués à {a}, qui n'a pas d'index.",
    ),
    (
        r"'(?P<a>[\w.]+)' object is not callable",
        "Des parenthèses appellent {a} comme une fonction : le nom écrit juste avant elles ne "
        "désigne pas une fonction à cet endroit.",
    ),
    (
        r"unpack non-iterable (?P<a>[\w.]+)",
        "Il y a plusieurs variables à gauche du = (ou après for), et une seule valeur : {a}.",
    ),
    (
        r"values to unpack",
        "Le nombre de variables à gauche du = (ou après for) n'est pas celui des valeurs fournies.",
    ),
    (
        r"argument of type '(?P<a>[\w.]+)' is not",
        "in cherche dans une liste, un ensemble ou un texte, pas dans {a}.",
    ),
    (
        r"'int' object is not iterable",
        "Un entier est donné là où il faut plusieurs valeurs, comme une liste. Pour compter de 0 "
        "à n - 1, écrivez range(n).",
    ),
    (
        r"'(function|method|builtin_function_or_method)' object is not iterable",
        "On ne peut pas parcourir une fonction : manque-t-il les parenthèses de son appel ?",
    ),
    (r"'(?P<a>[\w.]+)' object is not iterable", "On ne peut pas parcourir {a}."),
    (r"of type '(?P<a>[\w.]+)' has no len", "len() ne s'applique pas à {a}."),
    (
        r"'str' object does not support item",
        "On ne peut pas modifier un caractère d'un texte. Fabriquez un nouveau texte, avec +.",
    ),
    (
        r"'(?P<a>int|float|bool)' object does not support item",
        "Il y a une paire de crochets de trop : elle s'applique à {a}, qui n'a pas d'index.",
    ),
    (r"'(?P<a>\w+)' object does not support item", "On ne peut pas modifier {a} case par case."),
    (
        r"unhashable type: '(?P<a>[\w.]+)'",
        "Un ensemble ou une clé de dictionnaire ne peut pas recevoir {a} : prenez un tuple.",
    ),
    (r"operand type\(s\) for \^", "En Python, la puissance s'écrit **, et non ^."),
    (r"bad operand type.*'(?P<a>[\w.]+)'", "Cette opération est impossible sur {a}."),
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
    (
        r"convert string to float: (?P<name>.*)",
        "Le texte {name} ne s'écrit pas comme un nombre, dont le séparateur est un point : 0.3.",
    ),
    (
        r"(?P<name>int|float)\(\) argument must be.* not '(?P<a>[\w.]+)'",
        "Python essaie ici de faire un seul nombre avec {a}, ce qui est impossible.",
    ),
    (r"math domain error|expected a nonnegative", "Ce calcul est impossible avec ce nombre."),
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
    (
        r"ufunc '(bitwise_\w+|invert)' not supported",
        "&, | et ~ ne s'appliquent pas à des nombres à virgule. Chaque comparaison a-t-elle ses "
        "propres parenthèses ?",
    ),
    (r"inhomogeneous", "Les lignes d'un tableau doivent toutes avoir la même longueur."),
    (r"element with a sequence", "Une case d'un tableau ne reçoit qu'un seul nombre."),
    (r"broadcast", "Les deux tableaux n'ont pas les mêmes dimensions : comparez leurs .shape."),
]
