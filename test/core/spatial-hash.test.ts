import fc from "fast-check";
import { expect, test } from "vitest";
import { spawnEnemy } from "../../src/sim/ai/spawning.ts";
import { kill } from "../../src/sim/combat/death.ts";
import { removeEnemies } from "../../src/sim/core/entities.ts";
import { alliesOf, ENEMIES, findNear, foesOf, STANDING } from "../../src/sim/core/neighbours.ts";
import { listOf } from "../../src/sim/core/pool.ts";
import { brokenInvariants } from "../../src/sim/invariants.ts";
import { distance } from "../../src/sim/math/vector.ts";
import { teleport } from "../../src/sim/movement/teleport.ts";
import { enemy, line, player } from "../rules/builders.ts";
import { field, stage } from "../support/scenario.ts";

const SIDE = 16;
const coordinate = fc.double({ min: 0.5, max: SIDE - 0.5, noNaN: true });
const spot = fc.record({ x: coordinate, y: coordinate });
const change = fc.record({
  what: fc.constantFrom("spawn", "spawn", "spawn", "move", "move", "kill", "remove"),
  who: fc.nat(),
  at: spot,
});

test("after any spawns, moves, deaths and removals, a search finds what reading every list would, in that order", () => {
  const changes = fc.array(change, { minLength: 20, maxLength: 400, size: "max" });
  const property = fc.property(changes, spot, fc.integer({ min: 0, max: 9 }), (all, centre, reach) => {
    const { world } = stage({
      map: field(SIDE),
      players: [player("b", 3, 3), player("a", 4, 4), { id: "home" }],
      enemies: [],
    }).until(1);
    const [{ area }] = world.players;
    for (const { what, who, at } of all) {
      const npc = world.enemies[who % world.enemies.length];
      if (what === "spawn" || !npc)
        spawnEnemy(world, {
          type: world.rules.npcTypes.get("rusher"),
          area,
          post: at,
          facing: { x: 1, y: 0 },
        });
      else if (what === "move") teleport(world, npc, area, at);
      else if (what === "kill") kill(world, npc, 0);
      else removeEnemies(world, (each) => each === npc);
    }
    const guard = { teamIndex: world.teams.indexOf("enemies") };
    const found = (groups) => listOf(findNear(world, area, centre, reach, groups)).map(({ id }) => id);
    const inside = (bodies) =>
      bodies
        .filter((body) => body.area === area && distance(body, centre) < reach + 0.01)
        .map(({ id }) => id);
    expect(found(ENEMIES)).toEqual(inside(world.enemies.filter(({ hp }) => hp > 0)));
    expect(found(alliesOf(guard))).toEqual(inside(world.enemies));
    expect(found(foesOf(guard))).toEqual(inside(world.players));
    expect(brokenInvariants(world)).toEqual([]);
  });
  fc.assert(property, { seed: 1, numRuns: 100 });
});

test("a body that is moved behind the hash's back breaks an invariant", () => {
  const { world } = stage({
    map: field(),
    players: [player("a", 3, 3)],
    enemies: [enemy("r", "rusher", 30, 30)],
  });
  world.enemies[0].x = 20;
  expect(brokenInvariants(world)).toEqual(["e1 has moved without telling the spatial hash."]);
});

test("a pet comes before every enemy in a search, whenever it was summoned, as it does once restored", () => {
  const enemies = Array.from({ length: 30 }, (_, n) => enemy(`e${n}`, "rusher", 5 + n, 5, { dummy: true }));
  const { world } = stage({
    map: field(),
    players: [player("a", 5, 6)],
    enemies,
    script: [line(1, "a", "summonPet", { pet: "pet-melee" })],
  }).until(1);
  const [a] = world.players;
  expect(listOf(findNear(world, a.area, a, 2, STANDING))).toEqual([
    a,
    ...world.followers,
    ...world.enemies.slice(0, 2),
  ]);
});
