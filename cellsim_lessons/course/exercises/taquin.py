"""The sliding puzzle: moves, shuffling, parity and two searches."""

import random
from collections import deque
from collections.abc import Sequence
from functools import lru_cache, partial
from heapq import heappop, heappush
from itertools import chain, combinations, pairwise

from ...common.cells import Cell
from ...common.french import number, plural
from ...tutor.checker.model import Call, Case, Complaint, Exercise, Mistake
from ...tutor.checker.values import frozen, is_grid
from ._mistakes import NEIGHBOURHOOD, flawed, with_figures
from ._oversights import oversight, twice
from ._tools import CORNERS, SIDES, cells, in_rows, including, unfair
from ._worlds import Picker

LESSON = "annexe-taquin"

Position = tuple[tuple[int, ...], ...]
Parents = dict[Position, Position | None]
_MAX_POSITIONS = 500_000  # lent to a pupil, a search must not fill the memory on a 4×4


def positions_suivantes(position: Position) -> list[Position]:
    """Renvoie la liste des positions que l'on obtient en jouant un seul coup."""
    return _moves(SIDES, 0, position)


def melanger_taquin(position: Position, coups: int) -> Position:
    """Renvoie la position obtenue en jouant ce nombre de coups au hasard."""
    for _ in range(coups):
        position = random.choice(positions_suivantes(position))
    return position


def est_soluble(position: Position) -> bool:
    """Dit si l'on peut ranger cette position d'un taquin carré."""
    return _parity("", position)


def plus_court_chemin(depart: Position, arrivee: Position) -> list[Position]:
    """Renvoie une plus courte liste de positions du départ à l'arrivée, ou [] sans chemin."""
    return _search("", depart, arrivee)


def a_etoile(depart: Position, arrivee: Position) -> list[Position]:
    """Renvoie un plus court chemin du départ à l'arrivée, en explorant peu de positions."""
    return _guided("", depart, arrivee)


def _position(picture: str) -> Position:
    """`_position("123 405")` is two rows of three cells. Tiles from 10 on are letters."""
    return tuple(tuple(int(digit, 36) for digit in row) for row in picture.split())


def _hole(position: Position) -> Cell:
    return next((i, row.index(0)) for i, row in enumerate(position) if 0 in row)


def _moves(steps: Sequence[Cell], least: int, position: Position, rows: int = 0) -> list[Position]:
    i, j = _hole(position)
    found = []
    for di, dj in steps:
        a, b = i + di, j + dj
        if least <= a < len(position) + rows and least <= b < len(position[0]) + rows:
            board = list(map(list, position))
            board[i][j], board[a][b] = board[a][b], 0
            found.append(tuple(map(tuple, board)))
    return found


def _parity(flaw: str, position: Position) -> bool:
    tiles = [tile for row in position for tile in row if tile or flaw == "hole"]
    if flaw == "short":
        tiles.pop()
    pairs = pairwise(tiles) if flaw == "adjacent" else combinations(tiles, 2)
    total = sum(a > b or flaw == "both ways" for a, b in pairs)
    if (len(position) % 2 == 0 or flaw == "always") and flaw != "never":
        row = _hole(position)[0]
        total += row if flaw == "above" else len(position) - 1 - row
    return total % 2 == 0


def _search(flaw: str, start: Position, goal: Position) -> list[Position]:
    parents: Parents = {start: None}
    queue = deque([start])
    while queue and goal not in parents:
        here = queue.pop() if flaw == "stack" else queue.popleft()
        for there in positions_suivantes(here):
            if there not in parents or flaw == "forgets":
                parents.setdefault(there, here)
                queue.append(there)
        _check_size(parents)
    return _path(parents, goal) if goal in parents else []


def _guided(flaw: str, start: Position, goal: Position) -> list[Position]:
    homes = {goal[i][j]: (i, j) for i, j in cells(goal)}
    places = cells(start)
    parents: Parents = {start: None}
    costs, heap = {start: 0}, [(0, start)]
    while heap:
        priority, here = heappop(heap)
        if here == goal:
            return _path(parents, goal)
        cost = costs[here] + 1
        for there in positions_suivantes(here):
            if cost < costs.get(there, cost + 1):
                parents[there], costs[there] = here, cost
                trips = [(i, j, *homes[there[i][j]]) for i, j in places if there[i][j]]
                left = sum(abs(i - a) + abs(j - b) for i, j, a, b in trips)
                played = {"greedy": 0, "piled up": priority + 1}[flaw] if flaw else cost
                heappush(heap, (played + left, there))
        _check_size(parents)
    return []


def _check_size(parents: Parents) -> None:
    if len(parents) > _MAX_POSITIONS:
        raise ValueError(
            f"Recherche arrêtée après {number(_MAX_POSITIONS)} positions : ce taquin est trop "
            "mélangé pour cette méthode, ou il n'a pas de solution."
        )


def _path(parents: Parents, last: Position | None) -> list[Position]:
    path = []
    while last:
        path.append(last)
        last = parents[last]
    return path[::-1]


@lru_cache(maxsize=128)
def _reached(position: Position, moves: int) -> frozenset[Position]:
    """The positions that exactly that many moves can lead to."""
    if moves <= 0:
        return frozenset([position])
    return frozenset(p for q in _reached(position, moves - 1) for p in positions_suivantes(q))


_MISCOUNTS = Mistake(
    "ne joue pas le bon nombre de coups",
    "Il faut jouer exactement `coups` coups, chacun à partir de la position laissée par le "
    "précédent.",
    lambda position, moves: melanger_taquin(position, 1),
    lambda position, moves: melanger_taquin(position, moves + 1),
    lambda position, moves: position,
)
_UNPLAYED = Mistake(
    "déplace les pièces sans suivre la règle",
    "Aucune suite de coups ne mène à cette position : on ne mélange qu'en jouant.",
    lambda position, moves: tuple(row[::-1] for row in position),
)
_PREDICTABLE = Mistake(
    "ne tire pas tous ses coups au hasard",
    "Certaines positions sortent trop peu, ou jamais. À chaque coup, toutes les positions "
    "suivantes doivent avoir la même chance.",
    lambda position, moves: min(_reached(position, moves)),
)


def _judge_shuffle(case: Case, call: Call) -> Complaint:
    position, moves = case
    if not is_grid(call.value):
        return "On attend une seule position : la dernière."
    if frozen(call.value) in _reached(position, moves):
        return None
    result = frozen(call.value)
    same_tiles = sorted(chain(*result)) == sorted(chain(*position))
    return _MISCOUNTS if same_tiles and est_soluble(result) == est_soluble(position) else _UNPLAYED


def _judge_shuffles(case: Case, calls: Sequence[Call]) -> Complaint:
    """Past one move the chances are free, since an answer may avoid undoing its last move."""
    position, moves = case
    drawn, possible = [frozen(call.value) for call in calls], _reached(position, moves)
    if moves > 2:
        return None if set(drawn) - _reached(position, moves - 2) else _MISCOUNTS
    if moves == 1 and unfair(drawn, dict.fromkeys(possible, 1 / len(possible))):
        return _PREDICTABLE
    return _PREDICTABLE if possible - set(drawn) - {position} else None


_LENGTH = Mistake(
    "renvoie un nombre de coups",
    "On attend la liste des positions traversées, que `remonter` reconstitue.",
    lambda *case: len(a_etoile(*case)) - 1,
)
_GIVES_UP = Mistake(
    "abandonne trop tôt",
    "Il existe un chemin entre ces positions : la liste vide est réservée au cas où il n'y en a "
    "pas.",
    lambda *case: [],
)
_ALREADY_THERE = Mistake(
    "ne voit pas que le départ est déjà l'arrivée",
    "Le chemin ne contient alors que cette position.",
    lambda start, goal: [] if start == goal else a_etoile(start, goal),
)
_BACKWARDS = Mistake(
    "donne le chemin à l'envers",
    "Le chemin commence par `depart` et finit par `arrivee`.",
    lambda *case: a_etoile(*case)[::-1],
)
_ENDS = Mistake(
    "oublie une extrémité du chemin",
    "`depart` et `arrivee` en font tous deux partie : un chemin de 2 coups compte 3 positions.",
    lambda *case: a_etoile(*case)[1:],
    lambda *case: a_etoile(*case)[:-1],
)
_JUMPS = Mistake(
    "enchaîne des positions qui ne se suivent pas",
    "Un seul coup doit séparer chaque position du chemin de la suivante.",
    lambda *case: list(case),
)
_TOO_LONG = Mistake("ne trouve pas le plus court chemin", "On attend le moins de coups possible.")
_PATH_MISTAKES = [_LENGTH, _GIVES_UP, _BACKWARDS, _ENDS, _JUMPS, _ALREADY_THERE]
_shortest = lru_cache(maxsize=32)(a_etoile)


def _judge_path(case: Case, call: Call) -> Complaint:
    best, path = _shortest(*case), frozen(call.value)
    if type(path) is int:
        return _LENGTH
    if not isinstance(path, tuple) or not all(map(is_grid, path)):
        return "On attend une liste de positions" + ("." if best else ", ici la liste vide.")
    if not best:
        return "Aucun chemin ne relie ces positions : on attend la liste vide." if path else None
    if not path:
        return _ALREADY_THERE if len(best) == 1 else _GIVES_UP
    if (path[0], path[-1]) != case:
        return _BACKWARDS if (path[-1], path[0]) == case else _ENDS
    if any(there not in positions_suivantes(here) for here, there in pairwise(path)):
        return _JUMPS
    if len(path) > len(best):
        figures = f"Ce chemin fait {plural(len(path) - 1, 'coup')}, or {len(best) - 1} suffisent."
        return with_figures(_TOO_LONG, figures)
    return None


def _journeys(goal: str, *starts: str) -> list[Case]:
    return [(_position(start), _position(goal)) for start in starts]


def _boards(*pictures: str) -> list[Case]:
    return [(_position(picture),) for picture in pictures]


def _tiles(pick: Picker, most: int = 3, square: bool = False) -> Position:
    height = pick.randint(2, most)
    width = height if square else pick.randint(2, most)
    return tuple(map(tuple, in_rows(pick.sample(range(height * width), height * width), width)))


def _possible_journey(pick: Picker) -> Case:
    start = goal = _tiles(pick)
    for _ in range(pick.randint(0, 12)):
        start = pick.choice(positions_suivantes(start))
    return start, goal


def _any_journey(pick: Picker) -> Case:
    if pick.random() < 0.2:
        return _tiles(pick, most=2), _tiles(pick, most=2)
    return _possible_journey(pick)


_SMALL, _THREE, _FOUR = "123 450", "123 456 780", "1234 5678 9abc def0"
_FIRST = _journeys(_SMALL, "123 405", "123 045", _SMALL, "013 425", "152 043", "412 530")
_PARITIES = {
    "hole": Mistake("compte le trou comme une pièce", "Le 0 n'entre dans aucune inversion."),
    "adjacent": Mistake(
        "ne compare que les pièces qui se suivent",
        "Deux pièces forment une inversion même si d'autres les séparent.",
    ),
    "both ways": Mistake(
        "compte toutes les paires de pièces",
        "Une paire n'est une inversion que si la plus grande pièce vient en premier : "
        "ne comparez chaque pièce qu'à celles qui la suivent.",
    ),
    "short": Mistake(
        "oublie la dernière pièce", "Toutes les pièces comptent, jusqu'à la dernière."
    ),
    "never": Mistake(
        "oublie la ligne du trou",
        "Quand le côté est pair, les lignes situées sous le trou comptent aussi.",
    ),
    "always": Mistake(
        "compte la ligne du trou même quand le côté est impair",
        "Sur un taquin 3 × 3, seules les inversions comptent.",
    ),
    "above": Mistake(
        "se trompe en comptant les lignes sous le trou",
        "Si le trou est sur la dernière ligne, il y en a 0 ; sur l'avant-dernière, 1.",
    ),
}
_PuzzleExercise = partial(Exercise, palette="taquin")

EXERCISES = [
    _PuzzleExercise(
        positions_suivantes,
        cases=including(
            _boards(
                *("123 405 786", "013 425 786", _THREE, "123 045 786", "103 425 786"),
                *(_SMALL, "123 405", _FOUR, "1234 5608 9a7b defc"),
            ),
            *_boards("12 03 45", "45 13 20", "5410 7362", "37 62 05 14", "845b 1a92 7630"),
            *[(_position("10 32"),), (_position("230 415"),), (_position("23 57 16 04"),)],
        ),
        inputs=lambda pick: (_tiles(pick, most=4),),
        hints=[
            "Quelles pièces peuvent bouger ? Commencez par demander où est le trou.",
            "Les quatre candidates sont en `(i - 1, j)`, `(i + 1, j)`, `(i, j - 1)` et "
            "`(i, j + 1)`. Au bord, certaines de ces cases n'existent pas.",
            "Le plan :\n"
            "trouver le trou, et partir d'une liste vide\n"
            "pour chacune des quatre cases qui le touchent par un côté :\n"
            "    si elle est dans la grille, ajouter la position que donne glisser\n"
            "renvoyer la liste",
        ],
        gaps="""
            i, j = trouver_trou(position)
            suivantes = []
            for a, b in [(i - 1, j), ...]:  # les quatre cases qui touchent le trou
                if ...:  # la case (a, b) existe
                    suivantes.append(...)
            return suivantes
        """,
        mistakes=[
            Mistake(
                "laisse passer l'index -1",
                "Python y voit la dernière ligne, ou la dernière colonne : une pièce traverse "
                "alors tout le plateau.",
                partial(_moves, SIDES, -1),
            ),
            Mistake(
                "sort de la grille",
                "Quand le trou est au bord, il a moins de quatre pièces autour de lui.",
                partial(_moves, SIDES, 0, rows=1),
            ),
            NEIGHBOURHOOD["zero"].like(partial(_moves, SIDES, 1)),
            Mistake(
                "fait glisser des pièces en diagonale",
                "Une pièce ne bouge que si elle touche le trou par un côté.",
                partial(_moves, SIDES + CORNERS, 0),
            ),
            Mistake(
                "suppose la grille carrée",
                "`len(position)` compte les lignes. Le nombre de colonnes est la longueur d'une "
                "ligne.",
                lambda p: [q for q in positions_suivantes(p) if _hole(q)[1] < len(p)],
            ),
            Mistake(
                "renvoie des cases au lieu de positions",
                "Il reste à jouer chaque coup, avec `glisser`.",
                lambda p: list(map(_hole, positions_suivantes(p))),
            ),
            Mistake(
                "ne déplace aucune pièce",
                "Dans chaque position renvoyée, une pièce voisine du trou doit avoir pris sa "
                "place.",
                lambda p: [p] * len(positions_suivantes(p)),
            ),
            Mistake(
                "renvoie des lignes au lieu de positions",
                "Chaque élément de la liste doit être une position entière, avec toutes ses "
                "lignes.",
                lambda p: [row for q in positions_suivantes(p) for row in q],
            ),
        ],
        unordered=True,
        oversights=[
            oversight(
                "`position` est remplacée à chaque coup, or tous partent de la position reçue.",
                has=r"^ +position = glisser\(position.*\n"
                r" +\w+\.append\(position\)$(?!\s+position = )",
            )
        ],
    ),
    _PuzzleExercise(
        melanger_taquin,
        cases=[
            (_position("123 450 786"), 1),  # two moves along a column, and one along a row
            (_position("123 405 786"), 1),  # four moves
            *[(_position(_THREE), moves) for moves in (2, 0, 5)],
        ],
        inputs=lambda pick: (_tiles(pick), pick.randint(0, 3)),
        hints=[
            "Un coup au hasard, c'est une position tirée parmi les positions suivantes.",
            "`random.choice(liste)` renvoie un élément de la liste. Le coup d'après doit partir "
            "de cette nouvelle position.",
            "Le plan :\n"
            "répéter autant de fois qu'il y a de coups :\n"
            "    remplacer la position par l'une de ses suivantes, au hasard\n"
            "renvoyer la position",
        ],
        gaps="""
            for n in range(...):
                position = random.choice(...)
            return position
        """,
        mistakes=[_MISCOUNTS, _UNPLAYED, _PREDICTABLE],
        judge=_judge_shuffle,
        draws=1000,  # fewer would not tell a chance in 2 from a chance in 3
        judge_draws=_judge_shuffles,
        oversights=[
            oversight(
                "Les coups possibles ne sont calculés qu'une fois, pour la position de départ.",
                has=r"^    \w+ = positions_suivantes\([\s\S]*^    (for|while) ",
                lacks=twice(r"positions_suivantes\(|melanger_taquin\(.*- 1"),
            )
        ],
    ),
    _PuzzleExercise(
        est_soluble,
        cases=including(
            _boards(
                *(
                    _THREE,
                    "123 456 870",
                    "123 456 708",
                    "123 450 786",
                    "123 450 876",
                    "312 456 780",
                ),
                *("213 456 780", "867 254 301", "081 326 547", "528 417 036", "123 804 765"),
                *(_FOUR, "1234 5678 9abc dfe0", "1234 5678 9ab0 defc", "1234 5678 9ab0 dfec"),
                *("1234 5608 9a7b defc", "0123 4567 89ab cdef", "0fed cba9 8765 4321"),
            ),
            *_boards(
                "12 30",
                "10 32",
                "21 30",
                "12345 6789a bcdef ghij0 lmnok",
                "12345 67890 bcdea ghijf lmonk",
                "54fk7 91olg ncm8e j3d2i 6hab0",
            ),
            *[(_position("21 03"),), (_position("02 31"),)],
            *[(_position("32 10"),), (_position("2145 397f 8b0a e6cd"),)],
        ),
        inputs=lambda pick: (_tiles(pick, most=5, square=True),),
        hints=[
            "Commencez par ranger les pièces dans une simple liste, ligne après ligne, sans le 0.",
            "Comparez chaque pièce à toutes celles qui la suivent : il faut deux boucles, et la "
            "seconde commence juste après l'index de la première.",
            "Le plan :\n"
            "faire la liste des pièces, et compter ses inversions\n"
            "si le côté est pair :\n"
            "    ajouter le nombre de lignes situées sous le trou\n"
            "dire si le total est pair",
        ],
        gaps="""
            pieces = [piece for ligne in position for piece in ligne if piece != 0]
            total = 0
            for a in range(len(pieces)):
                for b in range(..., len(pieces)):
                    if ...:  # ces deux pièces sont dans le mauvais ordre
                        total += 1
            if ...:  # le côté est pair
                total += ...  # le nombre de lignes sous le trou
            return ...
        """,
        mistakes=flawed(_parity, _PARITIES),
        oversights=[
            oversight(
                "Aucune ligne n'écarte le trou avant de compter les inversions.",
                has=r"\] [<>] \w+\[",
                lacks=r"(?<!% 2) (!=|>) 0|0 (<|!=) |>= 1| != \w+\]|not \w+ == 0|remove|filter"
                r"|continue|pass$|\.pop\(|\bdel |if \w+(\[\w+\])*[\]:)]| and \w+\["
                r"|\] [<>] \w+\[\w+\] (and|>)|\* |abs\(| or \w+(\]| for)| -= ",
            ),
            oversight(
                "Les deux boucles parcourent toute la liste : chaque paire est vue deux fois.",
                has=r"in range\((?P<n>len\(\w+\))\):\s+for \w+ in range\((?P=n)\):"
                r"\s+if \w+\[\w+\] [<>] \w+\[\w+\]:",
            ),
        ],
        lucky_edits=True,
    ),
    _PuzzleExercise(
        plus_court_chemin,
        cases=[
            *_FIRST,
            *_journeys("012 345", "142 305", "312 450"),
            *_journeys(_SMALL, "213 450"),
            *_journeys(
                _THREE, "123 405 786", "013 425 786", "413 726 058", "152 483 760", "412 583 706"
            ),
        ],
        inputs=_any_journey,
        hints=[
            "Il faut une file pour les positions à examiner, et le dictionnaire `parents`. Une "
            "position a déjà été vue si elle est une clé de ce dictionnaire.",
            "Au début, la file ne contient que `depart`, dont le parent est `None`. Une position "
            "reçoit son parent au moment où elle entre dans la file, et n'en change plus.",
            "Le plan :\n"
            "tant que la file n'est pas vide :\n"
            "    en retirer la position la plus ancienne\n"
            "    si c'est l'arrivée, renvoyer le chemin que donne remonter\n"
            "    pour chaque suivante jamais vue :\n"
            "        noter son parent, et l'ajouter à la file\n"
            "renvoyer la liste vide",
        ],
        gaps="""
            parents = {depart: None}
            file = deque([depart])
            while len(file) > 0:
                position = ...  # la plus ancienne de la file
                if ...:
                    return remonter(parents, position)
                for suivante in positions_suivantes(position):
                    if ...:  # on ne l'a jamais vue
                        parents[suivante] = ...
                        file.append(...)
            return []
        """,
        mistakes=[
            *_PATH_MISTAKES,
            _TOO_LONG.like(partial(_search, "stack")),
            Mistake(
                "tourne en rond",
                "Sur ce petit taquin, la recherche devrait finir vite : chaque position ne doit "
                "être notée et examinée qu'une fois.",
                lambda start, goal: _path({start: goal, goal: start}, goal),
                lambda *case: _search("forgets", *case),
            ),
            Mistake(
                "cherche une position absente de son dictionnaire",
                "Pour remonter un chemin, il faut que chacune de ses positions soit une clé du "
                "dictionnaire, de l'arrivée jusqu'au départ.",
                lambda start, goal: _path({start: goal}, goal),
            ),
        ],
        judge=_judge_path,
        oversights=[
            oversight(
                "`pop()` retire la dernière position ajoutée, et non la plus ancienne.",
                has=r"(?P<f>\w+) = deque\([\s\S]*\b(?P=f)\.pop\(\)",
                lacks="popleft|appendleft|insert",
            ),
            oversight(
                "Une `deque` n'est jamais égale à `[]`, même vide.",
                has=r"\b(?P<f>\w+) = deque\([\s\S]*\b(?P=f) [=!]= \[\]",
            ),
        ],
    ),
    _PuzzleExercise(
        a_etoile,
        cases=[
            *_FIRST,
            *_journeys("012 345", "142 305"),
            *_journeys("05 21 34", "25 31 04"),
            *_journeys(_SMALL, "205 134", "534 102", "034 512", "301 245"),
            *_journeys(_THREE, "413 726 058"),
            *_journeys(_FOUR, "1248 5730 b6df ac9e"),  # far beyond a search with no guide
        ],
        inputs=_possible_journey,
        hints=[
            "Repartez du parcours en largeur. La file devient un tas de couples "
            "`(priorité, position)`, et un second dictionnaire retient le nombre de coups.",
            "Une suivante s'atteint en un coup de plus que la position examinée. On la note si "
            "elle est nouvelle, ou si on l'atteint ainsi en moins de coups qu'avant.",
            "Le plan :\n"
            "tant que le tas n'est pas vide :\n"
            "    en retirer la position de plus petite priorité\n"
            "    si c'est l'arrivée, renvoyer le chemin que donne remonter\n"
            "    pour chaque suivante nouvelle, ou atteinte en moins de coups qu'avant :\n"
            "        noter son parent et son nombre de coups\n"
            "        l'ajouter au tas, avec pour priorité ce nombre plus sa distance",
        ],
        gaps="""
            parents = {depart: None}
            coups = {depart: 0}
            tas = [(distance(depart, arrivee), depart)]
            while len(tas) > 0:
                position = heappop(tas)[1]
                if position == arrivee:
                    return ...
                for suivante in positions_suivantes(position):
                    if ... or ...:  # jamais vue, ou atteinte en moins de coups
                        parents[suivante] = position
                        coups[suivante] = ...
                        heappush(tas, (..., suivante))  # coups joués + estimation du reste
        """,
        mistakes=[
            *_PATH_MISTAKES,
            _TOO_LONG.like(partial(_guided, "greedy"), partial(_guided, "piled up")),
            Mistake(
                "explore trop de positions",
                "Guidée par `distance`, la recherche n'en examine ici que quelques dizaines.",
                lambda *case: _search("", *case),
            ),
        ],
        bonus=True,
        judge=_judge_path,
        may_not_use=["plus_court_chemin"],
        oversights=[
            oversight(
                "La priorité ne compte que la distance qui reste, sans les coups déjà joués.",
                has=r"^ {8,}((heapq\.)?heappush\(\w+, \(|\w+ = )distance\(\w+, arrivee\)",
                lacks=r"\+ distance\(|distance\(.*\) \+|\((\w+\[\w+\]|\w+) \+ \w+(, | \+)"
                r"|\w = (\w+\[\w+\]|\w+) \+ [a-z]",
            ),
            oversight(
                "La priorité contient déjà une distance : ce n'est pas le nombre de coups joués.",
                has=r"(?P<k>\w+), \w+\)? = (heapq\.)?heappop"
                r"[\s\S]*\b(?P=k) \+ 1\b[\s\S]*distance\(",
                lacks=r"\w+, \w+, \w+\)? = (heapq\.)?heappop| - distance",
            ),
            oversight(
                "La distance est mesurée jusqu'au départ, or elle doit guider vers l'arrivée.",
                has=r"distance\((?!depart)\w+, depart\)|^ {8,}.*distance\(depart, (?!arrivee)",
            ),
            oversight(
                "`heappop` renvoie le couple (priorité, position), et non la position seule.",
                has=r"^ +(?P<p>\w+) = (heapq\.)?heappop\(\w+\)$"
                r"[\s\S]*positions_suivantes\((?P=p)\)",
                lacks=r"\b(?P<q>\w+) = (?P=q)(\[|$)",
            ),
        ],
    ),
]
