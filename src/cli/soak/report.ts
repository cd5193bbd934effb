// One HTML file that loads nothing and runs no script, so it can be mailed or kept as a build's artefact.

import { html, raw } from "hono/html";
import { counted } from "../../faults/wording.ts";
import type { Arm } from "../../scenario/soak/arm.ts";
import { type ArmSummary, keysOf, type Soak } from "../../scenario/soak/summary.ts";
import {
  armColour,
  causeBars,
  causeColour,
  deathMap,
  legend,
  type Markup,
  survivalCurves,
} from "./charts.ts";
import { armRows, differenceRows, HOW_TO_REPEAT, incidentLines, type Rows } from "./tables.ts";

const STYLE = `
:root { color-scheme: light dark; --faint: #8883; --quiet: #808892; --ground: #f1ede2; }
@media (prefers-color-scheme: dark) { :root { --ground: #33373d; } }
body { font: 15px/1.5 system-ui, sans-serif; max-width: 920px; margin: 2rem auto; padding: 0 1rem; }
h1, p, li, th, figcaption, .bars { overflow-wrap: anywhere; }
h1 { font-size: 1.7rem; margin-bottom: 0; }
h2 { font-size: 1.15rem; margin: 2.2rem 0 0.5rem; }
.tables { display: flex; flex-wrap: wrap; gap: 1.5rem 3rem; align-items: start; overflow-x: auto; }
table { border-collapse: collapse; font-variant-numeric: tabular-nums; }
td, th { padding: 0.2rem 0.6rem; text-align: right; border-bottom: 1px solid var(--faint); }
td { white-space: pre; }
tr > :first-child { text-align: left; padding-left: 0; }
svg { display: block; width: 100%; }
text { fill: var(--quiet); font-size: 13px; }
.rule { stroke: var(--faint); }
.curve { fill: none; stroke-width: 2.5; opacity: 0.9; }
.legend { display: flex; flex-wrap: wrap; gap: 0 1.2rem; list-style: none; padding: 0; margin: 0.5rem 0; }
.legend i { display: inline-block; width: 0.8em; height: 0.8em; margin-right: 0.4em; border-radius: 50%; }
.bars { display: grid; grid-template-columns: fit-content(30%) 1fr max-content; gap: 0.4rem 1rem; align-items: center; }
.bar { display: flex; height: 1.6rem; background: var(--faint); }
.bar span { color: #000; text-align: center; overflow: hidden; }
.maps { display: grid; grid-template-columns: repeat(auto-fit, minmax(270px, 1fr)); gap: 1rem; }
figure { margin: 0; max-width: 460px; }
.map { background: #7a93a855; }
.map circle { stroke: #000; stroke-width: 1px; vector-effect: non-scaling-stroke; opacity: 0.85; }
.ground { fill: var(--ground); shape-rendering: crispEdges; }`;

/** `arms` are those that `soak` summarises, in the same order. */
export function reportOf(soak: Soak, arms: readonly Arm[], setting: string): string {
  const labels = soak.arms.map(({ label }) => label);
  const baselines = [...new Set(soak.differences.map(({ against }) => against))];
  const sides = [labels.filter((label) => !baselines.includes(label)), baselines];
  const title = `Soak: ${sides
    .map((side) => side.join(", "))
    .filter(Boolean)
    .join(" against ")}`;
  const causes = keysOf(soak.arms, "deathsByCause");
  const scenario = arms[0]?.scenario;
  const incidents = incidentLines(soak);
  return html`<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${title}</title>
<style>${raw(STYLE)}</style>
<h1>${title}</h1>
<p>${setting} A run ends at a bot's first death. A cleared ${scenario?.rules.tide ? "land" : "run"} counts as ${soak.limitSecs} s.</p>
<div class="tables">${[armRows(soak, scenario), ...soak.differences.map((each) => differenceRows(each, scenario))].map(table)}</div>
<h2>Runs still alive</h2>
${legend(labels, armColour)}
${survivalCurves(soak)}
<h2>Causes of death</h2>
${legend(causes, causeColour)}
${causeBars(soak, causes)}
<h2>Where bots died</h2>
<p>Point at a dot for its seed.</p>
<div class="maps">${soak.arms.map((summary, index) => mapsOf(summary, arms[index], causes))}</div>
<h2>Invariant failures and anomalies</h2>
${incidents.length > 0 ? html`<ul>${incidents.map((line) => html`<li>${line}</li>`)}</ul>` : html`<p>None.</p>`}
<p>${HOW_TO_REPEAT}</p>
</html>
`.toString();
}

function table([heading = [], ...rows]: Rows): Markup {
  const body = rows.map((row) => html`<tr>${row.map((cell) => html`<td>${cell}</td>`)}</tr>`);
  return html`<table><tr>${heading.map((cell) => html`<th scope="col">${cell}</th>`)}</tr>${body}</table>`;
}

/** An arm's deaths may lie on several lands, and in several areas. */
function mapsOf({ label, outcomes }: ArmSummary, arm: Arm | undefined, causes: readonly string[]): Markup[] {
  if (!arm) return [];
  const { rules, pinnedLand, mapArea } = arm.scenario;
  const figures = (maps: ReadonlyMap<string, { rows: readonly string[] }>, key: "land" | "area"): Markup[] =>
    [...maps].flatMap(([name, { rows }]) => {
      const here = outcomes.filter(({ death }) => death?.[key] === name);
      if (here.length === 0 && name !== (key === "land" ? pinnedLand : mapArea)) return [];
      const caption = `${label}: ${counted(here.length, "death")} ${key === "land" ? "on" : "in"} ${name}`;
      return html`<figure>${deathMap(rows, here, causes)}<figcaption>${caption}</figcaption></figure>`;
    });
  return [...figures(rules.lands, "land"), ...figures(rules.fixedAreas, "area")];
}
