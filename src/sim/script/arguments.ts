// Checks on what a handler passes in. Each throws an error that says what is wrong, which fails that handler alone.

import { didYouMean, figure, show } from "../../faults/wording.ts";
import type { Area } from "../core/area.ts";
import { areaOfId, findSite, type Site } from "../core/places.ts";
import type { World } from "../core/world.ts";
import type { Place } from "./api.ts";

/** `what` reads as in "is not in items.json". */
export function entryNamed<Id, Entry>(table: ReadonlyMap<Id, Entry>, id: Id, what: string): Entry {
  const entry = table.get(id);
  if (entry !== undefined) return entry;
  const names = [...table.keys()].filter((key) => typeof key === "string");
  throw new RangeError(`${show(id)} is not ${what}.${didYouMean(`${id}`, names)}`);
}

export function checkAmount(amount: number): void {
  if (!Number.isSafeInteger(amount) || amount < 0)
    throw new RangeError(`An amount must be a whole number from 0 up, and ${show(amount)} is not.`);
}

export function checkNumber(name: string, value: number, least: number, most: number): void {
  if (typeof value !== "number" || !(value >= least && value <= most))
    throw new RangeError(
      `${name} is ${show(value)}. It must be a number from ${figure(least)} to ${figure(most)}.`,
    );
}

export function checkWhole(name: string, value: number, least: number, most: number): void {
  if (!Number.isInteger(value) || value < least || value > most)
    throw new RangeError(
      `${name} is ${show(value)}. It must be a whole number from ${figure(least)} to ${figure(most)}.`,
    );
}

export function checkLabel(name: string, value: string | undefined): void {
  if (value !== undefined && (typeof value !== "string" || value.length < 1 || value.length > 64))
    throw new TypeError(`${name} is ${show(value)}. It must be text of 1 to 64 characters.`);
}

/** A misspelt option would otherwise do nothing, and say nothing. */
export function checkKeys(name: string, options: unknown, known: readonly string[]): void {
  if (typeof options !== "object" || options === null)
    throw new TypeError(`${name} must be an object, and ${show(options)} is not.`);
  const stray = Object.keys(options).find((key) => !known.includes(key));
  if (stray !== undefined)
    throw new TypeError(`${show(stray)} is not one of ${name}.${didYouMean(stray, known)}`);
}

export function siteAt(world: World, place: Place): Site {
  const isPoint =
    typeof place === "object" &&
    typeof place?.area === "string" &&
    Number.isFinite(place.x) &&
    Number.isFinite(place.y);
  if (!isPoint && typeof place !== "string")
    throw new TypeError(
      `A place is an id such as "crypt.gate", or has an area, an x and a y. ${show(place)} is neither.`,
    );
  const site = findSite(world, place);
  if (site) return site;
  if (typeof place === "string")
    throw new RangeError(`There is no place ${show(place)}.${hintFor(world, place)}`);
  throw new RangeError(
    `There is no area ${show(place.area)}.${didYouMean(
      place.area,
      areasOf(world).map(({ name }) => name),
    )}`,
  );
}

/** As `siteAt`, for somewhere that a body or a pickup is to go. */
export function destinationAt(world: World, place: Place): Site {
  const site = siteAt(world, place);
  const { area, x, y } = site;
  const { width, height } = area.terrain;
  if (!area.open) throw new RangeError(`The area ${show(area.name)} is closed.`);
  if (x < 0 || y < 0 || x > width || y > height)
    throw new RangeError(
      `${show([x, y])} is off the map of ${show(area.name)}, which is ${width} by ${height}.`,
    );
  return site;
}

function hintFor(world: World, id: string): string {
  const area = areaOfId(world, id);
  return didYouMean(
    id,
    (area ? [area] : areasOf(world)).flatMap(({ objects }) => [...objects.keys()]),
  );
}

function areasOf(world: World): Area[] {
  return world.areas.filter((area) => area !== null);
}
