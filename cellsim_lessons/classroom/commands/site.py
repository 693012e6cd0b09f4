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
        help="les leçons du cours à publier, comme 02 03 (sans --distribution : toutes)",
    )
    add(
        "--distribution",
        nargs="+",
        action="extend",
        type=Path,
        metavar="DOSSIER",
        help="des dossiers créés par « cellsim distribuer » : devoirs, contrôles, vos leçons",
    )
    add(
        "--pyodide",
        type=Path,
        metavar="CHEMIN",
        help="un Pyodide (archive ou dossier) à inclure, pour une salle sans réseau",
    )
    parser.epilog = "Exemple : cellsim site mon-site --lecons 00 01 02 --distribution dm1"


def run(course: Course, args: argparse.Namespace) -> int:
    from ..handout import site
    from ..handout.site.contents import gather

    handouts = [folder.expanduser() for folder in args.distribution or ()]
    if args.lecons:
        lessons = _lessons(course, args.lecons)
    else:
        lessons = [] if handouts else course.notebooks()
    contents = gather(course, lessons, handouts)
    folder = args.dossier.expanduser()
    pyodide = args.pyodide.expanduser() if args.pyodide else None
    for warning in site.write(course, folder, contents, pyodide):
        print(f"Attention : {warning}", file=sys.stderr)
    size = sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())
    print(
        f"Site construit dans {folder} : {plural(len(contents.notebooks), 'notebook')}, "
        f"{number(size / 1e6, 0)} Mo.\n"
        f"Il contient : {', '.join([*contents.notebooks, *contents.annexes])}.\n"
        "Déposez ce dossier chez un hébergeur de pages statiques, toujours à la même adresse : "
        "le travail des élèves y est attaché.\n"
        "Pour l'essayer, lancez cette commande et ouvrez http://127.0.0.1:8000 :\n"
        f'  python -m http.server 8000 --bind 127.0.0.1 --directory "{folder}"'
    )
    return 0


def _lessons(course: Course, asked: list[str]) -> list[Path]:
    names = " ".join(asked).replace(",", " ").split()
    if not names:
        raise ValueError("--lecons attend au moins un nom.")
    published = {path.read_bytes() for path in course.notebooks()}
    for word in (*asked, *names):
        path = Path(word).expanduser()
        if path.suffix and path.is_file() and path.read_bytes() not in published:
            raise ValueError(
                f"« {word} » est un fichier à vous, et --lecons ne publie que les leçons du cours. "
                "Ces deux commandes en retirent les solutions, puis le publient :\n"
                f'  cellsim distribuer lundi --lecons "{word}"\n'
                "  cellsim site DOSSIER --distribution lundi"
            )
    return sorted({*map(course.notebook, names)})
