import { typeIndex } from "../../content/rules.ts";
import type { Action } from "../../content/tactical/schema/ability.ts";
import { addThreat } from "../ai/tactical/news.ts";
import { kill } from "../combat/enemy-phases.ts";
import type { Enemy } from "../enemy.ts";
import { emit } from "../events.ts";
import { NOBODY } from "../ids.ts";
import { isFull } from "../land/capacity.ts";
import { spawnEnemy } from "../land/spawns.ts";
import { directionAt, GOLDEN_TURN } from "../math/angle.ts";
import { point } from "../math/vector.ts";
import { clearRun } from "../movement/mover.ts";
import { add, itemAt } from "../pool.ts";
import { isInPlay, terrainAt, type World } from "../world.ts";
import { isPet } from "./sides.ts";

type Summon = Extract<Action, { do: "summon" }>;

export interface PendingSummon {
  summoner: Enemy;
  action: Summon;
}

/** How far from their summoner's edge the summoned appear. */
const GAP = 1;

export function queueSummons(world: World, summoner: Enemy, action: Summon): void {
  if (!isPet(summoner)) add(world.pendingSummons, { summoner, action });
}

export function hasRoomToSummon(world: World, summoner: Enemy, action: Summon): boolean {
  // The content's check counts the living alone, and corpses can lie for as long as the content likes.
  if (isFull(world)) return false;
  let alive = 0;
  for (const enemy of world.enemies) if (enemy.summoner === summoner.id && enemy.hp > 0) alive++;
  return alive < action.max;
}

export function flushSummons(world: World): void {
  for (let i = 0; i < world.pendingSummons.count; i++) {
    const { summoner, action } = itemAt(world.pendingSummons, i);
    if (summoner.hp === 0 || !isInPlay(world, summoner.dock)) continue;
    for (let n = 0; n < action.count && hasRoomToSummon(world, summoner, action); n++) {
      summon(world, summoner, action.type);
    }
  }
  world.pendingSummons.count = 0;
}

function summon(world: World, summoner: Enemy, type: string): void {
  const { dock, facing, radius } = summoner;
  const post = point();
  directionAt(post, (world.lands[dock]?.nextEnemyIndex ?? 0) * GOLDEN_TURN);
  post.x = summoner.x + post.x * (radius + GAP);
  post.y = summoner.y + post.y * (radius + GAP);
  clearRun(terrainAt(world, dock), summoner, post);
  const spawn = { type: typeIndex(world.rules, type), dock, post, facing, patrol: [], dummy: false };
  const enemy = spawnEnemy(world, spawn);
  enemy.summoner = summoner.id;
  if (summoner.target !== NOBODY) addThreat(world, enemy, summoner.target, 0);
  const event = emit(world.events, "summoned");
  event.source = summoner.id;
  event.subject = enemy.id;
}

/** The summoned last only as long as their summoner's fight. */
export function dismissSummons(world: World, summoner: Enemy): void {
  for (const enemy of world.enemies) {
    if (enemy.summoner !== summoner.id || enemy.hp === 0) continue;
    enemy.hp = 0;
    kill(world, enemy);
  }
}
