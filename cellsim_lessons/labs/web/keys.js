// The keys of a whole lab, and keeping them from the notebook around it.

const TYPING = "input:not([type=checkbox]), textarea, [contenteditable=true], .jp-Dialog";

class Keys {
  constructor(player, signal) {
    this.player = player;
    addEventListener("keydown", (event) => this.key(event), { capture: true, signal });
    addEventListener("pointerdown", (event) => this.takeFocus(event), { capture: true, signal });
  }

  /** ipywidgets lets a slider's readout be typed over, and then it no longer tells the truth. */
  lockReadouts() {
    for (const readout of this.player.lab?.querySelectorAll(".widget-readout") ?? []) {
      readout.removeAttribute("contenteditable");
    }
  }

  /** After a click anywhere in the lab, keys go to the lab and not to its cell. */
  takeFocus({ target }) {
    const { lab, toggle } = this.player;
    if (!lab?.contains(target)) return;
    this.lockReadouts();
    const handle = target.closest(".widget-slider")?.querySelector(".noUi-handle");
    if (handle) this.player.send({ grab: true });
    if (target.closest("input, select")) return; // on a touch screen, these take the focus later
    setTimeout(() => {
      if (handle || !lab.contains(document.activeElement)) (handle ?? toggle).focus({ preventScroll: true });
    });
  }

  key(event) {
    const { player } = this;
    const { target, key } = event;
    const inside = player.lab?.contains(target);
    const command = event.ctrlKey || event.metaKey;
    const undo = inside && command && key === "z" && !target.closest(TYPING);
    // Keeps JupyterLab's one-letter shortcuts out (d d deletes the cell), but not saving or running.
    const jupyters = (command && !undo) || (event.shiftKey && key === "Enter");
    if (inside) target.toggleAttribute("data-lm-suppress-shortcuts", !jupyters);
    if (key === "Tab") this.lockReadouts();
    if (jupyters) return;
    if (undo) player.undo.click();
    else if (inside && key === "Enter" && target.matches(".cs-goal input")) player.act("jump", target.value);
    else if (inside && key === "Enter" && target.matches("[type=checkbox]")) target.click();
    else if (key === " " && !event.defaultPrevented && !target.closest?.(TYPING) && this.hasSpace(target)) {
      if (!event.repeat) player.play(!player.running);
      if (!inside) player.toggle.focus({ preventScroll: true });
    } else return;
    event.preventDefault();
    event.stopPropagation();
  }

  /** Space is for the lab on screen. The focus decides between two, or when none is. */
  hasSpace(target) {
    const sight = (lab) => Number(lab?.querySelector("[data-sight]")?.dataset.sight ?? 0);
    const focused = target.closest?.(".cs-lab");
    if (document.fullscreenElement) return document.fullscreenElement === this.player.lab;
    // From the notebook itself Space scrolls, except in a talk.
    const labs = [...document.querySelectorAll(focused ? ".cs-lab" : ".cs-lab.cs-large")];
    const [best] = labs.filter((lab) => sight(lab) >= 0.3).sort((a, b) => sight(b) - sight(a));
    if (sight(focused) >= 0.6) return this.player.lab === focused;
    return this.player.lab === (best ?? focused);
  }
}
