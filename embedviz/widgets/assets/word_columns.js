// Lists of words with similarity bars. All text goes in through textContent, so none of it is markup.
function add(parent, tag, className, text = "") {
  return parent.appendChild(Object.assign(document.createElement(tag), { className, textContent: text }));
}

function drawLinks(frame, svg, lists) {
  const origin = frame.getBoundingClientRect();
  const edge = (row, side) => {
    const box = row.getBoundingClientRect();
    return [box[side] - origin.left, box.top + box.height / 2 - origin.top];
  };
  svg.replaceChildren();
  lists.slice(1).forEach((right, n) => {
    for (const [word, row] of lists[n]) {
      if (!right.has(word)) continue;
      const [[x1, y1], [x2, y2]] = [edge(row, "right"), edge(right.get(word), "left")];
      const path = svg.appendChild(document.createElementNS(svg.namespaceURI, "path"));
      path.setAttribute("d", `M${x1},${y1} C${(x1 + x2) / 2},${y1} ${(x1 + x2) / 2},${y2} ${x2},${y2}`);
    }
  });
}

export default function ({ data, parentElement, setTriggerValue }) {
  parentElement.querySelector(".frame")?.remove();
  const frame = add(parentElement, "div", "frame");
  const grid = add(frame, "div", data.linked ? "columns linked" : "columns");
  const lists = data.columns.map((column) => {
    const section = add(grid, "section", "");
    section.style.setProperty("--color", column.color);
    section.setAttribute("aria-label", column.title);
    add(section, "h3", "", column.title).style.color = column.color;
    add(section, "p", "note", column.note);
    const list = add(section, "div", "", column.table.length ? "" : column.empty);
    return new Map(
      column.table.map((entry) => {
        const row = add(list, "button", entry.marked ? "word marked" : "word");
        Object.assign(row, { title: entry.tip, disabled: !data.clickable });
        add(row, "span", "bar").style.width = `${100 * Math.min(Math.max(entry.value, 0), 1)}%`;
        if (entry.dot) add(row, "span", "dot").style.background = entry.dot;
        add(row, "span", "text", entry.word);
        add(row, "span", "tag", entry.tag);
        add(row, "span", "count", entry.count);
        add(row, "span", "value", entry.value.toFixed(2));
        row.onclick = () => setTriggerValue("picked", entry.word);
        row.onmouseenter = row.onmouseleave = ({ type }) =>
          lists.forEach((other) => other.get(entry.word)?.classList.toggle("twin", type === "mouseenter"));
        return [entry.word, row];
      }),
    );
  });
  const legend = add(frame, "div", "legend");
  for (const [label, color] of data.legend) {
    const item = add(legend, "span", "");
    add(item, "span", "dot").style.background = color;
    item.append(label);
  }
  if (!data.linked) return;
  const svg = frame.appendChild(document.createElementNS("http://www.w3.org/2000/svg", "svg"));
  const resizes = new ResizeObserver(() => drawLinks(frame, svg, lists));
  resizes.observe(frame);
  return () => resizes.disconnect();
}
