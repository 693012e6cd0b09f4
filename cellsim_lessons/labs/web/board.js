// Draws a grid. A cell is one byte: its state, plus MARKED for an unhappy agent.

const MARKED = 4;
const SHAPES_FROM = 6; // CSS pixels a cell; under that, a cell is a plain dot

function element(tag, className, parent, text = "") {
  const made = Object.assign(document.createElement(tag), { className, textContent: text });
  parent?.append(made);
  return made;
}

function setText(target, text) {
  if (target.textContent !== text) target.textContent = text;
}

/** The bytes of `count` cells, from the planes of bits that Python sends. */
function unpack(planes, count) {
  const length = Math.ceil(count / 8);
  const cells = new Uint8Array(8 * length);
  const fours = new Uint32Array(cells.buffer);
  const spread = (nibble) => (nibble * 0x204081) & 0x01010101; // four bits to four bytes
  for (let bit = 0; bit * length < planes.byteLength; bit++) {
    for (let at = 0; at < length; at++) {
      const byte = planes.getUint8(bit * length + at);
      fours[2 * at] |= spread(byte & 15) << bit;
      fours[2 * at + 1] |= spread(byte >> 4) << bit;
    }
  }
  return cells.subarray(0, count);
}

/** One cell, `side` pixels wide. */
function sprite({ colour, shape, ink }, marked, side, setup) {
  const canvas = Object.assign(element("canvas", ""), { width: side, height: side });
  const pen = canvas.getContext("2d");
  const ruled = setup.swatches.length === 2; // Life is drawn on squared paper
  pen.fillStyle = ruled ? setup.line : setup.swatches[0].colour;
  pen.fillRect(0, 0, side, side);
  pen.fillStyle = colour;
  if (ruled) {
    pen.fillRect(0, 0, side - 1, side - 1);
    return canvas;
  }
  pen.scale(side, side);
  if (shape === "disc") pen.arc(0.5, 0.5, 0.48, 0, 2 * Math.PI);
  if (shape === "square") pen.rect(0.05, 0.05, 0.9, 0.9);
  if (shape === "diamond") for (const [x, y] of [[0.5, -0.05], [1.05, 0.5], [0.5, 1.05], [-0.05, 0.5]]) pen.lineTo(x, y);
  pen.fill();
  if (marked) {
    Object.assign(pen, { strokeStyle: ink, lineWidth: 0.13, lineCap: "round" });
    pen.stroke(new Path2D("M.33 .33L.67 .67M.67 .33L.33 .67"));
  }
  return canvas;
}

/** The colour of each byte as a dot. A mark is too small to see there, so it tints the dot. */
function dotColours({ swatches, mark }) {
  const channels = (colour) => [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));
  const table = new Uint8Array(4 * 2 * MARKED);
  swatches.forEach(({ colour }, state) => {
    const tinted = channels(colour).map((value, i) => 0.35 * value + 0.65 * channels(mark)[i]);
    table.set([...channels(colour), 255], 4 * state);
    table.set([...tinted, 255], 4 * (state + MARKED));
  });
  return new Uint32Array(table.buffer);
}

class Board {
  constructor(parent, setup) {
    this.setup = setup;
    this.colours = dotColours(setup);
    const figure = element("div", "cs-board", parent);
    this.room = element("div", "cs-room", figure);
    this.paper = element("div", "cs-paper", this.room);
    this.canvas = element("canvas", "cs-cells", this.paper);
    Object.assign(this.canvas, { role: "img", ariaLabel: "La grille" });
    this.caption = element("div", "cs-caption", figure);
  }

  measure() {
    this.space = [this.room.clientWidth - 2, this.room.clientHeight - 2];
  }

  /** Without arguments, the same cells again, after a change of size. */
  draw(cells = this.cells, rows = this.rows, columns = this.columns) {
    if (!this.space) this.measure();
    const scale = Math.min(this.space[0] / columns, this.space[1] / rows);
    const geometry = [rows, columns, scale, devicePixelRatio].join();
    let before = this.cells;
    Object.assign(this, { cells, rows, columns });
    if (!(scale > 0)) return void (this.geometry = null);
    if (geometry !== this.geometry) {
      this.geometry = geometry;
      this.resize(scale);
      before = [];
    }
    const pen = this.canvas.getContext("2d", { alpha: false });
    if (this.shaped) {
      const { side, sprites } = this;
      for (let at = 0; at < cells.length; at++) {
        if (cells[at] === before[at]) continue;
        pen.drawImage(sprites[cells[at]], (at % columns) * side, Math.floor(at / columns) * side);
      }
    } else {
      const { colours, image } = this;
      const dots = new Uint32Array(image.data.buffer);
      for (let at = 0; at < cells.length; at++) dots[at] = colours[cells[at]];
      pen.putImageData(image, 0, 0);
    }
  }

  resize(scale) {
    const { canvas, rows, columns, setup } = this;
    this.shaped = scale >= SHAPES_FROM;
    this.side = this.shaped ? Math.ceil(scale * devicePixelRatio) : 1;
    Object.assign(canvas, { width: columns * this.side, height: rows * this.side });
    Object.assign(this.paper.style, { width: `${columns * scale}px`, height: `${rows * scale}px` });
    canvas.style.imageRendering = !this.shaped && scale >= 3 ? "pixelated" : "auto";
    this.image = this.shaped ? null : new ImageData(columns, rows);
    this.sprites = [];
    if (!this.shaped) return;
    setup.swatches.forEach((swatch, state) => {
      this.sprites[state] = sprite(swatch, false, this.side, setup);
      this.sprites[state + MARKED] = sprite(swatch, true, this.side, setup);
    });
  }
}

function drawLegend(legend, states, shaped, setup) {
  const key = [states, shaped].join();
  if (legend.dataset.key === key) return;
  legend.dataset.key = key;
  legend.replaceChildren();
  if (!states.length) return;
  const unhappy = shaped
    ? { colour: "#c4c9cf", shape: "disc", ink: "#000" }
    : { colour: setup.mark, shape: "square" };
  for (const swatch of [...states.map((state) => setup.swatches[state]), unhappy]) {
    const drawn = shaped ? swatch : { ...swatch, shape: "square" };
    const entry = element("span", "", legend, swatch.name ?? "mécontent");
    entry.prepend(sprite(drawn, shaped && swatch === unhappy, 48, setup));
  }
}

/** The latest measures in large figures, above their curves. */
class Chart {
  constructor(parent) {
    const chart = element("div", "cs-chart", parent);
    this.readings = element("div", "cs-readings", chart);
    const plot = element("div", "cs-plot", chart);
    const scale = element("div", "cs-scale", plot);
    this.labels = [element("span", "", scale), element("span", "", scale)];
    element("span", "", scale, "0");
    element("div", "cs-lines", plot).innerHTML =
      '<svg viewBox="0 0 1000 1000" preserveAspectRatio="none"><path d="M0 0H1000M0 500H1000"/></svg>';
    this.svg = plot.querySelector("svg");
    this.labels.push(element("div", "cs-time", chart));
    this.curves = [];
  }

  draw({ curves, axes }) {
    axes.forEach((text, i) => setText(this.labels[i], text));
    curves.forEach(([name, value, points, style], i) => {
      if (!this.curves[i]) {
        const reading = element("div", `cs-reading ${style}`, this.readings);
        element("span", "", reading, name);
        // Not a polyline, which leaves the browser an object to collect for every point.
        const line = document.createElementNS(this.svg.namespaceURI, "path");
        line.setAttribute("class", `cs-curve ${style}`);
        this.svg.append(line);
        this.curves[i] = { figure: element("b", "", reading), line };
      }
      setText(this.curves[i].figure, value);
      this.curves[i].line.setAttribute("d", `M${points}`);
    });
  }
}
