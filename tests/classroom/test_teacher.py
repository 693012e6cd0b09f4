"""A teacher's own exercise: its file, its sealed version, and the slips that it may hold."""

from functools import partial

import pytest
from copies import Copy, marked, text_of
from paths import DATA, ROOT
from pupil import run

from cellsim_lessons import au_besoin, indice, verifier
from cellsim_lessons.classroom.handout.homework import homework
from cellsim_lessons.classroom.manifest import manifest as manifest_of
from cellsim_lessons.classroom.pupil_copy import as_bytes
from cellsim_lessons.common import limits
from cellsim_lessons.course import COURSE
from cellsim_lessons.tutor.checker import teacher
from cellsim_lessons.tutor.checker.check import check
from cellsim_lessons.tutor.checker.observe import observe
from cellsim_lessons.tutor.checker.sealed import seal, unseal

EXAMPLE = ROOT / "docs" / "exemples" / "frontieres.py"
FROZEN = DATA / "handout_format_1"
SMALL = 'def double(x):\n    "Le double."\n    return 2 * x\n\nEXERCICE = double\nCAS = [1, 2]\n'
NOTEBOOK = "Pour une classe, une fonction qui affiche ou qui tire au hasard, écrivez un notebook"
EVERY_SETTING = '''
import operator
def vider(grille, i, j):
    """Vide les voisines, et les renvoie."""
    for a, b in voisines(grille, i, j):
        operator.setitem(grille[a], b, 0)
    return voisines(grille, i, j)
EXERCICE, CAS = vider, [([[1, 2, 1]], 0, 1), ([[1], [2], [2]], 0, 0)]
EN_PLACE = ORDRE_LIBRE = BONUS = True
RAPPEL = ["voisines"]
ERREURS = [("lit trop loin", "", lambda grille, i, j: grille[9])]
'''


def written(tmp_path, source, encoding="utf-8"):
    (tmp_path / "exercice.py").write_bytes(source.encode(encoding))
    return tmp_path / "exercice.py"


def sealed(tmp_path, file):
    [(name, content)] = homework(COURSE, "DM", [str(file)], hints=True).files.items()
    (tmp_path / name).write_bytes(content)
    return tmp_path / name


def counter(flaw):
    def frontieres(grille):
        found = 0
        for i, row in enumerate(grille):
            for j, cell in enumerate(row):
                for other in row[j + 1 : j + 2] + [below[j] for below in grille[i + 1 : i + 2]]:
                    found += cell != other and (flaw == "vides" or cell * other > 0)
        return found * (2 if flaw == "double" else 1)

    return frontieres


@pytest.mark.parametrize("kind", ["source", "sealed", "frozen source", "frozen sealed"])
def test_the_example_checks_names_mistakes_and_gives_hints(tmp_path, kind):
    file = {
        "source": EXAMPLE,
        "sealed": sealed(tmp_path, EXAMPLE),
        "frozen source": FROZEN / "frontieres.py",
        "frozen sealed": FROZEN / "essais-frontieres.py",
    }[kind]
    assert verifier(counter(""), fichier=file).reussi
    assert "compte les cases vides" in str(verifier(counter("vides"), fichier=file))
    assert "deux fois" in str(verifier(counter("double"), fichier=str(file)))
    assert "deux voisines seulement" in str(indice(counter(""), fichier=file))
    lent = au_besoin(counter("vides"), fichier=file)
    assert lent([[1, 2]]) == 1
    assert not verifier(lent, fichier=file).reussi


def test_pupils_get_no_code_of_the_teachers():
    handout = homework(COURSE, "DM", [str(EXAMPLE)], hints=True)
    given = as_bytes(handout.pupils) + b"".join(handout.files.values())
    for line in (b"return sum(", b"def paires", b"zip("):
        assert line in as_bytes(handout.corrige)
        assert line not in given


def test_every_setting_survives_the_seal(tmp_path):
    def vider(grille, i, j):
        cells = [(a, b) for a in range(len(grille)) for b in range(len(grille[0]))]
        near = [(a, b) for a, b in reversed(cells) if abs(a - i) + abs(b - j) == 1]
        for a, b in near:
            grille[a][b] = 0
        return near

    def too_far(grille, i, j):
        return grille[3]

    too_far.__name__ = "vider"
    source = written(tmp_path, EVERY_SETTING)
    for file in (source, sealed(tmp_path, source)):
        assert verifier(vider, fichier=file).reussi
        assert "lit trop loin" in str(verifier(too_far, fichier=file))


def test_the_manifest_alone_marks_it(tmp_path):
    own = written(tmp_path, EVERY_SETTING)
    handout = homework(COURSE, "DM", [str(EXAMPLE), "dans_la_grille", str(own)], hints=True)
    own.unlink()
    (tmp_path / "sujet.json").write_bytes(manifest_of([handout.sheet]))
    blank, corrige = as_bytes(handout.pupils), as_bytes(handout.corrige)
    wrong = Copy(corrige)
    cell = next(cell for cell in wrong.cells if "verifier(frontieres" in cell["source"])
    cell["source"] = cell["source"].replace(" and a != 0 and b != 0", "")
    files = {"a.ipynb": blank, "b.ipynb": corrige, "c.ipynb": wrong, **handout.files}
    rows = marked(tmp_path, files, "--sujet", tmp_path / "sujet.json")
    assert [(row["Note"], row["frontieres"], row["vider"]) for row in rows.values()] == [
        ("0", "0", "0"),
        ("20", "2", "1"),
        ("13,33", "0", "1"),
    ]
    assert "frontieres compte les cases vides c" in text_of(tmp_path / "notes/rapport.html")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_any_encoding(tmp_path, encoding):
    file = written(tmp_path, f'{SMALL}INDICES = ["Déjà"]'.replace("\n", "\r\n"), encoding)
    assert teacher.load(file, ["double"], COURSE).hints == ["Déjà"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("indent", ["    ", "\N{NO-BREAK SPACE}" * 4])  # as a web page gives it
def test_strings_reach_python_untouched(tmp_path, encoding, indent):
    ending = "…\N{MINUS SIGN}\N{NO-BREAK SPACE}#'"
    source = (
        f'def couper(texte):  # l\'un\n{indent}"Coupe."\n{indent}return texte[:3] + "{ending}"\n'
    )
    file = written(tmp_path, source + 'EXERCICE = couper\nCAS = ["bonjour"]\n', encoding)

    def couper(texte):
        return texte[:3] + ending

    assert verifier(couper, file).reussi


@pytest.mark.parametrize("is_sealed", [False, True])
def test_free_arguments_accept_both_ways_of_sorting(tmp_path, is_sealed):
    def in_place(valeurs, decroissant=False):
        valeurs.sort(reverse=decroissant)
        return valeurs

    def verdicts(source):
        file = written(tmp_path, source)
        file = sealed(tmp_path, file) if is_sealed else file
        answers = [
            in_place,
            lambda valeurs, decroissant=False: sorted(valeurs, reverse=decroissant),
            lambda valeurs, decroissant=False: valeurs.sort(reverse=decroissant),
            lambda valeurs, decroissant=False: sorted(valeurs),
            lambda valeurs, decroissant=True: sorted(valeurs, reverse=decroissant),
            lambda valeurs, decroissant: sorted(valeurs, reverse=decroissant),
        ]
        for answer in answers:
            answer.__name__ = "trier"
        return [verifier(answer, file) for answer in answers]

    source = (DATA / "handout_format_2" / "trier.py").read_text(encoding="utf-8")
    found = verdicts(source)
    assert [*map(bool, found)] == [True, True, False, False, False, False]
    assert "ne renvoie pas son résultat" in str(found[2])  # the statement asks for a result
    assert "def trier(valeurs, decroissant=False):" in str(found[5])
    body = "valeurs.sort(reverse=decroissant)\n    return valeurs"
    in_place_too = source.replace("return sorted(valeurs, reverse=decroissant)", body)
    assert in_place_too != source
    assert [*map(bool, verdicts(in_place_too))] == [*map(bool, found)]
    assert "modifie son argument" in str(verdicts(f"{source}\nARGUMENTS_LIBRES = False")[0])


@pytest.mark.parametrize("start", ["\n    y = ...\n    return y\n", "def double(x):\n    y = ..."])
def test_starter_code_is_a_body_or_a_function(tmp_path, start):
    file = written(tmp_path, f"{SMALL}DEBUT = {start!r}")
    cell = homework(COURSE, "DM", [str(file)]).pupils.cells[-1].source
    assert cell.startswith("def double(x):\n")
    assert "\n    y = ...\n" in cell
    assert cell.endswith('\n\n\nverifier(double, fichier="essais-double.py")')


def test_a_name_that_the_file_uses_is_the_teachers_own(tmp_path):
    """Files of format 1 were free to call their constants so."""
    own = "DEBUT, QUESTIONS = 3, {1: 2}\npoints = [4]\nCAS = [DEBUT, *points, QUESTIONS[1]]"
    file = teacher.read(written(tmp_path, SMALL + own), COURSE)
    assert (file.exercise.cases, file.starter, file.questions) == ([(3,), (4,), (2,)], "", ())
    completed = "QUESTIONS = []\nQUESTIONS.append('Pourquoi ?')"
    assert teacher.read(written(tmp_path, SMALL + completed), COURSE).questions == (
        (1, "Pourquoi ?", "", 0),
    )


def test_another_function_is_refused():
    with pytest.raises(ValueError, match="« frontieres », pas « voisines »"):
        teacher.load(EXAMPLE, ["voisines"], COURSE)


def redefined(body):
    return f'def double(x):\n    "Doc."\n    {body}\nEXERCICE = double'


@pytest.mark.parametrize(
    ("slip", "message"),
    [
        ("if True", "Il manque « : »"),
        ("CAS = [inconnu]", "Ligne 7"),
        ("exit()", "exit"),
        ("FORMAT = 4", "plus récente"),
        ("del EXERCICE", "Il manque EXERCICE"),
        ("del CAS", "Il manque CAS"),
        ("EXERCICE = 'double'", "sans guillemets"),
        ("EXERCICE = lambda x: x", "avec def"),
        ("double.__doc__ = None", "docstring"),
        ("def f(*x): 'Doc.'\nEXERCICE = f", "paramètres simples"),
        ("CAS = []", "de 1 à"),
        ("def f(a, b): 'Doc.'\nEXERCICE = f\nCAS = [(1, 2), [1, 2]]", "n° 2 .* 2 arguments"),
        ("CAS = [print]", "ne peut contenir que"),
        ("import numpy\nCAS = [numpy.zeros(3)]", "ne peut contenir que"),
        ("CAS = [1, None]", "n° 2 de CAS, votre fonction échoue"),
        ("INDICES = 'un seul'", "INDICES doit être une liste"),
        ("INDICE = ['un']", "Vouliez-vous dire « INDICES »"),
        ("ÉNONCÉ = 'Écrivez'", "Vouliez-vous dire « ENONCE »"),
        ("points = 3", "points n'est pas un réglage.*« POINTS »"),
        ("POINTS = 2\nPoints: int = 3", "Points n'est pas un réglage"),
        ("CAS_SECRET = [3]", "« CAS_SECRETS »"),
        ("argument_libre = True", "« ARGUMENTS_LIBRES »"),
        ("DÉBUT = 'return'", "« DEBUT »"),
        ("CAS_SECRETS = [2, 1]", "sont dans CAS"),
        ("CAS_SECRETS = [None]", r"\(None,\) de CAS_SECRETS, votre fonction échoue"),
        ("CAS_SECRETS = 3", "CAS_SECRETS doit être"),
        ("DEBUT = 'return x + x'", "réussit déjà"),
        ("DEBUT = 'return 2 *'", "exécuter DEBUT"),
        ("DEBUT = 'def triple(x): ...'", r"def double\(x\)"),
        ("QUESTIONS = ('Pourquoi ?', 'Parce que.')", "QUESTIONS doit être une liste"),
        ("QUESTIONS = [('Pourquoi ?', 2)]", "QUESTIONS doit être"),
        ("double.__defaults__ = (print,)", "valeur par défaut"),
        ("POINTS = 1,5", "POINTS doit être"),
        ("POINTS = 0", "POINTS doit être"),
        ("BONUS = 'oui'", "True ou False"),
        ("PALETTE = 'rouge'", '"ville"'),
        ("RAPPEL = ['voisine']", "« voisines »"),
        ("ERREURS = [double]", "triplets"),
        ("ERREURS = [('ajoute', '', lambda x: x + x)]", "réussit tous les essais"),
        ("INTERDITS = 'sorted'", "INTERDITS doit être une liste"),
        ("INTERDITS = ['math.sqrt']", "« math.sqrt ».*sans point"),
        ("INTERDITS = ['return']", "« return »"),
        ("INTERDIT = ['sum']", "« INTERDITS »"),
        ("INTERDITS = ['*']", r"ne respecte pas INTERDITS.*Ligne 3.*return 2 \* x"),
        ("SCELLE = {'format': 1}", "abîmé"),
        (redefined("print(x)"), NOTEBOOK),
        (redefined("return print"), "Un résultat ne contient"),
        (redefined("import random; return random.random()"), NOTEBOOK),
        (redefined("import random; return random.random() < 0.1") + "\nCAS = [1]", NOTEBOOK),
        ("class Pile: pass\nEXERCICE = Pile", NOTEBOOK),
        ("class Pile: pass\n" + redefined("return Pile()"), NOTEBOOK),
        (
            redefined("return len(x)") + "\nCAS = [(), ((1, 1),)]",
            "n° 2 de CAS peut se lire de deux",
        ),
        (redefined("return sum(map(sum, x))") + "\nCAS = [((1, 1),)]", "deux façons"),
        ("A = 'inf'\nMAX = float(A)\nENONCE = 'Sous MAX.'", "cite MAX"),
        (redefined("x.append(1); return x") + "\nCAS = [[]]", "EN_PLACE"),
        (redefined("while True: pass"), "sans fin"),
    ],
)
def test_a_slip_is_explained(tmp_path, slip, message):
    with pytest.raises(ValueError, match=f"(?s)exercice.py.*{message}"):
        teacher.read(written(tmp_path, SMALL + slip), COURSE)


def test_a_seal_spells_an_endless_mistake_as_the_first_releases_did(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "WORK_PER_CALL", 100_000)
    endless = "def tourne(x):\n    while True: pass\n"
    file = written(tmp_path, f"{SMALL}{endless}ERREURS = [('tourne en rond', '', tourne)]")
    data = seal(teacher.read(file, COURSE).exercise)
    assert data["erreurs"] == [("tourne en rond", "", [(None, None, "boucle sans fin")])]
    exercise = unseal(data, COURSE)
    verdict = check(exercise, partial(observe, exercise, run(endless)["tourne"]))
    assert verdict.mistake.name == "tourne en rond"
