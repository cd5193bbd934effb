import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { compileRules } from "../../src/content/rules.ts";
import { templateFor, tideAt } from "../../src/sim/modules/tide/clock.ts";
import { dockOf, landsOf } from "../../src/sim/modules/tide/lands.ts";
import { visitsAt } from "../../src/sim/modules/tide/visit.ts";
import { newWorldRecord } from "../../src/sim/record.ts";
import { createWorld } from "../../src/sim/start.ts";
import { tick } from "../../src/sim/tick.ts";
import { content, rules } from "../support/content.ts";
import { casesOf } from "../support/depth.ts";

const CREATED = 1_700_000_000_000;
const HOUR = 3_600_000;
const PACE = { windowSecs: 10, absentSecs: 6, graceSecs: 2, preloadSecs: 1 };
const START = content.tide.startingLand;
const at = (world, ms) => tick(world, { nowMs: CREATED + ms, moves: [], commands: [] });
const worldOn = (pace, playing = rules) =>
  createWorld(playing, newWorldRecord(playing, "tide", pace, CREATED));

describe("the tide", () => {
  test("at the standard pace a land is docked 158,400 s of every 172,800, with 20 s of grace", () => {
    const record = newWorldRecord(rules, "tide", "standard", CREATED);
    const secs = [0, 158_399.999, 158_400, 158_419.999, 158_420, 172_799.999, 172_800];
    expect(secs.map((each) => tideAt(record, 0, CREATED + Math.round(each * 1000)).status)).toEqual([
      "docked",
      "docked",
      "leaving",
      "leaving",
      "absent",
      "arriving",
      "docked",
    ]);
  });

  test("nothing changes before the time that it gives, and something does then", () => {
    const secs = fc.integer({ min: 1, max: 1000 });
    const paces = fc
      .record({ windowSecs: secs, absentSecs: secs, graceSecs: secs, preloadSecs: secs })
      .filter((pace) => pace.graceSecs <= pace.absentSecs);
    const property = fc.property(paces, fc.nat(3), fc.integer({ min: 0, max: 1e12 }), (pace, dock, ms) => {
      const clock = { pace, createdAtMs: CREATED };
      const tide = tideAt(clock, dock, CREATED + ms);
      expect(tide.changesAt).toBeGreaterThan(CREATED + ms);
      expect(tideAt(clock, dock, tide.changesAt - 1)).toEqual(tide);
      expect(tideAt(clock, dock, tide.changesAt).status).not.toBe(tide.status);
    });
    fc.assert(property, { seed: 4, numRuns: casesOf(300) });
  });

  test("templates are a pure function of seed, dock, cycle and pool, and each round offers them all", () => {
    const pool = ["a", "b", "c", "d"];
    const lands = (seed, dock) =>
      Array.from({ length: 40 }, (_, cycle) => templateFor(seed, dock, cycle, pool, "c"));
    expect(lands("x", 0)).toEqual(lands("x", 0));
    expect(lands("x", 0)).not.toEqual(lands("y", 0));
    expect(lands("x", 1)).not.toEqual(lands("x", 2));
    expect([lands("x", 0)[0], lands("y", 0)[0]]).toEqual(["c", "c"]);
    for (let round = 0; round < 40; round += 4)
      expect(
        lands("x", 0)
          .slice(round, round + 4)
          .sort(),
      ).toEqual(pool);
  });

  test("a clock that steps back brings no land back", () => {
    const world = worldOn(PACE);
    for (const ms of [0, 13_000, 5000]) at(world, ms);
    expect(landsOf(world)[0]).toBeNull();
  });

  test("four docks each keep their own tide and their own guards", () => {
    const [dock] = content.home.docks;
    const world = worldOn(
      PACE,
      compileRules({ ...content, home: { ...content.home, docks: Array(4).fill(dock) } }),
    );
    at(world, 4500);
    at(world, 8500);
    expect(landsOf(world).map((land) => land?.status)).toEqual(["docked", "docked", undefined, "docked"]);
    expect(new Set(world.enemies.map(dockOf))).toEqual(new Set([0, 1, 3]));
    expect(new Set(world.enemies.map((enemy) => enemy.id)).size).toBe(world.enemies.length);
  });
});

describe("waking", () => {
  test("after any sleep, one tick finds the lands that the tide holds, whether the run is new or old", () => {
    const guards = (world) => world.enemies.map(({ id, type, ai }) => ({ id, type, post: ai.post }));
    const sleeps = fc.oneof(fc.nat(40_000), fc.integer({ min: 0, max: 1e13 }));
    const property = fc.property(fc.nat(16_000), sleeps, (awake, sleep) => {
      const [old, fresh] = [worldOn(PACE), worldOn(PACE)];
      at(old, awake);
      for (const world of [old, fresh]) {
        at(world, awake + sleep);
        const due = visitsAt(rules.tide, world.record, CREATED + awake + sleep);
        expect(landsOf(world).filter(Boolean)).toMatchObject(due);
      }
      if (landsOf(fresh)[0]?.status !== "leaving") expect(guards(old)).toEqual(guards(fresh));
    });
    fc.assert(property, { seed: 5, numRuns: casesOf(40) });
  });

  test("a land that is docked on waking becomes known, and those that came and went unseen do not", () => {
    const world = worldOn("standard");
    at(world, 2 * 48 * HOUR + HOUR);
    expect(landsOf(world)[0]).toMatchObject({ cycle: 2, status: "docked" });
    expect(world.record.knownLands).toEqual([START, landsOf(world)[0].template]);
  });

  test.each([
    ["arriving", 15_500],
    ["leaving", 27_000],
  ])("a land that is %s on waking is not offered, and has no guards", (status, ms) => {
    const world = worldOn(PACE);
    at(world, ms);
    expect(landsOf(world)[0]).toMatchObject({ cycle: 1, status });
    expect(world.record.knownLands).toEqual([START]);
    expect(world.enemies).toEqual([]);
  });

  test("a docking keeps its template though the pool has changed, and a known land outlives its file", () => {
    const before = worldOn(PACE);
    at(before, 17_000);
    const { template } = landsOf(before)[0];
    const narrowed = compileRules({ ...content, tide: { ...content.tide, pool: [START] } });
    const kept = createWorld(narrowed, structuredClone(before.record));
    at(kept, 18_000);
    expect(landsOf(kept)[0].template).toBe(template);

    const without = createWorld(
      compileRules({ ...content, lands: { [START]: content.lands[START] } }),
      before.record,
    );
    for (const ms of [18_000, 33_000]) at(without, ms);
    expect(landsOf(without)[0].template).toBe(START);
    expect(without.record.knownLands).toEqual([START, template]);
  });
});
