import { describe, expect, test } from "vitest";
import { loadScenario } from "../../src/scenario/load.ts";
import { playScenario } from "../../src/scenario/runner.ts";
import { dash, dummy, enemy, line, POST, place, player, strike, walk } from "../rules/builders.ts";
import { content } from "../support/content.ts";
import { field, run, stage } from "../support/scenario.ts";

const played = (file) => [...playScenario(loadScenario(file, content))];

describe("the stage", () => {
  test("a map may be one cell, and need have nobody on it", () => {
    expect(played({ ticks: 3, map: ["."], players: [] })).toMatchObject([
      { tick: 3, event: "end", hash: expect.stringMatching(/^[\da-f]{16}$/), players: [], enemies: [] },
    ]);
  });

  test("a map may be 256 by 256, with a crowd in its far corner", () => {
    const enemies = Array.from({ length: 300 }, (_, i) =>
      enemy(`e${i}`, "rusher", 236 + (i % 20), 240 + i / 20),
    );
    const crowd = run({ ticks: 25, map: field(256), players: [player("a", 255.5, 255.5)], enemies });
    expect(crowd.end().enemies).toHaveLength(300);
    expect(crowd.all("damageAbsorbed")).not.toEqual([]);
  });

  test("a map stays docked, whatever the pace", () => {
    const pace = { windowSecs: 0.1, absentSecs: 1, graceSecs: 0, preloadSecs: 0 };
    expect(played({ ticks: 50, pace, map: ["."], players: [player("a", 0.5, 0.5)] })).toMatchObject([
      { players: [{ dock: 0 }] },
    ]);
  });

  test("a land brings its own guards, unless enemies are given", () => {
    const guards = (more) => played({ ticks: 1, map: "lantern-marsh", ...more }).at(-1).enemies;
    expect(guards({})[0].id).toMatch(/^[a-z]+#0$/);
    expect(guards({ enemies: [] })).toEqual([]);
  });

  test("a player with no place starts at home", () => {
    const [x, y] = content.home.spawn;
    const { players } = played({ ticks: 1, map: ["."], players: [{ id: "a" }] }).at(-1);
    expect(players).toMatchObject([{ id: "a", x, y, dock: null, hp: 100, state: "idle" }]);
  });

  test("a body that overlaps a wall starts clear of it", () => {
    const { players } = played({ ticks: 1, map: ["."], players: [player("a", 0.1, 0.5)] }).at(-1);
    expect(players).toMatchObject([{ x: 0.35, y: 0.5 }]);
  });

  test("the order of players and of script lines on different ticks decides nothing", () => {
    const file = { ticks: 40, map: field(9), enemies: [enemy("r", "rusher", 4, 4)] };
    const players = [player("a", 3, 4), player("b", 5, 4)];
    const script = [strike(2), dash(5, "b")];
    const { hash } = played({ ...file, players, script }).at(-1);
    expect(played({ ...file, players: players.toReversed(), script: script.toReversed() }).at(-1).hash).toBe(
      hash,
    );
  });
});

describe("set", () => {
  const rulesWith = (set) => loadScenario({ ticks: 1, set }, content).rules;

  test("it names a land's file with a slash or with a dot", () => {
    expect(rulesWith({ "lands/cinder-reach.name": "Ash" }).lands.get("cinder-reach").name).toBe("Ash");
    expect(rulesWith({ "lands.cinder-reach.name": "Ash" }).lands.get("cinder-reach").name).toBe("Ash");
  });

  test("it adds entries, whole or a field at a time, and null removes one", () => {
    const attack = { telegraphMs: 400, activeMs: 20, recoveryMs: 0, damage: 900 };
    const { npcTypes, items, recipes } = rulesWith({
      "enemies.imp.hp": 1,
      "enemies.imp.moveSpeed": 0,
      "enemies.imp.attacks.0": attack,
      "items.pin": { kind: "weapon", damage: 1 },
      "recipes.club": null,
    });
    expect(npcTypes.get("imp").abilities).toMatchObject([
      { onHit: [{ do: "damage", amount: 900 }], telegraphTicks: 20 },
    ]);
    expect([items.has("pin"), recipes.has("club")]).toEqual([true, false]);
  });

  test("it leaves the content that it was given as it was", () => {
    rulesWith({ "enemies.rusher.attacks.0.damage": 20 });
    expect(content.enemies.rusher.attacks[0].damage).toBe(10);
  });
});

describe("the script", () => {
  const yard = { map: ["....#...", "........"], set: POST, players: [player("a", 0.5, 0.5)] };

  test("a walk takes its first step on its own tick, and stops on its point", () => {
    const walker = stage({ ...yard, script: [walk(10, "a", 2.25, 0.5)] });
    expect([9, 10, 40].map((tick) => walker.until(tick).player("a").x)).toEqual([
      0.5,
      expect.closeTo(0.6, 1),
      2.25,
    ]);
  });

  test("a walk goes straight, so a wall stops it", () => {
    expect(run({ ...yard, ticks: 99, script: [walk(1, "a", 7.5, 0.5)] }).player("a").x).toBeCloseTo(3.65, 1);
  });

  test("a place ends a walk, and holds for the lines of its own tick", () => {
    const script = [walk(1, "a", 3.5, 0.5), strike(5), place(5, "a", 5.5, 1.5)];
    const placed = run({ ...yard, ticks: 30, enemies: [dummy("d", 6.5, 1.5)], script });
    expect(placed.player("a")).toMatchObject({ x: 5.5, y: 1.5 });
    expect(placed.ticksOf("swingLanded")).toEqual([15]);
  });

  test("lines of one tick run in the order in which they are written", () => {
    const stateAfter = (script) =>
      run({ ...yard, ticks: 1, script })
        .all("ignored")
        .map((event) => event.do);
    expect(stateAfter([strike(1), dash(1)])).toEqual([]);
    expect(stateAfter([dash(1), strike(1)])).toEqual(["strike"]);
  });

  test("a line that comes to nothing says why", () => {
    const script = [
      dash(1),
      strike(2),
      dash(20),
      line(21, "a", "harvest"),
      line(22, "a", "leave"),
      strike(23),
    ];
    expect(run({ ...yard, ticks: 30, script }).all("ignored")).toMatchObject([
      { tick: 2, who: "a", do: "strike", reason: "The player's state is dashing." },
      { tick: 20, reason: "The dash is not ready until tick 41." },
      { tick: 21, reason: "No such node is in reach, with anything left." },
      { tick: 23, reason: "The player is not connected." },
    ]);
  });

  test("under the tide, a place on a land that is not there is passed over", () => {
    const pace = { windowSecs: 0.1, absentSecs: 9, graceSecs: 0, preloadSecs: 0 };
    const script = [line(9, "a", "place", { at: [10, 16], dock: 0 })];
    expect(run({ ticks: 9, pace, players: [{ id: "a" }], script }).all("ignored")).toMatchObject([
      { reason: "No land is docked at dock 0." },
    ]);
  });
});

test("a path in set may be written as faults print it", () => {
  const { world } = stage({ map: ["."], set: { "enemies.rusher.attacks[0].damage": 3 } });
  expect(world.rules.npcTypes.get("rusher").abilities[0].onHit).toMatchObject([{ do: "damage", amount: 3 }]);
});

test("a revive that the host turns down is reported as ignored, and one that starts is not", () => {
  const players = [
    { id: "a", at: [1.5, 0.5], hp: 0 },
    { id: "near", at: [2.5, 0.5] },
    { id: "far", at: [6.5, 0.5] },
  ];
  const script = ["far", "near"].map((who) => ({ tick: 3, who, do: "revive", target: "a" }));
  const played = stage({ map: ["........"], players, script }).until(5);
  expect(played.all("ignored")).toMatchObject([{ tick: 3, who: "far", do: "revive" }]);
});
