"""Birth and survival rules, in their four spellings."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from ..common.arguments import whole
from ..common.french import brief, folded, plural, suggestion

NAMED_RULES = {
    "Life": "B3/S23",
    "HighLife": "B36/S23",
    "Seeds": "B2/S",
    "Maze": "B3/S12345",
    "Mazectric": "B3/S1234",
    "Day & Night": "B3678/S34678",
    "Cavernes": "B5678/S45678",
    "Coral": "B3/S45678",
    "Diamoeba": "B35678/S5678",
    "Life without Death": "B3/S012345678",
    "Replicator": "B1357/S1357",
    "Morley": "B368/S245",
    "2x2": "B36/S125",
}
_SPELLINGS = (
    r"b(?P<birth>[0-9]*)[/_]?s(?P<survival>[0-9]*)",
    r"s(?P<survival>[0-9]*)[/_]?b(?P<birth>[0-9]*)",
    r"(?P<survival>[0-9]*)/(?P<birth>[0-9]*)",
)
_FAMILIES = {
    r"[bs]?\d*/[bs]?\d*/[cg]?\d+": "a plus de deux états (famille `Generations`)",
    r"lifehistory|wireworld": "a plus de deux états",
    r"[bs]?\d*/[bs]?\d*[hv]": "n'utilise pas les 8 voisines (voisinage hexagonal ou en croix)",
    r"b[-\dacei-knqrtwyz]*/s[-\dacei-knqrtwyz]*": "dépend de la place des voisines "
    "(règle non totalistique)",
    r"r\d+,c\d+,.*": "regarde au-delà des 8 voisines (famille Larger than Life)",
}


class Bounds(NamedTuple):
    """The finite grid that a suffix such as `:T20,20` ties a rule to."""

    edges: Literal["dead", "wrap"]
    width: int
    height: int

    def __str__(self) -> str:
        return f"{'T' if self.edges == 'wrap' else 'P'}{self.width},{self.height}"

    def describe(self) -> str:
        shape = "un tore" if self.edges == "wrap" else "une grille à bords morts"
        return f"{shape} de {plural(self.height, 'ligne')} et {plural(self.width, 'colonne')}"


@dataclass(frozen=True, init=False, repr=False)
class Rule:
    """The neighbour counts at which a dead cell is born, and those at which a live one survives."""

    birth: frozenset[int]
    survival: frozenset[int]
    # The rule holds its bounds, as in pattern files, so that no engine gets one without the other.
    bounds: Bounds | None

    def __init__(
        self, birth: Iterable[int], survival: Iterable[int], bounds: Bounds | None = None
    ) -> None:
        object.__setattr__(self, "birth", _counts(birth))
        object.__setattr__(self, "survival", _counts(survival))
        object.__setattr__(self, "bounds", bounds)

    @classmethod
    def parse(cls, text: "str | Rule") -> "Rule":
        """From `B3/S23`, `23/3` (survival first) or a name, then maybe `:T20,20` or `:P20,20`."""
        if isinstance(text, Rule):
            return text
        if not isinstance(text, str):
            raise ValueError(f'Une règle est un texte tel que "B3/S23", pas {brief(text)}.')
        if len(text) > 1000:
            raise ValueError(f"Ce texte est trop long pour être une règle : {brief(text)}.")
        name, colon, suffix = (part.strip() for part in text.partition(":"))
        named = {_squeezed(known): rule for known, rule in NAMED_RULES.items()}
        spelling = _squeezed(named.get(_squeezed(name), name))
        for form in _SPELLINGS:
            if found := re.fullmatch(form, spelling):
                birth, survival = found["birth"], found["survival"]
                _check_digits(name, birth, survival)
                return cls(map(int, birth), map(int, survival), _bounds(suffix) if colon else None)
        cause = next(
            (f"{why}." for form, why in _FAMILIES.items() if re.fullmatch(form, spelling)),
            f"est inconnue.{suggestion(name, NAMED_RULES)}",
        )
        raise ValueError(
            f"La règle « {name[:60]} » {cause} Sont acceptées les règles à deux états, écrites "
            f"B3/S23 (naissance, survie), 23/3 (survie, naissance) ou par leur nom : "
            f"{', '.join(NAMED_RULES)}."
        )

    @classmethod
    def from_birth_death(cls, birth: str, death: str) -> "Rule":
        """From two strings indexed by neighbour count. In `death`, 1 means survival."""
        return cls(_flagged(birth, "birth", "000100000"), _flagged(death, "death", "001100000"))

    @classmethod
    def from_lists(cls, birth: str, survival: str) -> "Rule":
        """From the challenge's lists, such as `3` and `2,3`."""
        return cls(listed_counts(birth), listed_counts(survival))

    def birth_death(self) -> tuple[str, str]:
        """The two strings that `from_birth_death` takes."""
        birth, death = (
            "".join("1" if count in counts else "0" for count in range(9))
            for counts in (self.birth, self.survival)
        )
        return birth, death

    @property
    def name(self) -> str | None:
        """Its key in NAMED_RULES, if it has one."""
        spelling = str(self).partition(":")[0]
        return next((name for name, rule in NAMED_RULES.items() if rule == spelling), None)

    def __str__(self) -> str:
        birth, survival = ("".join(map(str, sorted(c))) for c in (self.birth, self.survival))
        return f"B{birth}/S{survival}" + (f":{self.bounds}" if self.bounds else "")

    def __repr__(self) -> str:
        return f"Rule.parse({str(self)!r})"


def file_rule(text: str) -> Rule:
    """A rule in a file, where B234 means B234/S. `Rule.parse` refuses that as a typing slip.

    LifeHistory is Life with five more states, whose symbols the readers refuse.
    """
    text = re.sub(r"(?i)^\s*LifeHistory\b", "Life", text)
    return Rule.parse(re.sub(r"^\s*([bB][0-8]+)\s*$", r"\1/S", text))


def listed_counts(text: str) -> frozenset[int]:
    """The counts in `2,3`. An empty text holds none."""
    if not isinstance(text, str) or not re.fullmatch(r"\s*+([0-8](\s*+,\s*+[0-8])*+)?\s*", text):
        raise ValueError(
            "Il faut des nombres de voisines de 0 à 8, séparés par des virgules (par exemple 2,3), "
            f"pas {brief(text)}."
        )
    return frozenset(count for count in range(9) if str(count) in text)


def rule_of(rule: Any) -> Rule:
    """From what `Rule.parse` reads, or from the pair of strings (birth, death)."""
    if isinstance(rule, tuple | list) and len(rule) == 2:
        return Rule.from_birth_death(*rule)
    return Rule.parse(rule)


def _counts(counts: Iterable[int]) -> frozenset[int]:
    if isinstance(counts, str) or not isinstance(counts, Iterable):
        raise ValueError(f"Il faut une liste de nombres de voisines, pas {brief(counts)}.")
    return frozenset(whole(count, "Un nombre de voisines", 0, 8) for count in counts)


def _squeezed(text: str) -> str:
    return "".join(folded(text).split()).replace("and", "&")


def _check_digits(name: str, *groups: str) -> None:
    for digits in groups:
        if "9" in digits:
            raise ValueError(f"La règle « {name} » contient un 9 : une cellule n'a que 8 voisines.")
        if len(set(digits)) < len(digits):  # such as birth/death strings joined by a slash
            raise ValueError(
                f"La règle « {name} » répète un chiffre. Chaque nombre de voisines s'écrit une "
                "seule fois, comme dans B3/S23."
            )


def _flagged(flags: str, name: str, example: str) -> list[int]:
    if not isinstance(flags, str):
        fault = f"{brief(flags)} n'est pas une chaîne"
    elif len(flags) != 9:
        fault = f"{brief(flags)} en a {len(flags)}"
    elif others := flags.strip("01"):
        fault = f"{brief(flags)} contient {others[0]!r}"
    else:
        return [count for count, flag in enumerate(flags) if flag == "1"]
    raise ValueError(
        f"{name} doit être une chaîne de 9 caractères 0 ou 1, un par nombre de voisines de 0 à 8, "
        f'comme "{example}" : {fault}.'
    )


def _bounds(suffix: str) -> Bounds:
    found = re.fullmatch(r"([tp])([1-9][0-9]*)(?:,([1-9][0-9]*))?", _squeezed(suffix))
    if not found:
        shapes = {"k": "bouteille de Klein", "c": "plan projectif", "s": "sphère"}
        shapes |= {"t": "tore décalé ou tube", "p": "bande sans fin"}
        raise ValueError(
            f"La forme d'univers « {suffix[:60]} » ({shapes.get(suffix[:1].lower(), 'inconnue')}) "
            "n'est pas prise en charge. Sont acceptés le tore (:T20,20) et les bords morts "
            "(:P20,20)."
        )
    return Bounds("wrap" if found[1] == "t" else "dead", int(found[2]), int(found[3] or found[2]))
