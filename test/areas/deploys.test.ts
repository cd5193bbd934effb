// A run that is resumed under content that has changed.

import { expect, test } from "vitest";
import { compileRules } from "../../src/content/rules.ts";
import { carryOver } from "../../src/sim/carry-over.ts";
import { brokenInvariants } from "../../src/sim/invariants.ts";
import { readSnapshot, SNAPSHOT_VERSION, saveWorld } from "../../src/sim/snapshot.ts";
import { createWorld } from "../../src/sim/start.ts";
import { host, player } from "../rules/builders.ts";
import { field } from "../support/scenario.ts";
import { GATE, gameWith, play, TWO_ROOMS } from "./support.ts";

const den = (type) => ({ rows: field(9), objects: { den: { kind: "spawn", type, at: [4, 4] } } });
const enemiesOf = (world) => world.enemies.map(({ type, area }) => `${type.id} in ${area.name}`);

function resumed({ world }, content) {
  const next = carryOver(readSnapshot(compileRules(content), saveWorld(world), SNAPSHOT_VERSION));
  host(next, next.tick + 2);
  expect(brokenInvariants(next)).toEqual([]);
  return next;
}

test("a new area has its enemies, one that has gone takes its own, and the rest stay as they were", () => {
  const acts = [[1, (world) => [world.door("hall.gate").open(), world.enemies[1].damage(5)]]];
  const staged = play(gameWith({ gate: GATE }, { areas: { attic: den("spacer"), yard: den("rusher") } }), {
    acts,
  }).until(2);
  const world = resumed(
    staged,
    gameWith({ gate: GATE }, { areas: { yard: den("rusher"), barn: den("bulwark") } }),
  );
  expect(enemiesOf(world)).toEqual(["rusher in yard", "bulwark in barn"]);
  expect([world.enemies[0].hp, world.players[0].area.doors[0].open]).toEqual([37, true]);
});

test("a run whose players' area has gone cannot be resumed, and says so", () => {
  const staged = play(gameWith({}, { areas: { yard: den("rusher") } }), {
    players: [{ ...player("a", 1, 1), area: "yard" }],
  });
  expect(() => resumed(staged, gameWith())).toThrow('no area "yard"');
});

test.each([GATE, { kind: "prop", at: [10.5, 5.5], solid: true }])(
  "a new $kind moves aside whoever stands there",
  (object) => {
    const [{ x }] = resumed(
      play(gameWith(), { players: [player("a", 10.3, 5.5)] }),
      gameWith({ object }),
    ).players;
    expect(x).toBeCloseTo(10 - 0.35);
  },
);

test("the downed get up in an area that has become safe", () => {
  const staged = play(gameWith(), { players: [{ id: "a", hp: 0 }, { id: "b" }] });
  expect(resumed(staged, gameWith({}, { hall: { safe: true } })).players[0]).toMatchObject({
    phase: "idle",
    hp: 100,
  });
});

test("a drop of an item that has gone goes too", () => {
  const staged = play(gameWith(), {
    acts: [[1, (world) => ["coin", "key"].map((item) => world.drop(item, { area: "hall", x: 8, y: 8 }))]],
  }).until(1);
  const [{ area }] = resumed(staged, gameWith({}, { items: { key: { kind: "resource" } } })).players;
  expect(area.pickups.map(({ item }) => item)).toEqual(["key"]);
});

test("an enemy keeps its scale when its type's health changes", () => {
  const staged = play(gameWith(), {
    acts: [[1, (world) => world.spawn("rusher", { area: "hall", x: 18, y: 8 }, { scale: { hp: 2 } })]],
  }).until(1);
  const content = structuredClone(gameWith());
  content.enemies.rusher.hp = 50;
  expect(resumed(staged, content).enemies[0]).toMatchObject({ hp: 100, maxHp: 100 });
});

test("rock that is drawn under a body moves it to the nearest ground", () => {
  const rows = TWO_ROOMS.map((row) => `${row.slice(0, 6)}#${row.slice(7)}`);
  const [{ x }] = resumed(
    play(gameWith(), { players: [player("a", 6.8, 3.5)] }),
    gameWith({}, { hall: { rows } }),
  ).players;
  expect(x).toBeCloseTo(7 + 0.35);
});

test("a recipe that is added to a game without the tide is known in a resumed run, and in a new one", () => {
  const staged = play(gameWith());
  const content = gameWith({}, { recipes: { key: { inputs: { coin: 2 }, output: "key" } } });
  expect(resumed(staged, content).record.knownRecipes).toEqual(["key"]);
  expect(createWorld(compileRules(content), staged.world.record).record.knownRecipes).toEqual(["key"]);
});
