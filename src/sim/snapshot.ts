// A run as text, from which it goes on to the same hash. core/snapshot has the format of its entities.

import type { Definitions } from "./core/definitions/index.ts";
import { restoreQuarries, type SavedQuarry, saveQuarries } from "./core/snapshot/quarry-format.ts";
import { type Restored, restoreCore, type SavedCore, saveCore } from "./core/snapshot/save.ts";
import { emptyWorld, type World } from "./core/world.ts";
import { hashText } from "./math/hash.ts";
import { restoreBonds, type SavedBonds, saveBonds } from "./modules/pets/bond.ts";
import { restoreTide, type SavedTide, saveTide } from "./modules/tide/lands.ts";
import { restoreScript, type SavedScript, saveScript } from "./script/script-state.ts";
import { type FirstTypeTable, readFirstVersion } from "./snapshot-v1.ts";

/** The version that `saveWorld` writes. Whoever stores a snapshot stores this beside it. */
export const SNAPSHOT_VERSION = 2;

interface Snapshot extends SavedCore {
  quarries?: SavedQuarry[];
  tide?: SavedTide;
  bonds?: SavedBonds;
  script?: SavedScript;
  names?: World["names"];
}

/** One line of JSON. Take it between ticks. */
export function saveWorld(world: World): string {
  const snapshot: Snapshot = {
    ...saveCore(world),
    quarries: saveQuarries(world),
    tide: saveTide(world),
    bonds: saveBonds(world),
    script: saveScript(world),
    names: world.names,
  };
  return JSON.stringify(snapshot);
}

/**
 * Reads a snapshot of any version, and throws if it is about a type or a land that the rules lack. The first
 * version kept its type table outside it, which `firstTypes` gives if the rules may have changed since.
 */
export function readSnapshot(
  rules: Definitions,
  saved: string,
  version: number,
  firstTypes?: FirstTypeTable,
): Restored {
  if (version > SNAPSHOT_VERSION) {
    throw new Error(`The state has version ${version}, from a newer Tidehost than this one.`);
  }
  if (version === 1) {
    const restored = readFirstVersion(rules, JSON.parse(saved), firstTypes);
    restoreScript(restored.world, undefined);
    return restored;
  }
  const snapshot: Snapshot = JSON.parse(saved);
  const world = emptyWorld(rules, snapshot.record);
  restoreTide(world, snapshot.tide);
  restoreQuarries(world, snapshot.quarries);
  restoreBonds(world, snapshot.bonds);
  restoreScript(world, snapshot.script);
  world.names = snapshot.names;
  return restoreCore(world, snapshot);
}

/** Opens a snapshot under the rules that it was saved with. */
export function restoreWorld(rules: Definitions, saved: string, version = SNAPSHOT_VERSION): World {
  return readSnapshot(rules, saved, version).world;
}

/** The same on every engine for the same seed and inputs. */
export function hashWorld(world: World): string {
  return hashText(saveWorld(world));
}
