import { describe, expect, test } from "vitest";
import { NO_OBJECT } from "../../src/sim/core/entity.ts";
import { content } from "../support/content.ts";
import { field, run, stage } from "../support/scenario.ts";
import {
  anvil,
  dash,
  EAST,
  enemy,
  host,
  line,
  named,
  place,
  player,
  strike,
  WEST,
  walk,
} from "./builders.ts";

/** "a" falls on tick 21. "b" and "c" stand within reach of them, clear of a slam that comes only once. */
const ambush = {
  map: field(20),
  set: anvil({ damage: 30, cooldownMs: 3_600_000 }),
  players: [player("a", 6, 5, { hp: 10 }), player("b", 7.5, 5), player("c", 7, 6)],
  enemies: [enemy("e", "anvil", 5, 5)],
};
const alone = { ...ambush, players: ambush.players.slice(0, 1) };
const pair = { ...ambush, players: ambush.players.slice(0, 2) };
const revive = (tick, who = "b") => line(tick, who, "revive", { target: "a" });
const states = (played) =>
  played.all("playerState", { player: "a" }).map(({ tick, state }) => `${tick} ${state}`);

describe("falling", () => {
  test("with a living ally on the land, a player is downed, at 0 HP and no less", () => {
    const played = run({ ...ambush, ticks: 30 });
    expect(played.all("damageAbsorbed")).toMatchObject([{ tick: 21, damage: 30, downed: true, dead: false }]);
    expect(played.player("a")).toMatchObject({ hp: 0, phase: "downed" });
  });

  test("alone, a player is dead for one tick, then home with full HP and the same bag", () => {
    const players = [player("a", 6, 5, { hp: 10, weapon: "club", bag: { flint: 3 } })];
    const played = stage({ ...alone, players });
    const kit = structuredClone(played.player("a").client.kit);
    const [x, y] = content.home.spawn;
    expect(states(played.until(30))).toEqual(["21 dead", "22 idle"]);
    expect(played.all("respawned")).toMatchObject([{ tick: 22, player: "a", hp: 100 }]);
    expect(played.end().players).toMatchObject([{ x, y, dock: null, hp: 100, ...kit }]);
  });

  test("an ally at home is no living ally", () => {
    expect(states(run({ ...alone, ticks: 21, players: [...alone.players, { id: "b" }] }))).toEqual([
      "21 dead",
    ]);
  });

  test("a downed ally is no living ally", () => {
    const players = [...alone.players, player("b", 15, 15, { hp: 0 })];
    expect(states(run({ ...alone, ticks: 21, players }))).toEqual(["21 dead"]);
  });

  test("an absent ally is no living ally", () => {
    const set = anvil({ damage: 30, telegraphMs: 4000 });
    expect(states(run({ ...pair, set, ticks: 201, script: [line(1, "b", "leave")] }))).toEqual(["201 dead"]);
  });

  test("enemy damage lands first, yet a strike in the same tick still counts: both die", () => {
    const enemies = [enemy("e", "anvil", 5, 5, { hp: 14 })];
    const played = run({ ...alone, ticks: 21, enemies, script: [strike(11, "a", WEST)] });
    expect(played.events.filter((event) => "damage" in event)).toMatchObject([
      { tick: 21, event: "damageAbsorbed", dead: true },
      { tick: 21, event: "swingLanded", lethal: true },
    ]);
  });

  test("a strike that is due after its attacker falls is dropped", () => {
    expect(run({ ...ambush, ticks: 40, script: [strike(12, "a", WEST)] }).all("swingLanded")).toEqual([]);
  });
});

describe("downed", () => {
  test("a player bleeds out in 30 s", () => {
    expect(states(run({ ...ambush, ticks: 1530 }))).toEqual(["21 downed", "1521 dead", "1522 idle"]);
  });

  test("a player crawls at 1 u a second", () => {
    expect(run({ ...ambush, ticks: 130, script: [walk(31, "a", 6, 19)] }).player("a").y).toBe(7);
  });

  test("the host lets them neither strike nor dash", () => {
    const { world, player: row } = stage(ambush).until(30);
    const { id } = row("a");
    const commands = [
      { type: "strike", player: id, swing: 1, aim: WEST, node: NO_OBJECT },
      { type: "dash", player: id, aim: EAST },
    ];
    expect(
      [...host(world, 31, { commands }), ...host(world, 50)].filter(({ player }) => player === id),
    ).toEqual([]);
    expect(row("a").phase).toBe("downed");
  });

  test("they take no damage and are no target", () => {
    const played = run({ ...pair, ticks: 120, set: anvil({ damage: 30 }), script: [place(30, "b", 4, 5)] });
    expect(played.all("damageAbsorbed").map(({ victim }) => victim)).toEqual(["a", "b"]);
    expect(played.all("enemyMode").map(({ target }) => target)).toEqual(["a", "b"]);
  });
});

describe("the revive", () => {
  test("it takes 3 s within 1.5 u, and gives 40 % HP", () => {
    const played = run({ ...ambush, ticks: 200, script: [revive(30)] });
    expect(played.all("revived")).toMatchObject([{ tick: 180, player: "a", hp: 40 }]);
    expect(states(played)).toEqual(["21 downed", "180 idle"]);
  });

  test.each([
    ["out of reach", [place(25, "b", 7.51, 5), revive(30)]],
    ["dashing", [dash(30, "b"), revive(30)]],
    ["too early", [revive(20)]],
    ["the one who is down", [revive(30, "a")]],
  ])("it does not start if the reviver is %s", (_why, script) => {
    expect(run({ ...ambush, ticks: 40, script }).all("reviveStarted")).toEqual([]);
  });

  test("the first reviver to arrive has it, and the second can neither hurry nor release it", () => {
    const script = [revive(30, "c"), revive(30, "b"), line(40, "b", "release")];
    const played = run({ ...ambush, ticks: 200, script });
    expect(played.all("reviveStarted")).toMatchObject([{ reviver: "c" }]);
    expect(played.ticksOf("revived")).toEqual([180]);
  });

  test.each([
    ["reviverDashed", dash(100, "b")],
    ["released", line(100, "b", "release")],
    ["outOfReach", place(100, "b", 7.6, 5)],
    ["disconnected", line(100, "b", "leave")],
    ["disconnected", line(100, "a", "leave")],
    ["disconnected", line(100, "b", "rejoin")],
  ])("it is cancelled: %s", (reason, cause) => {
    const played = run({ ...ambush, ticks: 200, script: [revive(30), cause] });
    expect(played.all("reviveCancelled")).toMatchObject([{ tick: 100, player: "a", reason }]);
    expect(played.player("a").phase).toBe("downed");
  });

  test("it is cancelled by damage to the reviver", () => {
    const script = [place(25, "b", 5.5, 5.5), revive(30)];
    const played = run({ ...pair, ticks: 200, set: anvil({ damage: 30 }), script });
    expect(played.all("reviveCancelled")).toMatchObject([
      { tick: 101, player: "a", reason: "reviverDamaged" },
    ]);
    expect(played.all("revived")).toEqual([]);
  });

  test("it keeps no progress", () => {
    const script = [revive(30), line(170, "b", "release"), revive(171)];
    expect(run({ ...ambush, ticks: 330, script }).ticksOf("revived")).toEqual([321]);
  });

  test("it does not stop the bleed-out clock", () => {
    const played = run({ ...ambush, ticks: 1600, script: [revive(1400)] });
    expect(played.all("reviveCancelled")).toMatchObject([{ tick: 1521, reason: "bledOut" }]);
    expect(played.ticksOf("respawned")).toEqual([1522]);
  });
});

describe("healing", () => {
  test("nothing heals on a land, and home heals at once", () => {
    const script = [line(1000, "a", "place", { at: content.home.spawn, dock: null })];
    const played = stage({ ...alone, enemies: [], script });
    expect(played.until(999).player("a").hp).toBe(10);
    expect(played.until(1000).player("a").hp).toBe(100);
  });

  test("nobody is downed or dies at home", () => {
    const played = run({ ticks: 1, map: field(3), players: [{ id: "a", hp: 0 }, { id: "b" }] });
    expect(played.player("a")).toMatchObject({ phase: "idle", hp: 100 });
    expect(played.events).toEqual([]);
  });
});

describe("a player outlives its connection", () => {
  test("a body can be hurt for 3 s after its player leaves, and no longer", () => {
    const players = [player("a", 6, 5)];
    const played = run({ ...alone, ticks: 400, players, set: anvil(), script: [line(30, "a", "leave")] });
    expect(played.ticksOf("damageAbsorbed")).toEqual([21, 101]);
    expect(played.ticksOf("enemyPhase", { phase: "active" })).toContain(181);
  });

  test("a player comes back where they were, with the HP that they had", () => {
    const script = [line(5, "a", "leave"), line(500, "a", "rejoin"), walk(501, "a", 7, 5)];
    const played = run({ ...alone, ticks: 520, enemies: [], script });
    expect(played.end().players).toMatchObject([{ x: 7, y: 5, dock: 0, hp: 10 }]);
  });

  test("a downed player comes back to the same clock", () => {
    const script = [line(30, "a", "leave"), line(700, "a", "rejoin")];
    expect(states(run({ ...ambush, ticks: 1521, script }))).toEqual(["21 downed", "1521 dead"]);
  });

  test("a player who bled out while away comes back at home", () => {
    const script = [line(30, "a", "leave"), line(1600, "a", "rejoin")];
    const played = run({ ...ambush, ticks: 1600, script });
    expect(played.end().players[0]).toMatchObject({ dock: null, hp: 100, state: "idle" });
  });

  test("the host takes no command from a player who has left", () => {
    const { world, player: row } = stage({ ...alone, enemies: [], script: [line(1, "a", "leave")] }).until(2);
    const events = host(world, 3, { commands: [{ type: "dash", player: row("a").id, aim: EAST }] });
    expect(named(events, "playerState")).toEqual([]);
  });
});
