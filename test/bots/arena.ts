import { loadContent } from "../../src/content/load.ts";
import { field, stage } from "../support/scenario.ts";

const hurts = (amount) => ({ onHit: [{ do: "damage", amount }] });
const gives = (effect) => [{ do: "buff", effect }];
const shot = { shape: "projectile", castMs: 100, recoveryMs: 200, speed: 14, range: 10, radius: 0.15 };

/** Their ids say what they are to a reader. No bot reads an id. */
const ABILITIES = {
  arrow: { ...shot, ...hurts(12) },
  bow: { ...shot, charge: { ms: 600, power: 2 }, ...hurts(10) },
  pair: { ...shot, count: 2, spread: 40, ...hurts(12) },
  bolt: { ...shot, cost: 30, ...hurts(12) },
  spark: { ...shot, auto: true, castMs: 0, cooldownMs: 500, range: 7, ...hurts(12) },
  bomb: { shape: "thrownPoint", castMs: 300, range: 7, radius: 1.5, ...hurts(20) },
  smite: { shape: "direct", castMs: 300, range: 7, ...hurts(15) },
  cleave: { castMs: 200, recoveryMs: 100, range: 2, radius: 2, ...hurts(20) },
  quake: { shape: "slamCircle", castMs: 200, recoveryMs: 100, range: 2.5, radius: 2.5, ...hurts(20) },
  rush: {
    shape: "lunge",
    castMs: 100,
    activeMs: 300,
    cooldownMs: 600,
    range: 4.5,
    lungeSpeed: 15,
    ...hurts(20),
  },
  roll: {
    shape: "lunge",
    castMs: 0,
    activeMs: 200,
    recoveryMs: 0,
    cooldownMs: 700,
    lungeSpeed: 12,
    evades: true,
  },
  venom: { shape: "direct", castMs: 100, range: 7, onHit: gives("poisoned") },
  mend: { shape: "direct", castMs: 300, cost: 20, range: 6, onHit: [{ do: "heal", amount: 30 }] },
  balm: { ...shot, onHit: [{ do: "heal", amount: 30 }] },
  spring: { shape: "slamCircle", castMs: 200, range: 3, radius: 3, onHit: [{ do: "heal", amount: 30 }] },
  rain: { shape: "thrownPoint", castMs: 200, range: 6, radius: 2, onHit: [{ do: "heal", amount: 30 }] },
  raise: { shape: "direct", castMs: 500, cooldownMs: 9000, range: 6, onHit: [{ do: "revive", health: 0.9 }] },
  bless: { shape: "direct", castMs: 100, range: 8, onHit: gives("blessed") },
  cleanse: { shape: "direct", castMs: 100, range: 8, onHit: [{ do: "dispel", removes: "harmful" }] },
  jeer: { shape: "direct", castMs: 100, range: 8, onHit: [{ do: "taunt" }] },
  call: { shape: "self", castMs: 200, onFire: [{ do: "summon", type: "wolf", max: 2 }] },
  claw: { castMs: 500, ...hurts(10) },
  hex: { shape: "direct", castMs: 400, cooldownMs: 60_000, range: 8, onHit: gives("poisoned") },
};

const blow = { telegraphMs: 500, activeMs: 100, recoveryMs: 400, cooldownMs: 200, damage: 10 };
const stone = { ...blow, shape: "projectile", damage: 4, speed: 9, range: 14, radius: 0.2 };
const turret = (attack) => ({ hp: 1e6, moveSpeed: 0, attacks: [{ ...stone, ...attack }] });

const ENEMIES = {
  brute: { hp: 120, moveSpeed: 3, attacks: [blow] },
  ogre: { hp: 1e6, moveSpeed: 3, attacks: [blow] },
  stalker: { brain: "tactical", hp: 1e6, moveSpeed: 3, abilities: ["claw"] },
  witch: { brain: "tactical", hp: 1e6, moveSpeed: 0, abilities: ["hex"] },
  runner: { brain: "tactical", hp: 1e6, moveSpeed: 4, abilities: [] },
  wolf: { team: "players", hp: 500, moveSpeed: 5, attacks: [{ ...blow, damage: 20 }] },
  turret: turret({}),
  fan: turret({ count: 5, spread: 50 }),
  ring: { ...turret({ count: 12, spread: 360, speed: 5, cooldownMs: 0 }), hp: 120 },
  sprayer: { ...turret({ count: 3, spread: 40, speed: 7, cooldownMs: 0 }), hp: 120 },
  rifle: turret({ speed: 60 }),
};

/** A game with one class, "hero", which has those abilities and no swing unless `traits` gives it one. */
export function arenaContent(abilities, traits = {}, { rows = field(30, 20), objects = {} } = {}) {
  return loadContent({
    world: { start: "arena.start", defaultClass: "hero" },
    // A stagger would stop a runner dead, and no shot could be led for that.
    combat: { staggerPerHit: 0 },
    "enemy-ai": { aggroRadius: 10 },
    classes: { hero: { abilities, swing: false, energy: { max: 60, perSec: 15 }, ...traits }, plain: {} },
    areas: { arena: { rows, objects: { start: { kind: "point", at: [5.5, 10.5] }, ...objects } } },
    enemies: ENEMIES,
    ai: {
      abilities: ABILITIES,
      effects: {
        blessed: { durationMs: 20_000, power: 0.5 },
        poisoned: { durationMs: 5000, healthPerPulse: -10, pulseMs: 500 },
      },
    },
  });
}

/** The bot "a" is the hero. `bot` adds to its entry, and `allies` are players who do nothing. */
export function arena(abilities, { traits, rows, bot, allies = [], enemies = [], script } = {}) {
  const players = [
    { id: "a", at: [5.5, 10.5], bot: "skilled", ...bot },
    ...allies.map((ally) => ({ class: "plain", ...ally })),
  ];
  return stage(
    { ticks: 3000, players, enemies, script },
    undefined,
    arenaContent(abilities, traits, { rows }),
  );
}

/** Plays until the foe "brute" is dead, and says whether it was within that many ticks. */
export function isWonBy(fight, tick) {
  const isWon = () => !fight.enemy("brute")?.hp;
  while (!isWon() && fight.world.tick < tick) fight.until(fight.world.tick + 1);
  return isWon();
}

export const foe = (type, at = [15.5, 10.5], more = {}) => ({ id: type, type, at, ...more });
