"""Life-like automata: rules, finite grids, the infinite universe and pattern files."""

from .finite import evolve
from .limits import BudgetError
from .pattern import Pattern
from .readers import parse_pattern, read_pattern
from .rle import to_rle
from .rule import NAMED_RULES, Rule
from .universe import Universe

__all__ = [
    "NAMED_RULES",
    "BudgetError",
    "Pattern",
    "Rule",
    "Universe",
    "evolve",
    "parse_pattern",
    "read_pattern",
    "to_rle",
]
