"""`pas_a_pas`: probes in the pupil's code report to a recorder, whose steps make a page."""

import os
from collections.abc import Iterator, Mapping

from ...common.message import Aside, Block, Code
from .. import memory


def offer(
    name: str, file: str | os.PathLike[str] | None, names: Mapping[str, object]
) -> Iterator[Block]:
    """What to type under a wrong verdict. A homework does not import `pas_a_pas`."""
    arguments = name if file is None else f"{name}, fichier={os.fspath(file)!r}"
    lines = [f"pas_a_pas({arguments})"]
    if "pas_a_pas" not in names:
        lines.insert(0, f"from {memory.course.kit.package} import pas_a_pas")
    these = "ces deux lignes" if len(lines) == 2 else "cette ligne"
    yield Aside(
        f"Pour rejouer cet essai ligne par ligne, ajoutez {these} à la fin de la cellule, sans "
        "espace devant, puis exécutez-la :"
    )
    yield Code("\n".join(lines))
