"""The real launcher and a headless Chromium, for tests, benchmarks and a look at a lesson.

    python tests/helpers/browser.py notebooks/corriges/02-les-voisins.ipynb SCREENSHOTS

runs a notebook from top to bottom and saves it as pictures, one a screenful.
"""

import os
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import nbformat
from playwright.sync_api import sync_playwright

PATIENCE = 180  # seconds: waits end on a condition, so only a failure lasts this long
OVERFLOWING = """lab => {
    const frame = lab.closest(".jp-WindowedPanel-outer").getBoundingClientRect();
    const parts = "button, input, select, canvas, .widget-label, .widget-readout, .cs-message, " +
        ".cs-readings, .cs-caption, .cs-time";
    return [...lab.querySelectorAll(parts)].filter((part) => {
        const box = part.getBoundingClientRect();
        const out = box.top < frame.top || box.bottom > frame.bottom || box.right > frame.right;
        return box.width && (out || part.scrollWidth > part.clientWidth + 1);
    }).map((part) => part.outerHTML);
}"""
_PANEL = "jupyterapp.shell.currentWidget"
_KERNEL = f"{_PANEL}?.sessionContext?.session?.kernel"


def chromium():
    names = ("chromium", "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, names)), None)


def require_chromium():
    """Skip the calling test where there is no browser, except in CI."""
    import pytest

    if not chromium():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("no Chromium on the PATH")


@contextmanager
def jupyterlab(folder, width=1280, height=720):
    """`cellsim cours folder`, and a browser tab on it, as a `Session`."""
    with (
        _server(Path(folder)) as (process, url, token),
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile,
        sync_playwright() as playwright,
    ):
        # Not a private window: there, Playwright's record of requests grows the tab by 48 kB
        # each time JupyterLab shows its hourglass icon, which looks like a leak.
        context = playwright.chromium.launch_persistent_context(
            profile, executable_path=chromium(), viewport={"width": width, "height": height}
        )
        try:
            context.set_default_timeout(PATIENCE * 1000)
            yield Session(context, Path(folder), url, token, process.pid)
        finally:
            context.close()


@contextmanager
def _server(folder):
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    token = secrets.token_hex(16)
    command = [sys.executable, "-m", "cellsim_lessons", "cours", str(folder), "--", "--no-browser"]
    command += ["--expose-app-in-browser", f"--port={port}", "--ServerApp.port_retries=0"]
    # Kernels must behave as they do for a pupil, not as they do under pytest.
    env = {name: value for name, value in os.environ.items() if not name.startswith("PYTEST")}
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as own:
        log = Path(own, "log")
        env |= {"JUPYTER_TOKEN": token, "JUPYTER_RUNTIME_DIR": own, "IPYTHONDIR": own}
        with log.open("wb") as file:
            process = subprocess.Popen(command, stdout=file, stderr=file, env=env)
        try:
            deadline = time.monotonic() + PATIENCE
            while not _listening(port):
                if process.poll() is not None or time.monotonic() > deadline:
                    raise RuntimeError(log.read_text(encoding="utf-8", errors="replace"))
                time.sleep(0.1)
            yield process, f"http://127.0.0.1:{port}", token
        finally:
            process.terminate()  # the server then shuts its kernels down
            with suppress(subprocess.TimeoutExpired):
                process.wait(20)
            process.kill()


def _listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


class Session:
    """One notebook at a time. A cell is given by its index, or by a piece of its source."""

    def __init__(self, context, folder, url, token, server_pid):
        self.context, self.folder, self.url, self.server_pid = context, folder, url, server_pid
        self._token = token
        self.requests = []  # every address that the browser asked for
        self.errors = []  # uncaught JavaScript errors
        context.on("request", lambda request: self.requests.append(request.url))
        self._files = {path: path.read_bytes() for path in folder.iterdir() if path.is_file()}
        self.new_tab()
        self._viewport = self.page.viewport_size

    def reset(self):
        """As it started, but with no notebook open."""
        self.close_all()
        self.page.set_viewport_size(self._viewport)
        for path in self.folder.iterdir():
            if path.is_file():
                path.unlink()
            elif path.name != ".cellsim":  # the launcher's settings
                shutil.rmtree(path)
        for path, content in self._files.items():
            path.write_bytes(content)

    def new_tab(self):
        self.page = self.context.new_page()
        self.page.on("pageerror", lambda error: self.errors.append(error.stack or str(error)))
        self.page.on("dialog", lambda dialog: dialog.accept())
        self.page.on("websocket", lambda opened: self.requests.append(opened.url))
        self.page.goto(f"{self.url}/lab?token={self._token}")
        self._restored()

    def reload(self):
        self.page.reload()
        self._restored()

    def _restored(self):
        self.until("window.jupyterapp")
        self.page.evaluate("jupyterapp.restored.then(() => {})")
        self.page.locator("#jupyterlab-splash").wait_for(state="detached")

    def until(self, condition, arg=None):
        """Wait until a JavaScript expression or function is true."""
        self.page.wait_for_function(condition, arg=arg, polling=50)

    def command(self, name, **args):
        """Run a JupyterLab command, such as "docmanager:save"."""
        script = "([name, args]) => jupyterapp.commands.execute(name, args).then(() => {})"
        self.page.evaluate(script, [name, args])

    def new(self, *sources):
        """Open a new notebook made of these code cells."""
        notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, sources)))
        notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
        name = f"essai-{secrets.token_hex(3)}.ipynb"
        nbformat.write(notebook, self.folder / name)
        self.open(name)

    def close_all(self):
        """Close the notebooks without saving them, and end their kernels."""
        self.page.evaluate(
            """async () => {
                for (const panel of [...jupyterapp.shell.widgets("main")]) {
                    await panel.sessionContext?.ready;
                    await panel.sessionContext?.shutdown();
                    panel.dispose();
                }
                jupyterapp.shell.collapseLeft();
            }"""
        )

    def open(self, name):
        """Open a notebook of the folder, once the others are closed."""
        self.close_all()
        self.command("docmanager:open", path=name)
        self.until(f"name => {_PANEL}?.context?.path === name", name)
        self.idle()

    def idle(self):
        self.until(f"{_KERNEL}?.status === 'idle' && {_KERNEL}.connectionStatus === 'connected'")

    def kernel(self, action):
        """ "interrupt" or "restart", without the dialog."""
        self.page.evaluate(f"{_KERNEL}.{action}()")
        self.idle()

    def python(self, expression):
        """The `repr` of an expression, worked out by the kernel outside any cell."""
        result = self.page.evaluate(
            f"""async value => (await {_KERNEL}.requestExecute(
                {{code: "", silent: true, user_expressions: {{value}}}}).done
            ).content.user_expressions.value""",
            expression,
        )
        assert result["status"] == "ok", result
        return result["data"]["text/plain"]

    def sources(self):
        return self.page.evaluate(
            f"{_PANEL}.content.widgets.map(cell => cell.model.sharedModel.getSource())"
        )

    def index(self, cell):
        if isinstance(cell, int):
            return cell
        return [cell in source for source in self.sources()].index(True)

    def write(self, cell, source):
        self.page.evaluate(
            f"([i, source]) => {_PANEL}.content.widgets[i].model.sharedModel.setSource(source)",
            [self.index(cell), source],
        )

    def select(self, cell):
        self.page.evaluate(f"i => {{ {_PANEL}.content.activeCellIndex = i }}", self.index(cell))

    def run(self, cell):
        """Run one cell to its end, and return its output area."""
        index = self.index(cell)
        self.select(index)
        self.command("notebook:run-cell")
        return self.output(index)

    def run_all(self):
        self.command("notebook:run-all-cells")

    def output(self, cell):
        """A Playwright locator on a cell's output area."""
        cells = self.page.locator(".jp-NotebookPanel:not(.lm-mod-hidden) .jp-Notebook .jp-Cell")
        return cells.nth(self.index(cell)).locator(".jp-Cell-outputArea")

    def tracebacks(self):
        """The exceptions that cells have raised."""
        return self.page.evaluate(
            f"""{_PANEL}.model.toJSON().cells.flatMap(cell => cell.outputs ?? [])
                .filter(out => out.output_type === "error")
                .map(out => out.ename + ": " + out.evalue)"""
        )

    def theme(self, name):
        """ "Light" or "Dark"."""
        self.command("apputils:change-theme", theme=f"JupyterLab {name}")
        self.until("name => document.body.dataset.jpThemeName?.endsWith(name)", name)
        self.page.locator("#jupyterlab-splash").wait_for(state="detached")

    def screenshots(self, folder):
        """The whole notebook as pictures, one a screenful."""
        Path(folder).mkdir(parents=True, exist_ok=True)
        scroller = self.page.locator(".jp-NotebookPanel .jp-WindowedPanel-outer").last
        paths, top = [], 0
        while not paths or top < scroller.evaluate("box => box.scrollHeight") - 60:
            scroller.evaluate("(box, top) => box.scrollTo(0, top)", top)
            self.page.wait_for_timeout(700)  # a lab draws itself once it is in sight
            paths.append(Path(folder, f"{len(paths) + 1:02}.png"))
            scroller.screenshot(path=paths[-1])
            top += scroller.evaluate("box => box.clientHeight") - 60
        return paths


class LabView:
    """A lab in a cell's output, once it is in sight and drawn."""

    def __init__(self, output):
        self.page, self.root = output.page, output.locator(".cs-lab")
        self.player = self.root.locator(".cs-player")
        self.message = self.root.locator(".cs-message")
        self.why, self.caption = self.root.locator(".cs-why"), self.root.locator(".cs-caption")
        output.locator(".cs-home .cs-lab").first.wait_for()  # it has been moved there
        self.show()

    def show(self):
        self.root.locator(".cs-boards").wait_for()
        self.root.evaluate("lab => lab.scrollIntoView({block: 'center'})")
        self.root.locator("[data-frames]").wait_for(state="attached")

    def button(self, name):
        return self.root.get_by_role("button", name=name, exact=True)

    def slider(self, name):
        return self.root.locator(".widget-slider", has=self.page.get_by_text(name, exact=True))

    def at(self, x, y, size=20):
        """The point of the screen in the middle of a cell."""
        box = self.root.locator(".cs-cells").bounding_box()
        return box["x"] + (x + 0.5) * box["width"] / size, box["y"] + (y + 0.5) * box[
            "height"
        ] / size

    def along(self, name, fraction):
        """The point of the screen at this fraction of a slider's track."""
        track = self.slider(name).locator(".noUi-base").bounding_box()
        return track["x"] + fraction * track["width"], track["y"] + track["height"] / 2

    def drag(self, name, *fractions, steps=10):
        self.slider(name).locator(".noUi-handle").hover()
        self.page.mouse.down()
        for fraction in fractions:
            self.page.mouse.move(*self.along(name, fraction), steps=steps)
        self.page.mouse.up()

    def frames(self):
        """How many pictures it has drawn."""
        return int(self.player.get_attribute("data-frames"))

    def more_frames(self, count):
        goal = [self.player.element_handle(), self.frames() + count]
        self.page.wait_for_function("([lab, goal]) => lab.dataset.frames >= goal", arg=goal)

    def picture(self):
        return self.root.locator(".cs-cells").first.evaluate("canvas => canvas.toDataURL()")


if __name__ == "__main__":
    source, pictures = map(Path, sys.argv[1:])
    with tempfile.TemporaryDirectory() as work:
        shutil.copy(source, work)
        with jupyterlab(work, width=1100, height=1600) as session:
            session.open(source.name)
            session.run_all()
            print(*session.screenshots(pictures), *session.tracebacks(), sep="\n")
