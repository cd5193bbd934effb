// Seeded random play. `stage` checks the invariants on every tick: HP in bounds, no body in a wall or off
// its land, the density cap, and the rest of src/sim/invariants.ts.

import fc from "fast-check";
import { expect, test } from "vitest";
import { endOf } from "../../src/scenario/events.ts";
import { restorePlay, savePlay, stepPlay } from "../../src/scenario/runner.ts";
import { countOf } from "../../src/sim/core/inventory.ts";
import { rehash } from "../../src/sim/core/spatial-hash.ts";
import { brokenInvariants } from "../../src/sim/invariants.ts";
import { teleport } from "../../src/sim/movement/teleport.ts";
import { hashWorld } from "../../src/sim/snapshot.ts";
import { casesOf } from "../support/depth.ts";
import { field, run, stage } from "../support/scenario.ts";
import { enemy, host, place, player } from "./builders.ts";

const TICKS = 500;
const SIDE = 14;
const NAMES = ["a", "b", "c"];
const TYPES = ["rusher", "spacer", "bulwark", "charger", "weaver"];

const few = (each, maxLength) => fc.array(each, { minLength: 1, maxLength, size: "max" });
const who = fc.constantFrom(...NAMES);
const aim = fc
  .tuple(fc.integer({ min: -3, max: 3 }), fc.integer({ min: -3, max: 3 }))
  .filter(([x, y]) => x || y);
/** Walls stand only in odd columns, so these points are on ground. */
const spot = fc.tuple(fc.nat(SIDE / 2 - 1), fc.nat(SIDE - 1)).map(([x, y]) => [2 * x + 0.5, y + 0.5]);
const lineOf = (name, fields, weight = 1) => ({
  weight,
  arbitrary: fc.record(
    { tick: fc.integer({ min: 1, max: TICKS }), who, do: fc.constant(name), ...fields },
    { noNullPrototype: true },
  ),
});

/** Chance alone seldom brings a reviver within reach, so both players are put on one spot first. */
function withReach(line) {
  if (line.do !== "revive") return line;
  const { at, ...revive } = line;
  return [place(line.tick, line.who, ...at), place(line.tick, line.target, ...at), revive];
}

const brawl = fc.record(
  {
    map: few(fc.tuple(fc.nat(SIDE / 2 - 1), fc.nat(SIDE - 1)), 30).map((walls) => {
      const cells = field(SIDE).map((row) => [...row]);
      for (const [x, y] of walls) cells[y][2 * x + 1] = "#";
      return cells.map((row) => row.join(""));
    }),
    players: fc
      .array(fc.tuple(spot, fc.integer({ min: 1, max: 100 })), { minLength: 3, maxLength: 3 })
      .map((each) =>
        each.map(([at, hp], i) => player(NAMES[i], ...at, { hp, weapon: "club", armor: "shell-vest" })),
      ),
    enemies: few(fc.tuple(fc.constantFrom(...TYPES), spot), 12).map((each) =>
      each.map(([type, at], i) => enemy(`e${i}`, type, ...at)),
    ),
    script: few(
      fc.oneof(
        lineOf("strike", { aim }, 10),
        lineOf("walk", { to: spot }, 6),
        lineOf("dash", { aim }, 4),
        lineOf("revive", { target: who, at: spot }, 3),
        lineOf("place", { at: spot }, 2),
        lineOf("rejoin", {}, 2),
        lineOf("leave", {}),
        lineOf("release", {}),
      ),
      200,
    ).map((lines) => lines.flatMap(withReach)),
  },
  { noNullPrototype: true },
);

test("the invariants hold through any brawl, and the brawls reach every kind of outcome", () => {
  const seen = new Set();
  const property = fc.property(fc.noBias(brawl), (file) => {
    for (const event of run({ ticks: TICKS, ...file }).events)
      seen.add(event.phase ?? event.state ?? event.event);
  });
  fc.assert(property, { seed: 2026, numRuns: 30 });
  const outcomes = ["stagger", "dead", "downed", "respawned", "shoved", "reviveStarted", "reviveCancelled"];
  expect([...seen]).toEqual(expect.arrayContaining(outcomes));
});

function expectSameFromSave(played, saveOn, lastTick) {
  const copy = restorePlay(played.play.scenario, savePlay(played.until(saveOn).play));
  const told = played.events.length;
  const events = [];
  while (copy.world.tick < lastTick) events.push(...stepPlay(copy));
  expect(events).toEqual(played.until(lastTick).events.slice(told));
  expect(endOf(copy)).toEqual(played.end());
}

test("a brawl that is saved at any tick goes on to the same events and the same hash", () => {
  const property = fc.property(fc.noBias(brawl), fc.noBias(fc.nat(TICKS)), (file, saveOn) =>
    expectSameFromSave(stage({ ticks: TICKS, ...file }), saveOn, TICKS),
  );
  fc.assert(property, { seed: 7, numRuns: casesOf(15) });
});

test.each([0, 99, 100, 120, 150, 260, 300])(
  "so does a whole world, saved on tick %i of its tide",
  (saveOn) => {
    const pace = { windowSecs: 2, absentSecs: 4, graceSecs: 1, preloadSecs: 1 };
    expectSameFromSave(stage({ pace, players: [player("a", 10, 16)] }), saveOn, 350);
  },
);

test("the hash tells apart worlds that differ by a seed, a point of HP or a hair of position", () => {
  const hashAfter = (seed, change = () => {}) => {
    const { world } = stage({ seed });
    change(world.enemies[0]);
    return hashWorld(world);
  };
  const changes = [undefined, (guard) => guard.hp--, (guard) => Object.assign(guard, { x: guard.x + 1e-9 })];
  expect(new Set([hashAfter("y"), ...changes.map((change) => hashAfter("x", change))]).size).toBe(4);
});

test("whatever commands arrive, in whatever bunches, each unit that leaves a node is in a bag", () => {
  const set = {
    "harvest.reach": 100,
    "harvest.bagSlots": 2,
    "harvest.maxStack": 4,
    "harvest.unitsPerSwing": 4,
  };
  const command = fc.oneof(
    {
      weight: 8,
      arbitrary: fc.record({ type: fc.constant("strike"), aim, node: fc.constantFrom(-1, 0, 1, 20, 40, 99) }),
    },
    fc.record({ type: fc.constantFrom("dash", "revoke", "leave", "join", "release"), aim }),
    fc.record({ type: fc.constantFrom("equip", "unequip"), slot: fc.nat(9), gear: fc.constant("weapon") }),
  );
  let harvested = 0;
  const property = fc.property(fc.noBias(few(fc.tuple(fc.nat(12), fc.nat(2), command), 80)), (inputs) => {
    const players = NAMES.map((id) => player(id, 10, 16, { weapon: "club" }));
    const { world } = stage({
      set,
      players,
      pace: { windowSecs: 4, absentSecs: 99, graceSecs: 1, preloadSecs: 0 },
    });
    for (const [swing, [wait, seat, fields]] of inputs.entries()) {
      const { id, client } = world.players[seat];
      const sent = { ...fields, player: id, name: client.name, kit: client.kit, swing };
      host(world, world.tick + 1 + wait, { commands: [sent, sent] });
      expect(brokenInvariants(world)).toEqual([]);
    }
    const taken = world.record.dockings[0].harvested.reduce((sum, units) => sum + units, 0);
    const owned = world.players.flatMap(({ client: { kit } }) => [...kit.slots, kit.weapon]);
    expect(countOf(owned, "club")).toBe(3);
    expect(["driftwood", "shell", "flint"].reduce((sum, item) => sum + countOf(owned, item), 0)).toBe(taken);
    harvested += taken;
  });
  fc.assert(property, { seed: 3, numRuns: 20 });
  expect(harvested).toBeGreaterThan(100);
});

test.each([
  ["has 101 HP", (world) => Object.assign(world.players[0], { hp: 101 })],
  ["is up with 0 HP", (world) => Object.assign(world.enemies[0], { hp: 0 })],
  [
    "is in a wall or off its map",
    (world, [guard]) => rehash(world.spatialHash, Object.assign(guard, { x: 0.2 })),
  ],
  ["without telling the spatial hash", (_, [guard]) => guard.x++],
  [
    "which has gone",
    (world, [{ area }]) => teleport(world, world.players[0], { ...area, index: 3 }, { x: 4, y: 4 }),
  ],
  [
    "too many uninterruptible",
    (_, [, guard]) => Object.assign(guard, { phase: "telegraph", ability: guard.type.abilities[0] }),
  ],
])("the invariants notice a fault: %s", (fault, spoil) => {
  const enemies = [enemy("e", "spacer", 1, 1), enemy("f", "spacer", 8, 8)];
  const { world } = run({ ticks: 1, map: field(9), players: [player("a", 4, 4)], enemies });
  spoil(world, world.enemies);
  expect(brokenInvariants(world)).toEqual([expect.stringContaining(fault)]);
});
