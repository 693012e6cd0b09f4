"""What can be read in two ways is read rightly, or with a warning."""

import numpy as np
import pytest

from cellsim_lessons import (
    afficher,
    enregistrer_motif,
    evoluer,
    lire_motif,
    motif,
    simuler,
    univers,
    ville_au_hasard,
)
from cellsim_lessons.display.palette import swatches
from cellsim_lessons.life import parse_pattern, read_pattern

CITY = [[1, 2, 0], [2, 1, 1]]


@pytest.mark.parametrize(
    ("call", "doubt"),
    [
        (lambda: univers([[0, 1], [1, 1]]), "grille de deux colonnes"),
        (lambda: univers(np.array([[0, 1], [1, 1]])), "grille de deux colonnes"),
        (lambda: evoluer([(0, 1), (1, 1)]), "grille de deux colonnes"),
        (lambda: afficher([(0, 0), (1, 0), (2, 0)]), "grille de deux colonnes"),
        (lambda: swatches({1: "noir", 2: "blanc"}), "ne vont pas de 0 à 1"),
        (lambda: simuler(CITY, 0, 3), "seuil=0 et graine=3"),
        (lambda: ville_au_hasard(5, 0, 1), "vide=0 et rouge=1"),
    ],
)
def test_a_doubt_is_told(capsys, call, doubt):
    call()
    assert doubt in capsys.readouterr().err


def test_plain_input_raises_no_doubt(capsys):
    assert univers([(0, 1), (1, 1)]).cellules() == {(0, 1), (1, 1)}
    assert univers([[0, 5], [-1, 1]]).cellules() == {(0, 5), (-1, 1)}  # no grid holds a 5
    assert evoluer([[1, 1], [1, 0]]) == [[1, 1], [1, 1]]
    assert simuler(CITY, 0, graine=3).demenagements == 0
    assert swatches({1: "noir", 0: "blanc"}) == swatches(["blanc", "noir"])
    assert capsys.readouterr().err == ""


def test_a_row_that_starts_with_a_space_is_named(tmp_path, capsys):
    (tmp_path / "a.cells").write_text("!Planeur\n O.\n..O\nOOO\n", encoding="utf-8")
    lire_motif(tmp_path / "a.cells")
    assert "la ligne 2 sont ignorées" in capsys.readouterr().err
    assert parse_pattern("  .O.\n  ..O\n  OOO\n").warnings == ()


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
