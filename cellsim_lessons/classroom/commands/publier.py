"""`cellsim publier`."""

import argparse
from pathlib import Path

from ...tutor.course import Course

HELP = "refait les tableaux, le rapport et les pages d'après vos modifications de correction.xlsx"


def configure(course: Course, parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "dossier", type=Path, metavar="DOSSIER", help="le dossier écrit par « cellsim corriger »"
    )
    parser.epilog = "Aucune copie n'est exécutée."


def run(course: Course, args: argparse.Namespace) -> int:
    from ..gradebook.folder import WORKBOOK
    from ..gradebook.session import republish

    path = args.dossier.expanduser()
    print(republish(course, path.parent if path.name == WORKBOOK else path))
    return 0
