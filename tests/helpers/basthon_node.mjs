// Basthon's own kernel on its own Pyodide: node basthon_node.mjs CACHE < job.json
// The job is {module, cells}. For each cell, a line of JSON lists what a notebook would show.
import { readdirSync, readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const cache = process.argv[2];
const job = JSON.parse(readFileSync(0, "utf-8"));
const runtime = pathToFileURL(`${cache}/basthon/node_modules/pyodide/pyodide.mjs`);
const pyodide = await (await import(runtime)).loadPyodide();
let shown = [];
globalThis.pyodide = pyodide;
globalThis.basthon = {
  version: () => "0.78.6",
  isLegacy: () => false,
  syncCommSupport: () => true,
  display: (bundle) => shown.push(bundle),
  sleep: (seconds) => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1000 * seconds),
};
// The page would download what a source names. Here nothing is, and NumPy is not to be had.
pyodide.loadPackagesFromImports = async () => {};

const extractDir = pyodide.runPython("import site; site.getsitepackages()[0]");
const unpack = (path, kind) =>
  pyodide.unpackArchive(new Uint8Array(readFileSync(path)), kind, { extractDir });
const wheels = `${cache}/pyodide/wheels`;
unpack(`${cache}/basthon/package/lib/dist/basthon.tar`, "tar");
unpack(`${cache}/basthon/package/lib/dist/modules/ipython-0.0.1-py3-none-any.whl`, "zip");
unpack(`${wheels}/${readdirSync(wheels).find((name) => name.startsWith("charset"))}`, "zip");

const kernel = pyodide.pyimport("basthon").__kernel__;
kernel.start();
await kernel.put_module("cellsim_lessons.py", new Uint8Array(readFileSync(job.module)));
for (const cell of job.cells) {
  shown = [];
  if (cell === null) {
    kernel.restart();
  } else {
    const stream = (name) => (text) => void shown.push({ [name]: text });
    const result = await kernel.eval(cell, stream("stdout"), stream("stderr"), {});
    if (typeof result === "string") shown.push({ error: result });
    else shown.push(result.toJs({ dict_converter: Object.fromEntries })[0]);
  }
  console.log(JSON.stringify(shown.filter(Boolean)));
}
