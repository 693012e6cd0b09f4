"""The city's lab and Life's, from Python."""

import random
from pathlib import Path

import ipywidgets
import numpy as np
import pytest
from lab_screen import Screen, city, life

from cellsim_lessons import labo_vie, motif
from cellsim_lessons.labs.curves import History
from cellsim_lessons.labs.life import run as life_module
from cellsim_lessons.life import NAMED_RULES, Rule, evolve, read_pattern
from cellsim_lessons.schelling import City, unhappy_mask


def test_a_seeded_city_is_the_engines_and_ends_in_words():
    screen, engine = city(), City.random(seed=1)
    assert ((screen.boards[0] >= 4) == unhappy_mask(engine.grid, 0.3)).all()
    screen.play()
    engine.run()
    assert (screen.grid == engine.grid).all()
    assert screen.message == f"Tout le monde est heureux, après {engine.moves} déménagements."
    assert screen.readings == [f"{100 * engine.mean_likeness:.1f} %".replace(".", ","), "0,0 %"]


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"rouge": 0.3}, "mécontents, tous rouges : aucune case vide ne leur offre 30 %"),
        ({"seuil": 0.65}, "65 % de semblables, car la ville est trop mélangée"),
        ({"vide": 0}, "il n'y a aucune case vide"),
        ({"vide": 1}, "La ville est vide"),
        ({"grille": [[1, 0], [0, 0]]}, "la limite est atteinte"),
    ],
)
def test_other_endings_say_why(settings, words):
    screen = city(**settings)
    screen.play()
    assert words in screen.message


@pytest.mark.parametrize("shares", [{}, {"rouge": 0.333, "bleu": 0.333}, {"rouge": 0.3}])
def test_a_city_that_has_separated_is_not_called_mixed(shares):
    screen = city(graine=5, **shares)
    screen.play()
    screen["Seuil"].value = 0.9
    screen.play()
    assert float(screen.readings[1][:2]) > 30  # as many unhappy agents as in a mixed city
    assert "bloquée" in screen.message and "mélangée" not in screen.message


def test_the_threshold_acts_on_the_city_as_it_stands():
    screen = city()
    screen.play()
    settled = screen.grid
    screen["Seuil"].value = 0.6
    assert (screen.grid == settled).all() and not screen.frame["over"]
    screen.play()
    walled = screen.grid
    screen["Seuil"].value = 0.1
    assert screen.frame["over"] and (screen.grid == walled).all()
    assert int(screen.readings[0][:2]) > 90


def test_two_cities_share_their_start_and_not_their_threshold():
    screen = city(seuil=0.3, autre_seuil=0.8)
    assert (screen.boards[0] & 3 == screen.boards[1] & 3).all()
    screen.play()
    assert "A — Tout le monde" in screen.message and "B — La ville est bloquée" in screen.message
    screen["Seuil B"].value = 0.5
    assert [board[2][-4:-2] for board in screen.frame["boards"]] == ["30", "50"]


def test_restart_keeps_the_draw_and_shuffle_does_not():
    screen = city()
    start = screen.grid
    screen.ask(["step"])
    assert np.count_nonzero(screen.grid != start) == 2
    screen.ask(["restart"])
    assert (screen.grid == start).all()
    screen.ask(["shuffle"])
    assert (screen.grid != start).any()


def test_red_and_blue_give_way_to_each_other():
    screen = city(rouge=0.333, bleu=0.333)
    screen["Bleus"].value = 0.9
    assert screen["Rouges"].value == 0.1
    assert np.bincount(screen.grid.ravel()).tolist() == [160, 144, 0, 1296]


@pytest.mark.parametrize("red", [0.33, 0.333, 0.01, 0.57])
@pytest.mark.parametrize("size", [5, 40])
def test_no_green_is_left_when_red_and_blue_take_all(red, size):
    screen = city(taille=size, rouge=red, bleu=0)
    screen["Bleus"].value = 1
    screen["Rouges"].value = red
    assert np.count_nonzero(screen.grid) == int(0.9 * size * size)
    assert 2 not in screen.grid and 2 not in screen.frame["legend"] and 3 in screen.frame["legend"]


@pytest.mark.parametrize(
    "lab", [city, lambda: city(autre_seuil=0.6), life, lambda: life(bords="infini")]
)
def test_every_slider_works_at_both_ends(lab):
    screen = lab()
    for end in (-1, 0):
        for slider in screen.widgets(ipywidgets.SelectionSlider):
            slider.value = slider.options[end][1]
            screen.ask(["advance", 2])
            assert screen.frame["tone"] != "error", (slider.description, screen.message)


def endless(grille):
    while True:
        pass


def failing(grille):
    grille[0][0] = 1 - min(grille[0][0], 1)
    return grille[99]


def interrupted(grille):
    raise KeyboardInterrupt


@pytest.mark.parametrize("lab", [city, life])
@pytest.mark.parametrize(
    ("pas", "words"),
    [
        (endless, "sans fin"),
        (failing, "return grille[99]"),
        (interrupted, "interrompu"),
        (lambda grille: "<b>", "Elle a renvoyé '<b>'"),
        (lambda grille: grille[1:], "changé de taille"),
        (lambda grille: [[7] * 40] * 40, "Couleur inconnue"),
        (lambda: None, "argument"),
    ],
)
def test_a_pupils_fault_shows_in_the_panel_and_spoils_nothing(lab, pas, words):
    screen = lab(pas)
    screen.player.model.pas.guarded.seconds = 0.2
    start = screen.grid
    screen.ask(["advance", 5])
    assert words in screen.message and "<b>" not in screen.frame["message"]
    assert screen.frame["halt"] and (screen.grid == start).all()
    screen.ask(["advance", 5])  # it was on its way
    assert words in screen.message
    screen.ask(["restart"])
    assert screen.frame["tone"] != "error"


def test_a_pupils_step_gets_lists_the_threshold_and_a_seeded_chance():
    seen = []

    def pas(grille, seuil):
        seen.append((type(grille), type(grille[0][0]), seuil, random.random()))

    screen, outside = city(pas), random.getstate()
    screen["Seuil"].value = 0.57
    screen.ask(["step"], ["step"], ["restart"], ["step"])
    assert seen[0][:3] == (list, int, 0.57)
    assert seen[0] == seen[2] != seen[1]
    assert random.getstate() == outside


def test_a_pupil_hears_of_prints_and_of_a_threshold_that_is_not_taken():
    screen = city(lambda grille: print("ici"))
    assert "pas de paramètre <code>seuil</code>" in screen.message
    screen.ask(["step"])
    assert "a affiché : ici" in screen.message


@pytest.mark.parametrize(("bords", "edges"), [("morts", "dead"), ("tore", "wrap")])
def test_life_follows_the_engine(bords, edges):
    screen = life(bords=bords, regle="HighLife")
    start = screen.grid
    screen.ask(*[["step"]] * 9)
    assert (screen.grid == evolve(start, "HighLife", 9, edges)).all()
    assert (screen.time, screen.readings) == (9, [str(screen.grid.sum())])


@pytest.mark.parametrize("bords", ["morts", "infini"])
def test_an_extinction_stops_at_its_generation(bords):
    screen = life(motif="diehard", bords=bords)
    screen.play()
    screen.ask(["advance", 10])
    assert screen.message == "Plus aucune cellule vivante à la génération 130."


@pytest.mark.parametrize("lab", [city, life])
@pytest.mark.parametrize("pas", [lambda grille: None, lambda grille: print("ici")])
def test_a_forgotten_return_is_named(lab, pas):
    screen = lab(pas)
    assert "return" not in screen.message
    screen.ask(["advance", 3])
    assert "<code>return</code>" in screen.message and screen.frame["halt"] == (lab is life)


@pytest.mark.parametrize("pas", [lambda grille, seuil: False, lambda grille, seuil: grille])
def test_a_turn_that_says_that_nobody_moved_is_not_told_to_return(pas):
    screen = city(pas)
    screen.ask(["step"])
    assert "rien changé" in screen.message and "return" not in screen.message


@pytest.mark.parametrize(
    ("after", "words"),
    [
        ([[0, 0, 0], [2, 2, 0]], "effectifs : 0 rouge au lieu de 1."),
        ([[1, 1, 0], [2, 2, 0]], "effectifs : 2 rouges au lieu de 1."),
        ([[3, 0, 0], [2, 2, 0]], "effectifs : 0 rouge au lieu de 1, 1 bleu au lieu de 0."),
        ([[0, 0, 1], [2, 2, 0]], ""),
    ],
)
def test_a_function_that_changes_the_head_counts_is_told(after, words):
    screen = city(lambda grille, seuil: after, grille=[[1, 0, 0], [2, 2, 0]])
    screen.ask(["step"])
    assert screen.grid.tolist() == after and words in screen.message
    assert "effectifs" in screen.message if words else "effectifs" not in screen.message
    assert not words or screen.frame["tone"] == "warning"
    screen.ask(["undo"])
    assert "effectifs" not in screen.message


def test_every_spelling_of_the_rule_follows_the_others():
    screen = life()

    def shown():
        birth, survival = (
            [n for n in range(9) if screen[f"{title} : {n}"].value]
            for title in ("Naissance", "Survie")
        )
        strings = Rule.from_birth_death(screen["birth"].value, screen["death"].value)
        assert Rule(birth, survival) == strings == screen.player.model.rule
        assert NAMED_RULES.get(screen["Règle"].value) in (str(strings), None)
        return screen["Notation B/S"].value, screen["Règle"].label

    screen["Naissance : 6"].value = True
    assert shown() == ("B36/S23", "HighLife")
    screen["death"].value = "100000001"
    assert shown() == ("B36/S08", "autre règle")
    screen["Notation B/S"].value = "12345/3"
    assert shown() == ("B3/S12345", "Maze")
    screen["Règle"].value = "Seeds"
    assert shown() == ("B2/S", "Seeds")
    screen["birth"].value = "0012"
    assert shown() == ("B2/S", "Seeds") and "9 caractères" in screen.message
    screen["Tore"].value = "infini"
    screen["Naissance : 0"].value = True
    assert shown() == ("B2/S", "Seeds") and "B0" in screen.message


def test_b0_keeps_the_lab_finite():
    screen = life(regle="B03/S23")
    screen["Tore"].value = "infini"
    assert screen["Tore"].value == "morts" and "B0" in screen.message


def test_a_pupils_step_gets_the_rule_as_strings():
    screen = life(lambda g, birth, death: evolve(g, Rule.from_birth_death(birth, death)))
    screen["Règle"].value = "Seeds"
    start = screen.grid
    screen.ask(["step"])
    assert (screen.grid == evolve(start, "Seeds")).all()


@pytest.mark.parametrize("bords", ["morts", "infini"])
def test_a_drawing_has_no_gaps_and_comes_back(bords):
    screen = life(densite=0, bords=bords)
    screen.ask(["draw", 2, 3, 12, 8, True], ["draw", 12, 8, 12, 8, False], ["stamp", 30, 30])
    drawn = screen.grid
    assert drawn[:20].sum(axis=0).tolist() == [0] * 2 + [1] * 10 + [0] * 28
    assert drawn[29:32, 29:32].tolist() == motif("planeur", marge=0)
    screen.ask(["step"], ["restart"])
    assert (screen.grid == drawn).all()


def test_a_drawing_outlives_changes_of_size_and_edges():
    screen = life(motif="canon")
    start = screen.grid
    screen["Taille"].value = 15
    assert "trop petite" in screen.message
    screen["Taille"].value = len(start)
    for edges in ("infini", "tore"):
        screen["Tore"].value = edges
        assert (screen.grid == start).all()


def test_the_gun_reaches_a_billion_and_can_be_found_again():
    screen = life(motif="canon", bords="infini")
    screen.jump("10**9")
    assert (screen.time, screen.readings) == (10**9, ["166 666 713"])
    assert screen.grid.any() and screen.frame["pointer"]["tool"] == "hand"
    screen["Origine"].click()
    assert 36 <= screen.grid.sum() < 100
    screen["Enregistrer"].click()
    assert "Rien n'a été enregistré" in screen.message
    screen.jump("10 000")
    assert screen.readings == ["1 713"]
    for text, words in (("1,5", "nombre entier"), ("10^99", "ne peut pas dépasser")):
        screen.jump(text)
        assert words in screen.message


def test_a_jump_gives_up_or_is_stopped_where_it_stands(monkeypatch):
    screen = life(regle="Seeds", bords="infini")
    screen["Y aller"].click()
    screen.ask(["work"], ["stop"], ["work"])
    assert screen.time == 1 and not screen.frame["busy"]
    monkeypatch.setattr(life_module, "JUMP_SECONDS", 0.2)
    screen.jump("10**9")
    assert screen.message.startswith("Calcul arrêté à la génération") and 1 < screen.time < 10**6


def test_pan_and_zoom():
    screen = life(motif="bloc", bords="infini")
    start = screen.grid
    screen.ask(["pan", 3, -2])
    assert (screen.grid == np.roll(start, (2, -3), (0, 1))).all()
    screen.ask(*[["zoom", False]] * 90)
    assert screen.grid.any() and len(screen.grid) <= 256
    screen["Tout voir"].click()
    assert (screen.grid == start).all()


def test_files_open_with_their_rule_and_their_grid():
    screen = life()
    screen.upload("a.rle", "x = 3, y = 1, rule = B36/S23\r\n3o".encode("utf-16"))
    assert screen["Règle"].value == "HighLife" and screen.readings == ["3"]
    assert "« a.rle » : 3 cellules" in screen.message and "!" in screen.message
    screen.upload("b.rle", b"x = 3, y = 1, rule = B3/S23:T30,20\n3o!")
    assert screen.grid.shape == (20, 30) and screen["Tore"].value == "tore"
    screen.upload("c.rle", b"o9000bo!")
    assert screen["Tore"].value == "infini" and screen.grid.sum() == 2
    screen.upload("<d>.png", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR")
    assert screen.frame["tone"] == "error" and "&lt;d&gt;.png" in screen.frame["message"]
    assert screen.readings == ["2"]


def test_saving_never_overwrites(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("motif.rle").write_bytes(b"mine")
    screen = life(motif="planeur", regle="Maze")
    screen["Enregistrer"].click()
    saved = read_pattern("motif-2.rle")
    assert saved.grid().tolist() == screen.grid.tolist() and saved.rule.name == "Maze"
    assert "motif-2.rle" in screen.message and Path("motif.rle").read_bytes() == b"mine"


def test_a_saved_torus_comes_back_as_it_was(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    saved, screen = life(bords="tore", taille=15, densite=0.05), life()
    saved["Enregistrer"].click()
    screen.upload("motif.rle", Path("motif.rle").read_bytes())
    assert np.array_equal(screen.grid, saved.grid) and screen["Tore"].value == "tore"


def test_scenes_start_afresh_and_leave_no_widget_behind():
    known = ipywidgets.widgets.widget._instances
    before = set(known)
    scenes = [{"titre": "A", "seuil": 0.5}, {"titre": "B", "question": "1 < 2 ?", "taille": 10}]
    screen = city(scenes=scenes)
    assert screen["Seuil"].value == 0.5
    screen["B"].click()
    screen = Screen(screen.lab)
    assert screen["Seuil"].value == 0.3 and screen.grid.shape == (10, 10)
    assert screen.widgets(ipywidgets.HTML)[0].value == "1 &lt; 2\xa0?"
    screen.lab.close()
    labo_vie().close()
    assert set(known) == before


@pytest.mark.parametrize(
    ("lab", "settings", "words"),
    [
        (city, {"seuil": 30}, "écrivez 0.3"),
        (city, {"autre_seuil": "0,3"}, "guillemets"),
        (city, {"rouge": 0.7, "bleu": 0.5}, "dépasse 1"),
        (city, {"taille": 1001}, "ne peut pas dépasser"),
        (city, {"grille": [[1, 2], [1]]}, "même longueur"),
        (city, {"pas": 0.3}, "Il faut une fonction"),
        (life, {"pas": "canon"}, 'motif="canon"'),
        (life, {"motif": "canon.rle"}, "lire_motif"),
        (city, {"vitesse": 0}, "au moins 1"),
        (city, {"scenes": [{"seuil": 0.3}]}, "titre"),
        (city, {"scenes": [{"titre": "A", "seuill": 0.3}]}, "Vouliez-vous dire « seuil »"),
        (city, {"scenes": [{"titre": "A"}, {"titre": "B", "vide": -1}]}, "Scène « B »"),
        (life, {"bords": "infinie"}, "Vouliez-vous dire « infini »"),
        (life, {"motif": "planneur"}, "Vouliez-vous dire « planeur »"),
        (life, {"motif": "canon", "taille": 20}, "ne tient pas"),
        (life, {"motif": {(0, 0), (10**9, 0)}}, "ne tient pas"),
        (life, {"motif": {1, 2}}, "couple"),
        (life, {"regle": "B0/S", "bords": "infini"}, "B0"),
        (life, {"pas": failing, "bords": "infini"}, "grille finie"),
        (life, {"commandes": ["regles"]}, "Vouliez-vous dire « regle »"),
        (city, {"commandes": "seuil"}, "est une liste"),
        (life, {"densite": 30}, "écrivez 0.3"),
        (life, {"taille": 10**6}, "ne peut pas dépasser"),
    ],
)
def test_bad_arguments_are_refused_in_french(lab, settings, words):
    with pytest.raises(ValueError, match=words):
        lab(**settings)


def test_a_long_history_stays_small_and_evenly_spread():
    history = History()
    for time in range(50_000):
        history.add(time, 0.5)
    times = [time for time, _ in history.points]
    assert (times[0], times[-1]) == (0, 49_999) and 100 < len(times) <= 240
    assert np.diff(times).max() < 1000
