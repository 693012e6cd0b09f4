"""`cellsim distribuer`."""

import argparse
from pathlib import Path

HELP = "prépare leçons, devoir ou contrôle : un zip pour les élèves, les corrigés, de quoi imprimer"
_TITLE, _EXAM_TITLE = "Devoir maison", "Contrôle"
_READY = {"controle-schelling": "Contrôle Schelling", "controle-vie": "Contrôle jeu de la vie"}


def configure(parser: argparse.ArgumentParser) -> None:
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
        f"contrôle tout prêt ({', '.join(_READY)})",
    )
    parser.add_argument("--titre", help=f"le titre (par défaut : {_TITLE}, ou {_EXAM_TITLE})")
    parser.add_argument(
        "--controle",
        action="store_true",
        help="fait du devoir un contrôle : aucune aide, et des essais gardés pour la correction",
    )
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


def run(args: argparse.Namespace) -> int:
    from .. import lessons, sheets
    from ..handout import writer
    from ..handout.homework import homework
    from ..handout.lesson import lesson, with_gaps, without_hints
    from ..handout.own_lesson import own_lesson

    _refuse_contradictions(args)
    hints = not args.sans_indices and not args.controle
    asked = [
        Path(word).expanduser() if _is_file(word) else lessons.find(word).stem
        for word in _words(args.lecons)
    ]
    if not asked and not args.exercices:
        asked = [path.stem for path in lessons.notebooks() if path.stem != "amphi"]
    handouts = [
        own_lesson(one, hints) if isinstance(one, Path) else lesson(one)
        for one in dict.fromkeys(asked)
    ]
    if args.exercices:
        exercises = _words(args.exercices)
        usual = _READY.get(" ".join(exercises), _EXAM_TITLE) if args.controle else _TITLE
        title = usual if args.titre is None else args.titre
        handouts.append(homework(title, exercises, hints, args.controle))
    handouts = handouts if hints else [*map(without_hints, handouts)]
    handouts = [*map(with_gaps, handouts)] if args.guide else handouts
    folder = args.dossier.expanduser()
    writer.write(folder, handouts, not args.sans_figures)
    print(
        f"Distribué : {', '.join(one.stem for one in handouts)}\n"
        f"  Pour les élèves : {folder / writer.ZIP}\n"
        f"  Capytale, Colab : {folder / writer.STANDALONE}\n"
        f"  À imprimer :      {folder / writer.PRINTS}\n"
        f"  Pour vous seul :  {folder / writer.CORRIGES}, {folder / sheets.MANIFEST}"
    )
    if any(one.sources for one in handouts):
        print(f"  À adapter :       {folder / writer.SOURCES}")
    for note in (note for one in handouts for note in one.notes):
        print(f"À savoir : {note}")
    print(
        "Pour corriger :\n"
        f'  cellsim corriger COPIES --sortie NOTES --sujet "{folder / sheets.MANIFEST}"'
    )
    return 0


def _refuse_contradictions(args: argparse.Namespace) -> None:
    if args.controle and args.lecons:
        raise ValueError(
            "une leçon contient ses indices et prête ses solutions : distribuez-la à part, et "
            "composez le contrôle avec --exercices."
        )
    if args.controle and args.guide:
        raise ValueError("--guide donne une partie de chaque solution, ce qu'exclut --controle.")
    if args.controle and not args.exercices:
        raise ValueError(
            "--controle attend ses exercices : ajoutez par exemple --exercices controle-schelling, "
            "ou --exercices voisines ressemblance."
        )
    if args.titre is not None and not args.exercices:
        raise ValueError("--titre nomme un devoir : choisissez ses exercices avec --exercices.")


def _is_file(word: str) -> bool:
    """A lesson of the course may go by its file's name, where no such file is."""
    from .. import lessons

    path = Path(word).expanduser()
    is_course = word in (notebook.name for notebook in lessons.notebooks())
    return bool(path.suffix) and (path.is_file() or (path.suffix == ".ipynb" and not is_course))


def _words(values: list[str] | None) -> list[str]:
    """« 02,03 » and « 02, 03 » are lists too, unless they name a file."""
    split = ([value] if Path(value).exists() else value.split(",") for value in values or ())
    words = [word.strip() for parts in split for word in parts if word.strip()]
    if values and not words:
        raise ValueError("--lecons et --exercices attendent au moins un nom.")
    return words
