// A player's swing, dash and harvest swing, compiled from their settings as abilities like any other.

import type { Ability } from "../../sim/core/definitions/ability.ts";
import type { Action } from "../../sim/core/definitions/action.ts";
import { DASH, SWING } from "../../sim/core/definitions/class.ts";
import { ticksFromMs } from "../../sim/math/time.ts";
import type { Content } from "../schema/content.ts";
import { cosOfHalf, newAbility } from "./outline.ts";

type Settings = Pick<Content, "movement" | "harvest"> & { combat: Omit<Content["combat"], "enemyHpBand"> };

/** What a hit that deals damage does to its player's weapon. */
export const WEAR: readonly Action[] = [{ do: "wear" }];

export function compilePlayerAbilities({
  combat,
  movement,
  harvest,
}: Settings): Record<"swing" | "dash" | "harvestSwing", Ability> {
  // The host's tolerances are included, so that a client judges its own swing as the host will.
  const radius = combat.baseRange + combat.rangeTolerance;
  const arcDegrees = combat.baseArc + 2 * combat.arcTolerance;
  return {
    swing: newAbility(swingTimings(combat), {
      id: SWING,
      index: 0,
      range: radius,
      radius,
      arcDegrees,
      cosHalfArc: cosOfHalf(arcDegrees),
      maxTargets: combat.maxTargets,
      onHit: [
        { do: "damage", amount: combat.unarmedDamage, unarmed: true },
        { do: "knockback", distance: combat.knockbackDistance, secs: combat.knockbackMs / 1000 },
      ],
      onLand: WEAR,
      intents: ["damage", "control"],
    }),
    dash: newAbility({
      id: DASH,
      index: 1,
      shape: "dash",
      evades: true,
      side: "self",
      harmless: true,
      activeTicks: ticksFromMs(movement.dashMs),
      cooldownTicks: ticksFromMs(movement.dashCooldownMs),
      travel: movement.dashDistance,
    }),
    harvestSwing: newAbility(swingTimings(harvest), {
      id: "harvest",
      index: 2,
      side: "self",
      harmless: true,
      direct: true,
      onFire: [{ do: "harvest" }],
    }),
  };
}

function swingTimings(swing: Record<`swing${"Windup" | "Active" | "Recovery"}Ms`, number>): Partial<Ability> {
  const telegraphTicks = ticksFromMs(swing.swingWindupMs);
  // The time to landing is rounded as a whole, so that two roundings cannot add a tick to it.
  const activeTicks = ticksFromMs(swing.swingWindupMs + swing.swingActiveMs) - telegraphTicks;
  // It lands late, which leaves a dash that was pressed in so short a windup time to arrive.
  return { telegraphTicks, activeTicks, recoveryTicks: ticksFromMs(swing.swingRecoveryMs), landsLate: true };
}
