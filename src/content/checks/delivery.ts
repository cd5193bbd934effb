// That a flat attack or an ability has the fields that its shape needs, and none that it ignores.

import { errorAt, type Fault, faultsUnder, warningAt } from "../../faults/fault.ts";
import type { Path } from "../../faults/path.ts";
import { show } from "../../faults/wording.ts";
import type { Draft } from "../draft.ts";
import type { AbilityContent } from "../schema/ai/ability.ts";
import { deliveryFields } from "../schema/parts.ts";
import type { Written } from "../written.ts";

type Field = keyof typeof deliveryFields;
type Delivery = Draft<Pick<AbilityContent, Field | "shape" | "range">>;

/** The fields that only one shape reads, and the value at which each says nothing. */
const SHAPE_FIELDS: [field: Field, shape: AbilityContent["shape"], idle: number | undefined][] = [
  ["speed", "projectile", undefined],
  ["pierce", "projectile", 0],
  ["count", "projectile", 1],
  ["spread", "projectile", 0],
  // `tidehost fmt` writes these out for every shape.
  ["arc", "arc", deliveryFields.arc.parse(undefined)],
  ["lungeDistance", "arc", deliveryFields.lungeDistance.parse(undefined)],
  ["lungeSpeed", "lunge", deliveryFields.lungeSpeed.parse(undefined)],
];

export function checkDelivery(delivery: Delivery, path: Path, written: Written): Fault[] {
  // With its shape misspelt, every other field would be blamed for the default one.
  if (written.isMalformed([...path, "shape"])) return [];
  const isWritten = (field: string): boolean => written.has([...path, field]);
  const ofProjectile = delivery.shape === "projectile" ? checkProjectile(delivery, isWritten) : [];
  return faultsUnder(path, [...checkIgnored(delivery), ...ofProjectile]);
}

function* checkIgnored(delivery: Delivery): Generator<Fault> {
  const { shape } = delivery;
  for (const [field, reader, idle] of SHAPE_FIELDS) {
    const value = delivery[field];
    if (shape === reader || value === undefined || value === idle) continue;
    const fix =
      shape === "lunge" && field === "lungeDistance"
        ? "A lunge runs at lungeSpeed for activeMs, so set those."
        : `Remove it, or make the shape ${show(reader)}.`;
    yield warningAt([field], `is ${value}, which the shape ${show(shape)} ignores. ${fix}`);
  }
}

/** `isWritten` tells a field that its file gives from one that is left to its default. */
function* checkProjectile(delivery: Delivery, isWritten: (field: string) => boolean): Generator<Fault> {
  const { speed, range, count = 1, spread } = delivery;
  if (speed === undefined)
    yield errorAt(["speed"], "is missing. A projectile needs one, in units a second, such as 12.");
  if (range === 0) yield errorAt(["range"], "is 0, so the projectile ends where it starts. Make it more.");
  for (const [field, example] of [
    ["range", 10],
    ["radius", 0.2],
  ] as const) {
    if (isWritten(field)) continue;
    yield warningAt(
      [field],
      `is left at ${delivery[field]}, which suits a blow. Give the projectile its own, such as ${example}.`,
    );
  }
  if (count > 1 && !isWritten("spread"))
    yield warningAt(["count"], `is ${count}, with no spread, so all fly along one line. Give a spread.`);
  if (spread && count === 1 && (delivery.count === 1 || !isWritten("count")))
    yield warningAt(["spread"], `is ${spread}, but one projectile flies straight. Give a count above 1.`);
}
