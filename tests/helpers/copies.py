"""Pupils' copies made to order, and `cellsim corriger` run on them."""

import csv
import io
import json
import re
import zipfile

from cellsim_lessons.__main__ import main
from cellsim_lessons.course import COURSE

LESSON = "02-les-voisins"
EXERCISES = ["dans_la_grille", "voisines", "ressemblance", "est_heureux", "cases_convenables"]


class Copy:
    """A notebook being edited. Each change returns the copy, so that changes chain."""

    def __init__(self, content):
        self.notebook = json.loads(content)
        self.cells = self.notebook["cells"]
        for cell in self.cells:
            cell["source"] = "".join(cell["source"])

    def place(self, start):
        return next(k for k, cell in enumerate(self.cells) if cell["source"].startswith(start))

    def source(self, start):
        return self.cells[self.place(start)]["source"]

    def write(self, start, *sources):
        """Replace the cell that opens with `start` by these code cells."""
        k = self.place(start)
        self.cells[k : k + 1] = map(code, sources)
        return self

    def before(self, start, *sources):
        return self.write(start, *sources, self.source(start))

    def append(self, *sources):
        self.cells += map(code, sources)
        return self

    def named(self, name):
        return self.write("NOM =", f"NOM = {name!r}")

    def each(self, change):
        self.cells[:] = change(self.cells)
        return self

    def stripped(self):
        self.notebook["metadata"] = {}
        return self.each(lambda cells: [{k: c[k] for k in ("cell_type", "source")} for c in cells])

    def __bytes__(self):
        return json.dumps(self.notebook, ensure_ascii=False, indent=1).encode()


def code(source):
    return {"cell_type": "code", "source": source, "metadata": {}, "outputs": []}


def solved(lesson=LESSON):
    return Copy((COURSE.corrige(lesson)).read_bytes())


def untouched(lesson=LESSON):
    return Copy((COURSE.folder / f"{lesson}.ipynb").read_bytes())


def save(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(bytes(content))
    return folder


def distribuer(folder, *options):
    """The pupils' files."""
    assert main(["distribuer", str(folder), *map(str, options)]) == 0
    with zipfile.ZipFile(folder / "eleves.zip") as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def corriger(copies, output, *options):
    """The rows of notes.csv, by file."""
    assert main(["corriger", str(copies), "--sortie", str(output), *map(str, options)]) == 0
    with (output / "notes.csv").open(encoding="utf-8-sig", newline="") as file:
        return {row["Fichier"]: row for row in csv.DictReader(file, delimiter=";")}


def marked(folder, files, *options):
    return corriger(save(folder / "copies", files), folder / "notes", *options)


def text_of(page):
    """What a page says, without its tags."""
    body = page.read_text(encoding="utf-8").partition("<body>")[2]
    return " ".join(re.sub(r"<[^>]*>", "", re.sub(r"</t[dh]>", " ", body)).split())


def zipped(files):
    """Names given as bytes are stored as they are, without the UTF-8 flag."""
    content, raw = io.BytesIO(), {}
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for rank, (name, data) in enumerate(files.items()):
            if isinstance(name, bytes):
                placeholder = f"~{rank}~".ljust(len(name), "~")
                raw[placeholder], name = name, placeholder
            archive.writestr(name, bytes(data))
    data = content.getvalue()
    for placeholder, name in raw.items():
        data = data.replace(placeholder.encode(), name)
    return data


def from_zip(folder, files):
    return corriger(save(folder, {"classe.zip": zipped(files)}) / "classe.zip", folder / "notes")


def refusal(capsys, *arguments):
    assert main(["corriger", *map(str, arguments)]) == 2
    return capsys.readouterr().err


def only(*names):
    copy = untouched()
    for name in names:
        copy.write(f"def {name}", solved().source(f"def {name}"))
    return copy
