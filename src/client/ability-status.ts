import { autoPeriodOf } from "../sim/combat/auto-casts.ts";
import { canPay } from "../sim/combat/energy.ts";
import { chargeShare } from "../sim/combat/phases.ts";
import { abilityOf, isCharging } from "../sim/core/caster.ts";
import { DASH, findAbility, isBuiltIn } from "../sim/core/definitions/class.ts";
import { TICK_MS } from "../sim/math/time.ts";
import type { ClientView } from "./client-view.ts";
import { loadoutIn, ticksUntilReady } from "./predicted-casts.ts";
import type { PredictedPlayer } from "./predicted-state.ts";

/** One of your abilities, as a bar would show it. It is predicted, so it changes as you press. */
export interface AbilityStatus {
  /** What `cast` takes. The swing is "swing" and the dash is "dash". */
  id: string;
  name: string | undefined;
  /** The whole of its cooldown, and what is left of that. */
  cooldownMs: number;
  readyInMs: number;
  cost: number;
  /** You have the energy for it. */
  affordable: boolean;
  /** The host casts it for you. */
  auto: boolean;
  /** How long a full charge takes, or 0 if it cannot be held. */
  chargeMs: number;
  /** From 0 to 1 while you hold it, and otherwise `null`. */
  charge: number | null;
  /** From 0 to 1 during its windup, and otherwise `null`. */
  windup: number | null;
}

export function abilityStatuses(
  predicted: PredictedPlayer,
  clientView: Pick<ClientView, "rules" | "me">,
): AbilityStatus[] {
  const elapsed = predicted.tick - predicted.phaseStartedTick;
  return loadoutIn(clientView).map((ability) => {
    const { id, cost, auto, telegraphTicks } = ability;
    const isUnderWay = predicted.phase === "telegraph" && abilityOf(predicted).index === ability.index;
    const isHeld = isUnderWay && isCharging(predicted);
    const cooldownTicks = auto ? autoPeriodOf(ability) : ability.cooldownTicks;
    return {
      id,
      name: isBuiltIn(ability) ? undefined : clientView.rules.content.abilities[id]?.name,
      cooldownMs: cooldownTicks * TICK_MS,
      // It begins when the charge ends.
      readyInMs: (isHeld ? cooldownTicks : ticksUntilReady(predicted, ability)) * TICK_MS,
      cost,
      affordable: canPay(predicted, ability),
      auto,
      chargeMs: ability.chargeTicks * TICK_MS,
      charge: isHeld ? chargeShare(ability, elapsed) : null,
      windup: isUnderWay && !isHeld ? Math.min(1, elapsed / Math.max(1, telegraphTicks)) : null,
    };
  });
}

/** Without a dash, it is never ready. */
export function msUntilDash(
  predicted: PredictedPlayer,
  clientView: Pick<ClientView, "rules" | "me">,
): number {
  const dash = findAbility(loadoutIn(clientView), DASH);
  return dash ? ticksUntilReady(predicted, dash) * TICK_MS : Number.POSITIVE_INFINITY;
}
