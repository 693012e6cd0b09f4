"""The launcher's kernel, in JupyterLab."""

from listener import ALL_ENCRYPTED, GREETINGS, needs_encryption
from playwright.sync_api import expect


@needs_encryption
def test_cells_run_in_an_encrypted_kernel_and_again_after_a_restart(session):
    session.new(GREETINGS)
    expect(session.run(0)).to_contain_text(" ".join(ALL_ENCRYPTED))
    session.kernel("restart")
    session.write(0, GREETINGS.replace("print(", "print(6 * 7, "))
    expect(session.run(0)).to_contain_text(" ".join(["42", *ALL_ENCRYPTED]))
