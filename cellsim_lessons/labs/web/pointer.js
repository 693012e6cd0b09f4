// The mouse, fingers and arrow keys on a board. Python says what they do, in each frame's `pointer`:
// the `tool` ("pencil", "eraser", "stamp", "look", "hand" or "agent"), the pencil's `ink`, the
// `stamp`'s cells, whether the view `moves` over an infinite plane, and is too `far` to tell cells apart.

const SECOND_FINGER = 150; // ms: a finger draws nothing while another may yet join it
const SHAKE = 8; // pixels that a still finger may move
const WAYS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

class Pointer {
  constructor(board, index, player) {
    Object.assign(this, { board, index, player, fingers: new Map() });
    this.act = (...action) => player.act(...action);
    const { paper } = board;
    paper.tabIndex = 0;
    paper.role = "application";
    paper.ariaLabel = "Grille. Les flèches déplacent le curseur, Entrée agit sur sa case.";
    paper.onpointerdown = (event) => this.press(event);
    paper.onpointermove = (event) => this.move(event);
    paper.onpointerup = paper.onpointercancel = (event) => this.lift(event);
    // What a finger has touched stays explained once it is out of the way.
    paper.onpointerleave = (event) => event.pointerType === "touch" || this.point(null);
    paper.oncontextmenu = (event) => (event.preventDefault(), event.stopPropagation());
    paper.onkeydown = (event) => this.key(event);
    paper.addEventListener("wheel", (event) => this.wheel(event), { passive: false });
  }

  update(settings) {
    this.settings = settings;
    const { dataset } = this.board.paper;
    if (dataset.tool !== settings.tool) dataset.tool = settings.tool;
    if (settings.moves && this.board.lens.zoom > 1) this.board.magnify(0, [0, 0]);
    this.showGhost();
  }

  cellAt({ clientX, clientY }) {
    const [x, y] = fractions(this.board.canvas, clientX, clientY);
    return [Math.floor(x * this.board.columns), Math.floor(y * this.board.rows)];
  }

  point(cell) {
    this.cell = cell;
    const place = cell && !this.player.running ? [this.index, ...cell] : [];
    if (`${place}` !== (this.player.pointed ?? "")) this.act("point", ...place);
    this.player.pointed = `${place}`;
    this.showGhost();
  }

  /** Outline the cells that a click would cover. */
  showGhost() {
    const square = ([x, y]) => `M${this.cell[0] + x} ${this.cell[1] + y}h1v1h-1z`;
    const shown = this.cell && !this.touched;
    this.board.trace("ghost", shown ? (this.settings.stamp ?? []).map(square).join("") : "");
    this.board.trace("cursor", shown ? square([0, 0]) : "");
  }

  press(event) {
    event.preventDefault();
    this.board.paper.focus({ preventScroll: true });
    this.board.paper.setPointerCapture(event.pointerId);
    this.touched = event.pointerType === "touch";
    if (!this.touched) return this.begin(event);
    this.fingers.set(event.pointerId, event);
    this.end(null);
    this.waiting = this.fingers.size === 1 ? [event] : null;
    this.pinch = this.fingers.size === 2 ? this.span() : null;
  }

  begin(event) {
    const { tool } = this.settings;
    if (event.button && tool === "agent") return;
    this.cell = this.cellAt(event);
    this.drag = this.use([tool, "hand", "eraser"][event.button]);
    this.point(this.cell);
  }

  move(event) {
    if (this.fingers.has(event.pointerId)) this.fingers.set(event.pointerId, event);
    this.touched = event.pointerType === "touch";
    if (this.pinch) return this.squeeze();
    if (this.waiting) {
      const [first] = this.waiting;
      this.waiting.push(event);
      if (distance(event, first) > SHAKE && event.timeStamp - first.timeStamp > SECOND_FINGER) this.catchUp();
    } else if (this.drag || !this.touched) this.follow(event);
  }

  /** No second finger came, so the first one uses its tool. */
  catchUp() {
    const [first, ...others] = this.waiting;
    const far = others.some((event) => distance(event, first) > SHAKE);
    this.waiting = null;
    this.begin(first);
    if (far) others.forEach((event) => this.follow(event));
  }

  follow(event) {
    const cell = this.cellAt(event);
    if (this.drag && this.cell && `${cell}` !== `${this.cell}`) this.drag.move?.(this.cell, cell);
    this.drag?.carry?.(event);
    this.point(cell);
  }

  lift(event) {
    const done = event.type === "pointerup";
    this.fingers.delete(event.pointerId);
    if (this.waiting && done) this.catchUp();
    this.waiting = this.pinch = null;
    this.end(done ? this.cell : null);
  }

  end(cell) {
    this.drag?.end?.(cell);
    this.drag = null;
  }

  /** Use a tool on the current cell, and return what a drag from there does. */
  use(tool) {
    const [x, y] = this.cell;
    const { board, player, settings } = this;
    if (tool === "agent") return this.take(x, y);
    if (tool === "stamp") return void this.act("stamp", x, y);
    if (tool === "hand" && settings.moves) return { move: ([x0, y0], [x1, y1]) => this.act("pan", x0 - x1, y0 - y1) };
    if (tool !== "pencil" && tool !== "eraser") return {};
    // On a still grid, the pencil takes back a cell drawn by mistake.
    const again = !player.running && board.cells[y * board.columns + x] % board.setup.states === settings.ink;
    const state = tool === "pencil" && !again ? settings.ink : 0;
    this.act("draw", x, y, x, y, state);
    return { move: (from, to) => this.act("stroke", ...from, ...to, state) };
  }

  take(x, y) {
    const { board, index } = this;
    const value = board.cells[y * board.columns + x];
    this.player.play(false);
    this.act("take", index, x, y);
    const carried = value % board.setup.states ? sprite(board.setup.tiles[value], 96) : null;
    return {
      carry: ({ clientX, clientY }) => {
        if (!carried) return;
        const [left, top] = fractions(board.canvas, clientX, clientY).map((at) => `${100 * at}%`);
        Object.assign(carried.style, { left, top, width: `${80 / board.columns}%` });
        board.sheet.appendChild(carried).className = "cs-carried";
      },
      end: (cell) => {
        carried?.remove();
        cell ? this.act("drop", index, ...cell) : this.act("release");
      },
    };
  }

  /** The distance between two fingers, and their middle as fractions of the paper. */
  span() {
    const [a, b] = this.fingers.values();
    const middle = fractions(this.board.paper, (a.clientX + b.clientX) / 2, (a.clientY + b.clientY) / 2);
    return { width: distance(a, b) || 1, middle };
  }

  squeeze() {
    const [before, now] = [this.pinch, this.span()];
    const factor = now.width / before.width;
    const slide = now.middle.map((at, i) => at - before.middle[i]);
    if (!this.settings.moves) {
      this.board.magnify(factor, before.middle, slide);
      this.pinch = now;
      return;
    }
    // The plane moves by whole cells, and zooms by halves.
    const cells = slide.map((by) => -Math.round(by * this.board.columns));
    if (cells.some(Boolean)) this.act("pan", ...cells);
    before.middle = before.middle.map((at, i) => at - cells[i] / this.board.columns);
    if (Math.abs(Math.log2(factor)) < 0.6) return;
    this.act("zoom", factor > 1, ...now.middle);
    this.pinch = now;
  }

  zoom(closer, middle) {
    if (this.settings.moves) this.act("zoom", closer, ...middle);
    else this.board.magnify(closer ? 2 : 0.5, middle);
  }

  wheel(event) {
    // The wheel scrolls the notebook, until a plane is clicked. A touchpad's pinch comes with Ctrl.
    if (!event.ctrlKey && !(this.settings.moves && document.activeElement === this.board.paper)) return;
    event.preventDefault();
    if (!event.deltaY || event.timeStamp - this.zoomed < 150) return;
    this.zoomed = event.timeStamp;
    this.zoom(event.deltaY < 0, fractions(this.board.paper, event.clientX, event.clientY));
  }

  key(event) {
    const { rows, columns, lens } = this.board;
    const { tool, moves } = this.settings;
    const way = WAYS[event.key];
    const within = (value, size) => Math.max(0, Math.min(size - 1, value));
    const [x, y] = this.cell ?? [columns >> 1, rows >> 1];
    if (event.ctrlKey || event.metaKey) return;
    this.touched = false;
    if (way && event.shiftKey && !moves) {
      this.board.magnify(1, [0, 0], way.map((sign) => -sign / 8));
    } else if (way && moves && (event.shiftKey || this.settings.far)) {
      this.act("pan", ...way.map((sign) => sign * Math.ceil(columns / 8)));
    } else if (way) {
      this.point([within(x + way[0], columns), within(y + way[1], rows)]);
    } else if (event.key === "Enter" && !event.shiftKey) {
      this.cell = [x, y];
      this.use(tool)?.end?.(this.cell);
      this.point(this.cell);
    } else if (event.key === "Escape") {
      if (tool === "agent") this.act("release");
      this.point(null);
    } else if ("+-".includes(event.key)) {
      const cursor = [lens.left + (lens.zoom * (x + 0.5)) / columns, lens.top + (lens.zoom * (y + 0.5)) / rows];
      this.zoom(event.key === "+", moves ? [0.5, 0.5] : cursor);
    } else return;
    event.preventDefault();
  }
}

function distance(a, b) {
  return Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
}

function fractions(target, clientX, clientY) {
  const box = target.getBoundingClientRect();
  return [(clientX - box.left) / box.width, (clientY - box.top) / box.height];
}
