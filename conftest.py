"""What every test process shares, and how nbval runs the notebooks."""

import os
import sys
import tempfile

import pytest
from nbval import plugin

# Container images often forbid bytecode, and each kernel would then compile matplotlib anew.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item):
    """In a corrigé, a failed check or animation is an error. Its kernel inherits this."""
    os.environ["CELLSIM_STRICT"] = "1" if item.path.parent.name == "corriges" else ""


def pytest_configure(config):
    """Some lessons write a file beside themselves: each kernel starts in an empty folder."""
    scratch = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
    config.add_cleanup(scratch.cleanup)
    start = plugin.RunningKernel

    def start_elsewhere(name, cwd, **options):
        return start(name, cwd=tempfile.mkdtemp(dir=scratch.name), **options)

    plugin.RunningKernel = start_elsewhere
