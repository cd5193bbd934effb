import { between, pick, randomFrom } from "../../src/sim/math/random.ts";
import { content } from "../support/content.ts";
import { enemy, line, player } from "./support.ts";

const SIDE = 18;
const NAMES = ["a", "b", "c"];
const TYPES = Object.keys(content.enemies).sort();
const PETS = TYPES.filter((id) => content.enemies[id].pet);
const PACKS = Object.keys(content.ai.packs).sort();

/** A seeded free-for-all among walls: three players with pets, the boss, packs and flat guards. */
export function brawl(seed, ticks) {
  const random = randomFrom("brawl", seed);
  // Walls stand only in odd columns, so these points are on ground.
  const spot = () => [2 * between(random, 0, SIDE / 2 - 1) + 0.5, between(random, 0, SIDE - 1) + 0.5];
  const aim = () => [between(random, -3, 3) + 0.5, between(random, -3, 3)];
  const cell = (_, x) => (x % 2 === 1 && random() < 0.3 ? "#" : ".");
  const enemies = Array.from({ length: 12 }, (_, i) => {
    const type = ["warden", "healer", "melee"][i] ?? pick(random, TYPES);
    const { hp, brain } = content.enemies[type];
    const pack = brain === "tactical" && i % 2 === 0 ? { pack: PACKS[seed % PACKS.length] } : {};
    return enemy(`e${i}`, type, ...spot(), { hp: between(random, 1, hp), ...pack });
  });
  const actions = [
    ...Array(6).fill(() => ["strike", { aim: aim() }]),
    ...Array(3).fill(() => ["walk", { to: spot() }]),
    () => ["dash", { aim: aim() }],
    () => ["place", { at: spot() }],
    () => ["summonPet", { pet: pick(random, PETS) }],
    () => ["petStance", { stance: pick(random, ["passive", "defensive", "aggressive"]) }],
    () => [
      "petOrder",
      { order: pick(random, ["follow", "stay", "attack"]), target: pick(random, enemies).id },
    ],
    () => [pick(random, ["dismissPet", "leave", "rejoin", "rejoin", "rejoin"]), {}],
  ];
  const script = Array.from({ length: ticks / 5 }, () =>
    line(between(random, 1, ticks), pick(random, NAMES), ...pick(random, actions)()),
  );
  return {
    seed,
    ticks,
    set: { "combat.maxHp": 250, "combat.baseArc": 300, "ai.settings.searchesPerTick": 1 },
    map: Array.from({ length: SIDE }, () => Array.from({ length: SIDE }, cell).join("")),
    players: NAMES.map((id) => player(id, ...spot(), { pet: pick(random, PETS), stance: "aggressive" })),
    enemies,
    script: [...script, line(between(random, 1, ticks), "e2", "moveTo", { to: spot() })],
  };
}
