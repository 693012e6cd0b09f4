"""Finite grids, with dead edges or on a torus."""

import time

import numpy as np

from ..common.french import brief
from ..common.grids import Grid, as_grid
from .bitwise import ONE, chooser, run, step_integer, word_program
from .limits import SECONDS, BudgetError, deadline_after, generation_count
from .rule import Rule

# Below this many cells, calling NumPy costs more than the arithmetic that it saves.
_SMALL = 30_000
# Words worked on at a time, so that intermediate results stay in the processor's cache.
_CHUNK = 6144
_LAST = np.array(63, np.uint64)


def evolve(
    grid: object,
    rule: Rule | str,
    generations: int = 1,
    edges: str | None = None,
    *,
    seconds: float | None = SECONDS,
) -> Grid:
    """A new array: `grid` after so many generations.

    `edges` is "dead" or "wrap". Left out, it is "dead", unless the rule's suffix says otherwise.
    """
    rule = Rule.parse(rule)
    wanted = generation_count(generations)
    deadline = deadline_after(seconds)
    cells = as_grid(grid, 2)
    wrap = _wraps(rule, edges, cells)
    # A tall grid is turned on its side, as long rows waste fewer bits. The rules are symmetric.
    tall = cells.shape[0] > 2 * cells.shape[1]
    kind = _IntegerGrid if cells.size < _SMALL else _WordGrid
    packed = kind(cells.T if tall else cells, wrap, rule)

    # Brent's search for a cycle: once a state comes back, whole periods are skipped.
    done, seen, seen_at = 0, packed.state(), 0
    stride = 64 if kind is _IntegerGrid else 8
    while done < wanted:
        steps = min(stride, wanted - done)
        packed.advance(steps)
        done += steps
        if done == wanted:
            break
        state = packed.state()
        if state == seen:
            done = wanted - (wanted - done) % (done - seen_at)
        if done >= 2 * seen_at:
            seen, seen_at = state, done
        if time.monotonic() > deadline:
            break
    result = np.ascontiguousarray(packed.grid().T if tall else packed.grid())
    if done < wanted:
        raise BudgetError(done, wanted, seconds or 0, result)
    return result


def _wraps(rule: Rule, edges: str | None, cells: Grid) -> bool:
    if edges is not None and not (isinstance(edges, str) and edges in ("dead", "wrap")):
        raise ValueError(
            f'Les bords sont "dead" (bords morts) ou "wrap" (tore), pas {brief(edges)}.'
        )
    if not rule.bounds:
        return edges == "wrap"
    own_edges, width, height = rule.bounds
    if edges not in (None, own_edges) or cells.shape != (height, width):
        raise ValueError(
            f"La règle {rule} est faite pour {rule.bounds.describe()}. Pour une autre grille ou "
            f"d'autres bords, retirez « :{rule.bounds} »."
        )
    return own_edges == "wrap"


def _framed(cells: Grid, stride: int) -> Grid:
    """The cells as packed bits, in a dead frame one cell thick, which a torus fills in later."""
    framed = np.zeros((cells.shape[0] + 2, stride), np.uint8)
    framed[1:-1, 1 : cells.shape[1] + 1] = cells
    return np.packbits(framed, bitorder="little")


def _unframed(packed: Grid, height: int, width: int, stride: int) -> Grid:
    bits = np.unpackbits(packed, count=(height + 2) * stride, bitorder="little")
    return bits.reshape(-1, stride)[1:-1, 1 : width + 1]


class _IntegerGrid:
    """The whole framed grid in one Python integer."""

    def __init__(self, cells: Grid, wrap: bool, rule: Rule) -> None:
        self.height, self.width = cells.shape
        self.wrap, self.choose, self.stride = wrap, chooser(rule), self.width + 2
        self.bits, self.inside = (
            int.from_bytes(_framed(part, self.stride).tobytes(), "little")
            for part in (cells, np.ones_like(cells))
        )

    def advance(self, steps: int) -> None:
        bits, inside, stride, width = self.bits, self.inside, self.stride, self.width
        left, right = inside & ~(inside << 1), inside & ~(inside >> 1)
        top, span = (1 << 2 * stride) - 1, self.height * stride
        for _ in range(steps):
            if self.wrap:
                bits |= (bits & left) << width | (bits & right) >> width
                bits |= (bits & top) << span | bits >> span
            bits = step_integer(bits, stride, inside, self.choose)
        self.bits = bits

    def state(self) -> object:
        return self.bits

    def grid(self) -> Grid:
        data = self.bits.to_bytes((self.height + 2) * self.stride // 8 + 1, "little")
        return _unframed(np.frombuffer(data, np.uint8), self.height, self.width, self.stride)


class _WordGrid:
    """The framed grid in 64-bit words, row after row, with a spare word at each end."""

    def __init__(self, cells: Grid, wrap: bool, rule: Rule) -> None:
        self.height, self.width = cells.shape
        self.wrap, self.stride = wrap, (self.width + 2 + 63) // 64
        self.words, self.inside = (
            np.pad(_framed(part, 64 * self.stride).view("<u8"), 1)
            for part in (cells, np.broadcast_to(np.uint8(1), cells.shape))
        )
        self.spare = np.zeros_like(self.words)
        # Chunks are all of one size, the last overlapping the one before, to share one program.
        first, end = 1 + self.stride, len(self.words) - 1 - self.stride
        chunks = -((first - end) // max(_CHUNK, self.stride))
        self.size = -((first - end) // chunks)
        self.starts = [min(start, end - self.size) for start in range(first, end, self.size)]
        around = self.around = np.zeros(self.size + 2 * self.stride + 2, np.uint64)
        chunk = around[1:-1]
        left, right, carried = np.empty((3, len(chunk)), np.uint64)
        self.program = [
            (np.left_shift, chunk, ONE, left),
            (np.right_shift, around[:-2], _LAST, carried),
            (np.bitwise_or, left, carried, left),
            (np.right_shift, chunk, ONE, right),
            (np.left_shift, around[2:], _LAST, carried),
            (np.bitwise_or, right, carried, right),
            *word_program(rule, chunk, self.stride, left, right),
        ]

    def advance(self, steps: int) -> None:
        rim = self.stride + 1
        for _ in range(steps):
            if self.wrap:
                self._copy_edges()
            for start in self.starts:
                stop = start + self.size
                self.around[:] = self.words[start - rim : stop + rim]
                run(self.program)
                np.bitwise_and(
                    self.around[rim:-rim], self.inside[start:stop], self.spare[start:stop]
                )
            self.words, self.spare = self.spare, self.words

    def _copy_edges(self) -> None:
        rows = self.words[1:-1].reshape(-1, self.stride)
        for source, target in ((self.width, 0), (1, self.width + 1)):
            bit = rows[:, source // 64] >> np.uint64(source % 64) & ONE
            rows[:, target // 64] |= bit << np.uint64(target % 64)
        rows[0], rows[-1] = rows[-2], rows[1]

    def state(self) -> object:
        return self.words[1 + self.stride : -1 - self.stride].tobytes()

    def grid(self) -> Grid:
        packed = self.words[1:-1].view(np.uint8)
        return _unframed(packed, self.height, self.width, 64 * self.stride)
