// Short ways to write the parts of a scenario.

import { listOf } from "../../src/sim/core/pool.ts";
import { distance } from "../../src/sim/math/vector.ts";
import { tick } from "../../src/sim/tick.ts";

export const EAST = [1, 0];
export const WEST = [-1, 0];
export const NORTH = [0, -1];

export const player = (id, x, y, more = {}) => ({ id, at: [x, y], ...more });
export const enemy = (id, type, x, y, more = {}) => ({ id, type, at: [x, y], ...more });
export const dummy = (id, x, y, type = "post") => enemy(id, type, x, y, { dummy: true });

export const strike = (tick, who = "a", aim = EAST) => ({ tick, who, do: "strike", aim });
export const dash = (tick, who = "a", aim = EAST) => ({ tick, who, do: "dash", aim });
export const walk = (tick, who, x, y) => ({ tick, who, do: "walk", to: [x, y] });
export const place = (tick, who, x, y) => ({ tick, who, do: "place", at: [x, y] });
export const line = (tick, who, action, more = {}) => ({ tick, who, do: action, ...more });

/** An enemy type that takes any beating, and stays where it is put. */
export const POST = {
  "enemies.post": { hp: 1000, moveSpeed: 0, attacks: [] },
  "combat.knockbackDistance": 0,
};

/**
 * An enemy type that never moves. With a player within 1.2 u on tick 1, it slams them on tick 21, is active
 * until tick 31, and is idle again on tick 81.
 */
export function anvil(attack = {}, more = {}) {
  const slam = {
    shape: "slamCircle",
    radius: 1.2,
    telegraphMs: 400,
    activeMs: 200,
    recoveryMs: 1000,
    damage: 10,
  };
  return {
    "enemies.anvil": { hp: 1000, moveSpeed: 0, attacks: [{ ...slam, ...attack }], ...more },
    "combat.knockbackDistance": 0,
  };
}

export const gap = distance;

/** Runs the host alone up to a tick, which gets these inputs, as a client that is late or lies would send them. */
export function host(world, lastTick, inputs = {}) {
  const events = [];
  while (world.tick < lastTick) {
    const given = world.tick + 1 === lastTick ? inputs : {};
    tick(world, { nowMs: world.nowMs + 20, moves: [], commands: [], ...given });
    events.push(...listOf(world.events).map((event) => ({ ...event, tick: world.tick })));
  }
  return events;
}

export const named = (events, name) => events.filter(({ event }) => event === name);
