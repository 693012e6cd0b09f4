"""Basthon's own kernel on Basthon's libraries, built for this machine: what can draw.

It takes the job of basthon_node.mjs and answers alike. The page's side is played by stubs.
"""

import asyncio
import json
import sys
import tarfile
import tempfile
import zipfile
from pathlib import Path
from types import ModuleType, SimpleNamespace


async def nothing(*args):
    pass


async def main(cache, job, folder):
    dist = cache / "basthon/package/lib/dist"
    with tarfile.open(dist / "basthon.tar") as archive:
        archive.extractall(folder, filter="data")
    zipfile.ZipFile(dist / "modules/ipython-0.0.1-py3-none-any.whl").extractall(folder)
    stdlib = zipfile.ZipFile(cache / "basthon/node_modules/pyodide/python_stdlib.zip")
    stdlib.extractall(folder, [n for n in stdlib.namelist() if n.lstrip("_").startswith("pyodide")])
    sys.path[0:1] = [folder, str(Path(job["module"]).parent)]

    shown, answer = [], sys.stdout
    page = SimpleNamespace(version=lambda: "0.78.6", syncCommSupport=lambda: True)
    sys.modules.update(
        {
            "__main__": ModuleType("__main__"),
            "js": SimpleNamespace(basthon=page),
            "pyodide_js": SimpleNamespace(loadPackagesFromImports=nothing),
            "basthon._patch_modules": ModuleType("patches"),  # they draw on the page's canvas
        }
    )
    from basthon import kernel

    kernel.display_event = shown.append
    for cell in job["cells"]:
        result = await kernel.eval(
            cell,
            lambda text: shown.append({"stdout": text}),
            lambda text: shown.append({"stderr": text}),
            SimpleNamespace(to_py=dict),
        )
        shown.append({"error": result} if isinstance(result, str) else result[0])
        print(json.dumps([bundle for bundle in shown if bundle]), file=answer, flush=True)
        shown.clear()


if __name__ == "__main__":
    this = sys.modules["__main__"]  # kept alive: the cells get a __main__ of their own
    with tempfile.TemporaryDirectory() as scratch:
        asyncio.run(main(Path(sys.argv[1]), json.load(sys.stdin), scratch))
