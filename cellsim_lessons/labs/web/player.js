// Asks Python for each frame, with at most two requests in flight: a slow browser or a slow kernel
// then shows fewer frames, and never falls behind. Paused or out of sight, it asks for nothing.

const PATIENCE = 5000; // ms, more than one call of a pupil's function may take
const FASTEST = 14; // ms between requests: just enough, with jitter, for each refresh of a screen
const SLOW = 250; // ms: when an answer takes this long, a second request would only delay a pause
const REST = 800; // ms without a frame, after which the notebook's picture is taken
const CORNERS = '<svg viewBox="0 0 10 10"><path d="M1 4V1h3M6 1h3v3M9 6v3H6M4 9H1V6"/></svg>';
const SILENT =
  "Python ne répond pas. Si une cellule calcule, attendez ou interrompez-la. " +
  "Sinon, exécutez de nouveau le notebook, du début jusqu'à cette cellule.";

function dim(button, dimmed) {
  if (button.getAttribute("aria-disabled") !== `${dimmed}`) button.setAttribute("aria-disabled", dimmed);
}

class Player {
  constructor(model, el, signal) {
    Object.assign(this, { model, el, signal, setup: model.get("setup") });
    Object.assign(this, { boards: [], pointers: [], actions: [], asked: new Map(), frames: 0 });
    this.lastId = Math.floor(Math.random() * 2 ** 40); // another tab may show the same lab
    this.build();
    const receive = (frame, buffers) => this.receive(frame, buffers);
    model.on("msg:custom", receive);
    const sight = new IntersectionObserver((seen) => this.see(seen.at(-1).intersectionRatio), {
      threshold: [0, 0.01, 0.15, 0.3, 0.45, 0.6, 0.75, 0.9],
    });
    const size = new ResizeObserver(() => this.resize());
    sight.observe(this.stage);
    size.observe(this.stage);
    new Keys(this, signal);
    document.addEventListener("visibilitychange", () => this.refresh(), { signal });
    addEventListener("cellsim-play", ({ detail }) => detail === el || this.play(false), { signal });
    signal.onabort = () => {
      model.off("msg:custom", receive);
      sight.disconnect();
      size.disconnect();
      clearTimeout(this.watchdog);
      clearTimeout(this.resting);
      this.refresh();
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
    this.undo = button("Annuler", paused("undo"));
    if (this.setup.folded) {
      const more = button("Réglages", () => fold(more.getAttribute("aria-expanded") !== "true"));
      const fold = (open) => more.setAttribute("aria-expanded", open); // the style sheet does the rest
      fold(false);
    }
    const full = button("", () =>
      document.fullscreenElement ? document.exitFullscreen() : this.lab.requestFullscreen(),
    );
    Object.assign(full, { className: "cs-full", title: "Plein écran", innerHTML: CORNERS });
    full.hidden = !document.fullscreenEnabled;
    const view = element("div", "cs-view", this.el);
    this.stage = element("div", "cs-boards", view);
    this.why = Object.assign(element("div", "cs-why", view), { role: "status" });
    this.why.dataset.hint = this.setup.hint;
    this.legend = element("div", "cs-legend", view);
    this.chart = new Chart(this.el);
    this.message = Object.assign(element("div", "cs-message", this.el), { role: "status" });
  }

  get lab() {
    return this.el.closest(".cs-lab");
  }

  /** `playing` outlasts an ending, so that a city wakes up when its threshold moves. */
  get running() {
    return !this.silent && Boolean(this.frame?.busy || (this.playing && !this.frame?.over));
  }

  play(playing) {
    if (playing) dispatchEvent(new CustomEvent("cellsim-play", { detail: this.el }));
    this.playing = playing;
    if (playing) this.silent = false;
    if (playing) this.actions.push(["point"], ["play"]), (this.pointed = "");
    if (!playing && this.frame?.busy) this.act("stop");
    this.refresh();
  }

  act(...action) {
    if (action[0] === "point" && this.actions.at(-1)?.[0] === "point") this.actions.pop();
    this.actions.push(action);
    this.refresh();
  }

  see(ratio) {
    this.inSight = this.el.dataset.sight = ratio;
    if (ratio && !this.frame && !this.asked.size) this.actions.push(["stop"]); // for a first frame
    this.refresh();
  }

  /** Bring the button into step, and ask for a frame if one is due. Nothing runs in between. */
  refresh() {
    setText(this.toggle, this.running ? "Pause" : "Lancer");
    dim(this.toggle, Boolean(this.frame?.over));
    clearTimeout(this.timer);
    const advancing = this.running && this.inSight > 0 && !document.hidden && !this.signal.aborted;
    this.holdFavicon(advancing);
    if (!advancing) this.clock = null;
    // With too many in flight, the next answer brings us back here.
    if (this.signal.aborted || this.asked.size >= (this.delay < SLOW ? 2 : 1)) return;
    if (advancing && this.frame?.busy) {
      if (!this.asked.size) this.actions.push(["work"]);
    } else if (advancing) this.pace(this.frame?.speed ?? 1);
    if (this.actions.length) this.ask();
  }

  /** Ask for the steps that are due at this speed, and come back when the next are. */
  pace(speed) {
    const now = performance.now();
    const period = 1000 / speed;
    const due = () => Math.max(this.clock + period, (this.paced ?? 0) + FASTEST);
    this.clock ??= now - period; // the time up to which steps have been asked for
    if (now >= due()) {
      const late = Math.min(now - this.clock, period + SLOW); // a longer delay is not caught up
      const steps = Math.max(1, Math.floor(late / period));
      this.actions.push(["advance", steps]);
      Object.assign(this, { clock: now - late + steps * period, paced: now });
    }
    this.timer = setTimeout(() => this.refresh(), Math.ceil(due() - now));
  }

  /** JupyterLab fetches its hourglass icon anew each time the kernel is busy: once a frame. */
  holdFavicon(hold) {
    if (hold === Boolean(this.holding)) return;
    this.holding = hold;
    document.querySelector("link.busy")?.classList.toggle("favicon", !hold);
  }

  ask() {
    if (!this.asked.size) this.watch();
    this.asked.set(++this.lastId, performance.now());
    this.send({ id: this.lastId, actions: this.actions.splice(0) });
  }

  send(message) {
    try {
      this.model.send(message);
    } catch {
      this.giveUp(); // the kernel is gone
    }
  }

  watch() {
    clearTimeout(this.watchdog);
    this.watchdog = setTimeout(() => this.asked.size && this.giveUp(), PATIENCE);
  }

  /** Ask no more, until Python speaks again or the user insists. */
  giveUp() {
    this.asked.clear();
    this.silent = true;
    this.say(SILENT, "error");
    this.refresh();
  }

  receive(frame, buffers) {
    if (this.asked.has(frame.id)) {
      this.delay = performance.now() - this.asked.get(frame.id);
      // Answers come in order, so an older request was lost, to an interruption for instance.
      for (const id of this.asked.keys()) if (id <= frame.id) this.asked.delete(id);
      this.watch();
    }
    if (this.frame?.over && frame.fresh) this.playing = false;
    Object.assign(this, { frame, silent: false });
    frame.boards.forEach(([, , caption], i) => {
      this.boards[i] ??= new Board(this.stage, this.setup);
      this.pointers[i] ??= new Pointer(this.boards[i], i, this);
      setText(this.boards[i].caption, caption);
    });
    frame.boards.forEach(([rows, columns, , overlay], i) => {
      this.boards[i].draw(unpack(buffers[i], rows * columns), rows, columns);
      for (const name of ["around", "cell", "arrow"]) this.boards[i].trace(name, overlay[name]);
      this.pointers[i].update(frame.pointer);
    });
    this.drawLegend();
    this.chart.draw(frame);
    this.say(frame.message, frame.tone, frame.offer);
    if (frame.why !== this.explained) this.why.innerHTML = this.explained = frame.why;
    dim(this.undo, !frame.undo);
    const title = frame.undo && `Annuler : ${frame.undo}`;
    if (this.undo.title !== title) this.undo.title = title;
    this.awaitRest();
    this.el.dataset.frames = ++this.frames;
    if (frame.halt) this.playing = false;
    this.refresh();
  }

  resize() {
    for (const board of this.boards) board.measure(), board.draw();
    if (this.frame) this.drawLegend();
  }

  drawLegend() {
    drawLegend(this.legend, this.frame, this.boards[0].shaped, this.setup, (ink) => this.act("ink", ink));
  }

  /** Once the frames stop, tell Python to retake the saved picture. It sends no answer. */
  awaitRest() {
    clearTimeout(this.resting);
    this.resting = setTimeout(() => this.running || this.silent || this.send({ rest: true }), REST);
  }

  /** `html` was escaped by Python. */
  say(html, tone, offer) {
    if (html !== this.said) {
      this.message.innerHTML = html && `<p>${html}</p>`;
      if (offer) element("button", "", this.message, offer[0]).onclick = () => this.act(offer[1]);
    }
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
