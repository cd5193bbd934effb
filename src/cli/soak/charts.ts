// The report's figures, as inline SVG. The `html` tag escapes every value that is put into it.

import { html } from "hono/html";
import type { Outcome } from "../../scenario/soak/run.ts";
import { countIn, type Soak } from "../../scenario/soak/summary.ts";
import { plainRows } from "../../sim/map/terrain.ts";

export type Markup = ReturnType<typeof html>;

/** Okabe and Ito's colours, which colour-blind readers can tell apart. */
const COLOURS = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#777777"];
const PLOT = { left: 48, top: 12, width: 820, height: 260 };

/** Arms take the colours from the start, and causes from further on, so that the two are not confused. */
export function armColour(index: number): string {
  return COLOURS[index % COLOURS.length] ?? "";
}

export function causeColour(index: number): string {
  return armColour([4, 3, 2, 5, 6, 1, 0][index % COLOURS.length] ?? 0);
}

export function legend(names: readonly string[], colourOf: (index: number) => string): Markup {
  const keys = names.map(
    (name, index) => html`<li><i style="background:${colourOf(index)}"></i>${name}</li>`,
  );
  return html`<ul class="legend">${keys}</ul>`;
}

/** The share of each arm's runs that are still alive, against time. */
export function survivalCurves({ arms, limitSecs }: Soak): Markup {
  const x = (secs: number): string => (PLOT.left + (secs / limitSecs) * PLOT.width).toFixed(1);
  const y = (share: number): string => (PLOT.top + (1 - share) * PLOT.height).toFixed(1);
  const shares = [0, 0.25, 0.5, 0.75, 1].map(
    (share) => html`<path class="rule" d="M${x(0)} ${y(share)}H${x(limitSecs)}"/>
      <text x="${PLOT.left - 8}" y="${y(share)}" dy="4" text-anchor="end">${share * 100} %</text>`,
  );
  const times = [0, 1, 2, 3, 4, 5, 6].map((sixth) => {
    const secs = (limitSecs * sixth) / 6;
    return html`<text x="${x(secs)}" y="${y(0)}" dy="20" text-anchor="middle">${Number(secs.toFixed(1))} s</text>`;
  });
  const curves = arms.map(({ label, outcomes, runs }, index) => {
    const deaths = outcomes.filter(({ death }) => death).sort((a, b) => a.survivalSecs - b.survivalSecs);
    const steps = deaths.map(({ survivalSecs }, dead) => `H${x(survivalSecs)}V${y(1 - (dead + 1) / runs)}`);
    const path = `M${x(0)} ${y(1)}${steps.join("")}H${x(limitSecs)}`;
    return html`<path class="curve" stroke="${armColour(index)}" d="${path}"><title>${label}</title></path>`;
  });
  return html`<svg viewBox="0 0 900 300" role="img" aria-label="Survival curves">${shares}${times}${curves}</svg>`;
}

/** A bar for each arm, as long as all its runs, and filled by what killed it. */
export function causeBars({ arms }: Soak, causes: readonly string[]): Markup {
  const bars = arms.map(({ label, runs, deaths, deathsByCause }) => {
    const parts = causes.map((cause, index) => {
      const count = countIn(deathsByCause, cause);
      const style = `width:${(100 * count) / runs}%;background:${causeColour(index)}`;
      return count > 0 ? html`<span style="${style}" title="${cause}: ${count}">${count}</span>` : "";
    });
    return html`<div>${label}</div><div class="bar">${parts}</div><div>${deaths} of ${runs}</div>`;
  });
  return html`<div class="bars">${bars}</div>`;
}

/** A map, with a dot where each of those runs ended. */
export function deathMap(
  rows: readonly string[],
  outcomes: readonly Outcome[],
  causes: readonly string[],
): Markup {
  const width = rows[0]?.length ?? 1;
  const ground = plainRows(rows).flatMap((row, y) =>
    Array.from(row.matchAll(/\.+/g), ({ 0: { length }, index }) => `M${index} ${y}h${length}v1h-${length}z`),
  );
  const radius = Math.max(width, rows.length) / 80;
  const dots = outcomes.map(({ death, seed, survivalSecs }) => {
    if (!death) return "";
    const colour = causeColour(causes.indexOf(death.cause));
    return html`<circle cx="${death.x.toFixed(2)}" cy="${death.y.toFixed(2)}" r="${radius}" fill="${colour}"
      ><title>Seed ${seed}: ${death.cause}, after ${survivalSecs} s</title></circle>`;
  });
  return html`<svg class="map" viewBox="0 0 ${width} ${rows.length}" role="img" aria-label="Where bots died"
    ><path class="ground" d="${ground.join("")}"/>${dots}</svg>`;
}
