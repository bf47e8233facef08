// Fetches the figures once a second, and says so loudly whenever they are not current.
import { showCluster } from "./cluster.js";
import { child, duration, plural, setText } from "./parts.js";
import { showTopology } from "./topology.js";

const REFRESH_MILLIS = 1000;
const TIMEOUT_MILLIS = 5000;

let timer;
let round = new AbortController();
let currentAt = null;

async function refresh() {
  clearTimeout(timer);
  round.abort();
  const mine = (round = new AbortController());
  const started = Date.now();
  const fetchData = async (name, query) => {
    const signal = AbortSignal.any([mine.signal, AbortSignal.timeout(TIMEOUT_MILLIS)]);
    const response = await fetch(`data/${name}?${new URLSearchParams(query)}`, { signal });
    if (!response.ok) throw new Error(`status ${response.status}`);
    return response.json();
  };
  try {
    await show(new URLSearchParams(location.hash.slice(1)), fetchData);
  } catch (failure) {
    if (mine.signal.aborted) return;
    showAway(`This page cannot get its figures from storm ui (${failure.message}).`);
  }
  if (mine === round) timer = setTimeout(refresh, Math.max(100, started + REFRESH_MILLIS - Date.now()));
}

async function show(place, fetchData) {
  const topology = place.get("topology");
  const { title, away, lagSeconds, data } = await (topology ? fetchData("topology", { topology }) : fetchData("cluster"));
  if (!away || data?.summary || data?.nimbuses.length) currentAt = Date.now() - 1000 * lagSeconds;
  showAway(away);
  setText(d3.select("#title"), title);
  document.title = topology ? `${topology} – ${title}` : title;
  showCrumb(topology, data?.summary);

  d3.select("#cluster").attr("hidden", topology ? "" : null);
  d3.select("#topology").attr("hidden", topology && data ? null : "");
  d3.select("#missing").attr("hidden", data || away ? "" : null).call(setText, `No topology named ${topology} is running.`);
  if (!data) {
    d3.select("#attention").attr("hidden", "");
  } else if (topology) {
    await showTopology(data, place, { fetchData, lagSeconds, refresh });
  } else {
    showCluster(data);
  }
}

function showAway(reason) {
  const since = currentAt ? ` What is shown is from ${new Date(currentAt).toLocaleTimeString()}, and is not current.` : "";
  d3.select("body").classed("stale", Boolean(reason));
  d3.select("#away").attr("hidden", reason ? null : "").call(setText, reason ? reason + since : "");
  setText(d3.select("#freshness"), reason ? "● not current" : `● live at ${new Date(currentAt).toLocaleTimeString()}`);
}

function showCrumb(topology, summary) {
  const crumb = d3.select("#crumb").datum(null);
  setText(child(crumb, "b"), topology ? `/ ${topology}` : "");
  setText(child(crumb, "small"), summary
    ? `${summary.status.toLowerCase()}, up for ${duration(summary.uptimeSeconds)}, ${plural(summary.workers, "worker")}`
    : "");
}

addEventListener("hashchange", refresh);
// A browser slows the timers of a hidden tab.
document.addEventListener("visibilitychange", refresh);
refresh();
