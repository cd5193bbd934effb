import { expect, test } from "vitest";
import { enemy, player } from "../rules/builders.ts";
import { field, viewOfPlay } from "../support/scenario.ts";
import { gameWith, play } from "./support.ts";

const duellists = (type) => [
  { ...enemy("red", type, 4, 4), area: "yard", team: "reds" },
  { ...enemy("blue", type, 7, 4), area: "yard", team: "blues" },
];
const withYard = (awake = false) => gameWith({}, { areas: { yard: { rows: field(12), awake } } });
const goTo = (tick, area) => [tick, (_, a) => a.teleport({ area, x: 2, y: 2 })];

test.each(["rusher", "melee"])(
  "two of the %s type stand still in an empty area, and fight in one that is awake",
  (type) => {
    const asleep = play(withYard(), { enemies: duellists(type) }).until(200);
    expect(asleep.events).toEqual([]);
    expect(asleep.end().enemies.map(({ x, y }) => [x, y])).toEqual([
      [4, 4],
      [7, 4],
    ]);
    expect(
      play(withYard(true), { enemies: duellists(type) })
        .until(200)
        .all("swingLanded"),
    ).not.toEqual([]);
  },
);

test("an area wakes when a player comes, and sleeps when the last one goes", () => {
  const staged = play(withYard(), {
    enemies: duellists("bulwark"),
    acts: [goTo(100, "yard"), goTo(120, "hall")],
  });
  expect(staged.until(101).ticksOf("enemyMode")).toEqual([101, 101]);
  const left = staged.until(121).end().enemies;
  expect(staged.until(400).end().enemies).toEqual(left);
});

test("an attack that was half told as the last player left does not land on their return", () => {
  const roster = {
    players: [{ ...player("a", 2, 2), area: "yard" }],
    enemies: [{ ...enemy("e", "bulwark", 3, 2), area: "yard" }],
  };
  const staged = play(withYard(), { ...roster, acts: [goTo(10, "hall"), goTo(300, "yard")] }).until(400);
  const [, again] = staged.ticksOf("enemyPhase", { phase: "telegraph" });
  // A bulwark's whole telegraph lies between the two.
  expect(staged.ticksOf("damageAbsorbed")[0] - again).toBe(
    staged.enemy("e").type.abilities[0].telegraphTicks,
  );
});

test("what a script does in a sleeping area reaches clients, and its corpses go", () => {
  const acts = [
    [10, (world) => world.enemy("red").damage(1000)],
    [20, (world) => world.enemy("blue").teleport({ area: "yard", x: 9, y: 9 })],
  ];
  const staged = play(withYard(), { enemies: duellists("rusher"), acts });
  const seen = (tick) =>
    viewOfPlay(staged.until(tick, ({ play }) => viewOfPlay(play)).play).enemies.map(
      ({ phase, x }) => `${phase} ${x}`,
    );
  expect([seen(9), seen(10), seen(20), seen(100)]).toEqual([
    ["idle 4", "idle 7"],
    ["dead 4", "idle 7"],
    ["dead 4", "idle 9"],
    ["idle 9"],
  ]);
});

test("the tick steps only the enemies of areas that are awake", () => {
  const rooms = Array.from({ length: 100 }, (_, n) => [
    `room-${n}`,
    { rows: field(6), objects: { den: { kind: "spawn", type: "melee", at: [3, 3], count: 3 } } },
  ]);
  const { world } = play(gameWith({}, { areas: Object.fromEntries(rooms) }), {
    acts: [goTo(1, "room-7")],
  }).until(5);
  expect(world.enemies).toHaveLength(300);
  expect(world.awakeEnemies.map(({ area }) => area.name)).toEqual(Array(3).fill("room-7"));
});
