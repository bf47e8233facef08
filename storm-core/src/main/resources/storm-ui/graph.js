// The topology from left to right. A component stands one layer after the farthest that feeds it.
import { child, classOf, count, linkTo, plural, setText, shortened } from "./parts.js";

const BOX = { width: 170, height: 44, chars: 20 };
const STEP = { x: 320, y: 64 };
const MARGIN = 12;

export function drawGraph(topology, { components, edges, bolts }) {
  const nodes = new Map(components.map((it) => [it.id, { ...it, inputs: [], outputs: [] }]));
  // All streams between two components are drawn as one edge.
  const links = d3.flatGroup(edges, (it) => it.from, (it) => it.to)
    .map(([from, to, streams]) => ({ from: nodes.get(from), to: nodes.get(to), streams }))
    .filter((it) => it.from && it.to);
  links.forEach((it) => {
    it.from.outputs.push(it.to);
    it.to.inputs.push(it.from);
  });
  bolts.forEach((bolt) => nodes.has(bolt.component) && (nodes.get(bolt.component).bolt = bolt));
  place([...nodes.values()]);
  links.forEach(route);

  const svg = d3.select("#graph").datum(null)
    .attr("width", (d3.max(nodes.values(), (it) => it.x) ?? 0) + BOX.width + 4 * MARGIN)
    .attr("height", (d3.max([...nodes.values()].map((it) => it.y + BOX.height).concat(links.map((it) => it.label[1]))) ?? 0) + MARGIN);
  child(child(svg, "marker").attr("id", "arrow").attr("markerUnits", "userSpaceOnUse")
    .attr("markerWidth", 10).attr("markerHeight", 10).attr("refX", 9).attr("refY", 5).attr("orient", "auto"), "path")
    .attr("d", "M0 0L10 5L0 10z");

  const edge = svg.selectChildren("g").data(links).join("g").attr("class", (it) => `edge ${isJitterAware(it) ? "jitter-aware" : ""}`);
  child(edge, "path").attr("d", (it) => it.path).attr("marker-end", "url(#arrow)");
  child(edge, "text").attr("x", (it) => it.label[0]).attr("y", (it) => it.label[1] - 6).call(setText, labelOf);
  setText(child(edge, "title"), (it) => it.streams.map(({ stream, grouping }) => `${stream}: ${grouping}`).join("\n"));

  const node = svg.selectChildren("a").data(nodes.values(), (it) => it.id).join("a")
    .attr("href", (it) => (it.bolt ? linkTo({ topology, bolt: it.id }) : null))
    .attr("class", (it) => it.bolt && classOf(it.bolt.tasks[0].state))
    .attr("transform", (it) => `translate(${it.x},${it.y})`);
  child(node, "rect").attr("width", BOX.width).attr("height", BOX.height).attr("rx", (it) => (it.spout ? 22 : 6));
  setText(child(node, "title"), (it) => it.id);
  node.selectChildren("text").data((it) => [shortened(it.id, BOX.chars), aboutOf(it)]).join("text")
    .attr("class", (_, line) => (line ? "about" : null))
    .attr("x", BOX.width / 2)
    .attr("y", (_, line) => 19 + 16 * line)
    .call(setText, (text) => text);
}

const isJitterAware = (link) => link.streams.some((it) => it.grouping === "jitter-aware");

function labelOf(link) {
  const groupings = [...new Set(link.streams.map((it) => it.grouping))];
  return groupings.length > 2 ? (isJitterAware(link) ? "jitter-aware, …" : "several") : groupings.join(", ");
}

function aboutOf(node) {
  const state = node.bolt?.tasks[0].state ?? "ok";
  return state === "ok"
    ? `${node.spout ? "spout, " : ""}${plural(node.tasks, "task")}`
    : `${count(node.bolt.tasks.filter((it) => it.state === state).length)} of ${count(node.tasks)} ${state}`;
}

/** In reverse postorder every edge points forward, but for those that close a cycle. */
function place(nodes) {
  const seen = new Set();
  const finished = [];
  const visit = (node) => {
    if (seen.has(node)) return;
    seen.add(node);
    node.outputs.forEach(visit);
    finished.push(node);
  };
  nodes.forEach(visit);
  finished.reverse().forEach((node) => (node.layer = (d3.max(node.inputs, (it) => it.layer) ?? -1) + 1));
  for (const [layer, members] of d3.sort(d3.groups(nodes, (it) => it.layer), ([layer]) => layer)) {
    d3.sort(members, (it) => d3.mean(it.inputs, (input) => input.y) ?? 0).forEach((node, row) => {
      node.x = MARGIN + layer * STEP.x;
      node.y = MARGIN + row * STEP.y;
    });
  }
}

/** An edge that skips a layer, or goes back, runs in the gap below a row, where no box hides it. */
function route(link) {
  const { from, to } = link;
  const start = [from.x + BOX.width, from.y + BOX.height / 2];
  const end = [to.x, to.y + BOX.height / 2];
  if (to.layer === from.layer + 1) {
    link.path = d3.linkHorizontal()({ source: start, target: end });
    link.label = [(start[0] + end[0]) / 2, (start[1] + end[1]) / 2];
  } else {
    const lane = Math.max(from.y, to.y) + (BOX.height + STEP.y) / 2;
    const [out, back] = [start[0] + 2 * MARGIN, end[0] - 2 * MARGIN];
    const [first, last] = to.layer > from.layer ? [out + 40, back - 40] : [start[0], end[0]];
    link.path = d3.line().curve(d3.curveBasis)(
      [start, [out, start[1]], [out, lane], [first, lane], [last, lane], [back, lane], [back, end[1]], end]);
    link.label = [(start[0] + end[0]) / 2, lane + 18];
  }
}
