// What all views share. Names and errors reach the document only as text nodes and attribute values.

/** The worst first, as the server ranks them. */
export const STATES = ["stalled", "silent", "slow", "starting", "not reporting", "ok"];
export const NONE = "–";

export const rank = (state) => STATES.indexOf(state);
export const isTrouble = (state) => rank(state) <= rank("slow");
export const classOf = (state) => state.replace(" ", "-");
export const count = d3.format(",d");
export const shortened = (text, chars) => (text.length > chars ? text.slice(0, chars - 1) + "…" : text);
export const plural = (n, noun) => `${count(n)} ${noun}${n === 1 ? "" : "s"}`;
export const worker = (it) => `${it.host}:${it.port}`;
export const linkTo = (place) => "#" + new URLSearchParams(place);

const digits = (value) => value.toFixed(value < 0.1 ? 3 : value < 1 ? 2 : value < 100 ? 1 : 0);
export const millis = (ms) => (ms == null ? NONE : ms < 1000 ? `${digits(ms)} ms` : `${digits(ms / 1000)} s`);
export const percent = (share) => (share == null ? NONE : `${share === 0 ? 0 : digits(100 * share)} %`);

export function duration(seconds) {
  const [size, unit] = [[86400, "d"], [3600, "h"], [60, "min"]].find(([size]) => seconds >= 2 * size) ?? [1, "s"];
  return `${Math.floor(Math.max(0, seconds) / size)} ${unit}`;
}

/** Leaves unchanged text alone, so that it can be selected and copied while the page refreshes. */
export function setText(selection, text) {
  return selection.each(function (datum) {
    const wanted = String(typeof text === "function" ? text(datum) : text);
    if (this.textContent !== wanted) this.textContent = wanted;
  });
}

/** The one child of this kind, made if it is missing. */
export const child = (parent, tag) => parent.selectChildren(tag).data((datum) => [datum]).join(tag);

/** Shows each [state, text] as a pill. */
export function pills(parent, entries) {
  parent.selectChildren("span").data(entries).join("span")
    .attr("class", ([state]) => `pill ${classOf(state)}`)
    .call(setText, ([state, text]) => text ?? state);
}

export const link = (parent, place, text) => child(parent, "a").attr("href", linkTo(place)).call(setText, text);

/** A column has a title or head(cell), a text(row) or draw(cell, row), and perhaps a class in kind. */
export function table(selector, columns, rows, key) {
  const root = d3.select(selector).datum(null).attr("hidden", rows.length ? null : "");
  child(child(root, "thead"), "tr").selectChildren("th").data(columns).join("th")
    .attr("class", (column) => column.kind)
    .each(function (column) {
      column.head ? column.head(d3.select(this)) : setText(d3.select(this), column.title ?? "");
    });
  child(root, "tbody").selectChildren("tr").data(rows, key).join("tr")
    .selectChildren("td").data((row) => columns.map((column) => ({ column, row }))).join("td")
    .attr("class", ({ column }) => column.kind)
    .each(function ({ column, row }) {
      column.draw ? column.draw(d3.select(this), row) : setText(d3.select(this), column.text(row));
    });
}

/** The box on top: which tasks are in trouble, where, and what became of their traffic. */
export function attention({ troubles, total, states, problem, withTopology }) {
  const unknown = (states["starting"] ?? 0) + (states["not reporting"] ?? 0);
  const ok = states["ok"] ?? 0;
  const box = d3.select("#attention")
    .attr("hidden", total + unknown + ok || problem ? null : "")
    .attr("class", `card ${total ? troubles[0].task.state : unknown || problem ? "starting" : "ok"}`);
  let heading = `${plural(total, "task")} ${total === 1 ? "needs" : "need"} attention`;
  if (!total) {
    const counts = STATES.filter((state) => states[state]).map((state) => `${count(states[state])} ${state}`);
    heading = unknown || problem ? [counts.join(", "), problem].filter(Boolean).join(". ") : `${plural(ok, "task")} ok`;
  }
  setText(box.select("h2"), heading);
  table("#attention table", [
    { draw: (cell, it) => pills(cell, [[it.task.state]]) },
    {
      kind: "name",
      draw: (cell, it) => link(cell, { topology: it.topology, bolt: it.component },
        `${withTopology ? it.topology + " / " : ""}${it.component}`),
    },
    { text: (it) => `task ${it.task.task} on ${worker(it.task)}` },
    { text: (it) => (it.task.figures?.share == null ? "" : `gets ${percent(it.task.figures.share)}`) },
    { kind: "prose", text: (it) => it.task.note },
  ], troubles, (it) => `${it.topology} ${it.task.task}`);
  setText(box.select(".hint"), total > troubles.length ? `and ${count(total - troubles.length)} more` : "");
  // Within one view it only grows, so that what is below does not jump as trouble comes and goes.
  box.style("min-height", `${box.node().offsetHeight}px`);
}

addEventListener("hashchange", () => d3.select("#attention").style("min-height", null));
