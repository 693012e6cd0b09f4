"""Moodle's grading worksheet, and its zip of feedback files.

Moodle finds the worksheet's columns by their headings, in the teacher's language, so the rows go
back under the same headings. It stores any comment that differs from its own, an empty one too.
"""

import csv
import io
import re
from collections.abc import Iterator, Mapping
from html import escape

from .book import Listed
from .names import tidy
from .spreadsheet import Rows, heading

_HEADINGS = {
    "id": ("identifiant", "identifier"),
    "name": ("nomcomplet", "fullname"),
    "email": ("adressedecourriel", "emailaddress"),
    "group": ("groupe", "group"),
    "grade": ("note", "grade"),
    "top": ("notemaximale", "maximumgrade"),
    "comment": ("feedbackparcommentaires", "feedbackcomments"),
}
_PARTICIPANT = re.compile(r"\s*Participant\s*(\d+)\s*")
_FORMULA = re.compile(r"\s*[-=+@]\s*\S")  # a lone « - » is Moodle's word for no date
_TOP = re.compile(r"\s*(\d+)(?:([.,])(\d+))?\s*")


def worksheet_in(rows: Rows) -> Rows:
    """The headings and the participants' rows, all of one length. Empty for any other table."""
    for k, head in enumerate(rows[:30]):
        if {"id", "grade"} <= (columns := _columns(head)).keys():
            width = max(k for k, cell in enumerate(head) if cell) + 1
            table = [(row + [""] * width)[:width] for row in rows[k:]]
            if body := [row for row in table if _PARTICIPANT.fullmatch(row[columns["id"]])]:
                return [table[0], *body]
    return []


def anonymous(number: str) -> str:
    """Under anonymous marking, a participant's only name is the number."""
    return f"Participant {number}"


def participants(worksheet: Rows) -> list[Listed]:
    found = []
    for row in _records(worksheet):
        number = re.sub(r"\D", "", row["id"])
        name = tidy(row.get("name", "")) or anonymous(number)
        found.append(Listed(name, number, row.get("email", "").strip(), tidy(row.get("group", ""))))
    return found


def takes_marks(worksheet: Rows) -> bool:
    """An assignment graded on a scale of words has no maximum."""
    return all(_TOP.fullmatch(row.get("top", "")) for row in _records(worksheet))


def filled(
    worksheet: Rows, shares: Mapping[str, float], comments: Mapping[str, list[str]]
) -> Iterator[tuple[str, bytes]]:
    """The files to upload. Both mappings go by participant's number.

    A row with no comment of ours goes in a file that has no comment column, so as to erase none.
    """
    columns = _columns(worksheet[0])
    rows = {
        listed.number: _marked(row, columns, shares[listed.number], comments.get(listed.number, []))
        for row, listed in zip(worksheet[1:], participants(worksheet), strict=True)
        if listed.number in shares
    }
    is_whole = bool(comments) and comments.keys() == rows.keys()
    yield (
        "notes",
        _csv([worksheet[0], *rows.values()], None if is_whole else columns.get("comment")),
    )
    if comments and not is_whole and "comment" in columns:
        yield "commentaires", _csv([worksheet[0], *(rows[number] for number in comments)])


def _marked(
    row: list[str], columns: dict[str, int], share: float, comments: list[str]
) -> list[str]:
    row = [f"'{cell}" if _FORMULA.match(cell) else cell for cell in row]  # a pupil's online text
    row[columns["grade"]] = ""
    if top := _TOP.fullmatch(row[columns["top"]] if "top" in columns else ""):
        # In English, Moodle would read « 12,5 » as 12. It reads a point in any language.
        grade = share * float(f"{top[1]}.{top[3] or 0}")
        row[columns["grade"]] = f"{grade:.2f}".replace(".", top[2] or ".")
    if "comment" in columns:  # Moodle shows it as HTML
        lines = (escape(line, quote=False).replace("\n", "<br>") for line in comments)
        row[columns["comment"]] = "".join(f"<p>{line}</p>" for line in lines)
    return row


def _csv(rows: Rows, without: int | None = None) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows([cell for k, cell in enumerate(row) if k != without] for row in rows)
    return text.getvalue().encode("utf-8-sig", "replace")


def feedback_folder(listed: Listed) -> str:
    """Moodle splits it at `_` and wants the number second. Moodle 4.0 needs the last `_`."""
    name = re.sub(r'[_/\\:*?"<>|]', " ", listed.name).strip(" .~") or "Participant"
    return f"{name}_{listed.number}_assignsubmission_file_"


def _columns(head: list[str]) -> dict[str, int]:
    keys = [*map(heading, head)]
    return {
        role: keys.index(key) for role, known in _HEADINGS.items() for key in known if key in keys
    }


def _records(worksheet: Rows) -> list[dict[str, str]]:
    columns = _columns(worksheet[0] if worksheet else [])
    return [{role: row[k] for role, k in columns.items()} for row in worksheet[1:]]
