import { describe, expect, test } from "vitest";
import { loadContent } from "../../src/content/load.ts";
import { dummy, enemy, line, place, player, strike, walk } from "../rules/builders.ts";
import { content as tideGame } from "../support/content.ts";
import { field, stage, viewOfPlay } from "../support/scenario.ts";
import { bagOf, causes, GATE, gameWith, play, TWO_ROOMS } from "./support.ts";

const interact = (tick, object, who = "a") => ({ tick, who, do: "interact", object });
const spot = ({ area, x, y }) => [area.name, x, y];
/** A body of the usual radius rests this far from the gate's near edge, which is at 10. */
const AT_THE_GATE = 10 - 0.35;

test("the smallest game is world.json and one area", () => {
  const content = loadContent({
    world: { start: { area: "room", x: 1.5, y: 1.5 } },
    areas: { room: { rows: field(9) } },
  });
  const { players } = stage({ players: [{ id: "a" }], script: [walk(1, "a", 6.5, 1.5)] }, undefined, content)
    .until(50)
    .end();
  // A second at the default speed of 5.
  expect(players).toMatchObject([{ area: "room", dock: null, x: 6.5, y: 1.5, hp: 100 }]);
});

describe("a shut door", () => {
  const content = gameWith({ gate: GATE });

  test("stops a walk, which goes through once a script opens it", () => {
    const acts = [[150, (world) => world.door("hall.gate").open()]];
    const staged = play(content, { script: [walk(1, "a", 15.5, 5.5)], acts });
    expect(staged.until(149).player("a").x).toBeCloseTo(AT_THE_GATE, 1);
    expect(staged.until(250).player("a").x).toBeCloseTo(15.5);
    expect(staged.all("doorChanged")).toEqual([
      { tick: 150, event: "doorChanged", door: "hall.gate", open: true },
    ]);
  });

  test("stops a dash", () => {
    const script = [{ tick: 1, who: "a", do: "dash", aim: [1, 0] }];
    expect(
      play(content, { players: [player("a", 8.5, 5.5)], script })
        .until(20)
        .player("a").x,
    ).toBeCloseTo(AT_THE_GATE, 1);
  });

  test("stops a knockback, of a player and of an enemy", () => {
    const acts = [[1, (world, a) => [a, world.enemy("r")].map((body) => body.push(6, 0))]];
    const roster = { players: [player("a", 8.5, 5.5)], enemies: [dummy("r", 8.5, 5.5, "rusher")] };
    const staged = play(content, { ...roster, acts }).until(100);
    expect(staged.player("a").x).toBeCloseTo(AT_THE_GATE, 1);
    expect(staged.enemy("r").x).toBeCloseTo(10 - staged.enemy("r").radius);
  });

  test.each(["rusher", "melee"])("hides a player from a %s that needs sight, until it opens", (type) => {
    const roster = { players: [player("a", 8.5, 5.5)], enemies: [enemy("e", type, 12.5, 5.5)] };
    const set = { "enemy-ai.needsSight": true, "ai.archetypes.melee.movement.atRest": "idle" };
    const staged = play(content, {
      ...roster,
      set,
      acts: [[100, (world) => world.door("hall.gate").open()]],
    });
    expect(staged.until(100).enemy("e").ai.target).toBe(0);
    expect(staged.until(250).enemy("e").ai.target).toBe(staged.player("a").id);
  });

  test("stops a blow, where walls do", () => {
    const roster = { players: [player("a", 9.6, 5.5)], enemies: [dummy("r", 11.4, 5.5, "rusher")] };
    const set = { "combat.wallsStopAttacks": true, "combat.baseRange": 3 };
    const acts = [[40, (world) => world.door("hall.gate").open()]];
    expect(
      play(content, { ...roster, set, script: [strike(1), strike(50)], acts })
        .until(70)
        .ticksOf("swingLanded"),
    ).toEqual([60]);
  });
});

describe("a door that shuts", () => {
  const content = gameWith({ gate: { ...GATE, open: true } });
  const shut = (tick) => [[tick, (world) => world.door("hall.gate").close()]];

  test("moves each body in it out by the nearer side, and snaps no client back", () => {
    const roster = {
      players: [player("a", 10.3, 5.5), player("b", 10.7, 5.5)],
      enemies: [dummy("r", 10.6, 5.5, "rusher")],
    };
    const staged = play(content, { ...roster, acts: shut(1) });
    const epochs = staged.world.players.map(({ client }) => client.epoch);
    staged.until(100);
    expect(staged.player("a").x).toBeCloseTo(AT_THE_GATE, 1);
    expect(staged.player("b").x).toBeCloseTo(11.35, 1);
    expect(staged.enemy("r").x).toBeGreaterThan(11);
    expect(staged.world.players.map(({ client }) => client.epoch)).toEqual(epochs);
  });

  test("never moves a body through another that is shut", () => {
    const airlock = gameWith(
      { gate: GATE, porch: { kind: "door", rect: [7, 5, 3, 1], open: true } },
      { hall: { rows: TWO_ROOMS.map((row, y) => (y === 5 ? row : "#".repeat(21))) } },
    );
    const acts = [[1, (world) => world.door("hall.porch").close()]];
    expect(
      play(airlock, { players: [player("a", 9.6, 5.5)], acts })
        .until(100)
        .player("a").x,
    ).toBeCloseTo(7 - 0.35, 1);
  });

  test("ends a lunge that was aimed through it, whenever that is", () => {
    const roster = { players: [player("a", 8.5, 5.5)], enemies: [enemy("c", "charger", 13.5, 5.5)] };
    const [fires] = play(content, roster).until(200).ticksOf("enemyPhase", { phase: "active" });
    for (let tick = fires - 20; tick < fires + 8; tick++) {
      const staged = play(content, { ...roster, acts: shut(tick) }).until(fires + 60);
      expect(staged.all("damageAbsorbed"), `shut on tick ${tick}`).toEqual([]);
      expect(staged.enemy("c").x).toBeGreaterThan(11);
    }
  });
});

describe("interact", () => {
  const objects = { gate: { ...GATE, key: "key" }, lever: { kind: "prop", at: [11.5, 2.5] } };
  const content = gameWith(objects);
  const refusals = (staged) => staged.all("refused").map(({ reason }) => reason);

  test("opens a door with its key, and uses up one", () => {
    const players = [{ ...player("a", 8.5, 5.5), bag: { key: 2 } }];
    const staged = play(content, {
      players,
      script: [interact(1, "hall.gate"), interact(2, "hall.gate")],
    }).until(2);
    expect(staged.ticksOf("doorChanged", { open: true })).toEqual([1]);
    expect(bagOf(staged)).toEqual({ key: 1 });
  });

  test("takes one key from two players who try in the same tick", () => {
    const players = ["a", "b"].map((id) => ({ ...player(id, 9, 5.5), bag: { key: 1 } }));
    const staged = play(content, {
      players,
      script: ["a", "b"].map((who) => interact(1, "hall.gate", who)),
    }).until(1);
    expect([bagOf(staged, "a"), bagOf(staged, "b")]).toEqual([{}, { key: 1 }]);
  });

  test.each([
    ["needsKey", player("a", 9, 5.5), "hall.gate"],
    ["outOfReach", { ...player("a", 8.49, 5.5), bag: { key: 1 } }, "hall.gate"],
    ["cannotAct", { ...player("a", 9, 5.5), bag: { key: 1 }, hp: 0 }, "hall.gate"],
  ])("is refused with %s, and changes nothing", (reason, a, object) => {
    const staged = play(content, { players: [a, player("b", 2, 2)], script: [interact(1, object)] }).until(1);
    expect(refusals(staged)).toEqual([reason]);
    expect(staged.all("doorChanged")).toEqual([]);
    expect(bagOf(staged)).toEqual(a.bag ?? {});
  });

  test("does not reach a prop through a wall, or in another area", () => {
    const far = gameWith(
      { lever: { kind: "prop", at: [11.1, 2.5] } },
      { areas: { yard: { rows: field(20) } } },
    );
    const players = [player("a", 9.65, 2.5), { ...player("b", 11, 2.5), area: "yard" }];
    const script = ["a", "b"].map((who) => interact(1, "hall.lever", who));
    expect(refusals(play(far, { players, script }).until(1))).toEqual(["outOfReach", "outOfReach"]);
  });

  test("does not reach a door through a wall", () => {
    const walled = gameWith({ cupboard: { kind: "door", rect: [11, 2, 1, 1] } });
    const players = [player("a", 9.6, 2.5), player("b", 11.5, 3.5)];
    const staged = play(walled, {
      players,
      script: ["a", "b"].map((who) => interact(1, "hall.cupboard", who)),
    }).until(1);
    expect(staged.events.map(({ event, player }) => `${event} ${player}`)).toEqual([
      "refused a",
      "interacted b",
    ]);
  });

  test("with no object named, takes the nearest prop in reach", () => {
    const staged = play(content, { players: [player("a", 12.5, 2.5)], script: [interact(1)] }).until(1);
    expect(staged.all("interacted")).toMatchObject([{ player: "a", object: "hall.lever" }]);
  });

  test("leaves a door without a key shut, and tells the game of it", () => {
    const staged = play(gameWith({ gate: GATE }), {
      players: [player("a", 9, 5.5)],
      script: [interact(1)],
    }).until(1);
    expect(staged.events.map(({ event }) => event)).toEqual(["interacted"]);
  });
});

test("a solid prop stops a walk, and another does not", () => {
  const reached = (solid) =>
    play(gameWith({ chest: { kind: "prop", at: [5.5, 5.5], solid } }), { script: [walk(1, "a", 8.5, 5.5)] })
      .until(100)
      .player("a").x;
  expect(reached(true)).toBeCloseTo(5 - 0.35, 1);
  expect(reached(false)).toBeCloseTo(8.5);
});

describe("a portal", () => {
  const stairs = (to, more) => ({ kind: "portal", rect: [5, 5, 1, 1], to, ...more });
  const twoFloors = (more) =>
    gameWith(
      { down: stairs("cellar.up", more) },
      { areas: { cellar: { rows: field(12), objects: { up: stairs("hall.down") } } } },
    );

  test("takes whoever steps in, and one who arrives in another goes back only by stepping out and in", () => {
    const script = [
      walk(1, "a", 5.5, 5.5),
      walk(50, "a", 5.7, 5.7),
      walk(60, "a", 7.5, 5.5),
      walk(100, "a", 5.5, 5.5),
    ];
    const staged = play(twoFloors(), { players: [{ id: "a" }, { id: "b" }], script });
    expect(spot(staged.until(49).player("a"))).toEqual(["cellar", 5.5, 5.5]);
    expect(staged.until(99).player("a").area.name).toBe("cellar");
    expect(
      staged
        .until(150)
        .all("areaEntered")
        .map(({ player, area }) => [player, area]),
    ).toEqual([
      ["a", "cellar"],
      ["a", "hall"],
    ]);
  });

  test("with party, takes everyone: the far, the downed, the absent and their pets", () => {
    const players = [
      { id: "a" },
      { ...player("b", 15, 2), hp: 0 },
      { id: "c" },
      { id: "d", pet: "pet-melee" },
    ];
    const staged = play(twoFloors({ party: true }), {
      players,
      script: [line(1, "c", "leave"), walk(200, "a", 5.5, 5.5)],
    });
    const { players: ended, pets } = staged.until(250).end();
    expect([...ended, ...pets].map(({ area }) => area)).toEqual(Array(5).fill("cellar"));
  });

  test("cannot be jumped by one long step", () => {
    const thin = gameWith({ down: stairs("hall.start", { rect: [5, 1, 0.1, 9] }) });
    const staged = play(thin, {
      players: [player("a", 4.52, 2.5)],
      script: [{ tick: 1, who: "a", do: "dash", aim: [1, 0] }],
    });
    expect(spot(staged.until(20).player("a"))).toEqual(["hall", 2.5, 5.5]);
  });
});

describe("a zone", () => {
  const content = gameWith(
    { trap: { kind: "zone", rect: [5, 4, 2, 3] } },
    { areas: { yard: { rows: field(9) } } },
  );
  const told = (staged) =>
    staged.events.filter(({ zone }) => zone === "hall.trap").map(({ tick, event }) => `${tick} ${event}`);

  test("tells once of a player who enters, and once as they leave", () => {
    // At a tenth of a unit a tick, from 2.5: its edges are at 5 and at 7, and both count as inside.
    expect(told(play(content, { script: [walk(1, "a", 9, 5.5)] }).until(100))).toEqual([
      "25 zoneEntered",
      "46 zoneLeft",
    ]);
  });

  test("notices one who is put down in it, and one who is taken to the same point of another area", () => {
    const acts = [
      [1, (_, a) => a.teleport("hall.trap")],
      [5, (_, a) => a.teleport({ ...a, area: "yard" })],
    ];
    expect(told(play(content, { acts }).until(10))).toEqual(["2 zoneEntered", "6 zoneLeft"]);
  });

  test("is left by a player whose body goes", () => {
    const staged = play(content, { players: [player("a", 6, 5)], script: [line(10, "a", "leave")] });
    // A body lingers for 3 s.
    expect(told(staged.until(200))).toEqual(["1 zoneEntered", "160 zoneLeft"]);
  });
});

describe("a pickup", () => {
  const content = gameWith(
    { purse: { kind: "pickup", at: [5.5, 5.5], item: "coin", count: 4 } },
    { world: { bag: { slots: 1, maxStack: 5 } } },
  );
  const lying = (staged) => viewOfPlay(staged.play).objects.map(({ id, item, count }) => [id, item, count]);

  test("goes to the first who walks over it, once", () => {
    const staged = play(content, {
      players: [{ id: "a" }, { id: "b" }],
      script: ["a", "b"].map((who) => walk(1, who, 9, 5.5)),
    });
    expect(lying(staged)).toEqual([["hall.purse", "coin", 4]]);
    expect(staged.until(100).all("pickedUp")).toMatchObject([{ player: "a", item: "coin", count: 4 }]);
    expect([bagOf(staged, "a"), bagOf(staged, "b"), lying(staged)]).toEqual([{ coin: 4 }, {}, []]);
  });

  test("stays whole under a player who lacks the room, until they have it", () => {
    const players = [{ ...player("a", 5.5, 5.5), bag: { coin: 2 } }];
    const staged = play(content, { players, acts: [[10, (_, a) => a.take("coin")]] });
    expect(staged.until(20).ticksOf("pickedUp")).toEqual([11]);
    expect(bagOf(staged)).toEqual({ coin: 5 });
  });

  test("that a script drops in a wall lies on the nearest ground", () => {
    const acts = [[1, (world) => world.drop("key", { area: "hall", x: 10.2, y: 2.5 })]];
    const staged = play(content, { acts, script: [place(5, "a", 9.5, 2.5)] });
    expect(viewOfPlay(staged.until(1).play).objects[1]).toMatchObject({
      kind: "pickup",
      item: "key",
      count: 1,
      y: 2.5,
    });
    expect(bagOf(staged.until(5))).toEqual({ key: 1 });
  });
});

describe("a spawn", () => {
  test("scatters its enemies over the open ground of its rect, or round its point", () => {
    const crowd = { kind: "spawn", type: "rusher", rect: [8, 1, 5, 4], count: 12, tag: "crowd" };
    const ring = { kind: "spawn", type: "spacer", at: [18.5, 8.5], count: 5, team: "rats" };
    const { world, end } = play(gameWith({ crowd, ring }));
    const [rushers, spacers] = ["rusher", "spacer"].map((type) =>
      end().enemies.filter((each) => each.type === type),
    );
    expect(rushers.filter(({ x, y }) => x >= 8 && x <= 13 && y >= 1 && y <= 5)).toHaveLength(12);
    expect(new Set(end().enemies.map(({ x, y }) => `${x} ${y}`)).size).toBe(17);
    expect(spacers[0]).toMatchObject({ id: "spacer#12", x: 18.5, y: 8.5, team: "rats" });
    expect(world.enemies.filter(({ ai }) => ai.tag === "crowd")).toHaveLength(12);
  });
});

describe("in the tide game", () => {
  const content = structuredClone(tideGame);
  const cove = content.lands["driftwood-cove"];
  const [x, y] = cove.dock.depositPoint;
  const [homeX, homeY] = content.home.spawn;
  cove.objects = {
    chest: { kind: "pickup", at: [x, y], item: "shell" },
    crab: { kind: "spawn", type: "rusher", at: [x, y], team: "neutral" },
  };
  content.home.objects = {
    ferry: { kind: "portal", rect: [homeX + 1, homeY - 0.5, 1, 1], to: "dock-0.chest" },
    cat: { kind: "spawn", type: "rusher", at: [homeX, homeY], team: "neutral", count: 3 },
  };
  const tide = loadContent(content);

  test("home and lands have objects, and home's enemies share no id with a pet", () => {
    const staged = play(tide, {
      players: [{ id: "a", pet: "pet-melee" }],
      enemies: [],
      script: [walk(1, "a", homeX + 3, homeY)],
    });
    expect(
      staged
        .until(30)
        .end()
        .enemies.map(({ id, area }) => `${id} ${area}`),
    ).toEqual([...[0, 1, 2].map((index) => `rusher#${index}@home home`), "rusher#0 dock-0"]);
    expect(staged.end().players).toMatchObject([{ area: "dock-0", dock: 0 }]);
    expect(bagOf(staged)).toEqual({ shell: 1 });
  });

  test("a land's objects go with it, and a portal to it then leads nowhere", () => {
    const pace = { windowSecs: 1, absentSecs: 60, graceSecs: 1, preloadSecs: 0 };
    const acts = [[150, (_, a) => a.teleport("dock-0.chest")]];
    const staged = play(tide, { pace, acts, script: [walk(150, "a", homeX + 1.5, homeY)] }).until(200);
    expect(viewOfPlay(staged.play).objects.map(({ id }) => id)).toEqual(["home.ferry"]);
    expect(staged.player("a").area.name).toBe("home");
    expect(causes(staged)).toEqual([expect.stringContaining('There is no place "dock-0.chest".')]);
  });
});
