// Gives controls to each animated <img> of the page. Its APNG is cut into still PNGs that the
// browser decodes, so the frames are stored once. If anything fails, the <img> plays on.
(() => {
  const CRC = Array.from({ length: 256 }, (_, n) => {
    for (let k = 0; k < 8; k++) n = n & 1 ? 0xedb88320 ^ (n >>> 1) : n >>> 1;
    return n;
  });

  function chunk(kind, data) {
    const bytes = new Uint8Array(data.length + 12);
    bytes.set(new TextEncoder().encode(kind), 4);
    bytes.set(data, 8);
    const crc = bytes.subarray(4, -4).reduce((c, b) => CRC[(c ^ b) & 255] ^ (c >>> 8), -1);
    const view = new DataView(bytes.buffer);
    view.setUint32(0, data.length);
    view.setUint32(data.length + 8, ~crc);
    return bytes;
  }

  function split(url) {
    const bytes = Uint8Array.from(atob(url.split(",")[1]), (c) => c.charCodeAt(0));
    const view = new DataView(bytes.buffer);
    const frames = [];
    const tables = [];
    for (let at = 16; at < bytes.length; at += view.getUint32(at - 8) + 12) {
      const kind = String.fromCharCode(...bytes.subarray(at - 4, at));
      const data = bytes.subarray(at, at + view.getUint32(at - 8));
      if (kind === "PLTE" || kind === "tRNS") tables.push(chunk(kind, data));
      if (kind === "IDAT" || kind === "fdAT") {
        frames[frames.length - 1].data = data.subarray(kind === "IDAT" ? 0 : 4);
      }
      if (kind === "fcTL") {
        const [x, y] = [view.getUint32(at + 12), view.getUint32(at + 16)];
        const header = [...data.subarray(4, 12), ...bytes.subarray(24, 29)];
        frames.push({ x, y, header, delay: view.getUint16(at + 20), over: data[25] });
      }
    }
    const decode = ({ header, data }) => {
      const parts = [chunk("IHDR", header), ...tables, chunk("IDAT", data), chunk("IEND", [])];
      return createImageBitmap(new Blob([bytes.subarray(0, 8), ...parts], { type: "image/png" }));
    };
    return { frames, decode, width: view.getUint32(16), height: view.getUint32(20) };
  }

  function add(parent, tag, style, properties) {
    const element = Object.assign(document.createElement(tag), properties);
    element.style.cssText = style;
    return parent.appendChild(element);
  }

  async function equip(root) {
    const image = root.querySelector("img");
    const { frames, decode, width, height } = split(image.src);
    const last = frames.length - 1;
    const panel = Object.assign(document.createElement("div"), { tabIndex: 0 });
    panel.style.cssText = `width:${Math.max(width + 2, 380)}px;max-width:100%;outline-offset:2px`;
    // Without this, JupyterLab would take the keys for its own shortcuts.
    panel.dataset.lmSuppressShortcuts = "true";
    const canvas = add(panel, "canvas", image.style.cssText + ";display:block", { width, height });
    canvas.setAttribute("role", "img");
    canvas.setAttribute("aria-label", image.alt);
    const bar = add(panel, "div", "display:flex;gap:4px;align-items:center;margin-top:6px");
    const button = (textContent, title, onclick) => {
      const look = "font:inherit;color:inherit;background:#8882;border:1px solid #8888;";
      const shape = "border-radius:4px;padding:2px 10px;cursor:pointer";
      const element = add(bar, "button", look + shape, { textContent, title, onclick });
      if (textContent) element.setAttribute("aria-label", title);
      return element;
    };
    const toggle = button("", "Lecture ou pause (espace)", () => play(!playing));
    toggle.style.width = "5.5em";
    button("‹", "Image précédente (←)", () => jump(wanted - 1));
    button("›", "Image suivante (→)", () => jump(wanted + 1));
    const slider = add(bar, "input", "flex:1;min-width:0", { type: "range", min: 0, max: last });
    slider.setAttribute("aria-label", "Position dans l'animation");
    slider.oninput = () => jump(slider.valueAsNumber);
    const count = (k) => (k * root.dataset.stride).toLocaleString("fr-FR");
    const label = (k) => `${root.dataset.unit} ${count(k)} / ${count(last)}`;
    const counter = add(bar, "span", "white-space:nowrap;text-align:right;font-size:90%");
    counter.style.minWidth = `${label(last).length * 0.85}ch`;

    let [shown, wanted, drawing, playing, visible, timer] = [-1, 0, false, false, false, 0];

    async function draw() {
      if (drawing) return;
      drawing = true;
      while (shown !== wanted) {
        const target = wanted;
        let first = target;
        while (frames[first].over && first !== shown + 1) first--;
        const needed = frames.slice(first, target + 1);
        (await Promise.all(needed.map(decode))).forEach((bitmap, k) => {
          canvas.getContext("2d").drawImage(bitmap, needed[k].x, needed[k].y);
          bitmap.close();
        });
        shown = target;
        counter.textContent = label(shown);
      }
      drawing = false;
    }

    function go(k) {
      slider.value = wanted = Math.max(0, Math.min(last, k));
      return draw();
    }

    function jump(k) {
      play(false);
      go(k);
    }

    function play(on) {
      playing = on;
      toggle.textContent = on ? "Pause" : "Lecture";
      clearTimeout(timer);
      if (!on || !visible || !panel.isConnected) return;
      timer = setTimeout(() => {
        go(wanted < last ? wanted + 1 : 0);
        play(true);
      }, frames[wanted].delay);
    }

    canvas.onclick = toggle.onclick;
    panel.onkeydown = (event) => {
      const to = { ArrowLeft: wanted - 1, ArrowRight: wanted + 1, Home: 0, End: last }[event.key];
      if (to !== undefined) jump(to);
      else if (event.key === " " && event.target.tagName !== "BUTTON") play(!playing);
      else return;
      event.preventDefault();
      event.stopPropagation();
    };
    await go(0);
    image.style.display = "none";
    root.appendChild(panel);
    play(!matchMedia("(prefers-reduced-motion: reduce)").matches);
    // The film starts when it is first seen, and costs nothing out of sight.
    new IntersectionObserver((entries) => {
      visible = entries[entries.length - 1].isIntersecting;
      play(playing);
    }).observe(panel);
  }

  for (const root of document.querySelectorAll(".cellsim-film[data-stride]:not([data-ready])")) {
    root.dataset.ready = "true";
    equip(root);
  }
})();
