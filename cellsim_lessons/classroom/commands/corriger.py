"""`cellsim corriger`."""

import argparse
import re
from pathlib import Path

from ...tutor.course import Course

HELP = "note les copies d'une classe : un tableau, un rapport et une page par élève"


def configure(course: Course, parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "copies", type=Path, metavar="COPIES", help="un dossier ou un zip de copies"
    )
    parser.add_argument(
        "--sortie", type=Path, required=True, metavar="DOSSIER", help="où écrire les résultats"
    )
    parser.add_argument(
        "--sujet",
        type=Path,
        action="append",
        metavar="MANIFESTE",
        help="le fichier sujet.json écrit par « cellsim distribuer » ; peut être répété",
    )
    parser.add_argument(
        "--lecons",
        nargs="+",
        default=[],
        metavar="LECON",
        help="les leçons ramassées, si les élèves en ont rendu d'autres avec elles",
    )
    parser.add_argument(
        "--classe",
        type=Path,
        action="append",
        metavar="LISTE",
        help="la liste de la classe (CSV ou XLSX), ou le formulaire d'évaluation de Moodle ; "
        "peut être répété pour donner les deux",
    )
    parser.add_argument(
        "--presque",
        metavar="PART",
        help="la part des points, de 0 à 1, d'une fonction qu'une petite retouche rendrait juste "
        "(0 par défaut)",
    )
    earlier = parser.add_mutually_exclusive_group()
    earlier.add_argument(
        "--ajouter", action="store_true", help="ajoute ces copies à la correction de DOSSIER"
    )
    earlier.add_argument(
        "--remplacer",
        action="store_true",
        help="refait la correction de DOSSIER ; garde vos points, et la précédente à part",
    )
    parser.epilog = "Le code de chaque copie s'exécute ici, confiné dans un dossier temporaire."


def run(course: Course, args: argparse.Namespace) -> int:
    from ..gradebook.session import Options, correct
    from ..manifest import read_manifest

    manifests = [path.expanduser() for path in args.sujet or ()]
    options = Options(
        assigned=[sheet for path in manifests for sheet in read_manifest(course, path)],
        lessons=[
            course.notebook(word).stem for words in args.lecons for word in words.split(",") if word
        ],
        lists=[path.expanduser() for path in args.classe or ()],
        near=None if args.presque is None else _share(args.presque),
        adding=args.ajouter,
        replacing=args.remplacer,
    )
    print(correct(course, args.copies.expanduser(), args.sortie.expanduser(), options))
    return 0


def _share(text: str) -> float:
    if found := re.fullmatch(r"\s*(\d*[.,]?\d+)\s*(?:(%)|/\s*([1-9]\d?))?\s*", text):
        share = float(found[1].replace(",", ".")) / (100 if found[2] else int(found[3] or 1))
        if share <= 1:
            return share
    raise ValueError(f"--presque attend une part de 0 à 1, telle que 0,5, et non « {text} ».")
