// Buttons that save the Plotly figure above them, as it looks now.
export default function ({ parentElement }) {
  if (parentElement.querySelector(".saving")) return;
  const row = parentElement.appendChild(Object.assign(document.createElement("div"), { className: "saving", textContent: "Save as" }));
  for (const [format, title] of Object.entries(SAVE_FORMATS)) {
    const button = Object.assign(document.createElement("button"), { textContent: format.toUpperCase(), title });
    row.appendChild(button).onclick = () => {
      const plot = parentElement.host.closest('[data-testid="stVerticalBlock"]').querySelector(".js-plotly-plot");
      const background = getComputedStyle(document.querySelector(".stApp")).backgroundColor;
      const figure = { data: plot.data, layout: { ...plot.layout, paper_bgcolor: background } };
      saveFigure("figure", format, figure, { width: plot.clientWidth, height: plot.clientHeight });
    };
  }
}
