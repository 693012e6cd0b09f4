"""A teacher's INTERDITS: what counts as using a word, and who refuses it."""

import ast
import json

import pytest
from copies import Copy
from paths import DATA
from pupil import run

from cellsim_lessons.classroom.handout.homework import homework
from cellsim_lessons.classroom.manifest import manifest, sheet_of
from cellsim_lessons.classroom.marking.marker import Marker
from cellsim_lessons.classroom.pupil_copy import as_bytes
from cellsim_lessons.course import COURSE
from cellsim_lessons.tutor import memory
from cellsim_lessons.tutor.checker import teacher
from cellsim_lessons.tutor.checker.forbidden import in_tree, used_by
from cellsim_lessons.tutor.checker.sealed import seal
from cellsim_lessons.tutor.notebook.reading import read_notebook

FROZEN = DATA / "handout_format_3_forbidden"
WORDS = ["sorted", "sort", "in", "max", "pop", "list", "bisect", "random", "sqrt", "while", "**"]
USES = [
    ("def f(t):\n    return 1 in t", "in"),
    ("def f(t):\n    return [x for x in t if x not in t]", "in"),
    ("def f(t):\n    t.sort()", "sort"),
    ("def f(t):\n    t **= 2", "**"),
    ("def f(t):\n    while t: pass", "while"),
    ("def f(t, sorted=sorted):\n    return sorted(t)", "sorted"),
    ("def f(t):\n    tri = sorted\n    return tri(t)", "sorted"),
    ("def f(t):\n    from math import sqrt as r", "sqrt"),
    ("def f(t):\n    return [max for max in t], max(t)", "max"),
    ("tri = sorted\ndef f(t):\n    return tri(t)", "sorted"),
    ("tris = [sorted]\ndef f(t):\n    return tris[0](t)", "sorted"),
    ("from functools import partial\ng = partial(max, 0)\ndef f(t):\n    return g(t)", "max"),
    ("from math import sqrt as r\ndef f(t):\n    return r(t)", "sqrt"),
    ("from bisect import insort as g\ndef f(t):\n    return g(t, 1)", "bisect"),
    ("from random import uniform as g\ndef f(t):\n    return g(0, 1)", "random"),
    ("import random as r\ndef f(t):\n    return r.choice(t)", "random"),
    ("def g(t):\n    return max(t)\ndef f(t):\n    return g(t)", "max"),
    ("g = lambda t: 1 in t\nf = lambda t: g(t)", "in"),
    ("from functools import cache\n@cache\ndef f(t):\n    return max(t)", "max"),
    ("def make(g):\n    return lambda t: g(t)\nf = make(max)", "max"),
    ("f = sorted", "sorted"),
    ("class f:\n    def pop(self):\n        return self.items.pop()", "pop"),
    ("class f:\n    def max(self):\n        return max(self.items)", "max"),
    ("class f(list):\n    def top(self):\n        return self[-1]", "list"),
    ("class f:\n    @property\n    def top(self):\n        return 1 in self.items", "in"),
]
INNOCENT = [
    "def f(t):\n    for x in t:\n        yield [y for y in x]",
    "def f(t: list, **more) -> list:\n    'Without sorted.'\n    return 'in'  # max",
    "def f(t):\n    max = t[0]\n    return (lambda: max)()",
    "def f(sorted):\n    return sorted",
    "max = 3\ndef f(t):\n    return max",
    "def sorted(t):\n    return t\ndef f(t):\n    return sorted(t)",
    "from functools import cache\n@cache\ndef max(t):\n    return t\nf = lambda t: max(t)",
    "class f:\n    def pop(self, o):\n        self.max = 1\n        self.pop(o.max)",
    "class list:\n    pass\ndef f(t):\n    return list()",
]


@pytest.mark.parametrize(("source", "word"), USES)
def test_a_use_is_found(source, word):
    assert f"de `{word}`." in used_by(run(source)["f"], WORDS).explanation
    assert in_tree(ast.parse(source), WORDS)[0] == word


@pytest.mark.parametrize("source", INNOCENT)
def test_a_namesake_is_not_a_use(source):
    assert used_by(run(source)["f"], WORDS) is None
    assert in_tree(ast.parse(source), WORDS) is None


def test_the_line_is_quoted_unless_its_source_is_lost():
    source = "def g(t):\n    t = t[:]\n    return max(t)\ndef f(t):\n    return g(t)"
    assert "Ligne 3, dans `g` : `return max(t)`" in used_by(run(source)["f"], WORDS).explanation
    assert in_tree(ast.parse(source), WORDS) == ("max", 3)
    assert "`max`" in used_by(run(source, keep_source=False)["f"], WORDS).explanation


@pytest.mark.parametrize(
    "source",
    [
        "def g(t):\n    return max(t)\ndef f(t):\n    return g(t)",
        "class g:\n    def a(self):\n        return max(self)\nclass f(g):\n    def b(self): ...",
    ],
)
def test_what_is_given_is_exempt(source):
    assert used_by(run(source)["f"], WORDS)
    assert used_by(run(source)["f"], WORDS, {"f", "g"}) is None


@pytest.mark.parametrize("exam", [False, True])
def test_a_file_shows_them_and_both_sides_refuse_them(exam, tmp_path):
    handout = homework(COURSE, "C", [str(FROZEN / "chercher.py")], exam=exam)
    assert "l'opérateur `in`, `index`, `count`, `bisect`" in handout.pupils.text
    (tmp_path / "essais.py").write_bytes(handout.files["essais-chercher.py"])
    sheet = sheet_of(COURSE, *json.loads(manifest([handout.sheet]))["sujets"])
    with Marker(COURSE) as marker:
        for line, earns in (("return x in t", False), ("return any(x == y for y in t)", True)):
            answer = f"def chercher(t, x):\n    {line}"
            names = run(f"from cellsim_lessons import verifier\n{answer}")
            for file in (tmp_path / "essais.py", FROZEN / "essais-chercher.py"):
                said = names["verifier"](names["chercher"], file)
                assert (said.reussi, line in str(said)) == (earns, not earns)
            copy = Copy(as_bytes(handout.pupils)).write("def chercher", answer)
            found = marker.mark(sheet, read_notebook(bytes(copy))).exercises[0]
            assert (found.passed, "interdit" in found.html) == (earns, not earns)


@pytest.mark.parametrize(
    ("first", "words", "version"),
    [("", (), 1), ("FORMAT = 2", (), 1), ("FORMAT = 3", ("abs",), 3)],
)
def test_an_older_file_may_have_a_constant_of_that_name(tmp_path, first, words, version):
    (tmp_path / "permis.py").write_text(
        f"{first}\nINTERDITS = ['abs']\ndef permis(mot):\n    'Doc.'\n"
        "    return mot not in INTERDITS\nEXERCICE = permis\nCAS = ['abs', 'a']"
    )
    exercise = teacher.read(tmp_path / "permis.py", COURSE).exercise
    assert (exercise.forbidden, seal(exercise)["format"]) == (words, version)


def test_bilan_and_au_besoin_agree_with_the_keyword(monkeypatch):
    monkeypatch.setattr(memory, "forbidden", {})
    names = run("from cellsim_lessons import au_besoin, bilan, verifier")
    run("def compter(g, v):\n    return sum(row.count(v) for row in g)", names)
    assert eval("verifier(compter)", names).reussi
    assert "row.count(v)" in str(eval("verifier(compter, interdits=['count'])", names))
    assert "compter n'est pas encore juste" in str(eval("bilan()", names))
    assert eval("au_besoin(compter) is not compter", names)
    run("def compter(g, v):\n    return sum(x == v for row in g for x in row)", names)
    assert eval("au_besoin(compter) is compter", names)
    with pytest.raises(ValueError, match="liste de textes"):
        eval("verifier(compter, interdits='count')", names)
