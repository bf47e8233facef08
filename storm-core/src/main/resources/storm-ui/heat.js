// The heat map's colours and strips. A column is [state, jitter in ms, share], or null if nothing is known of it.
import { child, millis, percent, setText } from "./parts.js";

const MINUTES = 5;

let theme;
const dark = matchMedia("(prefers-color-scheme: dark)");
dark.addEventListener("change", () => (theme = null));

function colours() {
  if (!theme) {
    const style = getComputedStyle(document.documentElement);
    const [calm, stalled, silent, slow, faint] =
      ["calm", "stalled", "silent", "slow", "faint"].map((name) => style.getPropertyValue(`--${name}`).trim());
    const warm = dark.matches ? ["#7c6a2a", "#e0a020", "#fb7a2c"] : ["#fde68a", "#fbb040", "#f26b1d"];
    theme = {
      states: { stalled, silent, slow },
      unknown: d3.interpolateRgb(calm, faint)(0.45),
      // Fixed scales, so that a colour means the same in every bolt and at every time.
      jitter: d3.scaleLog([1, 10, 100, 1000], [calm, ...warm]).clamp(true),
      share: d3.scaleLinear([0, 0.85, 1.15, 2], [dark.matches ? "#60a5fa" : "#1d4ed8", calm, calm, "#10a37f"]).clamp(true),
    };
  }
  return theme;
}

export const jitterColour = (ms) => colours().jitter(Math.max(1, ms));
export const shareColour = (ofEven) => colours().share(ofEven);
export const stateColour = (state) => colours().states[state] ?? colours().unknown;

export function drawStrip(cell, columns = [], colourOf) {
  const canvas = child(cell, "canvas").attr("width", columns.length).attr("height", 1).attr("role", "img")
    .attr("aria-label", `The last ${MINUTES} minutes`)
    .on("pointermove", function (event) {
      const part = Math.min(0.999, Math.max(0, event.offsetX / this.clientWidth));
      const column = columns[Math.floor(part * columns.length)];
      this.title = `${Math.round((1 - part) * MINUTES * 60)} s ago: `
        + (column ? `${column[0]}, jitter ${millis(column[1])}, share ${percent(column[2])}` : "nothing known");
    });
  const pen = canvas.node().getContext("2d");
  columns.forEach((column, x) => {
    const colour = column && colourOf(column);
    if (colour) {
      pen.fillStyle = colour;
      pen.fillRect(x, 0, 1, 1);
    }
  });
}

export function drawTimeAxis(cell, title) {
  setText(child(cell, "span"), `${title}, last ${MINUTES} minutes`);
  const x = d3.scaleLinear([MINUTES, 0], [0, 100]);
  child(cell, "svg").selectChildren("text").data(d3.range(MINUTES + 1)).join("text")
    .attr("x", (ago) => `${x(ago)}%`)
    .attr("y", 10)
    .attr("text-anchor", (ago) => (ago === 0 ? "end" : ago === MINUTES ? "start" : "middle"))
    .call(setText, (ago) => (ago ? `−${ago}` : "now"));
}

export function drawLegend() {
  const entries = [
    ["Jitter"], ["≤ 1 ms", jitterColour(1)], ["10 ms", jitterColour(10)], ["100 ms", jitterColour(100)],
    ["1 s", jitterColour(1000)], ["stalled", stateColour("stalled")], ["silent", stateColour("silent")],
    ["no figures", stateColour("starting")],
    ["Share"], ["none", shareColour(0)], ["even", shareColour(1)], ["double", shareColour(2)],
  ];
  d3.select("#legend").selectChildren("span").data(entries).join("span").each(function ([text, colour]) {
    const entry = d3.select(this);
    if (colour) child(entry, "i").style("background", colour);
    setText(child(entry, colour ? "span" : "b"), text);
  });
}
