"""Lays excerpts out as one file, where two lessons may have used one name for two things."""

import ast
import builtins
import re
import sys
from collections.abc import Hashable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import count, groupby
from typing import NamedTuple

from ..course import lesson_name
from ..notebook.needs import needed
from ..notebook.statements import Statement
from .excerpt import Excerpt
from .pages import is_import, text_of

FROM_THE_CORRIGE = "# Version du corrigé, en attendant la vôtre."
_RENAMED = "# Le nom {} est déjà pris dans ce programme : ici, il devient {}.\n"


class Section(NamedTuple):
    lesson: str
    excerpt: Excerpt
    is_own: bool


def assembled(sections: Sequence[Section], main: Excerpt | None = None, ending: str = "") -> str:
    """The imports, the constants of `main`, each lesson's functions, then the rest of `main`."""
    names = _Names([section.excerpt.name for section in sections])
    # The main part comes first, and so keeps the names that the lesson has shown.
    ours = names.placed(main, are_settings=True) if main else []
    settings = _settings(ours)
    parts = [_joined(settings)]
    for lesson, group in groupby(sections, lambda section: section.lesson):
        parts.append(_banner(lesson_name(lesson)))
        for _, excerpt, is_own in group:
            pieces = names.placed(excerpt)
            if not is_own:
                statement, text = pieces.pop()
                pieces.append((statement, f"{FROM_THE_CORRIGE}\n{text}"))
            parts.append(_joined(pieces))
    if sections:
        parts.append(_banner("partie principale"))
    parts += [_joined([piece for piece in ours if piece not in settings]), ending]
    top = "\n\n".join(filter(None, [_sorted_imports(names.imports), parts[0]]))
    return "\n\n\n".join(filter(None, [top, *parts[1:]]))


_Piece = tuple[Statement, str]  # with its text in the program


class _Names:
    """The program's global names, each with what it stands for."""

    def __init__(self, exercises: Sequence[str]) -> None:
        self._meanings: dict[str, Hashable] = dict.fromkeys([*exercises, *vars(builtins)])
        self.imports: set[str] = set()

    def placed(self, excerpt: Excerpt, are_settings: bool = False) -> list[_Piece]:
        """The statements that the program still lacks, under names that are free in it."""
        renamed, new = {}, {excerpt.name}
        for name in sorted({n for one in excerpt.statements for n in one.binds} - {excerpt.name}):
            meaning = _meaning(name, excerpt, are_settings)
            for candidate in _candidates(name, excerpt):
                if candidate not in self._meanings:
                    self._meanings[candidate] = meaning
                    new.add(name)
                if self._meanings[candidate] == meaning:
                    break
            if candidate != name:
                renamed[name] = candidate
        self._meanings[excerpt.name] = None
        pieces = []
        for statement in excerpt.statements:
            if is_import(statement):
                self.imports.add(_renamed_import(statement, renamed))
            elif statement.binds & new or (not statement.binds and statement.reads & new):
                changed = sorted(statement.binds & renamed.keys())
                notes = "".join(_RENAMED.format(name, renamed[name]) for name in changed)
                pieces.append((statement, notes + _renamed(statement, renamed)))
        return pieces


def _candidates(name: str, excerpt: Excerpt) -> Iterator[str]:
    yield name
    yield from (f"{name}_{k}" for k in count(2) if f"{name}_{k}" not in excerpt.text)


def _meaning(name: str, excerpt: Excerpt, is_setting: bool) -> Hashable:
    """Equal for two excerpts only if they can share this name."""
    statements = needed(excerpt.statements, [name])
    code = tuple(ast.dump(one.node) for one in statements)
    match [one.node for one in statements]:
        case [ast.Import([ast.alias(module, None)])]:  # `import os.path` also gives `os`
            return module.partition(".")[0]
        case [ast.Assign([ast.Tuple(targets)], ast.Tuple(values))]:
            for target, value in zip(targets, values, strict=False):
                if ast.unparse(target) == name and _is_constant(value):
                    return "constant", ast.dump(value)
        case [ast.Assign([ast.Name()], value)] if _is_constant(value) and not is_setting:
            return "constant", ast.dump(value)
    if all(one.defined or is_import(one) for one in statements):
        return code
    # A list may be filled, and a setting changed: neither must reach another lesson's functions.
    return excerpt.page, code


def _is_constant(value: ast.expr) -> bool:
    with suppress(ValueError, TypeError):
        hash(ast.literal_eval(value))
        return True
    return False


def _renamed_import(statement: Statement, renamed: Mapping[str, str]) -> str:
    (name,) = statement.binds
    if name not in renamed:
        return statement.text
    return f"{statement.text.partition(' as ')[0]} as {renamed[name]}"


def _renamed(statement: Statement, renamed: Mapping[str, str]) -> str:
    """Its text, where strings, comments and attributes keep their words."""
    text = text_of(statement)
    wanted = renamed.keys() & (statement.binds | statement.reads)
    lines = [line.encode() for line in text.split("\n")]  # `ast` counts bytes
    places = [(*place, name) for place, name in _mentions(ast.parse(text)) if name in wanted]
    for line, column, name in sorted(places, reverse=True):
        before, after = lines[line - 1][:column], lines[line - 1][column:].decode()
        lines[line - 1] = before + re.sub(rf"\b{name}\b", renamed[name], after, count=1).encode()
    return b"\n".join(lines).decode()


def _mentions(tree: ast.Module) -> Iterator[tuple[tuple[int, int], str]]:
    """Each variable that a statement names, with a place from which it is the first such word."""
    for node in ast.walk(tree):
        match node:
            case ast.Name(name) | ast.arg(name):
                yield (node.lineno, node.col_offset), name
            case ast.FunctionDef(name) | ast.ClassDef(name) if node in tree.body:
                yield (node.lineno, node.col_offset), name
            case ast.Global(names) | ast.Nonlocal(names):
                yield from (((node.lineno, node.col_offset), name) for name in names)


def _settings(pieces: Sequence[_Piece]) -> list[_Piece]:
    """The assignments that need nothing else and so can open the program, as their cells go."""
    found = []
    for statement, text in pieces:
        is_alone = sum(bool(other.binds & statement.binds) for other, _ in pieces) == 1
        is_data = isinstance(statement.node, ast.Assign) and not statement.function
        if is_alone and is_data and not statement.reads:
            found.append((statement, text))
    cells = [statement.source for statement, _ in found]
    return sorted(found, key=lambda piece: (cells.index(piece[0].source), piece[0].rank))


def _joined(pieces: Sequence[_Piece]) -> str:
    """Two blank lines around a function, and none between constants."""
    blocks = []
    for is_function, group in groupby(pieces, lambda piece: bool(piece[0].defined)):
        blocks.append(("\n\n\n" if is_function else "\n").join(text for _, text in group))
    return "\n\n\n".join(blocks)


def _banner(title: str) -> str:
    return f"# ---------- {title.capitalize()} ----------"


def _sorted_imports(lines: set[str]) -> str:
    """Python's own modules, then the libraries."""

    def is_library(line: str) -> bool:
        return re.split(r"[ .]", line)[1] not in sys.stdlib_module_names

    ordered = sorted(lines, key=lambda line: (is_library(line), line.startswith("from"), line))
    return "\n\n".join("\n".join(group) for _, group in groupby(ordered, is_library))
