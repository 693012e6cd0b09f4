// On a narrow screen, the list of files gives its room to the code whenever a file is shown.
const NARROW = matchMedia("(max-width: 1100px)"); // as in style.css

export function foldFileList(app) {
  function fold() {
    if (NARROW.matches && app.shell.currentWidget?.context) app.shell.collapseLeft();
  }
  app.restored.then(fold);
  app.shell.currentChanged.connect(fold);
  // JupyterLite unfolds the list after it has opened the file that the address names.
  function foldAfterOpening(_, { id, result }) {
    if (id !== "docmanager:show-in-file-browser") return;
    app.commands.commandExecuted.disconnect(foldAfterOpening);
    result.then(fold);
  }
  app.commands.commandExecuted.connect(foldAfterOpening);
}
