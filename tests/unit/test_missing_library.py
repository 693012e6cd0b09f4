"""A module that Python cannot find: the host's lack, or the pupil's slip."""

import pytest

from cellsim_lessons.tutor.guard.explain import explained


@pytest.mark.parametrize("module", ["matplotlib", "PIL", "tkinter", "sympy", "scipy", "pygame"])
def test_a_library_that_the_host_lacks_is_not_a_misspelling(module):
    words = explained(ModuleNotFoundError(f"No module named {module!r}", name=module)).explanation
    assert f"« {module} » est introuvable : aucune bibliothèque de ce nom n'est installée" in words
    assert "orthographe" not in words
    assert "Vouliez-vous" not in words


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("maths", "math"), ("randon", "random"), ("numpi", "numpy"), ("matplotlib.pyplt", "pyplot")],
)
def test_a_slip_gets_the_name_that_was_meant(typed, meant):
    with pytest.raises(ModuleNotFoundError) as caught:
        __import__(typed)
    assert f"Vouliez-vous dire « {meant} » ?" in explained(caught.value).explanation
