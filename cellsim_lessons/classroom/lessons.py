"""Where the course's notebooks are."""

from pathlib import Path

from ..common.french import folded, suggestion

_PACKAGE = Path(__file__).resolve().parent.parent
# A wheel holds the notebooks inside the package, a checkout beside it.
FOLDER = (
    _PACKAGE / "notebooks" if (_PACKAGE / "notebooks").is_dir() else (_PACKAGE.parent / "notebooks")
)
CORRIGES = FOLDER / "corriges"


def notebooks() -> list[Path]:
    """The pupils' notebooks, in the course's order."""
    return sorted(FOLDER.glob("*.ipynb"))


def find(name: str) -> Path:
    """The pupils' notebook called « 3 », « 03 », « 03-demenager », « déménager » or « taquin »."""
    wanted = folded(name).strip().removesuffix(".ipynb").zfill(2)
    for path in notebooks():
        if wanted in (path.stem, *path.stem.split("-", 1)):
            return path
    stems = [path.stem for path in notebooks()]
    raise ValueError(
        f"la leçon « {name} » n'existe pas.{suggestion(name, stems)} "
        f"Les leçons sont : {', '.join(stems)}."
    )
