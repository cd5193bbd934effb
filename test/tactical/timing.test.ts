import { describe, expect, test } from "vitest";
import { ticksPerAiTick } from "../../src/content/compile/brain.ts";
import { field } from "../support/scenario.ts";
import {
  angleAt,
  arena,
  blackboardOf,
  enemy,
  npc,
  POKE,
  place,
  player,
  strike,
  targetOf,
  threatsOf,
} from "./support.ts";

/** The ticks on which an NPC thinks, from now to a tick. */
function thoughts(staged, name, until) {
  const ticks = [];
  staged.until(
    until,
    ({ world }) => staged.enemy(name).blackboard.thoughtTick === world.tick && ticks.push(world.tick),
  );
  return ticks;
}

const gapsOf = (ticks) => [...new Set(ticks.slice(1).map((tick, i) => tick - ticks[i]))];

describe("the brain is ticking", () => {
  test("8 Hz asked gives 7.5 on a tick of 30, and 8.33 on ours", () => {
    expect(30 / ticksPerAiTick(8, 30)).toBe(7.5);
    expect(50 / ticksPerAiTick(8)).toBeCloseTo(8.33);
  });

  test("six NPCs each think every 6 ticks, and no two on the same", () => {
    const enemies = [0, 1, 2, 3, 4, 5].map((i) => enemy(`e${i}`, "melee", 14, 5 + 2 * i));
    const staged = arena({ players: [player("a", 2, 10)], enemies });
    const thinkers = [];
    staged.until(12, ({ world }) =>
      thinkers.push(world.enemies.filter((e) => e.blackboard.thoughtTick === world.tick).length),
    );
    expect(thinkers).toEqual(Array(12).fill(1));
    expect(gapsOf(thoughts(staged, "e3", 60))).toEqual([6]);
  });

  test("it turns on every tick, by 1 - e^(-rate × dt) of the way", () => {
    const set = npc({}, {}, { moveSpeed: 0 });
    const staged = arena({ set, players: [player("a", 15, 11)], enemies: [enemy("n", "npc", 10, 10)] }).until(
      5,
    );
    const off = () => angleAt({ x: 0, y: 0 }, staged.enemy("n").facing, { x: 5, y: 1 });
    const angles = [off()];
    staged.until(15, () => angles.push(off()));
    for (let i = 1; i < angles.length; i++)
      expect(angles[i] / angles[i - 1]).toBeCloseTo(Math.exp(-8 / 50), 2);
  });

  test("it turns right round to a target behind it", () => {
    const set = npc({}, {}, { moveSpeed: 0 });
    const staged = arena({ set, players: [player("a", 5, 10)], enemies: [enemy("n", "npc", 10, 10)] });
    expect(staged.until(60).enemy("n").facing.x).toBeCloseTo(-1);
  });
});

describe("level of detail", () => {
  const strip = (file) => arena({ map: field(200, 5), enemies: [enemy("n", "brute", 2.5, 2.5)], ...file });

  test("as a player leaves, updates slow through nearby, far and dormant", () => {
    const script = [place(100, "a", 30, 2.5), place(300, "a", 100, 2.5), place(600, "a", 190, 2.5)];
    const staged = strip({ players: [player("a", 15, 2.5)], script });
    const seen = [
      [10, 99],
      [110, 299],
      [310, 599],
      [610, 1500],
    ].map(([from, to]) => [gapsOf(thoughts(staged.until(from), "n", to)), blackboardOf(staged, "n").tier]);
    expect(seen).toEqual([
      [[6], "active"],
      [[18], "nearby"],
      [[60], "far"],
      [[240], "dormant"],
    ]);
  });

  test("a dormant NPC wakes within one AI tick of a player's arrival", () => {
    const staged = strip({ players: [player("a", 190, 2.5)], script: [place(250, "a", 5, 2.5)] });
    expect(targetOf(staged.until(256), "n")).toBe("a");
  });

  test("a nearby NPC looks for nobody, but fights whoever hits it", () => {
    const set = { "ai.lod.standard.activeDistance": 0.5 };
    const staged = strip({ set, players: [player("a", 1.5, 2.5)], script: [strike(200)] });
    expect(targetOf(staged.until(209), "n")).toBeUndefined();
    expect(targetOf(staged.until(216), "n")).toBe("a");
  });

  test("a far NPC breaks off its fight", () => {
    const staged = strip({ players: [player("a", 7, 2.5)], script: [place(10, "a", 100, 2.5)] }).until(12);
    expect(staged.all("enemyMode").map(({ mode }) => mode)).toEqual(["aggro", "return"]);
  });

  test("threat drains by game time, however seldom the brain thinks", () => {
    const [often, seldom] = [1, 20].map((activeInterval) => {
      const set = {
        ...npc(POKE, { lod: "slow" }),
        "ai.lod.slow": { activeInterval, nearbyInterval: 20, farInterval: 20 },
      };
      const staged = arena({
        set,
        players: [player("a", 9, 10)],
        enemies: [enemy("n", "npc", 10, 10)],
        script: [strike(1)],
      });
      return threatsOf(staged.until(11 + 150), "n").a;
    });
    expect(often).toBeCloseTo(14 + 5 - 3 * 3);
    expect(seldom).toBeCloseTo(often);
  });
});
