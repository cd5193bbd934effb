import { describe, expect, test } from "vitest";
import { landsOf } from "../../src/sim/modules/tide/lands.ts";
import { content, rules } from "../support/content.ts";
import { run, stage } from "../support/scenario.ts";
import { anvil, enemy, host, line, player, strike, WEST, walk } from "./builders.ts";

/** A land closes on tick 100 and goes on 150. The next is in sight on 250, and docks on 300. */
const pace = { windowSecs: 2, absentSecs: 4, graceSecs: 1, preloadSecs: 1 };
const START = content.tide.startingLand;
const [homeDock] = content.home.docks;
const landDock = content.lands[START].dock;
const edges = (played) =>
  played.events
    .filter((event) => "cycle" in event)
    .map(({ tick, event, cycle }) => `${tick} ${event} ${cycle}`);

describe("a land follows the tide's edges", () => {
  test("it is preloaded, activated, closed, and torn down when its grace ends", () => {
    expect(edges(run({ ticks: 450, pace }))).toEqual([
      "1 landDocked 0",
      "100 landClosed 0",
      "150 landGone 0",
      "250 landArriving 1",
      "300 landDocked 1",
      "400 landClosed 1",
      "450 landGone 1",
    ]);
  });

  test("with no gap between lands, one goes and the next docks in the same tick", () => {
    const played = run({ ticks: 100, pace: { ...pace, absentSecs: 0, graceSecs: 0 } });
    expect(edges(played).slice(1)).toEqual(["100 landClosed 0", "100 landGone 0", "100 landDocked 1"]);
  });

  test("its template is resident only while it is in sight, and its guards exist only from its activation", () => {
    const played = stage({ pace });
    const resident = (tick) => [
      landsOf(played.until(tick).world)[0] !== null,
      played.world.enemies.length > 0,
    ];
    expect([149, 150, 249, 250, 299, 300].map(resident)).toEqual([
      [true, true],
      [false, false],
      [false, false],
      [true, false],
      [true, false],
      [true, true],
    ]);
  });

  test("a land that returns has different guards, and none of its last docking's dead", () => {
    const played = stage({ pace, set: { "tide.pool": [START] } });
    const posts = () => played.world.enemies.map(({ ai }) => ai.post);
    const first = posts();
    played.until(300);
    expect(landsOf(played.world)[0].template).toBe(START);
    expect(posts()).not.toEqual(first);
  });

  test("home goes on undisturbed while lands come and go", () => {
    const script = [walk(96, "a", 10.5, 10.5), walk(296, "a", 14.5, 10.5)];
    const played = stage({ pace, players: [{ id: "a", bag: { flint: 2 } }], script });
    const { epoch, kit } = structuredClone(played.player("a").client);
    expect(played.until(135).player("a").x).toBe(10.5);
    expect(played.until(335).player("a")).toMatchObject({ x: 14.5, client: { epoch, kit } });
  });
});

describe("crossing", () => {
  const ashore = (tick) => walk(tick, "a", ...homeDock.at);
  const players = [player("a", ...homeDock.depositPoint, { dock: null })];

  test("a player walks between home and a docked land at its dock", () => {
    const played = stage({ pace, players, script: [ashore(1), walk(40, "a", ...landDock.at)] });
    const where = (tick) =>
      played
        .until(tick)
        .end()
        .players.map(({ dock, x, y }) => [dock, x, y])[0];
    expect(where(39)).toEqual([0, ...landDock.depositPoint]);
    expect(where(80)).toEqual([null, ...homeDock.depositPoint]);
  });

  test.each([
    ["leaving", 105],
    ["absent", 160],
    ["arriving", 255],
  ])("a land that is %s cannot be entered", (_status, tick) => {
    const played = run({ ticks: tick + 40, pace, players, script: [ashore(tick)] });
    expect(played.end().players).toMatchObject([{ dock: null, x: homeDock.at[0] }]);
  });

  test("a player who waits at the dock goes ashore as the land docks", () => {
    const played = stage({ pace, players, script: [ashore(160)] });
    expect(played.until(299).end().players).toMatchObject([{ dock: null }]);
    expect(played.until(300).end().players).toMatchObject([{ dock: 0 }]);
  });
});

describe("closing", () => {
  test("everyone is set down at home's deposit point, healed, before the land goes", () => {
    const players = [player("a", 10, 16, { hp: 5 }), player("b", 11, 16, { hp: 0 }), player("c", 12, 16)];
    const script = [line(1, "c", "leave"), line(5, "a", "revive", { target: "b" })];
    const played = run({ ticks: 100, pace: { ...pace, graceSecs: 0 }, players, enemies: [], script });
    const [x, y] = homeDock.depositPoint;
    const order = played.events
      .map(({ event }) => event)
      .filter((name) => /^(land|deposited|reviveC)/.test(name));
    expect(order.join(" ")).toBe(
      "landDocked landClosed deposited deposited reviveCancelled deposited landGone",
    );
    expect(played.end().players).toMatchObject(Array(3).fill({ x, y, dock: null, hp: 100, state: "idle" }));
  });

  const duel = { pace, players: [player("a", 11, 16)], enemies: [enemy("e", "anvil", 10, 16)] };

  test.each([
    [99, 1],
    [100, 0],
  ])(
    "a strike or an enemy's attack that is due on tick %i of a land that closes on 100 lands %i times",
    (due, times) => {
      const set = anvil({ telegraphMs: (due - 1) * 20 });
      const played = run({ ...duel, ticks: 149, set, script: [strike(due - 10, "a", WEST)] });
      expect(played.all("swingLanded")).toHaveLength(times);
      expect(played.all("damageAbsorbed")).toHaveLength(times);
    },
  );

  test("guards freeze, even in mid-lunge", () => {
    const played = stage({ ...duel, enemies: [enemy("e", "charger", 7, 16)] });
    const { x, y, phase } = played.until(99).enemy("e");
    expect(phase).toBe("active");
    expect(played.until(149).enemy("e")).toMatchObject({ x, y, phase: "idle" });
  });

  test("a body that is still lingering goes with its land", () => {
    const enemies = [enemy("e", "rusher", 10, 16, { hp: 1, dummy: true })];
    const played = stage({ ...duel, enemies, script: [strike(85, "a", WEST)] });
    expect(played.until(149).enemy("e").phase).toBe("dead");
    expect(played.until(150).world.enemies).toEqual([]);
  });
});

describe("the registry of known lands", () => {
  test("the starting land is known from the world's creation", () => {
    expect(stage({ map: ["."] }).world.record.knownLands[0]).toBe(START);
  });

  test("a land is appended when it is activated, never when it is preloaded", () => {
    const played = stage({ pace });
    expect(played.until(299).world.record.knownLands).toEqual([START]);
    expect(played.until(300).world.record.knownLands).toEqual([START, landsOf(played.world)[0].template]);
  });

  test("nothing ever leaves it, and nothing enters twice", () => {
    const { world } = stage({
      pace: { windowSecs: 0.1, absentSecs: 0.1, graceSecs: 0, preloadSecs: 0 },
      enemies: [],
    });
    for (let tick = 10; tick <= 100; tick += 10) {
      const before = world.record.knownLands;
      host(world, tick);
      expect(world.record.knownLands.slice(0, before.length)).toEqual(before);
    }
    expect(world.record.knownLands.toSorted()).toEqual(rules.tide.pool);
    expect(world.record.knownRecipes.toSorted()).toEqual([...rules.recipes.keys()]);
  });
});
