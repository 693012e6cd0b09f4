"""Errors whose words depend on the system are told in French on all of them."""

import errno
import os

import numpy as np
import pytest

from cellsim_lessons.common.files import cause
from cellsim_lessons.tutor.guard.explain import explained


def told(action, *arguments):
    with pytest.raises((OSError, TypeError)) as caught:
        action(*arguments)
    return explained(caught.value).explanation


def test_no_error_of_the_system_is_left_in_its_words():
    causes = {code: cause(OSError(code, "Some English")) for code in [*errno.errorcode, 98765]}
    assert [text for text in causes.values() if "English" in text] == []
    assert "signe interdit" in causes[errno.EINVAL]
    assert causes[errno.EFBIG] == "le fichier est trop gros"
    assert causes[errno.EXDEV].endswith("(code EXDEV)")


def test_a_pupil_reads_them_in_french_too(tmp_path, monkeypatch):
    def overflow():
        raise OSError(errno.EFBIG, os.strerror(errno.EFBIG))

    monkeypatch.chdir(tmp_path)
    assert "« motif.rle » : ce fichier ou ce dossier n'existe pas." in told(open, "motif.rle")
    assert "le fichier est trop gros." in told(overflow)


@pytest.mark.parametrize("action", [len, list, lambda x: x(), lambda x: exec("a, b = x")])
@pytest.mark.parametrize(
    "kind", [np.int32, np.int64, np.intc, np.uint8, np.float32, np.float64, np.bool_]
)
def test_a_number_of_numpy_is_told_as_pythons_own(kind, action):
    assert told(action, kind(1)) == told(action, kind(1).item())
    assert "Python signale" not in told(action, kind(1))
