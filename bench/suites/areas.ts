// What areas cost while they sleep, and what a script that feeds itself can cost.

import { loadContent } from "../../src/content/load.ts";
import { newDeltaEncoder, nextFrame } from "../../src/protocol/delta-encoder.ts";
import { loadScenario } from "../../src/scenario/load.ts";
import { startPlay } from "../../src/scenario/runner.ts";
import type { World } from "../../src/sim/core/world.ts";
import { TICK_MS } from "../../src/sim/math/time.ts";
import type { GameWorld } from "../../src/sim/script/api.ts";
import { type GameDefinition, gameRulesOf } from "../../src/sim/script/definition.ts";
import { defineGame, z } from "../../src/sim/script/index.ts";
import { tick } from "../../src/sim/tick.ts";
import { type Figures, median, microsOf, race } from "../measure.ts";
import { endlessContent } from "../work/content.ts";

const ROOM = {
  rows: Array.from({ length: 24 }, () => ".".repeat(24)),
  objects: {
    centre: { kind: "point", at: [12, 12] },
    gate: { kind: "door", rect: [2, 2, 1, 3] },
    trap: { kind: "zone", rect: [4, 4, 3, 3] },
    loot: { kind: "pickup", at: [20, 20], item: "shell" },
    flat: { kind: "spawn", type: "rusher", rect: [9, 9, 6, 6], count: 5 },
    tactical: { kind: "spawn", type: "melee", rect: [9, 9, 6, 6], count: 5 },
  },
};

/** Five players fight in the first room. Each of the others is the same room, with nobody in it. */
function worldOf(emptyRooms: number, game?: GameDefinition): World {
  const { combat, enemies, ai, items } = endlessContent();
  const areas = Object.fromEntries(Array.from({ length: 1 + emptyRooms }, (_, n) => [`room-${n}`, ROOM]));
  const { shell } = items;
  const content = loadContent({
    world: { start: "room-0.centre" },
    areas,
    combat,
    enemies,
    ai,
    items: { shell: { ...shell, source: undefined } },
  });
  const players = ["a", "b", "c", "d", "e"].map((id) => ({ id }));
  return startPlay(loadScenario({ ticks: 1, players }, content, undefined, game && gameRulesOf(game, "")))
    .world;
}

const NONE: [] = [];

function step(world: World): void {
  tick(world, { nowMs: world.nowMs + TICK_MS, moves: NONE, commands: NONE });
}

export function sleepingAreas(): Figures {
  const ticker = (world: World) => (): void => step(world);
  const { one, hundred } = race(60_000, { one: ticker(worldOf(1)), hundred: ticker(worldOf(100)) });
  const framer = (world: World): (() => void) => {
    const encoder = newDeltaEncoder(world.rules);
    return () => {
      step(world);
      nextFrame(encoder, world, false);
    };
  };
  const framed = race(12_000, { one: framer(worldOf(1)), hundred: framer(worldOf(100)) });
  return {
    emptyAreas100: hundred / one,
    roomTickMicros: one,
    framedMicros1: framed.one,
    framedMicros100: framed.hundred,
  };
}

/** The median tick of each script, once it has run into its limit. */
export function runawayScripts(): Figures {
  const runaway = (
    feed: (world: GameWorld<unknown>) => void,
    event?: "swingLanded" | "spawned" | "runReset",
  ): number => {
    const game = defineGame();
    game.timer("my.again", z.object({}), feed);
    game.on("joined", feed);
    if (event) game.on(event, feed);
    const world = worldOf(0, game);
    const times = Array.from({ length: 60 }, () => microsOf(() => step(world)) / 1000);
    return median(times.slice(30));
  };
  const twice = (deed: () => unknown): unknown => [deed(), deed()];
  return {
    runawayTimersMs: runaway((world) => twice(() => world.after(0, "my.again"))),
    runawayHitsMs: runaway((world) => world.enemies.map((enemy) => enemy.damage(0)), "swingLanded"),
    runawaySpawnsMs: runaway((world) => world.spawn("rusher", "room-0.trap", { count: 2 }), "spawned"),
    runawayResetsMs: runaway((world) => twice(() => world.resetRun()), "runReset"),
  };
}
