// Draws a grid. A cell is one byte: the number of its tile.

const SHAPES_FROM = 6; // CSS pixels a cell; under that, a cell is a plain dot
const LARGEST = 2400; // pixels of a canvas with shapes, once it is magnified
const SVG = "http://www.w3.org/2000/svg";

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

/** One cell, `side` pixels wide. With `line`, it lies on squared paper. */
function sprite({ colour, shape, cross }, side, line, paper) {
  const canvas = Object.assign(element("canvas", ""), { width: side, height: side });
  const pen = canvas.getContext("2d");
  const fill = (style, width) => style && ((pen.fillStyle = style), pen.fillRect(0, 0, width, width));
  const inner = line ? side - 1 : side;
  fill(line, side);
  fill(shape ? paper : colour, inner);
  pen.fillStyle = colour;
  pen.scale(inner, inner);
  const radius = { disc: 0.48, spot: 0.3 }[shape];
  if (radius) pen.arc(0.5, 0.5, radius, 0, 2 * Math.PI);
  if (shape === "square") pen.rect(0.05, 0.05, 0.9, 0.9);
  if (shape === "diamond") for (const [x, y] of [[0.5, -0.05], [1.05, 0.5], [0.5, 1.05], [-0.05, 0.5]]) pen.lineTo(x, y);
  pen.fill();
  if (cross) {
    Object.assign(pen, { strokeStyle: cross, lineWidth: 0.13, lineCap: "round" });
    pen.stroke(new Path2D("M.33 .33L.67 .67M.67 .33L.33 .67"));
  }
  return canvas;
}

function dotColours(tiles) {
  const channels = (colour) => [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));
  const bytes = tiles.flatMap(({ colour, dot }) => [...channels(dot || colour), 255]);
  return new Uint32Array(Uint8Array.from(bytes).buffer);
}

/** The `paper` is a window on the `sheet`, which is larger once it has been magnified. */
class Board {
  constructor(parent, setup) {
    Object.assign(this, { setup, colours: dotColours(setup.tiles), paths: { around: "", cell: "" } });
    const figure = element("div", "cs-board", parent);
    this.room = element("div", "cs-room", figure);
    this.paper = element("div", "cs-paper", this.room);
    this.sheet = element("div", "cs-sheet", this.paper);
    this.canvas = element("canvas", "cs-cells", this.sheet);
    Object.assign(this.canvas, { role: "img", ariaLabel: "La grille" });
    this.overlay = this.sheet.appendChild(document.createElementNS(SVG, "svg"));
    this.overlay.classList.add("cs-overlay");
    this.caption = element("div", "cs-caption", figure);
    this.lens = { zoom: 1, left: 0, top: 0 };
  }

  measure() {
    this.space = [this.room.clientWidth - 2, this.room.clientHeight - 2];
  }

  /** Without arguments, the same cells again, after a change of size. */
  draw(cells = this.cells, rows = this.rows, columns = this.columns) {
    if (!this.space) this.measure();
    const scale = Math.min(this.space[0] / columns, this.space[1] / rows);
    const reshaped = rows !== this.rows || columns !== this.columns;
    let before = this.cells;
    Object.assign(this, { cells, rows, columns });
    if (reshaped) this.setLens(1, 0, 0);
    if (!(scale > 0)) return void (this.geometry = null);
    const fineness = 2 ** Math.ceil(Math.log2(this.lens.zoom));
    const geometry = [rows, columns, scale, fineness, devicePixelRatio].join();
    if (geometry !== this.geometry) {
      this.geometry = geometry;
      this.resize(scale, fineness);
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

  resize(scale, fineness) {
    const { canvas, rows, columns } = this;
    const { tiles, line } = this.setup;
    const fine = Math.max(scale, Math.min(scale * fineness, LARGEST / devicePixelRatio / Math.max(rows, columns)));
    this.shaped = fine >= SHAPES_FROM;
    this.side = this.shaped ? Math.ceil(fine * devicePixelRatio) : 1;
    Object.assign(canvas, { width: columns * this.side, height: rows * this.side });
    Object.assign(this.paper.style, { width: `${columns * scale}px`, height: `${rows * scale}px` });
    this.overlay.setAttribute("viewBox", `0 0 ${columns} ${rows}`);
    this.overlay.style.setProperty("--pen", `${Math.max(1.5, Math.min(4, (scale * fineness) / 7))}px`);
    canvas.style.imageRendering = !this.shaped && scale * fineness >= 3 ? "pixelated" : "auto";
    this.image = this.shaped ? null : new ImageData(columns, rows);
    this.sprites = this.shaped ? tiles.map((tile) => sprite(tile, this.side, line, tiles[0].colour)) : [];
  }

  /** Keeps in place the point at these fractions of the paper, then slides by `slide`. */
  magnify(factor, [across, down], slide = [0, 0]) {
    const { zoom, left, top } = this.lens;
    const next = Math.max(1, Math.min(zoom * factor, Math.max(this.rows, this.columns) / 5));
    const moved = (edge, at, by) => Math.max(1 - next, Math.min(0, at - ((at - edge) * next) / zoom + by));
    this.setLens(next, moved(left, across, slide[0]), moved(top, down, slide[1]));
    this.draw();
  }

  setLens(zoom, left, top) {
    this.lens = { zoom, left, top };
    const [width, x, y] = [zoom, left, top].map((fraction) => `${100 * fraction}%`);
    Object.assign(this.sheet.style, { width, height: width, left: x, top: y });
  }

  /** Lay an SVG path over the cells, in place of the last one of that name. */
  trace(name, path = "") {
    if (path === (this.paths[name] ?? "")) return;
    this.paths[name] = path;
    const drawn = Object.entries(this.paths).filter(([, d]) => d);
    this.overlay.innerHTML = drawn
      .map(([name, d]) => `<path class="cs-${name} cs-halo" d="${d}"/><path class="cs-${name} cs-line" d="${d}"/>`)
      .join("");
  }
}

/** With `choose`, each entry is a button that picks the state to paint. */
function drawLegend(legend, { legend: values, pointer }, shaped, { tiles }, choose) {
  const key = [values, shaped].join();
  if (legend.dataset.key !== key) {
    legend.dataset.key = key;
    legend.replaceChildren();
    for (const value of values) {
      const tile = tiles[value];
      const entry = element(pointer.inks ? "button" : "span", "", legend, tile.name);
      entry.prepend(sprite(shaped ? tile : { colour: tile.dot || tile.colour }, 48, "", tiles[0].colour));
      if (pointer.inks) entry.onclick = () => choose(value);
    }
  }
  if (!pointer.inks) return;
  values.forEach((value, i) => legend.children[i].setAttribute("aria-pressed", value === pointer.ink));
}
