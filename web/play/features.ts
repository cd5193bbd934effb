import type { Content } from "../../src/client/index.ts";
import { HOME_AREA } from "../../src/content/compile/areas.ts";
import { areaOfPlace } from "../../src/sim/core/definitions/object.ts";

/** What a game has. The client neither offers nor speaks of what it lacks. */
export interface Features {
  tide: boolean;
  harvest: boolean;
  crafting: boolean;
  gear: boolean;
  pets: boolean;
  /** It has doors or props. */
  interaction: boolean;
  /** Players begin at home, and come back there. */
  startsAtHome: boolean;
  /** The dead stay dead until the game's rules bring them back. */
  deadWait: boolean;
}

const known = new WeakMap<Content, Features>();

export function featuresOf(content: Content): Features {
  const features = known.get(content) ?? survey(content);
  known.set(content, features);
  return features;
}

// A game without `home.json` has no `home`, and a host of 0.1.0 sends no `areas`, though the type says neither.
function survey({ home, areas = {}, lands, world, items, recipes, enemies }: Content): Features {
  const tide = home !== undefined && Object.keys(lands).length > 0;
  const grounds = [home, ...Object.values(areas), ...Object.values(lands)];
  const objects = grounds.flatMap((ground) => Object.values(ground?.objects ?? {}));
  const nodes = Object.values(lands).flatMap((land) => Object.values(land.nodes ?? {}).flatMap(Object.keys));
  const start = world?.start ?? HOME_AREA;
  return {
    tide,
    harvest: tide && nodes.length > 0,
    crafting: Object.keys(recipes).length > 0,
    gear: Object.values(items).some(({ kind }) => kind !== "resource"),
    pets: Object.values(enemies).some(({ pet }) => pet),
    interaction: objects.some(({ kind }) => kind === "door" || kind === "prop"),
    startsAtHome: areaOfPlace(start) === HOME_AREA,
    deadWait: world?.onDeath === "wait",
  };
}
