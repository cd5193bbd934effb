// A run with classes that is resumed under content that has changed.

import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { loadContent } from "../../src/content/load.ts";
import { compileRules } from "../../src/content/rules.ts";
import { openReplay } from "../../src/scenario/replay.ts";
import { carryOver } from "../../src/sim/carry-over.ts";
import { listOf } from "../../src/sim/core/pool.ts";
import { brokenInvariants } from "../../src/sim/invariants.ts";
import { readSnapshot, SNAPSHOT_VERSION, saveWorld } from "../../src/sim/snapshot.ts";
import { dummy, EAST, enemy, host, named } from "../rules/builders.ts";
import { ability, bolt, damage, fight, heroGame, STONE } from "./support.ts";

const energy = { max: 50, perSec: 0 };
const ABILITIES = {
  arrow: bolt({ charge: { ms: 1000, power: 2 }, speed: 5 }),
  nova: ability("slamCircle", [damage(10)], { castMs: 400, radius: 5, cooldownMs: 10_000 }),
};
const game = (abilities = ABILITIES, files = {}) =>
  heroGame(abilities, { hero: { maxHp: 200, energy }, classes: { monk: { maxHp: 50 } }, ...files });
const duel = (content = game()) => fight(content, { enemies: [dummy("e", 9, 10)] });

function resumed({ world }, content) {
  const next = carryOver(readSnapshot(compileRules(content), saveWorld(world), SNAPSHOT_VERSION));
  expect(brokenInvariants(next)).toEqual([]);
  return next;
}

/** The events of one command and of the two seconds after it. */
function after(world, command) {
  const commands = command ? [{ player: world.players[0].id, aim: EAST, ...command }] : [];
  const events = [...host(world, world.tick + 1, { commands }), ...host(world, world.tick + 100)];
  expect(brokenInvariants(world)).toEqual([]);
  return events;
}

const dealt = (events) => named(events, "swingLanded").map((event) => event.damage);
const classOf = ({ players: [{ client, hp, maxHp }] }) => [client.class.id, hp, maxHp, client.energy];
const idsOf = ({ players: [{ client }] }) => client.loadout.map(({ id }) => id);

describe("when abilities are added ahead of the others, and a class lists them in another order", () => {
  const reordered = game({ nova: ABILITIES.nova, aaa: bolt(), arrow: ABILITIES.arrow });

  test("a cooldown stays with its ability", () => {
    const f = duel().cast("nova").wait(30);
    const refusals = ["nova", "arrow", "aaa"].map(
      (id) => named(after(resumed(f, reordered), { type: "cast", ability: id }), "refused").length,
    );
    expect(refusals).toEqual([1, 0, 0]);
  });

  test("a windup, a charge and a projectile each end as they would have", () => {
    expect(dealt(after(resumed(duel().cast("nova"), reordered)))).toEqual([10]);
    const charging = duel().cast("arrow", { hold: true }).wait(24);
    expect(dealt(after(resumed(charging, reordered), { type: "loose" }))).toEqual([20]);
    expect(dealt(after(resumed(charging.send({ type: "loose" }).wait(10), reordered)))).toEqual([20]);
  });
});

describe("a cast under way is dropped, and its player is free,", () => {
  test.each([
    ["if its ability has gone", game({ nova: ABILITIES.nova })],
    [
      "if its class has lost it",
      game({ nova: ABILITIES.nova }, { npcAbilities: { arrow: ABILITIES.arrow } }),
    ],
    [
      "if it has another shape",
      game({ ...ABILITIES, arrow: ability("lunge", [damage(10)], { activeMs: 600 }) }),
    ],
    ["if it has become automatic", game({ ...ABILITIES, arrow: bolt({ auto: true, range: 1 }) })],
  ])("%s", (_, content) => {
    for (const hold of [true, false]) {
      const world = resumed(duel().cast("arrow", { hold }), content);
      expect(world.players[0].phase).toBe("idle");
      expect(dealt(after(world, { type: "cast", ability: "nova" }))).toEqual([10]);
    }
  });
});

describe("a projectile in flight", () => {
  const flying = () => duel().cast("arrow").wait(15);
  const arrow = (more) => game({ ...ABILITIES, arrow: { ...ABILITIES.arrow, ...more } });

  test("deals what its ability does today", () => {
    expect(dealt(after(resumed(flying(), arrow({ onHit: [damage(7)] }))))).toEqual([7]);
  });

  test.each([
    ["has gone", game({ nova: ABILITIES.nova })],
    ["has another speed", arrow({ speed: 50 })],
    ["has another range", arrow({ range: 0.5 })],
    ["now heals", arrow({ onHit: [{ do: "heal", amount: 5 }] })],
  ])("ends if its ability %s", (_, content) => {
    const f = flying();
    expect([f.inFlight().length, resumed(f, content).projectiles.count]).toEqual([1, 0]);
  });

  test("of an enemy's stays with its attack when that changes its place", () => {
    const withAttacks = (...attacks) =>
      game(ABILITIES, { enemies: { slinger: { hp: 9, moveSpeed: 0, attacks } } });
    const stone = { ...STONE, attackId: "stone" };
    const f = fight(withAttacks(stone), { enemies: [enemy("e", "slinger", 9, 10)] }).wait(25);
    const world = resumed(f, withAttacks({ ...STONE, attackId: "rock", damage: 30 }, stone));
    expect(listOf(world.projectiles).map(({ ability }) => ability.id)).toEqual(["stone"]);
    expect(named(after(world), "damageAbsorbed")).toMatchObject([{ damage: 10 }]);
  });
});

describe("a player", () => {
  const noDefault = game(ABILITIES, { world: { defaultClass: undefined } });

  test("takes their class's new health, energy and abilities", () => {
    const world = resumed(
      duel(),
      game({ aaa: bolt() }, { hero: { maxHp: 80, energy: { ...energy, max: 20 } } }),
    );
    expect([classOf(world), idsOf(world)]).toEqual([
      ["hero", 80, 80, 20],
      ["swing", "dash", "aaa"],
    ]);
  });

  test("whose class has gone gets the default, or none, with their share of health and the grants that are left", () => {
    const f = duel().act((_, a) => [a.setClass("monk"), a.damage(25), a.grant("arrow"), a.grant("nova")]);
    const without = (world) => game({}, { classes: {}, npcAbilities: { nova: ABILITIES.nova }, world });
    const [given, plain] = [{}, { defaultClass: undefined }].map((world) => resumed(f, without(world)));
    expect([classOf(given), classOf(plain)]).toEqual([
      ["hero", 100, 200, 50],
      [null, 50, 100, 0],
    ]);
    expect(idsOf(given)).toEqual(["swing", "dash", "nova"]);
  });

  test("who came before there was a default class gets it, and keeps the stats that a script has set", () => {
    const world = resumed(
      duel(noDefault).act((_, a) => a.setStats({ maxHp: 150, power: 1 })),
      game(),
    );
    expect([classOf(world), world.players[0].power]).toEqual([["hero", 150, 150, 50], 1]);
  });

  test.each([
    ["a restart", game()],
    ["a deploy that adds a default", noDefault],
  ])("whom a script has set to no class has none after %s", (_, before) => {
    const f = duel(before).act((_, a) => a.setClass(null));
    expect(classOf(resumed(f, game()))).toEqual([null, 100, 100, 0]);
  });

  test("keeps their class when the default changes", () => {
    expect(classOf(resumed(duel(), game(ABILITIES, { world: { defaultClass: "monk" } })))[0]).toBe("hero");
  });
});

test("a fight that 0.1.0 saved goes on under content with a default class, which everyone can then cast", () => {
  const file = JSON.parse(readFileSync("test/fixtures/fights/0.1.0.json", "utf8"));
  const { content } = file;
  const rules = compileRules(
    loadContent({
      ...content,
      world: { defaultClass: "hero" },
      classes: { hero: { maxHp: 2 * content.combat.maxHp, energy, abilities: ["dart"] } },
      ai: { ...content.ai, abilities: { ...content.ai.abilities, dart: bolt({ cost: 10 }) } },
    }),
  );
  const { state, legend } = openReplay(file).segments.at(-1);
  const world = carryOver(readSnapshot(rules, JSON.stringify(state), 1, legend));
  expect(world.players.map(({ client, hp }) => [client.class.id, hp])).toEqual(
    state.players.map(({ hp }) => ["hero", 2 * hp]),
  );
  after(world);
  expect(named(after(world, { type: "cast", ability: "dart" }), "abilityCast")).toHaveLength(1);
});
