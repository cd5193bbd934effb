// A saved run goes on under today's content, which a deploy may have changed since the save.

import { type Rules, typeIndex } from "../content/rules.ts";
import { fitMind } from "./ai/tactical/mind.ts";
import { endAttack, enterPhase } from "./combat/phase.ts";
import { type Enemy, isAttacking } from "./enemy.ts";
import { HOME } from "./ids.ts";
import { point } from "./math/vector.ts";
import { type Body, isInWall, sweep } from "./movement/mover.ts";
import { openWorld, terrainAt, typeOf, type World, type WorldState } from "./world.ts";

/** What a saved state's indexes stood for: by enemy type, its id, its full HP and its attacks. */
export type Legend = { id: string; hp: number; attacks: string[] }[];

export function legendOf({ enemyTypes }: Rules): Legend {
  return enemyTypes.map(({ id, hp, attacks }) => ({
    id,
    hp,
    attacks: attacks.map((attack) => `${attack.shape} ${attack.id}`),
  }));
}

/** Throws, naming the cause, if the run is about content that is gone. */
export function carryOver(rules: Rules, state: WorldState, legend: Legend): World {
  const world = openWorld(rules, state);
  const { combat, movement, home } = rules.content;
  const current = legendOf(rules);
  if (world.lands.some((land) => land && land.dock >= home.docks.length)) throw new Error("A dock is gone.");
  // The content may have gained a dock or a recipe.
  world.nextTideEdgeMs = world.nowMs;
  for (const player of world.players) {
    player.hp = Math.min(player.hp, combat.maxHp);
    refit(world, player, movement.radius);
  }
  for (const npc of world.npcs.values()) retype(world, npc, legend, current);
  for (const body of [...world.players, ...world.npcs.values()]) {
    body.effects = body.effects.filter(({ id }) => rules.effects.has(id));
  }
  return world;
}

function retype(world: World, enemy: Enemy, legend: Legend, current: Legend): void {
  const was = legend[enemy.type];
  enemy.type = typeIndex(world.rules, was?.id ?? "");
  const now = current[enemy.type];
  if (!was || !now) throw new Error(`The content has no enemy "${was?.id}".`);
  // It keeps its share of its health, so the unhurt stay unhurt and the wounded stay wounded.
  if (enemy.hp > 0 && now.hp !== was.hp) enemy.hp = Math.max(1, Math.floor((enemy.hp * now.hp) / was.hp));
  if (isAttacking(enemy)) {
    const attack = now.attacks.indexOf(was.attacks[enemy.attack] ?? "");
    if (attack >= 0) enemy.attack = attack;
    else {
      endAttack(enemy);
      enterPhase(world, enemy, "idle", 0);
    }
  }
  fitMind(world, enemy);
  refit(world, enemy, typeOf(world, enemy).radius);
}

function refit(world: World, body: Body & { dock: number }, radius: number): void {
  const terrain = terrainAt(world, body.dock);
  if (body.radius !== radius) {
    body.radius = radius;
    sweep(terrain, body, point());
  }
  if (isInWall(terrain, body)) {
    throw new Error(`The ground of ${body.dock === HOME ? "home" : "a land"} is gone from under a body.`);
  }
}
