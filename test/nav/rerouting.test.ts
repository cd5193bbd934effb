// What a tactical NPC does with the path in hand when a door changes.

import { expect, test } from "vitest";
import { restorePlay, savePlay, stepPlay } from "../../src/scenario/runner.ts";
import { distance } from "../../src/sim/math/vector.ts";
import { gameRulesOf } from "../../src/sim/script/definition.ts";
import { defineGame, z } from "../../src/sim/script/index.ts";
import { hashWorld } from "../../src/sim/snapshot.ts";
import { stage } from "../support/scenario.ts";
import { npc, POKE } from "../tactical/support.ts";

const ROWS = [
  ".......#.......",
  "...............",
  ".......#.......",
  ".......#.......",
  ".......#.......",
  ".......#.......",
  "...............",
  ".......#.......",
];
const door = (y, open) => ({ kind: "door", rect: [7, y, 1, 1], open });

const game = defineGame({});
game.command("door.set", z.object({ id: z.string(), open: z.boolean() }), (world, _player, { id, open }) =>
  open ? world.door(id).open() : world.door(id).close(),
);
const set = (tick, name, open) => ({
  tick,
  who: "a",
  do: "send",
  command: "door.set",
  fields: { id: `hall.${name}`, open },
});
/** A door in a corner, which no path needs, changes on every tick. */
const restless = (ticks) => Array.from({ length: ticks }, (_, n) => set(n + 1, "hatch", n % 2 === 0));

/** The NPC is west of the wall, and the player east of it, both in line with the near door. */
function hall({ near, far }, script, { ai = {}, ...file } = {}) {
  const objects = {
    start: { kind: "point", at: [13.5, 3.5] },
    near: door(1, near),
    far: door(6, far),
    hatch: { kind: "door", rect: [0, 7, 1, 1] },
  };
  const melee = { poke: { ...POKE.poke, range: 1.2 } };
  return stage(
    {
      set: { "combat.maxHp": 10_000, ...npc(melee, { controller: { detectionRadius: 20 }, ...ai }) },
      players: [{ id: "a", at: [13.5, 2.5] }],
      enemies: [{ id: "n", type: "npc", at: [1.5, 2.5] }],
      script,
      ...file,
    },
    gameRulesOf(game, ""),
    {
      world: { start: "hall.start" },
      areas: { hall: { rows: ROWS, objects } },
      enemies: {},
      ai: { abilities: {} },
    },
  );
}

const GOAL = { x: 13.5, y: 0.5 };
const sent = { tick: 1, who: "n", do: "moveTo", to: [GOAL.x, GOAL.y] };
const resultsOf = (staged) => staged.all("pathResult").map(({ result }) => result);

/** The row in which the NPC first crosses the wall. */
function crossing(staged, ticks, body = () => staged.enemy("n")) {
  let row;
  staged.until(ticks, () => {
    if (Math.floor(body().x) === 7) row ??= Math.floor(body().y);
  });
  return row;
}

test.each([
  ["a chase", []],
  ["an ordered walk", [sent]],
])("%s goes round by the far door when the near one shuts, without getting stuck first", (_, orders) => {
  const staged = hall({ near: true, far: true }, [...orders, set(30, "near", false)]);
  expect(crossing(staged, 350)).toBe(6);
  expect(staged.all("enemyStuck")).toEqual([]);
  expect(distance(staged.enemy("n"), orders.length > 0 ? GOAL : staged.player("a"))).toBeLessThan(1.5);
});

test.each([
  ["a complete path that is longer", true],
  ["a partial path", false],
])("a door that opens is taken in place of %s", (_, far) => {
  const staged = hall({ near: false, far }, [sent, set(10, "near", true)]);
  expect(crossing(staged, 250)).toBe(1);
  expect(resultsOf(staged)).toEqual([far ? "complete" : "partial", "complete"]);
  expect(staged.enemy("n").ai.post).toEqual(GOAL);
});

test.each([
  ["", []],
  [", though another door never rests", restless(600)],
])("an ordered walk whose only door shuts ends beside the wall%s", (_, more) => {
  const staged = hall({ near: true, far: false }, [sent, set(30, "near", false), ...more]).until(600);
  expect(resultsOf(staged).slice(0, 2)).toEqual(["complete", "partial"]);
  expect(staged.enemy("n").ai.post.x).toBeCloseTo(6.55, 1);
  expect(staged.all("enemyStuck")).toEqual([]);
});

test.each([
  ["", []],
  [", though another door never rests", restless(600)],
])("a chase that is shut out gives up, and begins again once the door opens%s", (_, more) => {
  const script = [set(30, "near", false), set(400, "near", true), ...more];
  const staged = hall({ near: true, far: false }, script, {
    ai: { attack: { unreachableTargetTimeout: 2 } },
  });
  expect(staged.until(399).all("enemyMode", { target: "a" })).toHaveLength(1);
  expect(staged.enemy("n").ai.mode).not.toBe("aggro");
  expect(staged.until(700).all("damageAbsorbed", { victim: "a" })).not.toEqual([]);
  // One search in each `repathInterval` of 0.5 s, at most.
  expect(resultsOf(staged).filter((result) => result !== "throttled").length).toBeLessThanOrEqual(700 / 25);
});

test("a pet follows its master by the far door when the near one shuts between them", () => {
  const pet = npc(POKE, { follow: { teleportDistance: 40 } }, { pet: true, moveSpeed: 2 }, "helper");
  const walk = { tick: 1, who: "a", do: "walk", to: [13.5, 1.5] };
  const staged = hall({ near: true, far: true }, [walk, set(70, "near", false)], {
    set: pet,
    players: [{ id: "a", at: [3.5, 1.5], pet: "helper" }],
    enemies: [],
  });
  expect(crossing(staged, 700, () => staged.world.followers[0])).toBe(6);
  expect(staged.all("petChanged", { change: "teleported" })).toEqual([]);
  expect(staged.world.followers[0].x).toBeGreaterThan(10);
});

test.each([30, 31, 60, 95])("a play that is restored on tick %i goes on to the same hash", (tick) => {
  const script = [set(30, "near", false), set(50, "far", false), set(90, "near", true)];
  const staged = hall({ near: true, far: true }, script).until(tick);
  const restored = restorePlay(staged.play.scenario, savePlay(staged.play));
  while (restored.world.tick < 300) stepPlay(restored);
  expect(hashWorld(restored.world)).toBe(hashWorld(staged.until(300).world));
});
