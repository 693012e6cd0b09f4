"""`cellsim site`."""

import argparse
import sys
from pathlib import Path

from ...common.french import number, plural
from ...tutor.course import Course

HELP = "construit un site statique, où le cours s'exécute dans le navigateur sans rien installer"


def configure(course: Course, parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("dossier", type=Path, metavar="DOSSIER", help="le dossier à créer, ou à mettre à jour")
    add(
        "--lecons",
        nargs="+",
        action="extend",
        metavar="LEÇON",
        help="les leçons à publier, par exemple 02 03 (par défaut : toutes)",
    )
    add(
        "--pyodide",
        type=Path,
        metavar="CHEMIN",
        help="un Pyodide (archive ou dossier) à inclure, pour une salle sans réseau",
    )
    parser.epilog = "Exemple : cellsim site mon-site --lecons 00 01 02"


def run(course: Course, args: argparse.Namespace) -> int:
    from ..handout import site

    names = " ".join(args.lecons or ()).replace(",", " ").split()
    if args.lecons and not names:
        raise ValueError("--lecons attend au moins un nom.")
    chosen = sorted({*map(course.notebook, names)})
    notebooks = chosen or course.notebooks()
    folder = args.dossier.expanduser()
    pyodide = args.pyodide.expanduser() if args.pyodide else None
    for warning in site.write(course, folder, notebooks, pyodide):
        print(f"Attention : {warning}", file=sys.stderr)
    size = sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())
    print(
        f"Site construit dans {folder} : {plural(len(notebooks), 'notebook')}, "
        f"{number(size / 1e6, 0)} Mo.\n"
        "Déposez ce dossier chez un hébergeur de pages statiques, toujours à la même adresse : "
        "le travail des élèves y est attaché.\n"
        "Pour l'essayer, lancez cette commande et ouvrez http://127.0.0.1:8000 :\n"
        f'  python -m http.server 8000 --bind 127.0.0.1 --directory "{folder}"'
    )
    return 0
