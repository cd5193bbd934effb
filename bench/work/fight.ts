// A fight that never ends, recorded once so that playing it again costs nothing but its ticks.

import type { Rules } from "../../src/content/rules.ts";
import type { Content } from "../../src/content/schema/content.ts";
import { STEPS_PER_UNIT, toSteps } from "../../src/protocol/values.ts";
import { loadScenario } from "../../src/scenario/load.ts";
import { startPlay } from "../../src/scenario/runner.ts";
import type { Scenario } from "../../src/scenario/scenario.ts";
import type { Command, TickInputs } from "../../src/sim/commands.ts";
import { NO_OBJECT, type Player } from "../../src/sim/core/entity.ts";
import { NOBODY } from "../../src/sim/core/ids.ts";
import type { Move } from "../../src/sim/core/inputs.ts";
import type { World } from "../../src/sim/core/world.ts";
import { sweep } from "../../src/sim/map/mover.ts";
import { randomFrom } from "../../src/sim/math/random.ts";
import { TICK_MS } from "../../src/sim/math/time.ts";
import { distance, type Point } from "../../src/sim/math/vector.ts";
import { tick } from "../../src/sim/tick.ts";
import { ARENA_SIDE, arenaRows, endlessContent, FLAT_TYPES, STATIONS } from "./content.ts";
import { strideRound } from "./walker.ts";

export interface Fight {
  rules: Rules;
  /** At tick 0. */
  start(): World;
  inputs: TickInputs[];
}

interface Plan {
  /** In each arena, against five players. */
  enemies: number;
  ticks: number;
  /** Copies of the fight, side by side on one land. That is how it grows at the same density. */
  arenas?: number;
  types?: string[];
  content?: Content;
}

/** Of all enemies over all ticks. The rest have been crowded out for so long that they are walking back. */
const LEAST_SHARE_FIGHTING = 0.95;

export function recordFight(plan: Plan): Fight {
  const { enemies, ticks, arenas = 1, types = FLAT_TYPES, content = endlessContent() } = plan;
  const across = Math.min(arenas, 5);
  const map = arenaRows(across * ARENA_SIDE, Math.ceil(arenas / across) * ARENA_SIDE);
  const stations = Array.from({ length: arenas }).flatMap((_, arena) =>
    STATIONS.map(({ x, y }) => ({
      x: x + (arena % across) * ARENA_SIDE,
      y: y + Math.floor(arena / across) * ARENA_SIDE,
    })),
  );
  const random = randomFrom("fight");
  const near = ({ x, y }: Point): [number, number] => {
    const at: [number, number] = [
      Math.floor(x + random() * 12 - 6) + 0.5,
      Math.floor(y + random() * 12 - 6) + 0.5,
    ];
    return map[Math.floor(at[1])]?.[Math.floor(at[0])] === "." ? at : near({ x, y });
  };
  const file = {
    ticks,
    map,
    players: stations.map(({ x, y }, index) => ({ id: `p${String(index).padStart(3, "0")}`, at: [x, y] })),
    enemies: Array.from({ length: enemies * arenas }, (_, index) => {
      const station = Math.floor((index * STATIONS.length) / enemies);
      return { id: `e${index}`, type: types[index % types.length], at: near(stations[station] as Point) };
    }),
  };
  return record(loadScenario(file, content), stations);
}

/** Plays a scenario whose players circle these stations. It throws unless the enemies fight throughout. */
export function record(scenario: Scenario, stations: Point[]): Fight {
  const start = (): World => startPlay(scenario).world;

  const world = start();
  let fighting = 0;
  const inputs = Array.from({ length: scenario.ticks }, () => {
    const next = inputsFor(world, stations);
    tick(world, next);
    fighting += world.enemies.filter(({ ai }) => ai.target !== NOBODY).length;
    return next;
  });
  const share = fighting / (scenario.ticks * world.enemies.length);
  if (share < LEAST_SHARE_FIGHTING) throw new Error(`Enemies fought for only ${share} of the time.`);
  return { rules: scenario.rules, start, inputs };
}

/** Each call runs the fight's next tick. */
export function playerOf({ start, inputs }: Fight, world = start()): () => void {
  return () => tick(world, inputs[world.tick] as TickInputs);
}

/** Every player circles at full speed, reports as the SDK does, and strikes as often as the rules allow. */
function inputsFor(world: World, stations: Point[]): TickInputs {
  const moves: Move[] = [];
  const commands: Command[] = [];
  world.players.forEach((player, index) => {
    const beat = world.tick + index;
    if (beat % 3 === 0) moves.push(moveOf(player, stations[index] as Point));
    if (beat % 21 !== 0) return;
    const foe = world.enemies.reduce((a, b) => (distance(player, a) <= distance(player, b) ? a : b));
    const aim = [foe.x - player.x || 1, foe.y - player.y] as const;
    commands.push({ type: "strike", swing: beat, aim, player: player.id, node: NO_OBJECT });
  });
  return { nowMs: world.nowMs + TICK_MS, moves, commands };
}

function moveOf({ id, x, y, radius, area, client: { epoch } }: Player, station: Point): Move {
  const body = { x, y, radius };
  sweep(area.terrain, body, strideRound(body, station));
  return { player: id, x: toSteps(body.x) / STEPS_PER_UNIT, y: toSteps(body.y) / STEPS_PER_UNIT, epoch };
}
