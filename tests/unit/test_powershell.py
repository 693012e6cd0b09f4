"""Arguments, from what is typed in PowerShell 5 to what the command takes them for."""

import os
import subprocess
import sys
from itertools import product

import pytest

from cellsim_lessons.classroom.powershell import as_typed

WORDS = ["--sortie", ".\\copies 1G3\\", "C:\\Mes cours\\1re G 3\\", "DM d'été n° 1", ".\\dm\\"]


def line_of(words):
    return " ".join(f'"{word}"' if " " in word else word for word in words)


def received(words):
    """How Windows cuts PowerShell's line, where no backslash is doubled."""
    arguments, quoted = [""], False
    for sign in line_of(words).replace('\\"', "\0"):
        if sign == '"':
            quoted = not quoted
        elif sign == " " and not quoted:
            arguments.append("")
        else:
            arguments[-1] += sign.replace("\0", '"')
    return arguments


def test_every_line_of_up_to_five_words_comes_back_as_it_was_typed():
    lines = [list(words) for size in range(1, 6) for words in product(WORDS, repeat=size)]
    assert sum(received(words) != words for words in lines) > len(lines) / 2
    assert [words for words in lines if as_typed(received(words)) != words] == []


@pytest.mark.skipif(sys.platform != "win32", reason="it asks Windows")
def test_windows_cuts_a_line_as_these_tests_do():
    words = [*WORDS, *reversed(WORDS)]
    echo = line_of([sys.executable, "-c", "import sys; print(ascii(sys.argv[1:]))", *words])
    assert subprocess.check_output(echo, encoding="ascii").strip() == ascii(received(words))


def test_a_folder_of_this_one_needs_no_dot(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    os.mkdir("copies 1G3")
    words = ["corriger", "copies 1G3\\", "--sortie", "mes notes"]
    assert as_typed(received(words)) == words


@pytest.mark.parametrize("text", ['Le "jeu" de la vie', 'Écran 15" ou 17"', '"', 'a\\b "c" d'])
def test_the_quotes_of_a_title_are_kept(text):
    words = ["distribuer", "mon dm", "--titre", text, "--lecons", "ma leçon.ipynb"]
    assert as_typed(words) == words
