import { expect, test } from "vitest";
import { centreOf, compileTerrain } from "../../src/sim/map/terrain.ts";
import { randomFrom, shuffled } from "../../src/sim/math/random.ts";
import { within } from "../../src/sim/math/vector.ts";
import { newSpacing, occupy, takeSpot } from "../../src/sim/modules/tide/spacing.ts";
import { field } from "../support/scenario.ts";

/** The rule by which every released client lays a land out, so no spot may move. */
function nextSpot(free, taken, wanted) {
  for (let gap = wanted; gap > 0; gap--) {
    const spot = free.slice(0, 64).find((each) => !taken.some((other) => within(each, other, gap)));
    if (spot) return spot;
  }
  return free[0];
}

test.each([2, 6])(
  "each thing takes the first spot that is %i from the rest, or as near that as it can",
  (wanted) => {
    const terrain = compileTerrain(field(17, 11));
    const free = shuffled(randomFrom("spacing"), [...terrain.cells.keys()]);
    const spacing = newSpacing(terrain, wanted);
    const taken = [{ x: 0.2, y: 7.9 }];
    while (free.length > 0) {
      occupy(spacing, taken.at(-1));
      const spots = free.map((cell) => centreOf(terrain, cell));
      const expected = nextSpot(spots, taken, wanted);
      expect(takeSpot(spacing, free)).toEqual(expected);
      taken.push(expected);
    }
    expect(taken).toHaveLength(1 + 17 * 11);
    expect(takeSpot(spacing, free)).toBeUndefined();
  },
);
