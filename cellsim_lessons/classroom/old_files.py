"""What it takes to read the notebooks and results that earlier releases left with users."""

import re
from pathlib import Path

from ..tutor.notebook.document import Notebook
from .page import is_signed

# Release 1.0.0 put this in the cell of each open question.
BLANK_ANSWER = re.compile(r"\*?Double-cliquez ici pour répondre\.\*?")
# It gave each check a cell of its own, with this tag.
CHECK_TAG = "verification"
# Its lessons bear no stamp. These are their fingerprints.
_FINGERPRINTS = {
    *("b99f9c7b8dc9518b", "824c3155e1460dd7", "6eebbb8374dad99b", "7f578b9578903cee"),
    *("9495e0be27781e28", "3c6a2e5ef9413080", "0882f8c26136cc20", "3ea6f7e40ce59e26"),
    *("79855154e38410ee", "d1e311bef8e07512", "fa8ce60583069528", "918eb0b4a205def9"),
    *("716e946a4b034556", "48a60323a09a3f21", "12bb683077a55907"),
}


def stamp_of(notebook: Notebook, fingerprint: str) -> str:
    """Lessons of 1.0.0 bear no stamp, so this makes one up. Any other notebook gets none."""
    if fingerprint in _FINGERPRINTS:
        return fingerprint
    return "1.0.0" if any(CHECK_TAG in cell.tags for cell in notebook.cells) else ""


def shows_a_pass(outputs: str, exercise: str) -> bool:
    """Up to 1.1.0, a right verdict left only its sentence in a saved notebook."""
    return bool(re.search(rf"✓\s(?:<code>|`)?{exercise}(?:</code>|`)?\sest juste", outputs))


def results_in(folder: Path) -> list[str]:
    """Release 1.0.0 kept no list of the pages that it wrote, but its report links to them."""
    report = folder / "rapport.html"
    if not report.is_file() or not is_signed(content := report.read_bytes()):
        return []
    links = re.findall(r'href="(eleves/[\w-]+\.html)"', content.decode(errors="replace"))
    return [report.name, *links]
