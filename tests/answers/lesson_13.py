import math


def tester_dans_la_grille(f):
    for i in range(-2, 5):
        for j in range(-2, 5):
            assert f([[1, 2]] * 3, i, j) is (i in (0, 1, 2) and j in (0, 1)), (i, j)


def tester_voisines(version):
    grille = [[0] * 5 for _ in range(3)]
    assert [len(version(grille, i, j)) for i, j in [(0, 0), (1, 1), (2, 4)]] == [3, 8, 3]
    assert set(version(grille, 0, 0)) == {(1, 1), (0, 1), (1, 0)}


def plus_longue_serie(ligne):
    return max(map(len, "".join(map(str, ligne)).split("0")))


def tester_ressemblance(f):
    assert math.isclose(f([[0, 1], [1, 2]], 0, 0, 1), 2 / 3)
    assert f([[0, 1, 0]], 0, 1, 1) == 0
    assert f([[2, 1], [0, 1]], 0, 0, 1) == 1


def tester_generation(f):
    if f([[0, 0, 1], [0, 0, 1], [0, 0, 1], [0, 0, 0]]) != [[0] * 3, [0, 1, 1], [0] * 3, [0] * 3]:
        raise ValueError("clignotant")
