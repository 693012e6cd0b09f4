"""Rewrites a pupil's functions so that they tell a `Recorder` what they do.

Unlike `sys.settrace`, this sees which cell a line reads, gives the same steps in every version
of Python, and leaves debuggers alone. Each probe hands back the value that it was given.
"""

import ast
from typing import Any

from ..checker.edits.scope import names_in
from ..guard.rewrite import begin_with, call, rewritten, statement

RECORDER = "__cellsim_recorder__"
_SIMPLE = (ast.Assign, ast.AugAssign, ast.AnnAssign, ast.Expr, ast.Delete, ast.Assert, ast.Pass)


def with_probes(node: Any, copy: Any) -> Any:
    """The rewriter's hook. Only functions are probed: what lies outside them does not run again."""
    return rewritten(node, _probed) if isinstance(node, ast.FunctionDef | ast.Lambda) else copy


def _probed(node: Any, copy: Any) -> Any:
    match node:
        case ast.Call(ast.Name("len"), [ast.Subscript()]):  # it reads none of the row's cells
            return node
        case ast.Expr(ast.Constant()):  # a docstring must stay first, and alone
            return node
        case ast.For() | ast.comprehension():
            copy.iter = _iterated(node.iter, copy.iter)
    return _statement(copy) if isinstance(node, ast.stmt) else _expression(copy)


def _statement(node: Any) -> Any:
    match node:
        case ast.FunctionDef():
            begin_with(node, _probe("entered", node, node.lineno))
            node.body.append(statement(_probe("ran_out", node, node.end_lineno)))
        case ast.If() | ast.While():
            lines = node.lineno, node.test.end_lineno
            node.test = _probe("tested", node.test, node.test, lines)
        case ast.For():
            lines = node.lineno, node.iter.end_lineno
            node.body.insert(0, _ran(node, lines, "Nouveau tour de boucle.", node.target))
            node.orelse.insert(0, _ran(node, lines, "La boucle est finie."))
        case ast.Return():
            node.value = _probe("returned", node, node.value, _span(node))
        case ast.Break():
            return [_ran(node, _span(node), "On quitte la boucle."), node]
        case ast.Continue():
            return [_ran(node, _span(node), "On passe au tour suivant."), node]
        case _ if isinstance(node, _SIMPLE):
            targets = [*getattr(node, "targets", ()), getattr(node, "target", ast.Pass())]
            return [node, _ran(node, _span(node), "", *targets)]
    return node


def _expression(node: Any) -> Any:
    match node:
        case ast.Lambda():
            both = ast.BoolOp(ast.Or(), [_probe("entered", node, node.lineno), node.body])
            node.body = _probe("returned", node, ast.copy_location(both, node), _span(node))
        case ast.Subscript():
            node.value = _watched(node.value)
        case ast.Compare(_, [ast.In() | ast.NotIn()], [container]):
            node.comparators = [_watched(container)]
        case ast.Call(ast.Attribute(_, "get") as method):
            method.value = _watched(method.value)
        case ast.Call(ast.Name(name)):
            node.func = _probe("callee", node.func, node.func, name)
        case ast.comprehension():
            node.ifs = [_probe("tested", test, test, _span(test)) for test in node.ifs]
        case ast.ListComp() | ast.SetComp() | ast.GeneratorExp():
            node.elt = _probe("produced", node.elt, node.elt, _span(node.elt))
        case ast.DictComp():
            node.value = _probe("produced", node.value, node.value, _span(node.value))
        case ast.ExceptHandler():
            lines = node.lineno, node.lineno
            node.body.insert(0, _ran(node, lines, "Une erreur est rattrapée ici."))
    return node


def _probe(method: str, at: Any, *arguments: object) -> Any:
    probe = call(RECORDER, at, *arguments)
    probe.func = ast.copy_location(ast.Attribute(probe.func, method, ast.Load()), at)
    return probe


def _ran(at: Any, lines: object, note: str, *targets: ast.AST) -> ast.stmt:
    """Reports a step, with the variables to which `targets` have just given a value."""
    assigned = tuple(name for target in targets for name in names_in(target, ast.Store))
    return statement(_probe("ran", at, lines, assigned, note))


def _span(node: Any) -> tuple[int, int]:
    return node.lineno, node.end_lineno


def _watched(node: ast.expr) -> Any:
    """Only a variable, or an item of one, is worth reporting."""
    if isinstance(node, ast.Name):
        return _probe("watch", node, node, node.id)
    return _probe("watch", node, node, "") if isinstance(node, ast.Subscript) else node


def _iterated(node: ast.expr, copy: Any) -> Any:
    """Makes what a loop goes through report each item that is taken from it."""
    match node:
        case ast.Call(ast.Name("enumerate" | "zip")):
            copy.args = list(map(_iterated, node.args, copy.args))
        case ast.Name() | ast.Subscript():
            return _probe("each", copy, copy)
    return copy
