import { describe, expect, test } from "vitest";
import { fly, PILOTS } from "../../src/bots/index.ts";
import { compileRules } from "../../src/content/rules.ts";
import { restorePlay, savePlay, stepPlay } from "../../src/scenario/runner.ts";
import { distance } from "../../src/sim/math/vector.ts";
import { hashWorld } from "../../src/sim/snapshot.ts";
import { onFakeClock } from "../client/support.ts";
import { field } from "../support/scenario.ts";
import { arena, arenaContent, foe, isWonBy } from "./arena.ts";

const casts = (fight, ability) => fight.all("abilityCast", { player: "a", ability });
const dealt = (fight) => fight.all("swingLanded", { attacker: "a" }).map(({ damage }) => damage);
const hitsOn = (fight, victim) => fight.all("damageAbsorbed", { victim }).length;
/** The open field, with that column of cells in its middle rows. */
const withColumn = (cell, from, to) =>
  field(30, 20).map((row, y) => (y < from || y > to ? row : row.slice(0, 10) + cell + row.slice(11)));

describe("a bot that attacks", () => {
  test.each([0, 140])(
    "wins from range at %i ms, although it has a swing, and is never touched",
    (latencyMs) => {
      let nearest = Infinity;
      const fight = arena(["arrow"], {
        traits: { swing: true },
        bot: { latencyMs },
        enemies: [foe("brute")],
      });
      fight.until(400, ({ player, enemy }) => {
        if (enemy("brute")?.hp > 0) nearest = Math.min(nearest, distance(player("a"), enemy("brute")));
      });
      expect(dealt(fight)).toEqual(Array(10).fill(12));
      // A blow or a swing reaches 1.5 u at most.
      expect(nearest).toBeGreaterThan(2);
      expect(hitsOn(fight, "a")).toBe(0);
    },
  );

  test("keeps its range from a foe that never gives up, rather than back into a corner", () => {
    const fight = arena(["arrow"], { traits: { dash: false }, enemies: [foe("ogre")] }).until(1000);
    expect(hitsOn(fight, "a")).toBe(0);
    expect(dealt(fight).length).toBeGreaterThan(30);
  });

  test.each(["bow", "pair", "bolt", "spark", "bomb", "smite", "cleave", "quake", "rush", "venom", "call"])(
    "wins with %s alone, with no swing and no dash, and the host refuses nothing",
    (ability) => {
      const fight = arena([ability], {
        traits: { dash: false },
        bot: { latencyMs: 100 },
        enemies: [foe("brute")],
      });
      expect(isWonBy(fight, 1000)).toBe(true);
      expect(fight.all("refused")).toEqual([]);
    },
  );

  test("shoots at nothing behind a wall, and walks round it for a clear line", () => {
    const enemies = [foe("brute", [12.5, 10.5], { dummy: true })];
    const fight = arena(["arrow"], { rows: withColumn("#", 5, 15), enemies });
    expect(isWonBy(fight, 600)).toBe(true);
    // One more may be in flight as the tenth kills.
    expect(casts(fight, "arrow").length).toBeLessThanOrEqual(11);
  });

  test("goes to the bank to shoot a foe that it cannot walk to", () => {
    const enemies = [foe("brute", [17.5, 3.5], { dummy: true })];
    expect(isWonBy(arena(["arrow"], { rows: withColumn("~", 0, 19), enemies }), 500)).toBe(true);
  });

  test("leads a foe that runs across its line", () => {
    // In an arrow's flight of 7 u the runner goes 2 u, which is four times what would still be a hit.
    const fight = arena(["arrow"], {
      traits: { moveSpeed: 0.1 },
      bot: { latencyMs: 100 },
      enemies: [foe("runner", [12.5, 0.5])],
      script: [{ tick: 1, who: "runner", do: "moveTo", to: [12.5, 19.5] }],
    }).until(230);
    expect(casts(fight, "arrow").length).toBeGreaterThanOrEqual(5);
    expect(dealt(fight).length).toBeGreaterThanOrEqual(casts(fight, "arrow").length - 1);
  });

  test("holds a charge in full, and lets it go", () => {
    const fight = arena(["bow"], { enemies: [foe("brute", undefined, { dummy: true })] }).until(400);
    expect(dealt(fight)).toEqual([30, 30, 30, 30]);
  });

  test("renews damage over time only when it has run out", () => {
    const fight = arena(["venom"], { enemies: [foe("ogre", [11.5, 10.5], { dummy: true })] }).until(450);
    expect(casts(fight, "venom").length).toBe(2);
  });

  test("calls no more summons than can stay, and none without a fight", () => {
    expect(casts(arena(["call"], { enemies: [foe("turret")] }).until(400), "call").length).toBe(2);
    expect(casts(arena(["call"]).until(100), "call")).toEqual([]);
  });

  test("taunts a foe off an ally, and then leaves it be", () => {
    const setting = { allies: [{ id: "b", at: [13.5, 13.5] }], enemies: [foe("stalker")] };
    const fight = arena(["jeer", "cleave"], setting).until(300);
    expect(fight.all("taunted", { source: "a" }).length).toBeGreaterThan(0);
    expect(hitsOn(fight, "b")).toBeLessThanOrEqual(1);
    expect(casts(fight, "cleave").length).toBeGreaterThan(casts(fight, "jeer").length);
  });
});

describe("a bot that helps", () => {
  const mauled = { allies: [{ id: "b", at: [14.5, 10.5] }], enemies: [foe("ogre")] };
  const falls = (fight) => fight.until(800).all("playerState", { player: "b", state: "downed" }).length;

  test.each(["mend", "balm", "spring", "rain"])(
    "keeps up with %s an ally who would otherwise fall",
    (heal) => {
      expect(falls(arena([heal], mauled))).toBe(0);
    },
  );

  test("cannot do that without a heal", () => {
    expect(falls(arena(["bless"], mauled))).toBeGreaterThan(0);
  });

  test("keeps back the energy for a heal", () => {
    const fight = arena(["mend", "bolt"], { traits: { energy: { max: 60, perSec: 10 } }, ...mauled });
    expect(falls(fight)).toBe(0);
    expect(casts(fight, "bolt").length).toBeGreaterThan(0);
  });

  test("heals the worst hurt first, walks to one who is out of range, and leaves the unhurt alone", () => {
    const allies = [
      { id: "b", at: [25.5, 10.5], hp: 60 },
      { id: "c", at: [6.5, 12.5], hp: 45 },
      { id: "d", at: [6.5, 8.5] },
    ];
    const fight = arena(["mend"], { bot: { hp: 50 }, allies }).until(400);
    expect(casts(fight, "mend").map(({ subject }) => subject)).toEqual(["c", "a", "b"]);
  });

  test("raises a downed ally from a distance, sooner than a revive by hand could", () => {
    const fight = arena(["raise"], { allies: [{ id: "b", at: [14.5, 10.5], hp: 0 }] }).until(100);
    expect(fight.player("b").hp).toBe(90);
  });

  test("buffs each of the party once for a fight, and nobody without one", () => {
    const allies = [{ id: "b", at: [7.5, 12.5] }];
    const fight = arena(["bless"], { allies, enemies: [foe("ogre", [12.5, 10.5], { dummy: true })] });
    expect(casts(fight.until(300), "bless").map(({ subject }) => subject)).toEqual(["a", "b"]);
    expect(casts(arena(["bless"], { allies }).until(100), "bless")).toEqual([]);
  });

  test("dispels what harms an ally, and only then", () => {
    const fight = arena(["cleanse"], { allies: mauled.allies, enemies: [foe("witch")] }).until(200);
    expect([casts(fight, "cleanse").length, fight.all("dispelled").length]).toEqual([1, 1]);
  });
});

describe("projectiles", () => {
  /** The bot holds its range of 7 u from a foe that fires about once a second, for 16 s. */
  const hits = (bot, type, { abilities = ["arrow"], traits, latencyMs = 140 } = {}) =>
    hitsOn(arena(abilities, { traits, bot: { bot, latencyMs }, enemies: [foe(type)] }).until(800), "a");

  test.each(["turret", "fan"])("from a %s hit a pilot that stands, and not one that steps aside", (type) => {
    expect(hits("radial", type)).toBeGreaterThanOrEqual(10);
    expect(hits("skilled", type, { traits: { dash: false } })).toBe(0);
  });

  test("that are too fast to walk from are dashed through, with whatever evades", () => {
    expect(hits("skilled", "rifle", { traits: { dash: false } })).toBeGreaterThanOrEqual(10);
    expect(hits("skilled", "rifle")).toBeLessThanOrEqual(1);
    expect(
      hits("skilled", "rifle", { abilities: ["arrow", "roll"], traits: { dash: false } }),
    ).toBeLessThanOrEqual(1);
  });

  test.each([
    ["sprayer", false],
    ["sprayer", true],
    ["ring", false],
    ["ring", true],
  ])("that leave no gap, from a %s, do not keep a sword from it (dash: %s)", (type, dash) => {
    const traits = { swing: true, dash, moveSpeed: 4, maxHp: 1000 };
    const enemies = [foe(type, undefined, { id: "brute" })];
    expect(isWonBy(arena([], { traits, bot: { latencyMs: 140 }, enemies }), 700)).toBe(true);
  });

  test("at sword's length hit a skilled pilot with no class far less often", () => {
    const hitsAs = (bot) =>
      hitsOn(
        arena([], { bot: { bot, class: null, latencyMs: 60 }, enemies: [foe("turret")] }).until(800),
        "a",
      );
    expect(hitsAs("skilled")).toBeLessThan(hitsAs("basic") / 4);
  });
});

test("a play that is saved with a bot's charge held goes on to the same hash", () => {
  const { play } = arena(["bow"], { bot: { latencyMs: 100 }, enemies: [foe("fan", [12.5, 10.5])] }).until(70);
  const restored = restorePlay(play.scenario, savePlay(play));
  for (let tick = 0; tick < 150; tick++) for (const each of [play, restored]) stepPlay(each);
  expect(hashWorld(restored.world)).toBe(hashWorld(play.world));
});

test("fly casts, charges and dodges through the SDK, at 140 ms with jitter", async () => {
  const objects = { foe: { kind: "spawn", type: "turret", at: [15.5, 10.5] } };
  const rules = compileRules(arenaContent(["bow", "bless"], {}, { objects }));
  const clock = onFakeClock({ rules, network: { roundTripMs: 140, jitterMs: 30 } });
  const game = await clock.join("Bot");
  const heard = [];
  game.on("event", (event) => heard.push(event));
  game.on("error", ({ code }) => heard.push({ event: "error", code }));
  const handBack = fly(game, PILOTS.skilled);
  await clock.pass(8000);
  const all = (name) => heard.filter(({ event }) => event === name);
  // A full charge trebles 10, and the blessing adds half.
  expect(all("swingLanded").filter(({ damage }) => damage === 45).length).toBeGreaterThanOrEqual(4);
  expect(all("enemyPhase").filter(({ phase }) => phase === "active").length).toBeGreaterThanOrEqual(5);
  expect([...all("damageAbsorbed"), ...all("error")]).toEqual([]);

  await clock.until(() => game.me.charging, 3000);
  handBack();
  await clock.pass(100);
  expect(game.me.charging).toBe(false);
});
