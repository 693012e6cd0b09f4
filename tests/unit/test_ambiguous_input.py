"""What can be read in two ways is read rightly, or refused by name."""

import numpy as np
import pytest

from cellsim_lessons import (
    afficher,
    animer,
    enregistrer_motif,
    evoluer,
    labo_schelling,
    labo_vie,
    motif,
    simuler,
    univers,
    ville_au_hasard,
)
from cellsim_lessons.display.palette import swatches
from cellsim_lessons.life import parse_pattern, read_pattern

CITY = [[1, 2, 0], [2, 1, 1]]


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: evoluer([(0, 1), (1, 1)]), "pas une liste de couples"),
        (lambda: afficher([(0, 0), (1, 0), (2, 0)]), "pas une liste de couples"),
        (lambda: swatches({1: "noir", 3: "blanc"}), "pas de couleur à la valeur 2"),
        (lambda: swatches({-1: "noir", 0: "blanc"}), "pas de couleur à la valeur 1"),
        (lambda: simuler(CITY, 0, 3), "0.3. .* seuil=0, graine=3"),
        (lambda: simuler(CITY, 0, 3, graine=1), "avec un point : 0.3"),
        (lambda: ville_au_hasard(5, 0, 1), "vide=0, rouge=1"),
        (lambda: ville_au_hasard(5, 0.1, 0, 5), "avec un point : 0.5"),
        (lambda: labo_schelling(None, 0, 1), "seuil=0, vide=1"),
        (lambda: labo_vie(None, None, None, "tore", 20, 0, 3), "densite=0, graine=3"),
        (lambda: animer(lambda g, vitesse=1: g, CITY, vitesse=7), "« vitesse » est à la fois"),
        (lambda: animer(lambda g, images=1: g, CITY, 7), "« images » est à la fois"),
        (lambda: parse_pattern("!Planeur\n O.\n..O\nOOO\n"), "3 .* pas avec une espace"),
        (lambda: parse_pattern("..O\n O.\nOOO\n"), "2 .* pas avec une espace"),
        (lambda: parse_pattern("x = 3, y = 1, rule = LifeHistory\nAFA!"), "'F'.* deux états"),
    ],
)
def test_it_is_refused_by_name(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()


@pytest.mark.parametrize("rows", [[[0, 1], [1, 1]], np.array([[0, 1], [1, 1]])])
def test_a_grid_that_looks_like_cells_is_a_grid_and_says_so(capsys, rows):
    assert univers(rows).cellules() == {(1, 0), (0, 1), (1, 1)}
    assert "grille de deux colonnes" in capsys.readouterr().err


def test_plain_input_raises_no_doubt(capsys):
    assert univers([(0, 1), (1, 1)]).cellules() == {(0, 1), (1, 1)}
    assert univers([[0, 5], [-1, 1]]).cellules() == {(0, 5), (-1, 1)}  # no grid holds a 5
    assert evoluer([[1, 1], [1, 0]]) == [[1, 1], [1, 1]]
    assert simuler(CITY, 0, graine=3).demenagements == 0
    assert parse_pattern("  .O\n  O.\n").cells() == {(1, 0), (0, 1)}
    assert capsys.readouterr().err == ""


def test_variables_may_hold_a_zero_and_a_seed():
    for threshold in (0, 0.0):
        for seed in (1, 3):
            assert simuler(CITY, threshold, seed).demenagements == 0


def test_the_keys_of_a_palette_are_its_values():
    assert swatches({1: "noir", 0: "gris"}) == swatches(["gris", "noir"])
    assert swatches({2: "vert", 1: "rouge"}) == swatches(["blanc", "rouge", "vert"])


@pytest.mark.parametrize(("named", "rule"), [("LifeHistory", ""), ("lifehistory:T9,9", ":T9,9")])
def test_a_two_state_life_history_pattern_is_conways(named, rule):
    pattern = parse_pattern(f"x = 3, y = 2, rule = {named}\n.A$2.A!")
    assert str(pattern.rule) == f"B3/S23{rule}" and pattern.cells() == {(1, 0), (2, 1)}


@pytest.mark.parametrize("text", ["x = 3, y = 1\nzb2z!", "zb2z!"])
def test_the_tag_z_is_alive(text):
    assert parse_pattern(text).cells() == {(0, 0), (2, 0), (3, 0)}


@pytest.mark.parametrize(
    ("start", "asked", "kept"),
    [
        (univers(motif("planeur"), "HighLife"), {}, "B36/S23"),
        (univers(motif("planeur"), "HighLife"), {"regle": "B3/S23"}, "B3/S23"),
        (motif("planeur"), {}, "B3/S23"),
    ],
)
def test_a_universe_keeps_its_rule_unless_another_is_asked(tmp_path, start, asked, kept):
    assert f"Univers {kept}," in repr(univers(start, **asked))
    assert str(read_pattern(enregistrer_motif(start, tmp_path / "u.rle", **asked)).rule) == kept
