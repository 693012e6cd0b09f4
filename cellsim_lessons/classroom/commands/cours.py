"""`cellsim cours`."""

import argparse
from pathlib import Path

HELP = "copie les leçons qui manquent dans un dossier, puis y ouvre JupyterLab"


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "dossier",
        nargs="?",
        type=Path,
        default=Path("mes-lecons"),
        metavar="DOSSIER",
        help="le dossier de travail (par défaut : mes-lecons)",
    )
    parser.add_argument(
        "--neuve",
        metavar="LEÇON",
        help="écrit un exemplaire neuf de cette leçon à côté de l'ancien, par exemple --neuve 03",
    )
    parser.add_argument(
        "--sans-ouvrir", action="store_true", help="copie les leçons sans lancer JupyterLab"
    )
    parser.epilog = "Ce qui suit -- est transmis à JupyterLab : cellsim cours -- --port 9000"


def run(args: argparse.Namespace) -> int:
    from ...common.french import plural
    from .. import launcher, lessons

    fresh = lessons.find(args.neuve) if args.neuve else None
    folder = args.dossier.expanduser().resolve()
    copied = launcher.copy_missing(folder)
    if copied:
        print(f"{plural(len(copied), 'leçon copiée', 'leçons copiées')} dans {folder}")
    first = folder / lessons.find("00").name
    if fresh:
        first = folder / fresh.name
        if first not in copied:
            first = launcher.copy_fresh(fresh, folder)
        print(f"Leçon neuve : {first}")
    if not args.sans_ouvrir:
        launcher.open_lab(first, args.passed_on)
    return 0
