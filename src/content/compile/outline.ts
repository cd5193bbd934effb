// The timings and the delivery of an ability, which clients compile too.

import type { Ability, AbilityOutline } from "../../sim/core/definitions/ability.ts";
import { cosTurns, directionOf } from "../../sim/math/angle.ts";
import { TICK_SECS, ticksFromMs } from "../../sim/math/time.ts";
import { type Point, point } from "../../sim/math/vector.ts";
import type { AttackContent } from "../schema/enemy.ts";

export interface PublicAttack extends AttackContent {
  /** It is cast on the caster or its allies, so there is nothing to dodge. */
  harmless?: boolean;
}

export function compileOutline(attack: PublicAttack, index: number): AbilityOutline {
  const activeTicks = ticksFromMs(attack.activeMs);
  const step = attack.shape === "arc" ? attack.lungeDistance : 0;
  const chargeTicks = ticksFromMs(attack.charge?.ms ?? 0);
  return {
    id: attack.attackId ?? (index === 0 ? attack.shape : `${attack.shape}${index + 1}`),
    index,
    // An NPC holds its charge in full.
    telegraphTicks: ticksFromMs(attack.telegraphMs) + chargeTicks,
    activeTicks,
    recoveryTicks: ticksFromMs(attack.recoveryMs),
    cooldownTicks: ticksFromMs(attack.cooldownMs),
    landsLate: false,
    shape: attack.shape,
    evades: attack.evades ?? false,
    harmless: attack.harmless ?? false,
    range: attack.range,
    radius: attack.radius,
    arcDegrees: attack.arc,
    cosHalfArc: cosOfHalf(attack.arc),
    travel: attack.shape === "lunge" ? attack.lungeSpeed * activeTicks * TICK_SECS : step,
    aimLockTicks: ticksFromMs(attack.aimLockMs),
    chainedLunges: attack.chain?.lunges ?? 0,
    chainTelegraphTicks: ticksFromMs(attack.chain?.telegraphMs ?? 0),
    speed: attack.speed ?? 0,
    pierce: attack.pierce ?? 0,
    volley: attack.shape === "projectile" ? volleyOf(attack) : [],
    chargeTicks,
    chargePower: attack.charge?.power ?? 0,
  };
}

/** Evenly spaced, and centred on the aim. A ring has one on the aim, and as wide a gap after its last as between any. */
function volleyOf({ count = 1, spread = 0 }: PublicAttack): Point[] {
  return Array.from({ length: count }, (_, place) => {
    const turns = spread === 360 ? place / count : ((place / (count - 1) - 0.5) * spread) / 360;
    return count === 1 || turns === 0 ? point(1, 0) : directionOf(turns);
  });
}

export function cosOfHalf(degrees: number): number {
  return cosTurns(Math.min(degrees, 360) / 720);
}

const PLAIN: Ability = {
  id: "",
  index: 0,
  telegraphTicks: 0,
  activeTicks: 0,
  recoveryTicks: 0,
  cooldownTicks: 0,
  landsLate: false,
  shape: "arc",
  evades: false,
  harmless: false,
  range: 0,
  radius: 0,
  arcDegrees: 0,
  cosHalfArc: 1,
  travel: 0,
  aimLockTicks: 0,
  chainedLunges: 0,
  chainTelegraphTicks: 0,
  speed: 0,
  pierce: 0,
  volley: [],
  chargeTicks: 0,
  chargePower: 0,
  side: "foes",
  direct: false,
  maxTargets: 0,
  interruptible: false,
  capped: false,
  onHit: [],
  onLand: [],
  onFire: [],
  cost: 0,
  auto: false,
  intents: [],
  style: "melee",
  scripted: false,
};

/** Every ability is made here, so that all have one shape in V8. With several, it would box each read of a range. */
export function newAbility(...parts: Partial<Ability>[]): Ability {
  return Object.assign(Object.fromEntries(Object.entries(PLAIN)), ...parts);
}
