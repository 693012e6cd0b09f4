// Prepares the page before JupyterLab reads any file, then adds the course's buttons to it.
import { nameTheOwner, showBanner } from "./banner.js";
import { element } from "./dialog.js";
import { changePupil, currentPupil, signature } from "./pupils.js";
import { pickCopy, resumeUploads } from "./resume.js";
import { documents, download, keepSaving, saveAll } from "./saving.js";
import { becomeTheOnlyTab } from "./tab.js";
import { foldFileList } from "./tablet.js";

/** Returns a function that makes the plugin, since JupyterLab's libraries cannot load yet. */
export async function prepare(libraries) {
  const style = new URL("style.css", import.meta.url);
  document.head.append(element("link", { rel: "stylesheet", href: style }));
  const script = document.getElementById("jupyter-config-data");
  const config = JSON.parse(script.textContent);
  const site = config.baseUrl; // all that is stored bears it, as two sites may share an origin

  let running = null;
  await becomeTheOnlyTab(site, () => running && saveAll(running));
  const pupil = await currentPupil(site);
  for (const kind of ["contents", "settings", "workspaces"]) {
    config[`${kind}StorageName`] = pupil.storage;
  }
  script.textContent = JSON.stringify(config);

  function activate(app, fileList) {
    running = app;
    keepSaving(app);
    resumeUploads(app, fileList);
    foldFileList(app);
    showBanner({
      "Télécharger ma copie": () => download(app),
      "Reprendre ma copie": () => pickCopy(app),
      "Changer d'élève": () => changePupil(app, site),
    });
    app.restored.then(() => welcome(app));
  }

  async function welcome(app) {
    // A pupil who comes back finds in front the notebook that they left there.
    const isAsked = new URLSearchParams(location.search).has("path");
    if (!isAsked && !documents(app).length) {
      app.commands.execute("docmanager:open", { path: config.cellsimFirstNotebook });
    }
    // Before anyone has changed pupil, the name in the notebooks warns a classmate.
    nameTheOwner(pupil.name || (await signature(app.serviceManager.contents)));
  }

  return async () => {
    const [library] = Object.values(libraries["@jupyterlab/filebrowser"]);
    const { IDefaultFileBrowser } = (await library.get())();
    return { id: "cellsim:page", autoStart: true, requires: [IDefaultFileBrowser], activate };
  };
}
