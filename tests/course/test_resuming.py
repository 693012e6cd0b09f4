"""Which failures cancel the cells that wait, in a real kernel asked as JupyterLab asks it."""

from itertools import islice

import pytest
from jupyter_client.manager import start_new_kernel

IMPORTS = "from cellsim_lessons import verifier"
STOP = "raise KeyboardInterrupt"


@pytest.fixture
def replies():
    """Sends (id, source) pairs all at once, and returns the status of each."""
    manager, client = start_new_kernel(
        startup_timeout=180, extra_arguments=["--IPKernelApp.extra_extensions=cellsim_lessons"]
    )

    def replies(*cells):
        for cell_id, source in cells:
            code = f"import time; time.sleep(0.2)\n{source}"
            content = {"code": code, "silent": False, "stop_on_error": True}
            about = {"cellId": cell_id} if cell_id else {}
            client.shell_channel.send(
                client.session.msg("execute_request", content, metadata=about)
            )
        # A kernel that was slow to start also answers each time that it was asked if it is ready.
        messages = iter(lambda: client.get_shell_msg(timeout=180), None)
        executed = (one for one in messages if one["msg_type"] == "execute_reply")
        return [one["content"]["status"] for one in islice(executed, len(cells))]

    yield replies
    client.stop_channels()
    manager.shutdown_kernel(now=True)


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        ([("cellule-2", IMPORTS), ("a", "1 / 0"), ("b", STOP), ("c", STOP)], "ok ok ok ok ok"),
        ([("cellule-2", IMPORTS), ("a", STOP), ("a", STOP)], "ok ok error aborted"),
        ([("cellule-2", "from cellsim_lessons import inconnu")], "error aborted"),
        ([("a", IMPORTS), ("b", "1 / 0")], "ok error aborted"),
        ([("cellule-2", IMPORTS), (None, "1 / 0")], "ok error aborted"),
    ],
    ids=["a lesson", "a cell stopped twice", "no imports", "another notebook", "a tool"],
)
def test_only_a_lesson_that_has_begun_goes_on(replies, cells, expected):
    assert replies(*cells, ("last", "pass")) == expected.split()
