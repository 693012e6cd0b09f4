"""A teacher's notebooks, handed out, done with the mouse and the keyboard, and marked."""

from copies import corriger, distribuer, save
from hands import Pupil
from paths import DATA
from playwright.sync_api import expect
from teachers import NBGRADER, written

GAP = "trois points"


def begin(session, tmp_path, notebook):
    files = distribuer(tmp_path / "d", "--sans-figures", "--lecons", notebook)
    save(session.folder, files)
    pupil = Pupil(session, notebook.stem)
    pupil.rewrite("NOM =", "NOM", 'NOM = "Ada Roy"')
    pupil.run("# Sujet")
    return pupil


def mark(session, tmp_path, pupil):
    session.command("docmanager:save")
    copy = session.folder / f"{pupil.lesson}.ipynb"
    [row] = corriger(copy, tmp_path / "notes", "--sujet", tmp_path / "d").values()
    return row["Note"], row["État"]


def test_a_mixed_notebook(session, tmp_path):
    pupil = begin(session, tmp_path, DATA / "tp-mixte.ipynb")
    expect(pupil.rewrite("def couleur", GAP, "    return grille[i][j + 1]")).to_contain_text("✓")
    expect(pupil.run("def total")).to_contain_text("total n'est pas encore écrite")
    output = pupil.rewrite("def total", GAP, "    return len(plateau)")
    expect(output).to_contain_text("total([[1, 1], [0, 1]]) vaut 2, au lieu de 3")
    expect(
        pupil.rewrite("def total", "return", "    return sum(sum(plateau, []))")
    ).to_contain_text("✓")
    pupil.rewrite("class Case", GAP, "        self.allumee = allumee")
    expect(pupil.run("c = Case")).to_contain_text("c.allumee vaut True")
    pupil.rewrite("class Case", GAP, "        self.allumee ^= True")
    expect(pupil.run("c = Case")).to_contain_text("✓")
    expect(pupil.rewrite("def dessiner", GAP, "    print(plateau)")).to_contain_text("Obtenu")
    pupil.rewrite("def double", GAP, "    return 4")
    expect(pupil.run("assert double")).to_contain_text("d'autres tests seront faits")
    pupil.answer(1, clicks=1)
    assert mark(session, tmp_path, pupil) == ("10", "à vérifier : Question 1 reste à noter")


def test_a_notebook_for_nbgrader(session, tmp_path):
    pupil = begin(session, tmp_path, written(tmp_path, NBGRADER))
    pupil.rewrite("def rue_vide", GAP, "    return [0] * n")
    pupil.run_above("peupler(3)")
    expect(session.output("Les longueurs")).to_contain_text("✓")
    expect(session.output("rue_vide(0)")).to_contain_text("il fallait refuser 0")
    pupil.rewrite("# Réponse 2", GAP, "miroir = reversed")
    assert mark(session, tmp_path, pupil) == ("4", "à vérifier : Question 2 reste à noter")
