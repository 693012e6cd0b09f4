"""Capytale's export: a file per account, the activity's annexes, and a report with the names."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence

from ...common.text import decoded
from . import names
from .book import digest
from .collect import File
from .places import Parts, Place

_REPORT = re.compile(r"rapport(\(\d+\))?\.txt")
_OPENING = "Archive créée le"
_LINE = re.compile(r"(?m)^\d+/\d+ (?:: )?(.+?) \((.*?)\) : ")


def accounts(files: Sequence[File]) -> dict[Parts, Place | None]:
    """For each file of an export, its account, or None for an annex."""
    found: dict[Parts, Place | None] = {}
    for report in (file for file in files if _REPORT.fullmatch(file.parts[-1])):
        text, folder = decoded(report.start()), report.parts[:-1]
        beside = {file.parts[-1] for file in files if file.parts[:-1] == folder}
        if text.startswith(_OPENING) and (owned := dict(_owned(text, folder, beside))):
            # Any other notebook may be a late copy that the teacher has put there.
            found |= {(*folder, name): None for name in beside if not name.endswith(".ipynb")}
            found |= owned
    return found


def _owned(report: str, folder: Parts, beside: set[str]) -> Iterator[tuple[Parts, Place]]:
    """The report's lines are in the order in which namesakes' files were numbered."""
    people = [(names.tidy(name), group) for name, group in _LINE.findall(report)]
    met: Counter[str] = Counter()
    for name, group in people:
        for stem in _stems(name):
            file = f"{stem}({met[stem]}).ipynb" if met[stem] else f"{stem}.ipynb"
            if file in beside:
                met[stem] += 1
                twins = [other for one, other in people if names.same(name, one)]
                number = f"({group})" if len(twins) > 1 else ""
                if twins.count(group) > 1:  # another export may list them in another order
                    number = f"{file} {digest(report)}"
                yield (*folder, file), Place(name, "account", True, number, "/".join(folder))
                beside = beside - {file}
                break


def _stems(name: str) -> Iterator[str]:
    """Files are named `last_first`, and the report does not say where one ends."""
    words = name.split()
    cuts = [(" ".join(words[:k]), " ".join(words[k:])) for k in range(len(words) + 1)]
    for last, first in [*cuts, *((b, a) for a, b in cuts)]:
        text = unicodedata.normalize("NFKD", f"{last}_{first}").lower().replace(" ", "-")
        yield re.sub("-+", "-", re.sub(r"(?a)[^\w-]", "", text))
