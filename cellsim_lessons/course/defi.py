"""`cellsim defi`."""

import argparse
import sys
import time
from pathlib import Path
from typing import TYPE_CHECKING

from ..common.french import brief, number
from ..tutor.course import Course

if TYPE_CHECKING:
    from ..life.challenge import Challenge
    from ..life.universe import Universe

HELP = "résout le défi de l'univers infini : lit l'énoncé, écrit la fenêtre demandée"

_ORIGIN_MARKS = "+@"  # dead, alive
_MAX_FRAMES = 10_000


def configure(course: Course, parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("fichier", nargs="?", metavar="FICHIER", help="l'énoncé (par défaut : l'entrée standard)")
    add("--dessin", action="store_true", help="écrit une rangée par ligne, sans les « | »")
    add("--film", action="store_true", help="dessine toutes les générations, depuis la 0")
    add("--vivante", default="x", metavar="C", help="caractère des cellules vivantes, tel que █")
    add("--morte", default="_", metavar="C", help="caractère des cellules mortes")
    add("--origine", action="store_true", help="marque la case 0,0 : @ si elle vit, + sinon")
    add(
        "--pause",
        type=_seconds,
        default=0.2,
        metavar="SECONDES",
        help="attente entre deux images de --film dans un terminal (par défaut : 0,2)",
    )
    add(
        "--budget",
        type=_seconds,
        metavar="SECONDES",
        help="durée au bout de laquelle le calcul est abandonné (par défaut : 25)",
    )
    parser.epilog = (
        "L'énoncé, un élément par ligne : naissances (3), survies (2,3), coin du dessin (0,0), "
        "taille (3x1), rangées (xxx), génération (8), puis deux coins de la fenêtre (0,0 et 5,5)."
    )


def run(course: Course, args: argparse.Namespace) -> int:
    from ..life.limits import SECONDS

    _check_characters(args)
    challenge = _read(args.fichier)
    for warning in challenge.warnings:
        print(f"Attention : {warning}", file=sys.stderr)
    budget = SECONDS if args.budget is None else args.budget
    if args.film:
        _play(challenge, args, budget)
    else:
        rows = _draw(challenge, challenge.solve(budget), args)
        print(("\n" if args.dessin else "|").join(rows))
    return 0


def _seconds(text: str) -> float:
    value = float(text.replace(",", "."))
    if not 0 <= value <= 10**6:
        raise ValueError(text)
    return value


def _check_characters(args: argparse.Namespace) -> None:
    for option, text in (("--vivante", args.vivante), ("--morte", args.morte)):
        if len(text) != 1 or not text.isprintable() or text == "|":
            raise ValueError(f"{option} attend un seul caractère autre que |, pas {brief(text)}.")
        if args.origine and text in _ORIGIN_MARKS:
            raise ValueError(f"« {text} » sert déjà à --origine : changez {option}.")
    if args.vivante == args.morte:
        raise ValueError("--vivante et --morte attendent deux caractères différents.")


def _read(name: str | None) -> "Challenge":
    from ..common.files import MAX_BYTES, read_bytes
    from ..life.challenge import ask_challenge, parse_challenge

    if name not in (None, "-"):
        return parse_challenge(read_bytes(Path(name)))
    if sys.stdin is None:
        raise ValueError("l'entrée standard est fermée : donnez le nom d'un fichier.")
    if sys.stdin.isatty():
        return ask_challenge(_prompt, lambda message: print(message, file=sys.stderr))
    return parse_challenge(sys.stdin.buffer.read(MAX_BYTES + 1))


def _prompt(question: str) -> str | None:
    # On standard error, so that `cellsim defi > reponse.txt` keeps the answer alone.
    print(f"{question} : ", end="", file=sys.stderr, flush=True)
    return sys.stdin.readline() or None


def _draw(challenge: "Challenge", universe: "Universe", args: argparse.Namespace) -> list[str]:
    window = universe.window(*challenge.corners)
    left, top = map(min, *challenge.corners)
    if args.origine and 0 <= -top < window.shape[0] and 0 <= -left < window.shape[1]:
        window[-top, -left] += 2
    symbols = dict(enumerate(args.morte + args.vivante + _ORIGIN_MARKS))
    text = window.tobytes().decode("ascii").translate(symbols)
    width = window.shape[1]
    return [text[start : start + width] for start in range(0, len(text), width)]


def _play(challenge: "Challenge", args: argparse.Namespace, budget: float) -> None:
    from ..life.limits import BudgetError

    if challenge.generation > _MAX_FRAMES:
        raise ValueError(
            f"ligne {challenge.generation_line} : --film s'arrête à {number(_MAX_FRAMES)} "
            "générations. Retirez l'option pour n'obtenir que la dernière."
        )
    universe, spent = challenge.start, 0.0
    while True:
        rows = _draw(challenge, universe, args)
        print(f"Génération {universe.generation}", *rows, "", sep="\n", flush=True)
        if universe.generation == challenge.generation:
            return
        if sys.stdout.isatty():
            time.sleep(args.pause)
        began = time.monotonic()
        universe = universe.advance(1, seconds=None)
        spent += time.monotonic() - began
        if spent > budget and universe.generation < challenge.generation:
            raise challenge.too_long(BudgetError(universe.generation, challenge.generation, budget))
