import { describe, expect, test } from "vitest";

import { addThreat } from "../../src/sim/ai/tactical/threat.ts";
import { content } from "../support/content.ts";

import {
  arena,
  enemy,
  helper,
  line,
  modesOf,
  npc,
  POKE,
  place,
  player,
  strike,
  targetOf,
  threatsOf,
} from "./support.ts";

const STEADY = { aggressionDecayRate: 0, aggressionVarietyChance: 0 };

/** An NPC that stands still between a near player and a further one. */
function between(ai = {}, file = {}) {
  return arena({
    players: [player("a", 9, 10), player("b", 13, 10)],
    enemies: [enemy("n", "npc", 10, 10)],
    ...file,
    set: { ...npc(POKE, { threat: STEADY, ...ai }, { moveSpeed: 0 }), ...file.set },
  });
}

const add = (staged, name, points) =>
  addThreat(staged.world, staged.enemy("n"), staged.player(name).id, points);

describe("the table", () => {
  test("a hit changes only its victim's table, by the damage and 5", () => {
    const enemies = [enemy("n", "npc", 10, 10), enemy("other", "npc", 9, 13)];
    const staged = between({}, { players: [player("a", 9, 10)], enemies, script: [strike(1)] }).until(11);
    expect([threatsOf(staged, "n"), threatsOf(staged, "other")]).toEqual([{ a: 19 }, { a: 0 }]);
  });

  test("a drained entry is forgotten 30 s after the last news of it", () => {
    const ai = { controller: { detectionRadius: 0 }, attack: { unreachableTargetTimeout: 999 } };
    const set = npc({}, ai, { moveSpeed: 0 });
    const staged = between({}, { set, script: [strike(1)] });
    expect(threatsOf(staged.until(11 + 1499), "n")).toEqual({ a: 0 });
    expect(threatsOf(staged.until(11 + 1506), "n")).toEqual({});
    expect(modesOf(staged, "n").slice(0, 2)).toEqual(["aggro", "return"]);
  });

  test("healing one of its foes earns the healer 0.6 a point, of what was really healed", () => {
    const set = helper({ balm: { cooldownMs: 60_000, onHit: [{ do: "heal", amount: 50 }] } }, { healer: {} });
    const players = [player("a", 9, 10, { pet: "helper", hp: 70 })];
    const staged = between(
      {},
      { set: { ...set, ...npc({}, { threat: STEADY }), "combat.maxHp": 100 }, players },
    );
    expect(threatsOf(staged.until(30), "n")["a.pet"]).toBeCloseTo(30 * 0.6);
  });
});

describe("choosing a target", () => {
  test.each([
    [49, "a"],
    [50, "b"],
  ])("with a lead of %d for b, it fights %s after its next look", (lead, name) => {
    const staged = between().until(10);
    add(staged, "b", lead);
    expect(targetOf(staged.until(150), "n")).toBe("a");
    expect(targetOf(staged.until(220), "n")).toBe(name);
  });

  test("a foe below 30 % of its health scores half as much again", () => {
    const staged = between({}, { players: [player("a", 9, 10), player("b", 13, 10, { hp: 2000 })] });
    add(staged, "a", 100);
    add(staged, "b", 70);
    expect(targetOf(staged.until(6), "n")).toBe("b");
  });

  test("by the variety chance, it picks the runner-up", () => {
    const staged = between({ threat: { aggressionVarietyChance: 1 } });
    add(staged, "a", 100);
    add(staged, "b", 70);
    expect(targetOf(staged.until(6), "n")).toBe("b");
  });

  describe("in mid-fight, with a far ahead of b", () => {
    const LOOK_TICKS = 150;
    const LOOKS = 60;
    const hits = Array.from({ length: 20 }, (_, i) => strike(1 + 25 * i));

    /** The share of its looks after which it is on b. Both strike it at first, and no threat drains. */
    function shareOnB(slots, bStrikes = true) {
      const ai = { ...slots, threat: { ...slots.threat, aggressionDecayRate: 0 } };
      const script = [...hits, ...(bStrikes ? [line(100, "b", "strike", { aim: [-1, 0] })] : [])];
      const staged = between(ai, { players: [player("a", 9, 10), player("b", 11, 10)], script });
      const targets = Array.from(
        { length: LOOKS },
        (_, look) => staged.until((look + 5) * LOOK_TICKS).end().enemies[0].target,
      );
      return targets.filter((target) => target === "b").length / LOOKS;
    }
    const by = (aggressionVarietyChance) => ({ threat: { aggressionVarietyChance } });

    test("the variety chance is the share of its looks that go to b", () => {
      expect([shareOnB(by(0)), shareOnB(by(1))]).toEqual([0, 1]);
      // Three standard deviations of 60 tosses.
      expect(Math.abs(shareOnB(by(0.5)) - 0.5)).toBeLessThan(0.2);
    });

    test("a foe with no threat is no runner-up", () => {
      expect(shareOnB(by(1), false)).toBe(0);
    });

    test("the shipped defender keeps to a", () => {
      expect(shareOnB({ threat: content.ai.archetypes.defender.threat })).toBe(0);
    });
  });

  test.each([
    ["threat", "c"],
    ["nearest", "a"],
    ["weakest", "b"],
  ])("in the mode %s it picks %s", (targetingMode, name) => {
    const players = [player("a", 9, 10), player("b", 13, 10, { hp: 9000 }), player("c", 10, 14)];
    const staged = between(
      { personality: "p" },
      { players, set: { "ai.personalities.p": { targetingMode } } },
    );
    add(staged, "c", 100);
    expect(targetOf(staged.until(6), "n")).toBe(name);
  });

  test("in the mode random, a crowd divides itself among its foes", () => {
    const enemies = Array.from({ length: 12 }, (_, i) => enemy(`n${i}`, "npc", 10, 4 + i));
    const set = { "ai.personalities.p": { targetingMode: "random" } };
    const staged = between({ personality: "p" }, { enemies, set }).until(6);
    expect(new Set(enemies.map(({ id }) => targetOf(staged, id)))).toEqual(new Set(["a", "b"]));
  });

  test("it turns at once to another foe when its own goes, and gives up when none is left", () => {
    const set = { "combat.disconnectLingerMs": 0, "ai.abilities.poke.range": 0 };
    const staged = between({}, { set, script: [line(20, "a", "leave"), line(60, "b", "leave")] }).until(70);
    expect(
      staged
        .all("enemyMode")
        .map(({ target }) => target)
        .slice(0, 3),
    ).toEqual(["a", "b", null]);
  });

  test("past its leash it heals and walks back to its post", () => {
    const script = [strike(1), place(20, "a", 29, 29)];
    const staged = arena({ players: [player("a", 2, 3)], enemies: [enemy("n", "melee", 3, 3)], script });
    expect(staged.until(200).enemy("n").hp).toBe(56);
    expect(staged.until(700).enemy("n")).toMatchObject({
      hp: 70,
      x: expect.closeTo(3, 1),
      y: expect.closeTo(3, 1),
    });
    expect(modesOf(staged, "n")).toEqual(["aggro", "return", "idle"]);
  });
});

describe("a taunt", () => {
  const JEER = { jeer: { cooldownMs: 600_000, onHit: [{ do: "taunt" }] } };
  const taunted = (ai, more = {}) =>
    between(ai, {
      players: [player("a", 9, 10, { pet: "helper", stance: "passive" })],
      script: [line(50, "a", "petOrder", { order: "attack", target: "n" })],
      ...more,
      set: { ...helper(JEER), ...more.set },
    }).until(10);

  test.each([
    [20, 500],
    [5000, 5100],
  ])("over a top threat of %d it gives %d, and the target stays", (top, points) => {
    const staged = taunted({});
    add(staged, "a", top);
    expect(targetOf(staged.until(70), "n")).toBe("a");
    expect(threatsOf(staged.until(80), "n")["a.pet"]).toBe(points);
    expect(
      staged
        .until(1000)
        .all("enemyMode", { enemy: "n" })
        .map(({ target }) => target),
    ).toEqual(["a", "a.pet"]);
  });

  test("does not hold a rampaging NPC", () => {
    const set = { "ai.personalities.p": { style: "rampaging", rampageRetargetChance: 1 } };
    const staged = taunted({ personality: "p", attack: { targetReevaluationRate: 0.5 } }, { set }).until(220);
    const [tauntTick] = staged.ticksOf("taunted");
    expect(
      staged.ticksOf("enemyMode", { enemy: "n", target: "a" }).filter((tick) => tick > tauntTick),
    ).not.toEqual([]);
  });

  test("turns a flat brain, as a hit would", () => {
    const staged = taunted({}, { enemies: [enemy("n", "bulwark", 12, 10)] });
    expect(targetOf(staged.until(50), "n")).toBe("a");
    expect(targetOf(staged.until(200), "n")).toBe("a.pet");
  });
});
