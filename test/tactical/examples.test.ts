// Each example shows what its description says sets its archetype apart.

import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { content } from "../support/content.ts";
import { run } from "../support/scenario.ts";
import { angleAt, castsOf, gap, modesOf, petOf, targetOf } from "./support.ts";

const FOLDER = "examples/tactical";

const SHOWS = {
  melee(played) {
    expect(played.all("pathResult")).toMatchObject([{ result: "complete" }]);
    expect(played.all("damageAbsorbed")).not.toEqual([]);
  },
  brute(played) {
    expect(played.ticksOf("swingLanded")[0]).toBeLessThan(played.ticksOf("shoved")[0]);
    expect(played.all("enemyPhase", { phase: "stagger" })).toEqual([]);
  },
  "pathetic-critter"(played) {
    expect(modesOf(played, "c")).toContain("flee");
    expect(gap(played.enemy("c"), played.player("a"))).toBeGreaterThanOrEqual(8);
  },
  "raging-beast"(played) {
    expect(modesOf(played, "r")).not.toContain("flee");
    expect(new Set(played.all("damageAbsorbed").map(({ victim }) => victim))).toEqual(new Set(["a", "b"]));
  },
  archer(played) {
    expect(played.all("enemyPhase").slice(0, 2)).toMatchObject([{ phase: "telegraph" }, { phase: "idle" }]);
    expect(gap(played.enemy("r"), played.player("a"))).toBeGreaterThan(3);
    expect(played.all("damageAbsorbed")).not.toEqual([]);
  },
  caster(played) {
    expect(castsOf(played, "c").slice(0, 3)).toEqual(["barrier", "firestorm", "bolt"]);
  },
  "crowd-controller"(played) {
    expect(castsOf(played, "h").slice(0, 2).sort()).toEqual(["gust", "snare"]);
    expect([played.all("effectApplied").length, played.all("shoved").length]).toEqual([1, 1]);
  },
  healer(played) {
    expect(played.all("healed", { subject: "hurt" })).not.toEqual([]);
    expect(played.all("enemyRevived")).toMatchObject([{ source: "h", subject: "doomed" }]);
  },
  defender(played) {
    expect(castsOf(played, "d")[0]).toBe("challenge");
    expect(angleAt(played.enemy("d"), played.player("a"), played.enemy("ward"))).toBeGreaterThan(160);
  },
  rogue(played) {
    expect(played.ticksOf("enemyMode", { mode: "flank" })[0]).toBeLessThan(played.ticksOf("castStarted")[0]);
    expect(played.enemy("r").x).toBeLessThan(played.player("a").x);
  },
  "pet-melee"(played) {
    const [roused] = played.ticksOf("enemyMode", { enemy: "a.pet", target: "r" });
    expect(roused).toBeGreaterThan(played.ticksOf("damageAbsorbed")[0]);
    expect(played.all("swingLanded", { attacker: "a.pet" })).not.toEqual([]);
  },
  "pet-archer"(played) {
    expect(gap(petOf(played), played.enemy("d"))).toBeGreaterThan(5);
    expect(played.all("swingLanded")).not.toEqual([]);
  },
  "pet-caster"(played) {
    expect(played.all("effectApplied", { effect: "burning" })).toMatchObject([
      { subject: "d" },
      { subject: "e" },
    ]);
  },
  "pet-healer"(played) {
    expect(played.player("a").hp).toBe(50 + 10 + 4 * 2);
  },
  "pet-defender"(played) {
    expect(targetOf(played, "m")).toBe("a.pet");
    expect(played.ticksOf("damageAbsorbed", { victim: "a" }).filter((tick) => tick > 250)).toEqual([]);
  },
  "pet-rogue"(played) {
    expect(petOf(played).x).toBeGreaterThan(played.enemy("d").x);
    expect(played.all("effectApplied", { effect: "bleeding" })).not.toEqual([]);
  },
  warden(played) {
    expect(castsOf(played, "w")).toEqual(expect.arrayContaining(["charge", "quake"]));
    expect(played.all("summoned")).toHaveLength(2);
  },
  pack(played) {
    const { x } = played.player("a");
    expect(["tank", "m1", "m2"].map((name) => played.enemy(name).x > x)).toEqual([true, false, false]);
  },
};

test("every shipped archetype has an example, and every example a test", () => {
  const names = readdirSync(FOLDER).map((name) => name.replace(".json", ""));
  expect(names).toEqual(expect.arrayContaining(Object.keys(content.ai.archetypes)));
  expect(Object.keys(SHOWS).sort()).toEqual(names.sort());
});

test.each(Object.keys(SHOWS))("%s", (name) => {
  const { $schema: _, ...file } = JSON.parse(readFileSync(`${FOLDER}/${name}.json`, "utf8"));
  SHOWS[name](run(file));
});
