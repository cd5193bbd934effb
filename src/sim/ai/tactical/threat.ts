import type { Brain } from "../../../content/tactical/brain.ts";
import { findStanding, healthShare } from "../../abilities/sides.ts";
import { type ActorId, NOBODY } from "../../ids.ts";
import { TICK_SECS } from "../../math/time.ts";
import type { Target } from "../../player.ts";
import type { World } from "../../world.ts";
import type { Mind, Npc, Threat } from "./mind.ts";

/** Sixteen players and their pets. Only a pet in a great crowd meets more foes. */
const MAX_THREATS = 32;

export function findThreat(mind: Mind, id: ActorId): Threat | undefined {
  for (const threat of mind.threats) if (threat.id === id) return threat;
  return undefined;
}

/** The entry for a foe, made if need be, and counted as fresh news. */
export function touchThreat(world: World, mind: Mind, id: ActorId): Threat {
  let threat = findThreat(mind, id);
  if (!threat) {
    if (mind.threats.length === MAX_THREATS) mind.threats.sort(byPoints).pop();
    threat = { id, points: 0, tick: 0 };
    mind.threats.push(threat);
  }
  threat.tick = world.tick;
  return threat;
}

function byPoints(a: Threat, b: Threat): number {
  return b.points - a.points;
}

/** Drains by the game time since the last call, and forgets foes that are stale, fallen or gone. */
export function decayThreats(world: World, npc: Npc, { threat: tuning }: Brain): void {
  const { mind } = npc;
  const drained = (world.tick - mind.decayedTick) * TICK_SECS * tuning.aggressionDecayRate;
  mind.decayedTick = world.tick;
  for (let i = mind.threats.length - 1; i >= 0; i--) {
    const threat = mind.threats[i] as Threat;
    threat.points = Math.max(0, threat.points - drained);
    const stale =
      threat.points === 0 && (world.tick - threat.tick) * TICK_SECS >= tuning.aggressionStaleTimeout;
    if (stale || !findStanding(world, npc, threat.id)) dropThreat(mind, threat.id);
  }
}

export function dropThreat(mind: Mind, id: ActorId): void {
  const threat = findThreat(mind, id);
  if (threat) mind.threats.splice(mind.threats.indexOf(threat), 1);
  if (mind.forced === id) mind.forced = NOBODY;
}

export function clearThreats(mind: Mind): void {
  mind.threats.length = 0;
  mind.forced = NOBODY;
}

/** A foe that is nearly down draws more attention than its points alone. */
export function threatScore(world: World, threat: Threat, foe: Target, { threat: tuning }: Brain): number {
  return (
    threat.points * (healthShare(world, foe) < tuning.lowHealthThreshold ? tuning.lowHealthMultiplier : 1)
  );
}
