import { describe, expect, test } from "vitest";
import { loadScenario } from "../../src/scenario/load.ts";
import { startPlay, stepPlay } from "../../src/scenario/runner.ts";
import { watchForAnomalies } from "../../src/scenario/soak/anomalies.ts";
import { ashoreOn, DEFAULT_SCENARIO, scenarioFor, seedsWithChargers } from "../../src/scenario/soak/arm.ts";
import { playRun } from "../../src/scenario/soak/run.ts";
import { summarise } from "../../src/scenario/soak/summary.ts";
import { emptyStage } from "../../src/scenario/stage.ts";
import { content } from "../support/content.ts";
import { casesOf } from "../support/depth.ts";
import { field } from "../support/scenario.ts";
import { DUEL } from "./support.ts";

const armOf = (bot, file) => ({ label: bot, bot, scenario: loadScenario(file, content) });
const shipped = (land, set = {}) => ashoreOn(loadScenario({ ...DEFAULT_SCENARIO, set }, content), land);

describe("a run", () => {
  test("ends at the first death, and names what dealt it", () => {
    const outcome = playRun(armOf("radial", DUEL), 1);
    expect(outcome).toMatchObject({
      ending: "died",
      death: { cause: "charger", land: "map" },
      damageBySource: { charger: 25 },
      kills: 0,
    });
    // No lunge fires before its 1.5 s telegraph has run.
    expect(outcome.survivalSecs).toBeGreaterThan(1.5);
    expect(outcome.survivalSecs).toBe(outcome.playedSecs);
  });

  test("that clears its land counts as the whole time", () => {
    const outcome = playRun(armOf("skilled", DUEL), 1);
    expect(outcome).toMatchObject({ ending: "cleared", survivalSecs: 12, kills: 1, death: null });
    expect(outcome.playedSecs).toBeLessThan(12);
  });

  test("is cleared although a foe sleeps beyond a portal, since bots under the tide do not explore", () => {
    const objects = { foe: { kind: "spawn", type: "rusher", at: [1.5, 0.5] } };
    const map = { rows: DUEL.map, objects: { down: { kind: "portal", rect: [0, 0, 1, 1], to: "cave.foe" } } };
    const { enemies: _none, ...file } = DUEL;
    map.objects.charger = { kind: "spawn", type: "charger", at: [16.5, 15.5] };
    const set = { "areas.cave": { rows: ["..."], objects } };
    expect(playRun(armOf("skilled", { ...file, map, set }), 1)).toMatchObject({
      ending: "cleared",
      kills: 1,
    });
  });

  test("is repeated by its seed, and another seed varies even a fixed cast", () => {
    const arm = armOf("radial", DUEL);
    expect(playRun(arm, 7)).toEqual(playRun(arm, 7));
    expect(playRun(arm, 8).death).not.toEqual(playRun(arm, 7).death);
  });

  test("puts a bleed-out down to the hit that downed the bot", () => {
    const players = [
      { ...DUEL.players[0], bot: "basic" },
      { id: "bystander", at: [0.5, 0.5] },
    ];
    const outcome = playRun(armOf("radial", { ...DUEL, players, set: { "combat.bleedOutMs": 4000 } }), 1);
    expect(outcome.death.cause).toBe("charger");
    expect(outcome.survivalSecs).toBeGreaterThan(1.5 + 4);
  });

  test("reports the first tick on which an invariant is broken", () => {
    const arm = armOf("skilled", DUEL);
    // A scenario file could not say this, since it is checked.
    arm.scenario.players[0].hp = 12.5;
    expect(playRun(arm, 3).invariantFailure).toEqual({ seed: 3, tick: 1, message: "p1 has 12.5 HP of 100." });
  });

  test("that throws is an invariant failure, and does not end the soak", () => {
    const arm = armOf("skilled", DUEL);
    arm.scenario.script.push({ tick: 5, who: "nobody", do: "leave" });
    expect(playRun(arm, 3)).toMatchObject({ ending: "crashed", invariantFailure: { seed: 3, tick: 4 } });
  });

  test("in which the bot cannot reach the guards is an anomaly", () => {
    const walled = {
      ticks: 46 * 50,
      map: ["..###.."],
      players: [{ id: "a", at: [0.5, 0.5] }],
      enemies: [{ id: "r", type: "rusher", at: [6.5, 0.5], dummy: true }],
    };
    expect(playRun(armOf("basic", walled), 2).anomalies).toMatchObject([
      { seed: 2, tick: 45 * 50, message: expect.stringContaining("No hit landed") },
    ]);
  });
});

test("a move that the host overrules is an anomaly, and is told once", () => {
  const play = startPlay(scenarioFor(armOf("basic", { ...DUEL, map: field(60) }), 1));
  const find = watchForAnomalies(play, play.world.players);
  const found = [];
  for (let tick = 1; tick <= 30; tick++) {
    if (tick % 10 === 0) play.seats[0].predicted.y += 20;
    found.push(...find(stepPlay(play)));
  }
  expect(found).toEqual([expect.stringContaining("overruled")]);
});

describe("the default soak", () => {
  const chargersOn = (scenario, seed) => {
    const world = emptyStage({ ...scenario, seed });
    return world.enemies.filter((enemy) => enemy.type.id === "charger").length;
  };

  test("passes over the seeds with fewer than two Chargers", () => {
    const scenario = shipped("lantern-marsh");
    const seeds = seedsWithChargers(scenario, 1, 6);
    const all = Array.from({ length: seeds.at(-1) }, (_, index) => index + 1);
    expect(all.length).toBeGreaterThan(6);
    expect(seeds).toEqual(all.filter((seed) => chargersOn(scenario, seed) >= 2));
  });

  test("takes every seed of content that has no Chargers", () => {
    expect(seedsWithChargers(shipped("driftwood-cove"), 5, 3)).toEqual([5, 6, 7]);
  });

  test("kills radial in most runs, mainly by Chargers, where skilled clears the land", () => {
    const scenario = shipped("cinder-reach");
    const soak = (bot, runs) => {
      const arm = { label: bot, bot, scenario };
      const seeds = seedsWithChargers(scenario, 1, runs);
      return summarise([arm], seeds, [seeds.map((seed) => playRun(arm, seed))]).arms[0];
    };
    const radial = soak("radial", casesOf(12));
    expect(radial.kills).toBeGreaterThanOrEqual(casesOf(12));
    expect(radial.deathsByCause.charger).toBeGreaterThan(casesOf(12) / 2);
    expect(soak("skilled", casesOf(2))).toMatchObject({ cleared: casesOf(2), failures: [], anomalies: [] });
  });
});
