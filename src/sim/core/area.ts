import { type Doorway, doorwayOf, setDoors, terrainWithDoors } from "../map/doorways.ts";
import type { Terrain } from "../map/terrain.ts";
import type { Rect } from "../math/rect.ts";
import { LONG_AGO, NEVER } from "../math/time.ts";
import type { Point } from "../math/vector.ts";
import type { AreaDefinition } from "./definitions/index.ts";
import type { ObjectDefinition, ObjectKind, PlaceName } from "./definitions/object.ts";
import type { Numbering } from "./ids.ts";
import { type Grid, newGrid } from "./spatial-hash.ts";

/** A map, and the ground of the entities that name it as their `area`. Bodies in two areas never meet. */
export interface Area extends Omit<AreaDefinition, "objects"> {
  /** Its place in `world.areas`. */
  readonly index: number;
  /** As its doors stand now. */
  readonly terrain: Terrain;
  readonly grid: Grid;
  /** Mixed into the random stream of each NPC that is spawned here. */
  readonly seed: number;
  readonly numbering: Numbering;
  /** Whether play goes on in it. In a closed area nothing moves, and no portal leads in or out. */
  open: boolean;
  /** Whether the tick steps its enemies. sleep.ts says when it does. */
  awake: boolean;
  /** The last tick on which a body in it may have changed while it slept. It is not saved. */
  stirredTick: number;

  /** By id. A pickup that has been taken is still here, as a place, unless it was dropped. */
  readonly objects: Map<string, AreaObject>;
  // Those that the tick looks at, by kind.
  readonly doors: readonly Door[];
  readonly zones: readonly AreaObject<"zone">[];
  pickups: readonly AreaObject<"pickup">[];
  portals: readonly Portal[];
}

export type AreaObject<Kind extends ObjectKind = ObjectKind> = ObjectDefinition<Kind> & {
  /** As in "crypt.gate". */
  readonly id: string;
};

export interface Door {
  readonly object: AreaObject<"door">;
  readonly doorway: Doorway;
  open: boolean;
  /** When it last shut. A client hears of that a while later. */
  shutTick: number;
}

/** Takes a player to another place, once they step into its rect or, if it has none, come within its radius. */
export interface Portal extends Readonly<Point> {
  readonly rect: Rect | null;
  readonly radius: number;
  readonly to: PlaceName;
  /** It takes all the other players too. */
  readonly party: boolean;
}

export function newArea(definition: AreaDefinition, index: number, numbering: Numbering, seed = 0): Area {
  const { name, rows, safe, heals, allowsCrafting, neverSleeps } = definition;
  const objects = new Map(
    definition.objects.map((each) => placeObject(name, each)).map((each) => [each.id, each]),
  );
  const doors = objectsOf({ objects }, "door").map((object) => ({
    object,
    doorway: doorwayOf(rows, object.rect),
    open: object.startsOpen,
    shutTick: LONG_AGO,
  }));
  const terrain = terrainWithDoors(
    rows,
    doors.map(({ doorway }) => doorway),
  );
  const area: Area = {
    name,
    rows,
    safe,
    heals,
    allowsCrafting,
    neverSleeps,
    index,
    terrain,
    grid: newGrid(terrain),
    seed,
    numbering,
    open: true,
    awake: neverSleeps,
    stirredTick: 0,
    objects,
    doors,
    zones: objectsOf({ objects }, "zone"),
    pickups: objectsOf({ objects }, "pickup"),
    portals: ownPortals({ objects }),
  };
  applyDoors(area);
  return area;
}

export function placeObject<Definition extends ObjectDefinition>(
  area: string,
  definition: Definition,
): Definition & { id: string } {
  return { ...definition, id: `${area}.${definition.name}` };
}

export function objectsOf<Kind extends ObjectKind>(
  area: Pick<Area, "objects">,
  kind: Kind,
): AreaObject<Kind>[] {
  return [...area.objects.values()].filter(
    (object): object is AreaObject & AreaObject<Kind> => object.kind === kind,
  );
}

/** Those among its objects. A module may add others. */
export function ownPortals(area: Pick<Area, "objects">): Portal[] {
  return objectsOf(area, "portal").map(({ x, y, rect, to, party }) => ({ x, y, rect, radius: 0, to, party }));
}

/** Brings an area's terrain in line with its doors. Those that have shut after `asOfTick` are left open. */
export function applyDoors({ terrain, doors }: Area, asOfTick = NEVER): void {
  setDoors(terrain, doors, wasShutBy, asOfTick);
}

function wasShutBy({ open, shutTick }: Door, tick: number): boolean {
  return !open && shutTick <= tick;
}
