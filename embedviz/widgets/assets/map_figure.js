// The map as it stands on the screen, as a Plotly figure for saving.js.
const MAX_SVG_POINTS = 10_000; // A saved page with more would zoom slowly without WebGL.

// Plotly reads tags and entities in any label, and TeX between dollar signs. SVG cannot hold control characters.
const plotlyText = (text) => text.replace(/[&<>$]/g, (sign) => `&#${sign.charCodeAt(0)};`).replace(/[\0-\x1f]/g, "\ufffd");

function mapFigure(map, format) {
  const { points, width, height } = map;
  // A saved page can still be turned in 3D. Everything else is flat, and measured in the screen's pixels.
  const is3d = format === "html" && points.axes.length === 3;
  const flatType = format === "html" && points.words.length > MAX_SVG_POINTS ? "scattergl" : "scatter";
  const position = (point) => (is3d ? point : map.project(...point));

  function trace(members, marker, name = "") {
    const positions = members.map(({ point }) => position(point));
    const [x, y, z] = [0, 1, 2].map((axis) => positions.map((each) => each[axis]));
    if (is3d) marker.size /= 2; // Plotly draws markers larger in 3D.
    const hover = { hovertext: members.map(({ word }) => plotlyText(word)), hoverinfo: "text" };
    return { type: is3d ? "scatter3d" : flatType, mode: "markers", x, y, z, marker, ...hover, name: plotlyText(name), showlegend: name !== "" };
  }

  const words = points.words.map((word, n) => ({ word, point: map.pointOf(n), group: points.groups[n] }));
  const groups = points.legend.map(([name, color], group) =>
    trace(words.filter((word) => word.group === group), { color, ...map.dotStyle() }, name),
  );
  const marks = map.marks.map((mark) => {
    const { size, fill, outline } = map.markStyle(mark);
    return trace([mark], { size, color: fill, line: { color: outline, width: 1.5 } });
  });

  const annotations = map.labels.map(({ text, point, box, hasLeaderLine = false, size, weight, color, opacity, ...anchor }) => {
    const [x, y, z] = position(point);
    const [right, down] = [box.x + box.w / 2 - anchor.x, box.y + box.h / 2 - anchor.y];
    const offset = hasLeaderLine ? { ax: right, ay: down, arrowhead: 0, arrowwidth: 0.5, arrowcolor: map.textColor } : { xshift: right, yshift: -down };
    const font = { size, weight, color, shadow: Array(3).fill(`0 0 2px ${map.backgroundColor}`).join(", ") };
    return { text: plotlyText(text), x, y, z, font, opacity, showarrow: hasLeaderLine, xanchor: "center", yanchor: "middle", ...offset };
  });

  const hidden = { visible: false };
  const axes = is3d
    ? { scene: { xaxis: hidden, yaxis: hidden, zaxis: hidden, aspectmode: "data", camera: camera(map.view), annotations } }
    : { xaxis: { ...hidden, range: [0, width] }, yaxis: { ...hidden, range: [height, 0], scaleanchor: "x" }, dragmode: "pan", annotations };
  const legendHeight = map.legend.childElementCount ? 2 * map.legend.offsetHeight + 20 : 0;
  const layout = {
    ...axes,
    font: { family: LABEL_FONT, color: map.textColor },
    paper_bgcolor: map.backgroundColor,
    plot_bgcolor: map.backgroundColor,
    margin: { l: 0, r: 0, t: 0, b: legendHeight },
    showlegend: legendHeight > 0,
    legend: { orientation: "h", y: 0, yanchor: "top", itemsizing: "constant", traceorder: "reversed" },
  };
  // As on the screen, the first group and the first mark are drawn on top.
  const figure = { data: [...groups.reverse(), ...marks.reverse()], layout };
  return { figure, size: { width, height: height + legendHeight } };
}

// Plotly's camera, looking from where the screen does.
function camera({ turn, tilt }, distance = 1.5) {
  const [cosTurn, sinTurn, cosTilt, sinTilt] = [Math.cos(turn), Math.sin(turn), Math.cos(tilt), Math.sin(tilt)];
  return {
    eye: { x: -distance * sinTurn * cosTilt, y: distance * sinTilt, z: distance * cosTurn * cosTilt },
    up: { x: sinTurn * sinTilt, y: cosTilt, z: -cosTurn * sinTilt },
  };
}
