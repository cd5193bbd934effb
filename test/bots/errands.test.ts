import { describe, expect, test } from "vitest";
import { endOf } from "../../src/scenario/events.ts";
import { restorePlay, savePlay, stepPlay } from "../../src/scenario/runner.ts";
import { field, run, stage } from "../support/scenario.ts";

const SHORT_TIDE = { windowSecs: 30, absentSecs: 10, graceSecs: 2, preloadSecs: 2 };

test("a bot goes ashore, harvests, and walks home before each tide", () => {
  const trip = stage({ pace: SHORT_TIDE, players: [{ id: "a", bot: "basic" }], enemies: [] });
  for (const closesTick of [30 * 50, 70 * 50]) {
    expect(trip.until(closesTick - 15 * 50).end().players[0].dock).toBe(0);
    expect(trip.until(closesTick - 1).end().players[0].dock).toBe(null);
  }
  expect(trip.all("harvested").length).toBeGreaterThan(20);
  expect(trip.until(71 * 50).all("deposited")).toEqual([]);
});

describe.each(["basic", "radial", "skilled"])("%s", (bot) => {
  test("finds its way round a wall to a guard, and kills it", () => {
    const map = ["...#.....", "...#.###.", "...#...#.", "...#####.", "........."];
    const hunt = run({
      ticks: 500,
      map,
      players: [{ id: "a", at: [1.5, 0.5], bot }],
      enemies: [{ id: "r", type: "rusher", at: [6.5, 2.5], dummy: true }],
    });
    expect(hunt.all("swingLanded", { victim: "r", lethal: true })).toHaveLength(1);
  });

  test("kills the guard that stands over a downed ally, and then revives them", () => {
    const rescue = run({
      ticks: 500,
      map: field(20),
      players: [
        { id: "a", at: [15.5, 10.5], hp: 0 },
        { id: "b", at: [2.5, 10.5], bot },
      ],
      enemies: [{ id: "r", type: "rusher", at: [14.5, 11.5] }],
    });
    const [killed] = rescue.ticksOf("swingLanded", { lethal: true });
    expect(rescue.ticksOf("revived", { player: "a" })[0]).toBeGreaterThan(killed);
  });
});

test("a bot stops harvesting once its bag is full", () => {
  const set = { "harvest.bagSlots": 4, "harvest.maxStack": 10 };
  const bag = { iron: 30, driftwood: 7 };
  const trip = run({ ticks: 1500, set, players: [{ id: "a", bot: "basic", bag }], enemies: [] });
  expect(trip.all("harvested").map(({ item }) => item)).toEqual(["driftwood", "driftwood", "driftwood"]);
});

test("a bot passes over a guard that it cannot walk to", () => {
  const hunt = run({
    ticks: 300,
    map: ["..#......", "###......", "........."],
    players: [{ id: "a", at: [3.5, 2.5], bot: "radial" }],
    enemies: [
      { id: "walled", type: "rusher", at: [0.5, 0.5], dummy: true },
      { id: "open", type: "rusher", at: [8.5, 0.5], dummy: true },
    ],
  });
  expect(hunt.all("swingLanded", { victim: "open", lethal: true })).toHaveLength(1);
});

test("a bot fights the guards nearest the party's first player, and then joins them", () => {
  const party = run({
    ticks: 1800,
    map: field(60, 9),
    players: [
      { id: "a", at: [58.5, 4.5] },
      { id: "b", at: [15.5, 4.5], bot: "skilled" },
    ],
    enemies: [
      { id: "west", type: "rusher", at: [2.5, 4.5], dummy: true },
      { id: "east", type: "rusher", at: [45.5, 4.5], dummy: true },
    ],
  });
  expect(party.all("swingLanded", { lethal: true }).map(({ victim }) => victim)).toEqual(["east", "west"]);
  expect(Math.abs(party.player("b").x - 58.5)).toBeLessThan(3);
});

test("bots that start on one spot keep apart, and all get ashore and harvest", () => {
  const ids = ["a", "b", "c", "d"];
  const gaps = [];
  const party = stage({ players: ids.map((id) => ({ id, bot: "skilled" })), enemies: [] }).until(
    600,
    ({ world }) => {
      const [a, b] = world.players;
      gaps.push(Math.hypot(a.x - b.x, a.y - b.y));
    },
  );
  expect(gaps.filter((gap) => gap > 0.35).length).toBeGreaterThan(0.9 * gaps.length);
  expect(new Set(party.all("harvested").map(({ player }) => player))).toEqual(new Set(ids));
});

describe("in a scenario", () => {
  const duel = (player, script = []) => ({
    ticks: 300,
    map: field(20),
    players: [{ id: "a", at: [9.5, 9.5], bot: "skilled", ...player }],
    enemies: [{ id: "c", type: "charger", at: [10.8, 9.5] }],
    script,
  });

  test("latency delays a bot's presses by a round trip", () => {
    const firstSwing = (latencyMs) => run(duel({ latencyMs })).ticksOf("playerState", { state: "windup" })[0];
    expect(firstSwing(140) - firstSwing(0)).toBe(7);
  });

  test("a play that is saved with messages in flight goes on to the same hash", () => {
    const { play } = stage(duel({ latencyMs: 140 })).until(70);
    const restored = restorePlay(play.scenario, savePlay(play));
    for (let tick = 70; tick < 300; tick++) for (const each of [play, restored]) stepPlay(each);
    expect(endOf(restored).hash).toBe(endOf(play).hash);
  });

  test("a walk takes the controls from the pilot until it ends", () => {
    const walked = stage(duel({}, [{ tick: 1, who: "a", do: "walk", to: [4.5, 9.5] }]));
    expect(walked.until(50).all("swingLanded")).toEqual([]);
    expect(walked.until(300).all("swingLanded")).not.toEqual([]);
  });

  test("a misspelt pilot, and latency without a pilot, are refused", () => {
    expect(() => stage(duel({ bot: "skiled" }))).toThrow(/players\[0\]\.bot .*"skilled"/);
    expect(() => stage(duel({ bot: null, latencyMs: 100 }))).toThrow('latencyMs needs a "bot"');
  });
});
