"""One JupyterLab and one Chromium for all the tests in a row that ask for `session`."""

import tempfile
from contextlib import ExitStack
from urllib.parse import urlsplit

import pytest
from browser import PATIENCE, jupyterlab, require_chromium
from playwright.sync_api import expect

expect.set_options(timeout=PATIENCE * 1000)


class SharedLab(ExitStack):
    _session = None

    def session(self):
        if not self._session:
            folder = tempfile.TemporaryDirectory(" leçons de l'été", ignore_cleanup_errors=True)
            self._session = self.enter_context(jupyterlab(self.enter_context(folder)))
        return self._session

    def close(self):
        self._session = None
        super().close()


SHARED = SharedLab()


@pytest.fixture(scope="session")
def shared_lab():
    require_chromium()
    yield SHARED
    SHARED.close()


@pytest.fixture
def session(shared_lab):
    """JupyterLab on the untouched lessons, with no notebook open.

    No test may reach beyond the local server, nor leave an error of ours in the browser.
    """
    session = shared_lab.session()
    session.reset()
    yield session
    addresses = [urlsplit(url) for url in session.requests]
    errors = [error for error in session.errors if "blob:" in error]
    session.requests.clear()
    session.errors.clear()
    inline = ("attachment", "blob", "data")
    hosts = {address.netloc for address in addresses if address.scheme not in inline}
    assert hosts <= {urlsplit(session.url).netloc}
    assert not errors


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """A failure may leave the page in any state: the next test gets a new one."""
    report = yield
    if report.failed:
        SHARED.close()
    return report


def pytest_runtest_teardown(nextitem):
    """Playwright holds the thread's event loop, which another kind of test may need."""
    if "shared_lab" not in getattr(nextitem, "fixturenames", ()):
        SHARED.close()
