// The arena's leaderboard, which fills as games finish.

import { classes, h } from "../lib/dom.js";
import { sleep } from "../lib/rpc.js";
import { costText, standingsView } from "./standings.js";

/** @import { Report, RunSummary } from "gen/arenaapi" */
/** @import { Screen, Stage } from "../lib/stage.js" */

/** Games can end many times a second. Two calls in this time stay within the rate limit. */
const PAUSE_MS = 2000;
/** A process that is killed announces nothing, so a run that seems to be running is read again after this long. */
const LOOK_AGAIN_MS = 10000;

/**
 * @param {Stage} stage
 * @param {AbortSignal} left Aborted when the person goes elsewhere.
 * @param {string} [name] The run to show, if not the latest.
 * @returns {Screen}
 */
export function arenaScreen(stage, left, name) {
  /** @type {{runs: RunSummary[], report?: Report} | undefined} */
  let shown;
  let timer = 0;
  let rested = Promise.resolve();
  const refresh = stage.live("arena://runs", async () => {
    await rested;
    rested = sleep(PAUSE_MS).then(() => {});
    const { runs } = await stage.client.read("arena://runs");
    const run = name || runs[0]?.run;
    shown = { runs, report: run ? await stage.client.call("arena_report", { runs: [run] }) : undefined };
    clearTimeout(timer);
    if (!left.aborted && runs.some(({ status }) => status === "running")) timer = setTimeout(refresh, LOOK_AGAIN_MS);
  });
  left.addEventListener("abort", () => clearTimeout(timer));

  return () => {
    if (!shown) return stage.placeholder();
    const { runs, report } = shown;
    if (!report) return emptyView();
    return h("div.arena.stack", null,
      reportView(report),
      h("section.stack", null, h("h2", null, "Your runs"), h("ul.runs", null, runs.map((run) => runView(run, run.run === report.run)))));
  };
}

function emptyView() {
  return h("section.panel.narrow", null,
    h("h1", null, "No runs yet"),
    h("p.muted", null, "The arena rates models, bots and agents against each other. Ask your agent to call arena_run, or try this in a terminal, and watch it here:"),
    h("p", null, h("code", null, "gametable arena run dominion bot bot:big_money random --games 100")));
}

/** @param {RunSummary} run */
function statusBadge({ status }) {
  return h("span.badge", { class: classes({ live: status === "running", warn: status === "stopped" }) }, status);
}

/** @param {RunSummary} run */
function progressText({ game, finished, unfinished }) {
  return `${game} · ${finished} of ${finished + unfinished} games`;
}

/** @param {Report} report */
function reportView(report) {
  const { run, status, finished, unfinished, cost, warnings, rules } = report;
  return h("section.panel.stack", null,
    h("div.row.spread", null, h("h1", null, run), statusBadge(report)),
    h("p.muted", { role: "status" }, progressText(report), cost !== 0 && ` · ${costText(cost, report.cost_estimated)}`),
    unfinished > 0 && h("progress", { max: finished + unfinished, value: finished, "aria-label": "Games played" }),
    standingsView(report),
    warnings.map((warning) => h("p.note", null, warning)),
    status === "stopped" && h("p", null, "To go on: ", h("code", null, `gametable arena resume ${run}`)),
    h("ul.muted.small", null, rules.map((rule) => h("li", null, rule))));
}

/**
 * @param {RunSummary} run
 * @param {boolean} current
 */
function runView(run, current) {
  return h("li", { key: run.run },
    h("a.row.spread", { href: `#/arena/${encodeURIComponent(run.run)}`, "aria-current": current && "page" },
      h("span", null, h("strong", null, run.run), " ", h("span.muted.small", null, progressText(run))),
      statusBadge(run)));
}
