// Four pets and twelve pack members, who see each other across a wall in a 256 × 256 field of pillars.

import { withNavmeshes } from "../../src/content/built.ts";
import { loadScenario } from "../../src/scenario/load.ts";
import { startPlay } from "../../src/scenario/runner.ts";
import type { TickInputs } from "../../src/sim/commands.ts";
import type { World } from "../../src/sim/core/world.ts";
import { TICK_HZ, TICK_MS } from "../../src/sim/math/time.ts";
import { endlessContent } from "./content.ts";

const SIDE = 256;
const WALL = 128;
/** The fight is near the top, and the gap is at the very bottom. */
const FIGHT_ROW = 20;
const PETS = ["pet-melee", "pet-rogue", "pet-defender", "pet-melee"];
const PACKS = ["ambushers", "garrison", "hunters"];
const MEMBERS = ["brute", "melee", "rogue", "defender"];

/** A pillar on every other cell of every other row, which makes about as many polygons as a map can have. */
export function wallRows(hasGap: boolean): string[] {
  const isWall = (x: number, y: number): boolean => x === WALL && !(hasGap && y >= SIDE - 4);
  return Array.from({ length: SIDE }, (_, y) =>
    Array.from({ length: SIDE }, (_, x) => (isWall(x, y) || (x % 2 === 0 && y % 2 === 0) ? "#" : ".")).join(
      "",
    ),
  );
}

/** The players pace along the wall, so goals keep moving, and send their pets in again every second. */
export function startWallFight(hasGap: boolean): { world: World; nextInputs(): TickInputs } {
  const rowOf = (index: number): number => FIGHT_ROW + 1.5 + 2 * index;
  const file = {
    ticks: 1,
    map: wallRows(hasGap),
    players: PETS.map((pet, i) => ({ id: `p${i}`, at: [WALL - 0.5, rowOf(i)], pet })),
    enemies: PACKS.flatMap((pack, column) =>
      MEMBERS.map((type, i) => ({ id: `${pack}${i}`, type, pack, at: [WALL + 1.5 + 2 * column, rowOf(i)] })),
    ),
  };
  const scenario = loadScenario(file, endlessContent());
  const { navmeshes } = withNavmeshes(scenario.rules.content);
  const { world } = startPlay({ ...scenario, rules: { ...scenario.rules, navmeshes } });
  function nextInputs(): TickInputs {
    const stride = Math.floor(world.tick / TICK_HZ) % 2 === 0 ? 1 / 16 : -1 / 16;
    const moves = world.players.map(({ id, x, y, client }) => ({
      player: id,
      x,
      y: y + stride,
      epoch: client.epoch,
    }));
    const commands = (world.tick % TICK_HZ === 1 ? world.players : []).map(({ id }, i) => ({
      type: "petOrder" as const,
      player: id,
      order: "attack" as const,
      target: world.enemies[i]?.id ?? 0,
    }));
    return { nowMs: world.nowMs + TICK_MS, moves, commands };
  }
  return { world, nextInputs };
}
