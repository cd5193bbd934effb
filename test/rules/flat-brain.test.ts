import { describe, expect, test } from "vitest";
import { content } from "../support/content.ts";
import { field, run, stage } from "../support/scenario.ts";
import { anvil, enemy, gap, line, place, player, strike, WEST, walk } from "./builders.ts";

/** A guard with its post at [20, 20], and "a" this far to its east. */
const guard = (type, range, more = {}) => ({
  map: field(60, 40),
  players: [player("a", 20 + range, 20)],
  enemies: [enemy("e", type, 20, 20)],
  ...more,
});
const modes = (played) =>
  played.all("enemyMode").map(({ tick, mode, target }) => `${tick} ${target ?? mode}`);
/** Water down the column at x = 22. */
const MOAT = field(60, 40).map((row) => `${row.slice(0, 22)}~${row.slice(23)}`);

describe("aggro", () => {
  test("a guard notices a player within 6 u, and no further", () => {
    expect(modes(run({ ticks: 5, ...guard("rusher", 6) }))).toEqual(["1 a"]);
    expect(modes(run({ ticks: 5, ...guard("rusher", 6.01) }))).toEqual([]);
  });

  test("it takes the nearest, and keeps them when another comes nearer", () => {
    const players = [player("a", 25, 20), player("b", 16, 20)];
    expect(
      modes(run({ ticks: 60, ...guard("rusher", 5, { players, script: [place(5, "a", 20, 20.5)] }) })),
    ).toEqual(["1 b"]);
  });

  test("it never notices a player on another island", () => {
    const players = [player("a", 10, 10, { dock: null })];
    expect(modes(run({ ticks: 5, map: field(), players, enemies: [enemy("e", "rusher", 11, 10)] }))).toEqual(
      [],
    );
  });

  test("a dummy notices nothing", () => {
    const enemies = [enemy("e", "rusher", 20, 20, { dummy: true })];
    expect(run({ ticks: 50, ...guard("rusher", 1, { enemies }) }).events).toEqual([]);
  });

  test("it closes in a straight line at its own speed", () => {
    expect(run({ ticks: 50, ...guard("bulwark", 6) }).end().enemies).toMatchObject([{ x: 21.8, y: 20 }]);
  });

  test("a hit makes the attacker the target, once the attack under way has ended", () => {
    const players = [player("a", 21, 20), player("b", 21.4, 20)];
    const played = run({
      ticks: 90,
      ...guard("anvil", 1, { set: anvil(), players, script: [strike(5, "b", WEST)] }),
    });
    expect(modes(played)).toEqual(["1 a", "81 b"]);
  });

  test("a hit wakes a guard from beyond its aggro radius", () => {
    const set = { "combat.baseRange": 8 };
    expect(
      modes(run({ ticks: 20, ...guard("bulwark", 8, { set, script: [strike(1, "a", WEST)] }) })),
    ).toEqual(["12 a"]);
  });

  test("a guard on its way back ignores players, but turns round for a hit", () => {
    const script = [place(100, "a", 50, 20), place(101, "a", 24, 20), strike(120, "a", WEST)];
    expect(modes(run({ ticks: 140, ...guard("bulwark", 6, { script }) }))).toEqual([
      "1 a",
      "100 return",
      "131 a",
    ]);
  });

  test("death is final: the body lingers, goes, and never comes back", () => {
    const enemies = [enemy("e", "rusher", 20, 20, { hp: 1 })];
    const played = stage(guard("rusher", 1, { enemies, script: [strike(1, "a", WEST)] }));
    const goes = 11 + content["enemy-ai"].deathLingerSecs * 50;
    expect(played.until(goes - 1).enemy("e")).toMatchObject({ x: 20, y: 20, phase: "dead" });
    expect(played.until(goes).world.enemies).toEqual([]);
    expect(modes(played.until(3000))).toEqual(["1 a", "12 dead"]);
  });
});

describe("giving up", () => {
  test("it gives up on a target more than 14 u from its post", () => {
    const script = [place(10, "a", 34, 20), place(20, "a", 34.1, 20)];
    expect(modes(run({ ticks: 20, ...guard("bulwark", 6, { script }) }))).toEqual(["1 a", "20 return"]);
  });

  test("it gives up on a target who has left the land", () => {
    const script = [line(10, "a", "place", { at: [14, 10], dock: null })];
    expect(modes(run({ ticks: 10, ...guard("bulwark", 6, { script }) }))).toEqual(["1 a", "10 return"]);
  });

  test("it finds no path round a wall, and gives up after 6 s without getting closer", () => {
    const enemies = [enemy("e", "rusher", 21.65, 20)];
    expect(modes(run({ ticks: 301, ...guard("rusher", 6, { map: MOAT, enemies }) }))).toEqual([
      "1 a",
      "301 return",
      "301 dormant",
    ]);
  });

  test("a slow guard that is getting closer does not give up", () => {
    const set = { "enemies.bulwark.moveSpeed": 0.2 };
    expect(modes(run({ ticks: 1000, ...guard("bulwark", 6, { set }) }))).toEqual(["1 a"]);
  });

  test.each([
    ["attacking", { telegraphMs: 8000 }, 1],
    ["in range", { cooldownMs: 20_000 }, 1],
    ["waiting on the cap", { telegraphMs: 8000 }, 2],
  ])("the no-progress timer rests while it is %s", (_when, attack, count) => {
    const enemies = ["e", "f"].slice(0, count).map((id) => enemy(id, "anvil", 20, 20));
    const played = run({ ticks: 600, ...guard("anvil", 1, { set: anvil(attack), enemies }) });
    expect(played.all("enemyMode", { mode: "return" })).toEqual([]);
  });

  test("a hit holds the leash off for 3 s; then the guard heals, and its meter empties", () => {
    const script = [strike(1, "a", WEST), place(12, "a", 50, 20)];
    const played = stage(guard("anvil", 1.5, { set: anvil(), script }));
    expect(played.until(161).enemy("e")).toMatchObject({
      ai: { mode: "aggro" },
      hp: 986,
      stagger: { meter: 40 },
    });
    expect(played.until(162).enemy("e")).toMatchObject({
      ai: { mode: "dormant" },
      hp: 1000,
      stagger: { meter: 0 },
    });
  });

  test("the heal clears stagger immunity", () => {
    const set = { ...anvil(), "combat.staggerPerHit": 100, "combat.staggerImmunityMs": 60_000 };
    const script = [
      strike(1, "a", WEST),
      place(12, "a", 50, 20),
      place(200, "a", 21.5, 20),
      strike(200, "a", WEST),
    ];
    const played = run({ ticks: 210, ...guard("anvil", 1.5, { set, script }) });
    expect(played.ticksOf("swingLanded", { staggerFired: true })).toEqual([11, 210]);
  });

  test("a guard never heals in the tick after a hit, even if its attacker has gone", () => {
    const script = [strike(1, "a", WEST), line(12, "a", "place", { at: [14, 10], dock: null })];
    const played = stage(guard("anvil", 1.5, { set: anvil(), script }));
    expect(played.until(12).enemy("e").hp).toBe(986);
    expect(played.until(13).enemy("e").hp).toBe(1000);
  });

  test("it walks back to its post at its patrol speed, and sleeps there", () => {
    const set = { "enemies.bulwark.patrolSpeed": 1 };
    const played = stage(guard("bulwark", 6, { set, script: [place(101, "a", 50, 20)] }));
    expect(played.until(200).enemy("e")).toMatchObject({
      ai: { mode: "return" },
      x: expect.closeTo(20 + 3.6 - 2),
    });
    expect(played.until(290).enemy("e")).toMatchObject({ ai: { mode: "dormant" }, x: expect.closeTo(20, 1) });
  });
});

test("a dormant guard walks its round, point by point, and then starts again", () => {
  const patrol = [
    [23, 20],
    [23, 23],
  ];
  const stops = [];
  stage({ map: field(), enemies: [enemy("e", "rusher", 20, 20, { patrol })] }).until(
    800,
    ({ enemy: row }) => {
      const { x, y, velocity } = row("e");
      const stop = `${Math.round(x)},${Math.round(y)}`;
      if (velocity.x === 0 && velocity.y === 0 && stop !== stops.at(-1)) stops.push(stop);
    },
  );
  expect(stops).toEqual(["20,20", "23,20", "23,23", "20,20", "23,20"]);
});

describe("the Spacer", () => {
  const set = { "enemies.spacer.attacks.0.cooldownMs": 60_000 };

  test.each([
    ["closes", 6],
    ["backpedals", 2],
  ])("it %s to 5 u, and holds there", (_move, range) => {
    const played = run({ ticks: 300, ...guard("spacer", range, { set }) });
    expect(gap(played.enemy("e"), played.player("a"))).toBeCloseTo(5, 0.9);
  });

  test("it stays put while its target moves within the dead band", () => {
    const script = [walk(100, "a", 25.4, 20), walk(150, "a", 24.6, 20)];
    expect(run({ ticks: 300, ...guard("spacer", 5, { set, script }) }).enemy("e").x).toBe(20);
  });

  test("backpedalling is data, not a class: without the flag it stands its ground", () => {
    const stubborn = { ...set, "enemies.spacer.backpedalsWhenClosed": false };
    expect(run({ ticks: 300, ...guard("spacer", 2, { set: stubborn }) }).enemy("e").x).toBe(20);
  });
});

describe("the density cap", () => {
  const pair = (first, second, range) => [
    enemy("e", first, 20 - range, 20),
    enemy("f", second, 20 + range, 20),
  ];
  const telegraphs = (file) =>
    run({ map: field(), players: [player("a", 20, 20)], ...file })
      .all("enemyPhase", { phase: "telegraph" })
      .map(({ tick, enemy: id }) => `${tick} ${id}`);

  test("a target faces one uninterruptible telegraph: the lower index goes first, the next as it fires", () => {
    expect(telegraphs({ ticks: 60, enemies: pair("spacer", "spacer", 5) })).toEqual(["1 e", "36 f"]);
  });

  test("Rushers are exempt: they neither wait nor make others wait", () => {
    const enemies = [...pair("rusher", "bulwark", 1), enemy("g", "rusher", 20, 21)];
    expect(telegraphs({ ticks: 1, enemies })).toEqual(["1 e", "1 f", "1 g"]);
  });

  test("it counts by target, not by whom a shape covers", () => {
    const players = [player("a", 19.9, 20), player("b", 20.1, 20)];
    const played = run({ ticks: 46, map: field(), players, enemies: pair("bulwark", "bulwark", 1.5) });
    expect(played.ticksOf("damageAbsorbed", { victim: "a" })).toEqual([46, 46]);
  });

  test("a chain holds its place until its last lunge fires", () => {
    expect(telegraphs({ ticks: 110, enemies: pair("charger", "spacer", 5) })).toEqual(["1 e", "108 f"]);
  });
});
