import type { Blackboard, Threat } from "../../core/blackboard.ts";
import type { Brain } from "../../core/definitions/brain.ts";
import { findStanding, masterOf } from "../../core/entities.ts";
import {
  brainOf,
  type Entity,
  healthShare,
  isFollower,
  isTactical,
  type TacticalNpc,
} from "../../core/entity.ts";
import { type EntityId, NOBODY } from "../../core/ids.ts";
import { areFoes } from "../../core/teams.ts";
import type { World } from "../../core/world.ts";
import { TICK_SECS } from "../../math/time.ts";

/** Sixteen players and their followers. Only a follower in a great crowd meets more foes. */
const MAX_THREATS = 32;

export function findThreat(blackboard: Blackboard, id: EntityId): Threat | undefined {
  for (const threat of blackboard.threats) if (threat.id === id) return threat;
  return undefined;
}

/** The entry for a foe, made if need be, and marked as just seen. */
export function touchThreat(world: World, blackboard: Blackboard, id: EntityId): Threat {
  let threat = findThreat(blackboard, id);
  if (!threat) {
    if (blackboard.threats.length === MAX_THREATS) blackboard.threats.sort(byPoints).pop();
    threat = { id, points: 0, tick: 0 };
    blackboard.threats.push(threat);
  }
  threat.tick = world.tick;
  return threat;
}

function byPoints(a: Threat, b: Threat): number {
  return b.points - a.points;
}

/** Decays by the game time since the last call, and forgets foes that are stale, fallen or gone. */
export function decayThreats(world: World, npc: TacticalNpc, { threat: tuning }: Brain): void {
  const { blackboard } = npc;
  const decay = (world.tick - blackboard.decayedTick) * TICK_SECS * tuning.aggressionDecayRate;
  blackboard.decayedTick = world.tick;
  for (let i = blackboard.threats.length - 1; i >= 0; i--) {
    const threat = blackboard.threats[i] as Threat;
    threat.points = Math.max(0, threat.points - decay);
    const stale =
      threat.points === 0 && (world.tick - threat.tick) * TICK_SECS >= tuning.aggressionStaleTimeout;
    if (stale || !findStanding(world, npc, threat.id)) dropThreat(blackboard, threat.id);
  }
}

export function dropThreat(blackboard: Blackboard, id: EntityId): void {
  const threat = findThreat(blackboard, id);
  if (threat) blackboard.threats.splice(blackboard.threats.indexOf(threat), 1);
  if (blackboard.forced === id) blackboard.forced = NOBODY;
}

export function clearThreats(blackboard: Blackboard): void {
  blackboard.threats.length = 0;
  blackboard.forced = NOBODY;
}

/** A foe that is nearly down draws more attention than its points alone. */
export function threatScore(threat: Threat, foe: Entity, { threat: tuning }: Brain): number {
  return threat.points * (healthShare(foe) < tuning.lowHealthThreshold ? tuning.lowHealthMultiplier : 1);
}

export function addThreat(world: World, npc: Entity, foe: EntityId, points: number): void {
  if (!isTactical(npc) || npc.hp === 0) return;
  // An ability can be written to hurt its own side, which makes no foe of the caster.
  if (!areFoes(npc, findStanding(world, npc, foe) ?? npc)) return;
  const { blackboard } = npc;
  if (points < 0 && !findThreat(blackboard, foe)) return;
  if (isFollower(npc) && masterOf(world, npc).client.stance === "passive") return;
  // Decayed first, so that new points do not pay for the time before them.
  decayThreats(world, npc, brainOf(npc));
  const threat = touchThreat(world, blackboard, foe);
  threat.points = Math.max(0, threat.points + points);
  blackboard.alert ||= npc.ai.target === NOBODY;
}
