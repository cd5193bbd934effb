import { describe, expect, test } from "vitest";
import { track } from "../../src/bots/tracking.ts";
import { field, run } from "../support/scenario.ts";

describe.each(["basic", "radial", "skilled"])("%s, after a critter that flees", (bot) => {
  test.each([0, 140, 250])("lands its first swing at %d ms", (latencyMs) => {
    const chase = run({
      ticks: 300,
      map: field(80, 20),
      set: { "ai.archetypes.pathetic-critter.attack.safeDistance": 30 },
      players: [{ id: "a", at: [5, 10], bot, latencyMs }],
      enemies: [{ id: "c", type: "pathetic-critter", at: [7, 10], hp: 14 }],
    });
    expect(chase.all("enemyMode", { mode: "flee" })).not.toEqual([]);
    expect(chase.ticksOf("swingLanded", { lethal: true })).toEqual([
      chase.ticksOf("playerState", { state: "recovery" })[0],
    ]);
  });
});

describe("tracking", () => {
  const velocitiesAfter = (...views) => {
    const recent = [];
    return views.map(([tick, x]) => track(recent, { tick, enemies: [{ id: "e", x, y: 0 }] })).at(-1);
  };

  test("measures by the ticks between views, however many were skipped or repeated", () => {
    expect(velocitiesAfter([10, 0], [12, 1], [14, 2], [14, 2])).toEqual({ e: { x: 0.5, y: 0 } });
  });

  test("gives none to an enemy that is new, or has stopped", () => {
    expect(velocitiesAfter([10, 5])).toEqual({});
    expect(velocitiesAfter([10, 0], [12, 1], [16, 1])).toEqual({});
  });

  test("starts over when the ticks go back", () => {
    expect(velocitiesAfter([10, 0], [12, 1], [3, 9], [5, 8])).toEqual({ e: { x: -0.5, y: 0 } });
  });
});
