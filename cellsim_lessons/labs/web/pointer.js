// The mouse and the arrow keys on a board. Python says what they do, in each frame's `pointer`:
// `tool` ("pencil", "eraser", "stamp" or "hand"), the `stamp`'s cells, and whether the view `moves`.

class Pointer {
  constructor(board, act, isPlaying) {
    Object.assign(this, { board, act, isPlaying });
    const { paper } = board;
    paper.tabIndex = 0;
    paper.role = "application";
    paper.ariaLabel = "Grille. Les flèches déplacent le curseur, Entrée dessine.";
    paper.insertAdjacentHTML("beforeend", '<svg class="cs-ghost"><path/></svg>');
    this.ghost = paper.lastChild;
    paper.onpointerdown = (event) => this.press(event);
    paper.onpointermove = (event) => this.move(this.cellAt(event));
    paper.onlostpointercapture = () => (this.drag = null);
    paper.onpointerleave = paper.onblur = () => this.point(null);
    paper.oncontextmenu = (event) => (event.preventDefault(), event.stopPropagation());
    paper.onkeydown = (event) => this.key(event);
    paper.addEventListener("wheel", (event) => this.wheel(event), { passive: false });
  }

  update(settings) {
    this.settings = settings;
    const { dataset } = this.board.paper;
    if (dataset.tool !== settings.tool) dataset.tool = settings.tool;
    this.point(this.cell);
  }

  cellAt({ clientX, clientY }) {
    const { canvas, rows, columns } = this.board;
    const box = canvas.getBoundingClientRect();
    const [x, y] = [(clientX - box.left) / box.width, (clientY - box.top) / box.height];
    return [Math.floor(x * columns), Math.floor(y * rows)];
  }

  /** Show what a click on `cell` would cover. */
  point(cell) {
    this.cell = cell;
    const covered = cell ? this.settings.stamp : [];
    const path = covered.map(([x, y]) => `M${cell[0] + x} ${cell[1] + y}h1v1h-1z`).join("");
    const drawn = [path, this.board.geometry].join();
    if (drawn === this.drawn) return;
    this.drawn = drawn;
    this.ghost.setAttribute("viewBox", `0 0 ${this.board.columns} ${this.board.rows}`);
    this.ghost.firstChild.setAttribute("d", path);
  }

  press(event) {
    event.preventDefault();
    this.board.paper.focus({ preventScroll: true });
    this.board.paper.setPointerCapture(event.pointerId);
    const tool = [this.settings.tool, "hand", "eraser"][event.button];
    this.point(this.cellAt(event));
    this.drag = this.use(tool);
  }

  /** Use a tool on the current cell, and return what a drag from there does. */
  use(tool) {
    const [x, y] = this.cell;
    if (tool === "hand") return ([x0, y0], [x1, y1]) => this.act("pan", x0 - x1, y0 - y1);
    if (tool === "stamp") return void this.act("stamp", x, y);
    // On a still grid, the pencil takes back a cell drawn by mistake.
    const undo = !this.isPlaying() && this.board.cells[y * this.board.columns + x];
    const alive = tool === "pencil" && !undo;
    this.act("draw", x, y, x, y, alive);
    return (from, to) => this.act("draw", ...from, ...to, alive);
  }

  move(cell) {
    if (this.drag && this.cell && cell.join() !== this.cell.join()) this.drag(this.cell, cell);
    this.point(cell);
  }

  wheel(event) {
    // Until the board is clicked, the wheel scrolls the notebook.
    if (!this.settings.moves || document.activeElement !== this.board.paper) return;
    event.preventDefault();
    if (!event.deltaY || event.timeStamp - this.zoomed < 150) return;
    this.zoomed = event.timeStamp;
    const [x, y] = this.cellAt(event);
    this.act("zoom", event.deltaY < 0, x / this.board.columns, y / this.board.rows);
  }

  key(event) {
    const { rows, columns } = this.board;
    const { tool, moves } = this.settings;
    const way = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[event.key];
    const [x, y] = this.cell ?? [columns >> 1, rows >> 1];
    const within = (value, size) => Math.max(0, Math.min(size - 1, value));
    if (way && moves && (event.shiftKey || tool === "hand")) {
      this.act("pan", ...way.map((sign) => sign * Math.ceil(columns / 8)));
    } else if (way) {
      this.point([within(x + way[0], columns), within(y + way[1], rows)]);
    } else if (event.key === "Enter" && !event.shiftKey && !event.ctrlKey) {
      this.point([x, y]);
      this.use(tool);
    } else if (moves && "+-".includes(event.key)) {
      this.act("zoom", event.key === "+");
    } else return;
    event.preventDefault();
  }
}
