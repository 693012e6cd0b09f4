// Keeps a live lab inside the output that holds its line: saved.py says why. It has no view, and
// starts as soon as its model exists, which is also the case once a reloaded page finds its kernel.

async function house(model, home) {
  const manager = model.widget_manager;
  const lab = await manager.get_model(model.get("lab"));
  if (!lab.comm_live) return;
  const above = home.closest(".jp-OutputArea-child").previousElementSibling;
  const first = !above?.querySelector(".cs-still"); // the lab is still in its own output
  const views = await Promise.all(Object.values(lab.views));
  const view = first ? views.find(({ el }) => above?.contains(el)) : await manager.create_view(lab);
  const widget = view?.luminoWidget;
  if (!widget?.constructor.attach || !home.isConnected) return;
  home.parentElement.classList.remove("jp-RenderedHTMLCommon"); // the styles of prose
  widget.parent = null;
  widget.constructor.attach(widget, home);
  if (first) model.send("moved");
}

export default {
  initialize({ model }) {
    const homes = document.getElementsByClassName(`cs-home-${model.get("lab")}`);
    const manager = model.widget_manager;
    let timer;
    // An output comes late, and is made anew when its cell is moved or its notebook reopened.
    const look = async () => {
      // A closed notebook leaves its models behind, and they no longer reach Python.
      if (!manager || manager.isDisposed || manager.context?.isDisposed) return;
      for (const home of [...homes]) {
        if (home.childElementCount > 1 || !home.closest(".jp-OutputArea-child")) continue;
        await house(model, home).catch(console.warn); // the lab was closed meanwhile
      }
      if (timer !== null) timer = setTimeout(look, homes[0]?.childElementCount > 1 ? 1000 : 100);
    };
    look();
    return () => (clearTimeout(timer), (timer = null));
  },
};
