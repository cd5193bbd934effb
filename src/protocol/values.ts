// How each kind of field becomes a whole number on the wire, and how it is shown again. JSON clients are
// shown the same rounded values, so the two formats never disagree.

import { entityName, NOBODY } from "../sim/core/ids.ts";
import type { Point } from "../sim/math/vector.ts";
import { HOME } from "../sim/modules/tide/definitions.ts";

export const STEPS_PER_UNIT = 64;
const STEPS_PER_TURN = 256;
/** For a line of flight, which is then out by 1/64 of a unit after 20. */
const FINE_STEPS_PER_TURN = 4096;
/** More steps than the widest land has, so that a point packs into one number. */
const POINT_STRIDE = 257 * STEPS_PER_UNIT;

const SLOPES = 1024;
const TOO_CLOSE = -1;
/** For each narrow range of slopes from 0 to 1, the step of a turn that all of it rounds to. */
const STEPS_AT_SLOPE = /* @__PURE__ */ Int8Array.from({ length: SLOPES + 1 }, (_, place) => {
  const [least, most] = [-0.01, 1.01].map((offset) =>
    toTurnSteps({ x: SLOPES, y: place + offset }, STEPS_PER_TURN),
  );
  return least === most ? (least as number) : TOO_CLOSE;
});

export type FieldKind =
  | "int"
  | "flag"
  | "units"
  | "actor"
  | "dock"
  | "direction"
  | "bearing"
  /** A number that is shown as a projectile's id. */
  | "shot"
  /** A place among the field's `presets`. That one's keys are shown as fields of the row. */
  | "preset"
  /** 0 stands for none, here and in an enum. */
  | "point"
  | "enum"
  /** The one kind that is not quantised. It is sent whole on each change, so it suits values that seldom change. */
  | "json";

export interface FieldSpec {
  name: string;
  kind: FieldKind;
  /** An enum's values. */
  choices?: readonly string[];
  presets?: readonly object[];
}

/** A kind that this version does not know is shown as the number that it is. */
export function show(field: FieldSpec, value: unknown): unknown {
  const whole = value as number;
  switch (field.kind) {
    case "flag":
      return whole !== 0;
    case "units":
      return whole / STEPS_PER_UNIT;
    case "actor":
      return whole === NOBODY ? null : entityName(whole);
    case "dock":
      return whole === HOME ? null : whole;
    case "direction":
      return Math.round((whole / STEPS_PER_TURN) * 2 * Math.PI * 1000) / 1000;
    case "bearing":
      return Math.round((whole / FINE_STEPS_PER_TURN) * 2 * Math.PI * 10_000) / 10_000;
    case "shot":
      return `s${whole}`;
    case "preset":
      return field.presets?.[whole];
    case "point":
      return whole === 0
        ? null
        : [
            ((whole - 1) % POINT_STRIDE) / STEPS_PER_UNIT,
            Math.floor((whole - 1) / POINT_STRIDE) / STEPS_PER_UNIT,
          ];
    case "enum":
      return field.choices?.[whole - 1] ?? null;
    default:
      return value;
  }
}

export function choiceIn({ choices }: FieldSpec, value: string): number {
  return (choices?.indexOf(value) ?? -1) + 1;
}

export function toPoint({ x, y }: Point): number {
  return 1 + toSteps(y) * POINT_STRIDE + toSteps(x);
}

/** The same as `toTurnSteps`, which is a fifth of the cost of packing a body, and is left for what is too close to call. */
export function toDirection(direction: Point): number {
  const across = Math.abs(direction.x);
  const down = Math.abs(direction.y);
  const slope = across > down ? down / across : across / down;
  const inOctant = STEPS_AT_SLOPE[(slope * SLOPES) | 0] as number;
  if (inOctant === TOO_CLOSE || !(slope > 0)) return toTurnSteps(direction, STEPS_PER_TURN);
  const inQuadrant = across > down ? inOctant : STEPS_PER_TURN / 4 - inOctant;
  const inHalf = direction.x < 0 ? STEPS_PER_TURN / 2 - inQuadrant : inQuadrant;
  return direction.y < 0 ? 0 - inHalf : inHalf;
}

export function toBearing(direction: Point): number {
  return toTurnSteps(direction, FINE_STEPS_PER_TURN);
}

function toTurnSteps({ x, y }: Point, stepsPerTurn: number): number {
  return Math.round((Math.atan2(y, x) / (2 * Math.PI)) * stepsPerTurn) | 0;
}

export function toSteps(units: number): number {
  // `Math.round` hides a branch that cannot be predicted. An integer has no -0, which the wire could not tell from 0.
  return Math.floor(units * STEPS_PER_UNIT + 0.5) | 0;
}
