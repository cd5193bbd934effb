import type { Brain } from "../../../content/tactical/brain.ts";
import { alliesOf, healthShare } from "../../abilities/sides.ts";
import { NOBODY } from "../../ids.ts";
import { TICK_HZ } from "../../math/time.ts";
import { within } from "../../math/vector.ts";
import type { Target } from "../../player.ts";
import { typeOf, type World } from "../../world.ts";
import { cast, helps, isReady, type Spell, spellsOf } from "./casting.ts";
import { holds } from "./conditions.ts";
import type { Npc } from "./mind.ts";
import { goTo, stop } from "./route.ts";

/** After a look round that finds nobody in need, the next one waits this long. */
const SCAN_TICKS = TICK_HZ / 2;

/**
 * Casts an ability on the ally that needs it most, or walks into range to. A healer uses all that it has
 * for allies, and any other NPC those that its rotation lists. True if that takes up this update.
 */
export function mend(world: World, npc: Npc, brain: Brain, target: Target | undefined): boolean {
  const { healer } = brain;
  if ((!healer && !brain.rotation) || world.tick < npc.mind.mendTick) return false;
  const spells = spellsOf(world, npc);
  for (let i = 0; i < spells.length; i++) {
    const spell = spells[i] as Spell;
    if (!isReady(world, npc, i) || !isForAllies(world, npc, brain, spell, target)) continue;
    const ally = neediestAlly(
      world,
      npc,
      spell,
      healer?.allyScanRadius ?? spell.range,
      healer?.healThreshold ?? 1,
    );
    if (!ally) continue;
    if (within(npc, ally, spell.range)) {
      stop(npc);
      cast(world, npc, brain, i, ally);
      return true;
    }
    goTo(world, npc, ally, typeOf(world, npc).moveSpeed, spell.range * 0.9);
    if (npc.mind.route.result !== "partial" && npc.mind.route.result !== "failed") return true;
  }
  npc.mind.mendTick = world.tick + SCAN_TICKS;
  return false;
}

function isForAllies(
  world: World,
  npc: Npc,
  brain: Brain,
  spell: Spell,
  target: Target | undefined,
): boolean {
  const { id, side, scripted, intents } = spell.ability;
  if (brain.healer?.healAbilities.includes(id)) return true;
  if (side !== "allies") return false;
  for (const entry of brain.rotation?.entries ?? NO_ENTRIES) {
    if (entry.ability === id) return !entry.when || holds(world, npc, target, entry.when);
  }
  if (!brain.healer || scripted) return false;
  // A buff alone is for a fight. It would otherwise be kept up for ever.
  return npc.target !== NOBODY || intents.length > 1 || intents[0] !== "buff";
}

const NO_ENTRIES: NonNullable<Brain["rotation"]>["entries"] = [];

/** Of the allies that an ability would help, the caster included, the one with the least health. */
export function neediestAlly(
  world: World,
  npc: Npc,
  spell: Spell,
  radius: number,
  healBelow: number,
): Target | undefined {
  const { items, count } = alliesOf(world, npc);
  let neediest: Target | undefined;
  let least = Infinity;
  for (let i = 0; i < count; i++) {
    const ally = items[i] as Target;
    if (ally.dock !== npc.dock || !within(npc, ally, radius)) continue;
    const health = healthShare(world, ally);
    if (health >= least || !helps(world, npc, spell, ally, healBelow)) continue;
    neediest = ally;
    least = health;
  }
  return neediest;
}
