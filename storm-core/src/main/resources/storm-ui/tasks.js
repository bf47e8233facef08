// A bolt's tasks: a page of rows with their heat maps, and above many tasks a square for each.
import { drawLegend, drawStrip, drawTimeAxis, jitterColour, shareColour, stateColour } from "./heat.js";
import { NONE, child, count, isTrouble, millis, percent, pills, plural, rank, setText, table, worker } from "./parts.js";

const PAGE_ROWS = 20;
const SQUARE = 13;

const filter = d3.select("#filter");
let shown = "";
let page = 0;
let chosenOrder = null;

export async function showTasks(topology, bolt, troubled, { fetchData, lagSeconds, refresh }) {
  if (shown !== `${topology} ${bolt.component}`) {
    shown = `${topology} ${bolt.component}`;
    page = 0;
    filter.property("value", "");
  }
  const turnTo = (number) => {
    page = number;
    refresh();
  };
  const wanted = filter.on("input", () => turnTo(0)).property("value").trim().toLowerCase();
  // Rows that all fit keep their places, so that the heat map stands still.
  const sortKey = chosenOrder ?? (bolt.tasks.length > PAGE_ROWS ? "state" : "task");
  const matching = d3.sort(bolt.tasks.filter((task) => matches(task, wanted)), ...order(sortKey, troubled));
  const pages = Math.max(1, Math.ceil(matching.length / PAGE_ROWS));
  page = Math.min(page, pages - 1);
  const rows = matching.slice(page * PAGE_ROWS, (page + 1) * PAGE_ROWS);
  const history = (await fetchData("history", { topology, tasks: rows.map((it) => it.task) })).data ?? {};

  const reporting = bolt.tasks.filter((task) => task.figures).length;
  const even = 1 / (reporting || bolt.tasks.length);
  table("#tasks", columns(history, even, lagSeconds, sortKey, () => turnTo(0)), rows, (it) => it.task);
  d3.select("#gains").selectChildren("li").data(bolt.wouldGain).join("li").call(setText, (gain) =>
    `${gain.from} → ${bolt.component} (stream ${gain.stream}) would gain from jitterAwareGrouping: ${gain.because}.`);
  drawMosaic(bolt.tasks, (task) => {
    filter.property("value", task.task);
    turnTo(0);
  });
  drawLegend();

  d3.selectAll("#previous, #next").attr("hidden", pages > 1 ? null : "");
  d3.select("#previous").property("disabled", page === 0).on("click", () => turnTo(page - 1));
  d3.select("#next").property("disabled", page === pages - 1).on("click", () => turnTo(page + 1));
  const range = pages > 1 ? `${count(page * PAGE_ROWS + 1)}–${count(page * PAGE_ROWS + rows.length)} of ` : "";
  const among = reporting && reporting < bolt.tasks.length ? ` among the ${count(reporting)} with figures` : "";
  setText(d3.select("#range"), `${range}${plural(matching.length, wanted ? "matching task" : "task")}.`
    + (reporting ? ` An even share${among} is ${percent(even)}.` : ""));
}

/** A number is a whole task id or port, so that 7 does not find 6700. */
function matches(task, wanted) {
  return /^\d+$/.test(wanted)
    ? [task.task, task.port].includes(Number(wanted))
    : worker(task).toLowerCase().includes(wanted) || task.state.startsWith(wanted);
}

function order(sortKey, troubled) {
  const worst = [(it) => rank(it.state), (it) => !it.note, (it) => !troubled.has(it.task), (it) => it.task];
  return sortKey === "task" ? [(it) => it.task] : [(it) => -(it.figures?.[sortKey] ?? -1), ...worst];
}

function columns(history, even, lagSeconds, sortKey, resort) {
  const sorting = (title, key) => (cell) => child(cell.attr("aria-sort", sortKey === key ? "other" : null), "button")
    .attr("title", "Sort by this")
    .call(setText, title)
    .on("click", () => {
      chosenOrder = key;
      resort();
    });
  const figure = (title, key, format) => ({
    kind: "number figure",
    head: sorting(title, key),
    text: (it) => (it.figures ? format(it.figures[key]) : NONE),
  });
  const strip = (title, colourOf) => ({
    kind: "heat",
    head: (cell) => drawTimeAxis(cell, title),
    draw: (cell, it) => drawStrip(cell, history[it.task], colourOf),
  });
  return [
    { head: sorting("Task", "task"), text: (it) => it.task },
    { title: "Worker", kind: "name", text: worker },
    { kind: "state", head: sorting("State", "state"), draw: (cell, it) => pills(cell.attr("title", it.note), [[it.state]]) },
    figure("Jitter", "jitterMillis", millis),
    figure("Service", "serviceMillis", millis),
    figure("Backlog", "backlog", count),
    figure("Share", "share", percent),
    { title: "Age", kind: "number", text: (it) => (it.ageSeconds == null ? NONE : `${it.ageSeconds + lagSeconds} s`) },
    strip("Jitter", ([state, jitter]) => (jitter == null || state === "stalled" ? stateColour(state) : jitterColour(jitter))),
    strip("Share", ([state, , share]) => (share == null ? state === "silent" && stateColour(state) : shareColour(share / even))),
  ];
}

function drawMosaic(tasks, choose) {
  const squares = tasks.length > PAGE_ROWS ? d3.sort(tasks, (it) => it.task) : [];
  const across = Math.max(1, Math.floor(d3.select("#bolt .bar").node().clientWidth / SQUARE));
  d3.select("#mosaic")
    .attr("hidden", squares.length ? null : "")
    .attr("width", across * SQUARE)
    .attr("height", Math.ceil(squares.length / across) * SQUARE)
    .selectChildren("rect").data(squares)
    .join((enter) => enter.append("rect").attr("width", SQUARE - 2).attr("height", SQUARE - 2).attr("rx", 2))
    .attr("x", (_, i) => (i % across) * SQUARE)
    .attr("y", (_, i) => Math.floor(i / across) * SQUARE)
    .attr("fill", (it) => (it.figures && !isTrouble(it.state) ? jitterColour(it.figures.jitterMillis) : stateColour(it.state)))
    .on("click", (_, it) => choose(it))
    .call((all) => setText(child(all, "title"), (it) => `Task ${it.task} on ${worker(it)}: ${it.state}`));
}
