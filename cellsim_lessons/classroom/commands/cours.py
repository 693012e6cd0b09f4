"""`cellsim cours`."""

import argparse
from pathlib import Path

from ...tutor.course import Course

HELP = "copie ou met à jour les leçons dans un dossier, puis y ouvre JupyterLab"
_USUAL = Path("mes-lecons")


def configure(course: Course, parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "dossier",
        nargs="?",
        type=Path,
        default=_USUAL,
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


def run(course: Course, args: argparse.Namespace) -> int:
    from ...common.french import plural
    from .. import folder, launcher

    fresh = course.notebook(args.neuve) if args.neuve else None
    place = args.dossier.expanduser().resolve()
    copied = folder.copy_missing(course, place)
    if copied:
        print(f"{plural(len(copied), 'leçon copiée', 'leçons copiées')} dans {place}")
    renewed, kept = folder.update(course, place)
    if renewed:
        count = plural(len(renewed), "leçon mise à jour", "leçons mises à jour")
        print(f"{count}, parmi celles où vous n'aviez rien écrit.")
    first = folder.in_progress(course, place)
    if fresh:
        first = place / fresh.name
        if first not in (*copied, *renewed):
            first = folder.copy_fresh(fresh, place)
        print(f"Leçon neuve : {first}")
    if kept := [path for path in kept if not fresh or path.name != fresh.name]:
        where = "" if args.dossier == _USUAL else f' "{args.dossier}"'
        print(
            "Ces leçons ont une nouvelle version. Les vôtres contiennent votre travail : elles "
            "sont gardées\ntelles quelles, et fonctionnent toujours. Pour avoir la nouvelle à côté "
            "(précédé de « uv run »\nsi vous lancez le cours ainsi) :"
        )
        for path in kept:
            print(f"    cellsim cours{where} --neuve {path.stem}")
    if not args.sans_ouvrir:
        launcher.open_lab(course, first, args.passed_on)
    return 0
