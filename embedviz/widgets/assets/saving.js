// Every picture, the map included, is saved here as a Plotly figure.
const SAVE_FORMATS = { png: "Save as a picture", svg: "Save as a drawing", html: "Save as a page that can be zoomed" };
const PNG_SCALE = 3; // This gives about 300 dots an inch.

// `size` is the width and height of a picture. A page fills its window.
async function saveFigure(name, format, figure, size) {
  const content = format === "html" ? await figurePage(name, figure) : await figureImage(format, figure, size);
  const href = URL.createObjectURL(new Blob([content]));
  Object.assign(document.createElement("a"), { href, download: `${name}.${format}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

async function figureImage(format, figure, size) {
  // Streamlit loads Plotly only on a page that has a chart.
  if (!window.Plotly) {
    await new Promise((onload, onerror) =>
      document.head.append(Object.assign(document.createElement("script"), { src: "plotly.js", onload, onerror })),
    );
  }
  const address = await window.Plotly.toImage(figure, { format, ...size, scale: format === "png" ? PNG_SCALE : 1 });
  return (await fetch(address)).blob();
}

async function figurePage(name, figure) {
  const library = await (await fetch("plotly.js")).text();
  const config = { displaylogo: false, responsive: true, scrollZoom: true };
  const json = JSON.stringify({ ...figure, config }).replaceAll("<", "\\u003c");
  return `<!doctype html><meta charset="utf-8"><title>embedviz ${name}</title>
    <body style="margin: 0; background: ${figure.layout.paper_bgcolor}"><div id="figure" style="height: 100vh"></div>
    <script>${library}</script><script>Plotly.newPlot("figure", ${json})</script>`;
}
