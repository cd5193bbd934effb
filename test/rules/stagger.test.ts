import { describe, expect, test } from "vitest";
import { field, run, stage } from "../support/scenario.ts";
import { anvil, dummy, enemy, POST, player, strike } from "./builders.ts";

const players = ["a", "b", "c"].map((id) => player(id, 5, 5));
const yard = { map: field(12), set: POST, players, enemies: [dummy("d", 6, 5)] };
/** Swings that land on these ticks. The players take turns, so that hits can come close together. */
const landing = (...ticks) => ticks.map((tick, i) => strike(tick - 10, players[i % 3].id));
const fired = (played) => played.ticksOf("swingLanded", { staggerFired: true });
const phases = (played) => played.all("enemyPhase").map(({ tick, phase }) => `${tick} ${phase}`);

describe("the meter", () => {
  test("it fires on reaching 100 exactly, then empties: 40 a hit, less 10 between swings", () => {
    const played = run({ ...yard, ticks: 100, script: landing(20, 40, 60) });
    expect(fired(played)).toEqual([60]);
    expect(phases(played)).toEqual(["60 stagger", "90 idle"]);
    expect(played.enemy("d").stagger.meter).toBe(0);
  });

  test("it decays by 25 a second, so one tick's delay keeps it short", () => {
    const played = run({ ...yard, ticks: 61, script: landing(20, 40, 61) });
    expect(fired(played)).toEqual([]);
    expect(played.enemy("d").stagger.meter).toBe(99.5);
  });

  test("it never decays below 0", () => {
    expect(run({ ...yard, ticks: 400, script: landing(20, 400) }).enemy("d").stagger.meter).toBe(40);
  });

  test.each([
    [20, 40 + 20],
    [35, 40 - 7.5 + 20],
    [36, 40 - 8 + 40],
  ])("a hit within 300 ms of the last adds half: on ticks 20 and %i, it holds %d", (second, meter) => {
    expect(run({ ...yard, ticks: second, script: landing(20, second) }).enemy("d").stagger.meter).toBe(meter);
  });

  test("it takes nothing during the stagger, or for 2 s after it", () => {
    const played = stage({ ...yard, script: landing(20, 40, 60, 80, 189, 190) });
    expect(played.until(189).enemy("d")).toMatchObject({ stagger: { meter: 0 }, hp: 1000 - 5 * 14 });
    expect(played.until(190).enemy("d").stagger.meter).toBeGreaterThan(0);
  });

  test("a lethal hit fires no stagger", () => {
    const played = run({
      ...yard,
      ticks: 70,
      enemies: [dummy("d", 6, 5, "rusher")],
      script: landing(20, 40, 60),
    });
    expect(fired(played)).toEqual([]);
    expect(phases(played)).toEqual(["60 dead"]);
  });
});

describe("a stagger against an attack", () => {
  const duel = (set, ...hits) =>
    run({ ...yard, ticks: 95, set, enemies: [enemy("e", "anvil", 6, 5)], script: landing(...hits) });
  const brittle = { "combat.staggerPerHit": 100 };

  test("a hit on an interruptible telegraph staggers at once, and the attack never lands", () => {
    const played = duel(anvil({}, { interruptible: true }), 15);
    expect(fired(played)).toEqual([15]);
    expect(phases(played).slice(0, 3)).toEqual(["1 telegraph", "15 stagger", "45 idle"]);
    expect(played.ticksOf("damageAbsorbed")).not.toContain(21);
  });

  test("an immune enemy's telegraph is not interrupted", () => {
    const played = duel(anvil({}, { interruptible: true }), 15, 55);
    expect(fired(played)).toEqual([15]);
    expect(played.ticksOf("damageAbsorbed", { victim: "a" })).toEqual([65]);
  });

  test("one hit does not stop an uninterruptible telegraph", () => {
    expect(phases(duel(anvil(), 15)).slice(0, 3)).toEqual(["1 telegraph", "21 active", "31 recovery"]);
  });

  test.each([
    ["an uninterruptible telegraph", 15],
    ["an active phase", 25],
  ])("a stagger that fires during %s waits until the active phase ends", (_when, tick) => {
    const played = duel({ ...anvil({ recoveryMs: 200 }), ...brittle }, tick);
    expect(fired(played)).toEqual([tick]);
    expect(phases(played).slice(0, 4)).toEqual(["1 telegraph", "21 active", "31 stagger", "61 idle"]);
    expect(played.ticksOf("damageAbsorbed")).toContain(21);
  });

  test.each([
    [25, "31 stagger", "81 idle"],
    [35, "35 stagger", "81 idle"],
    [60, "60 stagger", "90 idle"],
  ])("it never ends sooner than the recovery that it replaces: a hit on tick %i", (tick, ...expected) => {
    const played = duel({ ...anvil(), ...brittle }, tick);
    expect(phases(played).filter((phase) => /stagger|idle/.test(phase))).toEqual(expected);
  });
});
