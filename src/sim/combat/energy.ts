// A player's energy, as the host keeps it and their client predicts it.

import type { Energy } from "../core/caster.ts";
import type { Ability } from "../core/definitions/ability.ts";
import type { PlayerClass } from "../core/definitions/class.ts";

/** Regaining a fraction on each tick leaves sums a shade short. */
const ROUNDING = 1e-6;

/** Runs on each tick. */
export function regainEnergy(holder: Energy, { maxEnergy, energyPerTick }: PlayerClass): void {
  if (holder.energy !== maxEnergy) holder.energy = Math.min(maxEnergy, holder.energy + energyPerTick);
}

/** `credit` is how far into debt the cast may take them. */
export function canPay({ energy }: Energy, { cost }: Ability, credit = 0): boolean {
  return cost === 0 || energy + credit + ROUNDING >= cost;
}

/** In whole points, as players see it. */
export function shownEnergy({ energy }: Energy): number {
  return Math.max(0, Math.floor(energy + ROUNDING));
}
