"""What lessons 3 to 6 claim about averages, which no single seeded cell can show."""

import random
from statistics import fmean

from cellsim_lessons import ville_au_hasard
from cellsim_lessons.course.exercises.lesson_03 import tirer_case_vide, tour, veut_demenager
from cellsim_lessons.course.exercises.lesson_04 import (
    mettre_a_jour,
    table_du_bonheur,
    tirer_mecontent,
)
from cellsim_lessons.schelling import unhappy_mask


def turns_among_all(city):
    for turns in range(0, 200_000, 500):
        if not unhappy_mask(city, 0.3).any():
            return turns
        for _ in range(500):
            tour(city, 0.3)


def turns_among_the_unhappy(city):
    """Version 3, which must end with the table that version 2 would rebuild."""
    table = table_du_bonheur(city, 0.3)
    for turns in range(2000):
        if not (home := tirer_mecontent(table)):
            assert table == table_du_bonheur(city, 0.3)
            return turns
        (i, j), (a, b) = home, tirer_case_vide(city)
        if veut_demenager(city, i, j, a, b, 0.3):
            city[i][j], city[a][b] = 0, city[i][j]
            mettre_a_jour(table, city, i, j, 0.3)
            mettre_a_jour(table, city, a, b, 0.3)


def mean_turns(version):
    random.seed(1)
    return fmean(version(ville_au_hasard(40, graine=seed)) for seed in range(10))


def test_version_1_needs_about_25_000_turns():
    # One run spreads by 6,000, so the mean of ten by 2,000.
    assert 20_000 < mean_turns(turns_among_all) < 30_000


def test_version_2_needs_about_600_turns():
    assert 520 < mean_turns(turns_among_the_unhappy) < 680


def test_the_endless_draw_is_reached_within_its_film_whatever_the_draws():
    random.seed(1)
    cities = [ville_au_hasard(10, vide=0.25, graine=3) for _ in range(100)]
    assert max(map(turns_among_the_unhappy, cities)) < 199
