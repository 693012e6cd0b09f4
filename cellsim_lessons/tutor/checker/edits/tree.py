"""An edit is a few changes at paths of a syntax tree. Trees are never altered, only copied."""

import ast
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from ...guard.rewrite import like as like

Path = tuple[Any, ...]  # field names and list positions, from the function down
Block = Sequence[ast.stmt | str]
SURE = 0.5  # the cost of mending what is wrong at sight, such as `=+`
FAR_FETCHED = 2  # from this cost on, an edit that passes may well be making up for another line


class Change(NamedTuple):
    """Puts `new` at `path`: the text of an expression, or statements.

    Statements replace `span` old ones, so a span of 0 inserts them and an empty `new` deletes.
    """

    path: Path
    new: str | Block
    span: int = 1


class Edit(NamedTuple):
    kind: str  # what sort of change it is, for the search alone
    cost: float  # 1 for the commonest slips, 4 for the far-fetched
    lines: tuple[int, ...]  # the lines that the pupil is shown if this edit mends the function
    changes: tuple[Change, ...]

    def apply(self, tree: ast.FunctionDef) -> ast.FunctionDef:
        """Returns a new tree that shares the untouched nodes. May raise `SyntaxError`."""
        # The last change is made first, so that no change shifts the path of another.
        for change in sorted(self.changes, key=lambda change: change.path, reverse=True):
            tree = _changed(tree, change.path, change)
        return tree

    def by_line(self, tree: ast.FunctionDef) -> list["Edit"]:
        """The part on each line, of an edit that mends one slip on several."""
        if len(self.lines) == 1:
            return []
        changes: dict[int, list[Change]] = {}
        for change in self.changes:
            changes.setdefault(node_at(tree, change.path).lineno, []).append(change)
        return [self._replace(lines=(n,), changes=tuple(part)) for n, part in changes.items()]

    def fits(self, tree: ast.FunctionDef, made_for: ast.FunctionDef) -> bool:
        """Whether `tree` has the very same nodes where this edit changes `made_for`."""
        try:
            return all(node_at(tree, c.path) is node_at(made_for, c.path) for c in self.changes)
        except (AttributeError, IndexError):
            return False


def one_line_edit(kind: str, cost: float, line: int, *changes: Change) -> Edit:
    """An edit that blames a single line, wherever its changes are."""
    return Edit(kind, cost, (line,), changes)


def after(path: Path) -> Path:
    """The place that follows the statement at `path`, in the same block."""
    return (*path[:-1], path[-1] + 1)


def is_within(path: Path, outer: Path) -> bool:
    """Whether `path` leads to the node at `outer`, or to a part of it."""
    return path[: len(outer)] == outer


def node_at(node: Any, path: Path) -> Any:
    for step in path:
        node = node[step] if isinstance(step, int) else getattr(node, step)
    return node


def children(node: ast.AST) -> Iterator[tuple[Path, ast.AST]]:
    """The nodes right under `node`, each with its path from there. Annotations are left out."""
    for field, value in ast.iter_fields(node):
        if isinstance(value, list):
            yield from (((field, k), v) for k, v in enumerate(value) if isinstance(v, ast.AST))
        elif isinstance(value, ast.AST) and field not in ("ctx", "annotation", "returns"):
            yield (field,), value


def _changed(node: Any, path: Path, change: Change) -> Any:
    step, rest = path[0], path[1:]
    if isinstance(step, int) and not rest and not isinstance(change.new, str):
        near = node[min(step, len(node) - 1)]
        new = [_statement(s, near) if isinstance(s, str) else s for s in change.new]
        return [*node[:step], *new, *node[step + change.span :]]
    old = node_at(node, (step,))
    part = _changed(old, rest, change) if rest else _expression(str(change.new), old)
    if isinstance(step, int):
        return [*node[:step], part, *node[step + 1 :]]
    if step == "body" and not part:  # Python allows no empty block
        part = [_statement("pass", node)]
    return like(node, **{step: part})


def _expression(text: str, old: Any) -> Any:
    if isinstance(getattr(old, "ctx", None), ast.Store):
        return _statement(f"{text} = 0", old).targets[0]
    # The text is parsed between brackets, because a slice such as `1:` is only valid there.
    return _statement(f"_[{text}]", old).value.slice


def _statement(text: str, old: Any) -> Any:
    """Each new node takes the place of `old` in the source, so that a later edit can be shown."""
    new = ast.parse(text).body[0]
    for part in ast.walk(new):
        ast.copy_location(part, old)
    return new
