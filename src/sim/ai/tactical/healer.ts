import type { Ability } from "../../core/definitions/ability.ts";
import type { Brain } from "../../core/definitions/brain.ts";
import { type Entity, healthShare, type TacticalNpc } from "../../core/entity.ts";
import { NOBODY } from "../../core/ids.ts";
import { alliesOf, findNear } from "../../core/neighbours.ts";
import { itemAt } from "../../core/pool.ts";
import type { World } from "../../core/world.ts";
import { TICK_HZ } from "../../math/time.ts";
import { within } from "../../math/vector.ts";
import { castAbility, helps, isReady } from "./casting.ts";
import { conditionHolds } from "./conditions.ts";
import { goTo, stopWalking } from "./route.ts";

/** After a look round that finds nobody in need, the next one waits this long. */
const SCAN_TICKS = TICK_HZ / 2;

/**
 * Casts an ability on the ally that needs it most, or walks into range to. A healer uses all that it has
 * for allies, and any other NPC those that its rotation lists. True if that takes up this update.
 */
export function mend(world: World, npc: TacticalNpc, brain: Brain, target: Entity | undefined): boolean {
  const { healer } = brain;
  if ((!healer && !brain.rotation) || world.tick < npc.blackboard.mendTick) return false;
  for (const ability of npc.type.abilities) {
    if (!isReady(world, npc, ability) || !isForAllies(world, npc, brain, ability, target)) continue;
    const ally = neediestAlly(
      world,
      npc,
      ability,
      healer?.allyScanRadius ?? ability.range,
      healer?.healThreshold ?? 1,
    );
    if (!ally) continue;
    if (within(npc, ally, ability.range)) {
      stopWalking(npc);
      castAbility(world, npc, brain, ability, ally);
      return true;
    }
    goTo(world, npc, ally, npc.type.moveSpeed, ability.range * 0.9);
    if (npc.blackboard.route.result !== "partial" && npc.blackboard.route.result !== "failed") return true;
  }
  npc.blackboard.mendTick = world.tick + SCAN_TICKS;
  return false;
}

function isForAllies(
  world: World,
  npc: TacticalNpc,
  brain: Brain,
  ability: Ability,
  target: Entity | undefined,
): boolean {
  const { id, side, scripted, intents } = ability;
  if (brain.healer?.healAbilities.includes(id)) return true;
  if (side !== "allies") return false;
  for (const entry of brain.rotation?.entries ?? NO_ENTRIES) {
    if (entry.ability === id) return !entry.when || conditionHolds(world, npc, target, entry.when);
  }
  if (!brain.healer || scripted) return false;
  // A buff alone is for a fight. It would otherwise be kept up for ever.
  return npc.ai.target !== NOBODY || intents.length > 1 || intents[0] !== "buff";
}

const NO_ENTRIES: NonNullable<Brain["rotation"]>["entries"] = [];

/** Of the allies that an ability would help, the caster included, the one with the least health. */
export function neediestAlly(
  world: World,
  npc: TacticalNpc,
  ability: Ability,
  radius: number,
  healBelow: number,
): Entity | undefined {
  const allies = findNear(world, npc.area, npc, Math.ceil(radius), alliesOf(npc));
  let neediest: Entity | undefined;
  let least = Infinity;
  for (let i = 0; i < allies.count; i++) {
    const ally = itemAt(allies, i);
    if (!within(npc, ally, radius)) continue;
    const health = healthShare(ally);
    if (health >= least || !helps(world, npc, ability, ally, healBelow)) continue;
    neediest = ally;
    least = health;
  }
  return neediest;
}
