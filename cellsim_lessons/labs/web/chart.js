// The latest measures in large figures, above their curves.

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
    curves.forEach(([name, value, points, style, colour], i) => {
      if (!this.curves[i]) {
        const reading = element("div", `cs-reading ${style}`, this.readings);
        element("span", "", reading, name);
        // Not a polyline, which leaves the browser an object to collect for every point.
        const line = document.createElementNS(SVG, "path");
        line.setAttribute("class", `cs-curve ${style}`);
        this.svg.append(line);
        if (colour) {
          reading.style.setProperty("--chip", colour);
          // A white state would not show on the white plot.
          if (/^#([ef].){3}/.test(colour)) line.classList.add("dashed");
          else line.style.color = colour;
          this.readings.dataset.many = i >= 4;
        }
        this.curves[i] = { figure: element("b", "", reading), line };
      }
      setText(this.curves[i].figure, value);
      this.curves[i].line.setAttribute("d", `M${points}`);
    });
  }
}
