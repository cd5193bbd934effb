// Seeded random play of a game that uses everything. `stage` checks the invariants on every tick.

import { expect, test } from "vitest";
import { newDeltaEncoder, nextView } from "../../src/protocol/delta-encoder.ts";
import { restorePlay, savePlay, stepPlay } from "../../src/scenario/runner.ts";
import { pick, randomFrom } from "../../src/sim/math/random.ts";
import { z } from "../../src/sim/script/index.ts";
import { hashWorld } from "../../src/sim/snapshot.ts";
import { casesOf } from "../support/depth.ts";
import { causes, GATE, gameWith, play, TWO_ROOMS } from "./support.ts";

const TICKS = 400;
const TYPES = ["rusher", "charger", "weaver", "spacer", "melee", "archer", "healer", "warden"];
const AREAS = ["hall", "cellar"];

const objects = (other) => ({
  gate: { ...GATE, open: true },
  hatch: { kind: "door", rect: [13, 3, 3, 3], open: true },
  pit: { kind: "zone", rect: [7, 3, 7, 5] },
  stairs: { kind: "portal", rect: [4, 1, 2, 2], to: `${other}.pit` },
  purse: { kind: "pickup", at: [8.5, 5.5], item: "coin" },
  den: { kind: "spawn", type: "charger", rect: [11, 1, 8, 8], count: 2, tag: "den" },
});
const content = gameWith(objects("cellar"), {
  areas: { cellar: { rows: TWO_ROOMS, objects: objects("hall") } },
  world: { onDeath: "wait" },
});

function chaos(game) {
  const anywhere = ({ random }) => ({ area: pick(random, AREAS), x: random() * 21, y: random() * 11 });
  const deeds = [
    (world) => world.door(`${pick(world.random, AREAS)}.${pick(world.random, ["gate", "hatch"])}`).close(),
    (world) => world.door(`${pick(world.random, AREAS)}.${pick(world.random, ["gate", "hatch"])}`).open(),
    (world) =>
      world.spawn(pick(world.random, TYPES), anywhere(world), {
        count: 2,
        tag: "wave",
        team: pick(world.random, ["players", "rats", "neutral", undefined]),
        scale: { hp: 0.5, damage: 1.1 },
      }),
    (world) => world.drop("coin", anywhere(world)),
    (world, body) => body.damage(30, pick(world.random, [undefined, world.players[0]])),
    (world, body) => body.teleport(anywhere(world)),
    (world, body) => body.push(world.random() * 8 - 4, world.random() * 8 - 4),
    (world, body) => body.applyEffect(pick(world.random, ["burning", "dazed", "snared"])),
    (world, body) => body.moveTo?.({ ...anywhere(world), area: body.area }),
    (world, body) => body.teleport(pick(world.random, world.players)),
    (_, body) => body.despawn?.(),
    (world) => pick(world.random, world.players).revive(),
    (world, body) =>
      body.setStats?.({ maxHp: 50 + Math.floor(world.random() * 100), moveSpeed: 2 + world.random() * 8 }),
    (world) => world.random() < 0.15 && world.resetRun(),
  ];
  const act = (world) => {
    const bodies = [...world.players, ...AREAS.flatMap((area) => world.near(`${area}.pit`, 30))];
    world.run.deeds++;
    world.players[0].profile.deeds++;
    pick(world.random, deeds)(world, pick(world.random, bodies));
  };
  game.on("runStarted", (world) => world.after(40, "my.chaos"));
  game.timer("my.chaos", z.object({}), (world) => {
    world.after(60, "my.chaos");
    act(world);
  });
  for (const name of ["zoneEntered", "died", "doorChanged", "pickedUp"]) game.on(name, act);
}

function started(seed) {
  const random = randomFrom(seed);
  const players = [
    { id: "a", pet: "pet-melee" },
    { id: "b", pet: "pet-healer" },
  ];
  const script = Array.from({ length: 60 }, (_, n) => ({
    tick: 1 + n * 6,
    who: pick(random, ["a", "b"]),
    ...pick(random, [
      { do: "walk", to: [random() * 21, 3 + random() * 4] },
      { do: pick(random, ["dash", "strike"]), aim: [random() - 0.3, random() - 0.5] },
    ]),
  }));
  const counter = z.object({ deeds: z.int().default(0) });
  return play(content, { seed, players, script }, chaos, { run: counter, profile: counter });
}

const seeds = Array.from({ length: casesOf(Number(process.env.SEEDS ?? 60)) }, (_, seed) => seed);

test.each(seeds)(
  "seed %d keeps the invariants, and goes on from a save to the same events and hash",
  (seed) => {
    const staged = started(seed).until(20 + ((seed * 37) % 300));
    const restored = restorePlay(staged.play.scenario, savePlay(staged.play));
    const before = staged.events.length;
    const events = [];
    while (restored.world.tick < TICKS) events.push(...stepPlay(restored));
    expect(causes(staged.until(TICKS))).toEqual([]);
    expect(events).toEqual(staged.events.slice(before));
    expect(hashWorld(restored.world)).toBe(hashWorld(staged.world));
  },
);

test("the rows that an encoder skips are as a new one reads them", () => {
  const viewBy = (encoder, world) => {
    const { enemies, objects } = nextView(encoder, world);
    return [enemies, objects].map((rows) =>
      JSON.stringify(rows.toSorted((a, b) => a.id.localeCompare(b.id))),
    );
  };
  for (const seed of seeds.slice(0, 5)) {
    const staged = started(seed);
    const { rules } = staged.world;
    const kept = newDeltaEncoder(rules);
    staged.until(TICKS, ({ world }) =>
      expect(viewBy(kept, world)).toEqual(viewBy(newDeltaEncoder(rules), world)),
    );
  }
});
