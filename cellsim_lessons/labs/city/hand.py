"""Why an agent moves: what is shown of the one that is pointed at, carried, or has just moved."""

import numpy as np
from numpy.typing import NDArray

from ...common.cells import Cell
from ...common.french import percent, plural
from ...common.grids import Grid
from ...display.palette import HIGHLIGHT, PALETTES, Swatch, ink, rgb
from ...schelling.city import suitable_mask, unhappy_mask
from ..drawing import arrow, neighbourhood, outline
from ..model import exact_percent
from .town import Town

MARKED = 4  # added to an unhappy agent, and to an empty cell that is lit
UNHAPPY = 2 * MARKED  # the rank of the swatch that explains the cross in the legend
_MOST_TRACED = 200  # changed cells are outlined up to this many: a pupil's step may move all


def _tinted(colour: str) -> str:
    mixed = (round(0.35 * a + 0.65 * b) for a, b in zip(rgb(colour), rgb(HIGHLIGHT), strict=True))
    return f"#{bytes(mixed).hex()}"


_PLAIN = PALETTES["ville"]
PALETTE = (
    *_PLAIN,
    Swatch("lui convient", "#fff0a0", dot="#ffe600"),
    *(agent._replace(cross=ink(agent.colour), dot=_tinted(agent.colour)) for agent in _PLAIN[1:]),
    Swatch("mécontent", "#c4c9cf", "disc", "#000000", HIGHLIGHT),
)


class Hand:
    """The agent that the user holds, and what the lab says of the last move.

    A drag is `take`, then `drop` elsewhere. A tap or Entrée is both on one cell: the first picks
    the agent up, and a second puts it down.
    """

    def __init__(self, held: tuple[int, Cell] | None = None) -> None:
        self.held = held  # its board, and its cell
        self.said: dict[int, str] = {}  # by board
        self.refused: set[int] = set()
        self._traces: dict[int, dict[str, str]] = {}
        self._taken_again = False

    def take(self, board: int, town: Town, cell: Cell) -> None:
        self.said, self.refused, self._traces = {}, set(), {}
        self._taken_again = self.held == (board, cell)
        if _at(town.grid, cell):
            self.held = board, cell

    def release(self) -> None:
        self.held = None

    def drop(self, board: int, town: Town, cell: Cell) -> Cell | None:
        """Tries to put the held agent on `cell`. Returns where it comes from, if it may move."""
        if not self.held or self.held[0] != board:
            return None
        start, grid = self.held[1], town.grid
        if cell == start or _at(grid, cell) is None:
            if self._taken_again or cell != start:
                self.held = None
            return None
        colour = grid[start[::-1]]
        if suitable_mask(grid, colour, town.threshold)[cell[::-1]]:
            self.held = None
            return start
        self.refused = {board}
        if _at(grid, cell):
            self.said[board] = "Cette case est occupée."
        else:
            self.said[board] = (
                f"Il n'aurait là que {_likeness(town, grid, cell, colour)} de semblables, et il "
                f"en veut {exact_percent(town.threshold)}."
            )
        return None

    def trace(self, board: int, before: Grid, town: Town) -> None:
        """Outlines and describes the change from `before` to the town's present grid."""
        after = town.grid
        changed = [(x, y) for y, x in np.argwhere(before != after)[: _MOST_TRACED + 1].tolist()]
        self._traces[board] = {"cell": outline(*changed)} if len(changed) <= _MOST_TRACED else {}
        left = [cell for cell in changed if not _at(after, cell)]
        taken = [cell for cell in changed if not _at(before, cell)]
        if len(changed) != 2 or len(left) != 1 or len(taken) != 1:
            count = np.count_nonzero(before != after)
            self.said[board] = (
                f"{plural(int(count), 'case a', 'cases ont')} changé."
                if count
                else "Personne n'a déménagé."
            )
            return
        [start], [end] = left, taken
        colour = after[end[::-1]]
        self._traces[board]["arrow"] = arrow(start, end, max(after.shape))
        self.said[board] = (
            f"Un {PALETTE[colour].name} va de la case {start[::-1]} à la case {end[::-1]} : "
            f"il passe de {_likeness(town, before, start, colour)} à "
            f"{_likeness(town, after, end, colour)} de semblables."
        )
        beside = max(abs(start[0] - end[0]), abs(start[1] - end[1])) == 1
        if beside and unhappy_mask(after, town.threshold)[end[::-1]]:
            self.said[board] += " Il se comptait lui-même parmi ses futurs voisins."

    def explain(
        self, board: int, town: Town, pointed: Cell | None
    ) -> tuple[NDArray[np.bool_] | None, dict[str, str], str]:
        """For the agent held or pointed at: the cells that suit it, outlines, and a sentence."""
        grid, overlay = town.grid, self._traces.get(board, {})
        agent = self.held[1] if self.held and self.held[0] == board else pointed
        if not agent or not (colour := _at(grid, agent)):
            return None, overlay, ""
        lit = suitable_mask(grid, colour, town.threshold)
        if pointed and not _at(grid, pointed):
            mood = "heureux" if lit[pointed[::-1]] else "mécontent"
            overlay = neighbourhood(pointed) | {"cell": outline(agent, pointed)}
            return lit, overlay, f"Ici, {_score(town, pointed, colour)}, {mood}"
        mood = "mécontent" if unhappy_mask(grid, town.threshold)[agent[::-1]] else "heureux"
        overlay = overlay | neighbourhood(agent) | {"cell": outline(agent, pointed or agent)}
        return lit, overlay, f"{_score(town, agent, colour)}, {mood}"


def _at(grid: Grid, cell: Cell) -> int | None:
    x, y = cell
    return int(grid[y, x]) if 0 <= y < grid.shape[0] and 0 <= x < grid.shape[1] else None


def _counts(grid: Grid, cell: Cell, colour: int) -> tuple[int, int]:
    """How many of a cell's neighbours have that colour, and how many neighbours it has."""
    x, y = cell
    around = [_at(grid, (x + i, y + j)) for i in (-1, 0, 1) for j in (-1, 0, 1) if i or j]
    return around.count(colour), sum(map(bool, around))


def _likeness(town: Town, grid: Grid, cell: Cell, colour: int) -> str:
    alike, neighbours = _counts(grid, cell, colour)
    share = alike / max(neighbours, 1)
    # 2 of 7 must not read « 29 %, mécontent » beside a threshold of 29 %.
    misleading = 1e-7 < abs(share - town.threshold) < 0.006
    return percent(share, 1 if misleading else 0)


def _score(town: Town, cell: Cell, colour: int) -> str:
    alike, neighbours = _counts(town.grid, cell, colour)
    count = f"{plural(alike, 'voisin')} sur {neighbours}" if neighbours else "aucun voisin"
    return f"{count} : {_likeness(town, town.grid, cell, colour)}"
