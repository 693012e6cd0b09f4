"""`cellsim distribuer`."""

import argparse
from pathlib import Path
from typing import TYPE_CHECKING

from ...tutor.course import Course

if TYPE_CHECKING:
    from ..handout.lesson import Handout

HELP = "prépare leçons, devoir ou contrôle : un zip pour les élèves, les corrigés, de quoi imprimer"
_TITLE, _EXAM_TITLE = "Devoir maison", "Contrôle"
_MAX_MINUTES = 600


def configure(course: Course, parser: argparse.ArgumentParser) -> None:
    parser.add_argument("dossier", type=Path, metavar="DOSSIER", help="le dossier à créer")
    parser.add_argument(
        "--lecons",
        nargs="+",
        action="extend",
        metavar="LEÇON",
        help="les leçons à distribuer, comme 02 03, ou vos fichiers .ipynb (par défaut : toutes)",
    )
    parser.add_argument(
        "--exercices",
        nargs="+",
        action="extend",
        metavar="EXERCICE",
        help="compose un devoir : des fonctions du cours, vos fichiers .py ou leur dossier, ou un "
        f"contrôle tout prêt ({', '.join(folder.name for folder in course.ready_tests)})",
    )
    parser.add_argument("--titre", help=f"le titre (par défaut : {_TITLE}, ou {_EXAM_TITLE})")
    parser.add_argument(
        "--controle",
        action="store_true",
        help="fait un contrôle du devoir ou de votre notebook : aucune aide, et des essais gardés "
        "pour la correction",
    )
    parser.add_argument("--duree", type=int, metavar="MINUTES", help="la durée du contrôle")
    parser.add_argument(
        "--guide", action="store_true", help="donne chaque fonction avec des trous à compléter"
    )
    parser.add_argument("--sans-indices", action="store_true", help="ne propose aucun indice")
    parser.add_argument(
        "--sans-figures",
        action="store_true",
        help="n'exécute pas les notebooks pour illustrer les pages à imprimer : plus rapide",
    )
    parser.epilog = "Exemple : cellsim distribuer dm1 --exercices voisines ressemblance"


def run(course: Course, args: argparse.Namespace) -> int:
    from ..handout import writer
    from ..manifest import MANIFEST

    _refuse_contradictions(course, args)
    handouts = _handouts(course, args)
    folder = args.dossier.expanduser()
    writer.write(course, folder, handouts, not args.sans_figures)
    print(
        f"Distribué : {', '.join(one.stem for one in handouts)}\n"
        f"  Pour les élèves : {folder / writer.ZIP}\n"
        f"  Capytale, Colab : {folder / writer.STANDALONE}\n"
        f"  À imprimer :      {folder / writer.PRINTS}\n"
        f"  Pour vous seul :  {folder / writer.CORRIGES}, {folder / MANIFEST}"
    )
    if any(one.sources for one in handouts):
        print(f"  À adapter :       {folder / writer.SOURCES}")
    for note in (note for one in handouts for note in one.notes):
        print(f"À savoir : {note}")
    print(
        f'Pour corriger :\n  cellsim corriger COPIES --sortie NOTES --sujet "{folder / MANIFEST}"'
    )
    return 0


def _handouts(course: Course, args: argparse.Namespace) -> "list[Handout]":
    from ..handout.homework import homework
    from ..handout.lesson import lesson, with_gaps, without_hints
    from ..handout.own_lesson import own_lesson

    hints, minutes = not args.sans_indices and not args.controle, args.duree or 0
    handouts = [
        own_lesson(course, one, hints, args.controle, minutes)
        if isinstance(one, Path)
        else lesson(course, one)
        for one in _lessons(course, args)
    ]
    if args.exercices:
        title, exercises = _title(course, args), _words(args.exercices)
        handouts.append(homework(course, title, exercises, hints, args.controle, minutes))
    if not hints:
        handouts = [without_hints(handout) for handout in handouts]
    if args.guide:
        handouts = [with_gaps(handout) for handout in handouts]
    return handouts


def _lessons(course: Course, args: argparse.Namespace) -> list[str | Path]:
    """The course's lessons by name, and the teacher's by path."""
    if not args.lecons and not args.exercices:
        return [path.stem for path in course.notebooks() if path.stem not in course.lectures]
    asked = [
        Path(word).expanduser() if _is_file(course, word) else course.notebook(word).stem
        for word in _words(args.lecons)
    ]
    return list(dict.fromkeys(asked))


def _title(course: Course, args: argparse.Namespace) -> str:
    if args.titre is not None:
        return str(args.titre)
    if not args.controle:
        return _TITLE
    ready = {folder.name: title for folder, title in course.ready_tests.items()}
    return ready.get(" ".join(_words(args.exercices)), _EXAM_TITLE)


def _refuse_contradictions(course: Course, args: argparse.Namespace) -> None:
    if args.controle and not all(_is_file(course, word) for word in _words(args.lecons)):
        raise ValueError(
            "une leçon du cours contient ses indices et prête ses solutions : distribuez-la à "
            "part, et composez le contrôle avec --exercices ou avec un notebook à vous."
        )
    if args.duree is not None and not (args.controle and 0 < args.duree <= _MAX_MINUTES):
        raise ValueError(f"--duree va avec --controle, et compte de 1 à {_MAX_MINUTES} minutes.")
    if args.controle and args.guide:
        raise ValueError("--guide donne une partie de chaque solution, ce qu'exclut --controle.")
    if args.controle and not args.exercices and not args.lecons:
        raise ValueError(
            "--controle attend ses exercices : ajoutez par exemple --exercices controle-schelling, "
            "--exercices voisines ressemblance, ou --lecons mon-sujet.ipynb."
        )
    if args.titre is not None and not args.exercices:
        raise ValueError("--titre nomme un devoir : choisissez ses exercices avec --exercices.")


def _is_file(course: Course, word: str) -> bool:
    """A lesson of the course may go by its file's name, where no such file is."""
    path = Path(word).expanduser()
    is_course = word in (notebook.name for notebook in course.notebooks())
    return bool(path.suffix) and (path.is_file() or (path.suffix == ".ipynb" and not is_course))


def _words(values: list[str] | None) -> list[str]:
    """« 02,03 » and « 02, 03 » are lists too, unless they name a file."""
    split = ([value] if Path(value).exists() else value.split(",") for value in values or ())
    words = [word.strip() for parts in split for word in parts if word.strip()]
    if values and not words:
        raise ValueError("--lecons et --exercices attendent au moins un nom.")
    return words
