// The one mover: a circle against the grid. The host runs it for NPCs, and each client for its own body.

import { copyPoint, EDGE, FRACTION, type Point, point } from "../math/vector.ts";
import { BLOCKED, cellAt, cellUnder, isAllGround, OPEN, type Terrain } from "./terrain.ts";

export interface Body extends Point {
  radius: number;
}

/** Against walls no body is wider than this, so whatever a player can reach, every enemy fits through. */
export const WIDEST = 0.45;
/** Less than any body's radius, so that no step carries a centre into a wall. */
const LONGEST_STEP = 0.15;
/** From an open cell, a step this long cannot bring even the widest body to a wall. */
const LONGEST_OPEN_STEP = 0.5;
const OPEN_STEPS = Math.floor(LONGEST_OPEN_STEP / LONGEST_STEP);

/** An overlap with a wall: how deep it is, and the way out. */
interface Contact extends Point {
  depth: number;
}

const contact: Contact = { depth: FRACTION, x: FRACTION, y: FRACTION };
const end = point();
const before = point();
const probe: Body = { x: FRACTION, y: FRACTION, radius: FRACTION };

/** Moves a body by `step`, sliding along any wall that it meets. */
export function sweep(terrain: Terrain, body: Body, step: Point): void {
  const longest = Math.max(Math.abs(step.x), Math.abs(step.y));
  if (longest <= LONGEST_OPEN_STEP && cellUnder(terrain, body) === OPEN) {
    body.x += step.x;
    body.y += step.y;
    return;
  }
  const parts = Math.floor(Math.sqrt(step.x * step.x + step.y * step.y) / LONGEST_STEP) + 1;
  for (let part = 0; part < parts; part++) {
    copyPoint(before, body);
    body.x += step.x / parts;
    body.y += step.y / parts;
    if (!pushOut(terrain, body)) {
      copyPoint(body, before);
      return;
    }
  }
}

/** Pulls `to` back to where a straight run from the body first meets a wall. True if it meets none. */
export function circleCast(terrain: Terrain, body: Body, to: Point): boolean {
  if (isAllGround(terrain, body, to)) return true;
  const dx = to.x - body.x;
  const dy = to.y - body.y;
  const parts = Math.floor(Math.sqrt(dx * dx + dy * dy) / LONGEST_STEP) + 1;
  // A shade thinner, so that a body that rests against a wall can still run along it.
  probe.radius = Math.min(body.radius, WIDEST) - 0.01;
  for (let part = 1; part <= parts; part++) {
    probe.x = body.x + (dx * part) / parts;
    probe.y = body.y + (dy * part) / parts;
    const isOpen = cellUnder(terrain, probe) === OPEN;
    if (isOpen) part += OPEN_STEPS;
    if (isOpen || !findContact(contact, terrain, probe)) continue;
    to.x = body.x + (dx * (part - 1)) / parts;
    to.y = body.y + (dy * (part - 1)) / parts;
    return false;
  }
  return true;
}

/** Whether a body could walk straight to a point. It searches nothing and allocates nothing. */
export function isStraightWalk(terrain: Terrain, body: Body, to: Point): boolean {
  copyPoint(end, to);
  return circleCast(terrain, body, end);
}

export function touches(a: Body, b: Body): boolean {
  const dx = b.x - a.x;
  const dy = b.y - a.y;
  const reach = a.radius + b.radius;
  return dx * dx + dy * dy <= reach * reach + EDGE;
}

/** Whether a body is in a wall by more than the rounding of positions on the wire explains. */
export function isInWall(terrain: Terrain, body: Body): boolean {
  copyPoint(probe, body);
  probe.radius = Math.min(body.radius, WIDEST) - 1 / 32;
  return findContact(contact, terrain, probe);
}

/** Leaves the deepest wall first, so that the seams between a flat wall's cells catch nothing. */
function pushOut(terrain: Terrain, body: Body): boolean {
  for (let tries = 0; tries < 4; tries++) {
    if (!findContact(contact, terrain, body)) return true;
    body.x += contact.x * contact.depth;
    body.y += contact.y * contact.depth;
  }
  return false;
}

/** Writes the deepest overlap of a body with a wall. False if there is none. */
function findContact(out: Contact, terrain: Terrain, body: Body): boolean {
  const under = cellUnder(terrain, body);
  out.depth = 0;
  if (under === OPEN) return false;
  if (under === BLOCKED) return true;
  const radius = Math.min(body.radius, WIDEST);
  const left = Math.floor(body.x - radius) | 0;
  const right = Math.floor(body.x + radius) | 0;
  const bottom = Math.floor(body.y + radius) | 0;
  for (let row = Math.floor(body.y - radius) | 0; row <= bottom; row++) {
    for (let column = left; column <= right; column++) {
      if (cellAt(terrain, column, row) !== BLOCKED) continue;
      const awayX = body.x - Math.min(column + 1, Math.max(column, body.x));
      const awayY = body.y - Math.min(row + 1, Math.max(row, body.y));
      const gap = Math.sqrt(awayX * awayX + awayY * awayY);
      if (radius - gap <= out.depth) continue;
      out.depth = radius - gap;
      // A centre exactly on a wall's edge belongs to the cell to its right or below, so that is the way out.
      out.x = gap > 0 ? awayX / gap : Math.floor(body.x) - column;
      out.y = gap > 0 ? awayY / gap : Math.floor(body.y) - row;
    }
  }
  return out.depth > EDGE;
}
