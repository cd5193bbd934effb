import { expect, test } from "vitest";
import { loadContent } from "../../src/content/load.ts";
import { compileRules } from "../../src/content/rules.ts";
import { endOf } from "../../src/scenario/events.ts";
import { restorePlay, savePlay, stepPlay } from "../../src/scenario/runner.ts";
import { describeNpc } from "../../src/sim/ai/tactical/describe.ts";
import { carryOver } from "../../src/sim/carry-over.ts";
import { brokenInvariants } from "../../src/sim/invariants.ts";
import { hashWorld, readSnapshot, SNAPSHOT_VERSION, saveWorld } from "../../src/sim/snapshot.ts";
import { edited } from "../content/edit.ts";
import { host } from "../rules/builders.ts";
import { stage } from "../support/scenario.ts";
import { brawl } from "./brawl.ts";
import { enemy, player } from "./support.ts";

const TICKS = 700;
const SAVE_EVERY = 13;

const resumedUnder = (content, world) =>
  carryOver(readSnapshot(compileRules(loadContent(content)), saveWorld(world), SNAPSHOT_VERSION));

test("brawls keep the invariants, and go on alike when they are saved and restored again and again", () => {
  const saved = new Set();
  for (const seed of [1, 2, 3, 4]) {
    const straight = stage(brawl(seed, TICKS));
    const { scenario } = straight.play;
    let copy = restorePlay(scenario, savePlay(straight.play));
    const events = [];
    straight.until(TICKS, ({ world }) => {
      events.push(...stepPlay(copy));
      if (world.tick % SAVE_EVERY !== 0) return;
      copy = restorePlay(scenario, savePlay(copy));
      for (const npc of [...world.enemies, ...world.followers]) {
        const { tactical } = describeNpc(world, npc);
        if (tactical?.treeNode) saved.add("a running tree");
        if (tactical?.path.points.length > 1) saved.add("a path");
        if (tactical?.path.progress === "computing") saved.add("a waiting search");
        if (npc.effects.length > 0) saved.add("an effect");
      }
    });
    expect(events, `seed ${seed}`).toEqual(straight.events);
    expect(endOf(copy), `seed ${seed}`).toEqual(straight.end());
  }
  expect(saved).toEqual(new Set(["a running tree", "a path", "a waiting search", "an effect"]));
});

test("describing an NPC changes nothing", () => {
  const { world } = stage(brawl(1, TICKS)).until(100);
  const hash = hashWorld(world);
  for (const npc of [...world.enemies, ...world.followers])
    for (const point of describeNpc(world, npc).tactical?.path.points ?? []) point.x++;
  expect(hashWorld(world)).toBe(hash);
});

test("a run goes on under content whose abilities, effects, scripts and brains have changed", () => {
  const enemies = [
    enemy("w", "warden", 9.5, 32.5, { hp: 100 }),
    enemy("r", "rogue", 8.5, 31.5),
    enemy("m", "melee", 8.5, 33.5),
  ];
  const { world } = stage({
    players: [player("a", 5.5, 32.5, { pet: "pet-rogue", stance: "aggressive" })],
    enemies,
  }).until(60);
  expect(world.enemies[0]).toMatchObject({ effects: [{ id: "enraged" }], blackboard: { bossPhase: 2 } });
  const changed = edited({
    "ai.bosses.warden": { phases: [{ id: "only" }] },
    "ai.trees.warden": { root: "w", nodes: { w: { type: "wait", secs: 0 } } },
    "ai.effects.enraged": undefined,
    "enemies.warden.abilities": ["cleave"],
    "enemies.rogue": { hp: 56, moveSpeed: 3 },
    "ai.packs.ambushers.members": [],
    "enemies.pet-rogue.abilities": ["bite"],
    "enemies.aardvark": { hp: 20, moveSpeed: 1 },
  });
  const resumed = resumedUnder(changed, world);
  const { blackboard, freeTick, readyTicks } = world.enemies[2];
  expect(resumed.enemies).toMatchObject([
    { effects: [], blackboard: { bossPhase: 0 } },
    { blackboard: null },
    { blackboard, freeTick, readyTicks },
  ]);
  const casts = host(resumed, 300).filter(({ event }) => event === "castStarted");
  expect(new Set(casts.map(({ ability }) => ability))).toEqual(new Set(["cleave", "slash", "bite"]));
  expect(brokenInvariants(resumed)).toEqual([]);
});

test("a patch to a boss's script keeps its target, its threat and its phase, which it does not enter again", () => {
  const { world } = stage({
    players: [player("a", 5.5, 32.5)],
    enemies: [enemy("w", "warden", 9.5, 32.5, { hp: 400 })],
  }).until(30);
  const [
    {
      ai: { target },
      blackboard,
    },
  ] = world.enemies;
  expect([target, blackboard.bossPhase]).toEqual([world.players[0].id, 1]);
  const patched = edited({ "ai.bosses.warden.mechanics.0.everySecs": 20 });
  const resumed = resumedUnder(patched, world);
  expect(resumed.enemies[0]).toMatchObject({
    ai: { target },
    blackboard: { bossPhase: 1, threats: blackboard.threats },
  });
  expect(host(resumed, 130).filter(({ event }) => event === "bossPhase" || event === "summoned")).toEqual([]);
});
