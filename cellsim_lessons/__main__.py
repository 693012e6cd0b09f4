"""The `cellsim` command: the classroom, given this course."""

from collections.abc import Sequence

from .classroom import cli
from .course import COURSE


def main(argv: Sequence[str] | None = None) -> int:
    return cli.main(COURSE, argv)


if __name__ == "__main__":
    raise SystemExit(main())
