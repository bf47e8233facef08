// One topology: what needs attention, a bolt's tasks, the graph, and Storm's own figures.
import { drawGraph } from "./graph.js";
import {
  attention, child, classOf, count, duration, isTrouble, linkTo, millis, rank, setText, shortened, table, worker,
} from "./parts.js";
import { showTasks } from "./tasks.js";

const NAMED_TROUBLES = 5;
const ERROR_SUMMARY_CHARS = 140;

/** Without a choice it shows the bolt that was worst on arrival, and stays there. */
let firstSeen = {};

export async function showTopology(data, place, context) {
  const topology = data.summary.name;
  const tasks = data.bolts.flatMap((bolt) => bolt.tasks.map((task) => ({ topology, component: bolt.component, task })));
  const troubles = d3.sort(tasks.filter((it) => isTrouble(it.task.state)), (it) => rank(it.task.state));
  attention({
    troubles: troubles.slice(0, NAMED_TROUBLES),
    total: troubles.length,
    states: Object.fromEntries(d3.rollup(tasks, (group) => group.length, (it) => it.task.state)),
    problem: data.problem,
  });

  const named = (name) => data.bolts.find((bolt) => bolt.component === name);
  if (firstSeen.topology !== topology || !named(firstSeen.bolt)) {
    const worst = d3.least(data.bolts, (a, b) => rank(a.tasks[0].state) - rank(b.tasks[0].state) || b.tasks.length - a.tasks.length);
    firstSeen = { topology, bolt: worst?.component };
  }
  const bolt = named(place.get("bolt")) ?? named(firstSeen.bolt);
  d3.select("#bolt").attr("hidden", bolt ? null : "");
  d3.select("#bolts").selectChildren("a").data(d3.sort(data.bolts, (it) => it.component), (it) => it.component).join("a")
    .attr("href", (it) => linkTo({ topology, bolt: it.component }))
    .attr("class", (it) => classOf(it.tasks[0].state))
    .attr("title", (it) => `${it.component}: the worst task is ${it.tasks[0].state}`)
    .attr("aria-current", (it) => (it === bolt ? "true" : null))
    .call(setText, (it) => it.component);

  drawGraph(topology, data);
  showComponents(data.components);
  if (bolt) await showTasks(topology, bolt, new Set(data.troubled), context);
}

function showComponents(components) {
  const number = (title, key) => ({ title, kind: "number", text: (it) => count(it[key]) });
  table("#components", [
    { title: "Name", kind: "name", text: (it) => it.id },
    { title: "Kind", text: (it) => (it.spout ? "spout" : "bolt") },
    number("Executors", "executors"),
    number("Tasks", "tasks"),
    number("Emitted", "emitted"),
    number("Acked", "acked"),
    number("Failed", "failed"),
    {
      title: "Latency",
      kind: "number",
      draw: (cell, it) => setText(cell, millis(it.latencyMillis))
        .attr("title", it.spout ? "Complete latency" : "Execute latency"),
    },
    { title: "Last error", kind: "prose", draw: (cell, it) => showError(cell, it.lastError) },
  ], components, (it) => it.id);
}

function showError(cell, error) {
  const details = cell.selectChildren("details").data(error ? [error] : []).join("details");
  const ago = (it) => duration(Date.now() / 1000 - it.epochSeconds);
  setText(child(details, "summary"), (it) => `${ago(it)} ago: ${shortened(it.text.split("\n")[0], ERROR_SUMMARY_CHARS)}`);
  setText(child(details, "pre"), (it) => `On ${worker(it)} at ${new Date(1000 * it.epochSeconds).toLocaleString()}\n${it.text}`);
}
