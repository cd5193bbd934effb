import type { Terrain } from "../map/terrain.ts";
import type { Point } from "../math/vector.ts";
import type { Action } from "./definitions/action.ts";
import type { AreaDefinition } from "./definitions/index.ts";
import { type Grid, newGrid } from "./spatial-hash.ts";

/** A map, and the ground of the entities that name it as their `area`. Bodies in two areas never meet. */
export interface Area extends AreaDefinition {
  /** Its place in `world.areas`. */
  readonly index: number;
  readonly terrain: Terrain;
  readonly grid: Grid;
  /** Mixed into the random stream of each NPC that is spawned here. */
  readonly seed: number;
  /** Whether play goes on in it. In a closed area nothing moves, and no portal leads in or out. */
  open: boolean;
  /** The index of the next NPC to be spawned here. */
  nextIndex: number;
  portals: readonly Portal[];
}

/** Takes a player who comes within its radius to another place. */
export interface Portal {
  readonly at: Point;
  readonly radius: number;
  readonly teleport: readonly [Action<"teleport">];
}

export function newArea(definition: AreaDefinition, index: number, terrain: Terrain, seed = 0): Area {
  const { name, rows, safe, heals, allowsCrafting } = definition;
  const grid = newGrid(terrain);
  return {
    name,
    rows,
    safe,
    heals,
    allowsCrafting,
    index,
    terrain,
    grid,
    seed,
    open: true,
    nextIndex: 0,
    portals: [],
  };
}
