"""Schelling's city: agents who move when too few of their neighbours are like them.

A cell and its neighbourhood are summed up in one small integer, its *code*:
state + 8 × (reds + 9 × greens + 81 × blues). A move adds constants to 18 codes, and tables
indexed by code say who is unhappy and which empty cell would suit whom.
"""

import math
from array import array
from enum import Enum
from random import Random

import numpy as np
from numpy.typing import NDArray

from ..common.arguments import checked_seed, share, whole
from ..common.french import number
from ..common.grids import Grid, as_grid

MAX_CITY_SIDE = 1000
EMPTY, RED, GREEN, BLUE, _OUTSIDE = range(5)
_COLOURS = (RED, GREEN, BLUE)
_WEIGHT = np.array([0, 8, 8 * 9, 8 * 81, 0], dtype=np.int16)  # by state, in a neighbour's code
_TOLERANCE = 1e-7  # so that 3 of 5 satisfies 0.6000000000000001, and a float32 0.6

_CODES = np.arange(8 * 9**3)
_STATE = _CODES % 8
_AROUND = np.array([_CODES // _WEIGHT[colour] % 9 for colour in _COLOURS])
_LIKENESS = _AROUND / np.maximum(_AROUND.sum(axis=0), 1)  # [colour - 1, code]
_RESIDENT = np.array([colour == _STATE for colour in _COLOURS])
_OWN_LIKENESS = (_LIKENESS * _RESIDENT).sum(axis=0)


class Ending(Enum):
    """Why a city stopped. The value says it in French."""

    HAPPY = "tout le monde est heureux"
    STUCK = "la ville est bloquée : aucune case vide ne convient aux mécontents"
    LIMIT = "la limite de déménagements est atteinte"

    def __str__(self) -> str:
        return self.value


def head_counts(size: int, empty: float, red: float, blue: float) -> tuple[int, int, int, int]:
    """How many cells are empty, red, green and blue."""
    cells = whole(size, "La taille de la ville", 1, MAX_CITY_SIDE) ** 2
    empty = share(empty, "La part de cases vides")
    red, blue = share(red, "La part de rouges"), share(blue, "La part de bleus")
    if red + blue > 1 + _TOLERANCE:
        raise ValueError(
            f"La part de rouges ({number(red)}) plus la part de bleus ({number(blue)}) dépasse 1 : "
            "leur somme doit valoir au plus 1, et les verts prennent le reste."
        )
    occupied = _floor(cells * (1 - empty))
    reds = _floor(occupied * red)
    blues = min(_floor(occupied * blue), occupied - reds)
    return cells - occupied, reds, occupied - reds - blues, blues


def unhappy_mask(grid: object, threshold: float) -> NDArray[np.bool_]:
    """True where an agent is unhappy."""
    unhappy = _pool_table(share(threshold, "Le seuil"))[:3].max(axis=0)
    mask: NDArray[np.bool_] = unhappy[_encode(as_grid(grid, 4))[1:-1, 1:-1]]
    return mask


def suitable_mask(grid: Grid, colour: int, threshold: float) -> NDArray[np.bool_]:
    """True where an empty cell would suit an agent of that colour."""
    mask: NDArray[np.bool_] = _pool_table(threshold)[2 + colour][_encode(grid)[1:-1, 1:-1]]
    return mask


class City:
    """A city that draws each move uniformly among the (unhappy agent, suitable cell) pairs."""

    def __init__(self, grid: object, threshold: float = 0.3, seed: int | None = None) -> None:
        cells = as_grid(grid, 4, MAX_CITY_SIDE)
        self._codes = _encode(cells)
        self._random = Random(checked_seed(seed))
        self._agents = int(np.count_nonzero(cells))
        width = self._codes.shape[1]
        around = [i * width + j for i in (-1, 0, 1) for j in (-1, 0, 1) if i or j]
        # By colour: the (offset, change of code) pairs of an arrival, and of a departure.
        self._arrival = [[(0, c)] + [(o, int(_WEIGHT[c])) for o in around] for c in _COLOURS]
        self._departure = [[(o, -change) for o, change in pairs] for pairs in self._arrival]
        self.moves = 0
        self.threshold = threshold

    @classmethod
    def random(
        cls,
        size: int = 40,
        empty: float = 0.1,
        red: float = 0.5,
        blue: float = 0.0,
        threshold: float = 0.3,
        seed: int | None = None,
    ) -> "City":
        """A square city with exactly the head counts that the shares give, placed at random."""
        vacant, reds, greens, blues = head_counts(size, empty, red, blue)
        if red + blue > 1 - _TOLERANCE:  # green has no share, so what rounding left goes to blue
            greens, blues = 0, blues + greens
        cells = np.repeat(np.arange(4, dtype=np.uint8), (vacant, reds, greens, blues))
        # Unlike Generator, RandomState promises the same draws in every version of NumPy.
        np.random.RandomState(Random(checked_seed(seed)).getrandbits(32)).shuffle(cells)
        return cls(cells.reshape(int(size), -1), threshold, seed)

    @property
    def threshold(self) -> float:
        """The share of like neighbours that an agent wants. Setting it moves nobody."""
        return self._threshold

    @threshold.setter
    def threshold(self, value: float) -> None:
        self._threshold = share(value, "Le seuil")
        table = _pool_table(self._threshold)
        roles = np.packbits(table, axis=0, bitorder="little")[0]  # bit p: belongs to pool p
        self._roles = roles.tolist()
        by_cell = roles.take(self._codes.ravel())
        # Where each cell stands in its pool. A colour's two pools never share a cell.
        slots = np.zeros((3, by_cell.size), dtype=np.int32)
        self._pools: list[array[int]] = []  # more compact than lists, so kinder to the cache
        for pool in range(6):
            members = np.flatnonzero(by_cell & (1 << pool) != 0)
            slots[pool % 3, members] = np.arange(len(members))
            self._pools.append(array("i", members.astype(np.intc).tobytes()))
        self._slots = slots

    @property
    def grid(self) -> Grid:
        """A copy of the city as it stands."""
        return (self._codes[1:-1, 1:-1] & 7).astype(np.uint8)

    @property
    def mean_likeness(self) -> float:
        return float(_OWN_LIKENESS.take(self._codes).sum()) / max(self._agents, 1)

    @property
    def unhappy_share(self) -> float:
        return sum(map(len, self._pools[:3])) / max(self._agents, 1)

    @property
    def move_limit(self) -> int:
        """Far more moves than a city needs to settle. Without it, a lone agent could wander on."""
        return 5 * self._agents + 1000

    @property
    def ending(self) -> Ending | None:
        """HAPPY or STUCK, or None while somebody can move."""
        unhappy, suitable = self._pools[:3], self._pools[3:]
        if any(agents and cells for agents, cells in zip(unhappy, suitable, strict=True)):
            return None
        return Ending.STUCK if any(unhappy) else Ending.HAPPY

    def step(self) -> bool:
        """Make one move, and say whether there was one to make."""
        before = self.moves
        self.run(1)
        return self.moves > before

    def run(self, max_moves: int | None = None) -> Ending:
        """Move until an ending, making at most `max_moves` more moves (default `move_limit`)."""
        limit = self.move_limit if max_moves is None else max_moves
        limit = whole(limit, "Le nombre maximal de déménagements")
        codes, roles, pools = self._codes.ravel().data, self._roles, self._pools
        slots = [row.data for row in self._slots] * 2
        draw = self._random.random
        reds, greens, blues, for_red, for_green, for_blue = pools
        for _ in range(limit):
            red_pairs = len(reds) * len(for_red)
            green_pairs = len(greens) * len(for_green)
            pairs = red_pairs + green_pairs + len(blues) * len(for_blue)
            if not pairs:
                break
            pair = int(draw() * pairs)
            if pair < red_pairs:
                colour = 0
            elif pair < red_pairs + green_pairs:
                colour, pair = 1, pair - red_pairs
            else:
                colour, pair = 2, pair - red_pairs - green_pairs
            agent, vacancy = divmod(pair, len(pools[colour + 3]))
            for centre, changes in (
                (pools[colour][agent], self._departure[colour]),
                (pools[colour + 3][vacancy], self._arrival[colour]),
            ):
                for offset, change in changes:
                    cell = centre + offset
                    old = codes[cell]
                    codes[cell] = new = old + change
                    if roles[old] != roles[new]:
                        left, joined = _TRANSFERS[roles[old]][roles[new]]
                        for pool in left:  # the last member fills the gap
                            last = pools[pool].pop()
                            if last != cell:
                                slots[pool][last] = slot = slots[pool][cell]
                                pools[pool][slot] = last
                        for pool in joined:
                            slots[pool][cell] = len(pools[pool])
                            pools[pool].append(cell)
            self.moves += 1
        return self.ending or Ending.LIMIT


def _floor(value: float) -> int:
    return math.floor(round(value, 7))  # 1600 × (1 - 0.8) is 319.99999999999994


def _encode(grid: Grid) -> NDArray[np.int16]:
    """Every cell's code, with a frame of outside cells that spares tests on the edges."""
    weights = np.pad(_WEIGHT.take(grid), 2)
    rows = weights[:-2] + weights[1:-1] + weights[2:]
    around = rows[:, :-2] + rows[:, 1:-1] + rows[:, 2:] - weights[1:-1, 1:-1]
    codes: NDArray[np.int16] = around + np.pad(grid, 1, constant_values=_OUTSIDE)
    return codes


def _pool_table(threshold: float) -> NDArray[np.bool_]:
    """[pool, code]. Pools 0 to 2 hold each colour's unhappy, 3 to 5 the cells that suit it."""
    content = threshold - _TOLERANCE <= _LIKENESS
    return np.concatenate([_RESIDENT & ~content, (_STATE == EMPTY) & content])


_BITS = [tuple(pool for pool in range(6) if role >> pool & 1) for role in range(64)]
# [old role][new role]: the pools that a cell leaves, and those that it joins.
_TRANSFERS = [[(_BITS[a & ~b], _BITS[b & ~a]) for b in range(64)] for a in range(64)]
