"""Run-length encoded patterns: `bo$2bo$3o!` is a glider."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import groupby

from ..common.cells import Cell
from ..common.french import brief
from .cells import checked_cells
from .limits import LineError, check_population
from .pattern import Pattern, Runs
from .rule import Rule, file_rule
from .text import INTEGER, integer

_ALIVE = "oOAxyz"
_HEADER = re.compile(
    rf"x\s*=\s*({INTEGER})\s*,?\s*y\s*=\s*({INTEGER})[\s,]*(?:rule\s*=\s*(.*))?", re.IGNORECASE
)
_CUT = "Le fichier est peut-être coupé : il manque le « ! » qui termine un motif RLE."
_LINE_WIDTH = 70


def parse_rle(lines: list[str]) -> Pattern:
    file = _RleFile()
    for number, line in enumerate(lines, 1):
        try:
            file.read(number, line.strip())
        except ValueError as error:
            raise LineError(number, error) from None
        if file.ended:
            break
    return file.pattern()


@dataclass
class _RleFile:
    """What the lines of an RLE file have said so far."""

    rule: Rule = field(default_factory=lambda: Rule.parse("Life"))
    corner: Cell | None = None
    size: Cell | None = None  # from the header
    body: list[str] = field(default_factory=list)  # the lines of runs
    last: int = 0  # the number of the last of those lines
    ended: bool = False  # the final "!" has been read

    def read(self, number: int, line: str) -> None:
        at_start = not self.body and not self.size
        if line.startswith("#"):
            self._read_comment(line)
        elif at_start and re.match(r"[xX]\s*=", line):
            self.size, named = _header(line)
            self.rule = named or self.rule
        elif line and not (at_start and line[0] == "!"):  # there, "!" opens a comment
            runs, end, _ = line.partition("!")
            self.body.append(_checked("".join(runs.split())))
            self.last, self.ended = number, bool(end)

    def _read_comment(self, line: str) -> None:
        if re.match(r"#r\s|#R\s+\S*/", line):
            self.rule = file_rule(line[2:])
        elif line.startswith("#CXRLE") and "Pos" in line:
            self.corner = _position(line)
        elif self.body and re.match(r"#P\s", line):
            raise ValueError("Un motif RLE tient en un seul bloc, sans « #P » en son milieu.")

    def pattern(self) -> Pattern:
        # The lines are joined first, since one may end between a count and its symbol.
        text = "".join(self.body)
        if text[-1:].isdigit():
            cause = "Un nombre n'est suivi d'aucun symbole : le fichier est coupé ou abîmé."
            raise LineError(self.last, cause)
        if not text and not self.ended:
            raise ValueError("Le fichier est coupé : aucune cellule ne suit l'en-tête RLE.")
        # As in Golly, a finite grid is centred on 0,0, and so is a pattern that gives no corner.
        centre = (0, 0)
        if self.size and not self.corner:
            centre = self.size[0] // 2, self.size[1] // 2
        runs = _runs(text, *self.corner or (0, 0))
        return Pattern(runs, self.rule, () if self.ended else (_CUT,), centre)


def to_rle(cells: Iterable[Cell], rule: Rule | str = "B3/S23") -> str:
    """The text of an RLE file that reads back as the same cells, at the same place.

    Under a rule that names a finite grid, cell (0, 0) is that grid's top-left corner.
    """
    rule = Rule.parse(rule)
    ordered = sorted({(y, x) for x, y in checked_cells(cells)})
    left = min((x for _, x in ordered), default=0)
    right = max((x for _, x in ordered), default=-1)
    top, bottom = (ordered[0][0], ordered[-1][0]) if ordered else (0, -1)
    x, y = left, top
    if bounds := rule.bounds:
        if left < 0 or top < 0 or right >= bounds.width or bottom >= bounds.height:
            raise ValueError(f"Le motif déborde : la règle {rule} décrit {bounds.describe()}.")
        x, y = left - bounds.width // 2, top - bounds.height // 2
    lines = [f"#CXRLE Pos={x},{y}"] if x or y or bounds else []
    lines.append(f"x = {right - left + 1}, y = {bottom - top + 1}, rule = {rule}")
    lines += _wrapped(_items(ordered, left, top))
    return "\n".join(lines) + "\n"


def _wrapped(items: Iterable[tuple[int, str]]) -> list[str]:
    """Counts and their symbols as lines of text, which never break between the two."""
    lines = [""]
    for count, symbol in items:
        if not count:
            continue
        item = f"{count}{symbol}" if count > 1 else symbol
        if len(lines[-1]) + len(item) > _LINE_WIDTH:
            lines.append("")
        lines[-1] += item
    return lines


def _items(ordered: list[tuple[int, int]], left: int, top: int) -> Iterator[tuple[int, str]]:
    """The (count, symbol) pairs that spell sorted (y, x) cells. A count may be 0."""
    x, y = left, top
    # Along a run, x and the rank in the list grow together.
    for _, group in groupby(enumerate(ordered), lambda item: (item[1][0], item[1][1] - item[0])):
        run = [cell for _, cell in group]
        (row, start), length = run[0], len(run)
        yield row - y, "$"
        yield start - (x if row == y else left), "b"
        yield length, "o"
        x, y = start + length, row
    yield 1, "!"


def _position(line: str) -> Cell:
    found = re.search(rf"Pos\s*=\s*({INTEGER})\s*,\s*({INTEGER})(?!\S)", line)
    if not found:
        raise ValueError(f"La position s'écrit « #CXRLE Pos=-5,7 », pas {brief(line)}.")
    return integer(found[1]), integer(found[2])


def _header(line: str) -> tuple[Cell, Rule | None]:
    found = _HEADER.fullmatch(" ".join(line.split()))
    if not found:
        raise ValueError(
            f"Un en-tête RLE s'écrit « x = 3, y = 3, rule = B3/S23 », pas {brief(line)}."
        )
    rule = None if found[3] is None else file_rule(found[3].rstrip(", "))
    return (integer(found[1]), integer(found[2])), rule


def _checked(runs: str) -> str:
    if state := re.search("[B-F]", runs):
        raise ValueError(
            f"Le symbole {state[0]!r} désigne un état de plus que morte et vivante. Seuls sont lus "
            "les motifs à deux états : enregistrez-le à nouveau dans la règle Life."
        )
    if wrong := re.search(rf"[^0-9$b.{_ALIVE}]", runs):
        raise ValueError(
            f"Le symbole {wrong[0]!r} n'existe pas dans un motif RLE à deux états, fait de "
            "nombres, de b (morte), de o (vivante), de $ (fin de rangée) et d'un « ! » final."
        )
    return runs


def _runs(text: str, left: int, top: int) -> Runs:
    # The cells are counted first, which is ten times quicker, to refuse a huge pattern at once.
    counts = Counter(re.findall(rf"(?<![0-9])([0-9]++)[{_ALIVE}]", text))
    extra = sum((integer(digits) - 1) * times for digits, times in counts.items())
    check_population(sum(map(text.count, _ALIVE)) + extra)
    runs, x, y = Runs(), left, top
    for item in re.finditer(r"([0-9]*)(.)", text):
        digits, symbol = item.groups()
        count = integer(digits) if digits else 1
        if not count:
            raise ValueError(f"Un motif RLE ne répète rien 0 fois : « 0{symbol} » n'a pas de sens.")
        if symbol == "$":
            x, y = left, y + count
            continue
        if symbol in _ALIVE:
            runs.add(x, y, count)
        x += count
    return runs
