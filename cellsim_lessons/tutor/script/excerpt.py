"""One function of a notebook, with its helpers, its constants and its imports."""

import ast
import builtins
from collections.abc import Container, Iterator, Sequence
from typing import NamedTuple

from ..checker.model import Kit
from ..notebook.needs import closure
from ..notebook.statements import Statement
from .pages import LIBRARIES, Page, text_of

# IPython adds the others to Python's own.
_BUILT_IN = vars(builtins).keys() - {"display", "get_ipython"}


class Excerpt(NamedTuple):
    name: str
    statements: Sequence[Statement]  # each after those that it needs
    free: Sequence[str]  # the names that it reads and does not define: other exercises, mostly
    page: str

    @property
    def text(self) -> str:
        return "\n".join(map(text_of, self.statements))

    def outside(self, kit: Kit) -> list[str]:
        """What it uses that a Python with matplotlib alone would lack."""
        of_notebooks = {*kit.displays, *kit.harmless, *kit.solves, "display", "get_ipython"}
        found = [name for name in self.free if name in of_notebooks]
        for node in (node for one in self.statements for node in ast.walk(one.node)):
            if isinstance(node, ast.Import | ast.ImportFrom):
                for alias in node.names:
                    home = getattr(node, "module", None) or alias.name
                    if home.partition(".")[0] not in LIBRARIES:
                        found.append(alias.name)
        return list(dict.fromkeys(found))


def excerpt_of(page: Page, name: str, exercises: Container[str]) -> Excerpt:
    """The `exercises` that `name` calls are left out, since each has an author of its own."""
    free: list[str] = []

    def needs(statement: Statement) -> Iterator[Statement]:
        for read in sorted(sorted(statement.reads), key=statement.text.find):
            found = () if read != name and read in exercises else page.definition(read)
            if not found and read not in _BUILT_IN:
                free.append(read)
            yield from found

    statements = closure(page.definition(name), needs)
    return Excerpt(name, statements, list(dict.fromkeys(free)), page.title)
