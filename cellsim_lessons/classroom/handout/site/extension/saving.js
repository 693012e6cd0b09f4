// Saves the open files. JupyterLab's own autosave slows down after a save that waited for a dialog.
import { tell } from "./dialog.js";

const EVERY_MS = 10_000;

/** The tabs of JupyterLab that show a file. */
export function documents(app) {
  return [...app.shell.widgets("main")].filter((widget) => widget.context?.isReady);
}

export function saveAll(app) {
  const contexts = [...new Set(documents(app).map((widget) => widget.context))];
  const changed = contexts.filter((context) => context.model.dirty && context.canSave);
  return Promise.all(changed.map((context) => context.save()));
}

/** JupyterLab would take two saves that overlap for a conflict, and ask which one to keep. */
function saveInTurn(context) {
  const save = context.save.bind(context);
  let running = null;
  context.save = async () => {
    while (running) await running;
    running = save().finally(() => (running = null));
    return running;
  };
}

export function keepSaving(app) {
  for (const kind of ["Notebook", "Editor"]) {
    app.docRegistry.addWidgetExtension(kind, { createNew: (_, context) => saveInTurn(context) });
  }
  const save = () => saveAll(app).catch(console.warn); // JupyterLab has shown the error
  setInterval(save, EVERY_MS);
  // A tablet may end a hidden tab without warning.
  document.addEventListener("visibilitychange", save);
}

export async function download(app) {
  if (app.shell.currentWidget?.context?.path.endsWith(".ipynb")) {
    await app.commands.execute("docmanager:download"); // which saves first
  } else {
    tell("Quelle copie ?", "Affichez d'abord le notebook à télécharger, puis cliquez de nouveau.");
  }
}
