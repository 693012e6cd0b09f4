import gzip
import random

import numpy as np
import pytest
from life_reference import GLIDER, cases, picture, random_cells, random_rule, shifted

from cellsim_lessons.life import Universe, parse_pattern, read_pattern, to_rle
from cellsim_lessons.life.cells import cells_of

GLIDERS = {
    "rle": "#C déjà vu…\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n",
    "cells": "!déjà vu…\n.O\n..O\nOOO\n",
    "1.05": "#Life 1.05\n#D déjà vu…\n#N\n#P 0 0\n.*\n..*\n***\n",
    "1.06": "#Life 1.06\n1 0\n2 1\n0 2\n1 2\n2 2\n",
    "picture": "_x_\n__x\nxxx\n",
}
ENCODINGS = ["utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-32"]


@cases("patterns.json")
def test_known_files(case, tmp_path):
    path = tmp_path / "motif.txt"
    path.write_bytes(case["text"].encode("utf-8"))
    for read, source in ((parse_pattern, case["text"]), (read_pattern, path)):
        if "error_names" in case:
            with pytest.raises(ValueError) as caught:
                read(source)
            assert case["error_names"] in str(caught.value)
        else:
            pattern = read(source)
            assert sorted(map(list, pattern.cells())) == case["cells"]
            assert (str(pattern.rule), pattern.warnings) == (case["rule"], ())


@pytest.mark.parametrize("text", GLIDERS.values(), ids=GLIDERS)
def test_files_as_editors_save_them(text):
    saved = [text.replace("\n", end) for end in ("\n", "\r\n", "\r", " \t\n")]
    saved += [text.rstrip(), text + "\n\n\x1a", "  " + text.replace("\n", "\n  ")]
    for variant in saved:
        for encoding in ENCODINGS:
            assert parse_pattern(variant.encode(encoding)).cells() == GLIDER, (variant, encoding)
    assert parse_pattern(memoryview(gzip.compress(text.encode()))).cells() == GLIDER


@pytest.mark.parametrize(
    ("text", "cells"),
    [
        ("x = 13, y = 1\n1\n2\nbo!", {(12, 0)}),
        ("2\n#C entre deux\no!", {(0, 0), (1, 0)}),
        ("x = 0, y = 0\n!", set()),
        ("x = 1, y = 1\no99999999999bo!", {(0, 0), (10**11, 0)}),
        ("xx\nx", {(0, 0), (1, 0), (0, 1)}),
        ("!titre\n\nO", {(0, 1)}),
        ("!titre\n\n!auteur\nO", {(0, 0)}),
        ("..\n..", set()),
    ],
)
def test_awkward_files(text, cells):
    assert parse_pattern(text).cells() == cells


@pytest.mark.parametrize("text", ["#r 23/36\no!", "!Rule: B36/S23\nO", "#Life 1.06\n#R 23/36\n0 0"])
def test_a_rule_in_a_comment_is_obeyed(text):
    assert str(parse_pattern(text).rule) == "B36/S23"


def test_old_files_leave_out_an_empty_survival():
    assert str(parse_pattern("#Life 1.05\n#R B234\n*").rule) == "B234/S"


@pytest.mark.filterwarnings("ignore:Le fichier")
def test_an_rle_file_cut_anywhere_never_passes_in_silence():
    text = GLIDERS["rle"]
    for length in range(text.index("!")):
        try:
            assert "coupé" in parse_pattern(text[:length]).warnings[0]
        except ValueError:
            continue
    with pytest.warns(UserWarning, match="coupé"):
        assert parse_pattern("bo$2bo$3o").cells() == GLIDER


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (" \n", "vide"),
        ("#C rien", "commentaires"),
        ("x = 3, y = 3\n", "coupé"),
        ("x = 3, y = 3\nbo$2", "ligne 2.*coupé"),
        ("x = 3, y = 3\n3o2!", "ligne 2.*aucun symbole"),
        ("x = 3, y = 3\no0o!", "0 fois"),
        ("x = 3, y = 3\no$\nAB!", "ligne 3.*'B'"),
        ("x = 3, y = 3, rul = B36/S23\no!", "ligne 1.*en-tête"),
        ("#P 0 0\n3o\n#P 9 9\n3o!", "ligne 3.*un seul bloc"),
        ("#CXRLE Pos=1\no!", "position"),
        ("#Life 1.06\n0 0\n1", "ligne 3.*deux nombres"),
        ("0 0\n1 1", "#Life 1.06"),
        ("0 1 0\n1 1 1", "aucun motif"),
        ("Bonjour !", "aucun motif"),
        ("_x_\n_O_", "ligne 2.*'O'"),
        (" O\n  O\nOOO", "espace"),
        ("[M2] (golly 3.3)\n$$..*$", "Macrocell"),
        ("#MCell 4.00\n#L 3A", "MCell"),
        ("<!DOCTYPE html>", "page web"),
        (b"\x89PNG\r\n", "PNG"),
        ("3o!".encode("utf-16-le"), "pas du texte"),  # with no byte order mark
        (b"\x7fELF\x02\x01\0\0\0", "pas du texte"),
        (gzip.compress(b"3o!", mtime=0)[:-9], "coupé"),
        ("5000001o!", r"5\s000\s000"),
        ("3000000o$3000000o!", r"5\s000\s000"),
        pytest.param("9" * 5000 + "o!", "chiffres", id="endless count"),
    ],
)
def test_refusals_name_the_cause(content, cause):
    with pytest.raises(ValueError, match=cause):
        parse_pattern(content)


def test_oversized_files():
    large = b"." * (20 * 2**20 + 1)
    for content in (large, gzip.compress(large, 1)):
        with pytest.raises(ValueError, match="20 Mo"):
            parse_pattern(content)
    with pytest.raises(ValueError, match="lignes"):
        parse_pattern(".\n" * 5_000_001)
    with pytest.raises(ValueError, match="4096×4096"):
        parse_pattern("o5000$5000bo!").grid()


def test_a_missing_file_gets_a_suggestion(tmp_path):
    (tmp_path / "canon.rle.txt").touch()
    with pytest.raises(ValueError, match=r"n'existe pas.*canon\.rle\.txt"):
        read_pattern(tmp_path / "canon.rle")


def test_a_finite_grid_is_kept_and_never_run_as_infinite():
    pattern = parse_pattern("#CXRLE Pos=-2,-1\nx = 2, y = 1, rule = B3/S23:P4,3\n2o!")
    assert pattern.grid().tolist() == picture("xx__|____|____")
    with pytest.raises(ValueError, match="bords morts"):
        Universe(pattern.cells(), pattern.rule)


def test_writing():
    assert to_rle(GLIDER) == "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n"
    rng = random.Random(1)
    for count in (0, 1, 30, 2000):
        cells = shifted(random_cells(rng, count, 25), rng.choice([0, -(10**30)]), 7)
        rule = random_rule(rng)
        text = to_rle(cells, rule)
        assert (parse_pattern(text).cells(), parse_pattern(text).rule) == (cells, rule)
        assert max(map(len, text.splitlines())) <= 70


def test_a_finite_grid_reads_back_whole():
    grid = np.array(picture("_____|___xx|____x|_____"), np.uint8)
    assert np.array_equal(parse_pattern(to_rle(cells_of(grid), "Life:T5,4")).grid(), grid)
