import { expect } from "vitest";
import { listOf } from "../../src/sim/core/pool.ts";
import { brokenInvariants } from "../../src/sim/invariants.ts";
import { tick } from "../../src/sim/tick.ts";

/** Runs one tick, and returns copies of its events. */
export function playOn(world, commands = []) {
  tick(world, { nowMs: world.nowMs + 20, moves: [], commands });
  return listOf(world.events).map((event) => ({ ...event }));
}

export function invariantsHold(world) {
  expect(brokenInvariants(world)).toEqual([]);
}
