import { expect, test } from "vitest";
import { bootstrap, pairedShares } from "../../src/scenario/soak/intervals.ts";
import { randomFrom } from "../../src/sim/math/random.ts";

const repeated = (count, value) => Array.from({ length: count }, () => value);
const covers = ({ interval: [low, high] }, truth) => low <= truth && truth <= high;

test("on symmetric data the bootstrap agrees with Student's interval", () => {
  // 1 to 20: the mean is 10.5, its standard error is 1.323, and t for 19 degrees of freedom is 2.093.
  const { mean, interval } = bootstrap(Array.from({ length: 20 }, (_, index) => index + 1));
  expect(mean).toBe(10.5);
  expect(Math.abs(interval[0] - (10.5 - 2.769))).toBeLessThan(0.15);
  expect(Math.abs(interval[1] - (10.5 + 2.769))).toBeLessThan(0.15);
});

test("the interval for shares matches Agresti and Min's formula", () => {
  // 2 pairs up, 10 down, of 30: (2.5 - 10.5) / 32 = -0.25, and 1.96 × √(13 - 8² / 32) / 32 = 0.2031.
  const { interval } = pairedShares([...repeated(2, 1), ...repeated(10, -1), ...repeated(18, 0)]);
  expect(interval[0]).toBeCloseTo(-0.4531, 3);
  expect(interval[1]).toBeCloseTo(-0.0469, 3);
});

test("about 95 % of intervals for shares hold the true difference", () => {
  const random = randomFrom("coverage");
  const soak = () => Array.from({ length: 60 }, () => Number(random() < 0.3) - Number(random() < 0.5));
  const held = repeated(2000).filter(() => covers(pairedShares(soak()), -0.2)).length / 2000;
  expect(held).toBeGreaterThan(0.93);
  expect(held).toBeLessThan(0.97);
});

test("pairs that all differ alike still leave some doubt about the share", () => {
  const { mean, interval } = pairedShares(repeated(60, -1));
  expect([mean, interval[0]]).toEqual([-1, -1]);
  expect(interval[1]).toBeGreaterThan(-0.95);
});

test("four runs give a mean, but no interval", () => {
  expect(bootstrap([1, 2, 3, 6])).toEqual({ mean: 3, interval: null });
  expect(pairedShares([1, 0, 0, 0])).toEqual({ mean: 0.25, interval: null });
});
