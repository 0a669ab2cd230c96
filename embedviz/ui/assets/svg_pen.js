// As much of a canvas's pen as the map uses, writing SVG.
class SvgPen {
  constructor(screen) {
    Object.assign(this, { screen, shapes: [], globalAlpha: 1, lineWidth: 1 });
  }

  document(width, height) {
    return `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}">\n${this.shapes.join("\n")}\n</svg>`;
  }

  add(tag, attributes, text = "") {
    const written = (value) => (typeof value === "number" ? +value.toFixed(2) : escaped(value));
    const all = Object.entries({ ...attributes, opacity: this.globalAlpha }).map(([name, value]) => `${name}="${written(value)}"`);
    this.shapes.push(`<${tag} ${all.join(" ")}>${escaped(text)}</${tag}>`);
  }

  get filled() { return { fill: this.fillStyle }; }
  get stroked() { return { fill: "none", stroke: this.strokeStyle, "stroke-width": this.lineWidth, "stroke-linejoin": "round" }; }
  lettering(x, y) { return { x, y, style: `font: ${this.font}, sans-serif`, "dominant-baseline": "middle" }; }

  scale() {}
  beginPath() {}
  arc(cx, cy, r) { this.shape = ["circle", { cx, cy, r }]; }
  moveTo(x1, y1) { this.shape = ["line", { x1, y1 }]; }
  lineTo(x2, y2) { Object.assign(this.shape[1], { x2, y2 }); }
  fill() { this.add(this.shape[0], { ...this.shape[1], ...this.filled }); }
  stroke() { this.add(this.shape[0], { ...this.shape[1], ...this.stroked }); }
  fillRect(x, y, width, height) { this.add("rect", { x, y, width, height, ...this.filled }); }
  fillText(text, x, y) { this.add("text", { ...this.lettering(x, y), ...this.filled }, text); }
  strokeText(text, x, y) { this.add("text", { ...this.lettering(x, y), ...this.stroked }, text); }
  measureText(text) { return Object.assign(this.screen, { font: this.font }).measureText(text); }
}
