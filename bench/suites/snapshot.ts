import { hashText } from "../../src/sim/math/hash.ts";
import { saveWorld } from "../../src/sim/snapshot.ts";
import { type Figures, median, microsOf } from "../measure.ts";
import { playerOf, recordFight } from "../work/fight.ts";

const ENEMIES = 1000;
const SECONDS = 30;

/** The snapshot and its hash, which the journal spreads over three ticks of each second, in a fight of 1,000 flat enemies. The size includes the 25 players. */
export function snapshot(): Figures {
  const fight = recordFight({ enemies: ENEMIES / 5, arenas: 5, ticks: SECONDS * 50 });
  const world = fight.start();
  const step = playerOf(fight, world);
  const times: number[] = [];
  let mostBytes = 0;
  for (let second = 0; second < SECONDS; second++) {
    for (let i = 0; i < 50; i++) step();
    times.push(microsOf(() => hashText(saveWorld(world))));
    mostBytes = Math.max(mostBytes, saveWorld(world).length);
  }
  return { snapshotBytesPerEnemy: mostBytes / ENEMIES, snapshotMs1000: median(times) / 1000 };
}
