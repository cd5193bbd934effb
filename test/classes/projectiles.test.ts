import { describe, expect, test } from "vitest";
import { flyProjectiles, prepareFlight } from "../../src/sim/combat/projectiles.ts";
import { MAX_PROJECTILES } from "../../src/sim/core/projectile.ts";
import { dummy, EAST, enemy, player, WEST } from "../rules/builders.ts";
import { content as tideGame } from "../support/content.ts";
import { bolt, damage, fight, heroGame, STONE, yardWith } from "./support.ts";

const SPEEDS = { slow: 5, fast: 10_000 };
const bolts = (more) =>
  Object.fromEntries(Object.entries(SPEEDS).map(([id, speed]) => [id, bolt({ speed, ...more })]));

describe.each(Object.keys(SPEEDS))("a %s projectile", (id) => {
  const hitsPast = (yard, foe, aim = EAST, more = {}, files = {}) => {
    const f = fight(heroGame(bolts(more), { yard, ...files }), { enemies: [foe] });
    expect(f.cast(id, { aim }).wait(90).inFlight()).toEqual([]);
    return f.hitsOn(f.e).length;
  };

  test.each([
    ["#", 0],
    ["T", 0],
    ["~", 1],
  ])("meets %s, even in a game whose walls stop nothing else, and hits %i beyond it", (cell, hits) => {
    const yard = yardWith(cell, [8, 9], [8, 10]);
    expect(hitsPast(yard, dummy("e", 11, 10), EAST, {}, { combat: { wallsStopAttacks: false } })).toBe(hits);
  });

  test("does not slip between two walls that meet at a corner", () => {
    expect(hitsPast(yardWith("#", [6, 12], [7, 11]), dummy("e", 9, 14), [1, 1])).toBe(0);
  });

  test("does not reach through a wall with its edge, but does once it is past the corner", () => {
    const wide = { radius: 2 };
    expect(hitsPast(yardWith("#", [8, 9], [8, 10]), dummy("e", 9.5, 10), EAST, wide)).toBe(0);
    expect(hitsPast(yardWith("#", [8, 11]), dummy("e", 9.4, 11.9), EAST, wide)).toBe(1);
  });

  test("reaches as far as its range and the two radii", () => {
    expect([13.49, 13.51].map((x) => hitsPast({}, dummy("e", x, 10)))).toEqual([1, 0]);
  });

  test("pierces the nearest first, and each once", () => {
    const enemies = [dummy("c", 10, 10), dummy("d", 11, 10), dummy("n", 7, 10), dummy("m", 8, 10.4)];
    const f = fight(heroGame(bolts({ pierce: 2 })), { enemies })
      .cast(id)
      .wait(90);
    expect(f.all("swingLanded").map(({ victim }) => victim)).toEqual([f.n.id, f.m.id, f.c.id]);
  });
});

test("a door that shuts ahead of a projectile stops it, and one that opens lets it by", () => {
  const hits = [true, false].map((open) => {
    const yard = { objects: { gate: { kind: "door", rect: [9, 0, 1, 20], open } } };
    const f = fight(heroGame({ bolt: bolt() }, { yard }), { enemies: [dummy("e", 11, 10)] })
      .cast("bolt")
      .wait(15);
    return f
      .act((world) => world.door("yard.gate")[open ? "close" : "open"]())
      .wait(30)
      .hitsOn(f.e);
  });
  expect(hits).toEqual([[], [10]]);
});

test("a volley wears its weapon once, however many of its projectiles hit", () => {
  const f = fight(heroGame({ volley: bolt({ count: 3, spread: 90, pierce: 1 }) }), {
    players: [player("a", 5, 10, { weapon: "maul" })],
    enemies: [dummy("l", 7, 8), dummy("m", 9, 10), dummy("n", 10, 10), dummy("r", 9, 14)],
  });
  expect([f.cast("volley").wait(50).all("swingLanded").length, f.a.client.kit.weapon.durability]).toEqual([
    4, 39,
  ]);
});

describe("a projectile whose owner", () => {
  const onHit = [damage(10), damage(2, { when: { targetHealthBelow: 1 } }), { do: "knockback", distance: 1 }];
  const content = heroGame({ bolt: bolt({ speed: 1, onHit }) }, { classes: { monk: {} } });

  test.each([
    ["is still there", (f) => f],
    ["has put their weapon away", (f) => f.send({ type: "unequip", gear: "weapon" })],
    ["has changed class", (f) => f.act((_, a) => a.setClass("monk"))],
    ["is downed", (f) => f.act((_, a) => a.damage(100))],
    ["has changed area", (f) => f.act((_, a) => a.teleport({ area: "cellar", x: 5, y: 5 }))],
    ["has left", (f) => f.send({ type: "leave" })],
    ["has been forgotten", (f) => f.send({ type: "forget" })],
  ])("%s hits as hard as it was fired, and has the credit", (_, happen) => {
    const f = fight(content, {
      players: [player("a", 5, 10, { weapon: "maul" }), player("b", 30, 3)],
      enemies: [dummy("e", 9, 10, "thinker")],
    });
    happen(
      f
        .act((_, a) => a.applyEffect("strong"))
        .cast("bolt")
        .wait(10),
    ).wait(200);
    // The weapon and the effect each add a half.
    expect(f.all("swingLanded")).toMatchObject([23, 5].map((dealt) => ({ attacker: f.a.id, damage: dealt })));
    expect(f.e.x).toBeCloseTo(11);
  });

  test("is an enemy that has died and gone still hurts", () => {
    const slinger = { hp: 10, moveSpeed: 0, attacks: [{ ...STONE, speed: 1 }] };
    const f = fight(heroGame({}, { enemies: { slinger } }), { enemies: [enemy("e", "slinger", 9, 10)] });
    f.wait(25).act((world) => world.enemies[0].despawn());
    expect([f.world.enemies, f.wait(200).hitsOn(f.a)]).toEqual([[], [10]]);
  });
});

describe("a hostile projectile", () => {
  const slinger = { hp: 100, moveSpeed: 0, attacks: [{ ...STONE, radius: 0 }] };
  const content = heroGame({}, { enemies: { slinger } });
  // It is fired on tick 21, and touches the player on tick 40.
  const shotAt = (more = []) =>
    fight(content, {
      players: [player("a", 5, 10), player("b", 2, 10)],
      enemies: [enemy("e", "slinger", 9, 10), ...more],
    });

  test("passes its owner's allies, and hits the first player on its way", () => {
    const f = shotAt([dummy("friend", 7, 10)]).wait(70);
    expect([f.all("damageAbsorbed"), f.friend.hp]).toMatchObject([[{ victim: f.a.id, tick: 40 }], 1000]);
  });

  test.each([
    [29, "a"],
    [30, "b"],
    [39, "b"],
    [40, "a"],
  ])("with a dash on tick %i hits %s: one that is avoided flies on, and does not come back", (tick, who) => {
    const f = shotAt().wait(tick - 1);
    f.send({ type: "dash", aim: WEST }).wait(40);
    expect(f.all("damageAbsorbed").map(({ victim }) => victim)).toEqual([f[who].id]);
  });

  test("hits a player who runs through it between two reports", () => {
    const f = shotAt().wait(34).move(7, 10);
    expect([f.a.x, f.hitsOn(f.a)]).toEqual([7, [10]]);
  });

  test("does not hit one who is teleported past it", () => {
    const f = shotAt()
      .wait(34)
      .act((_, a) => a.teleport({ area: "yard", x: 7, y: 10 }));
    expect(f.wait(30).hitsOn(f.a)).toEqual([]);
  });
});

describe("projectiles end", () => {
  const slow = bolt({ speed: 0.1, pierce: 5 });

  test.each([
    ["when their area empties", (f) => f.act((_, a) => a.teleport({ area: "cellar", x: 5, y: 5 })).wait(1)],
    ["when the run is reset", (f) => f.act((world) => world.resetRun())],
  ])("%s", (_, happen) => {
    const f = fight(heroGame({ slow })).cast("slow").wait(10);
    expect([f.inFlight().length, happen(f).inFlight()]).toEqual([1, []]);
  });

  test("when their land leaves, and its next guards are not taken for the summons that stood on it", () => {
    const content = structuredClone(tideGame);
    content.ai.abilities.slow = {
      ...heroGame({ slow }).ai.abilities.slow,
      onFire: [{ do: "summon", type: "rusher", count: 1, max: 1, to: "target" }],
    };
    content.classes = heroGame({ slow }).classes;
    const f = fight(content, {
      pace: { windowSecs: 1, absentSecs: 0, graceSecs: 0, preloadSecs: 0 },
      players: [{ id: "a", class: "hero" }],
    });
    const guard = f.world.enemies.find(({ area }) => area.name === "dock-0");
    f.act((_, a) => a.teleport({ area: "dock-0", x: guard.x, y: guard.y }))
      .cast("slow")
      .wait(10);
    expect([f.inFlight().length, f.a.client.summons.length]).toEqual([1, 1]);
    f.wait(50);
    expect([f.all("landGone").length > 0, f.inFlight(), f.a.client.summons]).toEqual([true, [], []]);
  });

  test("oldest first, to make room at the limit", () => {
    const hail = bolt({
      speed: 0.1,
      range: 1,
      count: 64,
      spread: 360,
      castMs: 0,
      recoveryMs: 0,
      cooldownMs: 200,
    });
    const players = ["a", "b", "c"].map((id, i) => player(id, 5 + 5 * i, 10));
    const f = fight(heroGame({ hail }), { players });
    for (let round = 0; round < 22; round++) for (const { id } of players) f.cast("hail", {}, id).wait(3);
    const fired = 22 * 3 * 64;
    const ids = Array.from({ length: MAX_PROJECTILES }, (_, i) => fired - MAX_PROJECTILES + 1 + i);
    expect(f.inFlight().map(({ id }) => id)).toEqual(ids);
  });
});

test.each(Object.keys(SPEEDS))("a %s projectile looks only at the bodies beside its line", (id) => {
  const crowd = Array.from({ length: 200 }, (_, i) => dummy(`e${i}`, 1 + (i % 38), 14 + Math.floor(i / 38)));
  const f = fight(heroGame(bolts({ range: 30 })), { enemies: [dummy("e", 7, 10.52), ...crowd] });
  const looked = new Set();
  const { spatialHash } = f.world;
  f.cast(id).wait(5);
  // A body is only ever reached through its slot.
  spatialHash.items = new Proxy(spatialHash.items, {
    get(items, slot) {
      looked.add(items[slot].id);
      return items[slot];
    },
  });
  for (let i = 0; i < 30; i++) {
    f.world.tick++;
    prepareFlight(f.world);
    flyProjectiles(f.world);
  }
  expect([...looked]).toEqual([f.e.id]);
});

describe("brains", () => {
  const shooter = { hp: 100, moveSpeed: 0 };
  const game = (yard, moveSpeed = 0) =>
    heroGame(
      {},
      {
        yard,
        combat: { wallsStopAttacks: false },
        npcAbilities: { lance: bolt({ castMs: 400, cooldownMs: 60_000, range: 12 }) },
        enemies: {
          flat: { ...shooter, attacks: [{ ...STONE, range: 12 }] },
          tactical: {
            ...shooter,
            moveSpeed,
            brain: "tactical",
            abilities: ["lance"],
            ai: { attack: { preferredDistance: 6 } },
          },
        },
        "enemy-ai": { aggroRadius: 10 },
      },
    );

  test.each(["flat", "tactical"])(
    "a %s one shoots over water, and at a wall not until it has a line",
    (type) => {
      const behind = (cell) =>
        fight(game(yardWith(cell, [7, 9], [7, 10])), { enemies: [enemy("e", type, 10, 10)] }).wait(70);
      const [water, rock] = [behind("~"), behind("#")];
      expect([water.hitsOn(water.a), rock.e.ai.target, rock.all("enemyPhase")]).toEqual([
        [10],
        rock.a.id,
        [],
      ]);
      expect(rock.move(5, 12).move(6, 14).wait(70).hitsOn(rock.a)).toEqual([10]);
    },
  );

  test("a tactical healer shoots its heal at an ally, though it is worse hurt itself", () => {
    const medic = { ...shooter, brain: "tactical", abilities: ["salve"], ai: { healer: {} } };
    const salve = bolt({ onHit: [{ do: "heal", amount: 30 }], cooldownMs: 60_000 });
    const f = fight(heroGame({}, { enemies: { medic }, npcAbilities: { salve } }), {
      enemies: [enemy("e", "medic", 18, 10, { hp: 10 }), { ...dummy("friend", 18, 13), hp: 200 }],
    });
    expect([f.wait(60).friend.hp, f.e.hp]).toEqual([230, 10]);
  });

  test("a tactical one walks round a wall for its shot", () => {
    const f = fight(game(yardWith("#", [7, 9], [7, 10]), 3), { enemies: [enemy("e", "tactical", 10, 10)] });
    expect(f.wait(200).hitsOn(f.a)).toEqual([10]);
  });

  test.each([
    [0, 1],
    [0, -1],
    [0.6, 0.8],
    [-0.6, -0.8],
  ])("a tactical one hits a player who walks toward [%d, %d], and a flat one misses", (dx, dy) => {
    const hits = ["tactical", "flat"].map((type) => {
      const f = fight(game(), { players: [player("a", 12, 10)], enemies: [enemy("e", type, 18, 10)] });
      // A client reports on every third tick.
      for (let i = 1; i <= 30; i++) f.wait(2).move(12 + dx * i * 0.24, 10 + dy * i * 0.24);
      expect(f.world.projectileCount).toBe(1);
      return f.hitsOn(f.a);
    });
    expect(hits).toEqual([[10], []]);
  });
});
