import { getHeapSpaceStatistics } from "node:v8";
import { collectGarbage, type Figures } from "../measure.ts";
import { TACTICAL_TYPES } from "../work/content.ts";
import { type Fight, playerOf, recordFight } from "../work/fight.ts";
import { recordHorde } from "../work/horde.ts";
import { runnerOf } from "../work/run.ts";

const WARM_TICKS = 80_000;
const TICKS = 20_000;
const HORDE_TICKS = 500;

/** The young generation is made large enough that nothing is collected, so all that is allocated stays. */
function bytesPerStep(step: () => void, steps = TICKS): number {
  const used = (): number =>
    getHeapSpaceStatistics().reduce(
      (sum, { space_name, space_used_size }) => sum + (space_name.startsWith("new_") ? space_used_size : 0),
      0,
    );
  collectGarbage();
  const before = used();
  for (let i = 0; i < steps; i++) step();
  return (used() - before) / steps;
}

function warmed(step: () => void, steps = WARM_TICKS): () => void {
  for (let i = 0; i < steps; i++) {
    // A full collection throws away the code that was compiled for an earlier fight, so one comes in time to make it anew.
    if (i === steps / 4) collectGarbage();
    step();
  }
  return step;
}

export function allocation(): Figures {
  const fightOf = (types?: string[]): Fight =>
    recordFight({ enemies: 20, ticks: WARM_TICKS + 2 * TICKS, types });
  const flat = fightOf();
  const step = warmed(playerOf(flat));
  const allocatedBytesPerTick = bytesPerStep(step);
  const kept: object[] = [];
  const controlBytesPerTick = bytesPerStep(() => {
    step();
    kept[0] = { one: "small object" };
  });
  if (controlBytesPerTick < allocatedBytesPerTick / 2 + 16)
    throw new Error("The control's allocation was not seen.");
  const tactical = fightOf(TACTICAL_TYPES);
  return {
    allocatedBytesPerTick,
    controlBytesPerTick,
    flatBytesPerStep: bytesPerStep(warmed(runnerOf(flat))),
    tacticalBytesPerTick: bytesPerStep(warmed(playerOf(tactical))),
    tacticalBytesPerStep: bytesPerStep(warmed(runnerOf(tactical))),
    hordeBytesPerStep: bytesPerStep(
      warmed(runnerOf(recordHorde(4 * HORDE_TICKS)), 3 * HORDE_TICKS),
      HORDE_TICKS,
    ),
  };
}
