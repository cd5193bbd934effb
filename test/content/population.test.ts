import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { LARGEST_PARTY } from "../../src/content/checks/population.ts";
import { checkContent, checkNewContent, loadContent } from "../../src/content/load.ts";
import { compileRules } from "../../src/content/rules.ts";
import { describeFault, isError } from "../../src/faults/fault.ts";
import { LIMITS } from "../../src/protocol/limits.ts";
import { checkScenario } from "../../src/scenario/load.ts";
import { checkReplay, openReplay } from "../../src/scenario/replay.ts";
import { kill } from "../../src/sim/combat/death.ts";
import { spawnByOrder } from "../../src/worker/studio/spawn.ts";
import { tidehost } from "../support/cli.ts";
import { content } from "../support/content.ts";
import { field } from "../support/scenario.ts";
import { arena, dummy, enemy, npc, player } from "../tactical/support.ts";
import { copyOfData, edited } from "./edit.ts";

const LIMIT = 5000;
/** What a full party and its pets leave of the limit. */
const ROOM = LIMIT - 2 * LIMITS.maxPlayers;

/** A land whose deep band has this many spawn points. */
const horde = (posts, more = {}) => ({
  name: "Horde",
  rows: field(64),
  dock: { at: [0.5, 32.5], side: "west", depositPoint: [2.5, 32.5] },
  bands: { midFrom: 10, deepFrom: 20 },
  spawnPoints: { deep: posts },
  guardArchetypesByBand: { deep: ["rusher"] },
  ...more,
});
const withHorde = (posts, density, more = {}) => ({
  "lands.horde": horde(posts, more),
  "enemy-ai.guardDensityByBand.deep": [2, density],
});
const errorsOf = ({ faults }) => faults.filter(isError).map((fault) => describeFault(fault));
const errorsAfter = (changes) => errorsOf(checkNewContent(edited(changes)));
const TOO_MANY = [expect.stringMatching(/^lands.horde.spawnPoints.deep .* at most 5,000/)];

describe("content", () => {
  test("check refuses 60,000 guards, with the place, the count and the fix", async () => {
    const data = copyOfData();
    data.write("lands/horde.json", JSON.stringify(horde(600)));
    data.rewrite("enemy-ai.json", (text) => text.replace('"deep": [2, 3]', '"deep": [100, 100]'));
    const { status, stdout } = await tidehost(["check", data.dir]);
    expect(status).toBe(1);
    expect(stdout).toMatch(
      /horde.json:1:\d+ +spawnPoints.deep is 600.* 60,000 enemies.* at most 5,000.* lower guardDensityByBand.deep/,
    );
  });

  test("a worker does not start on them", () => {
    expect(() => loadContent(edited(withHorde(600, 100)))).toThrow("at most 5,000");
  });

  test("1,500 guards pass", () => {
    expect(errorsAfter(withHorde(500, 3))).toEqual([]);
  });

  test("the count leaves room for the largest party", () => {
    expect(LARGEST_PARTY).toBe(LIMITS.maxPlayers);
  });

  test.each([
    ["guards at their densest", 3, {}],
    ["the largest pack", 4, { packsByBand: { deep: ["ambushers", "garrison"] } }],
    ["summoners, each with its 4", 3 * (1 + 4), { guardArchetypesByBand: { deep: ["rusher", "warden"] } }],
  ])("%s may fill a session, and no more", (_, atEach, more) => {
    const posts = Math.floor(ROOM / atEach);
    expect(errorsAfter(withHorde(posts, 3, more))).toEqual([]);
    expect(errorsAfter(withHorde(posts + 1, 3, more))).toEqual(TOO_MANY);
  });

  test("a boss takes a spawn point for itself and its summons", () => {
    expect(errorsAfter(withHorde(ROOM / 6, 6, { boss: "warden" }))).toEqual([]);
    expect(errorsAfter(withHorde(ROOM / 4, 4, { boss: "warden" }))).toEqual(TOO_MANY);
  });

  test("a land counts once for each of home's docks", () => {
    const docks = [
      { at: [39.5, 20.5], side: "east", depositPoint: [37.5, 20.5] },
      { at: [0.5, 20.5], side: "west", depositPoint: [2.5, 20.5] },
    ];
    const home = { name: "Home", rows: field(40), spawn: [20.5, 20.5], docks };
    expect(errorsAfter({ ...withHorde(ROOM / 6, 3), home })).toEqual([]);
    expect(errorsAfter({ ...withHorde(ROOM / 6 + 1, 3), home })).toEqual(TOO_MANY);
  });

  test("an island holds 50,000 nodes and ornaments", () => {
    const scatter = Object.fromEntries(Array.from({ length: 25 }, (_, i) => [`weed-${i}`, 2000]));
    expect(errorsAfter({ "home.scatter": scatter })).toEqual([]);
    expect(errorsAfter(withHorde(1, 3, { scatter, nodes: { deep: { flint: 1 } } }))).toEqual([
      expect.stringMatching(/^lands.horde.scatter .* 50,001 nodes and ornaments/),
    ]);
  });
});

describe("a scenario", () => {
  const errorsIn = (file) => errorsOf(checkScenario({ ticks: 1, ...file }, content));
  const many = (count, make) => Array.from({ length: count }, (_, i) => make(`n${i}`));

  test.each([
    ["set", { set: withHorde(600, 100) }, /spawnPoints.deep/],
    ["map", { map: horde(2000) }, /^map.spawnPoints.deep/],
    ["enemies", { map: field(), enemies: many(LIMIT + 1, (id) => dummy(id, 5, 5)) }, /^enemies .* 5,001/],
    [
      "summoners",
      { map: field(), enemies: many(1001, (id) => enemy(id, "warden", 5, 5)) },
      /^enemies .* 5,005/,
    ],
    [
      "players and pets",
      { map: field(), players: many(2501, (id) => player(id, 5, 5)) },
      /^players .* 5,002/,
    ],
  ])("cannot pass the limit with its %s", (_, file, cause) => {
    const [error, ...others] = errorsIn(file);
    expect(error).toMatch(cause);
    expect(error).toContain("at most 5,000");
    expect(others).toEqual([]);
  });

  test("does not count the guards that its enemies replace", () => {
    expect(errorsIn({ map: horde(2000), enemies: [] })).toEqual([]);
  });
});

describe("a session", () => {
  const order = { do: "spawn", type: "rusher", dock: 0, at: [25.5, 25.5] };
  const call = { onFire: [{ do: "summon", type: "melee", count: 4, max: 4 }] };
  const set = npc({ call }, {}, { moveSpeed: 0 });

  /** A summoner is about to call 4, and corpses leave room for 1. */
  function nearlyFull() {
    const staged = arena({ set, players: [player("a", 9, 10)], enemies: [enemy("n", "npc", 10, 10)] }).until(
      25,
    );
    for (let count = 2; count < LIMIT - 1; count++) kill(staged.world, spawnByOrder(staged.world, order));
    return staged;
  }

  test("that is full takes no more summons, and no spawn from the studio", () => {
    const staged = nearlyFull().until(26);
    expect(staged.all("summoned")).toHaveLength(1);
    expect(() => spawnByOrder(staged.world, order)).toThrow("at most 5,000");
  });

  test("that is replayed on content over the limit summons as it did when it was recorded", () => {
    const staged = nearlyFull();
    const { content: recorded } = checkContent(edited({ ...set, ...withHorde(600, 100) }));
    staged.world.rules = { ...staged.world.rules, maxEntities: compileRules(recorded).maxEntities };
    expect(staged.until(26).all("summoned")).toHaveLength(4);
  });
});

test("a replay of 0.1.0 opens and verifies though its content is over the limit", () => {
  const file = JSON.parse(readFileSync("test/fixtures/replays/0.1.0.json", "utf8"));
  file.content.tide.pool = Object.keys(file.content.lands);
  file.content.lands.horde = horde(0, {
    rows: field(100),
    bands: { midFrom: 50, deepFrom: 90 },
    spawnPoints: { shore: 1500, mid: 1500, deep: 2000 },
    guardArchetypesByBand: { shore: ["rusher"], mid: ["rusher"], deep: ["rusher"] },
  });
  expect(errorsOf(checkNewContent(file.content))).toEqual(TOO_MANY);
  expect(checkReplay(openReplay(file))).toMatchObject({ ok: true, findings: [] });
});
