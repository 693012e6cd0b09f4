// A JupyterLab extension with no build step. The page awaits `init` before it starts JupyterLab,
// then takes the plugin from `get`.
{
  const main = import(new URL("main.js", document.currentScript.src));
  let makePlugin;
  window._JUPYTERLAB ??= {};
  window._JUPYTERLAB.cellsim = {
    async init(libraries) {
      makePlugin = await (await main).prepare(libraries);
    },
    async get() {
      const plugin = await makePlugin();
      return () => plugin;
    },
  };
}
