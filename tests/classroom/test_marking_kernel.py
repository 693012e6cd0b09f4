"""Marks, held to what `verifier` says of the same cells in a real kernel."""

import os
import re

import pytest
from jupyter_client.manager import start_new_kernel
from replays import IMPORT, SEEDED, mark, seeded_copy

COPIES = int(os.environ.get("CELLSIM_COPIES", 16))
RESET = "%reset -f\nget_ipython().compile.reset_compiler_flags()"


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    """What a cell shows, and whether it ran to its end."""
    environment = {k: v for k, v in os.environ.items() if k != "CELLSIM_STRICT"}
    manager, client = start_new_kernel(cwd=str(tmp_path_factory.mktemp("noyau")), env=environment)

    def execute(source):
        shown = []
        reply = client.execute_interactive(
            source,
            allow_stdin=False,
            stop_on_error=False,
            timeout=120,
            output_hook=lambda m: shown.append(m["content"].get("data", {}).get("text/plain", "")),
        )
        return "\n".join(shown), reply["content"]["status"] == "ok"

    yield execute
    client.stop_channels()
    manager.shutdown_kernel(now=True)


@pytest.mark.parametrize("copies", [3, pytest.param(COPIES, marks=pytest.mark.slow)])
def test_the_mark_is_what_verifier_said(run, copies):
    agreed = {True: 0, False: 0}
    for seed in range(copies):
        cells = seeded_copy(seed)
        run(RESET)
        ending = [f"{IMPORT}\nverifier({name!r})" for name in SEEDED]
        outputs, ends = zip(*map(run, cells + ending), strict=True)
        shown = "\n".join(outputs)
        right = set(re.findall(r"✓ (\w+) est juste", shown))
        # The forgiving replay may then do better than the kernel.
        had_accident = not all(ends) or "NameError" in shown
        for exercise in mark(cells, *SEEDED).exercises:
            if exercise.name in right or not had_accident:
                assert exercise.passed == (exercise.name in right), (seed, exercise.name, cells)
                agreed[exercise.passed] += 1
    assert min(agreed.values()) >= copies / 4, agreed
