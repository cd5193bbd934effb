import { compileObjects, HOME_AREA, walkableRows } from "../content/compile/areas.ts";
import type { SharedRules } from "../content/shared-rules.ts";
import type { LandView, PlayerView, View } from "../protocol/view.ts";
import type { AreaDefinition } from "../sim/core/definitions/index.ts";
import { type Doorway, doorwayOf, setDoors, terrainWithDoors } from "../sim/map/doorways.ts";
import type { Terrain } from "../sim/map/terrain.ts";
import { landName } from "../sim/modules/tide/definitions.ts";
import { homeLayout, type Layout, landLayout, plainLayout } from "../sim/modules/tide/layout.ts";

/** The host's view as one player has it: with the rules, that player's own row and the layout of their area. */
export interface ClientView {
  rules: SharedRules;
  view: View;
  me: PlayerView;
  /** Of the area that `me` is in, with its doors as this view has them. */
  layout: Layout;
}

/** The layouts of the areas that have been asked for, by name. */
export interface LayoutCache {
  readonly rules: SharedRules;
  readonly areas: Map<string, CachedLayout>;
}

interface CachedLayout {
  /** Tells one land from the next at the same dock. */
  stamp: string;
  doors: { id: string; doorway: Doorway }[];
  /** The ids of the doors that are shut in `layout`, once a view has said. */
  shut?: string;
  layout: Layout;
}

export function newLayoutCache(rules: SharedRules): LayoutCache {
  return { rules, areas: new Map() };
}

/** An area's name, for a dock or for home's `null`. */
export function areaNameOf(where: string | number | null): string {
  return typeof where === "number" ? landName(where) : (where ?? HOME_AREA);
}

/** The same object until its land goes or one of its doors changes. One that has been given out never changes. */
export function layoutAt(layouts: LayoutCache, view: View, area: string): Layout | undefined {
  const land = view.lands.find(({ dock }) => landName(dock) === area);
  const stamp = land ? `${land.template} ${land.variation}` : "";
  const known = layouts.areas.get(area);
  const cached = known?.stamp === stamp ? known : derive(layouts.rules, area, land, stamp);
  if (!cached) return undefined;
  layouts.areas.set(area, cached);
  if (cached.doors.length > 0) followDoors(cached, view, area);
  return cached.layout;
}

function derive(
  rules: SharedRules,
  name: string,
  land: LandView | undefined,
  stamp: string,
): CachedLayout | undefined {
  const { islands } = rules;
  const template = land && rules.lands.get(land.template);
  if (land && template && islands) {
    const ground = { name, rows: walkableRows(template), objects: compileObjects(template) };
    return withObjects(landLayout(islands, template, land.dock, land.variation), ground, stamp);
  }
  const area = rules.fixedAreas.get(name);
  if (!area) return undefined;
  const rows = rules.content.areas?.[name]?.rows;
  return withObjects(
    rows ? plainLayout(rows) : homeLayout(islands as NonNullable<typeof islands>),
    area,
    stamp,
  );
}

function withObjects(
  layout: Layout,
  { name, rows, objects }: Pick<AreaDefinition, "name" | "rows" | "objects">,
  stamp: string,
): CachedLayout {
  const doors = objects.flatMap((object) =>
    object.kind === "door" ? { id: `${name}.${object.name}`, doorway: doorwayOf(rows, object.rect) } : [],
  );
  const isBare = doors.length === 0 && rows === layout.rows;
  const terrain = isBare
    ? layout.terrain
    : terrainWithDoors(
        rows,
        doors.map(({ doorway }) => doorway),
      );
  return { stamp, doors, layout: { ...layout, terrain } };
}

function followDoors(cached: CachedLayout, view: View, area: string): void {
  const ids = view.objects.flatMap((object) =>
    object.area === area && object.open === false ? object.id : [],
  );
  if (cached.shut === ids.join()) return;
  const { terrain: before } = cached.layout;
  const terrain: Terrain = { ...before, cells: before.cells.slice(), opaque: before.opaque.slice() };
  setDoors(terrain, cached.doors, ({ id }, shut) => shut.includes(id), ids);
  cached.shut = ids.join();
  cached.layout = { ...cached.layout, terrain };
}

export function landAt(view: View, dock: number | null): LandView | undefined {
  return view.lands.find((land) => land.dock === dock);
}

/** Returns `undefined` while that player is not in the view. */
export function clientViewOf(layouts: LayoutCache, view: View, playerId: string): ClientView | undefined {
  const me = view.players.find((player) => player.id === playerId);
  const layout = me && layoutAt(layouts, view, me.area);
  return me && layout && { rules: layouts.rules, view, me, layout };
}
