"""Beginners' slips that the source shows better than the results do.

They only ever explain a failure: a function that passes its cases is right, however it reads.
"""

import ast
import linecache
import warnings
from collections.abc import Container, Iterator
from types import FunctionType

from ..common.errors import PupilError
from .model import Mistake

Slip = tuple[str, str]  # a key of SLIPS, and the line or the name that it is about
UNUSED = "unused"

SLIPS = {
    "return": (
        "sort de sa boucle dès le premier passage",
        "Avec `{}`, la boucle ne recommence jamais : un `return` termine aussitôt la fonction. "
        "Vérifiez son indentation, et ne concluez qu'après avoir tout parcouru.",
    ),
    "uncalled": (
        "nomme une fonction sans l'appeler",
        "Dans `{}`, il manque les parenthèses et les arguments : le nom seul ne calcule rien.",
    ),
    "caret": (
        "écrit ^ pour une puissance",
        "Dans `{}`, `^` n'est pas la puissance. En Python, le carré de `x` s'écrit `x ** 2`.",
    ),
    "plus": (
        "écrit =+ au lieu de +=",
        "`{}` remplace la valeur de la variable. Pour l'augmenter, le `+` vient avant le `=`.",
    ),
    "or": (
        "contient une condition toujours vraie",
        "Dans `{}`, il faut une comparaison entière de chaque côté de `or` : `x == 1 or x == 2`.",
    ),
    "equals": (
        "écrit == au lieu de =",
        "`{}` compare deux valeurs et ne change rien. Pour affecter, un seul `=` suffit.",
    ),
    UNUSED: (
        "ne se sert pas d'un de ses paramètres",
        "Le résultat doit dépendre de `{}`, qui change d'un essai à l'autre. Avez-vous écrit à sa "
        "place un nombre, ou une autre variable du notebook ?",
    ),
}


def find_slip(function: object) -> Slip | None:
    if not isinstance(function, FunctionType):
        return None
    code = function.__code__
    lines = linecache.getlines(code.co_filename)
    with warnings.catch_warnings(action="ignore"):  # the pupil has seen them once already
        try:
            statements = ast.parse("".join(lines)).body
        except (SyntaxError, ValueError, RecursionError):
            return None
    for tree in statements:
        if isinstance(tree, ast.FunctionDef) and tree.lineno == code.co_firstlineno:
            return next(_slips(tree, lines, function), None)
    return None


def named(slip: Slip | None, error: PupilError | None) -> Mistake | None:
    """An exception keeps its own explanation, unless it comes from the slip's line."""
    if not slip or (error and error.source != slip[1]):
        return None
    name, explanation = SLIPS[slip[0]]
    return Mistake(name, explanation.format(slip[1].replace("`", "'")))


def _slips(tree: ast.FunctionDef, lines: list[str], function: FunctionType) -> Iterator[Slip]:
    nodes = list(ast.walk(tree))
    names = [node for node in nodes if isinstance(node, ast.Name)]
    own = {node.id for node in names if isinstance(node.ctx, ast.Store)}
    own |= {node.arg for node in nodes if isinstance(node, ast.arg)}
    functions = {n.id for n in names if callable(function.__globals__.get(n.id))} - own
    for node in nodes:
        if found := _slip_at(node, functions):
            yield found[0], lines[found[1] - 1].strip()[:200]
    used = {node.id for node in names}
    yield from ((UNUSED, each.arg) for each in tree.args.args if each.arg not in used)


def _slip_at(node: ast.AST, functions: Container[str]) -> tuple[str, int] | None:
    for value in _values_read(node):
        if isinstance(value, ast.Name) and value.id in functions:
            return "uncalled", value.lineno
    match node:
        case ast.For(body=body) | ast.While(body=body):
            leaves = any(isinstance(part, ast.Continue | ast.Break) for part in ast.walk(node))
            takes_the_first = isinstance(body[0], ast.Return)
            if not leaves and not takes_the_first and (line := _sure_return(body)):
                return "return", line
        case ast.BinOp(op=ast.BitXor(), right=ast.Constant(2 | 0.5)):
            return "caret", node.lineno
        case ast.Assign(value=ast.UnaryOp(op=ast.UAdd())):
            return "plus", node.lineno
        case ast.BoolOp(op=ast.Or(), values=[ast.Compare(), *_, last]):
            constant = isinstance(last, ast.Constant) and last.value
            if constant or (isinstance(last, ast.Name) and last.id in ("ROUGE", "VERT", "BLEU")):
                return "or", node.lineno
        case ast.Expr(value=ast.Compare(ops=[ast.Eq()])):
            return "equals", node.lineno
    return None


def _values_read(node: ast.AST) -> list[ast.expr]:
    """The expressions that `node` takes for a number or a truth value."""
    match node:
        case ast.If(test=value) | ast.While(test=value) | ast.UnaryOp(operand=value):
            return [value]
        case ast.BoolOp(values=values):
            return values
        case ast.BinOp(left=left, right=right):
            return [left, right]
        case ast.Compare(left=left):  # on the right, it may be a type: type(x) == list
            return [left]
    return []


def _sure_return(body: list[ast.stmt]) -> int:
    """The line of a `return` that ends this block whatever happens, or 0."""
    match body:
        case [*_, ast.Return(lineno=line)]:
            return line
        case [*_, ast.If(body=then, orelse=otherwise)]:
            return _sure_return(then) and _sure_return(otherwise)
    return 0
