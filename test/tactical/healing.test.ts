import { describe, expect, test } from "vitest";
import { arena, buff, castsOf, damage, dummy, enemy, npc, POKE, player, strike } from "./support.ts";

const heal = (amount, more = {}) => ({ onHit: [{ do: "heal", amount }], ...more });
/** A bulwark has 140 HP, so a healer takes it for hurt below 105. */
const ally = (hp, id = "d", x = 22, y = 15) => ({ ...dummy(id, x, y, "bulwark"), hp });
const HURT = 104;
const GRAZED = 105;
/** It heals and slows, so it is derived to be for foes. */
const SPLINT = { "ai.effects.splint": { durationMs: 3000, healthPerPulse: 6, speed: -0.2 } };

/** The NPC `n`, in a fight with a player who is hurt. */
function ward(abilities, ai, allies, set = {}, more = {}) {
  return arena({
    players: [player("a", 17, 15, { hp: 50 })],
    enemies: [enemy("n", "npc", 21, 15), ...allies],
    set: { ...npc(abilities, ai), ...SPLINT, ...set },
    ...more,
  });
}

const firstCast = (...given) => castsOf(ward(...given).until(6), "n")[0];
const targetsOf = (staged, ability) => [
  ...new Set(staged.all("castStarted", { ability }).map(({ target }) => target)),
];

describe("a healer's choice", () => {
  const small = heal(5);
  const big = heal(50, { cooldownMs: 100_000 });

  test("goes by score, in whatever order its abilities are listed", () => {
    expect(firstCast({ small, big }, { healer: {} }, [ally(HURT)])).toBe("big");
    expect(firstCast({ big, small }, { healer: {} }, [ally(HURT)])).toBe("big");
  });

  test("takes a heal in range over a stronger one that is not", () => {
    expect(firstCast({ big: { ...big, range: 2 }, small }, { healer: {} }, [ally(HURT, "d", 27)])).toBe(
      "small",
    );
  });

  test.each([
    [{ healWeight: 2 }, "small"],
    [{ buffWeight: 2 }, "shield"],
  ])("follows the weights %j", (weights, expected) => {
    const abilities = { shield: { onHit: [buff("shielded")] }, small };
    const ai = { healer: {}, personality: "p" };
    expect(firstCast(abilities, ai, [ally(HURT)], { "ai.personalities.p": weights })).toBe(expected);
  });

  test("takes its rotation's entries first, in their order", () => {
    const set = { "ai.rotations.r": { entries: [{ ability: "small" }, { ability: "big" }] } };
    expect(firstCast({ big, small }, { healer: {}, rotation: "r" }, [ally(HURT)], set)).toBe("small");
  });

  test("passes over a patient who is cut off, for one who needs something else", () => {
    const map = Array.from({ length: 30 }, () => `${".".repeat(24)}#.....`);
    const abilities = { raise: { range: 2, onHit: [{ do: "revive" }] }, small: { ...small, range: 1 } };
    const more = { map, players: [player("a", 27, 15)], script: [strike(1)] };
    const allies = [{ ...dummy("walled", 28, 15, "melee"), hp: 1 }, ally(HURT, "near", 17)];
    const staged = ward(abilities, { healer: {} }, allies, {}, more).until(200);
    expect(staged.end().enemies[1]).toMatchObject({ id: "walled", hp: 0 });
    expect(targetsOf(staged, "small")).toEqual(["near"]);
  });
});

describe("an ally's need goes by intent", () => {
  test.each([
    ["a buff overridden as a heal", { onHit: [buff("shielded")], intentOverride: ["heal"] }, []],
    ["a buff named as a heal", { onHit: [buff("shielded")] }, ["x"]],
    ["a heal with no actions", { intentOverride: ["heal"] }, []],
    ["a heal that shields too", { onHit: [{ do: "heal", amount: 5 }, buff("shielded")] }, []],
    ["a heal that costs its caster", heal(5, { onFire: [damage(1)] }), []],
  ])("%s is only for the hurt", (_, x, healAbilities) => {
    const targets = (hp) => targetsOf(ward({ x }, { healer: { healAbilities } }, [ally(hp)]).until(6), "x");
    expect([targets(GRAZED), targets(HURT)]).toEqual([[], ["d"]]);
  });

  test("a healing effect overridden as a buff is for the unhurt too", () => {
    const x = { onHit: [buff("renewed")], intentOverride: ["buff"] };
    expect(targetsOf(ward({ x }, { healer: {} }, [ally(GRAZED)]).until(6), "x")).toEqual(["d"]);
  });

  test.each(["revive", "dispel"])(
    "what is meant as a %s is not spent on an ally that is only hurt",
    (intent) => {
      const abilities = { x: heal(5, { intentOverride: [intent] }), ...POKE };
      expect(firstCast(abilities, { healer: {} }, [ally(HURT)])).toBe("poke");
    },
  );
});

describe("an override changes whom an ability is aimed at", () => {
  const splint = { onHit: [buff("splint")] };
  const harmless = (staged, type) => staged.world.rules.content.enemies[type].attacks[0].harmless;

  test.each([
    ["healAbilities", splint, ["splint"]],
    ["intentOverride", { ...splint, intentOverride: ["heal"] }, []],
  ])("a heal by %s lands on an ally, never on a foe, and needs no dodge", (_, splint, healAbilities) => {
    const staged = ward({ splint, ...POKE }, { healer: { healAbilities } }, [ally(HURT)]).until(500);
    expect(targetsOf(staged, "splint")).toEqual(["d"]);
    expect(new Set(staged.all("healed").map(({ subject }) => subject))).toEqual(new Set(["d"]));
    expect(harmless(staged, "npc")).toBe(true);
  });

  test("a heal that one NPC names is still a weapon to another", () => {
    const set = npc({ splint }, {}, {}, "other");
    const staged = ward(
      { splint },
      { healer: { healAbilities: ["splint"] } },
      [enemy("o", "other", 20, 17)],
      set,
    );
    expect(staged.until(6).all("castStarted")).toMatchObject([{ enemy: "o", target: "a" }]);
    expect(harmless(staged, "other")).toBe(false);
  });

  test("a taunt by tauntAbilities goes first and lands on the foe, however kind its actions", () => {
    const abilities = { jeer: { castMs: 200, onHit: [buff("enraged")] }, ...POKE };
    const staged = ward(abilities, { defender: { tauntAbilities: ["jeer"] } }, []).until(20);
    expect(staged.all("effectApplied")).toMatchObject([{ subject: "a", effect: "enraged" }]);
    expect(harmless(staged, "npc")).toBe(false);
  });
});

test("an ally behind a wall does not keep a healer from the one beside it", () => {
  const map = Array.from({ length: 30 }, () => `${".".repeat(25)}#....`);
  const staged = ward(
    { mend: heal(1) },
    { healer: {} },
    [ally(10, "walled", 27), ally(30, "beside")],
    {},
    { map },
  );
  expect(targetsOf(staged.until(200), "mend")).toEqual(["beside"]);
});

test("an ability that is named as a heal does not hurt the ally that it is cast on", () => {
  const leech = { onHit: [damage(10), { do: "heal", amount: 5 }] };
  const staged = ward({ leech }, { healer: { healAbilities: ["leech"] } }, [ally(50)]).until(30);
  expect(targetsOf(staged, "leech")).toEqual(["d"]);
  expect(staged.enemy("d").hp).toBe(55);
});
