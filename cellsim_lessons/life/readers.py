"""One reader for five formats, which goes by the content and never by the file's name."""

import os
import re
import warnings

from ..common.files import as_path, read_bytes
from ..common.french import brief
from .limits import LineError, check_population
from .pattern import Pattern, Runs
from .rle import parse_rle
from .rule import Rule, file_rule
from .text import INTEGER, clean_text, integer

_FORMATS = "Les formats acceptés sont RLE, .cells, Life 1.05, Life 1.06 et le dessin en x et _."
_FOREIGN = {
    r"\[M2\]": "au format Macrocell",
    r"#MCell": "au format MCell",
    r"#Life\s+(?!\s*1\.0[56])": "dans une version inconnue du format Life",
    r"<[!?a-z]": "une page web, et non le motif qu'elle présente",
    r"\{\s*\"": "un document JSON ou un notebook",
}
_PAIR = re.compile(rf"({INTEGER})[\s,]+({INTEGER})")


def read_pattern(path: str | os.PathLike[str]) -> Pattern:
    return _announced(read_quietly(path))


def parse_pattern(text: str | bytes | bytearray | memoryview) -> Pattern:
    """From a file's text, or from its bytes in any usual encoding."""
    return _announced(_parse(clean_text(text)))


def read_quietly(path: object) -> Pattern:
    """As `read_pattern`, for a caller that shows `Pattern.warnings` itself."""
    file = as_path(path)
    data = read_bytes(file)
    try:
        return _parse(clean_text(data))
    except ValueError as error:
        text = str(error)
        joint = "," if isinstance(error, LineError) else " :"
        raise ValueError(f"« {file.name} »{joint} {text[0].lower()}{text[1:]}") from None


def _announced(pattern: Pattern) -> Pattern:
    for warning in pattern.warnings:
        warnings.warn(warning, stacklevel=3)
    return pattern


def _parse(text: str) -> Pattern:
    start = text.lstrip()[:200]
    if not start:
        raise ValueError("Le fichier est vide.")
    for signature, kind in _FOREIGN.items():
        if re.match(signature, start, re.IGNORECASE):
            raise ValueError(f"Ce fichier est {kind}. {_FORMATS}")
    lines = text.split("\n")
    if re.search(r"(?im)^[ \t]*#Life\s+1\.06", text):
        return _parse_coordinates(lines)
    data = [line for line in map(str.strip, lines) if line and line[0] not in "#!"]
    if not data:
        raise ValueError("Le fichier ne contient que des commentaires : il est peut-être coupé.")
    if _is_rle(data, commented=start[0] == "#"):
        return parse_rle(lines)
    if re.match(r"[.*Oo_xX]+(?![^\W\d_])", data[0]):
        check_population(sum(map("".join(data).count, "*OoxX")))
        return _parse_picture(lines, data)
    raise _unknown_format(lines, data[0])


def _is_rle(data: list[str], commented: bool) -> bool:
    """Whether the lines that are not comments start with an RLE header, or with runs alone."""
    cut_in_header = commented and data == ["x"]
    if cut_in_header or re.match(r"[xX]\s*=", data[0]):
        return True
    if not re.fullmatch(r"[0-9$bo.Axyz\s]*", data[0].partition("!")[0]):
        return False
    # A picture can be drawn with the same letters, so look for something that only RLE has.
    runs = "".join(line.partition("!")[0] for line in data[:1000])
    return bool(re.search(r"[$b]|[0-9][o.Axyz]", runs)) or "!" in data[0]


def _unknown_format(lines: list[str], first: str) -> LineError:
    problem = f"{brief(first)} n'est le début d'aucun motif. {_FORMATS}"
    if _PAIR.fullmatch(first):
        problem += " Une liste de coordonnées commence par « #Life 1.06 »."
    return LineError(next(n for n, line in enumerate(lines, 1) if line.strip() == first), problem)


def _parse_coordinates(lines: list[str]) -> Pattern:
    """Reads Life 1.06: one live cell to a line, as its x and y."""
    runs, rule = Runs(), Rule.parse("Life")
    for number, line in enumerate(map(str.strip, lines), 1):
        try:
            if line.startswith("#"):
                rule = _named_rule(line) or rule
            elif line:
                runs.add(*_pair(line), 1)
        except ValueError as error:
            raise LineError(number, error) from None
    return Pattern(runs, rule)


def _parse_picture(lines: list[str], data: list[str]) -> Pattern:
    """Plaintext, Life 1.05 and the challenge's picture: one character per cell."""
    runs, rule = Runs(), Rule.parse("Life")
    letters = "".join(data)
    # In a picture of x and _, an O is refused: it marks the origin, and hides its cell's state.
    dead, alive = ("_", "xX") if "_" in letters or data[0][0] in "xX" else (".", "O*oxX")
    foreign = re.compile(f"[^{dead}{alive}]")
    indents: set[int] = set()  # a picture may be indented, but only as a whole
    x = y = top = 0
    for number, raw in enumerate(lines, 1):
        line = raw.strip()
        try:
            if re.match(r"#P(?![a-zA-Z])", line):
                x, top = _pair(line[2:].strip() or "0 0")
                y = top
            elif line.startswith(("#", "!")):
                rule = _named_rule(line) or rule
                if not indents:  # blank lines among the opening comments are not rows
                    y = top
            elif wrong := foreign.search(line):
                raise ValueError(
                    f"Le caractère {wrong[0]!r} n'a pas sa place dans ce dessin, où « {dead} » est "
                    f"une cellule morte et « {alive[0]} » une cellule vivante."
                )
            else:
                if line:
                    indents.add(len(raw) - len(raw.lstrip()))
                if len(indents) > 1:
                    raise ValueError(
                        "Cette rangée et la précédente ne commencent pas par autant d'espaces. "
                        f"Une cellule morte s'écrit « {dead} », pas avec une espace."
                    )
                runs.add_row(x, y, line)
                y += 1
        except ValueError as error:
            raise LineError(number, error) from None
    return Pattern(runs, rule)


def _named_rule(comment: str) -> Rule | None:
    found = re.match(r"#[Rr](?![a-zA-Z])\s*(.+)|(?i:[!#]\s*rule\s*[:=])\s*(.+)", comment)
    return file_rule(found[1] or found[2]) if found else None


def _pair(text: str) -> tuple[int, int]:
    found = _PAIR.fullmatch(text)
    if not found:
        raise ValueError(f"Il faut deux nombres entiers, x et y, pas {brief(text)}.")
    return integer(found[1]), integer(found[2])
