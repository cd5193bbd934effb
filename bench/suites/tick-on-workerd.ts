import { hashWorld, saveWorld } from "../../src/sim/snapshot.ts";
import { type Figures, median } from "../measure.ts";
import { endlessContent } from "../work/content.ts";
import { playerOf, recordFight } from "../work/fight.ts";
import { onWorkerd } from "../work/workerd.ts";

const BATCH = 2000;
const BATCHES = 15;

/** Timed from outside: a request that runs a batch of ticks, less one that runs none. */
export function tickOnWorkerd(): Promise<Figures> {
  const fight = recordFight({ enemies: 20, ticks: BATCH * BATCHES });
  const world = fight.start();
  // A scenario's map has no dock, so no build would take it.
  const content = { ...endlessContent(), lands: Object.fromEntries(fight.rules.lands) };
  const body = JSON.stringify({ content, saved: saveWorld(world), inputs: fight.inputs });

  return onWorkerd("bench/workers/ticker.ts", endlessContent(), async (url) => {
    let hash = await (await fetch(url, { method: "POST", body })).text();
    const msFor = async (ticks: number): Promise<number> => {
      const startMs = performance.now();
      hash = await (await fetch(`${url}/?ticks=${ticks}`)).text();
      return performance.now() - startMs;
    };
    const times: number[] = [];
    for (let i = 0; i < BATCHES; i++) times.push((await msFor(BATCH)) - (await msFor(0)));

    const step = playerOf(fight, world);
    for (const _ of fight.inputs) step();
    if (hash !== hashWorld(world)) throw new Error("Workerd did not play the same fight as Node.");
    return { workerdTickMicros20: (median(times) * 1000) / BATCH };
  });
}
