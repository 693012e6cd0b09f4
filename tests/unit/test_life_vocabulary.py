import numpy as np
import pytest
from life_reference import GLIDER, picture, shifted

from cellsim_lessons import enregistrer_motif, evoluer, lire_motif, motif, motifs, univers

# The first generation at which each comes back, and by how much it has moved.
RETURNS = {
    "clignotant": (2, 0, 0),
    "crapaud": (2, 0, 0),
    "balise": (2, 0, 0),
    "horloge": (2, 0, 0),
    "pulsar": (3, 0, 0),
    "galaxie": (8, 0, 0),
    "pentadécathlon": (15, 0, 0),
    "planeur": (4, 1, 1),
    "vaisseau léger": (4, 2, 0),
    "vaisseau moyen": (4, 2, 0),
    "vaisseau lourd": (4, 2, 0),
}


def named(*families):
    return [name for name, family in motifs().items() if family in families]


def first_return(name):
    start = univers(motif(name, marge=0))
    for generation in range(1, 100):
        later = start.avancer(generation)
        if later.cellules() == shifted(start.cellules(), *later.cadre()[0]):
            return generation, *later.cadre()[0]
    return None


@pytest.mark.parametrize("name", named("stable", "oscillateur", "vaisseau"))
def test_periodic_motifs(name):
    assert first_return(name) == ((1, 0, 0) if motifs()[name] == "stable" else RETURNS[name])


@pytest.mark.parametrize("name", named("stable", "oscillateur"))
def test_the_default_margin_leaves_room_to_oscillate(name):
    assert evoluer(motif(name), 120) == motif(name)


@pytest.mark.parametrize("name", named("mathusalem"))
def test_methuselahs_are_small_and_long_lived(name):
    assert univers(motif(name)).population <= 7
    assert first_return(name) is None


def test_the_gun_adds_a_glider_every_30_generations():
    gun = univers(motif("canon"))
    assert gun.avancer(30).cellules() > gun.cellules()
    assert [gun.avancer(30 * n).population for n in range(4)] == [36, 41, 46, 51]


def test_the_replicator_doubles_under_highlife():
    start = univers(motif("réplicateur"), "HighLife")
    copies = shifted(start.cellules(), -2, -2) | shifted(start.cellules(), 2, 2)
    assert start.avancer(12).cellules() == copies


def test_margins_and_sizes():
    assert motif("planeur", marge=0) == picture("_x_|__x|xxx")
    assert motif("clignotant", marge=1) == picture("_____|_xxx_|_____")
    assert motif("bloc", taille=4) == picture("____|_xx_|_xx_|____")
    assert motif("bloc", taille=(2, 6)) == picture("__xx__|__xx__")


def test_names_forgive_case_accents_and_hyphens():
    assert motif(" Vaisseau_LEGER") == motif("vaisseau léger")
    assert motif("R pentomino") == motif("r-pentomino")


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("planneur", "planeur"), ("Glider", "planeur"), ("canon de Gosper", "canon")],
)
def test_a_wrong_name_gets_a_suggestion(typed, meant):
    with pytest.raises(ValueError, match=f"Vouliez-vous dire « {meant} »"):
        motif(typed)


def test_evoluer():
    grid = picture("x___|x___|x___|____")
    assert evoluer(grid) == picture("____|xx__|____|____")
    assert evoluer(grid, bords="Tore") == picture("____|xx_x|____|____")
    assert evoluer(grid, regle=("001000000", "000000000")) == evoluer(grid, regle="Seeds")


def test_univers_takes_cells_or_a_grid():
    grid = motif("planeur", marge=0)
    for start in (GLIDER, sorted(GLIDER), iter(GLIDER), grid, np.array(grid)):
        assert univers(start).cellules() == GLIDER
    assert univers([[1, 1], [1, 1]]).population == 4
    later = univers(grid).avancer(4)
    assert later.fenetre((3, 1), (1, 3)) == grid
    assert repr(later) == "Univers B3/S23, génération 4 : 5 cellules vivantes"


def test_saving_never_overwrites(tmp_path):
    for _ in range(2):  # a cell that is run twice
        path = enregistrer_motif(motif("planeur"), tmp_path / "mon été")
    assert path.endswith("mon été.rle")
    with pytest.raises(ValueError, match="existe déjà"):
        enregistrer_motif(motif("bloc"), path)
    assert lire_motif(path) == motif("planeur")


def test_reading_tells_what_a_grid_cannot_hold(tmp_path, capsys):
    path = tmp_path / "motif.rle"
    path.write_text("x = 2, y = 1, rule = B36/S23:T4,3\n2o", encoding="utf-8")
    assert lire_motif(path) == picture("____|_xx_|____")
    told = capsys.readouterr().err
    assert "coupé" in told and "B36/S23:T4,3" in told and "tore" in told


@pytest.mark.parametrize(
    ("action", "cause"),
    [
        (lambda: motif("canon", taille=10), "9 lignes et 36 colonnes"),
        (lambda: motif("bloc", taille=10**6), "4096×4096"),
        (lambda: motif("bloc", taille=0), "au moins 1"),
        (lambda: motif("bloc", marge=-1), "au moins 0"),
        (lambda: motif(None), "texte"),
        (lambda: evoluer([[1]], bords="torre"), "« tore »"),
        (lambda: evoluer(GLIDER), "univers"),
        (lambda: univers("planeur"), "motif"),
        (lambda: univers([[1, 2, 0], [3, 4, 0]]), "0 et 1"),
        (lambda: enregistrer_motif("a.rle", [[1]]), "en premier"),
        (lambda: lire_motif(None), "nom de fichier"),
    ],
)
def test_mistakes_are_explained(action, cause):
    with pytest.raises(ValueError, match=cause):
        action()
