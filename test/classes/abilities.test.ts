// Every shape and every action, as a player casts it.

import { describe, expect, test } from "vitest";
import { hashWorld } from "../../src/sim/snapshot.ts";
import { dummy, EAST, enemy, player, WEST } from "../rules/builders.ts";
import { ability, bolt, buff, damage, fight, heroGame, STONE, yardWith } from "./support.ts";

const hero = (more) => player("a", 5, 10, more);
const threatsOf = ({ blackboard }) =>
  Object.fromEntries(blackboard.threats.map(({ id, points }) => [id, points]));

const SHAPES = {
  arc: { radius: 3 },
  slamCircle: { radius: 3 },
  thrownPoint: { radius: 1 },
  lunge: { activeMs: 300, lungeSpeed: 10 },
  projectile: { speed: 10, radius: 0.15 },
  direct: {},
};

describe.each(Object.keys(SHAPES))("the shape %s", (shape) => {
  const content = heroGame({
    hit: ability(shape, [damage(10)], SHAPES[shape]),
    shove: ability(shape, [{ do: "knockback", distance: 1 }], SHAPES[shape]),
    mend: ability(shape, [{ do: "heal", amount: 30 }, buff("strong")], SHAPES[shape]),
  });
  const castAt = (f, id, body) => f.cast(id, { target: body.id }).wait(30);
  const duel = (more, foe = dummy("e", 7, 10)) => fight(content, { players: [hero(more)], enemies: [foe] });

  test("deals its amount once, to foes in reach alone, and throws nobody back", () => {
    const f = fight(content, {
      players: [hero(), player("b", 6, 10)],
      enemies: [dummy("e", 7, 10), dummy("far", 7, 14), { ...dummy("deer", 6.5, 10), team: "neutral" }],
    });
    castAt(f, "hit", f.e);
    expect([f.e, f.far, f.deer, f.b, f.a].map(f.hitsOn)).toEqual([[10], [], [], [], []]);
    expect(f.e.x).toBe(7);
    expect(f.all("abilityCast")).toMatchObject([{ player: f.a.id, ability: "hit", tick: 6 }]);
  });

  test("is multiplied by a weapon and by power, and wears that weapon by one", () => {
    const f = duel({ weapon: "maul" }).act((_, a) => [a.setStats({ power: 0.5 }), a.applyEffect("strong")]);
    expect(castAt(f, "hit", f.e).hitsOn(f.e)).toEqual([10 * 1.5 * 2]);
    expect(f.a.client.kit.weapon.durability).toBe(39);
  });

  test("throws twice as far with a weapon that doubles knockback, which harms nobody and wears nothing", () => {
    const f = duel({ weapon: "maul" });
    expect(castAt(f, "shove", f.e).e.x).toBeCloseTo(9);
    expect([f.e.hp, f.a.client.kit.weapon.durability]).toEqual([1000, 40]);
  });

  test("fills the stagger meter, makes threat, and has the credit for a kill", () => {
    const f = duel({}, { ...dummy("e", 7, 10, "thinker"), hp: 15 });
    castAt(f, "hit", f.e);
    expect(f.e.stagger.meter).toBe(f.world.rules.combat.staggerPerHit);
    expect(threatsOf(f.e)[f.a.id]).toBeGreaterThan(0);
    expect(castAt(f, "hit", f.e).all("died")).toMatchObject([{ subject: f.e.id, killer: f.a.id }]);
  });

  test("heals and buffs an ally, and no foe", () => {
    const f = fight(content, {
      players: [hero(), player("b", 7, 10, { hp: 50 })],
      enemies: [{ ...dummy("e", 6.2, 10), hp: 50 }],
    });
    castAt(f, "mend", f.b);
    expect([f.b.hp, f.b.effects.map(({ id }) => id), f.e.hp, f.e.effects]).toEqual([80, ["strong"], 50, []]);
  });

  test("does not reach through a door that shuts during its windup", () => {
    const yard = { objects: { gate: { kind: "door", rect: [6, 0, 1, 20], open: true } } };
    const f = fight(heroGame({ hit: ability(shape, [damage(10)], SHAPES[shape]) }, { yard }), {
      enemies: [dummy("e", 7.4, 10)],
    });
    f.cast("hit", { target: f.e.id }).act((world) => world.door("yard.gate").close());
    expect([f.wait(30).all("abilityCast").length, f.e.hp]).toEqual([1, 1000]);
  });
});

describe("actions", () => {
  const direct = (...onHit) => ability("direct", onHit);
  const content = heroGame(
    {
      hit: direct(damage(10)),
      drain: direct(damage(10), { do: "heal", amount: 5, to: "self" }),
      mend: direct({ do: "heal", amount: 30 }),
      raise: direct({ do: "revive", health: 0.5 }),
      spirit: bolt({ onHit: [{ do: "revive", health: 0.5 }] }),
      taunt: direct({ do: "taunt" }),
      fade: direct({ do: "threat", points: -1000 }),
      kick: direct({ do: "interrupt" }),
      daze: direct(buff("stunned")),
      slow: direct(buff("slowed")),
      cleanse: direct({ do: "dispel", removes: "harmful" }),
      purge: direct({ do: "dispel", removes: "helpful" }),
      rage: ability("self", [buff("strong")]),
    },
    {
      enemies: {
        slinger: { hp: 100, moveSpeed: 0, interruptible: true, attacks: [STONE] },
        sentry: { brain: "tactical", hp: 100, moveSpeed: 0, abilities: [] },
      },
      "enemy-ai": { aggroRadius: 4 },
    },
  );
  const party = (enemies, b = {}) =>
    fight(content, { players: [hero({ hp: 50 }), player("b", 5, 12, b)], enemies });
  const castOn = (f, id, body, who) => f.cast(id, { target: body.id }, who).wait(10);

  test("an action for the caster is done to them as the rest is done to the target", () => {
    const f = party([dummy("e", 7, 10)]);
    castOn(f, "drain", f.e).cast("rage").wait(10);
    expect([f.e.hp, f.a.hp, f.a.effects[0].id, f.b.effects]).toEqual([990, 55, "strong", []]);
  });

  test("a heal can be cast on its caster, and draws the threat of those who are fighting whom it heals", () => {
    const f = party([dummy("e", 7, 10, "thinker")]);
    expect(castOn(f, "mend", f.a).a.hp).toBe(80);
    castOn(f, "hit", f.e);
    expect(threatsOf(f.e)[f.b.id]).toBeUndefined();
    expect(threatsOf(castOn(f, "mend", f.a, "b").e)[f.b.id]).toBeGreaterThan(0);
  });

  test("a revive raises a downed player, whom a heal cannot be cast on", () => {
    const f = party([], { hp: 0 });
    expect(castOn(f, "mend", f.b).refusals()).toEqual(["cannotAim"]);
    expect(castOn(f, "raise", f.b).b).toMatchObject({ phase: "idle", hp: 50 });
    expect(castOn(f, "raise", f.b).refusals()).toEqual(["cannotAim", "cannotAim"]);
  });

  test("a revive raises an NPC of the players' team", () => {
    const f = party([dummy("w", 7, 10, "wolf")]).act((world) => world.enemies[0].damage(50));
    expect(castOn(f, "raise", f.w).w.hp).toBe(25);
  });

  test("a projectile that revives passes those who stand", () => {
    const f = fight(content, { players: [hero(), player("b", 6, 10), player("c", 8, 10, { hp: 0 })] });
    expect(f.cast("spirit").wait(25).c.hp).toBe(50);
  });

  test.each(["post", "sentry"])("a taunt turns a %s from the player who has hit it", (type) => {
    const f = party([enemy("e", type, 6, 13)]);
    expect(castOn(f, "hit", f.e, "b").wait(10).e.ai.target).toBe(f.b.id);
    expect(castOn(f, "taunt", f.e).wait(10).e.ai.target).toBe(f.a.id);
  });

  test("threat can be shed", () => {
    const f = party([dummy("e", 7, 10, "thinker")]);
    castOn(castOn(f, "hit", f.e), "fade", f.e);
    expect(threatsOf(f.e)).toEqual({ [f.a.id]: 0 });
  });

  test.each(["kick", "daze"])("%s breaks an enemy's telegraph", (id) => {
    const f = party([enemy("e", "slinger", 8, 10)]).wait(2);
    expect(f.e.phase).toBe("telegraph");
    expect([castOn(f, id, f.e).e.phase, f.wait(20).world.projectileCount]).toEqual(["stagger", 0]);
  });

  test("a dispel ends an ally's harmful effects, or a foe's helpful ones", () => {
    const f = party([dummy("e", 7, 10)]).act((world) => {
      for (const body of [world.players[1], world.enemies[0]])
        for (const id of ["strong", "slowed"]) body.applyEffect(id);
    });
    castOn(castOn(f, "cleanse", f.b), "purge", f.e);
    expect([f.b.effects, f.e.effects]).toMatchObject([[{ id: "strong" }], [{ id: "slowed" }]]);
  });

  test("a debuff from beyond its notice provokes an enemy, but does not turn one that is fighting", () => {
    const f = party([enemy("e", "post", 12, 10)]).wait(5);
    expect(f.e.ai.mode).toBe("dormant");
    expect(castOn(f, "slow", f.e).e.ai.target).toBe(f.a.id);
    expect(castOn(f, "slow", f.e, "b").e.ai.target).toBe(f.a.id);
  });

  test("a debuff puts its caster in a tactical enemy's threat table", () => {
    const f = party([dummy("e", 12, 10, "thinker")]);
    expect(threatsOf(castOn(f, "slow", f.e).e)).toEqual({ [f.a.id]: 0 });
  });
});

describe("conditions", () => {
  const outcome = (made, hp = 1000) => {
    const f = fight(heroGame({ it: made }), {
      players: [hero({ hp: 40 })],
      enemies: [{ ...dummy("e", 7, 10), hp }],
    });
    return f.cast("it", { target: f.e.id }).wait(10);
  };

  test.each([
    [{ healthBelow: 0.5 }, { healthAbove: 0.5 }],
    [{ targetHealthAbove: 0.5 }, { targetHealthBelow: 0.5 }],
    [{ targetWithin: 3 }, { targetBeyond: 3 }],
    [{ lacksEffect: "strong" }, { hasEffect: "strong" }],
    [{ targetLacksEffect: "slowed" }, { targetHasEffect: "slowed" }],
    [{ foesNear: { count: 1, within: 3 } }, { foesNear: { count: 2, within: 3 } }],
    [{ inCombat: false }, { inCombat: true }],
    [{ chance: 1 }, { chance: 0 }],
  ])("%j holds for a player where %j does not", (yes, no) => {
    const onHit = [{ when: yes }, { when: no }, { unless: yes }, { unless: no }].map((part, i) =>
      damage(i + 1, part),
    );
    const f = outcome(ability("direct", onHit));
    expect(f.hitsOn(f.e)).toEqual([1, 4]);
  });

  test.each(["direct", "arc", "self"])("what a %s cast does to its caster asks about their foe", (shape) => {
    const onFire = [buff("strong", { when: { targetHealthBelow: 0.5 } })];
    const made = ability(shape, shape === "self" ? [] : [damage(1)], { onFire });
    expect([100, 1000].map((hp) => outcome(made, hp).a.effects.length)).toEqual([1, 0]);
  });
});

describe("a lunge", () => {
  const rush = (more) => ability("lunge", [damage(10)], { activeMs: 400, lungeSpeed: 10, ...more });
  const yard = { objects: { gate: { kind: "door", rect: [8, 0, 1, 20], open: true } } };
  const content = heroGame(
    { rush: rush(), blink: rush({ evades: true }) },
    { yard, enemies: { slinger: { hp: 100, moveSpeed: 0, attacks: [STONE] } } },
  );
  const row = () =>
    fight(content, { enemies: [dummy("near", 6, 10), dummy("far", 9.5, 10), dummy("past", 10, 10)] });
  const hits = (f) => [f.near, f.far, f.past].map((body) => f.hitsOn(body).length);

  test("hits each body on its 4 u once, and lets its client report that way", () => {
    const f = row().cast("rush").wait(4);
    const { epoch } = f.a.client;
    for (let i = 1; i <= 20; i++) f.move(5 + i * 0.2, 10);
    expect([hits(f.wait(5)), f.a.x, f.a.client.epoch]).toEqual([[1, 1, 0], 9, epoch]);
  });

  test("goes nowhere if its player is rooted in the windup", () => {
    const f = row().cast("rush");
    expect(hits(f.act((_, a) => a.applyEffect("rooted")).wait(30))).toEqual([0, 0, 0]);
  });

  test.each([
    ["a door shuts across it", (world) => world.door("yard.gate").close()],
    ["its player is teleported", (_, a) => a.teleport({ area: "yard", x: 2, y: 2 })],
  ])("ends when %s", (_, deed) => {
    expect(hits(row().cast("rush").wait(8).act(deed).wait(30))).toEqual([1, 0, 0]);
  });

  test.each([
    ["rush", [10]],
    ["blink", []],
  ])("protects its player only if it evades: %s", (id, taken) => {
    // The stone is fired on tick 21, and comes within reach on tick 29.
    const f = fight(content, { enemies: [enemy("e", "slinger", 3, 10)] });
    expect(f.wait(15).cast(id).wait(40).hitsOn(f.a)).toEqual(taken);
  });
});

describe("a player's summons", () => {
  const call = ability("self", [], { onFire: [{ do: "summon", type: "hound", max: 2 }] });
  const bite = { telegraphMs: 400, activeMs: 20, recoveryMs: 100, damage: 7 };
  const content = heroGame({ call }, { enemies: { hound: { hp: 50, moveSpeed: 5, attacks: [bite] } } });
  const living = ({ world }) => world.enemies.filter(({ type, hp }) => type.id === "hound" && hp > 0);

  test("fight for the players, whatever their type's team", () => {
    const f = fight(content, { enemies: [dummy("e", 8, 10)] });
    f.cast("call").wait(80);
    expect([living(f)[0].team, f.hitsOn(f.e)[0], f.hitsOn(f.a)]).toEqual(["players", 7, []]);
  });

  test("have a limit, at which the oldest gives way", () => {
    const f = fight(content);
    for (let i = 0; i < 3; i++) f.cast("call").wait(10);
    const called = f.all("summoned").map(({ subject }) => subject);
    expect([called.length, living(f).map(({ id }) => id)]).toEqual([3, called.slice(1)]);
  });

  test.each([
    ["dies", (f) => f.act((_, a) => a.damage(100))],
    ["changes area", (f) => f.act((_, a) => a.teleport({ area: "cellar", x: 5, y: 5 }))],
    ["has left", (f) => f.send({ type: "leave" }).wait(150)],
    ["is forgotten", (f) => f.send({ type: "forget" })],
  ])("go when that player %s", (_, happen) => {
    const f = fight(content).cast("call").wait(10);
    expect(living(f)).toHaveLength(1);
    expect([living(happen(f).wait(1)), f.world.players.flatMap(({ client }) => client.summons)]).toEqual([
      [],
      [],
    ]);
  });
});

describe("a cast that is refused changes nothing", () => {
  const content = heroGame(
    {
      dear: bolt({ cost: 60 }),
      slow: bolt({ cooldownMs: 5000 }),
      zap: ability("direct", [damage(10)], { cost: 10, cooldownMs: 1000 }),
      mend: ability("direct", [{ do: "heal", amount: 10 }], { cost: 10 }),
      bomb: ability("thrownPoint", [damage(10)], { cost: 10, cooldownMs: 1000 }),
      aura: bolt({ auto: true, range: 1 }),
    },
    {
      hero: { energy: { max: 100, perSec: 1 } },
      npcAbilities: { other: bolt() },
      yard: yardWith("#", [5, 8]),
    },
  );
  const enemies = [
    dummy("near", 7, 10),
    dummy("far", 20, 10),
    dummy("hidden", 5.5, 6),
    { ...dummy("below", 5, 10), area: "cellar" },
  ];
  const spent = () => fight(content, { enemies }).cast("dear").wait(10).cast("slow").wait(10);

  test.each([
    ["an unknown id", "noSuchAbility", "constructor"],
    ["another class's ability", "noSuchAbility", "other"],
    ["an automatic ability", "noSuchAbility", "aura"],
    ["too little energy", "noEnergy", "dear"],
    ["a cooldown", "notReady", "slow"],
    ["no target", "cannotAim", "zap"],
    ["a target that is not there", "cannotAim", "zap", () => ({ target: 999 })],
    ["a target out of range", "cannotAim", "zap", (f) => ({ target: f.far.id })],
    ["a target behind a wall", "cannotAim", "zap", (f) => ({ target: f.hidden.id })],
    ["a target in another area", "cannotAim", "zap", (f) => ({ target: f.below.id })],
    ["an attack on its caster", "cannotAim", "zap", (f) => ({ target: f.a.id })],
    ["a heal on a foe", "cannotAim", "mend", (f) => ({ target: f.near.id })],
    ["no point", "cannotAim", "bomb"],
    ["a point out of range", "cannotAim", "bomb", () => ({ at: [20, 10] })],
    ["a point behind a wall", "cannotAim", "bomb", () => ({ at: [5.5, 6] })],
  ])("%s", (_, reason, id, aimed = () => ({})) => {
    const f = spent();
    f.cast(id, { aim: WEST, ...aimed(f) });
    expect([f.refusals(), hashWorld(f.world)]).toEqual([[reason], hashWorld(spent().wait(1).world)]);
  });

  test("nor does a loose with no charge held", () => {
    expect(hashWorld(spent().send({ type: "loose", aim: WEST }).world)).toBe(
      hashWorld(spent().wait(1).world),
    );
  });

  test("nor a cast by the downed", () => {
    const downed = () => fight(content, { players: [hero({ hp: 0 }), player("b", 9, 9)] });
    const f = downed().cast("dear");
    expect([f.refusals(), hashWorld(f.world)]).toEqual([["cannotAct"], hashWorld(downed().wait(1).world)]);
  });
});

describe("the swing and the dash", () => {
  const tried = (content) => {
    const f = fight(content, { enemies: [dummy("e", 6, 10)] });
    f.send({ type: "strike", swing: 1, aim: EAST, node: -1 }).wait(30).send({ type: "dash", aim: EAST });
    return [f.hitsOn(f.e), f.a.phase];
  };

  test.each([
    [{}, [[14], "active"]],
    [{ swing: false }, [[], "active"]],
    [{ dash: false }, [[14], "idle"]],
  ])("are kept by a class that says %j, or not", (said, expected) => {
    expect(tried(heroGame({ bolt: bolt() }, { hero: said }))).toEqual(expected);
  });

  test("are replaced by abilities of those names", () => {
    const dash = ability("lunge", [], { activeMs: 200 });
    expect(tried(heroGame({ swing: bolt(), dash }))).toEqual([[10], "telegraph"]);
  });
});
