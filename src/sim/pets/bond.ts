export const STANCES = ["passive", "defensive", "aggressive"] as const;
export type Stance = (typeof STANCES)[number];

export const PET_ORDERS = ["follow", "stay", "attack"] as const;
export type PetOrder = (typeof PET_ORDERS)[number];

/** A player's side of having a pet. It outlasts the pet's body, which goes whenever its owner's does. */
export interface Bond {
  /** The id of the pet that the player wants beside them. */
  type: string | null;
  stance: Stance;
  order: PetOrder;
  /** The share of health that the next pet comes with, so that summoning anew heals nothing. */
  health: number;
  /** When a pet can be summoned again, after one has died. */
  readyTick: number;
  /** What dismissed pets were waiting for, so that summoning anew ends no cooldown. */
  waits?: { castTick: number; abilities: [id: string, readyTick: number][] };
}

export function newBond(): Bond {
  return { type: null, stance: "defensive", order: "follow", health: 1, readyTick: 0 };
}
