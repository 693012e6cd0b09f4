"""A built site on a plain file server, and a pupil's browser on it: mouse and keyboard only."""

import copy
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from browser import PATIENCE, chromium
from playwright.sync_api import sync_playwright

# To a browser, unlike 127.0.0.1, this name of our server is no secure context.
SCHOOL = "lycee.test"


class _Files(SimpleHTTPRequestHandler):
    def log_message(self, *args):
        pass

    def copyfile(self, source, output):
        content = source.read()
        self.server.sent += len(content)
        output.write(content)


@contextmanager
def visited(site, host="127.0.0.1", **device):
    """`site` is served from a subfolder, as most hosts do, and with no special header."""
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(_Files, directory=site.parent))
    server.sent = 0
    threading.Thread(target=server.serve_forever, daemon=True).start()
    with server, sync_playwright() as playwright:
        # Workers escape Playwright's routes, so no name resolves either.
        rules = f"--host-resolver-rules=MAP {SCHOOL} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
        browser = playwright.chromium.launch(executable_path=chromium(), args=[rules])
        try:
            context = browser.new_context(**{"viewport": {"width": 1280, "height": 800}} | device)
            context.set_default_timeout(PATIENCE * 1000)
            yield Pupil(context, server, site.name, host)
        finally:
            browser.close()
            server.shutdown()


class Pupil:
    def __init__(self, context, server, folder, host="127.0.0.1"):
        root = f"http://{host}:{server.server_port}/"
        self.address, self.server, self.outside = f"{root}{folder}/", server, []

        def refuse(route):
            self.outside.append(route.request.url)
            route.abort()

        context.route(lambda url: url.startswith("http") and not url.startswith(root), refuse)
        self._open_tab(context)

    def _open_tab(self, context):
        self.page = context.new_page()
        self.page.on("dialog", lambda dialog: dialog.accept())
        self.notebook = self.page.locator(".jp-NotebookPanel:not(.lm-mod-hidden)")

    def in_another_tab(self):
        other = copy.copy(self)
        other._open_tab(self.page.context)
        return other

    def click(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()

    def arrive(self):
        self.page.goto(self.address)
        self.wait_for_notebook()

    def wait_for_notebook(self):
        self.notebook.locator(".jp-CodeCell").first.wait_for()
        self.page.locator("#jupyterlab-splash").wait_for(state="detached")

    def cell(self, start):
        """The first code cell whose text holds `start`. Cells are drawn as they come in sight."""
        editor = self.page.locator(".cm-content", has_text=start)
        found = self.notebook.locator(".jp-CodeCell", has=editor).first
        scroller = self.notebook.locator(".jp-WindowedPanel-outer")
        if not found.count():
            scroller.evaluate("box => box.scrollTo(0, 0)")
        for _ in range(5 * PATIENCE):
            if found.count():
                break
            scroller.evaluate("box => box.scrollBy(0, 400)")
            self.page.wait_for_timeout(200)
        index = found.get_attribute("data-windowed-list-index")
        return self.notebook.locator(f'.jp-Cell[data-windowed-list-index="{index}"]')

    def type(self, cell, source):
        """Clicks in a cell, and writes `source` over its text."""
        cell.locator(".cm-content").click()
        if source is not None:
            self.page.keyboard.press("ControlOrMeta+a")
            self.page.keyboard.insert_text(source)

    def run(self, cell, source=None):
        self.type(cell, source)
        prompt = cell.locator(".jp-InputPrompt")
        before = prompt.inner_text()
        self.page.keyboard.press("ControlOrMeta+Enter")
        self.page.wait_for_function(
            "([prompt, before]) => /\\d/.test(prompt.textContent) && prompt.textContent !== before",
            arg=[prompt.element_handle(), before],
        )
        return cell.locator(".jp-Cell-outputArea")

    def download(self):
        with self.page.expect_download() as download:
            self.page.get_by_role("button", name="Télécharger ma copie").click()
        return download.value.suggested_filename, download.value.path().read_bytes()

    def resume(self, name, content):
        with self.page.expect_file_chooser() as chooser:
            self.click("Reprendre ma copie")
        chooser.value.set_files({"name": name, "mimeType": "", "buffer": content})
        return self.acknowledge()

    def acknowledge(self):
        """Closes the page's dialog, and returns what it said."""
        text = self.page.locator(".cellsim-dialog").inner_text()
        self.click("D'accord")
        return text
