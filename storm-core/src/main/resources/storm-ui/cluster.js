// The overview: topologies, supervisors and Nimbus.
import { STATES, attention, count, duration, link, pills, setText, table, worker } from "./parts.js";

const uptime = { title: "Up for", kind: "number", text: (it) => duration((it.summary ?? it).uptimeSeconds) };
const version = { title: "Version", text: (it) => it.version };

export function showCluster({ nimbuses, supervisors, topologies, troubles, troubleCount }) {
  const unread = topologies.filter((it) => it.problem).length;
  attention({
    troubles,
    total: troubleCount,
    states: Object.fromEntries(STATES.map((state) => [state, d3.sum(topologies, (it) => it.states[state])])),
    problem: unread ? `No figures for ${unread} of the topologies` : null,
    withTopology: true,
  });

  d3.select("#no-topologies").attr("hidden", topologies.length || !nimbuses.length ? "" : null);
  table("#topologies", [
    { title: "Name", kind: "name", draw: (cell, it) => link(cell, { topology: it.summary.name }, it.summary.name) },
    { title: "Bolts' tasks", kind: "prose", draw: (cell, it) => pills(cell, statesOf(it)) },
    { title: "Status", text: (it) => it.summary.status.toLowerCase() },
    { title: "Owner", kind: "name", text: (it) => it.summary.owner },
    { title: "Workers", kind: "number", text: (it) => count(it.summary.workers) },
    { title: "Executors", kind: "number", text: (it) => count(it.summary.executors) },
    { title: "Tasks", kind: "number", text: (it) => count(it.summary.tasks) },
    uptime,
  ], topologies, (it) => it.summary.name);

  const slots = (key) => count(d3.sum(supervisors, (it) => it[key]));
  setText(d3.select("#slots"), `${slots("usedSlots")} of ${slots("slots")} slots in use`);
  table("#supervisors", [
    { title: "Host", text: (it) => it.host },
    { title: "Id", kind: "name", text: (it) => it.id },
    { title: "Slots in use", kind: "number", text: (it) => `${it.usedSlots} of ${it.slots}` },
    version,
    uptime,
  ], supervisors, (it) => it.id);

  table("#nimbuses", [
    { title: "Address", text: worker },
    { title: "Role", text: (it) => (it.leader ? "leader" : "not the leader") },
    version,
    uptime,
  ], nimbuses, worker);
}

function statesOf({ states, problem }) {
  return problem
    ? [["not reporting", problem]]
    : STATES.filter((state) => states[state]).map((state) => [state, `${count(states[state])} ${state}`]);
}
