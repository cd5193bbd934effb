import { describe, expect, test } from "vitest";
import { field, run, stage, viewOfPlay } from "../support/scenario.ts";
import { anvil, dash, enemy, host, NORTH, place, player, strike, WEST } from "./builders.ts";

/** An enemy at [20, 20], and "a" this far to its east. */
const facing = (type, range, more = {}) => ({
  map: field(40),
  players: [player("a", 20 + range, 20)],
  enemies: [enemy("e", type, 20, 20)],
  ...more,
});
const phases = (played) => played.all("enemyPhase").map(({ tick, phase }) => `${tick} ${phase}`);
const hurt = (played) => played.all("damageAbsorbed").map(({ victim }) => victim);

test.each([
  ["rusher", 1, 10, ["1 telegraph", "21 active", "29 recovery", "54 idle"]],
  ["spacer", 5, 14, ["1 telegraph", "36 active", "41 recovery", "81 idle"]],
  ["bulwark", 1.5, 25, ["1 telegraph", "46 active", "56 recovery", "106 idle"]],
  ["weaver", 4, 12, ["1 telegraph", "21 active", "71 recovery", "106 idle"]],
  ["charger", 4, 25, ["1 telegraph", "76 active", "108 active", "140 recovery", "185 idle"]],
])("a %s keeps to its timings and its damage", (type, range, damage, expected) => {
  const played = run({ ticks: Number.parseInt(expected.at(-1), 10), ...facing(type, range) });
  expect(phases(played)).toEqual(expected);
  expect(played.all("damageAbsorbed")[0]).toMatchObject({ attacker: "e", victim: "a", damage });
});

test("a telegraph is rounded up to ticks, so it is never shorter than written", () => {
  const played = run({ ticks: 30, ...facing("anvil", 1, { set: anvil({ telegraphMs: 401 }) }) });
  expect(played.ticksOf("damageAbsorbed")).toEqual([22]);
});

test("an attack hurts once, in the tick that its telegraph fills", () => {
  const played = run({ ticks: 80, ...facing("anvil", 1, { set: anvil() }) });
  expect(played.ticksOf("enemyPhase", { phase: "active" })).toEqual([21]);
  expect(played.ticksOf("damageAbsorbed")).toEqual([21]);
});

test("an enemy killed in its telegraph never strikes", () => {
  const enemies = [enemy("e", "bulwark", 20, 20, { hp: 1 })];
  expect(
    hurt(run({ ticks: 60, ...facing("bulwark", 1, { enemies, script: [strike(1, "a", WEST)] }) })),
  ).toEqual([]);
});

describe("the arc", () => {
  test("it hurts everyone in front, and nobody behind", () => {
    const players = [player("a", 21, 20), player("b", 21.2, 20.8), player("c", 18.8, 20)];
    expect(hurt(run({ ticks: 30, ...facing("rusher", 1, { players }) }))).toEqual(["a", "b"]);
  });

  test("it keeps the aim that it showed, so stepping round it works", () => {
    expect(hurt(run({ ticks: 30, ...facing("rusher", 1, { script: [place(10, "a", 20, 19)] }) }))).toEqual(
      [],
    );
  });

  test("a Rusher holds still in its telegraph, and lunges a short way as it strikes", () => {
    const played = stage(facing("rusher", 1.25));
    expect(played.until(20).enemy("e").x).toBe(20);
    expect(played.until(29).enemy("e").x).toBeCloseTo(20.4);
  });
});

describe("the thrown point", () => {
  test("it lands where the target stood when the telegraph started, on whoever is there", () => {
    const players = [player("a", 25, 20), player("b", 35, 35)];
    const script = [place(2, "a", 25, 21.1), place(30, "b", 25.5, 20)];
    expect(hurt(run({ ticks: 45, ...facing("spacer", 5, { players, script }) }))).toEqual(["b"]);
  });
});

describe("the slam", () => {
  test("it hurts everyone within 2 u, on every side", () => {
    const players = [player("a", 21, 20), player("b", 18, 20), player("c", 20, 22.01)];
    expect(hurt(run({ ticks: 50, ...facing("bulwark", 1, { players }) }))).toEqual(["a", "b"]);
  });

  test("a dash through it takes no damage", () => {
    expect(hurt(run({ ticks: 60, ...facing("bulwark", 1.5, { script: [dash(42, "a", WEST)] }) }))).toEqual(
      [],
    );
  });

  test("it throws its victim, whose client plays the throw and is never overruled", () => {
    const played = stage(facing("bulwark", 1.5));
    const { epoch } = played.player("a").client;
    expect(played.until(120).player("a")).toMatchObject({ x: 22.5, y: 20, client: { epoch } });
  });

  test("a client that does not play the throw has it done for them", () => {
    const { world, player: row } = stage(facing("bulwark", 1.5));
    const { epoch } = row("a").client;
    host(world, 120);
    expect(row("a")).toMatchObject({ x: expect.closeTo(22.5), client: { epoch: epoch + 1 } });
  });

  test("a victim whom a corner holds still is not overruled, though they report no move", () => {
    const { world, player: row } = stage({
      map: field(),
      players: [player("a", 0.4, 0.4)],
      enemies: [enemy("e", "bulwark", 1.3, 1.3)],
    });
    const { id, client } = row("a");
    const { epoch } = client;
    // Against both walls, rounded to the wire's 64ths.
    host(world, 1, { moves: [{ player: id, x: 22 / 64, y: 22 / 64, epoch }] });
    expect(host(world, 120).filter(({ event }) => event === "shoved")).toHaveLength(1);
    expect(client.epoch).toBe(epoch);
  });

  test("a victim who is downed in mid-throw lies where they fell", () => {
    const played = stage({
      ...facing("bulwark", 1.5),
      set: anvil({ telegraphMs: 920, uninterruptible: false, damage: 100 }),
      players: [player("a", 21.5, 20), player("b", 2, 2)],
      enemies: [enemy("e", "bulwark", 20, 20), enemy("f", "anvil", 22.5, 20)],
    });
    const { x, phase, client } = played.until(47).player("a");
    const { epoch } = client;
    expect(phase).toBe("downed");
    expect(played.until(150).player("a")).toMatchObject({ x, client: { epoch } });
  });
});

describe("the lunge", () => {
  test.each([
    ["weaver", 21, 9.4, 50],
    ["charger", 76, 15.3, 32],
  ])("a %s runs straight at its speed", (type, firesOn, speed, ticks) => {
    const played = stage(facing(type, 4, { script: [place(firesOn + 1, "a", 24, 25)] }));
    played.until(firesOn - 1).until(firesOn + ticks - 1, ({ world, enemy }) => {
      expect(enemy("e").x).toBeCloseTo(20 + (speed * (world.tick - firesOn + 1)) / 50);
      expect(enemy("e").y).toBe(20);
    });
  });

  test("it hurts each player that it touches once", () => {
    const players = [player("a", 23, 20), player("b", 27, 20.6), player("c", 27, 20.8)];
    expect(hurt(run({ ticks: 80, ...facing("weaver", 3, { players }) }))).toEqual(["a", "b"]);
  });

  test("it follows its target until 300 ms before it fires, and then shows a line that stays", () => {
    const played = stage(facing("charger", 4, { script: [place(55, "a", 20, 24), place(62, "a", 24, 20)] }));
    const aimOn = (tick) => viewOfPlay(played.until(tick).play).enemies[0].aim;
    expect(aimOn(60)).toBeNull();
    expect(aimOn(61)).toEqual([20, expect.closeTo(29.79, 1)]);
    expect(aimOn(76)).toEqual([20, expect.closeTo(29.79, 1)]);
    expect(hurt(played.until(107))).toEqual([]);
  });

  test("with no aim lock, it aims as it fires", () => {
    const set = { "enemies.weaver.attacks.0.aimLockMs": 0 };
    expect(
      hurt(run({ ticks: 70, ...facing("weaver", 4, { set, script: [place(20, "a", 20, 24)] }) })),
    ).toEqual(["a"]);
  });

  test("a dash carries a player through it", () => {
    expect(hurt(run({ ticks: 70, ...facing("weaver", 4, { script: [dash(30, "a", WEST)] }) }))).toEqual([]);
  });

  test("no hit pushes it off its line", () => {
    const players = [player("a", 22, 20), player("b", 24, 21.2)];
    const played = run({ ticks: 71, ...facing("weaver", 2, { players, script: [strike(30, "b", NORTH)] }) });
    expect(played.ticksOf("swingLanded")).toEqual([40]);
    expect(played.end().enemies).toMatchObject([{ x: 29.4, y: 20 }]);
  });

  test("it stops at the land's edge", () => {
    const played = run({ ticks: 71, ...facing("weaver", 2, { map: field(24) }) });
    expect(played.enemy("e").x).toBeGreaterThan(23.4);
    expect(played.enemy("e").x).toBeLessThan(24 - 0.33);
  });

  test("a chain shows its second telegraph for the last 500 ms of the first lunge, and then turns back", () => {
    const shown = [];
    const played = stage(facing("charger", 4)).until(140, ({ play, world }) => {
      const [seen] = viewOfPlay(play).enemies;
      if (seen.chainTelegraph) shown.push(`${world.tick} ${seen.phase}`);
    });
    expect(shown).toEqual(Array.from({ length: 25 }, (_, i) => `${83 + i} active`));
    expect(hurt(played)).toEqual(["a", "a"]);
    expect(played.enemy("e").x).toBeCloseTo(20);
  });
});
