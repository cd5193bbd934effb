import { expect, test } from "vitest";
import { spawnEnemy } from "../../src/sim/ai/spawning.ts";
import { emptyKit } from "../../src/sim/core/inventory.ts";
import { hashWorld, restoreWorld, saveWorld } from "../../src/sim/snapshot.ts";
import { createWorld } from "../../src/sim/start.ts";
import { rules as tideGame } from "../support/content.ts";
import { field } from "../support/scenario.ts";
import { invariantsHold, playOn } from "./support.ts";

const ADA = 2;

/** The tide game's numbers, less all that its modules bring, in one room that is neither home nor a land. */
function engineAlone() {
  const { swing, dash, npcTypes, widestRadius, maxEntities, effects, packs, combat, movement, ai, ticks } =
    tideGame;
  return {
    ...{ swing, dash, npcTypes, widestRadius, maxEntities, effects, packs, combat, movement, ai, ticks },
    areas: [
      {
        name: "room",
        rows: field(12),
        objects: [],
        neverSleeps: false,
        safe: false,
        heals: false,
        allowsCrafting: false,
      },
    ],
    start: { area: 0, x: 2.5, y: 5.5 },
    teams: tideGame.teams,
    onDeath: "respawn",
    classes: tideGame.classes,
    playerAbilities: new Map(),
    defaultClass: null,
    firstEnemyId: 3,
    player: { ...tideGame.player, abilities: [swing, dash] },
    items: new Map(),
    bag: { slots: 0, maxStack: 1 },
    navmeshes: {},
  };
}

function room(...types) {
  const rules = engineAlone();
  const world = createWorld(rules, { seed: "room", createdAtMs: 0 });
  playOn(world, [{ type: "join", player: ADA, name: "ada", kit: emptyKit() }]);
  for (const [i, type] of types.entries()) {
    const post = { x: 6.5, y: 5.5 + i };
    spawnEnemy(world, {
      type: rules.npcTypes.get(type),
      area: world.areas[0],
      post,
      facing: { x: -1, y: 0 },
    });
  }
  return world;
}

/** She stands her ground, and strikes at the first living enemy as often as she may. */
function fight(world, ticks) {
  const events = [];
  for (let i = 0; i < ticks; i++) {
    const [ada] = world.players;
    const foe = world.enemies.find(({ hp }) => hp > 0);
    const aim = foe && [foe.x - ada.x, foe.y - ada.y];
    events.push(
      ...playOn(world, aim ? [{ type: "strike", player: ADA, swing: world.tick, aim, node: -1 }] : []),
    );
    invariantsHold(world);
  }
  return events;
}

test.each(["rusher", "melee"])("a world with no module plays a fight against a %s to its end", (type) => {
  const world = room(type);
  const [{ id, hp }] = world.enemies;
  const hits = fight(world, 1500).filter(({ event }) => event === "swingLanded");
  // An unarmed swing deals 14.
  expect(hits).toHaveLength(Math.ceil(hp / 14));
  expect(hits.at(-1)).toMatchObject({ attacker: ADA, victim: id, lethal: true });
  expect(world.enemies).toEqual([]);
  expect(Object.keys(JSON.parse(saveWorld(world)))).not.toContain("tide");
});

test("its player can lose, and comes back at the start in full health", () => {
  const world = room("bulwark");
  const events = Array.from({ length: 1000 }, () => playOn(world)).flat();
  const hits = events.filter(({ event }) => event === "damageAbsorbed");
  // Four slams of 25 take her 100.
  expect(hits.slice(0, 4).map(({ dead }) => dead)).toEqual([false, false, false, true]);
  expect(events.find(({ event }) => event === "respawned")).toMatchObject({ player: ADA, hp: 100 });
});

test("it is saved in mid-fight, and goes on to the same hash", () => {
  const world = room("rusher", "archer", "charger");
  fight(world, 100);
  const restored = restoreWorld(world.rules, saveWorld(world));
  expect(fight(restored, 200)).toEqual(fight(world, 200));
  expect(hashWorld(restored)).toBe(hashWorld(world));
});

test("the commands of the modules that it lacks change nothing", () => {
  const world = room();
  const commands = [
    { type: "craft", recipe: "club" },
    { type: "summonPet", pet: "pet-melee" },
    { type: "strike", swing: 1, aim: [1, 0], node: 0 },
  ];
  const events = playOn(
    world,
    commands.map((command) => ({ ...command, player: ADA })),
  );
  expect(events.map(({ event, reason }) => `${event} ${reason}`)).toEqual([
    "refused unknownRecipe",
    "refused unknownPet",
  ]);
  expect(world.players[0].phase).toBe("idle");
});
