// Which labels a map shows at its present zoom, and where. The screen and saved files both use this layout.
const LABEL_FONT = "Arial, sans-serif"; // A saved picture cannot use the page's own font.
const SMALL_MAP_WORDS = 300; // A map this small labels every word that fits.
const LABEL_SPACING = 55; // On a larger map, labels are at least this many pixels apart.
const MAX_WORDS_TRIED = 1500;

const overlaps = (a, b) => a.x < b.x + b.w && b.x < a.x + a.w && a.y < b.y + b.h && b.y < a.y + a.h;
const labelFont = ({ weight, size }) => `${weight} ${size}px ${LABEL_FONT}`;

// Boxes of w by h pixels in rings around a label's point, nearest first. A caption may also cover its point.
function* candidateBoxes({ x, y, word }, w, h, rings) {
  if (word === undefined) yield { box: { x: x - w / 2, y: y - h / 2, w, h } };
  for (let ring = 0; ring < rings; ring++) {
    const [steps, gap] = [12 + 4 * ring, 8 + 13 * ring];
    for (let step = 0; step < steps; step++) {
      const angle = (2 * Math.PI * step) / steps;
      const box = { x: x + Math.cos(angle) * (gap + w / 2) - w / 2, y: y + Math.sin(angle) * (gap + h / 2) - h / 2, w, h };
      yield { box, hasLeaderLine: ring > 0 && word !== undefined };
    }
  }
}

// The marked words come first, then the clusters' captions, then other words by frequency.
function layOutLabels(map) {
  const { points, xs, ys, view, textColor } = map;
  const marks = map.marks.filter(({ x, y }) => map.visible(x, y));
  const toolbar = { x: map.tools.offsetLeft - 4, y: 0, w: map.width, h: map.tools.offsetTop + map.tools.offsetHeight };
  const taken = [toolbar, ...marks.map(({ x, y }) => ({ x: x - 4, y: y - 4, w: 8, h: 8 }))];
  const isFree = (box) =>
    map.visible(box.x, box.y) && map.visible(box.x + box.w, box.y + box.h) && !taken.some((other) => overlaps(other, box));
  const labels = [];

  function place(label, rings) {
    label.size *= map.textScale;
    map.context.font = labelFont(label);
    for (const candidate of candidateBoxes(label, map.context.measureText(label.text).width + 6, label.size + 3, rings)) {
      if (!isFree(candidate.box)) continue;
      taken.push(candidate.box);
      labels.push({ ...label, ...candidate });
      return;
    }
  }

  for (const mark of marks) {
    const style = mark === map.marks[0] ? { color: map.data.accent, size: 19, weight: 700 } : { color: textColor, size: 14, weight: 700 };
    place({ ...mark, text: mark.word, opacity: 1, ...style }, 12);
  }

  const plain = { color: textColor, weight: 400, opacity: marks.length ? 0.62 : 1 };
  for (const { text, point } of points.captions) {
    const [x, y] = map.project(...point);
    if (map.visible(x, y)) place({ text, point, x, y, size: 13, ...plain }, 4);
  }

  const isSmall = xs.length <= SMALL_MAP_WORDS;
  let wanted = Math.min(22 * view.zoom, 90);
  if (isSmall) wanted = xs.length;
  else if (points.captions.length && view.zoom < 2) wanted = 0;
  const limit = labels.length + wanted;
  const marked = new Set(map.marks.map((mark) => mark.word));
  for (let n = 0, tried = 0; n < xs.length && labels.length < limit && tried < MAX_WORDS_TRIED; n++) {
    const [word, x, y] = [points.words[n], xs[n], ys[n]];
    if (marked.has(word) || !map.visible(x, y)) continue;
    tried++;
    if (!isSmall && taken.some((box) => Math.hypot(box.x - x, box.y - y) < LABEL_SPACING)) continue;
    place({ word, text: word, point: map.pointOf(n), x, y, size: 12, ...plain }, isSmall ? 2 : 1);
  }
  return labels;
}
