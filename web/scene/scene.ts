import {
  type Content,
  type Danger,
  type EnemyView,
  type LandView,
  type Layout,
  type Point,
  TICK_MS,
  type View,
} from "../../src/client/index.ts";
import { HOME_AREA } from "../../src/content/compile/areas.ts";
import type { AreaContent } from "../../src/content/schema/area.ts";
import { landName } from "../../src/sim/modules/tide/definitions.ts";
import { type Palette, paletteOf, STONE } from "../art/colour.ts";

/** All that one frame shows. It is plain data, so a live game, a replay and a preview are drawn alike. */
export interface Scene {
  content: Content;
  view: View;
  dangers: readonly Danger[];
  /** An area's layout, as `Game.layout` gives it. Derive each only once, so that its ground is painted once. */
  layout(area: string): Layout | undefined;
  /** The area to show. One of a game's own is shown alone. Home and the lands are shown together, on their sea. */
  area: string;
  /** The host's clock. It moves the lands, and times every animation. */
  nowMs: number;
  /** The player whose screen this is. */
  you?: string;
}

/** An area that is shown, where it lies just now on the chart. That is measured from home's corner, or its own. */
export interface Island extends Point {
  area: string;
  dock: number | null;
  layout: Layout;
  palette: Palette;
  land: LandView | undefined;
  /** Below 1 as it drifts into or out of the haze. */
  opacity: number;
}

const ARRIVAL_MS = 15_000;
const DRIFT = 18;

export const SEAWARD = {
  north: { x: 0, y: -1 },
  east: { x: 1, y: 0 },
  south: { x: 0, y: 1 },
  west: { x: -1, y: 0 },
};

/** Whether an area is home or a land, and not one of the game's own. */
export function isAtSea({ content, area }: Pick<Scene, "content" | "area">): boolean {
  // A host of 0.1.0 sends no `areas`.
  return !Object.hasOwn(content.areas ?? {}, area);
}

/** Names the space that a scene is drawn in. A point of one chart means nothing on another. */
export function chartOf(scene: Pick<Scene, "content" | "area">): string {
  return isAtSea(scene) ? HOME_AREA : scene.area;
}

/** The file that an area is made from. */
export function sourceOf(
  { content, view }: Pick<Scene, "content" | "view">,
  area: string,
): Pick<AreaContent, "name" | "objects" | "meta"> | undefined {
  if (!isAtSea({ content, area })) return content.areas[area];
  if (area === HOME_AREA) return content.home;
  const land = view.lands.find(({ dock }) => landName(dock) === area);
  return land && content.lands[land.template];
}

/** What players call an area. */
export function areaTitle(world: Pick<Scene, "content" | "view">, area: string): string {
  return sourceOf(world, area)?.name ?? (area === HOME_AREA ? "Home" : area);
}

/** The areas that a scene shows. */
export function islandsIn(scene: Scene): Island[] {
  if (isAtSea(scene)) return islandsAtSea(scene);
  const { area } = scene;
  const layout = scene.layout(area);
  const palette = paletteOf(sourceOf(scene, area)?.meta, STONE);
  return layout ? [{ area, dock: null, layout, land: undefined, palette, x: 0, y: 0, opacity: 1 }] : [];
}

function islandsAtSea({ content, view, layout: layoutAt, nowMs }: Scene): Island[] {
  return [...view.lands, undefined].flatMap((land) => {
    const dock = land?.dock ?? null;
    const area = land ? landName(land.dock) : HOME_AREA;
    const layout = layoutAt(area);
    if (!layout) return [];
    const away = land ? awayShare(land, nowMs) : 0;
    const seaward = SEAWARD[content.home.docks[dock ?? 0]?.side ?? "east"];
    return {
      area,
      dock,
      layout,
      land,
      palette: paletteOf((land ? content.lands[land.template] : content.home)?.meta),
      x: layout.origin.x + seaward.x * DRIFT * away ** 1.5,
      y: layout.origin.y + seaward.y * DRIFT * away ** 1.5,
      opacity: Math.min(1, (1 - away) * 4),
    };
  });
}

/** 0 while a land is docked, and 1 once it is out of sight. */
function awayShare({ status, opensAt, closesAt, goneAt }: LandView, nowMs: number): number {
  if (status === "arriving") return share(opensAt - nowMs, ARRIVAL_MS);
  return status === "leaving" ? share(nowMs - closesAt, goneAt - closesAt) : 0;
}

/** Those of `things` that are in an area which is shown. */
export function shownOn<Thing extends { area: string }>(
  islands: readonly Island[],
  things: readonly Thing[],
): Thing[] {
  return things.filter((thing) => islands.some(({ area }) => area === thing.area));
}

/** Where on the chart a point is. Its area must be one that is shown. */
export function onChart(islands: readonly Island[], at: Point & { area: string }): Point {
  const island = islands.find(({ area }) => area === at.area);
  return { x: at.x + (island?.x ?? 0), y: at.y + (island?.y ?? 0) };
}

export function unitsLeft({ layout, land }: Island, node: number): number {
  return (layout.nodes[node]?.units ?? 0) - (land?.harvested[node] ?? 0);
}

/** `part / whole`, kept between 0 and 1. */
export function share(part: number, whole: number): number {
  return whole > 0 ? Math.min(1, Math.max(0, part / whole)) : 1;
}

export function msUntil(view: View, tick: number): number {
  return Math.max(0, tick - view.tick) * TICK_MS;
}

/** What players call an item, a land or an enemy: its name, or else its id. */
export function nameOf(entries: Record<string, { name?: string }>, id: string): string {
  return entries[id]?.name ?? id;
}

/** How far a creature is through its present phase. */
export function progressOf(view: View, { phaseStartedTick, phaseEndsTick }: EnemyView): number {
  return share(view.tick - phaseStartedTick, phaseEndsTick - phaseStartedTick);
}
