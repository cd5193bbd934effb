// A pack has no brain of its own. Each member works out its part from where the others stand in its list.

import type { Pack, PackRole } from "../../core/definitions/brain.ts";
import { findStanding, npcById } from "../../core/entities.ts";
import { type Entity, isTactical, type Npc, type TacticalNpc } from "../../core/entity.ts";
import { type EntityId, NOBODY } from "../../core/ids.ts";
import type { World } from "../../core/world.ts";
import { directionAt } from "../../math/angle.ts";
import { TICK_SECS } from "../../math/time.ts";
import { type Point, point } from "../../math/vector.ts";
import { bearingOf, rotate } from "./circling.ts";
import { addThreat } from "./threat.ts";

/** The share of a turn, centred behind the target, that flankers spread over. */
const REAR_ARC = 5 / 12;

const turn = point();

export function formPack(id: string, recruits: readonly { enemy: Npc; role?: PackRole }[]): void {
  const tanksFirst = recruits.toSorted((a, b) => Number(b.role === "tank") - Number(a.role === "tank"));
  for (const { enemy, role = "damage" } of recruits) {
    if (enemy.blackboard)
      enemy.blackboard.pack = { id, role, members: tanksFirst.map((recruit) => recruit.enemy.id) };
  }
}

export function packOf(world: World, { blackboard }: TacticalNpc): Pack | undefined {
  return blackboard.pack ? world.rules.packs.get(blackboard.pack.id) : undefined;
}

/** Under focus fire, the leader's target is everyone's. */
export function packTarget(world: World, npc: TacticalNpc): Entity | undefined {
  if (!npc.blackboard.pack || packOf(world, npc)?.tactic !== "focusFire") return undefined;
  for (const id of npc.blackboard.pack.members) {
    const leader = npcById(world, id);
    if (leader === npc) return undefined;
    if (leader && leader.ai.target !== NOBODY) return findStanding(world, npc, leader.ai.target);
  }
  return undefined;
}

export function isBackLine({ blackboard }: Entity): boolean {
  return blackboard?.pack?.role === "healer" || blackboard?.pack?.role === "support";
}

/** Writes the bearing from the target that the pack's tactic gives this member. False if it gives none. */
export function packBearing(out: Point, world: World, npc: TacticalNpc, target: Entity): boolean {
  const pack = packOf(world, npc);
  if (!npc.blackboard.pack || !pack || pack.tactic === "focusFire") return false;
  const kiting = pack.tactic === "kite";
  let leader: TacticalNpc | undefined;
  let rank = -1;
  let size = 0;
  for (const id of npc.blackboard.pack.members) {
    const member = npcById(world, id);
    if (!member || !isTactical(member) || member.ai.target !== target.id) continue;
    if (member.ai.mode === "flee" || (!kiting && isBackLine(member))) continue;
    leader ??= member;
    if (member === npc) rank = size;
    size++;
  }
  if (!leader || rank < 0 || (size < 2 && !kiting)) return false;
  if (kiting) {
    directionAt(out, rank / size + (world.tick * TICK_SECS * pack.kiteDegreesPerSec) / 360);
  } else if (pack.tactic === "surround") {
    bearingOf(out, leader, target);
    directionAt(turn, rank / size);
    rotate(out, out, turn, 1);
  } else {
    // The leader holds the target's front, and the rest share its back.
    directionAt(turn, rank === 0 ? 0 : 0.5 + REAR_ARC * ((rank - 0.5) / (size - 1) - 0.5));
    rotate(out, target.facing, turn, 1);
  }
  return true;
}

/** Sets the members that have no fight of their own on a foe. */
export function rallyPack(world: World, { blackboard }: TacticalNpc, foe: EntityId): void {
  if (!blackboard.pack) return;
  for (const id of blackboard.pack.members) {
    const member = npcById(world, id);
    if (member?.ai.target === NOBODY) addThreat(world, member, foe, 0);
  }
}
