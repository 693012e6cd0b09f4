"""What a generated module records of the handout, or the site, that it was made for.

It checks only those notebooks. Beside another, it must say so, and not blame the pupil.
"""

import json
from collections.abc import Collection, Iterable
from functools import cache
from pathlib import Path
from typing import NamedTuple

from ..common.french import plural

RECORD = Path(__file__).resolve().with_name("handout.json")  # an installed kit has none
_LISTED = 3


class MadeFor(NamedTuple):
    notebooks: list[str]  # as a pupil would name them
    is_site: bool
    checked: list[str]  # the course's exercises that it has the cases of
    left_out: list[str]  # all the others, though it may lend some of them


@cache
def _made_for() -> MadeFor | None:
    return MadeFor(**json.loads(RECORD.read_bytes())) if RECORD.is_file() else None


def refuse_left_out(names: Collection[str]) -> None:
    """Raises if one of these is an exercise of the course that this module cannot check."""
    if made_for := _made_for():
        for name in made_for.left_out:
            if name in names:
                refuse(name)


def refuse_unloaded(names: Iterable[str]) -> None:
    """For names that the course did not find: it leaves out a lesson only for want of NumPy."""
    if made_for := _made_for():
        for name in names:
            if name in made_for.checked:
                raise ValueError(
                    f"Pour vérifier {name}, le cours a besoin de NumPy, qui n'est pas installé "
                    "ici. Signalez-le à votre enseignant."
                )


def refuse(name: str) -> None:
    """Raises for an exercise whose cases are missing, unless the kit is installed."""
    if not (made_for := _made_for()):
        return
    listed = ", ".join(made_for.notebooks[:_LISTED])
    if others := made_for.notebooks[_LISTED:]:
        listed += f" et {plural(len(others), 'autre notebook', 'autres notebooks')}"
    if made_for.is_site:
        raise ValueError(
            f"Ce site ne peut pas vérifier {name} : il est fait pour {listed}.\n"
            "Si votre notebook est un autre, demandez à votre enseignant où le faire."
        )
    raise ValueError(
        f"Ce cellsim_lessons.py ne peut pas vérifier {name} : il est fait pour {listed}.\n"
        "Si votre notebook est un autre, remplacez ce fichier par celui qui a été distribué avec "
        "lui, ou retirez-le s'il n'y en avait pas. Puis redémarrez le noyau."
    )
