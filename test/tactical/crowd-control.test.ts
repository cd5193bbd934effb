import { describe, expect, test } from "vitest";
import { anvil } from "../rules/builders.ts";
import { arena, buff, damage, EAGER, enemy, helper, npc, player } from "./support.ts";

/** A pet that never moves casts `hex` at the enemy "e", which first lands at about tick 25. */
function hexed({ effects, onHit = [buff("hex")], cooldownMs = 0, type, set, at = 12.5 }) {
  const caster = helper({ hex: { castMs: 400, recoveryMs: 0, cooldownMs, onHit } }, EAGER, {
    moveSpeed: 0,
    hp: 1e6,
  });
  return arena({
    set: { ...caster, "ai.effects.hex": effects, ...set },
    players: [player("a", 10.5, 10.5, { pet: "helper", stance: "aggressive" })],
    enemies: [enemy("e", type, at, 10.5)],
  });
}

const startsOf = (staged) => staged.ticksOf("enemyPhase", { enemy: "e", phase: "telegraph" });
const firstHex = (staged) => staged.ticksOf("effectApplied", { subject: "e" })[0];
const whereIs = (staged) => [staged.enemy("e").x, staged.enemy("e").y];

describe.each([
  ["flat", "anvil", anvil({ range: 8, radius: 8, recoveryMs: 100 })],
  ["tactical", "npc", npc({ poke: { uninterruptible: true, onHit: [damage(1)] } }, EAGER)],
])("a stunned %s brain", (_, type, set) => {
  test.each([3000, 1000, 520, 500, 480])(
    "starts nothing while a stun of %i ms is renewed in time",
    (durationMs) => {
      const staged = hexed({ type, set, effects: { durationMs, state: "stunned" }, cooldownMs: 480 });
      const stunned = new Set();
      staged.until(600, ({ world }) => staged.enemy("e").effects.length > 0 && stunned.add(world.tick + 1));
      expect(stunned.size).toBeGreaterThan(300);
      expect(startsOf(staged).filter((tick) => stunned.has(tick))).toEqual([]);
    },
  );

  test("shows one stagger for as long as the stun lasts", () => {
    const staged = hexed({ type, set, effects: { durationMs: 3000, state: "stunned" } }).until(600);
    expect(staged.all("enemyPhase", { enemy: "e", phase: "stagger" })).toHaveLength(1);
    expect(staged.enemy("e").phaseEndsTick).toBe(staged.enemy("e").effects[0].endsTick);
  });

  test("starts nothing when a hit's shorter stagger ends inside the stun", () => {
    const onHit = [buff("hex"), damage(1), damage(1), damage(1), damage(1), damage(1)];
    const staged = hexed({
      type,
      set,
      onHit,
      effects: { durationMs: 4000, state: "stunned" },
      cooldownMs: 60_000,
    }).until(400);
    expect(staged.all("swingLanded", { staggerFired: true })).toHaveLength(1);
    const [again] = startsOf(staged).filter((tick) => tick > firstHex(staged));
    expect(again).toBeGreaterThan(firstHex(staged) + 200);
  });
});

const LUNGE = {
  shape: "lunge",
  range: 8,
  activeMs: 400,
  uninterruptible: true,
  castMs: 1500,
  onHit: [damage(1)],
};
const STEP = { shape: "arc", range: 8, lungeDistance: 2, uninterruptible: true };

describe.each(["rooted", "stunned"])("a %s body", (state) => {
  const effects = { durationMs: 20_000, state };

  test.each([
    ["a flat lunge and its chain", "charger", { "enemies.charger.hp": 1000 }],
    ["a flat step", "anvil", anvil({ ...STEP, telegraphMs: 1500 })],
    ["a tactical lunge", "npc", npc({ charge: LUNGE }, EAGER)],
    ["a tactical step", "npc", npc({ cut: { ...STEP, castMs: 1500, onHit: [damage(1)] } }, EAGER)],
  ])("goes nowhere with %s that it had begun", (_, type, set) => {
    const staged = hexed({ type, set, effects, at: 14.5, cooldownMs: 60_000 }).until(60);
    expect(startsOf(staged)[0]).toBeLessThan(firstHex(staged));
    const held = whereIs(staged);
    expect(whereIs(staged.until(600))).toEqual(held);
    expect(staged.all("enemyPhase", { enemy: "e", phase: "active" }).length).toBeGreaterThan(0);
  });
});

test("a rooted charger neither chains nor begins another lunge, and does not give up for want of progress", () => {
  const staged = hexed({
    type: "charger",
    effects: { durationMs: 20_000, state: "rooted" },
    at: 14.5,
    cooldownMs: 60_000,
  }).until(900);
  expect(startsOf(staged)).toHaveLength(1);
  expect(staged.all("enemyPhase", { enemy: "e", phase: "active" })).toHaveLength(1);
  expect(staged.all("enemyMode", { enemy: "e", mode: "return" })).toEqual([]);
});
