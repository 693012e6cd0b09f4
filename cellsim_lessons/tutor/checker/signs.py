"""What a pupil's source shows, so that no cause is named which it contradicts.

A sign is a regular expression. It is searched in the code as Python would rewrite it, without
comments or docstrings, followed by one line for each fact that takes a syntax tree to see.
"""

import ast
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from ..guard.rewrite import like
from .edits.scope import names_in
from .edits.statements import always_returns, returns

EARLY_RETURN = "#early return"  # a loop always returns in its first turn
RETURN_IN_LOOP = "#return in loop"
NO_RETURN = "#no return"
OPEN_END = "#open end"  # the last line is not always a `return`
STARTED_ONCE = "#started once"  # a loop fills a list or a text that an outer loop should renew
OVERWRITES = "#overwrites"  # a loop assigns to a variable that started before it
OUTER_STATE = "#outer state"  # it alters something that outlives the call
FALSE_COPY = "#false copy"  # of the first parameter: `b = a`, `a.copy()`, `a[:]`, `list(a)`
PRINT = r"\bprint\("
REPEATED_ROW = r"\[(\[.*\].*|[a-z_]\w*)\] \* |\* \[(\[|\w+ \* \[)"


def unused(parameter: str) -> str:
    return f"#unused {parameter}$"


def without(pattern: str) -> str:
    """The sign of a source in which `pattern` is nowhere found."""
    return rf"\A(?![\s\S]*({pattern}))"


def read(
    trees: Sequence[ast.FunctionDef], parameters: Sequence[str], signs: Iterable[str]
) -> tuple[str, ...]:
    """The signs that these functions show. The first is the answer, the others its helpers."""
    if not trees:
        return ()
    code = [like(t, body=t.body[ast.get_docstring(t) is not None :]) for t in trees]
    try:
        text = "\n".join([*map(ast.unparse, code), *_facts(trees, parameters)])
    except RecursionError:  # a sum of hundreds of terms
        return ()
    return tuple(sign for sign in dict.fromkeys(signs) if re.search(sign, text, re.MULTILINE))


def _facts(trees: Sequence[ast.FunctionDef], parameters: Sequence[str]) -> Iterator[str]:
    main = trees[0]
    for name, own in zip(parameters, main.args.args, strict=False):
        if own.arg not in names_in(main):
            yield f"#unused {name}"
    if main.args.args and _is_copied(main.args.args[0].arg, main):
        yield FALSE_COPY
    if not any(isinstance(node, ast.Return) and node.value for node in ast.walk(main)):
        yield NO_RETURN
    if not returns(main.body):
        yield OPEN_END
    for tree in trees:
        if _keeps_state(tree):
            yield OUTER_STATE
        for loop in ast.walk(tree):
            if isinstance(loop, ast.For | ast.While):
                yield from _of_loop(loop, _started(tree))


def _is_copied(name: str, tree: ast.FunctionDef) -> bool:
    copies = {name, f"{name}.copy()", f"{name}[:]", f"list({name})"}
    return any(isinstance(n, ast.Assign) and ast.unparse(n.value) in copies for n in ast.walk(tree))


def _keeps_state(tree: ast.FunctionDef) -> bool:
    own = {*names_in(tree, ast.Store), *(n.arg for n in ast.walk(tree) if isinstance(n, ast.arg))}
    # What is only filled, as a log is, cannot change a result.
    reads = Counter(node.id for node in ast.walk(tree) if isinstance(node, ast.Name))
    for node in ast.walk(tree):
        match node:
            case ast.Global(names) if not {*names} <= _started(tree):
                return True
            case ast.Subscript(
                ast.Name(name) | ast.Subscript(ast.Name(name)), _, ast.Store()
            ) | ast.Attribute(ast.Name(name), "append" | "add" | "extend") if (
                name not in own and name not in ("np", "numpy") and reads[name] > 1
            ):
                return True
    return False


def _started(tree: ast.FunctionDef) -> set[str]:
    return {name for s in tree.body if _starts(s) for name in names_in(s, ast.Store)}


def _of_loop(loop: ast.For | ast.While, started: set[str]) -> Iterator[str]:
    if always_returns(loop):
        yield EARLY_RETURN
    is_outer = any(isinstance(s, ast.For | ast.While) for s in loop.body)
    if is_outer and len(started) > 1 and not any(map(_starts, loop.body)):
        yield STARTED_ONCE
    for node in ast.walk(loop):
        match node:
            case ast.Return():
                yield RETURN_IN_LOOP
            case ast.Assign([ast.Name(name)], value) if name in started:
                if name not in names_in(value):
                    yield OVERWRITES


def _starts(statement: ast.stmt) -> bool:
    """Whether it gives a variable its starting value, as `total = 0` and `ligne = []` do."""
    match statement:
        case ast.Assign(value=ast.Constant() | ast.List([]) | ast.Tuple() | ast.Dict([])):
            return True
        case ast.Assign(value=ast.Call(function)):
            return "zeros" in ast.unparse(function)
    return False
