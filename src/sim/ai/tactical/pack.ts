// A pack has no brain of its own. Each member works out its part from where the others stand in its list.

import type { Pack, PackRole } from "../../../content/tactical/schema/encounter.ts";
import { findStanding } from "../../abilities/sides.ts";
import type { Enemy } from "../../enemy.ts";
import { NOBODY } from "../../ids.ts";
import { directionAt } from "../../math/angle.ts";
import { TICK_SECS } from "../../math/time.ts";
import { type Point, point } from "../../math/vector.ts";
import type { Target } from "../../player.ts";
import type { World } from "../../world.ts";
import { bearingOf, rotate } from "./circling.ts";
import { isTactical, type Npc } from "./mind.ts";

/** The share of a turn, centred behind the target, that flankers spread over. */
const REAR_ARC = 5 / 12;

const turn = point();

export function formPack(id: string, recruits: readonly { enemy: Enemy; role?: PackRole }[]): void {
  const tanksFirst = recruits.toSorted((a, b) => Number(b.role === "tank") - Number(a.role === "tank"));
  for (const { enemy, role = "damage" } of recruits) {
    if (enemy.mind) enemy.mind.pack = { id, role, members: tanksFirst.map((recruit) => recruit.enemy.id) };
  }
}

export function packOf(world: World, { mind }: Npc): Pack | undefined {
  return mind.pack ? world.rules.packs.get(mind.pack.id) : undefined;
}

/** Under focus fire, the leader's target is everyone's. */
export function packTarget(world: World, npc: Npc): Target | undefined {
  if (!npc.mind.pack || packOf(world, npc)?.tactic !== "focusFire") return undefined;
  for (const id of npc.mind.pack.members) {
    const leader = world.npcs.get(id);
    if (leader === npc) return undefined;
    if (leader && leader.target !== NOBODY) return findStanding(world, npc, leader.target);
  }
  return undefined;
}

export function isBackLine({ mind }: Enemy): boolean {
  return mind?.pack?.role === "healer" || mind?.pack?.role === "support";
}

/** Writes the bearing from the target that the pack's tactic gives this member. False if it gives none. */
export function packBearing(out: Point, world: World, npc: Npc, target: Target): boolean {
  const pack = packOf(world, npc);
  if (!npc.mind.pack || !pack || pack.tactic === "focusFire") return false;
  const kiting = pack.tactic === "kite";
  let leader: Npc | undefined;
  let rank = -1;
  let size = 0;
  for (const id of npc.mind.pack.members) {
    const member = world.npcs.get(id);
    if (!member || !isTactical(member) || member.target !== target.id) continue;
    if (member.mode === "flee" || (!kiting && isBackLine(member))) continue;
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
