// Keeping a flow field for each group of targets that is being hunted, within a budget of work for each tick.

import type { Door } from "../../core/area.ts";
import { entityById } from "../../core/entities.ts";
import type { Entity, Npc } from "../../core/entity.ts";
import { type EntityId, NOBODY } from "../../core/ids.ts";
import { foesOf, isInGroups } from "../../core/neighbours.ts";
import { newQuarry, type Quarry } from "../../core/quarry.ts";
import type { World } from "../../core/world.ts";
import { advanceSweep, beginSweep, cellOf, isSameSurvey, isSwept } from "../../map/flow-field/field.ts";
import { TICK_HZ } from "../../math/time.ts";

/** A hunter looks at its field once in this many ticks, so no field is swept more often. */
export const PLAN_TICKS = 10;

/** Cells in a tick: for one field, and for all of a world's. A small field is not worth spreading thinner than the least. */
const LEAST_WORK = 256;
const MOST_WORK = 2048;
export const MOST_WORK_IN_ALL = 4096;

/** A field that no hunter has asked for in this long is dropped. It outlasts any cast or pause between thoughts. */
const KEPT_TICKS = 30 * TICK_HZ;
/**
 * But it is swept only for this long, which is about as long as hunters that are all mid-cast go without asking.
 * A taunter's is dropped then.
 */
const SWEPT_TICKS = 3 * TICK_HZ;

/** A field takes up to 34 bytes a cell, and any number of NPCs may taunt. */
export const MOST_TAUNTERS = 4;

/** The hunter's foes in its area, or `only` one of them. A new one knows its targets at once, and the ways to them later. */
export function quarryOf(world: World, hunter: Npc, only: EntityId): Quarry {
  let quarry = findQuarry(world, hunter, only);
  if (!quarry) {
    quarry = newQuarry(hunter.area, foesOf(hunter), only);
    world.quarries.push(quarry);
    survey(world, quarry);
  }
  quarry.wantedTick = world.tick;
  return quarry;
}

export function hasRoomForTaunter(world: World, hunter: Npc, taunter: EntityId): boolean {
  let taunters = 0;
  for (let place = 0; place < world.quarries.length; place++)
    if ((world.quarries[place] as Quarry).only !== NOBODY) taunters++;
  return taunters < MOST_TAUNTERS || findQuarry(world, hunter, taunter) !== undefined;
}

function findQuarry({ quarries }: World, hunter: Npc, only: EntityId): Quarry | undefined {
  const groups = foesOf(hunter);
  for (let place = 0; place < quarries.length; place++) {
    const quarry = quarries[place] as Quarry;
    if (quarry.area === hunter.area && quarry.groups === groups && quarry.only === only) return quarry;
  }
  return undefined;
}

export function sweepQuarries(world: World): void {
  const { quarries } = world;
  let kept = 0;
  let busy = 0;
  for (let place = 0; place < quarries.length; place++) {
    const quarry = quarries[place] as Quarry;
    const idleTicks = world.tick - quarry.wantedTick;
    const keptTicks = quarry.only === NOBODY ? KEPT_TICKS : SWEPT_TICKS;
    if (world.areas[quarry.area.index] !== quarry.area || idleTicks > keptTicks) continue;
    quarries[kept++] = quarry;
    const isDue = idleTicks <= SWEPT_TICKS && world.tick >= quarry.surveyedTick + PLAN_TICKS;
    if (isDue && isSwept(quarry.field)) survey(world, quarry);
    if (!isSwept(quarry.field)) busy++;
  }
  if (kept < quarries.length) quarries.length = kept;
  if (busy === 0) return;
  const share = Math.max(1, Math.min(MOST_WORK, (MOST_WORK_IN_ALL / busy) | 0));
  for (let place = 0; place < kept; place++) {
    const { field } = quarries[place] as Quarry;
    advanceSweep(field, Math.min(share, LEAST_WORK + ((field.blank.length / PLAN_TICKS) | 0)));
  }
}

/** Begins a sweep, unless every target is in the cell and every door is as it was for the last. */
function survey(world: World, quarry: Quarry): void {
  const { area, field, spare, only, groups } = quarry;
  quarry.surveyedTick = world.tick;
  spare.goalCount = 0;
  if (only === NOBODY) {
    addGoals(world, quarry, world.players);
    addGoals(world, quarry, world.followers);
    if ((groups & world.enemyGroups) !== 0) addGoals(world, quarry, world.awakeEnemies);
  } else {
    const taunter = entityById(world, only);
    if (taunter) addGoal(world, quarry, taunter);
  }
  for (let door = 0; door < area.doors.length; door++) spare.shut[door] = !(area.doors[door] as Door).open;
  if (!isSameSurvey(spare, field.latest.survey)) quarry.spare = beginSweep(field, spare);
}

function addGoals(world: World, quarry: Quarry, bodies: readonly Entity[]): void {
  for (let i = 0; i < bodies.length; i++) addGoal(world, quarry, bodies[i] as Entity);
}

function addGoal(world: World, { area, groups, field, spare }: Quarry, body: Entity): void {
  if (body.area !== area || !isInGroups(world, body, groups)) return;
  spare.ids[spare.goalCount] = body.id;
  spare.cells[spare.goalCount++] = cellOf(field, body);
}
