// A map of words on a 2D canvas: it needs no WebGL, takes clicks in 3D, and lays its labels out afresh at each zoom.
const TOOLS_HEIGHT = 36;
const MARGIN = 28;

const overlaps = (a, b) => a.x < b.x + b.w && b.x < a.x + a.w && a.y < b.y + b.h && b.y < a.y + a.h;
const quantile = (values, share) => Float32Array.from(values).sort()[Math.round(share * (values.length - 1))];

class WordMap {
  constructor(parent) {
    this.root = parent.appendChild(Object.assign(document.createElement("div"), { className: "map" }));
    this.root.innerHTML = `<canvas tabindex="0" role="img"></canvas><div class="tools"></div><div class="legend"></div>`;
    [this.canvas, this.tools, this.legend] = this.root.children;
    this.root.wordMap = this;
    this.pen = this.canvas.getContext("2d");
    this.lassoButton = this.tool("Lasso", "Draw around words to map them afresh", () => this.setLasso(!this.lassoing));
    this.tool("Closer", "Zoom to the marked words", () => this.zoomToMarks());
    this.tool("+", "Zoom in. Click the map first and the wheel zooms too", () => this.zoomBy(1.6));
    this.tool("−", "Zoom out", () => this.zoomBy(1 / 1.6));
    this.tool("All", "Show the whole map", () => this.reset());
    const formats = [
      this.tool("PNG", "Save as a picture", () => this.canvas.toBlob((picture) => saveAs("map.png", picture))),
      this.tool("SVG", "Save as a drawing", () => saveAs("map.svg", this.svg())),
      this.tool("HTML", "Save as a page that can be zoomed", () => this.savePage()),
    ];
    const offer = (shown) => formats.forEach((button) => (button.hidden = !shown));
    this.saveButton = this.tool("Save", "Save this map", () => offer(formats[0].hidden));
    offer(false);
    this.listen();
    new ResizeObserver(() => this.redraw()).observe(this.canvas);
  }

  tool(textContent, title, onclick) {
    return this.tools.appendChild(Object.assign(document.createElement("button"), { textContent, title, onclick }));
  }

  show(data, send) {
    this.canvas.style.height = `${data.height}px`;
    this.lassoButton.hidden = !data.lasso;
    const points = window.embedvizPoints?.get(data.points);
    if (!points) return;
    const [reframed, recoloured] = [data.frame !== this.data?.frame, points !== this.points];
    Object.assign(this, { data, send, points, hovered: null });
    if (reframed) this.reset();
    if (recoloured) this.fillLegend();
    this.redraw();
  }

  svg() {
    const screen = this.pen;
    const pen = (this.pen = new SvgPen(screen));
    this.draw();
    this.pen = screen;
    this.draw();
    return pen.document(this.width, this.height);
  }

  // This very class, with the points and the present view.
  savePage() {
    const { data, points, view, ink, paper } = this;
    const colors = `--st-text-color: ${ink}; --st-background-color: ${paper}; --st-secondary-background-color: ${paper}`;
    const script = `const [TOOLS_HEIGHT, MARGIN, overlaps, quantile] = [${[TOOLS_HEIGHT, MARGIN, overlaps, quantile]}];
      const { data, points, view } = ${scriptJson({ data, points, view })};
      window.embedvizPoints = new Map([[data.points, points]]);
      const map = new (${WordMap})(document.querySelector("main"));
      map.show({ ...data, lasso: false, height: innerHeight - 70 }, () => {});
      Object.assign(map, { view }).saveButton.hidden = true;`;
    const css = this.root.parentNode.querySelector("style").textContent;
    const source = script.replaceAll("</", "<\\/");
    savePage("map", paper, `<style>${css}</style><main style="${colors}"></main>`.concat("<script>", source, "</script>"));
  }

  fillLegend() {
    const entries = this.points.captions ? [] : this.points.legend.filter(([label]) => label);
    this.legend.replaceChildren(
      ...entries.map(([label, color]) => {
        const item = document.createElement("span");
        item.appendChild(document.createElement("i")).style.background = color;
        item.append(label);
        return item;
      }),
    );
  }

  reset() {
    const { ranges } = this.points;
    this.centre = ranges.map(([low, high]) => (low + high) / 2);
    this.extent = ranges.map(([low, high]) => high - low || 1);
    this.view = { zoom: 1, x: 0, y: 0, turn: 0.5, tilt: 0.3 };
    this.redraw();
  }

  // A function from a point's coordinates to pixels. Both axes have one scale, so that distances can be compared.
  projector() {
    const [width, height] = [this.canvas.clientWidth, this.canvas.clientHeight];
    const { zoom, x: panX, y: panY, turn, tilt } = this.view;
    const [cx, cy, cz] = this.centre;
    const solid = cz !== undefined;
    const [across, down] = solid ? Array(2).fill(Math.max(...this.extent)) : this.extent;
    const scale = zoom * Math.min((width - 2 * MARGIN) / across, (height - 2 * MARGIN) / down);
    const [left, top] = [width / 2 + panX, height / 2 + panY];
    if (!solid) return (x, y) => [left + scale * (x - cx), top - scale * (y - cy)];
    const [cosTurn, sinTurn, cosTilt, sinTilt] = [Math.cos(turn), Math.sin(turn), Math.cos(tilt), Math.sin(tilt)];
    return (x, y, z) => {
      const depth = cosTurn * (z - cz) - sinTurn * (x - cx);
      return [left + scale * (cosTurn * (x - cx) + sinTurn * (z - cz)), top - scale * (cosTilt * (y - cy) - sinTilt * depth)];
    };
  }

  zoomBy(factor, x = this.canvas.clientWidth / 2, y = this.canvas.clientHeight / 2) {
    const view = this.view;
    factor = Math.min(Math.max(view.zoom * factor, 0.5), 500) / view.zoom;
    const [dx, dy] = [x - this.canvas.clientWidth / 2, y - this.canvas.clientHeight / 2];
    Object.assign(view, { zoom: view.zoom * factor, x: dx + (view.x - dx) * factor, y: dy + (view.y - dy) * factor });
    this.redraw();
  }

  zoomToMarks() {
    if (!this.marks.length) return;
    const [width, height] = [this.canvas.clientWidth, this.canvas.clientHeight];
    const [{ x, y }] = this.marks;
    const reach = quantile(this.marks.map((mark) => Math.hypot(mark.x - x, mark.y - y)), 0.7);
    this.view.x += width / 2 - x;
    this.view.y += height / 2 - y;
    this.zoomBy(Math.min(height / 5 / (reach || 1), 20 / this.view.zoom));
  }

  setLasso(on) {
    this.lassoing = on;
    this.lassoButton.setAttribute("aria-pressed", on);
  }

  listen() {
    const canvas = this.canvas;
    let drag = null;
    canvas.onwheel = (event) => {
      if (!this.view || !(event.ctrlKey || event.metaKey || canvas.matches(":focus"))) return; // else the page scrolls
      event.preventDefault();
      this.zoomBy(Math.exp(-event.deltaY / 400), event.offsetX, event.offsetY);
    };
    canvas.onpointerdown = (event) => {
      if (!this.view) return;
      canvas.setPointerCapture(event.pointerId);
      drag = { x: event.offsetX, y: event.offsetY, travelled: 0 };
      if (this.lassoing) this.loop = new Path2D();
    };
    canvas.onpointermove = ({ offsetX: x, offsetY: y, shiftKey }) => {
      if (!drag) return this.hover(this.wordAt(x, y));
      const [dx, dy, view] = [x - drag.x, y - drag.y, this.view];
      drag = { x, y, travelled: drag.travelled + Math.hypot(dx, dy) };
      if (this.loop) this.loop.lineTo(x, y);
      else if (this.centre.length === 3 && !shiftKey) Object.assign(view, { turn: view.turn + dx / 150, tilt: view.tilt + dy / 150 });
      else Object.assign(view, { x: view.x + dx, y: view.y + dy });
      this.redraw();
    };
    canvas.onpointerup = ({ offsetX, offsetY }) => {
      const picked = drag?.travelled < 5 && this.wordAt(offsetX, offsetY);
      if (picked) this.send("picked", picked.word);
      else if (this.loop) this.closeLoop();
      drag = this.loop = null;
    };
    canvas.onpointercancel = () => (drag = this.loop = null);
    canvas.onpointerleave = () => (canvas.blur(), this.hover(null));
  }

  closeLoop() {
    this.pen.resetTransform();
    const inside = this.points.words.flatMap((_, n) => (this.pen.isPointInPath(this.loop, this.xs[n], this.ys[n]) ? [n] : []));
    if (inside.length) this.send("lassoed", inside);
    this.setLasso(false);
    this.redraw();
  }

  hover(found) {
    this.canvas.style.cursor = this.lassoing ? "crosshair" : found ? "pointer" : "grab";
    if (found?.word === this.hovered?.word) return;
    this.hovered = found;
    this.redraw();
  }

  wordAt(x, y) {
    if (!this.xs) return null;
    const label = this.labels.find(({ box, word }) => word !== undefined && overlaps(box, { x, y, w: 0, h: 0 }));
    if (label) return label;
    let [best, least] = [null, 100];
    for (let n = 0; n < this.xs.length; n++) {
      const distance = (this.xs[n] - x) ** 2 + (this.ys[n] - y) ** 2;
      if (distance < least) [best, least] = [{ word: this.points.words[n], x: this.xs[n], y: this.ys[n] }, distance];
    }
    return best;
  }

  redraw() {
    this.pending ??= requestAnimationFrame(() => {
      this.pending = null;
      if (this.view && this.canvas.clientWidth) this.draw();
    });
  }

  draw() {
    const { canvas, pen, points } = this;
    const [width, height, ratio] = [canvas.clientWidth, canvas.clientHeight, window.devicePixelRatio];
    Object.assign(canvas, { width: width * ratio, height: height * ratio });
    pen.scale(ratio, ratio);
    const { color: ink, backgroundColor: paper, fontFamily } = getComputedStyle(canvas);
    const textScale = parseFloat(getComputedStyle(document.documentElement).fontSize) / 16; // larger when presenting
    Object.assign(this, { ink, paper, fontFamily, width, height, textScale });
    pen.fillStyle = paper;
    pen.fillRect(0, 0, width, height);
    const project = this.projector();
    const [x, y, z] = points.axes;
    [this.xs, this.ys] = [new Float32Array(x.length), new Float32Array(x.length)];
    for (let n = 0; n < x.length; n++) [this.xs[n], this.ys[n]] = project(x[n], y[n], z?.[n]);
    this.marks = this.data.marks.map((mark) => {
      const [x, y] = project(...mark.point);
      return { ...mark, x, y };
    });
    this.drawPoints();
    this.drawLabels();
    if (this.loop) {
      pen.strokeStyle = ink;
      pen.lineWidth = 1.5;
      pen.stroke(this.loop);
    }
    const marked = this.marks.length ? `, marking ${this.marks.map((mark) => mark.word).join(", ")}` : "";
    canvas.setAttribute("aria-label", `Map of ${x.length} words${marked}`);
  }

  visible(x, y) {
    return x >= 0 && x <= this.width && y >= 0 && y <= this.height;
  }

  drawPoints() {
    const { pen, points, xs, ys } = this;
    const size = Math.min(Math.max((260 * Math.sqrt(this.view.zoom)) / Math.sqrt(xs.length), 1.6), 8);
    pen.globalAlpha = this.marks.length ? 0.42 : 0.75;
    for (let group = points.legend.length - 1; group >= 0; group--) {
      pen.fillStyle = points.legend[group][1];
      for (let n = 0; n < xs.length; n++) {
        if (points.groups[n] !== group || !this.visible(xs[n], ys[n])) continue;
        if (size < 4) pen.fillRect(xs[n] - size / 2, ys[n] - size / 2, size, size);
        else this.circle(xs[n], ys[n], size / 2).fill();
      }
    }
    pen.globalAlpha = 1;
  }

  circle(x, y, radius) {
    this.pen.beginPath();
    this.pen.arc(x, y, radius, 0, 2 * Math.PI);
    return this.pen;
  }

  // Finds the nearest free place for a label, trying so many rings around its point.
  fit(label, size, weight, rings) {
    size *= this.textScale;
    const font = (this.pen.font = `${weight} ${size}px ${this.fontFamily}`);
    const [w, h] = [this.pen.measureText(label.text).width + 6, size + 3];
    for (let ring = 0; ring < rings; ring++) {
      for (let turn = 0, turns = rings > 1 ? 12 + 4 * ring : 1; turn < turns; turn++) {
        const [cos, sin] = [Math.cos((2 * Math.PI * turn) / turns), Math.sin((2 * Math.PI * turn) / turns)];
        const reach = rings > 1 ? 8 + 13 * ring : 2;
        const box = { x: label.x + cos * (reach + w / 2) - w / 2, y: label.y + sin * (reach + h / 2) - h / 2, w, h };
        const inside = this.visible(box.x, box.y) && this.visible(box.x + w, box.y + h);
        if (inside && !this.labels.some((other) => overlaps(other.box, box))) return this.labels.push({ ...label, box, font, ring });
      }
    }
  }

  drawLabels() {
    const { pen, points, xs, ys, ink, paper } = this;
    const marks = this.marks.filter(({ x, y }) => this.visible(x, y));
    this.labels = [
      { box: { x: this.width - this.tools.clientWidth - 10, y: 0, w: this.width, h: TOOLS_HEIGHT } },
      ...marks.map(({ word, x, y }) => ({ word, x, y, box: { x: x - 4, y: y - 4, w: 8, h: 8 } })),
    ];
    for (const mark of marks) {
      const first = mark === this.marks[0];
      this.fit({ ...mark, text: mark.word, color: first ? this.data.accent : ink }, first ? 20 : 15, first ? 700 : 600, 12);
    }
    if (points.captions) this.fitCaptions();
    const named = new Set(this.marks.map((mark) => mark.word));
    const room = this.labels.length + (xs.length <= 300 ? 300 : points.captions && this.view.zoom < 2 ? 0 : Math.min(22 * this.view.zoom, 90));
    for (let n = 0, tried = 0; n < xs.length && this.labels.length < room && tried < 1500; n++) {
      const word = points.words[n];
      if (named.has(word) || !this.visible(xs[n], ys[n])) continue;
      const crowded = xs.length > 300 && this.labels.some(({ box }) => Math.hypot(box.x - xs[n], box.y - ys[n]) < 55);
      if (!crowded) this.fit({ word, text: word, x: xs[n], y: ys[n], color: ink, faint: marks.length > 0 }, 13, 400, xs.length > 300 ? 1 : 2);
      tried++;
    }
    Object.assign(pen, { strokeStyle: ink, lineWidth: 0.7, globalAlpha: 0.5, textBaseline: "middle", lineJoin: "round" });
    for (const { box, x, y } of this.labels.filter((label) => label.ring > 0 && label.word !== undefined)) {
      pen.beginPath();
      pen.moveTo(x, y);
      pen.lineTo(Math.min(Math.max(x, box.x), box.x + box.w), Math.min(Math.max(y, box.y), box.y + box.h));
      pen.stroke();
    }
    pen.globalAlpha = 1;
    for (const mark of marks.toReversed()) {
      const [fillStyle, strokeStyle] = mark.placed ? [paper, this.data.accent] : [this.data.accent, paper];
      Object.assign(pen, { fillStyle, strokeStyle, lineWidth: 1.5 });
      this.circle(mark.x, mark.y, mark === this.marks[0] ? 7 : 4.5).fill();
      pen.stroke();
    }
    this.labels.filter((label) => label.text).forEach((label) => this.write(label));
    if (this.hovered) {
      const { word, x, y } = this.hovered;
      Object.assign(pen, { strokeStyle: ink, lineWidth: 2, font: `700 16px ${this.fontFamily}` });
      this.circle(x, y, 6).stroke();
      const left = Math.min(x + 6, this.width - pen.measureText(word).width - 8);
      if (!this.hovered.text) this.write({ text: word, font: pen.font, color: ink, box: { x: left, y: y - 24, h: 18 } });
    }
  }

  fitCaptions() {
    this.points.legend.forEach(([text], group) => {
      const members = (values) => values.filter((_, n) => this.points.groups[n] === group);
      const [x, y] = [quantile(members(this.xs), 0.5), quantile(members(this.ys), 0.5)];
      if (this.visible(x, y)) this.fit({ text, x: x - 3.4 * text.length, y, color: this.ink, faint: this.marks.length > 0 }, 14, 500, 4);
    });
  }

  write({ text, font, color, box, faint }) {
    Object.assign(this.pen, { font, fillStyle: color, strokeStyle: this.paper, lineWidth: 4, globalAlpha: 0.85 });
    this.pen.strokeText(text, box.x + 3, box.y + box.h / 2);
    this.pen.globalAlpha = faint ? 0.62 : 1;
    this.pen.fillText(text, box.x + 3, box.y + box.h / 2);
    this.pen.globalAlpha = 1;
  }
}

export default function ({ data, parentElement, setTriggerValue }) {
  const map = parentElement.querySelector(".map")?.wordMap ?? new WordMap(parentElement);
  window.removeEventListener("embedviz-points", map.refresh);
  map.refresh = () => map.show(data, setTriggerValue);
  window.addEventListener("embedviz-points", map.refresh);
  map.refresh();
  return () => window.removeEventListener("embedviz-points", map.refresh);
}
