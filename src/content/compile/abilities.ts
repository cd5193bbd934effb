// What a tactical brain's abilities and their effects do, and how clients are to draw them.

import type { Ability, Effect } from "../../sim/core/definitions/ability.ts";
import type { Action } from "../../sim/core/definitions/action.ts";
import { ticksFromMs } from "../../sim/math/time.ts";
import type { AbilityContent, EffectContent } from "../schema/ai/ability.ts";
import type { Slots } from "../schema/ai/archetype.ts";
import type { AiContent } from "../schema/ai/index.ts";
import type { EnemyContent } from "../schema/enemy.ts";
import { slotsOf } from "./brain.ts";
import { intentsOf, isHarmful, meantBy, sideOf } from "./intents.ts";
import type { PublicAttack } from "./outline.ts";

/** What sets a tactical ability apart, beside its outline. */
export type AbilityTraits = Pick<
  Ability,
  "id" | "side" | "intents" | "style" | "direct" | "scripted" | "onHit" | "onFire"
>;

/** What kind of thing an ability does, and what a client needs to predict it. */
export type PublicAbility = Pick<AbilityContent, "name" | "meta" | "cost" | "auto"> &
  Pick<Ability, "side" | "intents"> & {
    /** How a player casts it. An NPC's is among its own attacks. A host of 0.1.0 gives neither of these two. */
    attack?: PublicAttack;
    direct?: boolean;
    /** The effects that it leaves and the NPCs that it calls, so that a bot can tell when they are there already. */
    applies?: { effect: string; to: "target" | "self" }[];
    summons?: { type: string; max: number }[];
  };

export type PublicEffect = Pick<EffectContent, "name" | "state" | "durationMs" | "meta"> &
  Pick<Effect, "harmful">;

const MELEE_RANGE = 2;
/** A smaller thrown point is meant for one body. */
const AREA_RADIUS = 1.5;
/** The mark that clients draw on the target of a direct ability. */
const DIRECT_RADIUS = 0.5;

export function traitsOf(id: string, ai: AiContent, caster: Slots = {}): AbilityTraits {
  const ability = meantBy(caster, id, ai);
  const side = sideOf(ability, ai.effects);
  const { shape, radius, range, scripted, onHit, onFire } = ability;
  const area = shape === "slamCircle" || (shape === "thrownPoint" && radius >= AREA_RADIUS);
  const strike = range <= MELEE_RANGE ? "melee" : "ranged";
  return {
    id,
    side,
    intents: intentsOf(ability, ai.effects),
    style: side !== "foes" ? "support" : area ? "aoe" : strike,
    direct: shape === "direct" || (side === "self" && shape !== "projectile"),
    scripted,
    onHit,
    onFire,
  };
}

export function compileEffect(effect: EffectContent, id: string): Effect {
  const { power, armor, speed, healthPerPulse: health } = effect;
  const pulse: Action =
    health > 0 ? { do: "heal", amount: health } : { do: "damage", amount: -health, pulse: true };
  return {
    id,
    harmful: isHarmful(effect),
    ticks: ticksFromMs(effect.durationMs),
    control: effect.state ?? null,
    power,
    armor,
    speed,
    pulseTicks: ticksFromMs(effect.pulseMs),
    onPulse: health === 0 ? [] : [pulse],
  };
}

/** Those of a tactical enemy are its abilities, by their ids. */
export function attacksOf(enemy: EnemyContent, ai: AiContent): PublicAttack[] {
  return enemy.brain === "tactical"
    ? enemy.abilities.map((id) => attackFor(id, ai, slotsOf(enemy, ai)))
    : enemy.attacks;
}

/** An ability as the attack that combat runs and clients draw. */
function attackFor(id: string, ai: AiContent, caster: Slots): PublicAttack {
  const ability = meantBy(caster, id, ai);
  const { side, direct } = traitsOf(id, ai, caster);
  const { shape, activeMs, recoveryMs, cooldownMs, range, arc, lungeDistance, lungeSpeed, aimLockMs } =
    ability;
  const { speed, pierce, count, spread, charge, evades } = ability;
  const hurts = (action: Action): number =>
    action.do === "damage" && action.to === "target" ? action.amount : 0;
  return {
    attackId: id,
    shape: shape === "direct" || shape === "self" || direct ? "thrownPoint" : shape,
    telegraphMs: ability.castMs,
    activeMs,
    recoveryMs,
    cooldownMs,
    damage: ability.onHit.reduce((sum, action) => sum + hurts(action), 0),
    range,
    radius: direct ? DIRECT_RADIUS : ability.radius,
    arc,
    lungeDistance,
    lungeSpeed,
    aimLockMs,
    ...{ speed, pierce, count, spread, charge, evades },
    uninterruptible: ability.uninterruptible,
    harmless: side !== "foes",
  };
}

export function publicAbility(id: string, ai: AiContent): PublicAbility {
  const { name, meta, cost, auto, shape } = ai.abilities[id] as AbilityContent;
  const { side, intents, direct } = traitsOf(id, ai);
  const attack = attackFor(id, ai, {});
  const shown = { name, side, intents, meta, cost, auto, ...leftBy(ai.abilities[id] as AbilityContent) };
  // A lunge moves its player even if it hits nobody.
  if (shape === "lunge") return { ...shown, attack: { ...attack, shape }, direct: false };
  return { ...shown, attack, direct };
}

function leftBy({ onHit, onFire }: AbilityContent): Pick<PublicAbility, "applies" | "summons"> {
  const actions = [...onHit, ...onFire.map((action) => ({ ...action, to: "self" as const }))];
  const applies = actions.flatMap((each) => (each.do === "buff" ? { effect: each.effect, to: each.to } : []));
  const summons = actions.flatMap((each) => (each.do === "summon" ? { type: each.type, max: each.max } : []));
  return { ...(applies.length > 0 && { applies }), ...(summons.length > 0 && { summons }) };
}

export function publicEffect(effect: EffectContent): PublicEffect {
  const { name, state, durationMs, meta } = effect;
  return { name, harmful: isHarmful(effect), state, durationMs, meta };
}
