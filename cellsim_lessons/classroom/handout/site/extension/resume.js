// Puts a downloaded copy back in its place, and keeps the work that it replaces.
import { attempt, element, tell } from "./dialog.js";
import { documents, saveAll } from "./saving.js";

export function pickCopy(app) {
  // No `accept`: a tablet greys out the files of a type that it does not know.
  const picker = element("input", { type: "file" });
  picker.onchange = () => resumeInTurn(app, picker.files[0], "");
  picker.click();
}

/** A notebook that is dragged to the list of files, or sent by its button, goes the same way. */
export function resumeUploads(app, { model }) {
  const upload = model.upload.bind(model);
  model.upload = (file, folder) => {
    if (!/\.ipynb$/i.test(file.name)) return upload(file, folder);
    return resumeInTurn(app, file, folder ?? model.path);
  };
}

let queue = Promise.resolve(); // two files dragged together may be copies of one notebook

function resumeInTurn(app, file, folder) {
  queue = queue.then(() => attempt(() => resume(app, file, folder)));
  return queue;
}

async function resume(app, file, folder) {
  const notebook = parsed(await file.text());
  if (!notebook) {
    return tell(
      "Ce fichier n'est pas une copie",
      `« ${file.name} » n'est pas un notebook, ou il est abîmé. Rien n'a été remplacé.`,
      "Cherchez dans vos téléchargements un fichier dont le nom finit par .ipynb.",
    );
  }
  const { contents, sessions } = app.serviceManager;
  const inFolder = (name) => contents.resolvePath(folder, name);
  const write = (name, content) =>
    contents.save(inFolder(name), { type: "notebook", format: "json", content });
  const taken = (await contents.get(folder)).content.map((entry) => entry.name);
  const name = placeOf(file.name, taken);
  const path = inFolder(name);
  const report = [`Votre copie est ouverte, sous le nom « ${name} ».`];

  const blank = taken.includes(name) && (await published(app, path));
  await saveAll(app);
  if (taken.includes(name)) {
    const { content: old } = await contents.get(path, { content: true, format: "json" });
    if (![notebook, blank].some((other) => other && texts(other) === texts(old))) {
      const kept = keptName(name, taken);
      await write(kept, old);
      report.push(`Celle qu'elle remplace reste dans la liste des fichiers : « ${kept} ».`);
    }
  }
  for (const widget of documents(app)) {
    if (widget.context.path === path) widget.dispose();
  }
  const saved = await write(name, notebook);
  await sessions.stopIfNeeded(path); // its Python still holds the other copy's functions
  await app.commands.execute("docmanager:open", { path });
  tell("Copie reprise", ...report);
  return saved;
}

function parsed(text) {
  try {
    const notebook = JSON.parse(text);
    const isWhole = notebook.cells.every((cell) => cell.cell_type && cell.source !== undefined);
    return isWhole && notebook.nbformat === 4 ? { metadata: {}, ...notebook } : null;
  } catch {
    return null;
  }
}

/** A browser names a second download « leçon (1).ipynb », and some add « .json » or « .txt ». */
function placeOf(fileName, taken) {
  // JupyterLite reads a path as part of an address.
  const safe = fileName.normalize().replace(/[%:#?\\]/g, "-");
  const stem = safe.replace(/(\.ipynb|\.json|\.txt)+$/i, "");
  const original = stem.replace(/( ?\((\d+|ancienne version[^)]*)\))+$/, "");
  return taken.includes(`${original}.ipynb`) ? `${original}.ipynb` : `${stem}.ipynb`;
}

function keptName(name, taken) {
  const now = new Date();
  const day = now.toLocaleDateString("fr", { day: "numeric", month: "long" });
  const time = now.toLocaleTimeString("fr", { timeStyle: "short" }).replace(":", "h");
  const stem = `${name.replace(/\.ipynb$/, "")} (ancienne version, ${day} à ${time})`;
  let kept = `${stem}.ipynb`;
  for (let n = 2; taken.includes(kept); n++) kept = `${stem} (${n}).ipynb`;
  return kept;
}

/** The teacher's blank notebook, if the site has one there and can be reached. */
async function published(app, path) {
  const address = `${app.serviceManager.serverSettings.baseUrl}files/${encodeURI(path)}`;
  return fetch(address).then(async (answer) => parsed(await answer.text()), () => null);
}

/** What a pupil writes or pastes, without the outputs. */
function texts(notebook) {
  const written = (cell) => [[cell.source].flat().join(""), Object.keys(cell.attachments ?? {})];
  return JSON.stringify(notebook.cells.map(written));
}
