"""The two CSV tables, for a spreadsheet set to French."""

from collections.abc import Sequence

from ...common.french import number
from .results import Standing

Field = str | float | None
ABSENT = "Abs"


def by_file(standing: Standing) -> bytes:
    subjects = sorted(standing.scale, key=lambda key: standing.book.subjects[key].name)
    questions = [question for subject in subjects for question in standing.scale[subject]]
    # Open questions come last, so that giving one a weight moves no column.
    questions = sorted((q for q in questions if q.is_graded), key=lambda q: q.is_open)
    names = dict.fromkeys(question.name for question in questions)
    rows: list[list[Field]] = [["Fichier", "Élève", "Leçon", "État", "Note", *names]]
    for result in standing.results:
        earned = {
            line.question.name: line.earned
            for line in result.lines
            if line.question.is_graded and not line.waits
        }
        subject = "" if result.mark is None else result.subject
        start: list[Field] = [result.copy.file, result.name, subject, result.state, result.mark]
        rows.append(start + [earned.get(name) for name in names])
    return _csv(rows)


def by_pupil(standing: Standing) -> bytes:
    rows: list[list[Field]] = [
        ["Élève", *(standing.book.subjects[s].name for s in standing.subjects)]
    ]
    for pupil in standing.pupils:
        marks = (result.mark if result else ABSENT for result in standing.results_of(pupil))
        rows.append([standing.name(pupil), *marks])
    return _csv(rows)


def _csv(rows: Sequence[Sequence[Field]]) -> bytes:
    text = "".join(";".join(map(_field, row)) + "\r\n" for row in rows)
    return text.encode("utf-8-sig", "replace")  # Excel needs the byte order mark to read UTF-8


def _field(value: Field) -> str:
    """Commas are quoted too, which `csv` would not do: LibreOffice may split on them as well."""
    text = value if isinstance(value, str) else "" if value is None else number(value)
    text = "".join(letter if letter.isprintable() else " " for letter in text)
    if text.lstrip().startswith(("=", "+", "-", "@")):
        text = f"'{text}"
    return '"{}"'.format(text.replace('"', '""')) if set(text) & set(',;"') else text
