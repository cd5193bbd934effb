// What a soak does to its bots between ticks, so that an arm measures what it says it does.

import { setClass } from "../../sim/combat/stats.ts";
import { randomFrom } from "../../sim/math/random.ts";
import { point } from "../../sim/math/vector.ts";
import type { Play } from "../play-state.ts";
import { type Arm, classedPlayers, scatterIn } from "./arm.ts";

/** Long enough to cross a cell. A step that a wall stops is given up then. */
const STEP_TICKS = 8;

/** Returns a function to call before each tick. A bot tries every prop, and one of them may change its class. */
export function classKeeper(arm: Arm, { world }: Play): () => void {
  const names = classedPlayers(arm).map(({ id }) => id);
  const players = world.players.filter(({ client }) => names.includes(client.name));
  return () => {
    for (const player of players)
      if (player.client.class.id !== arm.class) setClass(world, player, arm.class ?? null);
  };
}

/**
 * Returns a function to call before each tick. A portal puts every bot on one point, and an area's enemies always
 * stand alike, so from there on every seed would play the same run. So a bot that arrives first takes a seeded step
 * about its cell. The tide's lands vary by themselves.
 */
export function arrivalScatterer({ world, seats }: Play, seed: number): () => void {
  const random = randomFrom(seed, "arrival");
  const tracks = world.players.flatMap((player) => {
    const seat = seats.find(({ id, bot }) => id === player.id && bot);
    return seat && !world.tide ? { player, seat, area: player.area, step: point(), untilTick: 0 } : [];
  });
  return () => {
    for (const track of tracks) {
      const { player, seat } = track;
      if (seat.goal === track.step && world.tick >= track.untilTick) seat.goal = null;
      if (player.area === track.area) continue;
      track.area = player.area;
      track.step = point(scatterIn(player.x, random), scatterIn(player.y, random));
      track.untilTick = world.tick + STEP_TICKS;
      seat.goal ??= track.step;
    }
  };
}
