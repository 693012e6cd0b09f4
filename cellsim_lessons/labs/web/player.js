// Asks Python for each frame, with at most two requests in flight: a slow browser or a slow kernel
// then shows fewer frames, and never falls behind. Paused or out of sight, it asks for nothing.

const PATIENCE = 5000; // ms, more than one call of a pupil's function may take
const SLOW = 250; // ms: when an answer takes this long, a second request would only delay a pause
const CORNERS = '<svg viewBox="0 0 10 10"><path d="M1 4V1h3M6 1h3v3M9 6v3H6M4 9H1V6"/></svg>';
const SILENT =
  "Python ne répond pas. Si une cellule calcule, attendez ou interrompez-la. " +
  "Sinon, exécutez de nouveau la cellule de ce laboratoire (Maj+Entrée).";

class Player {
  constructor(model, el, signal) {
    Object.assign(this, { model, el, signal, setup: model.get("setup") });
    Object.assign(this, { boards: [], actions: [], asked: new Map(), owed: 0, frames: 0 });
    this.lastId = Math.floor(Math.random() * 2 ** 40); // another tab may show the same lab
    this.build();
    const receive = (frame, buffers) => this.receive(frame, buffers);
    model.on("msg:custom", receive);
    const sight = new IntersectionObserver((seen) => this.see(seen.at(-1).intersectionRatio), {
      threshold: [0, 0.01, 0.55],
    });
    const size = new ResizeObserver(() => this.resize());
    sight.observe(this.stage);
    size.observe(this.stage);
    addEventListener("keydown", (event) => this.key(event), { capture: true, signal });
    addEventListener("pointerdown", (event) => this.takeFocus(event), { capture: true, signal });
    addEventListener("cellsim-play", ({ detail }) => detail === el || this.play(false), { signal });
    signal.onabort = () => {
      model.off("msg:custom", receive);
      sight.disconnect();
      size.disconnect();
      clearTimeout(this.watchdog);
    };
  }

  build() {
    const bar = element("div", "cs-bar", this.el);
    const button = (label, click) => Object.assign(element("button", "", bar, label), { onclick: click });
    const paused = (...action) => () => (this.play(false), this.act(...action));
    this.toggle = button("Lancer", () => this.play(!this.running));
    Object.assign(this.toggle, { className: "cs-play", title: "Espace" });
    button("Un pas", paused("step"));
    button("Recommencer", paused("restart"));
    button(this.setup.shuffle, paused("shuffle"));
    const full = button("", () =>
      document.fullscreenElement ? document.exitFullscreen() : this.lab.requestFullscreen(),
    );
    Object.assign(full, { className: "cs-full", title: "Plein écran", innerHTML: CORNERS });
    full.hidden = !document.fullscreenEnabled;
    const view = element("div", "cs-view", this.el);
    this.stage = element("div", "cs-boards", view);
    this.legend = element("div", "cs-legend", view);
    this.chart = new Chart(this.el);
    this.message = Object.assign(element("div", "cs-message", this.el), { role: "status" });
  }

  get lab() {
    return this.el.closest(".cs-lab");
  }

  /** `playing` outlasts an ending, so that a city wakes up when its threshold moves. */
  get running() {
    return Boolean(this.frame?.busy || (this.playing && !this.frame?.over));
  }

  play(playing) {
    if (playing) dispatchEvent(new CustomEvent("cellsim-play", { detail: this.el }));
    if (playing && this.frame?.tone === "error") this.act("resume");
    if (!playing && this.frame?.busy) this.act("stop");
    Object.assign(this, { playing, owed: 1, clock: null });
    this.refresh();
  }

  act(...action) {
    this.actions.push(action);
    this.refresh();
  }

  see(ratio) {
    this.inSight = ratio;
    if (ratio && !this.frame && !this.asked.size) this.ask();
    this.refresh();
  }

  /** After a click anywhere in the lab, keys go to the lab and not to its cell. */
  takeFocus({ target }) {
    const { lab } = this;
    if (!lab?.contains(target)) return;
    const handle = target.closest(".widget-slider")?.querySelector(".noUi-handle");
    setTimeout(() => {
      if (handle || !lab.contains(document.activeElement)) {
        (handle ?? this.toggle).focus({ preventScroll: true });
      }
    });
  }

  key(event) {
    const { lab } = this;
    const inside = lab?.contains(event.target);
    // Keeps JupyterLab's one-letter shortcuts out (d d deletes the cell), but not saving or running.
    const jupyters = event.ctrlKey || event.metaKey || (event.shiftKey && event.key === "Enter");
    if (inside) event.target.toggleAttribute("data-lm-suppress-shortcuts", !jupyters);
    if (event.key !== " " || jupyters) return;
    if (event.target.closest?.("input, textarea, [contenteditable=true], .jp-Dialog")) return;
    const onShow = this.inSight > 0.5 && lab?.matches(".cs-large, :fullscreen");
    if (!inside && (!onShow || event.defaultPrevented || event.target.closest?.(".cs-lab"))) return;
    event.preventDefault();
    event.stopPropagation();
    if (!event.repeat) this.play(!this.running);
  }

  /** Bring the button into step, and make sure that `tick` runs if there is anything to ask. */
  refresh() {
    setText(this.toggle, this.running ? "Pause" : "Lancer");
    this.toggle.ariaDisabled = Boolean(this.frame?.over);
    if (this.ticking) return;
    if (this.actions.length || (this.running && this.inSight)) {
      this.ticking = requestAnimationFrame((now) => this.tick(now));
    } else this.clock = null;
  }

  tick(now) {
    this.ticking = null;
    if (this.signal.aborted) return;
    const advancing = this.running && this.inSight;
    if (advancing) {
      const speed = this.frame?.speed ?? 1;
      const owed = this.owed + (speed * (now - (this.clock ?? now))) / 1000;
      this.owed = Math.min(owed, 1 + speed / 4); // time that was lost is not made up for
      this.clock = now;
    }
    if (this.asked.size < (this.delay < SLOW ? 2 : 1)) {
      if (this.frame?.busy) this.asked.size || this.actions.push(["work"]);
      else if (advancing && this.owed >= 1) {
        this.actions.push(["advance", Math.floor(this.owed)]);
        this.owed %= 1;
      }
      if (this.actions.length) this.ask();
    }
    this.refresh();
  }

  ask() {
    if (!this.asked.size) this.watch();
    this.asked.set(++this.lastId, performance.now());
    try {
      this.model.send({ id: this.lastId, actions: this.actions.splice(0) });
    } catch {
      this.giveUp(); // the kernel is gone
    }
  }

  watch() {
    clearTimeout(this.watchdog);
    this.watchdog = setTimeout(() => this.asked.size && this.giveUp(), PATIENCE);
  }

  giveUp() {
    this.asked.clear();
    if (this.frame) this.frame.busy = false;
    this.actions = [];
    this.play(false);
    this.say(SILENT, "error");
  }

  receive(frame, buffers) {
    if (this.asked.has(frame.id)) {
      this.delay = performance.now() - this.asked.get(frame.id);
      // Answers come in order, so an older request was lost, to an interruption for instance.
      for (const id of this.asked.keys()) if (id <= frame.id) this.asked.delete(id);
      this.watch();
    }
    this.frame = frame;
    frame.boards.forEach(([rows, columns, caption], i) => {
      this.boards[i] ??= new Board(this.stage, this.setup);
      setText(this.boards[i].caption, caption);
      this.boards[i].canvas.ariaLabel = caption;
    });
    frame.boards.forEach(([rows, columns], i) => {
      const { buffer, byteOffset, byteLength } = buffers[i];
      this.boards[i].draw(new Uint8Array(buffer, byteOffset, byteLength), rows, columns);
    });
    drawLegend(this.legend, frame.legend, this.boards[0].shaped, this.setup);
    if (frame.pointer.tool) {
      this.pointer ??= new Pointer(this.boards[0], (...a) => this.act(...a), () => this.running);
      this.pointer.update(frame.pointer);
    }
    this.chart.draw(frame);
    this.say(frame.message, frame.tone);
    this.el.dataset.frames = ++this.frames;
    if (frame.halt) this.playing = false;
    this.refresh();
  }

  resize() {
    for (const board of this.boards) board.measure(), board.draw();
    if (this.frame) drawLegend(this.legend, this.frame.legend, this.boards[0].shaped, this.setup);
  }

  /** `html` was escaped by Python. */
  say(html, tone) {
    if (html !== this.said) this.message.innerHTML = html && `<p>${html}</p>`;
    this.said = html;
    if (this.message.dataset.tone !== tone) this.message.dataset.tone = tone;
  }
}

export default {
  render({ model, el }) {
    const life = new AbortController();
    new Player(model, el, life.signal);
    return () => life.abort();
  },
};
