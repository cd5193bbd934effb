import { readdirSync, readFileSync } from "node:fs";
import { beforeAll, describe, expect, test } from "vitest";
import { loadScenario } from "../../src/scenario/load.ts";
import { dummy, player, strike, walk } from "../rules/builders.ts";
import { content } from "../support/content.ts";
import { field } from "../support/scenario.ts";
import { RUNS } from "./runs.ts";
import { differences, explain, TRACE_FOLDER, traceFile, traceOf } from "./trace.ts";
import { watch } from "./watch.ts";

const IF_MEANT = "If that is meant, run `npm run record-traces`, and commit the traces with the change.";

test("every run has a trace, and every trace a run", () => {
  expect(readdirSync(TRACE_FOLDER).sort(), IF_MEANT).toEqual(RUNS.map(([name]) => `${name}.json`).sort());
});

test.each(RUNS)("%s plays as it was recorded", (name, scenario) => {
  const recorded = JSON.parse(readFileSync(traceFile(name), "utf8"));
  const ticks = watch(scenario());
  const found = differences(recorded, ticks);
  if (found.length > 0) expect.fail(`${explain(recorded, ticks, found)}\n${IF_MEANT}`);
});

describe("a trace", () => {
  const duel = (changes = {}) => {
    const roster = { players: [player("a", 2.5, 2.5)], enemies: [dummy("r", 3.5, 2.5, "rusher")] };
    const script = [strike(10), walk(60, "a", 2.5, 4.5)];
    return watch(loadScenario({ ticks: 120, map: field(8), ...roster, script, ...changes }, content));
  };
  let recorded;
  beforeAll(() => {
    recorded = traceOf(duel());
  });

  test("names the tick on which a hit first differs, and shows it both ways", () => {
    const ticks = duel({ set: { "combat.unarmedDamage": 15 } });
    const found = differences(recorded, ticks);
    // The strike is stamped on tick 10, and lands 200 ms later.
    expect(found).toEqual(["events", "views", "frames"].map((part) => ({ part, tick: 20 })));
    expect(explain(recorded, ticks, found)).toMatch(/^Tick 20 .*swingLanded a r 14 .*swingLanded a r 15 /s);
  });

  test("notices a walk that differs, although it raises no event", () => {
    const ticks = duel({ script: [strike(10), walk(60, "a", 2.5, 2.55), walk(61, "a", 2.5, 4.5)] });
    const found = differences(recorded, ticks);
    expect(found).toEqual(["views", "frames"].map((part) => ({ part, tick: 60 })));
    expect(explain(recorded, ticks, found)).toMatch(/^ {2}players .*"y":2\.5[^,]/m);
  });

  test("notices one byte of one frame", () => {
    const ticks = duel();
    ticks[69].frames[0][1] ^= 1;
    expect(differences(recorded, ticks)).toEqual([{ part: "frames", tick: 70 }]);
  });

  test("notices a run that ends early", () => {
    expect(differences(recorded, duel({ ticks: 110 }))).toMatchObject([
      { tick: 110 },
      { tick: 111 },
      { tick: 111 },
    ]);
  });

  test("passes over a new field, but not one that has gone", () => {
    const ticks = duel();
    for (const { events, view } of ticks) {
      for (const row of [...events, ...(view.enemies ?? [])]) row.hp ??= 1;
      if (view.players) view.weather = [{ id: "rain" }];
    }
    expect(differences(recorded, ticks)).toEqual([]);
    delete ticks[0].view.players[0].epoch;
    expect(differences(recorded, ticks)).toEqual([{ part: "views", tick: 1 }]);
  });
});
