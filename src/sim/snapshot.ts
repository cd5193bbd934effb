import type { Rules } from "../content/rules.ts";
import { hashText } from "./math/hash.ts";
import { openWorld, type World, type WorldState } from "./world.ts";

/**
 * Each turns a snapshot of one version into one of the next, so a journal resumes and a replay opens in every
 * later release. Add to the end whenever `WorldState` changes its shape, and never change one.
 */
export const SNAPSHOT_UPGRADES: ((state: never) => unknown)[] = [];

/** The version that `saveWorld` writes. Whoever stores a snapshot stores this beside it. */
export function snapshotVersion(): number {
  return SNAPSHOT_UPGRADES.length + 1;
}

/** The state as JSON. Take it between ticks. */
export function saveWorld(world: World): string {
  const { tick, nowMs, record, stage, players, enemies, pets, lands, nextTideEdgeMs, swingCount } = world;
  const state: WorldState = {
    tick,
    nowMs,
    record,
    stage,
    players,
    enemies,
    pets,
    lands,
    nextTideEdgeMs,
    swingCount,
  };
  return JSON.stringify(state);
}

/** A saved state, in today's shape. */
export function readSnapshot(saved: string, version: number): WorldState {
  if (version > snapshotVersion()) {
    throw new Error(`The state has version ${version}, from a newer Tidehost than this one.`);
  }
  return SNAPSHOT_UPGRADES.slice(version - 1).reduce(
    (state, upgrade) => upgrade(state as never),
    JSON.parse(saved),
  );
}

/** Opens a saved state under the rules that it was saved with. */
export function restoreWorld(rules: Rules, saved: string, version = snapshotVersion()): World {
  return openWorld(rules, readSnapshot(saved, version));
}

/** The same on every engine for the same seed and inputs. */
export function hashWorld(world: World): string {
  return hashText(saveWorld(world));
}

/** A 16-bit fingerprint of where bodies are and how they fare. It allocates nothing, so it suits every tick. */
export function digestWorld({ players, enemies, pets, events }: World): number {
  let digest = events.count;
  for (const player of players) digest = mixBody(digest, player, player.epoch + player.phaseEndsTick);
  for (const enemy of enemies) digest = mixBody(digest, enemy, enemy.phaseEndsTick);
  for (const pet of pets) digest = mixBody(digest, pet, pet.phaseEndsTick);
  return (digest ^ (digest >>> 16)) & 0xffff;
}

function mixBody(digest: number, body: { x: number; y: number; hp: number }, more: number): number {
  return mix(mix(mix(mix(digest, (body.x * 65_536) | 0), (body.y * 65_536) | 0), body.hp | 0), more);
}

function mix(digest: number, whole: number): number {
  const mixed = Math.imul(digest ^ whole, 0x9e3779b1);
  return (mixed ^ (mixed >>> 15)) & 0x3fffffff;
}
