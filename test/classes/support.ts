import { loadContent } from "../../src/content/load.ts";
import { listOf } from "../../src/sim/core/pool.ts";
import { brokenInvariants } from "../../src/sim/invariants.ts";
import { scripted } from "../areas/support.ts";
import { EAST, host } from "../rules/builders.ts";
import { field, stage } from "../support/scenario.ts";

export const damage = (amount, more = {}) => ({ do: "damage", amount, ...more });
export const buff = (effect, more = {}) => ({ do: "buff", effect, ...more });

/** An ability that lands 5 ticks after it is cast, and leaves its player free 5 ticks after that. */
export const ability = (shape, onHit, more = {}) => ({
  ...{ shape, castMs: 100, activeMs: 20, recoveryMs: 80, range: 8, onHit },
  ...more,
});

/** It flies 0.2 u in each tick. */
export const bolt = (more = {}) => ability("projectile", [damage(10)], { speed: 10, radius: 0.15, ...more });

/** A flat enemy's projectile, which is fired 20 ticks after it is begun. */
export const STONE = {
  ...{ shape: "projectile", telegraphMs: 400, activeMs: 20, recoveryMs: 100, cooldownMs: 60_000 },
  ...{ damage: 10, speed: 10, range: 8, radius: 0.15 },
};

const EFFECTS = {
  strong: { durationMs: 2000, power: 0.5 },
  slowed: { durationMs: 2000, speed: -0.5 },
  rooted: { durationMs: 500, state: "rooted" },
  stunned: { durationMs: 500, state: "stunned" },
};

const ITEMS = {
  maul: { kind: "weapon", damage: 20, damageModifier: 1.5, knockbackModifier: 2, durability: 40 },
  mail: { kind: "armor", damageReduction: 0.2, durability: 40 },
};

const ENEMIES = {
  post: { hp: 1000, moveSpeed: 0, attacks: [] },
  /** It has a threat table, and does nothing with it. */
  thinker: { brain: "tactical", hp: 1000, moveSpeed: 0, abilities: [] },
  wolf: { team: "players", hp: 50, moveSpeed: 0, attacks: [] },
};

/** A game whose default class, the hero, has these abilities. The start is at [5, 10] in the yard, and there is a cellar. */
export function heroGame(
  abilities = {},
  { hero, classes, enemies, npcAbilities, yard, world, ...files } = {},
) {
  return loadContent({
    world: { start: { area: "yard", x: 5, y: 10 }, defaultClass: "hero", ...world },
    areas: { yard: { rows: field(40, 20), ...yard }, cellar: { rows: field(20) } },
    classes: { hero: { abilities: Object.keys(abilities), ...hero }, ...classes },
    ai: { abilities: { ...abilities, ...npcAbilities }, effects: EFFECTS },
    enemies: { ...ENEMIES, ...enemies },
    items: ITEMS,
    combat: { wallsStopAttacks: true },
    ...files,
  });
}

/** The yard's rows, with these cells drawn on it. */
export function yardWith(cell, ...places) {
  const rows = field(40, 20).map((row) => [...row]);
  for (const [x, y] of places) rows[y][x] = cell;
  return { rows: rows.map((row) => row.join("")) };
}

/**
 * The host alone, with no client to hold a command back. Each call that sends something runs one tick, and every
 * tick is checked against the invariants. Bodies are in `bodies`, by the scenario's ids.
 */
export function fight(content, file = {}) {
  const { rules, act } = scripted();
  const { world, play } = stage({ players: [{ id: "a" }], ...file }, rules, content);
  const bodies = Object.fromEntries(play.roster.map(([id, name]) => [name, world.byId.get(id)]));
  const self = {
    world,
    bodies,
    ...bodies,
    events: [],
    step(inputs = {}) {
      self.events.push(...host(world, world.tick + 1, inputs));
      const broken = brokenInvariants(world);
      if (broken.length > 0) throw new Error(`On tick ${world.tick}: ${broken.join(" ")}`);
      return self;
    },
    wait(ticks) {
      for (let i = 0; i < ticks; i++) self.step();
      return self;
    },
    send: (command, who = "a") => self.step({ commands: [{ player: bodies[who].id, ...command }] }),
    cast: (id, more = {}, who = "a") => self.send({ type: "cast", ability: id, aim: EAST, ...more }, who),
    /** Runs a function as a script's handler, which is given the world and the player. */
    act(deed, who = "a") {
      const { command: name, fields } = act(0, deed);
      self.send({ type: "own", name, fields }, who);
      const [failure] = self.all("gameFailed");
      if (failure) throw new Error(failure.cause);
      return self;
    },
    move: (x, y, who = "a") =>
      self.step({ moves: [{ player: bodies[who].id, x, y, epoch: bodies[who].client.epoch }] }),
    all: (name) => self.events.filter(({ event }) => event === name),
    /** The damage of each hit that a body has taken. */
    hitsOn: ({ id }) =>
      self.events.filter((event) => event.victim === id && "damage" in event).map((event) => event.damage),
    refusals: () => self.all("refused").map(({ reason }) => reason),
    inFlight: () => listOf(world.projectiles),
  };
  return self;
}
