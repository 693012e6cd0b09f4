"""An edit is a few changes at paths of a syntax tree. Trees are never altered, only copied."""

import ast
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

Path = tuple[Any, ...]  # field names and list positions, from the function down
Block = Sequence[ast.stmt | str]
SURE = 0.5  # the cost of mending what is wrong at sight, such as `=+`


class Change(NamedTuple):
    """An expression's new text, or statements to put in place of the `span` that start here."""

    path: Path
    new: str | Block
    span: int = 1


class Edit(NamedTuple):
    kind: str  # a key of finding.KINDS
    cost: float  # 1 for the commonest slips, 4 for the far-fetched
    lines: tuple[int, ...]  # those to blame
    changes: tuple[Change, ...]

    def apply(self, tree: ast.FunctionDef) -> ast.FunctionDef:
        """A new tree, which shares the untouched nodes. It may be no valid Python: SyntaxError."""
        # From the end, so that no change shifts the path of the next.
        for change in sorted(self.changes, key=lambda change: change.path, reverse=True):
            tree = _changed(tree, change.path, change, self.lines[0])
        return tree

    def fits(self, tree: ast.FunctionDef, made_for: ast.FunctionDef) -> bool:
        """Whether `tree` has the very same nodes where this edit changes `made_for`."""
        try:
            return all(_at(tree, c.path) is _at(made_for, c.path) for c in self.changes)
        except (AttributeError, IndexError):
            return False


def _at(node: Any, path: Path) -> Any:
    for step in path:
        node = node[step] if isinstance(step, int) else getattr(node, step)
    return node


def like(node: Any, **fields: object) -> Any:
    twin = ast.AST.__new__(type(node))
    vars(twin).update(vars(node), **fields)
    return twin


def children(node: ast.AST) -> Iterator[tuple[Path, ast.AST]]:
    for field, value in ast.iter_fields(node):
        if isinstance(value, list):
            yield from (((field, k), v) for k, v in enumerate(value) if isinstance(v, ast.AST))
        elif isinstance(value, ast.AST) and field not in ("ctx", "annotation", "returns"):
            yield (field,), value


def _changed(node: Any, path: Path, change: Change, line: int) -> Any:
    step, rest = path[0], path[1:]
    if isinstance(step, int) and not rest and not isinstance(change.new, str):
        new = [_statement(s, line) if isinstance(s, str) else s for s in change.new]
        return [*node[:step], *new, *node[step + change.span :]]
    old = _at(node, (step,))
    part = _changed(old, rest, change, line) if rest else _expression(str(change.new), old)
    if isinstance(step, int):
        return [*node[:step], part, *node[step + 1 :]]
    return like(node, **{step: part or ([_statement("pass", line)] if step == "body" else [])})


def _expression(text: str, old: Any) -> Any:
    if isinstance(getattr(old, "ctx", None), ast.Store):
        return _statement(f"{text} = 0", old.lineno).targets[0]
    return _statement(f"_[{text}]", old.lineno).value.slice  # where a slice is an expression too


def _statement(text: str, line: int) -> Any:
    return ast.parse("\n" * (line - 1) + text).body[0]
