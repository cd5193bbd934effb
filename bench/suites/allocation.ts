import { getHeapSpaceStatistics } from "node:v8";
import { collectGarbage, type Figures } from "../measure.ts";
import { playerOf, recordFight } from "../work/fight.ts";

const WARM_TICKS = 80_000;
const TICKS = 20_000;

/** The young generation is made large enough that nothing is collected, so all that is allocated stays. */
function bytesPerStep(step: () => void): number {
  const used = (): number =>
    getHeapSpaceStatistics().find(({ space_name }) => space_name === "new_space")?.space_used_size ?? 0;
  collectGarbage();
  const before = used();
  for (let i = 0; i < TICKS; i++) step();
  return (used() - before) / TICKS;
}

export function allocation(): Figures {
  const step = playerOf(recordFight({ enemies: 20, ticks: WARM_TICKS + 2 * TICKS }));
  for (let i = 0; i < WARM_TICKS; i++) step();
  const allocatedBytesPerTick = bytesPerStep(step);
  const kept: object[] = [];
  const controlBytesPerTick = bytesPerStep(() => {
    step();
    kept[0] = { one: "small object" };
  });
  if (controlBytesPerTick < allocatedBytesPerTick / 2 + 16)
    throw new Error("The control's allocation was not seen.");
  return { allocatedBytesPerTick, controlBytesPerTick };
}
