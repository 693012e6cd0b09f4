"""`cellsim corriger`."""

import argparse
from pathlib import Path

HELP = "note les copies d'une classe : un tableau, un rapport et une page par élève"


def configure(parser: argparse.ArgumentParser) -> None:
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
        "--remplacer", action="store_true", help="écrase la correction déjà présente dans DOSSIER"
    )
    parser.epilog = "Le code des élèves s'exécute sur cet ordinateur, avec vos droits."


def run(args: argparse.Namespace) -> int:
    from ...common.french import number, plural
    from .. import sheets
    from ..gradebook import batch
    from ..gradebook.results import by_sheet

    assigned = [s for path in args.sujet or () for s in sheets.read_manifest(path.expanduser())]
    output = args.sortie.expanduser()
    results = batch.mark_class(args.copies.expanduser(), output, assigned, args.remplacer)
    for sheet, copies in by_sheet(results).items():
        mean = sum(result.mark or 0 for result in copies) / len(copies)
        print(f"{sheet.name} : {plural(len(copies), 'copie')}, moyenne {number(mean, 1)} sur 20")
    if doubtful := [result for result in results if result.refusal or result.doubts]:
        print(f"{plural(len(doubtful), 'fichier')} à regarder :")
        for result in doubtful:
            line = f"  {result.pupil or result.file} — {result.state}"
            print("".join(letter if letter.isprintable() else " " for letter in line))
    print(f"Notes :   {output / batch.TABLE}\nRapport : {output / batch.REPORT}")
    return 0
