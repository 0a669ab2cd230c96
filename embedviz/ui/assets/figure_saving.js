// Buttons that save the Plotly figure above them, as it looks now.
export default function ({ parentElement }) {
  if (parentElement.querySelector(".saving")) return;
  const row = parentElement.appendChild(Object.assign(document.createElement("div"), { className: "saving", textContent: "Save as" }));
  for (const format of ["png", "svg", "html"]) {
    const button = Object.assign(document.createElement("button"), { textContent: format.toUpperCase() });
    row.appendChild(button).onclick = async () => {
      const plot = parentElement.host.closest('[data-testid="stVerticalBlock"]').querySelector(".js-plotly-plot");
      const paper = getComputedStyle(document.querySelector(".stApp")).backgroundColor;
      const figure = { data: plot.data, layout: { ...plot.layout, paper_bgcolor: paper } };
      if (format === "html") {
        const library = await (await fetch("plotly.js")).text();
        const draw = `Plotly.newPlot("figure", ${scriptJson({ ...figure, config: { displaylogo: false } })})`;
        return savePage("figure", paper, `<div id="figure"></div><script>${library}</script><script>${draw}</script>`);
      }
      const size = { width: plot.clientWidth, height: plot.clientHeight, scale: format === "png" ? 2 : 1 };
      saveAs(`figure.${format}`, await (await fetch(await window.Plotly.toImage(figure, { format, ...size }))).blob());
    };
  }
}
