import { TICK_MS } from "../../sim/math/time.ts";
import { progressBar } from "../live-display.ts";
import { formatTable } from "../table.ts";
import type { Spread } from "./meter.ts";
import type { LoadResult } from "./swarm.ts";

/** The first line is a whole summary, because a log gets only that line. */
export function formatProgress(soFar: LoadResult, plannedSecs: number): string {
  const { secs, joined, sessions, players, tickHz, errors } = soFar;
  if (secs === 0)
    return `${progressBar(joined / (sessions * players))} ${joined} of ${sessions * players} players have joined`;
  const headline = `${Math.floor(secs)} of ${plannedSecs} s, ${tickHz.mean.toFixed(1)} Hz, errors: ${errors}`;
  return `${progressBar(secs / plannedSecs)} ${headline}\n\n${formatFigures(soFar)}`;
}

export function formatLoad(result: LoadResult): string {
  const { secs, joined, sessions, players, errorsByCode, testerLagMs } = result;
  const errors = Object.entries(errorsByCode).map(
    ([code, { count, message }]) => `  ${count} × ${code}: ${message}`,
  );
  return [
    `${joined} of ${sessions * players} players joined (${sessions} × ${players}), and played for ${secs.toFixed(1)} s.`,
    formatFigures(result),
    [`Errors: ${result.errors}`, ...errors].join("\n"),
    ...(testerLagMs.p99 > TICK_MS / 2
      ? [
          "The tester itself ran late, so these times overstate the host's. Give it a machine of its own, or fewer bots.",
        ]
      : []),
  ].join("\n\n");
}

function formatFigures(result: LoadResult): string {
  const { secs, joined, tickHz, bytes, messages } = result;
  const spread = (name: string, { samples, p50, p95, p99, max }: Spread): string[] => [
    name,
    ...[p50, p95, p99, max].map((ms) => (samples > 0 ? ms.toFixed(1) : "-")),
  ];
  const rate = (total: number): string => (total / (secs * joined) || 0).toFixed(1);
  return [
    `Tick rate: ${tickHz.mean.toFixed(1)} Hz, and ${tickHz.min.toFixed(1)} Hz for the slowest player.`,
    formatTable([
      ["Milliseconds", "p50", "p95", "p99", "max"],
      spread("Frame gap", result.frameGapMs),
      spread("Input to frame", result.inputToFrameMs),
      spread("Round trip", result.roundTripMs),
      spread("The tester's own lag", result.testerLagMs),
    ]),
    formatTable([
      ["A player, a second", "received", "sent"],
      ["Bytes", rate(bytes.received), rate(bytes.sent)],
      ["Messages", rate(messages.received), rate(messages.sent)],
    ]),
  ].join("\n\n");
}
