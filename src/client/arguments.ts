// Checks on what a program passes to its `Game`. A number that is not finite would spoil the prediction for good.

import { type Point, point } from "../sim/math/vector.ts";
import type { CastOptions } from "./game.ts";
import type { CastPress } from "./predicted-state.ts";

export function checked(direction: Point, verb: string, what = "a direction"): Point {
  if (Number.isFinite(direction?.x) && Number.isFinite(direction?.y)) return point(direction.x, direction.y);
  throw new TypeError(`${verb} needs ${what} such as { x: 1, y: 0 }, with finite numbers.`);
}

export function checkedAim(
  aim: Point,
  { at, target }: CastOptions,
  verb: string,
): Omit<CastPress, "ability"> {
  if (target !== undefined && typeof target !== "string")
    throw new TypeError(`The target of ${verb} is a body's id, such as "e1".`);
  return { aim: checked(aim, verb), at: at && checked(at, `The "at" of ${verb}`, "a point"), target };
}
