// Replaces each list of steps with a player. The data's layout is that of `Steps._data`.
(() => {
  const [READ, WRITTEN, FAINT] = ["#f5a300", "#1e90ff", "opacity:0.75;font-size:90%"];
  const MONO = "font-family:var(--jp-code-font-family,monospace);font-size:13px;";
  const RINGS = { read: `3px solid ${READ}`, written: `3px dashed ${WRITTEN}` };

  function add(parent, tag, style, properties) {
    const element = Object.assign(document.createElement(tag), properties);
    element.style.cssText = style;
    return parent.appendChild(element);
  }

  function drawGrid(parent, pool, [rowsAt, top, left, axes, read, written, , coloursAt]) {
    const rows = pool[rowsAt].map((k) => pool[k]);
    const side = Math.max(rows.length, rows[0].length) > 8 ? 20 : 28;
    const columns = `repeat(${rows[0].length + 1},minmax(${side}px,max-content))`;
    const layout = `display:grid;grid-template-columns:${columns};gap:2px;text-align:center;`;
    const grid = add(parent, "div", `${layout}line-height:${side}px;${MONO}`);
    const index = (textContent) => add(grid, "span", "opacity:0.7;font-size:11px", { textContent });
    index(axes);
    rows[0].forEach((_, j) => index(left + j));
    rows.forEach((row, i) => {
      index(top + i);
      row.forEach((text, j) => {
        const here = ([a, b]) => a === i && b === j;
        let mark = "";
        if (written.some(here)) mark = "written";
        else if (read.some(here)) mark = "read";
        const [colour, ink] = (/^\d+$/.test(text) && pool[coloursAt][text]) || ["#fff", "#000"];
        const look = `background:${colour};color:${ink};box-shadow:0 0 0 1px #8886;padding:0 3px`;
        const cell = add(grid, "span", text === null ? "" : look);
        cell.textContent = text ?? (mark ? "?" : "");
        if (!mark) return;
        // The white gap keeps the ring clear of a cell of any colour.
        Object.assign(cell.style, { outline: RINGS[mark], position: "relative" });
        if (text !== null) cell.style.boxShadow = "inset 0 0 0 2px #fff";
        Object.assign(cell.dataset, { mark, cell: `${top + i},${left + j}` });
      });
    });
  }

  function drawVariables(parent, pool, variables) {
    parent.replaceChildren();
    const grids = add(parent, "div", "display:flex;flex-wrap:wrap;gap:4px 20px");
    const texts = add(parent, "div", "display:flex;flex-wrap:wrap;gap:4px 6px;margin-top:10px");
    for (const [name, changed, isGlobal, shown] of variables.map((k) => pool[k])) {
      const isText = typeof shown === "string";
      const box = add(isText ? texts : grids, "div", "max-width:100%");
      box.dataset.variable = name;
      let edge = isText ? "#8886" : "transparent";
      if (changed) edge = WRITTEN;
      const border = `border:1px solid ${edge};`;
      const look = `${MONO}${border}border-radius:4px;padding:1px 6px;overflow-wrap:anywhere;`;
      const title = add(box, "div", `${look}width:fit-content;white-space:pre-wrap`);
      if (changed) title.style.background = `${WRITTEN}30`;
      add(title, "b", "", { textContent: name });
      if (isText) title.append(` = ${shown}`);
      if (isGlobal) add(title, "span", FAINT, { textContent: " (globale)" });
      if (!isText && shown[6]) add(title, "span", FAINT, { textContent: " (extrait)" });
      if (!isText) drawGrid(box, pool, shown);
    }
  }

  function equip(root) {
    const { pool, steps } = JSON.parse(root.querySelector("script").textContent);
    const last = steps.length - 1;
    const panel = add(root, "div", "outline-offset:4px;margin-top:8px", { tabIndex: 0 });
    // Without this, JupyterLab would take the keys for its own shortcuts.
    panel.dataset.lmSuppressShortcuts = "true";
    const bar = add(panel, "div", "display:flex;flex-wrap:wrap;gap:4px;align-items:center");
    const button = (textContent, title, target) => {
      const look = "font:inherit;color:inherit;background:#8882;border:1px solid #8888;";
      const shape = "border-radius:4px;padding:3px 12px;cursor:pointer";
      const onclick = () => go(target());
      return add(bar, "button", look + shape, { textContent, title, onclick });
    };
    const buttons = [
      button("Début", "Première étape", () => 0),
      button("‹ Précédent", "Étape précédente (touche ←)", () => at - 1),
      button("Suivant ›", "Étape suivante (touche →)", () => at + 1),
      button("Fin", "Dernière étape", () => last),
    ];
    const range = { type: "range", min: 0, max: last };
    const slider = add(bar, "input", "flex:1;min-width:6em;max-width:24em;margin:0 8px", range);
    slider.setAttribute("aria-label", "Étape");
    slider.oninput = () => go(slider.valueAsNumber);
    const counter = add(bar, "span", "white-space:nowrap;min-width:8.5em", { className: "cs-rank" });
    const notes = add(panel, "div", "margin:8px 0;min-height:3em;max-width:64em");
    notes.setAttribute("role", "status");
    const body = add(panel, "div", "display:flex;flex-wrap:wrap;gap:8px 20px;align-items:start");
    const left = add(body, "div", "flex:3 1 24em;min-width:0;max-width:52em");
    const callers = add(left, "div", FAINT);
    const frame = "border:1px solid #8886;border-radius:4px;max-height:24em;overflow:auto;";
    const code = add(left, "div", `${frame}${MONO}position:relative;padding:3px 0`);
    const values = add(body, "div", "flex:2 1 16em;min-width:0;overflow-x:auto;padding:0 4px 4px");
    const key = add(panel, "div", `${FAINT};margin-top:8px`);
    for (const [mark, words] of [["read", " case lue "], ["written", " case écrite "]]) {
      add(key, "span", `display:inline-block;width:9px;height:9px;border:${RINGS[mark]}`);
      add(key, "span", "margin-right:1em", { textContent: words });
    }
    key.append("La ligne surlignée vient d'être exécutée. Un clic sur une ligne mène à son ");
    key.append("prochain passage.");
    let [at, listed] = [0, -1];

    function list(listing) {
      const [first, text] = pool[(listed = listing)];
      code.replaceChildren();
      text.split("\n").forEach((source, k) => {
        const row = add(code, "div", "display:flex;cursor:pointer;border-left:4px solid");
        const gutter = "flex:none;width:2.2em;margin-right:1em;text-align:right;opacity:0.6";
        add(row, "span", gutter, { textContent: (row.dataset.line = first + k) });
        // A line that wraps must not seem to leave its block.
        const hang = source.search(/\S|$/) + 2;
        const wraps = `white-space:pre-wrap;overflow-wrap:anywhere;text-indent:-${hang}ch;`;
        add(row, "span", `${wraps}padding:0 6px 0 ${hang}ch`, { textContent: source });
        const line = first + k;
        const runs = ([where, , from, to]) => where === listing && from <= line && line <= to;
        row.onclick = () => {
          const next = steps.findIndex((step, rank) => rank > at && runs(step));
          const found = next < 0 ? steps.findIndex(runs) : next;
          if (found >= 0) go(found);
          else notes.textContent = "Cette ligne n'est exécutée à aucune de ces étapes.";
        };
      });
    }

    function go(rank) {
      slider.value = at = Math.max(0, Math.min(last, rank));
      const [listing, calls, from, to, said, variables] = steps[at];
      counter.textContent = `Étape ${at + 1} sur ${last + 1}`;
      // Dimmed and not disabled: a disabled button would give the keys back to the notebook.
      buttons.forEach((one, k) => (one.style.opacity = at === (k < 2 ? 0 : last) ? 0.45 : 1));
      const sentences = said.map((k) => pool[k]);
      notes.innerHTML = `<b>Ligne ${from}.</b> ${sentences.join(" ")}`;
      callers.textContent = pool[calls];
      if (listing !== listed) list(listing);
      for (const row of code.children) {
        const current = from <= row.dataset.line && row.dataset.line <= to;
        row.style.background = current ? `${READ}40` : "";
        row.style.borderColor = current ? READ : "transparent";
        row.ariaCurrent = current ? "step" : null;
        const offset = row.offsetTop - code.scrollTop;
        if (+row.dataset.line === from && (offset < 0 || offset > code.clientHeight - 30)) {
          code.scrollTop = row.offsetTop - code.clientHeight / 2;
        }
      }
      drawVariables(values, pool, variables);
      // These parts never shrink, so that the page does not jump at each step.
      for (const part of [notes, body]) part.style.minHeight = `${part.offsetHeight || 40}px`;
    }

    panel.onkeydown = (event) => {
      const to = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: last }[event.key];
      if (to === undefined || event.altKey || event.ctrlKey || event.metaKey) return;
      go(to);
      event.preventDefault();
      event.stopPropagation();
    };
    go(0);
    root.firstElementChild.style.display = "none";
  }

  for (const root of document.querySelectorAll(".cellsim-steps:not([data-ready])")) {
    if (!root.querySelector("script")) continue; // its data was dropped: the list stays
    root.dataset.ready = "true";
    equip(root);
  }
})();
