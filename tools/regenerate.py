"""Writes again what is derived from the corrigés: the pupils' notebooks.

uv run python tools/regenerate.py
"""

from cellsim_lessons.classroom.handout.lesson import read_corrige
from cellsim_lessons.classroom.pupil_copy import as_bytes, published
from cellsim_lessons.course import COURSE


def main() -> None:
    for path in sorted((COURSE.folder / "corriges").glob("*.ipynb")):
        corrige = read_corrige(COURSE, path.stem)
        (COURSE.folder / path.name).write_bytes(as_bytes(published(corrige)))
        path.write_bytes(as_bytes(corrige))


if __name__ == "__main__":
    main()
