import { setTimeout as sleep } from "node:timers/promises";
import { fly, PILOTS } from "../../src/bots/index.ts";
import { createSession, join, sessionStatus } from "../../src/client/index.ts";
import type { Figures } from "../measure.ts";
import { shippedContent } from "../work/content.ts";
import { OUR_WORKER, onWorkerd } from "../work/workerd.ts";

/** Cloudflare's list prices on the paid plan, in dollars. */
const PER_REQUEST = 0.15 / 1e6;
const PER_GB_SECOND = 12.5 / 1e6;
const PER_ROW = 1 / 1e6;
const OBJECT_GB = 0.128;
const MESSAGES_PER_REQUEST = 20;

/** A harvest writes the docking and its player. */
const ROWS_PER_HARVEST = 2;
const PLAY_SECS = 60;

/**
 * Five bots fight and harvest on the first shipped land for a minute, and the host counts. The hour is that
 * minute sixty times over, but with each of the land's units harvested once.
 */
export function cost(): Promise<Figures> {
  return onWorkerd(OUR_WORKER, shippedContent(), async (url) => {
    const { sessionId } = await createSession(url, { seed: "cost" });
    const games = await Promise.all(
      [1, 2, 3, 4, 5].map((seat) => join({ url, sessionId, name: `Bot ${seat}` })),
    );
    for (const game of games) fly(game, PILOTS.skilled);
    await sleep(5000);

    const before = (await sessionStatus(url, sessionId)).counters;
    const seen = { harvested: 0, swingLanded: 0 };
    for (const name of ["harvested", "swingLanded"] as const) games[0]?.on(name, () => seen[name]++);
    await sleep(PLAY_SECS * 1000);
    const after = (await sessionStatus(url, sessionId)).counters;
    const units = games[0]?.layout(0)?.nodes.reduce((sum, node) => sum + node.units, 0) ?? 0;
    for (const game of games) game.leave();
    if (seen.harvested === 0 || seen.swingLanded === 0)
      throw new Error("The bots did not both fight and harvest.");

    const hourly = (count: number): number => (count * 3600) / PLAY_SECS;
    const alarms = hourly(after.alarms - before.alarms);
    const requests = hourly(after.messagesIn - before.messagesIn) / MESSAGES_PER_REQUEST + alarms;
    const otherRows = after.rowsWritten - before.rowsWritten - seen.harvested * ROWS_PER_HARVEST;
    // Setting an alarm writes a row.
    const rows = hourly(otherRows) + units * ROWS_PER_HARVEST + alarms;
    return {
      dollarsPerSessionHour: requests * PER_REQUEST + 3600 * OBJECT_GB * PER_GB_SECOND + rows * PER_ROW,
      requestsPerHour: requests,
      rowsPerHour: rows,
    };
  });
}
