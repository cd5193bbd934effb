import { describe, expect, test } from "vitest";
import { kill } from "../../src/sim/combat/death.ts";
import {
  angleAt,
  arena,
  blackboardOf,
  castsOf,
  damage,
  dummy,
  enemy,
  gap,
  modesOf,
  npc,
  POKE,
  player,
  strike,
  targetOf,
} from "./support.ts";

const CENTRE = { x: 15, y: 15 };
const pairs = (bodies) => bodies.flatMap((a, i) => bodies.slice(i + 1).map((b) => [a, b]));
const around = (enemies, more = {}) => arena({ players: [player("a", 15, 15)], enemies, ...more });
const column = (count, type, more) =>
  Array.from({ length: count }, (_, i) => enemy(`n${i}`, type, 18 + (i % 3), 13 + Math.floor(i / 3), more));
/** The player faces east. */
const offFront = (body) => angleAt(CENTRE, body, { x: 16, y: 15 });

describe("spacing", () => {
  test.each([
    [3, 100],
    [6, 45],
  ])("%d melee from one side form a ring, %d° or more apart, and all strike", (count, degrees) => {
    const staged = around(column(count, "melee")).until(600);
    const { enemies } = staged.world;
    expect(Math.min(...pairs(enemies).map(([a, b]) => angleAt(CENTRE, a, b)))).toBeGreaterThan(degrees);
    expect(Math.max(...enemies.map((body) => gap(body, CENTRE)))).toBeLessThan(1.4);
    expect(new Set(staged.all("damageAbsorbed").map(({ attacker }) => attacker)).size).toBe(count);
  });

  test("those who do not fit form a second rank, and move up when a place falls free", () => {
    const staged = around(column(8, "melee")).until(600);
    const slots = () =>
      staged.world.enemies.filter(({ hp }) => hp > 0).map(({ blackboard }) => blackboard.slot);
    expect(new Set(slots()).size).toBe(8);
    expect(slots().filter((slot) => slot >= 6)).toHaveLength(2);
    kill(
      staged.world,
      staged.world.enemies.find(({ blackboard }) => blackboard.slot === 0),
    );
    staged.until(700);
    expect(slots().filter((slot) => slot >= 6)).toHaveLength(1);
  });

  describe("at a preferred distance", () => {
    const keeping = (preferredDistance, type) =>
      npc(
        { [`${type}-jab`]: { range: preferredDistance + 0.3, onHit: [damage(1)] } },
        { attack: { preferredDistance } },
        { radius: 0.5 },
        type,
      );
    const set = { ...keeping(2, "near"), ...keeping(6, "far") };
    const settled = (enemies, type) =>
      around(enemies, { set })
        .until(1500)
        .end()
        .enemies.filter((body) => body.type === type);

    test.each([
      ["alone", []],
      ["beside others who keep further off", [enemy("f0", "far", 9, 15), enemy("f1", "far", 9, 16)]],
    ])("nine of radius 0.5 stand 2 from their target and 40° apart, %s", (_, others) => {
      const ring = settled([...column(9, "near"), ...others], "near");
      expect(ring.map((body) => gap(body, CENTRE))).toEqual(Array(9).fill(expect.closeTo(2, 1)));
      expect(Math.min(...pairs(ring).map(([a, b]) => angleAt(CENTRE, a, b)))).toBeCloseTo(40, 0);
    });

    test("the tenth stands at 3.35", () => {
      const gaps = settled(column(10, "near"), "near").map((body) => gap(body, CENTRE));
      expect(gaps.sort()).toEqual([...Array(9).fill(expect.closeTo(2, 1)), expect.closeTo(3.35, 1)]);
    });

    test("those who start in range, and so never close, take slots too", () => {
      const ring = settled(column(3, "far"), "far");
      expect(ring.map((body) => gap(body, CENTRE))).toEqual(Array(3).fill(expect.closeTo(6, 1)));
      expect(Math.min(...pairs(ring).map(([a, b]) => angleAt(CENTRE, a, b)))).toBeGreaterThan(29);
    });
  });

  test("a lone attacker takes the nearest point", () => {
    const staged = around([enemy("n", "melee", 18, 18)]).until(300);
    expect(angleAt(CENTRE, staged.enemy("n"), { x: 18, y: 18 })).toBeCloseTo(0);
    expect(blackboardOf(staged, "n").slot).toBeNull();
  });

  test("a crowd reaches a player at the end of a corridor, where there is no room for a ring", () => {
    const enemies = [3.5, 4.5, 5.5].map((x, i) => enemy(`n${i}`, "melee", x, 0.5));
    const staged = arena({ map: ["........"], players: [player("a", 0.5, 0.5)], enemies }).until(400);
    expect(staged.all("damageAbsorbed").length).toBeGreaterThanOrEqual(3);
  });

  test("an archer fires while it backs away", () => {
    const staged = around([enemy("n", "archer", 16.5, 15)]).until(30);
    expect([staged.enemy("n").phase, staged.enemy("n").x > 17.5]).toEqual(["telegraph", true]);
  });
});

describe("manoeuvres", () => {
  const ARC = { cut: { range: 1.3, onHit: [damage(1)] } };

  test.each(["orbit", "flank", "retreat"])(
    "a %s moves the NPC, keeps its target, and ends in time",
    (mode) => {
      const set = npc(ARC, { attack: { varietyStates: [mode], movementVarietyChance: 1 } });
      const staged = around([enemy("n", "npc", 16, 15)], { set });
      let furthest = 0;
      staged.until(260, () => {
        furthest = Math.max(furthest, gap(staged.enemy("n"), { x: 16, y: 15 }));
      });
      const [, start, end] = staged.all("enemyMode");
      expect([start, end]).toMatchObject([
        { mode, target: "a" },
        { mode: "aggro", target: "a" },
      ]);
      expect(end.tick - start.tick).toBeLessThanOrEqual(150);
      expect(furthest).toBeGreaterThan(1.4);
      expect(castsOf(staged, "n").length).toBeGreaterThan(1);
    },
  );

  test("a cornered archer stands and shoots", () => {
    const staged = arena({
      map: ["...."],
      players: [player("a", 1, 0.5)],
      enemies: [enemy("n", "archer", 0.4, 0.5)],
    });
    expect(staged.until(200).all("damageAbsorbed")).not.toEqual([]);
  });

  test.each([
    [{ style: "pathetic" }, 500, true],
    [{ style: "pathetic" }, 501, false],
    [{ style: "balanced" }, 1, false],
    [{ style: "aggressive", retreatHealthThreshold: 0.1 }, 100, true],
    [{ style: "defensive", retreatHealthThreshold: 0.3 }, 300, true],
    [{ style: "cautious", retreatHealthThreshold: 0.4 }, 400, true],
    [{ style: "berserker", retreatHealthThreshold: 0.9 }, 1, false],
    [{ style: "determined", retreatHealthThreshold: 0.9 }, 1, false],
    [{ style: "rampaging", retreatHealthThreshold: 0.9 }, 1, false],
  ])("whether %j flees at %d of 1000 HP: %s", (personality, hp, flees) => {
    const set = { ...npc(POKE, { personality: "p" }), "ai.personalities.p": personality };
    expect(modesOf(around([enemy("n", "npc", 16, 15, { hp })], { set }).until(6), "n").includes("flee")).toBe(
      flees,
    );
  });
});

describe("roles", () => {
  const healed = (allies) =>
    around([enemy("h", "healer", 21, 15), ...allies])
      .until(80)
      .all("healed")
      .map(({ subject }) => subject);

  test("a healer heals the worst hurt below 75 % within its radius, flat or not", () => {
    const ally = (id, x, hp) => ({ ...dummy(id, x, 18, "bulwark"), hp });
    expect(healed([ally("grazed", 21, 105), ally("far", 29.5, 1)])).toEqual([]);
    expect(healed([ally("hurt", 21, 104), ally("worse", 23, 50)])).toEqual(["worse"]);
  });

  test("a healer takes up any heal that it is given, and one that is named for it", () => {
    const enemies = [enemy("n", "npc", 21, 15), { ...dummy("d", 22, 15, "bulwark"), hp: 5 }];
    const casts = (abilities, healer) =>
      castsOf(around(enemies, { set: npc(abilities, { healer }) }).until(6), "n");
    expect(casts({ ...POKE, salve: { onHit: [{ do: "buff", effect: "renewed" }] } }, {})).toEqual(["salve"]);
    const odd = { shape: "self", scripted: true, onHit: [{ do: "buff", effect: "braced" }] };
    expect(casts({ ...POKE, odd }, { healAbilities: ["odd"] })).toEqual(["odd"]);
  });

  test("a healer walks into range of its patient", () => {
    const set = npc({ touch: { range: 1.5, onHit: [{ do: "heal", amount: 9 }] } }, { healer: {} });
    const staged = around([enemy("n", "npc", 21, 15), { ...dummy("d", 27, 20, "bulwark"), hp: 5 }], { set });
    expect(staged.until(150).enemy("d").hp).toBe(14);
  });

  test("a defender stands its block distance from its ward, on the line to the foe", () => {
    const staged = around([enemy("d", "defender", 19, 12), dummy("ward", 22, 15, "archer")]).until(200);
    expect(staged.enemy("d")).toMatchObject({ x: expect.closeTo(21, 0.7), y: expect.closeTo(15, 0.7) });
  });

  test("a defender taunts before anything that it would score higher", () => {
    const abilities = {
      heavy: { cooldownMs: 600_000, onHit: [damage(9)] },
      jeer: { onHit: [{ do: "taunt" }] },
    };
    const first = (ai) =>
      castsOf(around([enemy("n", "npc", 16, 15)], { set: npc(abilities, ai) }).until(6), "n");
    expect([first({}), first({ defender: {} })]).toEqual([["heavy"], ["jeer"]]);
  });

  test("a rogue opens 105° or more from where its target faces", () => {
    const staged = around([enemy("n", "rogue", 19, 15)]);
    while (castsOf(staged, "n").length === 0) staged.until(staged.world.tick + 1);
    expect(offFront(staged.enemy("n"))).toBeGreaterThanOrEqual(105);
  });

  test("a rogue that cannot get round attacks after 3 s", () => {
    const staged = around([enemy("n", "rogue", 16, 15)], { set: { "enemies.rogue.moveSpeed": 0.1 } }).until(
      200,
    );
    expect(staged.ticksOf("castStarted")[0] - staged.ticksOf("enemyMode", { mode: "flank" })[0]).toBe(150);
  });
});

describe("packs", () => {
  const pack = (tactic, enemies, more = {}) =>
    around(enemies, { ...more, set: { "ai.packs.p": { tactic }, ...more.set } });
  const MEMBER = { pack: "p" };

  test("all come when one is struck, even dead", () => {
    const enemies = [
      { ...dummy("bait", 16, 15, "melee"), hp: 1, ...MEMBER },
      enemy("mate", "melee", 25, 15, MEMBER),
      enemy("stranger", "melee", 15, 25),
    ];
    const staged = pack("surround", enemies, { script: [strike(1)] }).until(20);
    expect([targetOf(staged, "mate"), targetOf(staged, "stranger")]).toEqual(["a", undefined]);
  });

  test("surround spreads them evenly", () => {
    const { enemies } = pack("surround", column(4, "melee", MEMBER)).until(400).world;
    const angles = pairs(enemies).map(([a, b]) => Math.round(angleAt(CENTRE, a, b) / 30) * 30);
    expect(angles.sort((a, b) => a - b)).toEqual([90, 90, 90, 90, 180, 180]);
  });

  test("flank keeps the tank in front, and sends the others behind", () => {
    const staged = pack("flank", [
      ...column(2, "melee", MEMBER),
      enemy("tank", "melee", 15, 11, { ...MEMBER, role: "tank" }),
    ]).until(400);
    expect(offFront(staged.enemy("tank"))).toBeLessThan(15);
    expect(Math.min(offFront(staged.enemy("n0")), offFront(staged.enemy("n1")))).toBeGreaterThan(105);
  });

  test("focus fire takes the tank's target, over a nearer one", () => {
    const players = [player("a", 10, 15), player("b", 20, 15)];
    const enemies = [
      enemy("n", "melee", 19, 15, MEMBER),
      enemy("tank", "melee", 11, 15, { ...MEMBER, role: "tank" }),
    ];
    const under = (tactic) => targetOf(pack(tactic, enemies, { players }).until(120), "n");
    expect([under("surround"), under("focusFire")]).toEqual(["b", "a"]);
  });

  test("kite circles the target at a distance, firing", () => {
    const set = {
      "ai.archetypes.archer.attack": { preferredDistance: 6, minComfortDistance: 2, attackCooldown: 3 },
    };
    const staged = pack("kite", column(2, "archer", MEMBER), { set }).until(600);
    const from = { ...staged.enemy("n0") };
    const gaps = [];
    staged.until(900, () => gaps.push(gap(staged.enemy("n0"), CENTRE)));
    expect(angleAt(CENTRE, from, staged.enemy("n0"))).toBeGreaterThan(80);
    expect(Math.min(...gaps)).toBeGreaterThan(5);
    expect(staged.ticksOf("castStarted", { enemy: "n0" }).at(-1)).toBeGreaterThan(700);
  });
});
