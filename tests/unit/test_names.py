"""What holds for every name in the pupil's vocabulary."""

import inspect
from importlib.metadata import version

import jedi
import pytest
from paths import ROOT

import cellsim_lessons as kit
from cellsim_lessons.__main__ import main

EVERY_NAME = pytest.mark.parametrize("name", kit.NAMES)


def as_shown(call):
    """What a notebook shows in place of a traceback."""
    with pytest.raises(ValueError) as caught:
        call()
    *message, place = caught.value._render_traceback_()
    assert place.startswith("Ligne ")
    assert len(message) <= 3
    return " ".join(" ".join(message).split())


@EVERY_NAME
def test_it_is_documented(name):
    assert getattr(kit, name).__doc__


@EVERY_NAME
def test_an_editor_sees_its_signature(name):
    source = f"from cellsim_lessons import {name}\n{name}("
    project, here = jedi.Project(ROOT), jedi.InterpreterEnvironment()
    [found] = jedi.Script(source, project=project, environment=here).get_signatures()
    assert [p.name for p in found.params] == list(inspect.signature(getattr(kit, name)).parameters)


@EVERY_NAME
def test_an_unknown_argument_gets_a_short_french_error(name):
    function = getattr(kit, name)
    takes_settings = any(
        p.kind is p.VAR_KEYWORD for p in inspect.signature(function).parameters.values()
    )
    expected = (
        "n'a pas reçu les arguments" if takes_settings else "n'a pas de paramètre « inconnu »"
    )
    assert expected in as_shown(lambda: function(inconnu=1))


@EVERY_NAME
def test_a_senseless_argument_gets_a_short_french_error(name):
    function = getattr(kit, name)
    parameters = inspect.signature(function).parameters.values()
    count = max(1, sum(p.default is p.empty and p.kind is not p.VAR_KEYWORD for p in parameters))
    assert as_shown(lambda: function(*[1j] * count)).startswith("ValueError : ")


def test_the_life_words_suggest_what_was_meant():
    assert "« planeur »" in as_shown(lambda: kit.motif("planneur"))
    assert "« generations »" in as_shown(lambda: kit.evoluer([[0]], generation=3))
    assert "« generations »" in as_shown(lambda: kit.univers({(0, 0)}).avancer(generation=3))


def test_the_command_gives_its_version(capsys):
    with pytest.raises(SystemExit, match="0"):
        main(["--version"])
    assert capsys.readouterr().out == f"cellsim-lessons {version('cellsim-lessons')}\n"
