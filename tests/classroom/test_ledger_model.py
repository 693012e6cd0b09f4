"""Any sequence of commands and edits gives the marks and comments of a plain model."""

import random
import re
from collections import defaultdict
from dataclasses import dataclass
from itertools import count

import pytest
from copies import text_of
from marks import contents, rows_of
from term import DM, L0, L2, L7, PUPILS, Teacher, exercises, notebook, upload
from term import told_verdicts as told_verdicts

from cellsim_lessons.classroom import sheets
from cellsim_lessons.common.french import number
from cellsim_lessons.course import COURSE

SUBJECTS = [L2, L7, DM]


@dataclass(eq=False)
class File:
    path: str
    subject: str
    verdicts: str
    owners: list
    run: int
    stray: bool = False
    kept: int = 0  # when « oui » was typed, or -1 for « non »
    attributed: bool = False

    @property
    def worked(self):
        return bool(self.verdicts.strip("-"))


def weights(subject):
    """Each exercise's points, and what the mark is out of."""
    if subject == DM:
        return [1, 1], 2
    set_ = sheets.lessons(COURSE)[subject].assignments
    return [one.points for one in set_], sum(one.points for one in set_ if not one.bonus)


class Model:
    def __init__(self):
        self.files, self.counted = [], {}
        self.typed = defaultdict(dict)  # by (subject, holder, question), then by column

    def elect(self, subject, pupil, among=None):
        if among and (subject, pupil) in self.counted:
            self.adopt(self.counted[subject, pupil])
        present = self.counted.pop((subject, pupil), None)
        rivals = [f for f in self.files if f.subject == subject and pupil in f.owners]
        rivals = [f for f in rivals if f.kept > 0 or not (f.kept or f.stray)]
        if among is not None:
            rivals = [f for f in rivals if f in among or f is present]
        if rivals:
            self.counted[subject, pupil] = max(
                rivals,
                key=lambda f: (f.kept, f.worked, f.attributed or f.owners[0] == pupil, f.run),
            )

    def hand_in(self, files):
        self.files += files
        for subject, pupil in {(f.subject, pupil) for f in files for pupil in f.owners}:
            self.elect(subject, pupil, files)

    def choose(self, file, **choice):
        former = file.owners
        vars(file).update(choice)
        for pupil in {*former, *file.owners}:
            self.elect(file.subject, pupil)

    def adopt(self, file):
        """What was typed on a discarded file that now counts becomes its pupils'."""
        pupils = [pupil for (_, pupil), counted in self.counted.items() if counted is file]
        for question in ["", *exercises(file.subject)] if pupils else ():
            cells = self.typed.pop((file.subject, file, question), {})
            for pupil in pupils:
                self.typed[file.subject, pupil, question] |= {
                    c: v for c, v in cells.items() if v is not None
                }

    def write(self, file, pupils, question, cells):
        self.adopt(file)
        for holder in pupils or [file]:
            self.typed[file.subject, holder, question] |= cells

    def said(self, subject, pupil, question, column):
        """What was typed on the file wins over the pupil's, and that over the group's."""
        file = self.counted[subject, pupil]
        group = file.verdicts[exercises(subject).index(question)] if question else None
        found = (self.typed[subject, one, question].get(column) for one in (file, pupil, group))
        return next((value for value in found if value is not None), None)

    def mark(self, subject, pupil):
        if (fixed := self.said(subject, pupil, "", "points")) is not None:
            return fixed
        earned, (worth, out_of) = 0, weights(subject)
        for k, name in enumerate(exercises(subject)):
            given = self.said(subject, pupil, name, "points")
            is_right = self.counted[subject, pupil].verdicts[k] == "r"
            earned += worth[k] * is_right if given is None else given
        return round(min(20, 20 * earned / out_of), 2)

    def comments(self, subject, pupil):
        return {self.said(subject, pupil, q, "comment") for q in ["", *exercises(subject)]} - {None}


class Term:
    """Does the same random things to the product and to the model."""

    def __init__(self, folder, seed):
        self.teacher, self.model, self.draw = Teacher(folder), Model(), random.Random(seed)
        self.clock, self.batches = count(1), []

    def file(self, subject, pupil, assignment, run, worked=True, stray=False):
        letters = "rrxy-" if worked else "-"
        verdicts = "".join(self.draw.choice(letters) for _ in exercises(subject))
        path = upload(pupil, assignment, f"f{next(self.clock)}.ipynb")
        return File(path, subject, verdicts, [pupil], run, stray)

    def collect(self):
        """The class hands in, or one pupil does; one of them may send something else too."""
        subject, run = self.draw.choice(SUBJECTS), next(self.clock)
        assignment = SUBJECTS.index(subject) + 1
        senders = self.draw.sample(PUPILS, self.draw.choice([1, 4, 4]))
        files = [self.file(subject, p, assignment, run, self.draw.random() < 0.85) for p in senders]
        if self.draw.random() < 0.4:
            files[-1].owners.append(self.draw.choice([p for p in PUPILS if p != senders[-1]]))
        along = []
        if len(senders) > 1 and self.draw.random() < 0.7:
            other = self.draw.choice([one for one in SUBJECTS if one != subject])
            stray = self.file(other, senders[0], assignment, run, stray=True)
            stray.verdicts = "abcdefghij"[len(self.batches) % 10] + stray.verdicts[1:]
            if self.draw.random() < 0.5:
                files[0] = stray
            elif not any(f.verdicts == stray.verdicts for f in self.model.files):
                files.append(stray)
                along = [self.file(one, senders[0], assignment, run, False) for one in (L0, other)]
        batch = {
            f.path: notebook(f.subject, f.verdicts, " et ".join(f.owners), f.path)
            for f in files + along
        }
        others = {one: self.teacher.exports(one) for one in SUBJECTS if one != subject}
        self.teacher.mark(batch, *self.teacher.worksheet(assignment))
        assert others == {one: self.teacher.exports(one) for one in others}
        self.model.hand_in(files)
        self.batches.append(batch)

    def add_again(self):
        """An earlier export, under another folder's name, changes nothing."""
        before = self.teacher.states()
        batch = self.draw.choice(self.batches)
        self.teacher.mark({f"export (2)/{path}": batch[path] for path in reversed(batch)})
        assert self.teacher.states() == before

    def cells(self, row, columns, most, may_erase):
        """Types in one or both of the row's cells. Returns those that change, by two names."""
        time = next(self.clock)
        values = [most * (time % 17) / 16, f"mot{time}"]
        if may_erase and self.draw.random() < 0.3:
            values = [None, None]
        chosen = [k for k in self.draw.choice([[0], [1], [0, 1]]) if row[columns[k]] != values[k]]
        return {columns[k]: values[k] for k in chosen}, {
            ("points", "comment")[k]: values[k] for k in chosen
        }

    def grade(self, counted=None):
        """`counted` is what counted when the workbook was written, if it is stale."""
        sheet = self.draw.choice(["Détail", "Copies", "Erreurs"])
        if not (rows := rows_of(self.teacher.output, sheet)):
            return
        row = self.draw.choice(rows)
        columns = ("Note", "Appréciation") if sheet == "Copies" else ("Points", "Commentaire")
        typed, cells = self.cells(row, columns, row.get("Sur", 20), may_erase=not counted)
        if not typed:
            return
        self.teacher.type(sheet, {"Clé": row["Clé"]}, **typed)
        if sheet == "Erreurs":
            self.model.typed[row["Sujet"], row["Exemple"], row["Question"]].update(cells)
        elif sheet == "Détail":
            pupils = row["Élève"].split(" et ")
            file = (counted or self.model.counted)[row["Sujet"], pupils[0]]
            self.model.write(file, pupils, row["Question"], cells)
        else:
            pupils = row["Élève"].split(" et ") if row["Compte"] == "oui" else []
            self.model.write(self.named(row), pupils, "", cells)
        self.teacher.publish()

    def grade_a_stale_workbook(self):
        counted = dict(self.model.counted)
        self.teacher.put_aside()
        self.grade()
        self.collect()
        self.teacher.put_back()
        self.grade(counted)
        self.teacher.publish()

    def choose(self):
        """Half of the time with the workbook open, so that it is read a second time, stale."""
        row = self.draw.choice(rows_of(self.teacher.output, "Copies"))
        file, where = self.named(row), {"Clé": row["Clé"]}
        if self.draw.random() < 0.5:
            pupil = self.draw.choice([p for p in PUPILS if p not in file.owners])
            if any(
                (f.run, f.subject) == (file.run, file.subject) and pupil in f.owners
                for f in self.model.files
            ):
                return  # the model knows no order between the files of one run
            self.teacher.type("Copies", where, Attribuer_à=pupil)
            self.model.choose(file, owners=[pupil], attributed=True)
        else:
            is_kept = self.draw.random() < 0.5 if not file.kept else file.kept < 0
            self.teacher.type("Copies", where, Retenir="oui" if is_kept else "non")
            self.model.choose(file, kept=next(self.clock) if is_kept else -1)
        if self.draw.random() < 0.5:
            self.teacher.lock.touch()
            self.teacher.publish()
            self.teacher.lock.unlink()
        self.teacher.publish()

    def named(self, row):
        return next(file for file in self.model.files if file.path == row["Fichier"])

    def publish_twice(self):
        self.teacher.publish()
        before = contents(self.teacher.output)
        self.teacher.publish()
        assert contents(self.teacher.output) == before

    def check(self):
        marks, said = defaultdict(dict), {}
        for subject, pupil in self.model.counted:
            marks[subject][pupil] = number(self.model.mark(subject, pupil))
            said[subject, pupil] = self.model.comments(subject, pupil)
        assert self.teacher.marks() == marks
        shown = {}
        for text in map(text_of, self.teacher.output.glob("eleves/*.html")):
            if "n'est pas celle qui compte" not in text:
                [subject] = (
                    one
                    for one in SUBJECTS
                    if all(name in text for name in exercises(one)) and (one != DM or DM in text)
                )
                shown |= {
                    (subject, p): set(re.findall(r"mot\d+", text)) for p in PUPILS if p in text
                }
        assert shown == said


@pytest.mark.parametrize(
    "seed", [0, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(1, 24))]
)
def test_a_term_of_commands_and_edits(tmp_path, seed):
    term = Term(tmp_path, seed)
    steps = [term.collect, term.grade, term.choose, term.grade_a_stale_workbook]
    steps += [term.add_again, term.publish_twice]
    for step in [term.collect, *term.draw.choices(steps, [3, 5, 3, 1, 1, 1], k=20)]:
        step()
        term.check()
