"""The statement of the infinite-universe challenge, from a file or typed line by line."""

import io
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

from ..common.cells import Cell
from ..common.french import brief, plural
from ..common.grids import check_area
from .limits import BudgetError, LineError, check_population, generation_count
from .pattern import Runs
from .rule import Rule, listed_counts
from .text import INTEGER, clean_text, integer
from .universe import Universe, unbounded

T = TypeVar("T")
_NOTE = re.compile(r"(?:^|\s)--")
_MAX_WARNINGS = 10


@dataclass(frozen=True)
class Challenge:
    start: Universe
    generation: int
    generation_line: int
    corners: tuple[Cell, Cell]
    warnings: tuple[str, ...]

    def solve(self, seconds: float) -> Universe:
        try:
            return self.start.advance(self.generation, seconds=seconds)
        except BudgetError as error:
            raise self.too_long(error) from None

    def too_long(self, error: BudgetError) -> ValueError:
        return LineError(self.generation_line, f"{str(error).removesuffix('.')} (--budget).")


def parse_challenge(content: str | bytes) -> Challenge:
    lines = io.StringIO(clean_text(content))
    reader = _Reader(lambda _: lines.readline() or None)
    challenge = _challenge(reader)
    for number, line in enumerate(lines, reader.line + 1):
        if _without_note(line):
            raise LineError(
                number, f"{brief(line.strip())} est en trop : l'énoncé finit au second coin."
            )
    return challenge


def ask_challenge(ask: Callable[[str], str | None], complain: Callable[[str], None]) -> Challenge:
    """Asks for each line, again and again until it is right. `ask` gives None at the end."""
    return _challenge(_Reader(ask, complain))


@dataclass
class _Reader:
    """Reads a statement line by line. With `complain`, a wrong line is asked for again."""

    ask: Callable[[str], str | None]
    complain: Callable[[str], None] | None = None
    line: int = 0

    def read(self, what: str, parse: Callable[[str], T]) -> T:
        self.line += 1
        while (text := self.ask(what[0].upper() + what[1:])) is not None:
            try:
                if self.complain:  # the line was typed, whereas a file is cleaned as a whole
                    text = clean_text(text)
                return parse(_without_note(text))
            except ValueError as error:
                if not self.complain:
                    raise LineError(self.line, error) from None
                self.complain(str(error))
        raise LineError(self.line, f"L'énoncé s'arrête trop tôt. Il manque : {what}.")


def _challenge(reader: _Reader) -> Challenge:
    birth = reader.read("nombres de voisines pour naître (par exemple 3)", _birth)
    survival = reader.read("nombres de voisines pour survivre (par exemple 2,3)", listed_counts)
    left, top = reader.read("coin en haut à gauche du dessin (par exemple 0,0)", _point)
    width, height = reader.read("taille du dessin, LARGEURxHAUTEUR (par exemple 3x2)", _size)
    runs, population, short = Runs(), 0, 0
    warnings = []
    for y in range(height):
        what = f"rangée {y + 1} sur {height} (x vivante, _ morte)"
        row = reader.read(what, partial(_row, width, height, population))
        population += len(row) - row.count("_")
        runs.add_row(left, top + y, row)
        if len(row) == width:
            continue
        short += 1
        if short <= _MAX_WARNINGS:
            warnings.append(
                f"ligne {reader.line} : la rangée a {plural(len(row), 'case')} au lieu de "
                f"{width} ; elle est complétée par des cellules mortes."
            )
    if short > _MAX_WARNINGS:
        warnings.append(f"{plural(short, 'rangée')} en tout sont trop courtes.")
    generation = reader.read("génération voulue (0 pour le départ)", _generation)
    generation_line = reader.line
    corner = reader.read("un coin de la fenêtre (par exemple 0,0)", _point)
    opposite = reader.read("coin opposé de la fenêtre (par exemple 5,5)", partial(_facing, corner))
    start = Universe(runs.cells(), Rule(birth, survival))
    return Challenge(start, generation, generation_line, (corner, opposite), tuple(warnings))


def _without_note(line: str) -> str:
    return _NOTE.split(line, maxsplit=1)[0].strip()


def _birth(text: str) -> frozenset[int]:
    return unbounded(Rule(listed_counts(text), ())).birth


def _point(text: str) -> Cell:
    found = re.fullmatch(rf"({INTEGER})\s*,\s*({INTEGER})", text)
    if not found:
        raise ValueError(f"Un coin s'écrit x,y avec deux entiers, comme 2,-5, pas {_seen(text)}.")
    return integer(found[1]), integer(found[2])


def _facing(corner: Cell, text: str) -> Cell:
    """The corner opposite `corner`, provided that the window between them is not too large."""
    x, y = _point(text)
    check_area(abs(y - corner[1]) + 1, abs(x - corner[0]) + 1)
    return x, y


def _size(text: str) -> tuple[int, int]:
    found = re.fullmatch(r"([0-9]+)\s*[xX×]\s*([0-9]+)", text)
    if not found:
        raise ValueError(f"La taille s'écrit LARGEURxHAUTEUR, comme 3x2, pas {_seen(text)}.")
    width, height = integer(found[1]), integer(found[2])
    check_area(height, max(width, 1))
    return width, height


def _row(width: int, height: int, population: int, text: str) -> str:
    if wrong := re.search(r"[^xX_]", text):
        if wrong[0] in "OR":
            cause = f"Le repère {wrong[0]} cache l'état de sa cellule"
        elif re.fullmatch(INTEGER, text):
            cause = f"{brief(text)} n'est pas une rangée, et le dessin doit en avoir {height}"
        else:
            cause = f"Le caractère {wrong[0]!r} n'a pas sa place dans le dessin"
        raise ValueError(f"{cause} : écrivez x pour une cellule vivante et _ pour une morte.")
    if len(text) > width:
        raise ValueError(
            f"La rangée a {plural(len(text), 'case')}, plus que la largeur annoncée ({width})."
        )
    check_population(population + len(text) - text.count("_"))
    return text


def _generation(text: str) -> int:
    if re.fullmatch(r"[xX_]+", text):
        raise ValueError("Le dessin a plus de rangées que la hauteur annoncée.")
    if not re.fullmatch(r"\+?[0-9]+", text):
        raise ValueError(f"La génération est un entier positif ou nul, pas {_seen(text)}.")
    return generation_count(integer(text))


def _seen(text: str) -> str:
    return brief(text) if text else "une ligne vide"
