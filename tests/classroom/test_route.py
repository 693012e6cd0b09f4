"""The guide's six-week route, for a messy class of 35, through the `cellsim` that is on the PATH.

Every mark is worked out here, as its copy is made. LibreOffice saves the workbook between runs.
"""

import json
import random
import shutil
import subprocess
import zipfile
from itertools import product

import pytest
from copies import Copy, save, text_of, zipped
from marks import (
    account,
    needs_libreoffice,
    saved_by_libreoffice,
    table,
    type_in,
    worksheet,
)

from cellsim_lessons.common.french import number

FIRST = ["Ana", "Éloi", "Inès", "Loïc", "Maël", "Noé", "Zoé"]
CLASS = [" ".join(name) for name in product(FIRST, ["Roy", "Le Gall", "Py", "Li", "Oz"])]
L2, DM, TEST, L7 = "02-les-voisins", "DM 1", "Contrôle Schelling", "07-jeu-de-la-vie"
# One mistake in two styles, and another: each counts empty cells, or only the green agents.
EMPTY = [
    "return sum(g[a][b] != g[i][j] for a, b in voisines(g, i, j))",
    "return len([c for c in voisines(g, i, j) if not g[c[0]][c[1]] == g[i][j]])",
]
GREEN = ["return [g[a][b] for a, b in voisines(g, i, j)].count(2)"]

pytestmark = [pytest.mark.slow, needs_libreoffice]


class Route:
    def __init__(self, folder):
        self.folder, self.output, self.draw = folder, folder / "notes", random.Random(6)
        self.sheets, self.marks = {}, {}

    def run(self, *words):
        command = [shutil.which("cellsim"), *map(str, words)]
        done = subprocess.run(command, cwd=self.folder, capture_output=True, encoding="utf-8")
        assert done.returncode == 0, done.stderr

    def hand_out(self, folder, *options):
        self.run("distribuer", folder, *options, "--sans-figures")
        folder = self.folder / folder
        with zipfile.ZipFile(folder / "eleves.zip") as archive:
            for sheet in json.loads((folder / "sujet.json").read_bytes())["sujets"]:
                [file] = (
                    n for n in archive.namelist() if sheet["titre"] in archive.read(n).decode()
                )
                corrige = Copy((folder / "corriges" / file).read_bytes())
                self.sheets[sheet["nom"]] = sheet, archive.read(file), corrige

    def work(self, subject, name, skill=0.7):
        """A copy, and its mark."""
        sheet, blank, corrige = self.sheets[subject]
        copy, earned = Copy(blank).named(name), 0
        for rank, exercise in enumerate(sheet["exercices"] if skill else ()):
            start = f"def {exercise['nom']}("
            if not rank or self.draw.random() < skill:
                copy.write(start, corrige.source(start))
                earned += exercise["points"]
            elif self.draw.random() < 0.5:
                copy.write(start, f"{start}*tout):\n    return 'faux'")
        weights = [*(e for e in sheet["exercices"] if not e["bonus"]), *sheet.get("questions", ())]
        return copy, min(20, 20 * earned / sum(one["points"] for one in weights))

    def uploads(self, subject, assignment, absent):
        """Each pupil's file, but for the `absent`. Pupils 0 and 1 work as a pair."""
        files, marks = {}, self.marks.setdefault(subject, {})
        for k, name in enumerate(CLASS):
            if k not in (1, *absent):
                signature = f"{name} et {CLASS[1]}" if k == 0 else name
                files[account(name, assignment + k)], marks[name] = self.work(subject, signature)
        marks[CLASS[1]] = marks[CLASS[0]]
        return files

    def mark(self, files, *options):
        save(self.folder, {"copies.zip": zipped(files)})
        self.run("corriger", "copies.zip", "--sortie", "notes", *options)
        self.check()

    def form(self, assignment):
        return "--classe", worksheet(self.folder / "form.csv", dict(enumerate(CLASS, assignment)))

    def check(self):
        head, *rows = table(self.output / "classe.csv")
        assert head[1:] == list(self.marks)
        assert rows == [
            [
                name,
                *(number(round(m[name], 2)) if name in m else "Abs" for m in self.marks.values()),
            ]
            for name in CLASS
        ]


def test_every_mark_is_the_one_worked_out_beforehand(tmp_path):
    route = Route(tmp_path)
    output, marks = route.output, route.marks
    route.hand_out("premiere", "--lecons", "00", "01", "02", "03", "13", "07", "projet")
    route.hand_out("dm1", "--exercices", "table_du_bonheur", "ressemblance_moyenne", "--titre", DM)
    route.hand_out("controle1", "--controle", "--exercices", "controle-schelling")
    save(tmp_path, {"liste.csv": "\n".join(["Élève", *CLASS]).encode("cp1252")})

    files = route.uploads(L2, 100, absent=[2, 3, 4])
    files[account(CLASS[4], 104, "a.pdf")] = b"%PDF"
    save(tmp_path, {"copies.zip": zipped(files)})
    options = "--classe", "liste.csv", *route.form(100), "--sujet", "premiere/sujet.json"
    route.run("corriger", "copies.zip", "--sortie", "notes", *options)
    type_in(output, "Copies", {"Élève": CLASS[4]}, {"Note": "13,5"})
    type_in(output, "Copies", {"Élève": CLASS[5]}, {"Note": 7, "Appréciation": "Entre nous."})
    type_in(output, "Copies", {"Élève": f"{CLASS[0]} et {CLASS[1]}"}, {"Note": 12})
    marks[L2] |= {CLASS[4]: 13.5, CLASS[5]: 7, CLASS[0]: 12, CLASS[1]: 12}
    saved_by_libreoffice(output)

    # A late copy, a second version, a blank one, and a partner's own.
    late = {
        f"{k}.ipynb": route.work(L2, CLASS[k], skill)
        for k, skill in ((2, 1), (6, 0.1), (7, 0), (1, 1))
    }
    marks[L2] |= {CLASS[k]: late[f"{k}.ipynb"][1] for k in (2, 6)}
    route.mark({name: copy for name, (copy, _) in late.items()}, "--ajouter")
    exported = (output / f"moodle/{L2}-notes.csv").read_bytes()

    files = route.uploads(DM, 200, absent=[8, 9])
    files[account(CLASS[8], 208)] = route.work(L2, CLASS[8], 0.1)[0]
    route.mark(files, "--ajouter", "--sujet", "dm1/sujet.json", *route.form(200))
    saved_by_libreoffice(output)

    files = route.uploads(TEST, 300, absent=range(10, 20))
    for k, body in zip(range(10, 19), [*EMPTY * 3, *GREEN * 3], strict=True):
        copy = route.work(TEST, CLASS[k], 0)[0]
        files[account(CLASS[k], 300 + k)] = copy.write(
            "def voisins_d", f"def voisins_differents(g, i, j):\n    {body}"
        )
        marks[TEST][CLASS[k]] = 0
    route.mark(files, "--ajouter", "--sujet", "controle1/sujet.json", *route.form(300))
    for members, points in ((CLASS[10:16], 3), (CLASS[16:19], 1.5)):
        type_in(output, "Erreurs", {"Élèves": ", ".join(members)}, {"Points": points})
        marks[TEST] |= dict.fromkeys(members, points)
    saved_by_libreoffice(output)
    route.run("publier", "notes")
    route.check()
    marks[TEST][CLASS[19]] = 3
    route.mark(
        {account(CLASS[19], 319): Copy(bytes(files[account(CLASS[11], 311)])).named("")},
        "--ajouter",
    )

    files = route.uploads(L7, 400, absent=[20])
    for k, skill in ((3, 0), (21, 0), (22, 0.1)):
        folder = {s: route.work(s, CLASS[k], skill)[0] for s in ("00-bienvenue", "01-la-ville", L2)}
        folder[L7] = files.pop(account(CLASS[k], 400 + k))
        files[account(CLASS[k], 400 + k, "tout.zip")] = zipped(
            {f"mes-lecons/{s}.ipynb": c for s, c in folder.items()}
        )
    route.mark(files, "--ajouter", "--sujet", "premiere/sujet.json", *route.form(400))
    type_in(output, "Copies", {"Élève": CLASS[23], "Sujet": L7}, {"Note": 1})
    marks[L7][CLASS[23]] = 1
    saved_by_libreoffice(output)
    route.run("publier", "notes")
    route.check()
    assert (output / f"moodle/{L2}-notes.csv").read_bytes() == exported
    told = [page.name for page in output.glob("eleves/*") if "Entre nous." in text_of(page)]
    assert told == [f"eloi-roy-{L2}.html"]
