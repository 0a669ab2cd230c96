// A map of words on a 2D canvas: it needs no WebGL, takes clicks in 3D, and lays its labels out afresh at each zoom.
const MARGIN = 28;

class WordMap {
  constructor(parent) {
    this.root = parent.appendChild(Object.assign(document.createElement("div"), { className: "map" }));
    this.root.innerHTML = `<canvas tabindex="0" role="img"></canvas><div class="tools"></div><div class="legend"></div>`;
    [this.canvas, this.tools, this.legend] = this.root.children;
    this.root.wordMap = this;
    this.context = this.canvas.getContext("2d");
    this.lassoButton = this.tool("Lasso", "Draw around words to map them afresh", () => this.setLasso(!this.lassoActive));
    this.tool("Closer", "Zoom to the marked words", () => this.zoomToMarks());
    this.tool("+", "Zoom in. Click the map first and the wheel zooms too", () => this.zoomBy(1.6));
    this.tool("−", "Zoom out", () => this.zoomBy(1 / 1.6));
    this.tool("All", "Show the whole map", () => this.reset());
    const saveButtons = Object.entries(SAVE_FORMATS).map(([format, title]) =>
      Object.assign(this.tool(format.toUpperCase(), title, () => this.save(format)), { hidden: true }),
    );
    this.tool("Save", "Save this map", () => saveButtons.forEach((button) => (button.hidden = !button.hidden)));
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

  save(format) {
    const { figure, size } = mapFigure(this, format);
    saveFigure("map", format, figure, size);
  }

  fillLegend() {
    const entries = this.points.captions.length ? [] : this.points.legend.filter(([label]) => label);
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
    const is3d = cz !== undefined;
    const [across, down] = is3d ? Array(2).fill(Math.max(...this.extent)) : this.extent;
    const scale = zoom * Math.min((width - 2 * MARGIN) / across, (height - 2 * MARGIN) / down);
    const [left, top] = [width / 2 + panX, height / 2 + panY];
    if (!is3d) return (x, y) => [left + scale * (x - cx), top - scale * (y - cy)];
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
    const distances = Float32Array.from(this.marks, (mark) => Math.hypot(mark.x - x, mark.y - y)).sort();
    const reach = distances[Math.round(0.7 * (distances.length - 1))]; // The farthest neighbours may fall outside.
    this.view.x += width / 2 - x;
    this.view.y += height / 2 - y;
    this.zoomBy(Math.min(height / 5 / (reach || 1), 20 / this.view.zoom));
  }

  setLasso(on) {
    this.lassoActive = on;
    this.lassoButton.setAttribute("aria-pressed", on);
  }

  listen() {
    const canvas = this.canvas;
    let drag = null;
    canvas.onwheel = (event) => {
      // The wheel scrolls the page unless the user has clicked the map or holds Ctrl.
      if (!this.view || !(event.ctrlKey || event.metaKey || canvas.matches(":focus"))) return;
      event.preventDefault();
      this.zoomBy(Math.exp(-event.deltaY / 400), event.offsetX, event.offsetY);
    };
    canvas.onpointerdown = (event) => {
      if (!this.view) return;
      canvas.setPointerCapture(event.pointerId);
      drag = { x: event.offsetX, y: event.offsetY, travelled: 0 };
      if (this.lassoActive) this.lassoPath = new Path2D();
    };
    canvas.onpointermove = ({ offsetX: x, offsetY: y, shiftKey }) => {
      if (!drag) return this.hover(this.wordAt(x, y));
      const [dx, dy, view] = [x - drag.x, y - drag.y, this.view];
      drag = { x, y, travelled: drag.travelled + Math.hypot(dx, dy) };
      if (this.lassoPath) this.lassoPath.lineTo(x, y);
      else if (this.centre.length === 3 && !shiftKey) Object.assign(view, { turn: view.turn + dx / 150, tilt: view.tilt + dy / 150 });
      else Object.assign(view, { x: view.x + dx, y: view.y + dy });
      this.redraw();
    };
    canvas.onpointerup = ({ offsetX, offsetY }) => {
      const picked = drag?.travelled < 5 && this.wordAt(offsetX, offsetY);
      if (picked) this.send("picked", picked.word);
      else if (this.lassoPath) this.closeLasso();
      drag = this.lassoPath = null;
    };
    canvas.onpointercancel = () => (drag = this.lassoPath = null);
    canvas.onpointerleave = () => {
      canvas.blur();
      this.hover(null);
    };
  }

  closeLasso() {
    this.context.resetTransform();
    const inside = this.points.words.flatMap((_, n) => (this.context.isPointInPath(this.lassoPath, this.xs[n], this.ys[n]) ? [n] : []));
    if (inside.length) this.send("lassoed", inside);
    this.setLasso(false);
    this.redraw();
  }

  hover(found) {
    this.canvas.style.cursor = this.lassoActive ? "crosshair" : found ? "pointer" : "grab";
    if (found?.word === this.hovered?.word) return;
    this.hovered = found;
    this.redraw();
  }

  wordAt(x, y) {
    if (!this.xs) return null;
    const label = this.labels.find(({ box, word }) => word !== undefined && overlaps(box, { x, y, w: 0, h: 0 }));
    // A marked word may not be among the points, and is drawn above them.
    const mark = this.marks.find((each) => Math.hypot(each.x - x, each.y - y) < 5);
    if (label || mark) return label ?? mark;
    let [nearest, leastDistance] = [null, 10];
    for (let n = 0; n < this.xs.length; n++) {
      const distance = Math.hypot(this.xs[n] - x, this.ys[n] - y);
      if (distance < leastDistance) [nearest, leastDistance] = [{ word: this.points.words[n], x: this.xs[n], y: this.ys[n] }, distance];
    }
    return nearest;
  }

  redraw() {
    this.contextding ??= requestAnimationFrame(() => {
      this.contextding = null;
      if (this.view && this.canvas.clientWidth) this.draw();
    });
  }

  draw() {
    const { canvas, context, points } = this;
    const [width, height, ratio] = [canvas.clientWidth, canvas.clientHeight, window.devicePixelRatio];
    Object.assign(canvas, { width: width * ratio, height: height * ratio });
    context.scale(ratio, ratio);
    const { color: textColor, backgroundColor } = getComputedStyle(canvas);
    const textScale = parseFloat(getComputedStyle(document.documentElement).fontSize) / 16; // Presenting enlarges the text.
    Object.assign(this, { textColor, backgroundColor, width, height, textScale, project: this.projector() });
    const [x, y, z] = points.axes;
    [this.xs, this.ys] = [new Float32Array(x.length), new Float32Array(x.length)];
    for (let n = 0; n < x.length; n++) [this.xs[n], this.ys[n]] = this.project(x[n], y[n], z?.[n]);
    this.marks = this.data.marks.map((mark) => {
      const [x, y] = this.project(...mark.point);
      return { ...mark, x, y };
    });
    this.labels = layOutLabels(this);
    this.drawDots();
    this.drawLeaderLines();
    this.drawMarks();
    this.labels.forEach((label) => this.drawLabel(label));
    if (this.hovered) this.drawHovered();
    if (this.lassoPath) Object.assign(context, { strokeStyle: textColor, lineWidth: 1.5 }).stroke(this.lassoPath);
    const marked = this.marks.length ? `, marking ${this.marks.map((mark) => mark.word).join(", ")}` : "";
    canvas.setAttribute("aria-label", `Map of ${x.length} words${marked}`);
  }

  pointOf(n) {
    return this.points.axes.map((axis) => axis[n]);
  }

  visible(x, y) {
    return x >= 0 && x <= this.width && y >= 0 && y <= this.height;
  }

  dotStyle() {
    const size = Math.min(Math.max(260 * Math.sqrt(this.view.zoom / this.xs.length), 1.6), 8);
    return { size, opacity: this.marks.length ? 0.42 : 0.75 };
  }

  // A word that was placed on the map afterwards is hollow.
  markStyle(mark) {
    const [fill, outline] = mark.placed ? [this.backgroundColor, this.data.accent] : [this.data.accent, this.backgroundColor];
    return { size: mark === this.marks[0] ? 14 : 9, fill, outline };
  }

  circle(x, y, diameter) {
    this.context.beginPath();
    this.context.arc(x, y, diameter / 2, 0, 2 * Math.PI);
    return this.context;
  }

  drawDots() {
    const { context, points, xs, ys } = this;
    const { size, opacity } = this.dotStyle();
    context.globalAlpha = opacity;
    for (let group = points.legend.length - 1; group >= 0; group--) {
      context.fillStyle = points.legend[group][1];
      for (let n = 0; n < xs.length; n++) {
        if (points.groups[n] !== group || !this.visible(xs[n], ys[n])) continue;
        if (size < 4) context.fillRect(xs[n] - size / 2, ys[n] - size / 2, size, size); // Squares are quicker to draw.
        else this.circle(xs[n], ys[n], size).fill();
      }
    }
    context.globalAlpha = 1;
  }

  drawLeaderLines() {
    const context = Object.assign(this.context, { strokeStyle: this.textColor, lineWidth: 0.35 });
    context.beginPath();
    for (const { box, x, y } of this.labels.filter((label) => label.hasLeaderLine)) {
      context.moveTo(x, y);
      context.lineTo(Math.min(Math.max(x, box.x), box.x + box.w), Math.min(Math.max(y, box.y), box.y + box.h));
    }
    context.stroke();
  }

  drawMarks() {
    for (const mark of this.marks.toReversed()) {
      const { size, fill, outline } = this.markStyle(mark);
      Object.assign(this.context, { fillStyle: fill, strokeStyle: outline, lineWidth: 1.5 });
      this.circle(mark.x, mark.y, size).fill();
      this.context.stroke();
    }
  }

  drawLabel(label) {
    const { text, color, opacity, box } = label;
    const context = Object.assign(this.context, { font: labelFont(label), textBaseline: "middle", fillStyle: color });
    Object.assign(context, { strokeStyle: this.backgroundColor, lineWidth: 4, lineJoin: "round", globalAlpha: 0.85 });
    context.strokeText(text, box.x + 3, box.y + box.h / 2);
    context.globalAlpha = opacity;
    context.fillText(text, box.x + 3, box.y + box.h / 2);
    context.globalAlpha = 1;
  }

  drawHovered() {
    const { word, x, y, box } = this.hovered;
    const label = { text: word, size: 15, weight: 700, color: this.textColor, opacity: 1 };
    Object.assign(this.context, { strokeStyle: this.textColor, lineWidth: 2, font: labelFont(label) });
    this.circle(x, y, 12).stroke();
    if (box) return; // The word has a label already.
    const left = Math.min(x + 6, this.width - this.context.measureText(word).width - 8);
    this.drawLabel({ ...label, box: { x: left, y: y - 24, h: 18 } });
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
