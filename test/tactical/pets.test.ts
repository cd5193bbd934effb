import { describe, expect, test } from "vitest";
import { HOME } from "../../src/sim/modules/tide/definitions.ts";
import { dockOf } from "../../src/sim/modules/tide/lands.ts";
import { host, named } from "../rules/builders.ts";
import { content } from "../support/content.ts";
import { field, stage, viewOfPlay } from "../support/scenario.ts";
import { arena, dummy, enemy, gap, line, petOf, place, player, targetOf, walk } from "./support.ts";

const owner = (x, y, more = {}) => player("a", x, y, { pet: "pet-melee", ...more });
const order = (tick, name, target) => line(tick, "a", "petOrder", { order: name, target });
const changes = (staged) => staged.all("petChanged").map(({ change }) => change);
const petHits = (staged) => staged.all("swingLanded", { attacker: "a.pet" });

describe("summoning", () => {
  test("a pet comes, shows its owner and orders to clients but no health, is swapped and goes", () => {
    const script = [
      line(1, "a", "summonPet", { pet: "pet-melee" }),
      line(5, "a", "summonPet", { pet: "pet-healer" }),
      line(9, "a", "dismissPet"),
    ];
    const staged = arena({ players: [player("a", 5, 5)], script }).until(5);
    const { pets, enemies, players } = viewOfPlay(staged.play);
    expect([pets, enemies]).toMatchObject([
      [{ type: "pet-healer", owner: players[0].id, stance: "defensive", order: "follow" }],
      [],
    ]);
    expect(Object.keys(pets[0]).filter((key) => /hp|threat|mode|target/i.test(key))).toEqual([]);
    expect(changes(staged.until(9))).toEqual(["summoned", "dismissed", "summoned", "dismissed"]);
    expect(staged.world.followers).toEqual([]);
  });

  test("what is no pet, an order with no pet, and an order to attack a player are refused", () => {
    const { world } = arena({ players: [player("a", 5, 5)] });
    const send = (command) =>
      named(host(world, world.tick + 1, { commands: [{ player: 2, ...command }] }), "refused");
    expect(send({ type: "summonPet", pet: "warden" })).toMatchObject([{ reason: "unknownPet" }]);
    expect(send({ type: "petOrder", order: "stay", target: 0 })).toMatchObject([{ reason: "noPet" }]);
    expect(send({ type: "summonPet", pet: "pet-melee" })).toEqual([]);
    expect(send({ type: "petOrder", order: "attack", target: 2 })).toMatchObject([
      { reason: "noSuchTarget" },
    ]);
  });

  test("summoning anew heals nothing", () => {
    const script = [line(2, "a", "dismissPet"), line(3, "a", "summonPet", { pet: "pet-melee" })];
    const staged = arena({ players: [owner(5, 5)], script });
    petOf(staged).hp = 30;
    expect(petOf(staged.until(3)).hp).toBe(30);
  });

  test.each([
    ["dismissed", "dismissPet", {}],
    ["swapped", "summonPet", { pet: "pet-melee" }],
  ])("a pet that is %s and summoned anew ends no cooldown", (_, action, fields) => {
    const script = [50, 100, 150, 200, 250].flatMap((tick) => [
      line(tick, "a", action, fields),
      line(tick + 1, "a", "summonPet", { pet: "pet-healer" }),
    ]);
    const players = [owner(5, 5, { pet: "pet-healer", hp: 1 })];
    const staged = arena({ players, script }).until(400);
    const [first, second] = staged.ticksOf("castStarted", { ability: "soothe" });
    expect(second - first).toBeGreaterThanOrEqual(content.ai.abilities.soothe.cooldownMs / 20);
  });

  test("summoning anew does not shorten the pause between attacks", () => {
    const script = [40, 80, 120].flatMap((tick) => [
      line(tick, "a", "dismissPet"),
      line(tick + 1, "a", "summonPet", { pet: "pet-archer" }),
    ]);
    const players = [owner(5, 5, { pet: "pet-archer", stance: "aggressive" })];
    const staged = arena({ players, enemies: [dummy("d", 9, 5, "bulwark")], script }).until(160);
    const [first, second] = staged.ticksOf("castStarted");
    expect(second - first).toBeGreaterThanOrEqual(1.5 * 50);
  });

  test("a flat enemy kills a pet, which can be summoned again after 20 s and no sooner", () => {
    const set = { "enemies.pet-melee.hp": 1 };
    const file = {
      set,
      players: [owner(10, 10, { stance: "passive" })],
      enemies: [enemy("r", "rusher", 8, 10)],
    };
    const [{ tick, ...hit }] = arena(file).until(60).all("damageAbsorbed", { victim: "a.pet" });
    expect(hit).toMatchObject({ downed: false, dead: true });
    const script = [999, 1000].map((wait) => line(tick + wait, "a", "summonPet", { pet: "pet-melee" }));
    const staged = arena({ ...file, script }).until(tick + 1000);
    expect(staged.all("refused")).toMatchObject([{ tick: tick + 999, reason: "petNotReady" }]);
    expect(changes(staged)).toEqual(["summoned", "died", "summoned"]);
  });

  test("a pet is no living ally: its owner, alone, dies, and it goes home with them", () => {
    const staged = arena({
      players: [owner(10, 10, { hp: 1, stance: "passive" })],
      enemies: [enemy("r", "rusher", 11, 10)],
    }).until(60);
    expect(staged.all("damageAbsorbed", { victim: "a" })).toMatchObject([{ dead: true }]);
    expect(dockOf(petOf(staged))).toBe(HOME);
  });

  test("a pet goes with its owner's body, and is back when they are", () => {
    const staged = arena({
      players: [owner(5, 5)],
      script: [line(1, "a", "leave"), line(200, "a", "rejoin")],
    });
    expect(staged.until(199).world.followers).toEqual([]);
    expect(staged.until(200).world.followers).toHaveLength(1);
  });
});

describe("following", () => {
  test("it keeps up through doorways and round props, with no teleport", () => {
    const map = [
      "......#......#......",
      "..##..#......#..#...",
      "..##.....##..#..#...",
      "......#..##.....#...",
      "......#......#......",
    ];
    const way = [
      [5, 0.5],
      [5.2, 2.5],
      [7.8, 2.5],
      [8, 4.5],
      [12, 4.5],
      [12.2, 3.5],
      [15, 3.5],
      [15, 0.5],
      [18, 0.5],
      [18, 4],
    ];
    const script = way.map(([x, y], i) => walk(1 + i * 42, "a", x, y));
    const staged = arena({ map, players: [owner(1.5, 0.5)], script });
    let furthest = 0;
    staged.until(500, () => {
      furthest = Math.max(furthest, gap(petOf(staged), staged.player("a")));
    });
    expect(staged.player("a")).toMatchObject({ x: 18, y: 4 });
    expect(furthest).toBeLessThan(3);
    expect(gap(petOf(staged), staged.player("a"))).toBeLessThanOrEqual(1.2);
    expect([changes(staged), staged.all("enemyStuck")]).toEqual([["summoned"], []]);
  });

  test("it sets off beyond 1.2, and stops at 0.8", () => {
    const staged = arena({
      players: [owner(10, 10)],
      script: [walk(1, "a", 10.375, 10), walk(50, "a", 10.5, 10)],
    });
    expect(petOf(staged.until(49)).x).toBeCloseTo(9.2);
    expect(petOf(staged.until(99)).x).toBeCloseTo(10.5 - 0.8, 1);
  });

  test("left more than 16 behind, it teleports", () => {
    const staged = arena({ players: [owner(2, 2)], script: [place(1, "a", 25, 2)] }).until(6);
    expect(gap(petOf(staged), staged.player("a"))).toBeLessThan(1);
  });

  test("wedged 5 from its owner, it teleports after 4 s", () => {
    const staged = arena({
      map: [".....####......"],
      players: [owner(4.5, 0.5)],
      script: [place(1, "a", 9.5, 0.5)],
    }).until(300);
    const [tick] = staged.ticksOf("petChanged", { change: "teleported" });
    expect(tick).toBeGreaterThan(200);
    expect(tick).toBeLessThan(230);
    expect(petOf(staged).x).toBeGreaterThan(9);
  });

  test("told to stay, it holds its spot however far its owner goes, until it is told to follow", () => {
    const staged = arena({
      players: [owner(2, 2)],
      script: [order(1, "stay"), walk(2, "a", 25, 2), order(400, "follow")],
    });
    expect(petOf(staged.until(399)).x).toBeCloseTo(1.2);
    expect(gap(petOf(staged.until(450)), staged.player("a"))).toBeLessThan(1.2);
  });
});

describe("stances and orders", () => {
  const fought = (stance, foe) =>
    petHits(arena({ players: [owner(10, 10, { stance })], enemies: [foe] }).until(250)).length > 0;
  const bystander = dummy("e", 14, 10, "bulwark");
  const assailant = enemy("e", "spacer", 15, 10);

  test.each([
    ["passive", false, false],
    ["defensive", false, true],
    ["aggressive", true, true],
  ])("a %s pet: hunts %s, answers an attack %s", (stance, hunts, answers) => {
    expect([fought(stance, bystander), fought(stance, assailant)]).toEqual([hunts, answers]);
  });

  test("an order to attack holds in any stance, until the target dies", () => {
    const staged = arena({
      players: [owner(10, 10, { stance: "passive" })],
      enemies: [{ ...bystander, hp: 15 }],
      script: [order(1, "attack", "e")],
    });
    expect(petHits(staged.until(300)).map(({ lethal }) => lethal)).toEqual([false, true]);
    expect([staged.player("a").client.order, petOf(staged).ai.mode]).toEqual(["follow", "follow"]);
  });

  test.each([order(100, "follow"), line(100, "a", "petStance", { stance: "passive" })])(
    "$do calls it off",
    (call) => {
      const staged = arena({
        players: [owner(10, 10)],
        enemies: [bystander],
        script: [order(1, "attack", "e"), call],
      }).until(400);
      expect(petHits(staged)).toHaveLength(1);
    },
  );

  test("it breaks off once it is 12 from its owner", () => {
    const script = [order(1, "attack", "e"), place(100, "a", 1.5, 10), place(300, "a", 0.5, 4)];
    const staged = arena({ players: [owner(10, 10)], enemies: [bystander], script });
    expect(petOf(staged.until(299)).ai.mode).toBe("aggro");
    expect(petOf(staged.until(340)).ai.mode).toBe("follow");
  });

  test.each(["rusher", "melee"])("a %s sees a pet, and hurts it", (type) => {
    const script = [order(1, "stay"), place(2, "a", 10, 22)];
    const staged = arena({
      players: [owner(10, 10, { stance: "passive" })],
      enemies: [enemy("e", type, 5, 10)],
      script,
    }).until(150);
    expect([targetOf(staged, "e"), petOf(staged).hp < 90]).toEqual(["a.pet", true]);
  });
});

describe("crossing", () => {
  const [dock] = content.home.docks;

  test("it crosses with its owner, even when told to stay", () => {
    const players = [{ id: "a", at: dock.depositPoint, dock: null, pet: "pet-melee" }];
    const staged = stage({
      players,
      enemies: [],
      script: [order(1, "stay"), walk(2, "a", ...dock.at)],
    }).until(60);
    expect([dockOf(staged.player("a")), dockOf(petOf(staged)), petOf(staged).ai.mode]).toEqual([
      0,
      0,
      "follow",
    ]);
    expect(gap(petOf(staged), staged.player("a"))).toBeLessThan(1.2);
  });

  test("the tide carries it home in mid-fight, where it heals", () => {
    const pace = { windowSecs: 2, absentSecs: 1, graceSecs: 0, preloadSecs: 0 };
    const players = [owner(5.5, 32.5, { stance: "aggressive" })];
    const staged = stage({ pace, players, enemies: [dummy("e", 7.5, 32.5, "bulwark")] }).until(99);
    expect(petOf(staged).ai.mode).toBe("aggro");
    petOf(staged).hp = 5;
    expect(petOf(staged.until(100))).toMatchObject({ hp: 90, ai: { mode: "follow" }, phase: "idle" });
    expect(dockOf(petOf(staged))).toBe(HOME);
  });

  test("a scenario names only real pets", () => {
    expect(() => stage({ map: field(4), players: [player("a", 1, 1, { pet: "pet-mele" })] })).toThrow(
      /Did you mean "pet-melee"/,
    );
  });
});
