// Three classes with every kind of ability, against both brains' projectiles and charges.

import { pick, randomFrom } from "../../src/sim/math/random.ts";
import { enemy, player } from "../rules/builders.ts";
import { ability, bolt, buff, damage, heroGame, STONE, yardWith } from "./support.ts";

const charge = { ms: 600, power: 2 };
const energy = { max: 100, perSec: 17 };

const ABILITIES = {
  arrow: bolt({
    charge,
    speed: 13,
    range: 12,
    onHit: [damage(10), buff("slowed", { when: { chance: 0.5 } })],
  }),
  volley: bolt({ count: 5, spread: 50, pierce: 2, speed: 7, cost: 30, cooldownMs: 700 }),
  spark: bolt({ auto: true, castMs: 0, cooldownMs: 900, cost: 3, speed: 400 }),
  bomb: ability("thrownPoint", [damage(5), buff("stunned")], { charge, radius: 2, cost: 10 }),
  rush: ability("lunge", [damage(8), { do: "knockback", distance: 1 }], {
    charge,
    activeMs: 300,
    evades: true,
  }),
  challenge: ability("slamCircle", [{ do: "taunt" }], { radius: 5, onFire: [buff("strong")] }),
  mend: ability("direct", [{ do: "heal", amount: 20 }, { do: "revive" }], { cost: 20 }),
  call: ability("self", [], { cooldownMs: 1500, onFire: [{ do: "summon", type: "hound", max: 2 }] }),
};

const stats = { hp: 600, moveSpeed: 2 };
export const skirmishGame = heroGame(ABILITIES, {
  hero: { energy, maxHp: 300 },
  classes: {
    archer: {
      energy,
      maxHp: 200,
      moveSpeed: 6,
      swing: false,
      abilities: ["arrow", "volley", "bomb", "call"],
    },
    fighter: { energy, maxHp: 400, abilities: ["rush", "challenge", "spark", "mend"] },
  },
  npcAbilities: {
    lance: bolt({ castMs: 400, charge, count: 2, spread: 6, range: 10, onHit: [damage(4), buff("rooted")] }),
  },
  enemies: {
    slinger: {
      ...stats,
      preferredRange: 5,
      attacks: [{ ...STONE, charge, cooldownMs: 200, speed: 6, damage: 4 }],
    },
    mage: { ...stats, brain: "tactical", abilities: ["lance"], ai: { attack: { preferredDistance: 5 } } },
    hound: {
      hp: 30,
      moveSpeed: 5,
      attacks: [{ telegraphMs: 400, activeMs: 20, recoveryMs: 100, damage: 3 }],
    },
  },
  yard: {
    ...yardWith("#", [9, 7], [10, 13]),
    objects: { gate: { kind: "door", rect: [9, 9, 1, 2], open: true } },
  },
  movement: { effectsScaleSpeed: true },
  "enemy-ai": { aggroRadius: 10 },
});

export const ROSTER = {
  players: [
    player("archer", 5, 9, { class: "archer", weapon: "maul" }),
    player("fighter", 7, 11, { class: "fighter", armor: "mail" }),
    player("hero", 5, 12),
  ],
  enemies: [enemy("slinger", "slinger", 13, 9), enemy("mage", "mage", 13, 12), enemy("post", "post", 11, 10)],
};

/** A scenario in which each player walks about, and casts whatever their class has. */
export function skirmish(seed, ticks) {
  const random = randomFrom("skirmish", seed);
  const script = [];
  for (const { id: who } of ROSTER.players) {
    const ids = skirmishGame.classes[who].abilities.filter((id) => id !== "spark");
    for (let tick = 1, n = seed; tick < ticks; tick += 45 + Math.floor(random() * 10), n++) {
      const id = ids[n % ids.length];
      const target = id === "mend" ? "hero" : pick(random, ["slinger", "mage", "post"]);
      script.push({ tick, who, do: "cast", ability: id, target, hold: true });
      if (ABILITIES[id].charge)
        script.push({ tick: tick + 15 + Math.floor(random() * 10), who, do: "loose", target });
      script.push({ tick: tick + 5, who, do: "walk", to: [5 + random() * 3, 8.5 + random() * 4] });
    }
  }
  return { seed, ticks, ...ROSTER, script };
}
