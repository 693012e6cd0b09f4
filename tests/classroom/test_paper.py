"""What the pages say of points and length, their formulas, and the room that they leave."""

import re
from html import unescape

import pytest
from copies import Copy, distribuer, marked, save
from marks import publier, type_in

from cellsim_lessons.__main__ import main
from cellsim_lessons.classroom import sheets
from cellsim_lessons.classroom.handout.homework import homework
from cellsim_lessons.classroom.handout.lesson import Handout, lesson
from cellsim_lessons.classroom.handout.terms import with_terms
from cellsim_lessons.classroom.handout.worksheet import worksheet
from cellsim_lessons.classroom.markdown import markdown
from cellsim_lessons.course import COURSE
from cellsim_lessons.tutor.assignment import assigned
from cellsim_lessons.tutor.notebook.document import Notebook, code_cell, text_cell
from cellsim_lessons.tutor.notebook.stubs import STUB

LINE = '<div class="line"></div>'
PICTURE = r"\b(dessin|encadr|figure|image|film|courbe|falaise|fenêtre|croix|schéma|graphique)"
# These speak of a picture that the pupil is to make, or use the word in another sense.
NO_MISSING_PICTURE = [
    "cette valeur y figure",
    "avant de lancer le film",
    "demander un film de 200 images",
    "exécutez la cellule : les mécontents y portent une croix",
    "Au lieu de dessiner un motif",
    "Dessiner des motifs Dessinez à la souris",
    "ramène à votre dessin",
    "Si l'on filme une règle et que l'on passe le film",
    "Prévoyez l'allure de la courbe",
    "Que montre la courbe",
    "figure sur la ligne",
    "Une fenêtre ne fait que regarder",
]
DEFINED_BY_THEIR_STATEMENT = r"extraire_fenetre|lire_enonce"  # « la fenêtre », « le dessin »


def words(html):
    return " ".join(unescape(re.sub(r"(?s)<style.*</style>|<[^>]*>", " ", html)).split())


def paper(handout):
    return worksheet(COURSE, handout, handout.corrige)


def own(*cells, **settings):
    """Each cell is the same for all, or a pair: the pupils', then the solved one."""
    pairs = [cell if isinstance(cell, tuple) else (cell, cell) for cell in cells]
    pupils, solved = (Notebook([text_cell("# TP"), *side]) for side in zip(*pairs, strict=True))
    sheet = sheets.homework("TP", [assigned(COURSE.named("compter"))._replace(points=3)])
    return Handout("tp", sheet, solved, pupils, **settings)


def layout(handout):
    """The page as text, with the number of lines wherever it leaves room."""
    html = re.sub(f"({LINE})+", lambda room: f"[{room[0].count(LINE)}]", paper(handout))
    return words(html).partition("Date TP ")[2]


def exercise(name, settings):
    code = f'def {name}(x):\n    """Le double."""\n    return 2 * x\n\nEXERCICE = {name}\n'
    return {f"{name}.py": f"{code}CAS = [1, 2, 3]\n{settings}\n".encode()}


def test_points_are_printed_and_counted_as_written(tmp_path):
    files = exercise("a", "POINTS = 6") | exercise("b", "POINTS = 2") | exercise("c", "POINTS = 5")
    asked = ("--sans-figures", "--exercices", save(tmp_path / "exercices", files))
    blank = Copy(distribuer(tmp_path / "d", *asked)["devoir-maison.ipynb"])
    page = (tmp_path / "d/a-imprimer/devoir-maison.html").read_text(encoding="utf-8")
    for text in (words(page), words("\n".join(cell["source"] for cell in blank.cells))):
        assert re.findall(r"\((\S+) points\)", text) == ["6", "2", "5"]
        assert text.count("Total : 13 points, pour une note ramenée sur 20.") == 1
        assert "Durée" not in text
    copy = blank.write("def a", "def a(x): return x + x")
    [row] = marked(tmp_path, {"a.ipynb": copy}, "--sujet", tmp_path / "d").values()
    assert row["Note"] == "9,23"


def test_a_question_s_points_are_written_points_too(tmp_path):
    save(tmp_path, exercise("a", 'QUESTIONS = [("Pourquoi ?", "Parce que.", 2.5)]'))
    text = words(paper(homework(COURSE, "DM", [str(tmp_path)])))
    assert re.findall(r"(\S+) points?\b", text) == ["3,5", "(1", "(2,5"]


@pytest.mark.parametrize(
    ("asked", "minutes", "length"),
    [
        (["controle-vie"], 0, "55 minutes"),
        (["controle-vie"], 70, "70 minutes"),
        (["controle-vie", "compter"], 0, None),
        (["compter"], 0, None),
    ],
)
def test_a_test_shows_its_length_or_a_blank(asked, minutes, length):
    handout = homework(COURSE, "C", asked, exam=True, minutes=minutes)
    said = r"Durée : (.*?) ;"
    assert re.findall(said, words(handout.pupils.text)) == ([length] if length else [])
    assert re.findall(said, words(paper(handout))) == [length or "……………………"]


def test_a_negative_length_is_refused(tmp_path, capsys):
    options = ["--controle", "--exercices", "compter", "--duree=-5"]
    assert main(["distribuer", str(tmp_path), *options]) == 2
    assert "de 1 à 600 minutes" in capsys.readouterr().err


def test_a_teachers_notebook_shows_its_total_once_if_it_shows_points():
    total = "Total : 3 points, pour une note ramenée sur 20."
    assert layout(own(text_cell("Calculez.", "enonce"))) == "Calculez."
    priced = own(text_cell("Calculez (3 points).", "enonce"), shows_points=True)
    priced.pupils.cells[0].tags = ("fiche",)
    assert layout(priced) == layout(with_terms(priced)) == f"{total} Calculez (3 points)."
    test = own(text_cell("Calculez.", "enonce"), is_test=True, minutes=30)
    assert layout(test) == f"Durée : 30 minutes ; {total.lower()} Calculez."


@pytest.mark.parametrize(
    ("text", "part"),
    [
        (r"Soit $u_n * v_n * \frac{1}{2}$.", "<mfrac>"),
        ("Soit $ x^2 $.", "<msup>"),
        ("le 1$^{er}$ jour", "<msup>"),
        ("5 $ pour $n$ jours", "5 $ pour <math"),
        ("$$\na\n+ b\n$$", 'display="block"'),
        ("| a |\n|--|\n| $a < b$ |", "<mo>&lt;</mo>"),
        (r"$$\begin{aligned} a &= b \\ c &= d \end{aligned}$$", "<mtable"),
        ("\\begin{equation}\na = b\n\\end{equation}", "<mi>a</mi>"),
        (r"$\text{<x-evil>}$", "<mtext>&lt;x-evil&gt;</mtext>"),
    ],
)
def test_a_formula_is_typeset(text, part):
    html = markdown(text)
    assert html.count("<math") == 1
    assert part in html


@pytest.mark.parametrize(
    "text",
    [
        "5 $ et 6 $",
        "5\xa0$ et 6\xa0$",
        "5$, puis 6$",
        "$5 et $6",
        "`$a$` et `bo$2bo$`",
        r"$\frac{a_1}{<x-evil> * b_1 * c$",
        r"$\frac{1}$",
        "$x^$",
        r"$\inconnu{x}$",
        r"$\href{page}{x}$",
        r"$\def\a{x}\a$",
    ],
)
def test_what_is_no_readable_formula_stays_as_typed(text):
    html = str(markdown(text))
    assert "<math" not in html
    assert unescape(re.sub(r"<[^>]*>", "", html)).strip() == text.replace("`", "")


def test_formulas_reach_the_worksheet_the_corrige_and_the_pupils_page(tmp_path):
    settings = 'ENONCE = "Soit $2^x$."\nQUESTIONS = [("Et $x_1$ ?", "$$x^3$$", 1)]'
    asked = ("--sans-figures", "--exercices", save(tmp_path / "e", exercise("a", settings)))
    copy = Copy(distribuer(tmp_path / "d", *asked)["devoir-maison.ipynb"]).named("Ana Roy")
    copy.write("Réponse 1", "Réponse 1 : $y$")
    marked(tmp_path, {"a.ipynb": copy}, "--sujet", tmp_path / "d")
    type_in(tmp_path / "notes", "Détail", {"Question": "Question 1"}, {"Points": 1})
    publier(tmp_path / "notes")
    pages = [*sorted(tmp_path.glob("d/*/*.html")), *tmp_path.glob("notes/eleves/*")]
    texts = [page.read_text(encoding="utf-8") for page in pages]
    assert [text.count("<math") for text in texts] == [2, 3, 2]
    assert "$y$" in texts[-1]


@pytest.mark.parametrize("stem", sheets.lessons(COURSE))
def test_a_worksheet_mentions_no_picture_that_it_lacks(stem, monkeypatch):
    monkeypatch.setattr(f"{worksheet.__module__}._pictures", lambda cell: ["figure"])
    parts = paper(lesson(COURSE, stem)).split("<section>")
    for k, part in enumerate(parts[1:], 1):
        text = re.sub("|".join(NO_MISSING_PICTURE), "", words(part))
        if re.search(PICTURE, text, re.I) and not re.search(DEFINED_BY_THEIR_STATEMENT, text):
            assert "<img" in "".join(parts[max(k - 2, 0) : k + 1]), text


def test_a_teachers_summary_is_printed():
    texts = ["Fini.\n\n### 3. A retenir", "Un point.", "#### Détail", "## Annexe", "Autre chose."]
    assert layout(own(*map(text_cell, texts))) == "3. A retenir Un point. Détail"


def test_each_stub_has_room_for_its_part_of_the_solution():
    shape = (
        "class Pile:\n    def a(self):\n        {}\n\n    def b(self):\n        {}\n\n"
        'TAILLE = 3\n{}\nassert Pile()\n{}bilan_des_tests("Pile", 2)'
    )
    long = "\n        ".join(["### BEGIN SOLUTION", *["SECRET += 1"] * 6, "### END SOLUTION"])
    hidden = "### BEGIN HIDDEN TESTS\np = SECRET\nq = p\nassert q\n### END HIDDEN TESTS\n"
    starter = shape.format(STUB, STUB, STUB, "")
    solved = shape.format("return SECRET", long, "SECRET = 1\n" * 20, hidden)
    assert layout(own((code_cell(starter, "exercice"), code_cell(solved, "exercice")))) == (
        "class Pile: def a(self): [3] def b(self): [8] TAILLE = 3 [20] assert Pile()"
    )


def test_visible_tests_are_listed():
    call = 'bilan_des_tests("f")'
    handout = own(code_cell(f"assert f(1)\n{call}", "tests"), code_cell(call, "tests"))
    assert layout(handout) == "assert f(1)"
    assert paper(handout).count('<pre class="listing">') == 1


def test_every_answer_has_its_question_and_its_room():
    def in_code(starter):
        return code_cell(starter, "reponse"), code_cell("SECRET = 1\n" * 5, "reponse")

    handout = own(
        text_cell("Bavardage."),
        text_cell("Pourquoi ?"),
        code_cell("essai()"),
        text_cell("Réponse 1 :", "reponse"),
        in_code(f"# Réponse 2 :\n{STUB}"),
        text_cell("Continuez."),
        in_code("# Réponse 3 :\nx = 1"),
    )
    assert layout(handout) == "Pourquoi ? [3] # Réponse 2 : [7] Continuez. # Réponse 3 : x = 1 [7]"
