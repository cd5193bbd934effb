import type { PlayerView } from "../protocol/view.ts";
import type { Point } from "../sim/math/vector.ts";

/** What a pilot means to do next. Every pilot chooses alike, so a soak compares only how they fight. */
export interface Errand {
  kind: "fight" | "revive" | "harvest" | "walk" | "interact";
  at: Point;
  /** The pilot has arrived when it is this close. */
  reach: number;
  /** The door or prop to interact with. */
  object?: string;
}

/** A foe this few steps away comes before a fallen ally, since one hit would cancel the revive. */
export const PRESSING_STEPS = 8;
export const COMPANY_DISTANCE = 2.5;
/** The share of a reach that a pilot closes to, so that the host agrees although it sees the body late. */
export const WELL_WITHIN = 0.7;

export function errand(kind: Errand["kind"], at: Point | undefined, reach = 0): Errand | undefined {
  return at && { kind, at, reach };
}

export function needsReviving(ally: PlayerView, me: PlayerView): boolean {
  return ally.id !== me.id && ally.state === "downed" && (ally.reviver ?? me.id) === me.id;
}
