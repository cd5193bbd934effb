import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { restorePlay, savePlay, stepPlay } from "../../src/scenario/runner.ts";
import { StreamReader, StreamWriter } from "../../src/sim/core/snapshot/stream.ts";
import { hashWorld, restoreWorld, SNAPSHOT_VERSION, saveWorld } from "../../src/sim/snapshot.ts";
import { enemy, player, strike } from "../rules/builders.ts";
import { content } from "../support/content.ts";
import { field, stage } from "../support/scenario.ts";
import { brawl } from "../tactical/brawl.ts";

const FLAT = ["rusher", "spacer", "bulwark", "charger", "weaver"];

describe("a stream", () => {
  const numbers = fc.oneof(
    fc.double({ noNaN: true }),
    fc.maxSafeInteger(),
    fc.integer().map((steps) => steps / 256),
    fc.constantFrom(0.1, Math.PI, 1e15, -1e15, 1e15 - 1, 1 - 1e15),
  );
  const values = fc.oneof(
    fc.tuple(fc.constant("number"), numbers),
    fc.tuple(fc.constant("tick"), fc.integer()),
    fc.tuple(fc.constant("flag"), fc.boolean()),
    fc.tuple(fc.constant("text"), fc.string({ unit: "binary", maxLength: 3 })),
  );

  test("reads back exactly what was written", () => {
    const property = fc.property(
      fc.array(values, { maxLength: 300, size: "max" }),
      fc.nat(),
      (written, now) => {
        const writer = new StreamWriter(now);
        for (const [kind, value] of written) writer[kind](value);
        const { bytes, texts } = writer.finish();
        const reader = new StreamReader(now, bytes, texts);
        // As in JSON, -0 comes back as 0.
        expect(written.map(([kind]) => reader[kind]())).toEqual(
          written.map(([, value]) => (value === 0 ? 0 : value)),
        );
      },
    );
    fc.assert(property, { seed: 1, numRuns: 200 });
  });

  test("gives a usual value one bit", () => {
    const writer = new StreamWriter(0);
    for (let i = 0; i < 80; i++) writer.number(7, 7);
    expect(writer.finish().bytes).toHaveLength(10);
  });
});

describe("a flat enemy takes 150 bytes of a snapshot at most", () => {
  const bytesEach = ({ world }, without) =>
    (saveWorld(world).length - saveWorld(without.world).length) / world.enemies.length;

  test("in a crowded fight, with the longest patrol that a guard is given", () => {
    const players = [0, 1, 2, 3, 4].map((i) => player(`p${i}`, 10.5 + 5 * i, 20.5));
    const enemies = Array.from({ length: 200 }, (_, i) => {
      const [x, y] = [8.5 + (i % 25), 16.5 + Math.floor(i / 25)];
      const patrol = [1, 2].map((n) => [x + Math.sqrt(i + n) / 7, y - Math.sqrt(2 * i + n) / 11]);
      return enemy(`e${i}`, FLAT[i % FLAT.length], x, y, { patrol });
    });
    const script = players.flatMap(({ id }) => Array.from({ length: 10 }, (_, i) => strike(1 + 21 * i, id)));
    const file = { map: field(), set: { "combat.maxHp": 1_000_000 }, players, script };
    const empty = stage({ ...file, enemies: [] });
    const fight = stage({ ...file, enemies });
    for (const tick of [1, 25, 50, 100, 200])
      expect(bytesEach(fight.until(tick), empty)).toBeLessThanOrEqual(150);
    expect(fight.world.enemies.filter(({ ai }) => ai.mode === "aggro").length).toBeGreaterThan(150);
  });

  test("on a land's own rounds", () => {
    const file = { map: "cinder-reach", players: [{ id: "a" }] };
    expect(bytesEach(stage(file).until(300), stage({ ...file, enemies: [] }))).toBeLessThanOrEqual(150);
  });
});

test.each([1, 2, 3])("brawl %i, restored after any tick, has every brain as it was", (seed) => {
  stage(brawl(seed, 300)).until(300, ({ world, play }) => {
    if (world.tick % 5 !== 0) return;
    const saved = saveWorld(world);
    const restored = restoreWorld(play.scenario.rules, saved);
    expect(saveWorld(restored)).toBe(saved);
    expect(restored.enemies.map(({ blackboard }) => blackboard)).toEqual(
      world.enemies.map(({ blackboard }) => unsigned(blackboard)),
    );
    expect(restored.enemies.map(({ ai }) => ai)).toEqual(world.enemies.map(({ ai }) => unsigned(ai)));
  });
});

/** With 0 for each -0, as a snapshot has. */
const unsigned = (value) => JSON.parse(JSON.stringify(value));

test.each([4, 5, 6])("brawl %i, restored on every tick, has the hashes of one that never was", (seed) => {
  const { play } = stage(brawl(seed, 400));
  let restored = restorePlay(play.scenario, savePlay(play));
  for (let i = 0; i < 400; i++) {
    restored = restorePlay(play.scenario, savePlay(restored));
    expect(stepPlay(restored)).toEqual(stepPlay(play));
    expect(hashWorld(restored.world)).toBe(hashWorld(play.world));
  }
});

describe("a snapshot that cannot be read says why", () => {
  const { world } = stage({ map: "cinder-reach", players: [{ id: "a" }] }).until(5);
  const saved = JSON.parse(saveWorld(world));
  const open = (change, version) => () =>
    restoreWorld(world.rules, JSON.stringify({ ...saved, ...change }), version);

  test("from a newer version", () => {
    expect(open({}, SNAPSHOT_VERSION + 1)).toThrow(/from a newer Tidehost/);
  });

  test("of a type that the content lacks", () => {
    expect(content.enemies.kraken).toBeUndefined();
    expect(open({ types: saved.types.with(1, { ...saved.types[1], id: "kraken" }) })).toThrow(
      'The content has no enemy "kraken".',
    );
  });

  test("cut short", () => {
    expect(open({ entities: saved.entities.slice(0, 40) })).toThrow("The snapshot ends too soon.");
  });
});
