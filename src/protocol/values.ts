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

export function toDirection(direction: Point): number {
  return toTurnSteps(direction, STEPS_PER_TURN);
}

export function toBearing(direction: Point): number {
  return toTurnSteps(direction, FINE_STEPS_PER_TURN);
}

function toTurnSteps({ x, y }: Point, stepsPerTurn: number): number {
  return Math.round((Math.atan2(y, x) / (2 * Math.PI)) * stepsPerTurn) | 0;
}

export function toSteps(units: number): number {
  // Adding 0 turns -0 into 0, which the wire cannot tell apart.
  return Math.round(units * STEPS_PER_UNIT) + 0;
}
