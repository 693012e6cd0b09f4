// Saves the open files. JupyterLab's own autosave slows down after a save that waited for a dialog.
import { element, tell } from "./dialog.js";

const EVERY_MS = 10_000;

/** The tabs of JupyterLab that show a file. */
export function documents(app) {
  return [...app.shell.widgets("main")].filter((widget) => widget.context);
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

/** The file is made of what is on the screen, so a browser that cannot save still gives it. */
export function download(app) {
  // A notebook that has opened under a dialog is in sight without being the current tab.
  const inSight = [app.shell.currentWidget, ...documents(app)].filter((tab) => tab?.isVisible);
  const context = inSight.find((tab) => tab.context?.path.endsWith(".ipynb"))?.context;
  if (!context?.isReady) {
    return tell("Quelle copie ?", "Affichez d'abord votre notebook, puis cliquez de nouveau.");
  }
  const copy = new Blob([context.model.toString()], { type: "application/octet-stream" });
  element("a", { href: URL.createObjectURL(copy), download: context.contentsModel.name }).click();
  saveAll(app).catch(console.warn);
}
