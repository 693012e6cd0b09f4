"""The kernel in which `distribuer` draws the figures."""

from listener import ALL_ENCRYPTED, GREETINGS, needs_encryption
from replays import notebook

from cellsim_lessons.classroom.handout.printable import executed
from cellsim_lessons.tutor.notebook.reading import read_notebook


@needs_encryption
def test_it_is_encrypted_and_has_nothing_to_warn_of(capfd):
    [cell] = executed(read_notebook(notebook([GREETINGS])), {}).cells
    assert "".join(output.text for output in cell.outputs).split() == ALL_ENCRYPTED
    assert capfd.readouterr().err == ""
