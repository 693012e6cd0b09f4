"""Corrigés as pages to print, with their figures and without the network."""

import asyncio
import base64
import io
import re
import tempfile
from collections import deque
from collections.abc import Mapping
from pathlib import Path

from jinja2 import pass_context
from jinja2.runtime import Context
from jupyter_client.manager import AsyncKernelManager
from markupsafe import Markup
from nbclient import NotebookClient
from nbconvert import HTMLExporter
from nbconvert.filters.markdown_mistune import IPythonRenderer
from nbformat import NotebookNode
from nbformat.v4 import new_output
from pygments.formatters import HtmlFormatter

from ...display.animation.film import frames
from ...tutor.notebook.document import Notebook
from ..kernels import encrypting, own_specs
from ..markdown import markdown
from ..page import render
from ..pupil_copy import as_node

_SECONDS_PER_CELL = 120
_PNG = re.compile(r"(?<=data:image/png;base64,)[\w+/=]+")
_LAB = '<p class="aside">Ici, le notebook ouvre un laboratoire interactif.</p>'


def executed(corrige: Notebook, files: Mapping[str, bytes]) -> NotebookNode:
    """The corrigé with its outputs, run in an empty folder by this very Python."""
    notebook = as_node(corrige)
    with tempfile.TemporaryDirectory(prefix="cellsim-", ignore_cleanup_errors=True) as folder:
        for name, content in files.items():
            Path(folder, name).write_bytes(content)
        client = NotebookClient(
            notebook,
            timeout=_SECONDS_PER_CELL,
            allow_errors=True,
            resources={"metadata": {"path": folder}},
        )
        client.km = AsyncKernelManager(kernel_spec_manager=own_specs(), config=encrypting())
        # zmq cannot use Windows' default loop, and says so in English.
        with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
            runner.run(_execute(client))
    notebook.metadata.pop("widgets", None)
    for cell in notebook.cells:
        if cell.cell_type == "code":
            # A lab's second output tells how to run it again, which paper cannot.
            kept = (
                o for o in cell.outputs if "cs-home" not in o.get("data", {}).get("text/html", "")
            )
            cell.outputs = [*map(_on_paper, kept)]
    return notebook


async def _execute(client: NotebookClient) -> None:
    # If nbclient started a kernel that fails, it would clean up again at exit, with a traceback.
    await client.async_start_new_kernel()
    await client.async_start_new_kernel_client()
    await client.async_execute()


def printable(notebook: NotebookNode, title: str) -> str:
    kept = [cell for cell in notebook.cells if "bilan" not in cell.metadata.get("tags", ())]
    # The other templates load their scripts from the network.
    exporter = HTMLExporter(template_name="basic", filters={"markdown2html": _text})
    body, _ = exporter.from_notebook_node(NotebookNode(notebook, cells=kept))
    body = re.sub(r'(href="[\w-]+)\.ipynb', r"\1.html", body)
    style = HtmlFormatter().get_style_defs(".highlight pre")
    return render("page.html", title=title, body=Markup(body), style=Markup(style))


@pass_context
def _text(context: Context, source: str) -> str:
    attachments = context.get("cell", {}).get("attachments")
    return str(markdown(source, IPythonRenderer(escape=False, attachments=attachments)))


def _on_paper(output: NotebookNode) -> NotebookNode:
    data = output.get("data", {})
    if "application/vnd.jupyter.widget-view+json" in data:
        output = new_output("display_data", {"text/html": data.get("text/html", "") + _LAB})
    elif "text/html" in data:
        html = re.sub(r"(?s)<script.*?</script>", "", data["text/html"])
        data["text/html"] = _PNG.sub(_last_frame, html)
    elif "text/latex" in data:
        data["text/markdown"] = data.pop("text/latex")
    if output.output_type == "stream":  # a progress bar, as it ends
        output.text = re.sub(r"[^\n]*\r(?!\n)", "", output.text)
    return output


def _last_frame(found: re.Match[str]) -> str:
    last = deque(frames(base64.b64decode(found[0])), maxlen=1).pop()
    last.save(still := io.BytesIO(), "PNG")
    return base64.b64encode(still.getvalue()).decode()
