import { loadContent } from "../../src/content/load.ts";
import { compileRules } from "../../src/content/rules.ts";

const hurts = (amount) => ({ onHit: [{ do: "damage", amount }] });
const quick = { activeMs: 60, recoveryMs: 60 };
const shot = { shape: "projectile", speed: 15, range: 12, radius: 0.2 };

export const ABILITIES = {
  dart: { ...shot, ...quick, castMs: 0, cost: 6, ...hurts(5) },
  bolt: { ...shot, ...quick, castMs: 200, cooldownMs: 1000, cost: 20, ...hurts(10) },
  bow: { ...shot, ...quick, castMs: 60, cooldownMs: 400, charge: { ms: 500, power: 2 }, ...hurts(10) },
  fan: { ...shot, ...quick, castMs: 100, cooldownMs: 2000, count: 3, spread: 30, ...hurts(1) },
  cleave: { ...quick, castMs: 160, cooldownMs: 600, lungeDistance: 1, ...hurts(8) },
  rush: { shape: "lunge", castMs: 100, activeMs: 200, recoveryMs: 40, cooldownMs: 700, lungeSpeed: 20 },
  bomb: { shape: "thrownPoint", ...quick, castMs: 120, cooldownMs: 500, cost: 10, range: 6, ...hurts(3) },
  smite: { shape: "direct", ...quick, castMs: 300, cooldownMs: 800, range: 9, ...hurts(3) },
  sprint: { shape: "self", ...quick, castMs: 0, cooldownMs: 1500, onFire: [{ do: "buff", effect: "haste" }] },
  ward: { shape: "self", castMs: 1000, cooldownMs: 10_000, cost: 100, onFire: [{ do: "heal", amount: 1 }] },
};

/** A walled field with a pillar, a target that never fights back or dies, and a class that has every shape. */
export function rangeContent({ abilities = {}, mage = {}, objects = {}, enemies = {}, movement = {} } = {}) {
  const size = 40;
  const rows = Array.from({ length: size }, (_, y) =>
    y === 0 || y === size - 1
      ? "#".repeat(size)
      : `#${(y === 14 ? "...........##" : "").padEnd(size - 2, ".")}#`,
  );
  const all = { ...ABILITIES, ...abilities };
  return loadContent({
    world: { start: "field.start", defaultClass: "mage" },
    combat: { wallsStopAttacks: true, knockbackDistance: 0 },
    movement: { effectsScaleSpeed: true, ...movement },
    classes: { mage: { abilities: Object.keys(all), energy: { max: 100, perSec: 25 }, ...mage }, monk: {} },
    areas: {
      field: {
        rows,
        objects: {
          start: { kind: "point", at: [10.5, 20.5] },
          post: { kind: "spawn", type: "post", at: [18.5, 20.5] },
          ...objects,
        },
      },
    },
    enemies: { post: { hp: 1e9, moveSpeed: 0 }, ...enemies },
    ai: {
      abilities: all,
      effects: { haste: { durationMs: 900, speed: 0.6 }, slow: { durationMs: 700, speed: -0.7 } },
    },
  });
}

export const rangeRules = (changes, game) => compileRules(rangeContent(changes), game);
