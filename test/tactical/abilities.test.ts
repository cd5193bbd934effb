import { describe, expect, test } from "vitest";
import { dangersIn } from "../../src/client/danger.ts";
import { host } from "../rules/builders.ts";
import { content } from "../support/content.ts";
import { viewOfPlay } from "../support/scenario.ts";
import {
  arena,
  buff,
  castsOf,
  damage,
  dash,
  dummy,
  EAGER,
  enemy,
  helper,
  line,
  npc,
  POKE,
  petOf,
  player,
  strike,
  threatsOf,
  walk,
} from "./support.ts";

const ONCE = { cooldownMs: 600_000 };

/** The NPC casts at the player on tick 6, and its first ability fires on tick 26. */
function duel(abilities, file = {}, ai = {}) {
  const set = { ...npc(abilities, ai, { moveSpeed: 0 }), ...file.set };
  return arena({ players: [player("a", 9, 10)], enemies: [enemy("n", "npc", 10, 10)], ...file, set });
}

const effects = (table) =>
  Object.fromEntries(Object.entries(table).map(([id, effect]) => [`ai.effects.${id}`, effect]));
const afflict = (effect, file = {}) =>
  duel(
    { hex: { ...ONCE, onHit: [buff("e")] } },
    { ...file, set: { ...effects({ e: effect }), ...file.set } },
  );

/** A pet that casts one ability at the enemy `n`, and fires it on tick 31 or soon after. */
function withPet(ability, file) {
  const order = line(6, "a", "petOrder", { order: "attack", target: "n" });
  const set = { ...helper({ trick: { ...ONCE, ...ability } }), ...file.set };
  return arena({ players: [player("a", 9, 10, { pet: "helper" })], script: [order], ...file, set });
}

describe("casting", () => {
  test("damage lands when the cast ends, through armour", () => {
    const staged = duel(
      { zap: { onHit: [damage(20)] } },
      { players: [player("a", 9, 10, { armor: "reed-mail" })] },
    );
    expect(staged.until(30).all("damageAbsorbed")).toMatchObject([
      { tick: 26, attacker: "n", victim: "a", damage: 15 },
    ]);
  });

  test("a dash avoids even a direct ability", () => {
    expect(
      duel(POKE, { script: [dash(20)] })
        .until(40)
        .all("damageAbsorbed"),
    ).toEqual([]);
  });

  test("a hit stops a cast, unless that is uninterruptible", () => {
    const landed = (uninterruptible) =>
      duel({ zap: { uninterruptible, onHit: [damage(1)] } }, { script: [strike(5)] })
        .until(40)
        .ticksOf("damageAbsorbed");
    expect([landed(false), landed(true)]).toEqual([[], [26]]);
  });

  test("uninterruptible casts share the density cap", () => {
    const enemies = [enemy("n", "npc", 10, 10), enemy("m", "npc", 9, 13)];
    const [first, second] = duel({ zap: { uninterruptible: true } }, { enemies })
      .until(40)
      .ticksOf("castStarted");
    expect(second - first).toBeGreaterThanOrEqual(20);
  });

  test("casts are paced by 1.5 s and up to 0.5 more, and a cooldown runs from the start of one", () => {
    const gaps = (ability) =>
      duel({ zap: ability })
        .until(900)
        .ticksOf("castStarted")
        .map((t, i, all) => t - all[i - 1])
        .slice(1);
    const paced = gaps({});
    expect(paced.filter((gap) => gap < 75 || gap > 100 + 6)).toEqual([]);
    expect(new Set(paced).size).toBeGreaterThan(1);
    expect(gaps({ cooldownMs: 6000 })).toEqual([300, 300]);
  });

  test("clients see the area of a harmful cast, and no danger in a heal", () => {
    const seen = (ability) => {
      const staged = duel({ spell: ability }, { enemies: [enemy("n", "npc", 10, 10, { hp: 5 })] }).until(10);
      const view = viewOfPlay(staged.play);
      return [view.enemies[0].attack, dangersIn(staged.world.rules, view, 10)];
    };
    expect(seen({ shape: "thrownPoint", radius: 2 })).toMatchObject([
      "spell",
      [{ shape: "circle", at: { x: 9, y: 10 }, radius: 2 }],
    ]);
    expect(seen({ shape: "self", onHit: [{ do: "heal", amount: 1 }] })).toEqual(["spell", []]);
  });
});

describe("actions", () => {
  test("a drain hurts its target and heals its caster", () => {
    const drain = { onHit: [damage(7), { do: "heal", amount: 7, to: "self" }] };
    const staged = duel({ drain }, { enemies: [enemy("n", "npc", 10, 10, { hp: 100 })] }).until(26);
    expect([staged.player("a").hp, staged.enemy("n").hp]).toEqual([9993, 107]);
  });

  test("when and unless choose between actions", () => {
    const low = { targetHealthBelow: 0.5 };
    const execute = { onHit: [damage(30, { when: low }), damage(3, { unless: low })] };
    const dealt = (hp) =>
      duel({ execute }, { players: [player("a", 9, 10, { hp })] })
        .until(26)
        .all("damageAbsorbed");
    expect([dealt(9000), dealt(1000)]).toMatchObject([[{ damage: 3 }], [{ damage: 30 }]]);
  });

  test("knockback throws a player, and an enemy", () => {
    const push = { onHit: [{ do: "knockback", distance: 2 }] };
    expect(duel({ push }).until(50).player("a").x).toBeCloseTo(7, 1);
    expect(
      withPet(push, { enemies: [dummy("n", 14, 10, "melee")] })
        .until(60)
        .enemy("n").x,
    ).toBeCloseTo(16);
  });

  test("an interrupt stops a player's swing, and a revive", () => {
    const kick = { uninterruptible: true, onHit: [{ do: "interrupt" }] };
    expect(
      duel({ kick }, { script: [strike(20)] })
        .until(40)
        .all("swingLanded"),
    ).toEqual([]);
    const players = [player("a", 9, 10), player("b", 8, 10, { hp: 0 })];
    const reviving = duel({ kick }, { players, script: [line(1, "a", "revive", { target: "b" })] }).until(40);
    expect(reviving.all("reviveCancelled")).toMatchObject([{ tick: 26, reason: "interrupted" }]);
  });

  test("an interrupt stops an enemy's cast", () => {
    const set = npc({ slow: { castMs: 2000, onHit: [damage(1)] } });
    const staged = withPet(
      { onHit: [{ do: "interrupt" }] },
      { set, enemies: [enemy("n", "npc", 14, 10)] },
    ).until(110);
    expect([staged.all("interrupted").length, staged.all("damageAbsorbed")]).toEqual([1, []]);
  });

  test("threat adds its points", () => {
    const set = npc({}, { threat: { aggressionDecayRate: 0 } });
    const staged = withPet(
      { onHit: [{ do: "threat", points: 77 }] },
      { set, enemies: [enemy("n", "npc", 14, 10)] },
    );
    expect(threatsOf(staged.until(40), "n")["a.pet"]).toBe(77);
  });

  test("a dispel ends the effects of one direction only", () => {
    const set = effects({ good: { durationMs: 9000, power: 1 }, bad: { durationMs: 9000, power: -1 } });
    const left = (removes) =>
      duel({ mix: { onHit: [buff("good"), buff("bad"), { do: "dispel", removes }, damage(1)] } }, { set })
        .until(26)
        .player("a").effects;
    expect([left("helpful"), left("harmful")]).toMatchObject([[{ id: "bad" }], [{ id: "good" }]]);
  });

  test("summons join the fight up to their limit, and die with their summoner", () => {
    const call = { onFire: [{ do: "summon", type: "melee", count: 2, max: 3 }] };
    const enemies = [enemy("n", "npc", 10, 10, { hp: 1 })];
    const staged = duel({ call }, { enemies, script: [strike(400)], set: { "combat.maxTargets": 9 } }).until(
      399,
    );
    expect(staged.all("summoned")).toHaveLength(3);
    expect(castsOf(staged, "n")).toHaveLength(2);
    expect(staged.end().enemies.map(({ target }) => target)).toEqual(["a", "a", "a", "a"]);
    expect(staged.until(411).world.enemies.map(({ hp }) => hp)).toEqual([0, 0, 0, 0]);
  });
});

describe("effects", () => {
  test("damage over time pulses until the effect ends, and clients see it meanwhile", () => {
    const staged = afflict({ durationMs: 3000, healthPerPulse: -4 }).until(100);
    expect(viewOfPlay(staged.play).players[0].effects).toEqual([{ id: "e", endsTick: 176 }]);
    expect(staged.until(400).ticksOf("damageAbsorbed", { damage: 4 })).toEqual([76, 126, 176]);
    expect(staged.player("a").effects).toEqual([]);
  });

  test("applied again and again, an effect neither stacks nor loses its beat", () => {
    const set = effects({ e: { durationMs: 3000, pulseMs: 2000, healthPerPulse: -4 } });
    expect(
      duel({ hex: { onHit: [buff("e")] } }, { set }, EAGER)
        .until(330)
        .ticksOf("damageAbsorbed"),
    ).toEqual([126, 226, 326]);
  });

  test("power scales what a player deals, and armour what an enemy takes", () => {
    expect(
      afflict({ durationMs: 9000, power: -0.25 }, { script: [strike(50)] })
        .until(60)
        .all("swingLanded"),
    ).toMatchObject([{ damage: 11 }]);
    const set = effects({ e: { durationMs: 9000, armor: 0.5 } });
    const shielded = duel({ ward: { shape: "self", onHit: [buff("e")] } }, { set, script: [strike(50)] });
    expect(shielded.until(60).all("swingLanded")).toMatchObject([{ damage: 7 }]);
  });

  test("a slow halves a flat enemy's speed, and never a player's", () => {
    const slow = { durationMs: 9000, speed: -0.5 };
    const set = { ...effects({ e: slow }), "enemy-ai.aggroRadius": 10 };
    const staged = withPet({ onHit: [buff("e")] }, { set, enemies: [enemy("n", "bulwark", 18, 10)] }).until(
      50,
    );
    const { x } = staged.enemy("n");
    expect(x - staged.until(100).enemy("n").x).toBeCloseTo(1.8 / 2);
    expect(
      afflict(slow, { script: [walk(31, "a", 9, 29)] })
        .until(80)
        .player("a").y,
    ).toBeCloseTo(15, 1);
  });

  test("a stun staggers an enemy for as long as it lasts", () => {
    const set = effects({ e: { durationMs: 2000, state: "stunned" } });
    const staged = withPet({ onHit: [buff("e")] }, { set, enemies: [enemy("n", "rusher", 14.5, 10)] }).until(
      200,
    );
    const [start] = staged.ticksOf("effectApplied");
    expect(staged.all("enemyPhase", { enemy: "n" }).slice(0, 2)).toMatchObject([
      { tick: start, phase: "stagger" },
      { tick: start + 100, phase: "idle" },
    ]);
  });

  test("a rooted player stands still, can strike, and walks on afterwards", () => {
    const staged = afflict(
      { durationMs: 2000, state: "rooted" },
      { script: [walk(30, "a", 9, 20), strike(50)] },
    );
    expect(staged.until(126).player("a").y).toBe(10);
    expect(staged.ticksOf("swingLanded")).toEqual([60]);
    expect(staged.until(176).player("a").y).toBeCloseTo(15, 1);
  });

  test("the host allows a stunned player a round trip, and then refuses moves, dashes and strikes", () => {
    const { world } = afflict({ durationMs: 9000, state: "stunned" }).until(26);
    const [row] = world.players;
    const step = (x) => ({ moves: [{ player: row.id, x, y: 10, epoch: row.client.epoch }] });
    host(world, 30, step(8.9));
    const commands = [
      { type: "dash", aim: [1, 0] },
      { type: "strike", swing: 1, aim: [1, 0], node: -1 },
    ];
    host(world, 200, { ...step(8.8), commands: commands.map((command) => ({ ...command, player: row.id })) });
    expect(row).toMatchObject({ x: 8.9, phase: "idle" });
  });

  test("nothing harmful follows a player home", () => {
    const script = [line(40, "a", "place", { at: content.home.spawn, dock: null })];
    expect(
      afflict({ durationMs: 9000, healthPerPulse: -4 }, { script }).until(40).player("a").effects,
    ).toEqual([]);
  });

  test("a pet bears effects as its owner does", () => {
    const fog = { ...ONCE, shape: "slamCircle", radius: 22, onHit: [buff("bleeding")] };
    const staged = duel({ fog }, { players: [player("a", 9, 10, { pet: "pet-melee", stance: "passive" })] });
    expect(petOf(staged.until(300)).hp).toBe(90 - 4 * 2);
  });
});

describe("choosing", () => {
  const HIT = { onHit: [damage(1)] };
  const firstCasts = (abilities, ai, set = {}) =>
    castsOf(duel(abilities, { set }, { ...EAGER, ...ai }).until(200), "n").slice(0, 4);

  test("intent and delivery both weigh, and many intents count as their strongest", () => {
    const abilities = {
      jab: { ...HIT, range: 1.5 },
      mix: { onHit: [damage(1), { do: "interrupt" }] },
      far: HIT,
    };
    const picks = (weights) =>
      new Set(firstCasts(abilities, { personality: "p" }, { "ai.personalities.p": weights }));
    expect(picks({ controlWeight: 2 })).toEqual(new Set(["mix"]));
    expect(picks({ controlWeight: 2, damageWeight: 2, meleeWeight: 1.2 })).toEqual(new Set(["jab"]));
  });

  test("an ability in range beats one that is not", () => {
    expect(new Set(firstCasts({ short: { ...HIT, range: 0.5, cooldownMs: 90_000 }, long: HIT }))).toEqual(
      new Set(["long"]),
    );
  });

  test("it never heals the player that it fights, but shields itself and casts what has no actions", () => {
    const abilities = {
      balm: { onHit: [{ do: "heal", amount: 5 }] },
      ward: { shape: "self", onHit: [buff("shielded")] },
      feint: ONCE,
    };
    expect(new Set(firstCasts(abilities))).toEqual(new Set(["ward", "feint"]));
  });

  test("a rotation goes before the scorer, by priority or in sequence", () => {
    const abilities = { x: { ...HIT, scripted: true }, y: { ...HIT, scripted: true }, z: HIT };
    const by = (rotation) =>
      firstCasts(abilities, { rotation: "r" }, { "ai.rotations.r": rotation }).join("");
    const never = { ability: "x", when: { targetBeyond: 5 } };
    expect(by({ entries: [never, { ability: "y" }] })).toBe("yyyy");
    expect(by({ order: "sequence", entries: [{ ability: "x" }, { ability: "y" }] })).toBe("xyxy");
    expect(by({ entries: [never] })).toBe("zzzz");
    expect(by({ entries: [never], fallBackToScorer: false })).toBe("");
  });

  test.each([
    [{ healthBelow: 1 }, { healthAbove: 0.9 }],
    [{ targetHealthBelow: 0.5 }, { targetHealthAbove: 0.5 }],
    [{ targetWithin: 0.9 }, { targetWithin: 1 }],
    [{ hasEffect: "braced" }, { lacksEffect: "braced" }],
    [{ targetHasEffect: "braced" }, { targetLacksEffect: "braced" }],
    [{ foesNear: { count: 2, within: 5 } }, { foesNear: { count: 1, within: 5 } }],
    [{ allyHealthBelow: 1 }, { inCombat: true }],
    [{ chance: 0 }, { chance: 1 }],
  ])("against one healthy player, %j fails and %j holds", (fails, holds) => {
    const entries = [
      { ability: "x", when: fails },
      { ability: "y", when: holds },
    ];
    const set = { "ai.rotations.r": { entries, fallBackToScorer: false } };
    expect(castsOf(duel({ x: HIT, y: HIT }, { set }, { rotation: "r" }).until(6), "n")).toEqual(["y"]);
  });
});
