import csv
import itertools

import numpy as np
import pytest

from cellsim_lessons import balayer, simuler, ville_au_hasard
from cellsim_lessons.common.french import NBSP
from cellsim_lessons.schelling import City, unhappy_mask


def test_a_random_city_is_lists_of_plain_integers_with_exact_counts():
    ville = ville_au_hasard(10, vide=0.2, rouge=0.25, bleu=0.5, graine=3)
    cells = [cell for row in ville for cell in row]
    assert {type(ville), type(ville[0]), type(cells[0])} == {list, int}
    assert [cells.count(colour) for colour in range(4)] == [20, 20, 20, 40]
    assert ville == ville_au_hasard(10, 0.2, 0.25, 0.5, 3) != ville_au_hasard(10, 0.2, 0.25, 0.5, 4)


def test_a_simulation_describes_its_final_grid_and_leaves_the_first_alone():
    ville = ville_au_hasard(graine=1)
    result = simuler(ville, 0.7, graine=1)
    assert ville == ville_au_hasard(graine=1) != result.grille
    assert result == simuler(ville, 0.7, graine=1)
    assert result.ressemblance == City(result.grille).mean_likeness
    assert result.ressemblance_initiale == City(ville).mean_likeness
    assert result.mecontents == unhappy_mask(result.grille, 0.7).sum() / 1440
    assert result.bloquee
    assert "bloquée" in repr(result)
    assert f"Ressemblance moyenne : 100,0{NBSP}%" in repr(simuler([[1, 1]]))


def test_a_point_depends_on_the_seed_and_not_on_the_other_values():
    alone, among, other = (
        balayer("seuil", values, 3, seed, taille=15)
        for values, seed in (([0.3], 1), ([0.5, 3 * 0.1], 1), ([0.3], 2))
    )
    assert among.valeurs == [0.5, 0.3]
    assert alone.ressemblance == among.ressemblance[1:] != other.ressemblance


def test_the_plot_shows_the_means_their_spread_and_the_baseline():
    result = balayer("Rouge", np.array([0.5, 0.3]), 5, 1, taille=20)
    (axes,) = result._figure().axes
    baseline, likeness, unhappy = (line.get_ydata().tolist()[::-1] for line in axes.lines)
    assert baseline == result.ressemblance_initiale
    assert (likeness, unhappy) == (result.ressemblance, result.mecontents)
    band = axes.collections[0].get_paths()[0].vertices[:, 1]
    assert band.max() == max(np.add(result.ressemblance, result.ecart_ressemblance)) > max(likeness)
    assert axes.get_xlabel() == "part de rouges"
    assert "<td>5 sur 5</td>" in result._repr_html_()


def test_cities_stopped_by_the_move_limit_are_told():
    assert "2 villes ont atteint la limite" in repr(balayer("taille", [2], 2, vide=0.75))


def test_the_csv_suits_a_french_spreadsheet_and_never_overwrites(tmp_path):
    result, path = balayer("seuil", [0.6], 2, 7, taille=50), tmp_path / "résultats.csv"
    result.enregistrer(path)
    saved = path.read_bytes()
    assert saved.startswith("\ufeffseuil;ressemblance;écart type".encode())
    (row,) = csv.DictReader(saved.decode("utf-8-sig").splitlines(), delimiter=";")
    assert (row["seuil"], row["taille"], row["vide"], row["graine"]) == ("0,6", "50", "0,1", "7")
    for column, (value,) in (
        ("ressemblance", result.ressemblance),
        ("écart type de la ressemblance", result.ecart_ressemblance),
        ("ressemblance initiale", result.ressemblance_initiale),
        ("déménagements", result.demenagements),
    ):
        assert float(row[column].replace(",", ".")) == pytest.approx(value, abs=1e-6)
    with pytest.raises(ValueError, match="existe déjà"):
        balayer("seuil", [0.3], 1).enregistrer(path)
    assert path.read_bytes() == saved


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: simuler(None), "return"),
        (lambda: simuler([[1]], (0, 3)), "avec un point"),
        (lambda: ville_au_hasard(1001), "dépasser"),
        (lambda: ville_au_hasard(vide=10), "écrivez 0.1"),
        (lambda: balayer("seuils", [0.3]), "Vouliez-vous dire « seuil »"),
        (lambda: balayer(0.3, [0.3]), "entre guillemets"),
        (lambda: balayer("seuil", [0.3], repetition=3), "« repetitions »"),
        (lambda: balayer("seuil", [0.3], seuil=0.5), "valeur fixe"),
        (lambda: balayer("seuil", 0.3), "liste"),
        (lambda: balayer("seuil", []), "vide"),
        (lambda: balayer("seuil", [0.3, 50]), "écrivez 0.5"),
        (lambda: balayer("bleu", [0.3, 0.6]), "dépasse 1"),
        (lambda: balayer("seuil", [0.3], 0), "au moins 1"),
        (lambda: balayer("seuil", itertools.repeat(0.3)), "trop long"),
    ],
)
def test_bad_input_names_its_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()
