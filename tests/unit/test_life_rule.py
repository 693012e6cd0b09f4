import random

import pytest
from life_reference import random_rule

from cellsim_lessons.life import NAMED_RULES, Rule

LIFE = Rule([3], [2, 3])


@pytest.mark.parametrize(
    "text", ["B3/S23", "b3/s32", "S23/B3", " B3 / S23 ", "B3S23", "23/3", "life"]
)
def test_spellings_of_life(text):
    assert Rule.parse(text) == LIFE
    assert str(Rule.parse(text)) == "B3/S23"


def test_lists_and_strings():
    assert Rule.from_lists("3", "2, 3") == LIFE
    assert Rule.from_birth_death("000100000", "001100000") == LIFE
    assert Rule.from_lists("2", "") == Rule.parse("B2/S") == Rule.parse("/2")


def test_any_rule_survives_each_spelling():
    rng = random.Random(1)
    for rule in (random_rule(rng) for _ in range(200)):
        assert Rule.parse(str(rule)) == Rule.from_birth_death(*rule.birth_death()) == rule


def test_names():
    assert [Rule.parse(name).name for name in NAMED_RULES] == list(NAMED_RULES)
    assert str(Rule.parse("day and night")) == "B3678/S34678"
    assert Rule.parse("B38/S2").name is None


def test_a_suffix_is_kept():
    assert Rule.parse("b3/s23:t20,10").bounds == ("wrap", 20, 10)
    assert str(Rule.parse("Life:P20")) == "B3/S23:P20,20"
    assert Rule.parse("Life:P20") != LIFE


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("B39/S23", "8 voisines"),
        ("HighLive", "Vouliez-vous dire « HighLife »"),
        ("B3", "inconnue"),
        ("", "inconnue"),
        ("B3/23", "inconnue"),
        ("000100000/001100000", "répète un chiffre"),
        ("345/2/4", "Generations"),
        ("B2/S34H", "hexagonal"),
        ("B2-a/S12", "non totalistique"),
        ("R5,C0,M1,S34..58,B34..45,NM", "Larger than Life"),
        ("B3/S23:T0,20", "T0,20"),
        ("B3/S23:T30+5,20", "décalé"),
        ("B3/S23:S30", "sphère"),
        (23, "texte"),
    ],
)
def test_bad_rules(text, cause):
    with pytest.raises(ValueError, match=cause):
        Rule.parse(text)


@pytest.mark.parametrize(
    ("death", "cause"),
    [("00110000", "en a 8"), ("0011O0000", "contient 'O'"), (1100000, "pas une chaîne")],
)
def test_bad_strings(death, cause):
    with pytest.raises(ValueError, match=f"death .* 9 caractères.*{cause}"):
        Rule.from_birth_death("000100000", death)
