"""Where the tests find their files."""

from pathlib import Path

ROOT = Path(__file__).parents[2]
CORRIGES = ROOT / "notebooks" / "corriges"
DATA = ROOT / "tests" / "data"
ANSWERS = ROOT / "tests" / "answers"  # right, and written differently from the corrigés
