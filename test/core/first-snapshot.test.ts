import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { checkReplay, openReplay } from "../../src/scenario/replay.ts";
import { brokenInvariants } from "../../src/sim/invariants.ts";
import { restoreWorld, SNAPSHOT_VERSION, saveWorld } from "../../src/sim/snapshot.ts";

/** Two seconds that Tidehost 0.1.0 played: three players and their pets, against both brains and a boss. */
const file = JSON.parse(readFileSync("test/fixtures/fights/0.1.0.json", "utf8"));
const replay = openReplay(file);

test("the stored states are of a fight in full swing", () => {
  const npcs = file.stretches.flatMap(({ state }) => [...state.enemies, ...state.pets]);
  expect(npcs.some(({ mind, attack }) => !mind && attack >= 0)).toBe(true);
  expect(npcs.some(({ mind, attack }) => mind?.threats.length > 0 && attack >= 0)).toBe(true);
  expect(npcs.some(({ owner }) => owner > 0)).toBe(true);
  expect(file.stretches.some(({ state }) => state.players.some(({ swing }) => swing.resolveTick > 0))).toBe(
    true,
  );
});

test("a snapshot of the first version plays on to the digests that its release recorded", () => {
  expect(checkReplay(replay)).toMatchObject({ ok: true, ticks: 100, findings: [] });
});

test("so does what it becomes when it is saved again", () => {
  const segments = replay.segments.map((segment) => {
    const world = restoreWorld(replay.rules, JSON.stringify(segment.state), 1);
    expect(brokenInvariants(world)).toEqual([]);
    const ticks = segment.ticks.map((tick) => ({ ...tick, hash: undefined }));
    return { ...segment, snapshotVersion: SNAPSHOT_VERSION, state: JSON.parse(saveWorld(world)), ticks };
  });
  expect(checkReplay({ ...replay, segments })).toMatchObject({ ok: true, ticks: 100, findings: [] });
});
