// A JupyterLab extension with no build step. The page awaits `init` before it starts JupyterLab,
// then takes the plugin from `get`.
{
  const main = import(new URL("main.js", document.currentScript.src));
  let makePlugin;
  window._JUPYTERLAB ??= {};
  window._JUPYTERLAB.cellsim = {
    async init(libraries) {
      try {
        makePlugin = await (await main).prepare(libraries);
      } catch (error) {
        document.body.textContent =
          "Le cours n'a pas pu démarrer. Rechargez la page. Si cela ne suffit pas, autorisez " +
          `ce site à enregistrer des données dans le navigateur. (${error.message})`;
        await new Promise(() => {}); // JupyterLab would start with no guard, on anyone's work
      }
    },
    async get() {
      const plugin = await makePlugin();
      return () => plugin;
    },
  };
}
