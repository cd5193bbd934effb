import { describeNpc } from "../../src/sim/ai/tactical/describe.ts";
import { field, stage } from "../support/scenario.ts";

export { dash, dummy, enemy, gap, line, place, player, strike, walk } from "../rules/builders.ts";

/** An open field, on which players neither die nor push what they hit. */
export function arena(file) {
  const set = { "combat.maxHp": 10_000, "combat.knockbackDistance": 0, ...file.set };
  return stage({ map: field(30), ...file, set });
}

/**
 * The enemy type `npc`, with the schema's defaults wherever `ai` is silent. Each of its abilities reaches
 * one target within 20 u, 20 ticks after it is cast.
 */
export function npc(abilities, ai = {}, more = {}, type = "npc") {
  const entries = Object.entries(abilities).map(([id, ability]) => [
    `ai.abilities.${id}`,
    { shape: "direct", castMs: 400, range: 20, ...ability },
  ]);
  const enemy = { brain: "tactical", hp: 1000, moveSpeed: 4, abilities: Object.keys(abilities), ai, ...more };
  return { ...Object.fromEntries(entries), [`enemies.${type}`]: enemy };
}

/** The same, as the pet `helper`. */
export const helper = (abilities, ai, more) =>
  npc(abilities, ai, { pet: true, moveSpeed: 6, ...more }, "helper");

export const damage = (amount, more = {}) => ({ do: "damage", amount, ...more });
export const buff = (effect) => ({ do: "buff", effect });
export const POKE = { poke: { onHit: [damage(1)] } };
/** Casts one ability straight after another. */
export const EAGER = { attack: { attackCooldown: 0, attackCooldownJitter: 0 } };

export const petOf = (staged, master = "a") =>
  staged.world.followers.find((pet) => pet.ai.master === staged.player(master).id);
export const blackboardOf = (staged, name) => describeNpc(staged.world, staged.enemy(name)).tactical;
export const targetOf = (staged, name) => staged.play.names.get(staged.enemy(name).ai.target);
export const castsOf = (staged, enemy) => staged.all("castStarted", { enemy }).map(({ ability }) => ability);
export const modesOf = (staged, enemy) => staged.all("enemyMode", { enemy }).map(({ mode }) => mode);

export function threatsOf(staged, name) {
  return Object.fromEntries(
    blackboardOf(staged, name).threats.map(({ id, points }) => [staged.play.names.get(id), points]),
  );
}

/** In degrees from 0 to 180: the angle at `centre` between the ways to two points. */
export function angleAt(centre, a, b) {
  const turn = Math.atan2(a.y - centre.y, a.x - centre.x) - Math.atan2(b.y - centre.y, b.x - centre.x);
  return (Math.acos(Math.cos(turn)) * 180) / Math.PI;
}
