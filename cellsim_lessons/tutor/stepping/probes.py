"""Rewrites a pupil's functions so that they tell a `Recorder` what they do.

Unlike `sys.settrace`, this sees which cell a line reads, gives the same steps in every version
of Python, and leaves debuggers alone. Each probe hands back the value that it was given.
"""

import ast
from typing import Any

RECORDER = "__cellsim_recorder__"
_SIMPLE = (ast.Assign, ast.AugAssign, ast.AnnAssign, ast.Expr, ast.Delete, ast.Assert, ast.Pass)


def with_probes(tree: ast.Module) -> ast.Module:
    probed: ast.Module = _Probes().visit(tree)
    return probed


def _probe(method: str, at: Any, *arguments: object) -> ast.expr:
    """At the place of `at`, so that an error keeps its line and its operands."""
    nodes = [one if isinstance(one, ast.expr) else ast.Constant(one) for one in arguments]  # type: ignore[arg-type]
    function = ast.Attribute(ast.Name(RECORDER, ast.Load()), method, ast.Load())
    return ast.copy_location(ast.Call(function, nodes, []), at)


def _statement(method: str, at: Any, *arguments: object) -> ast.stmt:
    return ast.copy_location(ast.Expr(_probe(method, at, *arguments)), at)


def _span(node: Any) -> tuple[int, int]:
    return node.lineno, node.end_lineno


def _assigned(node: ast.AST) -> tuple[str, ...]:
    names = (part for part in ast.walk(node) if isinstance(part, ast.Name))
    return tuple(name.id for name in names if isinstance(name.ctx, ast.Store))


def _watched(node: ast.expr) -> ast.expr:
    """Only a variable, or an item of one, is worth reporting."""
    if isinstance(node, ast.Name):
        return _probe("watch", node, node, node.id)
    return _probe("watch", node, node, "") if isinstance(node, ast.Subscript) else node


def _iterated(node: ast.expr) -> ast.expr:
    match node:
        case ast.Call(ast.Name("enumerate" | "zip")):
            node.args = [_iterated(argument) for argument in node.args]
        case ast.Name() | ast.Subscript():
            return _probe("each", node, node)
    return node


class _Probes(ast.NodeTransformer):
    depth = 0  # of functions: what lies outside them does not run again

    def visit(self, node: ast.AST) -> Any:
        if isinstance(node, ast.FunctionDef | ast.Lambda):
            return self._function(node)
        if not self.depth:
            return self.generic_visit(node)
        match node:
            case ast.Call(ast.Name("len"), [ast.Subscript()]):  # it reads none of the row's cells
                return node
            case ast.Expr(ast.Constant()):  # a docstring must stay first, and alone
                return node
            case ast.For() | ast.comprehension():
                node.iter = _iterated(node.iter)
        self.generic_visit(node)
        return self._block(node) if isinstance(node, ast.stmt) else self._expression(node)

    def _function(self, node: ast.FunctionDef | ast.Lambda) -> ast.AST:
        self.depth += 1
        self.generic_visit(node)
        self.depth -= 1
        if isinstance(node, ast.Lambda):
            body = ast.BoolOp(ast.Or(), [_probe("entered", node, node.lineno), node.body])
            node.body = _probe("returned", node, body, _span(node))
        else:
            documented = ast.get_docstring(node) is not None
            node.body.insert(documented, _statement("entered", node, node.lineno))
            node.body.append(_statement("ran_out", node, node.end_lineno))
        return node

    def _block(self, node: ast.stmt) -> ast.stmt | list[ast.stmt]:
        match node:
            case ast.If() | ast.While():
                lines = node.lineno, node.test.end_lineno
                node.test = _probe("tested", node.test, node.test, lines)
            case ast.For():
                lines = node.lineno, node.iter.end_lineno
                turn = "Nouveau tour de boucle."
                node.body.insert(0, _statement("ran", node, lines, _assigned(node.target), turn))
                node.orelse.insert(0, _statement("ran", node, lines, (), "La boucle est finie."))
            case ast.Return():
                node.value = _probe("returned", node, node.value, _span(node))
            case ast.Break():
                return [_statement("ran", node, _span(node), (), "On quitte la boucle."), node]
            case ast.Continue():
                return [_statement("ran", node, _span(node), (), "On passe au tour suivant."), node]
            case _ if isinstance(node, _SIMPLE):
                targets = [*getattr(node, "targets", ()), getattr(node, "target", ast.Pass())]
                names = tuple(name for target in targets for name in _assigned(target))
                return [node, _statement("ran", node, _span(node), names)]
        return node

    def _expression(self, node: ast.AST) -> ast.AST:
        match node:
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
                lines, caught = (node.lineno, node.lineno), "Une erreur est rattrapée ici."
                node.body.insert(0, _statement("ran", node, lines, (), caught))
        return node
