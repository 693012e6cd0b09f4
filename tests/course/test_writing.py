"""Spelling, typography and links, in everything that a pupil or a teacher reads."""

import ast
import os
import re
import shutil
import subprocess
from urllib.parse import unquote

import nbformat
import pytest
from paths import ROOT

NOTEBOOKS = sorted(ROOT.glob("notebooks/corriges/*.ipynb"))
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/*.md"))]
SOURCES = sorted(p for p in (ROOT / "cellsim_lessons").rglob("*") if p.suffix in (".py", ".js"))
# Proper names, Python's words and the trade's, which the dictionary lacks.
KNOWN = set((ROOT / "tests/data/mots.txt").read_text(encoding="utf-8").casefold().split())
FRENCH = re.compile(r"[àâçéèêîôùû«]|\b(le|la|les|une?|des?|du|est|pas|et|en|au|vos|votre)\b", re.I)
ENGLISH = re.compile(r"\b(the|of|is|and|its|to|with|that|for|as|or|from|by|one)\b", re.I)
CODE = re.compile(r"```.*?```|`[^`\n]*`|\]\([^)]*\)|<[^>\n]*>|\$[^$\n]+\$|&\w+;", re.S)
IDENTIFIER = re.compile(
    r"\S*(\w[_/(\[.]\w|\w=|[\d\\{]|--|\(\)|[a-z][A-Z])\S*|\b[A-Z_]{2,}\b|\s\.\w+"
    r"|\n {4}[a-z, ]+ : "  # a parameter, in a docstring
    r'|"[a-z]+"'  # a value to type
)


def each(paths):
    return pytest.mark.parametrize("path", paths, ids=lambda path: str(path.relative_to(ROOT)))


def cells(path, kind):
    return [c.source for c in nbformat.read(path, as_version=4).cells if c.cell_type == kind]


def markdown(path):
    if path.suffix == ".ipynb":
        return "\n\n".join(cells(path, "markdown"))
    return path.read_text(encoding="utf-8")


def strings(code):
    """An f-string comes whole, with a digit for each of its values."""
    tree = ast.parse(code)
    pieces = set()
    for node in ast.walk(tree):
        if isinstance(node, ast.JoinedStr):
            pieces.update(node.values)
            yield "".join(v.value if isinstance(v, ast.Constant) else "0" for v in node.values)
        elif isinstance(node, ast.Constant) and isinstance(node.value, str) and node not in pieces:
            yield node.value


def comments(code):
    return re.findall(r"# (.*)", code)


def french(path):
    if path.suffix == ".md":
        return [p for p in CODE.sub(" ", markdown(path)).split("\n\n") if not ENGLISH.search(p)]
    if path.suffix == ".ipynb":
        code = re.sub(r"(?m)^\s*[%!].*", "", "\n".join(cells(path, "code")))
        texts = [*strings(code), *comments(code)]
        return [markdown(path), *(text for text in texts if FRENCH.search(text))]
    code = path.read_text(encoding="utf-8")
    code = re.sub(r'(?s)gaps="""(.*?)"""', lambda gaps: f"gaps={comments(gaps[1])}", code)
    texts = strings(code) if path.suffix == ".py" else re.findall(r'"([^"\n]*)"', code)
    return [
        t for t in texts if " " in t and FRENCH.search(t) and not ENGLISH.search(CODE.sub("", t))
    ]


def misspelt(text):
    if not shutil.which("hunspell"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("no hunspell on the PATH")
    words = IDENTIFIER.sub(" ", CODE.sub(" ", text))
    done = subprocess.run(
        ["hunspell", "-d", "fr_FR", "-i", "utf-8", "-l"],
        input=words,
        capture_output=True,
        encoding="utf-8",
        env=os.environ | {"LC_ALL": "C.UTF-8"},
    )
    if done.returncode:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(done.stderr)
    found = {re.sub(r"^(\w|qu)'", "", word.casefold()).strip("-'.") for word in done.stdout.split()}
    return sorted(word for word in found - KNOWN if len(word) > 2)


def test_a_misspelling_would_be_seen():
    assert misspelt("La resemblance de l'agent `grile`, sous l'echelle.") == [
        "echelle",
        "resemblance",
    ]


@each([*NOTEBOOKS, *(page for page in PAGES if page.name != "architecture.md")])
def test_spelling_of_pages(path):
    assert misspelt("\n".join(french(path))) == []


def test_spelling_of_messages():
    assert misspelt("\n".join(text for path in SOURCES for text in french(path))) == []


@each(NOTEBOOKS)
def test_punctuation_never_starts_a_line(path):
    """French puts an unbreakable space before : ; ? ! » and after «."""
    assert re.findall(r"\w+ [:;?!»]|\w+[;?!»]|« ?\w", CODE.sub("0", markdown(path))) == []


def says_indice(path):
    return re.findall(r"(?i).{0,30}\bindices?\b.{0,30}", "\n".join(french(path)))


def test_indice_means_a_hint_and_never_an_index():
    """Hints unfold under each verdict, so neither a verdict nor a statement uses their name."""
    package = ROOT / "cellsim_lessons"
    verdicts = [*package.glob("course/**/*.py"), package / "tutor/guard/meanings.py"]
    lessons = [path for path in NOTEBOOKS if path.stem != "00-bienvenue"]
    assert {path.stem for path in (*verdicts, *lessons) if says_indice(path)} == set()


def anchors(path):
    titles = re.findall(r"(?m)^#+ (.*)", markdown(path))
    if path.suffix == ".ipynb":
        return {title.replace(" ", "-") for title in titles}
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


@each([*PAGES, *sorted(ROOT.glob("notebooks/**/[!.]*.ipynb"))])
def test_links_lead_somewhere(path):
    prose = re.sub(r"(?s)```.*?```|`[^`\n]*`", "", markdown(path))
    for link in re.findall(r"\]\(([^)]+)\)", prose):
        if link.startswith("attachment:"):
            attached = [c.get("attachments", {}) for c in nbformat.read(path, as_version=4).cells]
            assert any(link.partition(":")[2] in names for names in attached), link
        elif not link.startswith("https://"):
            name, _, anchor = unquote(link).partition("#")
            target = path.parent / name if name else path
            assert target.exists(), link
            assert not anchor or anchor in anchors(target), link
            # A pupil's folder holds the lessons and nothing else.
            assert path.suffix == ".md" or target.parent == path.parent, link
