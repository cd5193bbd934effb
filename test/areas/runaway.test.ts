// A script that feeds itself gets a bounded share of each tick, and the session plays on.

import { expect, test } from "vitest";
import { z } from "../../src/sim/script/index.ts";
import { GAME_LIMITS } from "../../src/sim/script/limits.ts";
import { dummy } from "../rules/builders.ts";
import { field } from "../support/scenario.ts";
import { causes, gameWith, play } from "./support.ts";

const content = gameWith({}, { areas: { yard: { rows: field(100) } } });
const YARD = { area: "yard", x: 50, y: 50 };

/** The most times that `count` was called in any one tick. */
function busiestTick() {
  const calls = new Map();
  return {
    count: ({ tick }) => calls.set(tick, (calls.get(tick) ?? 0) + 1),
    most: () => Math.max(...calls.values()),
  };
}

test("timers that each set two stop at the limit, and run a share at a time", () => {
  const { count, most } = busiestTick();
  const split = (world) => {
    count(world);
    for (const _ of [1, 2]) world.after(0, "my.split");
  };
  const staged = play(content, { acts: [[1, split]] }, (game) =>
    game.timer("my.split", z.object({}), split),
  ).until(35);
  expect(staged.world.script.timers.length).toBeLessThanOrEqual(GAME_LIMITS.timers);
  expect(most()).toBe(GAME_LIMITS.turnsPerTick);
  expect(causes(staged)[0]).toContain("At most 5,000 timers");
});

test("enemies that each spawn two stop at the limit on entities", () => {
  const twins = (world) => void world.spawn("rusher", YARD, { count: 2 });
  const staged = play(content, { acts: [[1, twins]] }, (game) => game.on("spawned", twins)).until(30);
  expect(staged.world.byId.size).toBe(4999);
  expect(causes(staged)[0]).toContain("A session holds 5,000 entities at most.");
});

test("hits that each cause ten more wait their turn, and then fail", () => {
  const { count, most } = busiestTick();
  const hit = (world) => {
    count(world);
    for (let i = 0; i < 10; i++) world.enemy("d").damage(0);
  };
  const staged = play(content, { enemies: [dummy("d", 5, 5, "bulwark")], acts: [[1, hit]] }, (game) =>
    game.on("swingLanded", hit),
  ).until(12);
  expect(most()).toBe(GAME_LIMITS.turnsPerTick);
  expect(staged.world.script.unheard.length).toBeLessThanOrEqual(
    GAME_LIMITS.unheardEvents + GAME_LIMITS.actionsPerTick,
  );
  expect(causes(staged)[0]).toContain("Does a listener cause the event that it listens to?");
});

test.each([
  ["10,000 actions in one tick", (_, a) => a.damage(0)],
  ["10,000 actions in one tick", (world) => world.tell("my.noise")],
  ["10,000 actions in one tick", (world) => world.resetRun()],
  ["2,000 pickups", (world) => world.drop("coin", YARD)],
  ["13 teams", (world) => world.spawn("rusher", YARD, { team: `${world.random()}` })],
])("a loop that never ends is stopped by the limit of %s, and changes nothing", (limit, deed) => {
  const forEver = (world, a) => {
    for (;;) deed(world, a);
  };
  expect(play(content, { acts: [[1, forEver]] }).until(2).events).toMatchObject([
    { event: "gameFailed", cause: expect.stringContaining(limit) },
  ]);
});

test("a count of a billion is refused before any is made", () => {
  const staged = play(content, { acts: [[1, (world) => world.spawn("rusher", YARD, { count: 1e9 })]] }).until(
    1,
  );
  expect(causes(staged)).toEqual([expect.stringContaining("no room for 1,000,000,000 more")]);
});

test("a real horde is within them all: 2,000 spawned at once, and each heard of and then killed at once", () => {
  const heard = { spawned: 0, died: 0, groupCleared: 0 };
  const acts = [
    [1, (world) => world.spawn("rusher", YARD, { count: 2000, tag: "horde" })],
    [2, (world) => world.enemies.map((each) => each.damage(99))],
  ];
  const setUp = (game) => Object.keys(heard).map((name) => game.on(name, () => void heard[name]++));
  expect(causes(play(content, { acts }, setUp).until(3))).toEqual([]);
  expect(heard).toEqual({ spawned: 2000, died: 2000, groupCleared: 1 });
});
