// Each enemy stands due east of the pilot, so y is the sideways part of a move.

import { describe, expect, test } from "vitest";
import { lunge, press, telegraph } from "./support.ts";

const CLOSE = [21.5, 20];
/** Too far for the panic dash, and too near for the engage dash. */
const NEAR = [23, 20];

describe.each(["skilled", "orbit-dodge"])("%s", (pilot) => {
  test.each(["charger", "weaver"])("circles a %s that is winding up", (type) => {
    expect(Math.abs(press(pilot, type, NEAR, telegraph(20)).move.y)).toBeGreaterThan(0.5);
    expect(press(pilot, type, NEAR).move.y).toBe(0);
  });

  test.each(["charger", "weaver"])("dashes when a %s's lunge is closing on it", (type) => {
    expect(press(pilot, type, NEAR, lunge([15, 20.3])).dash).toBe(true);
  });

  test.each([
    ["straight away, on a line through the pilot", [31, 20]],
    ["across", [23, 28]],
    ["nearer, but wide", [17, 26]],
  ])("does not dash for a lunge headed %s", (_, aim) => {
    expect(press(pilot, "charger", NEAR, lunge(aim)).dash).toBe(false);
  });

  test("does not dash for a lunge that has just gone past", () => {
    expect(press(pilot, "charger", [21, 20], lunge([29, 20])).dash).toBe(false);
  });

  test("circles a Charger whose second telegraph runs during its first lunge", () => {
    const away = lunge([31, 20]);
    const chained = press(pilot, "charger", NEAR, { ...away, chainTelegraph: true });
    expect(Math.abs(chained.move.y)).toBeGreaterThan(0.5);
    expect(press(pilot, "charger", NEAR, away).move.y).toBe(0);
  });

  test("takes a line that is fixed for a lunge", () => {
    expect(press(pilot, "charger", NEAR, telegraph(15, [13, 20])).dash).toBe(true);
    expect(press(pilot, "charger", NEAR, telegraph(16)).dash).toBe(false);
  });

  test("does not press a dash that is not ready", () => {
    expect(press(pilot, "charger", NEAR, lunge([15, 20]), { dashReadyInMs: 20 }).dash).toBe(false);
  });
});

describe("the baselines", () => {
  test.each(["basic", "radial"])("%s neither circles nor dodges", (pilot) => {
    for (const seen of [telegraph(20), lunge([15, 20])]) {
      expect(press(pilot, "charger", NEAR, seen)).toMatchObject({ move: { y: 0 }, dash: false });
    }
  });

  test.each(["basic", "radial", "skilled"])("%s dashes away from a foe at point-blank range", (pilot) => {
    expect(press(pilot, "rusher", [20.5, 20])).toMatchObject({ move: { x: -1 }, dash: true });
  });

  test.each(["basic", "radial", "skilled"])("%s strikes a foe in reach", (pilot) => {
    expect(press(pilot, "charger", CLOSE)).toMatchObject({ aim: { x: 1, y: 0 }, strike: true });
  });

  test("radial dashes at a foe that one dash brings in reach, and basic walks", () => {
    expect(press("radial", "spacer", [24.2, 20])).toMatchObject({ move: { x: 1 }, dash: true });
    expect(press("basic", "spacer", [24.2, 20])).toMatchObject({ move: { x: 1 }, dash: false });
  });

  test.each(["radial", "skilled"])("%s fights on under a slam, and backs out just in time", (pilot) => {
    expect(press(pilot, "bulwark", [21.4, 20], telegraph(40)).move.x).toBeGreaterThan(-0.5);
    expect(press(pilot, "bulwark", [21.4, 20], telegraph(15)).move.x).toBeLessThan(-1);
  });

  test("orbit only circles, and dodge only dashes", () => {
    expect(press("orbit", "charger", NEAR, telegraph(20)).move.y).not.toBe(0);
    expect(press("orbit", "charger", NEAR, lunge([15, 20])).dash).toBe(false);
    expect(press("dodge", "charger", NEAR, telegraph(20)).move.y).toBe(0);
    expect(press("dodge", "charger", NEAR, lunge([15, 20])).dash).toBe(true);
  });
});

describe("footwork", () => {
  test("the dodge goes across the line, on the side that the pilot is on", () => {
    expect(press("skilled", "charger", [23, 20.5], lunge([15, 20.5])).move).toMatchObject({ y: -1 });
    expect(press("skilled", "charger", [23, 19.5], lunge([15, 19.5])).move).toMatchObject({ y: 1 });
  });

  test("a lunge that will stop short is not dodged", () => {
    expect(press("skilled", "charger", NEAR, lunge([22, 20])).dash).toBe(false);
  });

  test("it dashes through a lunge that is about to fire with no line shown", () => {
    expect(press("skilled", "charger", CLOSE, telegraph(3)).dash).toBe(true);
  });

  test("it starts no swing that would rule out that dash", () => {
    expect(press("skilled", "charger", CLOSE, telegraph(40)).strike).toBe(true);
    expect(press("skilled", "charger", CLOSE, telegraph(15)).strike).toBe(false);
  });

  test("it keeps its dash for a lunge that fires within the cooldown", () => {
    expect(press("skilled", "charger", [24.3, 20], telegraph(70)).dash).toBe(true);
    expect(press("skilled", "charger", [24.3, 20], telegraph(30)).dash).toBe(false);
  });
});
