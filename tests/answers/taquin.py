import heapq
from itertools import count

import numpy as np


def positions_suivantes(position):
    board = np.array(position)
    hole = tuple(np.argwhere(board == 0)[0])
    for cell in np.ndindex(board.shape):
        if abs(cell[0] - hole[0]) + abs(cell[1] - hole[1]) == 1:
            moved = board.copy()
            moved[hole], moved[cell] = board[cell], 0
            yield moved


def melanger_taquin(position, coups):
    """It never undoes its last move."""
    previous = None
    for _ in range(coups):
        choices = [p for p in positions_suivantes(position) if p != previous]
        previous, position = position, choices[np.random.randint(len(choices))]
    return np.array(position)


def est_soluble(position):
    """Each move is one swap, and takes the hole one step."""
    side = len(position)
    tiles = [tile or side**2 for row in position for tile in row]
    parity = sum(divmod(tiles.index(side**2), side))
    for k in range(len(tiles)):
        while tiles[k] != k + 1:
            home = tiles[k] - 1
            tiles[k], tiles[home] = tiles[home], tiles[k]
            parity += 1
    return 1 - parity % 2


def plus_court_chemin(depart, arrivee):
    paths, seen = [(arrivee,)], [arrivee]
    for path in paths:
        if path[0] == depart:
            return path
        for position in reversed(positions_suivantes(path[0])):
            if position not in seen:
                seen.append(position)
                paths.append((position, *path))
    return ()


def a_etoile(depart, arrivee):
    def places(position):
        return np.array(divmod(np.argsort(position, axis=None)[1:], len(position[0])))

    heap, done, rank = [(0, 0, [depart])], set(), count(-1, -1)
    while True:
        *_, path = heapq.heappop(heap)
        if path[-1] == arrivee:
            return np.array(path)
        done.add(path[-1])
        for position in set(positions_suivantes(path[-1])) - done:
            left = abs(places(position) - places(arrivee)).sum()
            heapq.heappush(heap, (len(path) + left, next(rank), [*path, position]))
