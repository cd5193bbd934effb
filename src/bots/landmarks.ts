// The objects of an area as a pilot finds its way by them. It reads them from the content, as any client can.

import { type ClientView, landAt } from "../client/client-view.ts";
import { compileObjects } from "../content/compile/areas.ts";
import { type AreaObject, placeObject } from "../sim/core/area.ts";
import type { ObjectDefinition } from "../sim/core/definitions/object.ts";
import { doorwayOf } from "../sim/map/doorways.ts";
import { BLOCKED, cellAt, compileTerrain, type Terrain } from "../sim/map/terrain.ts";
import { centreOfRect, type Rect } from "../sim/math/rect.ts";
import { type Point, point } from "../sim/math/vector.ts";
import type { Layout } from "../sim/modules/tide/layout.ts";

export type Landmark<Kind extends LandmarkKind = LandmarkKind> = AreaObject<Kind> & {
  /** A point of it in each cell of ground at its edge. */
  readonly inside: readonly Point[];
  /** The centres of the cells of ground that border it. */
  readonly outside: readonly Point[];
};

const KINDS = ["zone", "door", "portal", "prop"] as const;
type LandmarkKind = (typeof KINDS)[number];

/** Each keeps its own floods, so an area with many portals does not keep one for each. */
const KEPT_DETOURS = 4;
/** Along a side of an area. */
const MOST_LOOKOUTS = 16;

/** By the layout that the client derived, which is another whenever a door has changed. */
const landmarks = new WeakMap<Layout, Landmark[]>();
const detours = new WeakMap<Layout, Map<string, Layout>>();

export function landmarksOf(clientView: ClientView): Landmark[] {
  const { rules, view, me, layout } = clientView;
  const known = landmarks.get(layout);
  if (known) return known;
  const land = rules.lands.get(landAt(view, me.dock)?.template ?? "");
  const objects = land ? compileObjects(land) : (rules.fixedAreas.get(me.area)?.objects ?? []);
  const found = [...objects, ...lookoutsOf(clientView)]
    .filter(({ kind }) => KINDS.some((each) => each === kind))
    .map((object) => {
      const rect = object.rect ?? [Math.floor(object.x), Math.floor(object.y), 1, 1];
      return { ...placeObject(me.area, object), ...edgeOf(layout.terrain, rect) } as Landmark;
    });
  landmarks.set(layout, found);
  return found;
}

/**
 * A pilot that sees only so far must look for its foes. So it takes the area for a grid of zones, each of which it can see
 * all of once it has stepped in.
 */
function lookoutsOf({ rules, me, layout: { terrain } }: ClientView): ObjectDefinition<"zone">[] {
  const radius = rules.content.world?.visibility;
  const mayHaveFoes = me.dock !== null || rules.fixedAreas.get(me.area)?.safe === false;
  if (typeof radius !== "number" || !mayHaveFoes) return [];
  const side = Math.ceil(
    Math.max(radius / 1.5, terrain.width / MOST_LOOKOUTS, terrain.height / MOST_LOOKOUTS),
  );
  const zones: ObjectDefinition<"zone">[] = [];
  for (let y = 0; y < terrain.height; y += side) {
    for (let x = 0; x < terrain.width; x += side) {
      const rect: Rect = [x, y, side, side];
      zones.push({ kind: "zone", name: `${x},${y}`, rect, ...centreOfRect(rect) });
    }
  }
  return zones;
}

function edgeOf(terrain: Terrain, [x, y, width, height]: Rect): Pick<Landmark, "inside" | "outside"> {
  const [left, top] = [Math.floor(x), Math.floor(y)];
  const [right, bottom] = [Math.ceil(x + width) - 1, Math.ceil(y + height) - 1];
  const inside: Point[] = [];
  const outside: Point[] = [];
  for (let row = top - 1; row <= bottom + 1; row++) {
    for (let column = left - 1; column <= right + 1; column++) {
      if (cellAt(terrain, column, row) === BLOCKED) continue;
      const sidesOut = Number(row < top || row > bottom) + Number(column < left || column > right);
      if (sidesOut === 1) outside.push(point(column + 0.5, row + 0.5));
      if (sidesOut > 0 || (row > top && row < bottom && column > left && column < right)) continue;
      const [west, north] = [Math.max(x, column), Math.max(y, row)];
      const [east, south] = [Math.min(x + width, column + 1), Math.min(y + height, row + 1)];
      inside.push(centreOfRect([west, north, east - west, south - north]));
    }
  }
  return { inside, outside };
}

/** Whether a point is in one of the cells that a rect overlaps. */
export function isOnCellsOf([x, y, width, height]: Rect, at: Point): boolean {
  return (
    at.x >= Math.floor(x) &&
    at.x < Math.ceil(x + width) &&
    at.y >= Math.floor(y) &&
    at.y < Math.ceil(y + height)
  );
}

/** The layout with its portals as water, so that no route crosses one by accident. One underfoot is left out. */
export function withoutPortals(clientView: ClientView): Layout {
  const { me, layout } = clientView;
  const portals = landmarksOf(clientView)
    .filter((each) => each.kind === "portal")
    .filter(({ rect }) => !isOnCellsOf(rect, me));
  if (portals.length === 0) return layout;
  const key = portals.map(({ id }) => id).join();
  const kept = detours.get(layout) ?? new Map<string, Layout>();
  const known = kept.get(key);
  if (known) return known;
  const { cells, opaque } = layout.terrain;
  const blocked = [...cells.keys()].filter((cell) => cells[cell] === BLOCKED);
  const avoided = portals.flatMap(({ rect }) => doorwayOf(layout.rows, rect));
  const detour = { ...layout, terrain: { ...compileTerrain(layout.rows, blocked.concat(avoided)), opaque } };
  if (kept.size >= KEPT_DETOURS) kept.clear();
  detours.set(layout, kept.set(key, detour));
  return detour;
}
