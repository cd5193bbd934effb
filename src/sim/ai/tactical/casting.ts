// Which ability to cast: the rotation's, if it has one that applies, and otherwise the scorer's.

import type { EnemyAttack } from "../../../content/rules.ts";
import type { Ability } from "../../../content/tactical/abilities.ts";
import type { Brain } from "../../../content/tactical/brain.ts";
import type { Action, Intent } from "../../../content/tactical/schema/ability.ts";
import type { Personality } from "../../../content/tactical/schema/archetype.ts";
import { isRevivable } from "../../abilities/actions.ts";
import { effectOf, hasEffect, holdOn } from "../../abilities/effects.ts";
import { healthShare, isPet, isUp } from "../../abilities/sides.ts";
import { hasRoomToSummon } from "../../abilities/summons.ts";
import { beginCast } from "../../combat/boundary.ts";
import { NO_ATTACK } from "../../enemy.ts";
import { TICK_SECS, ticksFromSecs } from "../../math/time.ts";
import { type Gap, measure, newGap } from "../../math/vector.ts";
import { isStraightWalk } from "../../nav/path.ts";
import type { Target } from "../../player.ts";
import { terrainAt, typeOf, type World } from "../../world.ts";
import { claimPlace, hasRoomOn } from "../flat/density-cap.ts";
import { holds } from "./conditions.ts";
import { type Npc, roll } from "./mind.ts";

export type Spell = EnemyAttack & { readonly ability: Ability };

const IN_RANGE_SCORE = 1000;
const MOST_JITTER = 50;

const gap = newGap();

/** Every attack of a tactical enemy is an ability. */
export function spellsOf(world: World, npc: Npc): readonly Spell[] {
  return typeOf(world, npc).attacks as readonly Spell[];
}

export function spellAt(world: World, npc: Npc, index: number): Spell {
  return spellsOf(world, npc)[index] as Spell;
}

export function spellIndex(world: World, npc: Npc, id: string): number {
  const spells = spellsOf(world, npc);
  for (let i = 0; i < spells.length; i++) if (spells[i]?.id === id) return i;
  return NO_ATTACK;
}

/** To the target's centre, less what it has of girth beyond the usual, as an arc measures it. */
export function measureTo(out: Gap, world: World, npc: Npc, target: Target): void {
  measure(out, npc, target);
  out.length = Math.max(0, out.length - girthOf(world, target));
}

export function isInRange(world: World, npc: Npc, spell: Spell, target: Target): boolean {
  measureTo(gap, world, npc, target);
  return gap.length <= spell.range;
}

export function girthOf(world: World, target: Target): number {
  return Math.max(0, target.radius - world.rules.content.movement.radius);
}

/** Whether anything but its cooldown and its range stands in the way of a cast while fighting this target. */
export function isCastable(world: World, npc: Npc, spell: Spell, target: Target): boolean {
  if (spell.capped && !isPet(npc) && !hasRoomOn(world, target.id)) return false;
  if (spell.shape !== "lunge") return true;
  return !holdOn(world, npc) && isStraightWalk(terrainAt(world, npc.dock), npc, target);
}

export function isReady(world: World, npc: Npc, index: number): boolean {
  return world.tick >= (npc.mind.readyTicks[index] ?? 0);
}

/** Whether an ability would do an ally, or the caster itself, any good. One that it cannot judge does. */
export function helps(world: World, npc: Npc, { ability }: Spell, ally: Target, healBelow: number): boolean {
  if (!isUp(ally)) return !isPet(npc) && ability.intents.includes("revive") && isRevivable(ally);
  for (const action of ability.onHit) if (isOfUse(world, npc, action, ally, healBelow)) return true;
  for (const action of ability.onFire) if (isOfUse(world, npc, action, npc, healBelow)) return true;
  return ability.onHit.length + ability.onFire.length === 0;
}

function isOfUse(world: World, npc: Npc, action: Action, ally: Target, healBelow: number): boolean {
  switch (action.do) {
    case "heal":
      return healthShare(world, ally) < healBelow;
    case "buff": {
      const heals = (world.rules.effects.get(action.effect)?.healthPerPulse ?? 0) > 0;
      return !hasEffect(ally, action.effect) && (!heals || healthShare(world, ally) < healBelow);
    }
    case "dispel":
      for (const active of ally.effects) if (effectOf(world, active).harmful) return true;
      return false;
    case "summon":
      return hasRoomToSummon(world, npc, action);
    default:
      return action.do !== "revive";
  }
}

/** Ready, and worth casting in a fight with this target. What is meant for allies never is. */
function isOnOffer(world: World, npc: Npc, index: number, target: Target): boolean {
  const spell = spellAt(world, npc, index);
  if (spell.ability.side === "allies" || !isReady(world, npc, index)) return false;
  if (spell.ability.side === "self" && !helps(world, npc, spell, npc, 1)) return false;
  return isCastable(world, npc, spell, target);
}

/** The index of the ability to cast next, or `NO_ATTACK`. It may be out of range. */
export function pickAbility(world: World, npc: Npc, brain: Brain, target: Target): number {
  if (world.tick < npc.mind.castTick) return NO_ATTACK;
  const taunt = pickTaunt(world, npc, brain, target);
  if (taunt !== NO_ATTACK) return taunt;
  const listed = pickFromRotation(world, npc, brain, target);
  if (listed !== NO_ATTACK || brain.rotation?.fallBackToScorer === false) return listed;
  measureTo(gap, world, npc, target);
  const spells = spellsOf(world, npc);
  let best = NO_ATTACK;
  let most = 0;
  for (let i = 0; i < spells.length; i++) {
    const spell = spells[i] as Spell;
    if (spell.ability.scripted || !isOnOffer(world, npc, i, target)) continue;
    const score = abilityScore(spell, brain.personality, gap.length <= spell.range);
    const jittered = score > 0 ? score + roll(npc.mind) * MOST_JITTER : 0;
    if (jittered <= most) continue;
    best = i;
    most = jittered;
  }
  return best;
}

/** A defender's taunt goes ahead of the rotation and the scorer. */
function pickTaunt(world: World, npc: Npc, { defender }: Brain, target: Target): number {
  if (!defender) return NO_ATTACK;
  const spells = spellsOf(world, npc);
  for (let i = 0; i < spells.length; i++) {
    const spell = spells[i] as Spell;
    const { ability } = spell;
    const taunts = ability.intents.includes("threat") || defender.tauntAbilities.includes(ability.id);
    if (
      taunts &&
      !ability.scripted &&
      isInRange(world, npc, spell, target) &&
      isOnOffer(world, npc, i, target)
    ) {
      return i;
    }
  }
  return NO_ATTACK;
}

function pickFromRotation(world: World, npc: Npc, { rotation }: Brain, target: Target): number {
  if (!rotation) return NO_ATTACK;
  const { entries, order } = rotation;
  for (let n = 0; n < entries.length; n++) {
    const entry = entries[((order === "sequence" ? npc.mind.rotationAt : 0) + n) % entries.length];
    const index = entry ? spellIndex(world, npc, entry.ability) : NO_ATTACK;
    if (index === NO_ATTACK || !isOnOffer(world, npc, index, target)) continue;
    if (!entry?.when || holds(world, npc, target, entry.when)) return index;
  }
  return NO_ATTACK;
}

/** Before jitter. A long cooldown marks a strong ability, and out of range the longest reach is best. */
function abilityScore(spell: Spell, personality: Personality, inRange: boolean): number {
  const { delivery, intents } = spell.ability;
  // The strongest rather than the product, so that many intents do not outscore one.
  let purpose = intents.length === 0 ? 1 : 0;
  for (const intent of intents)
    purpose = Math.max(purpose, intentWeight(personality, intent, intents.length));
  const base = inRange ? IN_RANGE_SCORE + spell.cooldownTicks * TICK_SECS : spell.range;
  return base * personality[DELIVERY_WEIGHTS[delivery]] * purpose;
}

const DELIVERY_WEIGHTS = {
  melee: "meleeWeight",
  ranged: "rangedWeight",
  aoe: "aoeWeight",
  support: "supportWeight",
} as const;

const INTENT_WEIGHTS = {
  damage: "damageWeight",
  heal: "healWeight",
  revive: "healWeight",
  threat: "threatWeight",
  control: "controlWeight",
  buff: "buffWeight",
  summon: "buffWeight",
  debuff: "debuffWeight",
} as const;

/** A dispel is weighed as the buff or debuff that comes with it. */
function intentWeight(personality: Personality, intent: Intent, intents: number): number {
  if (intent === "dispel") return intents === 1 ? 1 : 0;
  return personality[INTENT_WEIGHTS[intent]];
}

/** Starts a cast, with its cooldown and the pause before the next. */
export function cast(world: World, npc: Npc, brain: Brain, index: number, at: Target): void {
  const { mind } = npc;
  const { attackCooldown, attackCooldownJitter } = brain.attack;
  const spell = spellAt(world, npc, index);
  beginCast(world, npc, index, spell.ability.side === "self" ? npc : at);
  if (!isPet(npc)) claimPlace(world, npc);
  mind.readyTicks[index] = world.tick + spell.cooldownTicks;
  mind.castTick = world.tick + ticksFromSecs(attackCooldown + roll(mind) * attackCooldownJitter);
  mind.unreachableSinceTick = 0;
  mind.varietyDue = true;
  const entries = brain.rotation?.entries;
  for (let n = 0; entries && n < entries.length; n++) {
    const place = (mind.rotationAt + n) % entries.length;
    if (entries[place]?.ability !== spell.id) continue;
    mind.rotationAt = place + 1;
    break;
  }
}
