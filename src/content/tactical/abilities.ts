// An ability runs on the same phases, shapes and timers as a flat attack. Only what it does on landing differs.

import { sortedEntries } from "../../sim/math/hash.ts";
import { ticksFromMs } from "../../sim/math/time.ts";
import type { PublicAttack } from "../public.ts";
import { intentsOf, isHarmful, sideOf } from "./intents.ts";
import type { AbilityContent, Action, EffectContent, Intent } from "./schema/ability.ts";
import type { AiContent } from "./schema/ai.ts";

export interface Ability {
  readonly id: string;
  readonly side: "foes" | "allies" | "self";
  readonly intents: readonly Intent[];
  readonly delivery: "melee" | "ranged" | "aoe" | "support";
  /** It reaches its one target wherever that goes. */
  readonly direct: boolean;
  readonly scripted: boolean;
  readonly onHit: readonly Action[];
  readonly onFire: readonly Action[];
}

export interface Effect extends EffectContent {
  readonly id: string;
  readonly harmful: boolean;
  readonly ticks: number;
  readonly pulseTicks: number;
}

/** What kind of thing an ability does. Its area and timing are among its caster's attacks. */
export type PublicAbility = Pick<AbilityContent, "name" | "meta"> & Pick<Ability, "side" | "intents">;

export type PublicEffect = Pick<Effect, "name" | "harmful" | "state" | "durationMs" | "meta">;

const MELEE_RANGE = 2;
/** A smaller thrown point is meant for one body. */
const AREA_RADIUS = 1.5;
/** The mark that clients draw on the target of a direct ability. */
const DIRECT_RADIUS = 0.5;

export function compileAbility(id: string, ai: AiContent): Ability {
  const ability = ai.abilities[id] as AbilityContent;
  const side = sideOf(ability, ai.effects);
  const { shape, radius, range, scripted, onHit, onFire } = ability;
  const area = shape === "slamCircle" || (shape === "thrownPoint" && radius >= AREA_RADIUS);
  const strike = range <= MELEE_RANGE ? "melee" : "ranged";
  return {
    id,
    side,
    intents: intentsOf(ability, ai.effects),
    delivery: side !== "foes" ? "support" : area ? "aoe" : strike,
    direct: shape === "direct" || side === "self",
    scripted,
    onHit,
    onFire,
  };
}

export function compileEffects(ai: AiContent): Map<string, Effect> {
  return new Map(
    sortedEntries(ai.effects).map(([id, effect]) => {
      const times = { ticks: ticksFromMs(effect.durationMs), pulseTicks: ticksFromMs(effect.pulseMs) };
      return [id, { ...effect, id, harmful: isHarmful(effect), ...times }];
    }),
  );
}

/** An ability as the attack that combat runs and clients draw. */
export function attackFor(id: string, ai: AiContent): PublicAttack {
  const ability = ai.abilities[id] as AbilityContent;
  const { side, direct } = compileAbility(id, ai);
  const { shape, activeMs, recoveryMs, cooldownMs, range, arc, lungeDistance, lungeSpeed, aimLockMs } =
    ability;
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
    uninterruptible: ability.uninterruptible,
    harmless: side !== "foes",
  };
}

export function publicAbility(ability: AbilityContent, { effects }: AiContent): PublicAbility {
  const { name, meta } = ability;
  return { name, side: sideOf(ability, effects), intents: intentsOf(ability, effects), meta };
}

export function publicEffect(effect: EffectContent): PublicEffect {
  const { name, state, durationMs, meta } = effect;
  return { name, harmful: isHarmful(effect), state, durationMs, meta };
}
