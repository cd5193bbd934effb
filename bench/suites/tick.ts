import { type Figures, race } from "../measure.ts";
import { yukaSteering } from "../peers/yuka.ts";
import { TACTICAL_TYPES } from "../work/content.ts";
import { playerOf, recordFight } from "../work/fight.ts";

/** Yuka gets whichever is fastest of no partition and three sizes of cell. */
function againstYuka(enemies: number, ticks: number): { ours: number; theirs: number } {
  const fight = recordFight({ enemies, ticks });
  const { ours, ...yuka } = race(ticks, {
    ours: playerOf(fight),
    plain: yukaSteering(fight, 0).step,
    coarse: yukaSteering(fight, 4).step,
    medium: yukaSteering(fight, 8).step,
    fine: yukaSteering(fight, 16).step,
  });
  return { ours, theirs: Math.min(...Object.values(yuka)) };
}

export function twenty(): Figures {
  const { ours, theirs } = againstYuka(20, 30_000);
  return { tickVsYuka20: ours / theirs, tickMicros20: ours, yukaMicros20: theirs };
}

export function twoHundred(): Figures {
  const { ours, theirs } = againstYuka(200, 2000);
  return { tickVsYuka200: ours / theirs, tickMicros200: ours, yukaMicros200: theirs };
}

export function growth(): Figures {
  const ticks = 2000;
  const { few, many } = race(ticks, {
    few: playerOf(recordFight({ enemies: 200, ticks })),
    many: playerOf(recordFight({ enemies: 200, ticks, arenas: 10 })),
  });
  return { tickGrowth: many / few, tickMicros2000: many };
}

export function tactical(): Figures {
  const ticks = 4000;
  const { flat, tactical } = race(ticks, {
    flat: playerOf(recordFight({ enemies: 200, ticks })),
    tactical: playerOf(recordFight({ enemies: 200, ticks, types: TACTICAL_TYPES })),
  });
  return { tacticalVsFlat: tactical / flat, tacticalMicros200: tactical };
}
