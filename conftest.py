"""Under nbval, a check that fails in a corrigé is an error."""

import os

import pytest


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item):
    # Before the set-up in which nbval starts the notebook's kernel, which inherits this.
    os.environ["CELLSIM_STRICT"] = "1" if item.path.parent.name == "corriges" else ""
