"""An exercise's hints, from a nudge to the function with gaps."""

from ..common.message import Block, Code, Folded
from .checker.model import Exercise

_FILL = "Mettez cette fonction à la place de la vôtre, puis remplacez chaque `...` :\n"


def hints_of(exercise: Exercise) -> list[list[Block]]:
    """A hint's lines after the first are an outline, whose indentation counts."""
    texts = list(exercise.hints)
    if exercise.gaps:
        texts.append(_FILL + exercise.with_gaps)
    parts = [text.partition("\n") for text in texts]
    return [[sentence, Code(outline)] if outline else [sentence] for sentence, _, outline in parts]


def unfolding(exercise: Exercise) -> list[Block]:
    """Each hint holds the next one, folded."""
    hints = hints_of(exercise)
    rest: list[Block] = []
    for rank, blocks in reversed([*enumerate(hints, 1)]):
        what = " : la fonction à compléter" if exercise.gaps and not rest else ""
        rest = [Folded(f"Indice {rank} sur {len(hints)}{what}", [*blocks, *rest])]
    return rest
