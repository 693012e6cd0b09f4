"""`cellsim distribuer`."""

import argparse
from pathlib import Path

HELP = "prépare les leçons ou un devoir : un zip pour les élèves, les corrigés, de quoi imprimer"
_TITLE = "Devoir maison"


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("dossier", type=Path, metavar="DOSSIER", help="le dossier à créer")
    parser.add_argument(
        "--lecons",
        nargs="+",
        action="extend",
        metavar="LEÇON",
        help="les leçons à distribuer, par exemple 02 03 (sans --exercices : toutes)",
    )
    parser.add_argument(
        "--exercices",
        nargs="+",
        action="extend",
        metavar="EXERCICE",
        help="compose un devoir : des noms de fonctions du cours, ou vos propres fichiers .py",
    )
    parser.add_argument("--titre", help=f"le titre du devoir (par défaut : {_TITLE})")
    parser.add_argument("--sans-indices", action="store_true", help="retire les cellules d'indices")
    parser.add_argument(
        "--sans-figures",
        action="store_true",
        help="n'exécute pas les notebooks pour illustrer les pages à imprimer : plus rapide",
    )
    parser.epilog = "Exemple : cellsim distribuer dm1 --exercices voisines ressemblance"


def run(args: argparse.Namespace) -> int:
    from .. import lessons, sheets
    from ..handout import writer as handout
    from ..handout.homework import homework

    if args.titre is not None and not args.exercices:
        raise ValueError("--titre nomme un devoir : choisissez ses exercices avec --exercices.")
    stems = [lessons.find(name).stem for name in _words(args.lecons)]
    if not stems and not args.exercices:
        stems = [path.stem for path in lessons.notebooks() if path.stem != "amphi"]
    handouts = [*map(handout.lesson, dict.fromkeys(stems))]
    if args.exercices:
        title = _TITLE if args.titre is None else args.titre
        handouts.append(homework(title, _words(args.exercices), not args.sans_indices))
    if args.sans_indices:
        handouts = [*map(handout.without_hints, handouts)]
    folder = args.dossier.expanduser()
    handout.write(folder, handouts, not args.sans_figures)
    print(
        f"Distribué : {', '.join(one.stem for one in handouts)}\n"
        f"  Pour les élèves : {folder / handout.ZIP}\n"
        f"  Capytale, Colab : {folder / handout.STANDALONE}\n"
        f"  À imprimer :      {folder / handout.PRINTS}\n"
        f"  Pour vous :       {folder / handout.CORRIGES}\n"
        "Pour corriger :\n"
        f'  cellsim corriger COPIES --sortie NOTES --sujet "{folder / sheets.MANIFEST}"'
    )
    return 0


def _words(values: list[str] | None) -> list[str]:
    """« 02,03 » and « 02, 03 » are lists too, unless they name a file."""
    split = ([value] if Path(value).is_file() else value.split(",") for value in values or ())
    words = [word.strip() for parts in split for word in parts if word.strip()]
    if values and not words:
        raise ValueError("--lecons et --exercices attendent au moins un nom.")
    return words
