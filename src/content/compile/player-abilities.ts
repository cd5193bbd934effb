// A player's swing, dash and harvest swing, compiled from their settings as abilities like any other.

import type { Ability } from "../../sim/core/definitions/ability.ts";
import { ticksFromMs } from "../../sim/math/time.ts";
import type { Content } from "../schema/content.ts";
import { cosOfHalf, newAbility } from "./outline.ts";

type Settings = Pick<Content, "movement" | "harvest"> & { combat: Omit<Content["combat"], "enemyHpBand"> };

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
      id: "swing",
      index: 0,
      range: radius,
      radius,
      arcDegrees,
      cosHalfArc: cosOfHalf(arcDegrees),
      maxTargets: combat.maxTargets,
      onHit: [
        { do: "damage", amount: combat.unarmedDamage },
        { do: "knockback", distance: combat.knockbackDistance, secs: combat.knockbackMs / 1000 },
      ],
      onLand: [{ do: "wear" }],
    }),
    dash: newAbility({
      id: "dash",
      index: 1,
      shape: "dash",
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
  return { telegraphTicks, activeTicks, recoveryTicks: ticksFromMs(swing.swingRecoveryMs) };
}
