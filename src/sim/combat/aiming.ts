// Where an NPC's cast is aimed. A player's comes aimed from their client.

import { abilityOf } from "../core/caster.ts";
import { isTactical, type Npc } from "../core/entity.ts";
import type { World } from "../core/world.ts";
import { type Body, circleCast } from "../map/mover.ts";
import { TICK_SECS } from "../math/time.ts";
import { copyPoint, directionTo, directionToMeet, FRACTION, measure, newGap, point } from "../math/vector.ts";

/** For how long a brain watches its target move. Clients report every third tick, so it is a multiple of three. */
const LEAD_TICKS = 15;

const chainStart: Body = { x: FRACTION, y: FRACTION, radius: FRACTION };
const heading = point();
const drift = point();
const gap = newGap();

/** Runs on each tick of a telegraph. A lunge fixes its line shortly before it fires, a shot as it does, the rest at once. */
export function aimCast(world: World, npc: Npc): void {
  const { cast } = npc;
  const ability = abilityOf(npc);
  // A direct ability follows its target to the last.
  if (cast.locked && !ability.direct) return;
  directionTo(npc.facing, npc, cast.seenAt);
  const ticksLeft = npc.phaseEndsTick - world.tick;
  if (ability.shape === "lunge" && ticksLeft > ability.aimLockTicks) return;
  if (ability.shape === "projectile") {
    if (ticksLeft === LEAD_TICKS) copyPoint(cast.from, cast.seenAt);
    if (ticksLeft > 0) return;
    if (isTactical(npc)) leadTarget(npc, Math.min(LEAD_TICKS, ability.telegraphTicks));
  }
  cast.locked = true;
  copyPoint(cast.direction, npc.facing);
  copyPoint(cast.to, cast.seenAt);
  plotTravel(world, npc);
}

/** Turns a shooter to where its shot would meet its target, if that keeps on as it has for the last `ticks`. */
function leadTarget(npc: Npc, ticks: number): void {
  if (ticks === 0) return;
  const { seenAt, from } = npc.cast;
  drift.x = (seenAt.x - from.x) / (ticks * TICK_SECS);
  drift.y = (seenAt.y - from.y) / (ticks * TICK_SECS);
  directionToMeet(npc.facing, npc, seenAt, drift, abilityOf(npc).speed);
}

/** A knockback during the telegraph moves the line along with the body. After it, it ends an arc's short step. */
export function aimAfterSlide(world: World, npc: Npc): void {
  if (!npc.cast.locked) return;
  if (npc.phase === "telegraph") plotTravel(world, npc);
  else if (abilityOf(npc).shape === "arc") copyPoint(npc.cast.to, npc);
}

/** Call it when a door has changed. A step or a lunge then ends where that is in its way, or at once if it `wasMoved`. */
export function stopAtWalls(npc: Npc, wasMoved: boolean): void {
  const { cast, area } = npc;
  if (!cast.locked || abilityOf(npc).travel === 0 || abilityOf(npc).shape === "thrownPoint") return;
  if (wasMoved) copyPoint(cast.to, npc);
  copyPoint(chainStart, cast.to);
  chainStart.radius = npc.radius;
  const isClear = !wasMoved && circleCast(area.terrain, npc, cast.to);
  if (!isClear) dropChain(npc);
  else if (cast.chainLocked) circleCast(area.terrain, chainStart, cast.chainTo);
}

/** Works out where the caster's step or lunge ends, from where its body is now. */
function plotTravel(world: World, npc: Npc): void {
  const { cast } = npc;
  const ability = abilityOf(npc);
  if (ability.shape === "thrownPoint" || ability.shape === "projectile") return;
  measure(gap, npc, cast.seenAt);
  const room = gap.length - npc.radius - world.rules.player.radius;
  const travel = ability.shape === "lunge" ? ability.travel : Math.max(0, Math.min(ability.travel, room));
  cast.to.x = npc.x + cast.direction.x * travel;
  cast.to.y = npc.y + cast.direction.y * travel;
  circleCast(npc.area.terrain, npc, cast.to);
}

/** Runs on each tick of a lunge. The next one of its chain is aimed from where this one will end. */
export function aimChain(world: World, npc: Npc): void {
  const { cast } = npc;
  const ability = abilityOf(npc);
  const ticksLeft = npc.phaseEndsTick - world.tick;
  if (cast.chainLeft === 0 || cast.chainLocked || ticksLeft > ability.chainTelegraphTicks) return;
  cast.chainTelegraph = true;
  if (ticksLeft > ability.aimLockTicks) return;
  cast.chainLocked = true;
  copyPoint(chainStart, cast.to);
  chainStart.radius = npc.radius;
  copyPoint(heading, cast.direction);
  directionTo(heading, chainStart, cast.seenAt);
  cast.chainTo.x = chainStart.x + heading.x * ability.travel;
  cast.chainTo.y = chainStart.y + heading.y * ability.travel;
  circleCast(npc.area.terrain, chainStart, cast.chainTo);
}

export function takeChainAim(npc: Npc): void {
  const { cast } = npc;
  cast.chainLeft--;
  cast.chainTelegraph = false;
  cast.chainLocked = false;
  copyPoint(cast.to, cast.chainTo);
  directionTo(cast.direction, npc, cast.to);
  copyPoint(npc.facing, cast.direction);
}

export function dropChain({ cast }: Npc): void {
  cast.chainLeft = 0;
  cast.chainTelegraph = false;
  cast.chainLocked = false;
}
