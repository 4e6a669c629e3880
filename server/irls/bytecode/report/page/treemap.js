// Names come from the file being measured, so they reach the page only as text, never as markup.
"use strict";
const data = JSON.parse(document.getElementById("data").textContent);
const editor = typeof acquireVsCodeApi === "function" ? acquireVsCodeApi() : null;
const bytes = (size) => `${size.toLocaleString("en")} B`;

document.getElementById("title").textContent = data.title;
document.getElementById("subtitle").textContent =
  `${data.subtitle} · scroll to zoom, drag to move, click a tile to ${editor ? "go to its source" : "fill the view"}`;

const colors = { ops: "#3b6ea5", entries: "#3f7d58", locations: "#a8562d", other: "#5c6677" };
const painted = (tile) => ({ ...tile, itemStyle: { color: colors[tile.kind] }, children: tile.children?.map(painted) });
for (const [kind, color] of Object.entries(colors)) {
  const key = document.getElementById("subtitle").appendChild(document.createElement("span"));
  key.textContent = kind;
  key.style.background = color;
}

// A tile has its number only where that is not cut short, which depends on the zoom.
function caption(item) {
  const { width, height } = chart.getModel().getSeriesByIndex(0).getData().getItemLayout(item.dataIndex);
  const size = bytes(item.value);
  return width > 8 * size.length + 10 && height > 44 ? `${item.name}\n${size}` : item.name;
}

function tooltip(tile) {
  const box = document.createElement("div");
  box.style.cssText = "max-width: 60ch; white-space: pre-wrap; overflow-wrap: anywhere";
  const share = ((100 * tile.value) / data.total).toFixed(1);
  const lines = [tile.name, `${bytes(tile.value)}, ${share}%`, tile.detail, tile.line && `line ${tile.line}`];
  box.textContent = lines.filter(Boolean).join("\n");
  return box;
}

const crumb = (color) => ({ color, textStyle: { color: "#fff" } });
const chart = echarts.init(document.getElementById("chart"), null, { renderer: "svg" });
chart.setOption({
  animation: false,
  tooltip: {
    confine: true,
    formatter: (item) => tooltip({ ...item.data, name: item.name, value: item.value }),
    extraCssText: "color: var(--ink); background: var(--ground)",
  },
  series: [
    {
      type: "treemap",
      name: "whole file",
      data: data.tiles.map(painted),
      left: 0,
      right: 0,
      top: 0,
      bottom: 32,
      // Far enough for one byte to fill the view.
      scaleLimit: { min: 1, max: Math.max(5, Math.sqrt(data.total)) },
      nodeClick: editor ? false : "zoomToNode",
      label: { formatter: caption, color: "#fff", lineHeight: 16 },
      breadcrumb: { bottom: 0, itemStyle: crumb(colors.other), emphasis: { itemStyle: crumb(colors.ops) } },
      upperLabel: { show: true, height: 22, formatter: (item) => ` ${item.name} · ${bytes(item.value)}`, color: "#fff" },
      levels: [
        { itemStyle: { gapWidth: 3, borderColor: "transparent" }, upperLabel: { show: false } },
        { itemStyle: { gapWidth: 1, borderWidth: 2, borderColor: "#303643" } },
        { itemStyle: { borderColor: "#303643" } },
      ],
    },
  ],
});

chart.on("click", ({ data: tile }) => {
  if (editor && tile?.line) editor.postMessage({ command: "reveal", line: tile.line, column: tile.column });
});
new ResizeObserver(() => chart.resize()).observe(document.getElementById("chart"));
window.addEventListener("message", ({ data: message }) => {
  if (!editor || message?.command !== "outdated") return;
  const note = document.getElementById("outdated");
  note.hidden = !message.reason;
  note.textContent = `Outdated: ${message.reason}`;
});
