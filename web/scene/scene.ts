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
import { type Palette, paletteOf } from "../art/colour.ts";

/** All that one frame shows. It is plain data, so a live game, a replay and a preview are drawn alike. */
export interface Scene {
  content: Content;
  view: View;
  dangers: readonly Danger[];
  /** Home's layout for `null`. Return the same object each time: its ground is painted once. */
  layout(dock: number | null): Layout | undefined;
  /** The host's clock. It moves the lands, and times every animation. */
  nowMs: number;
  /** The player whose screen this is. */
  you?: string;
}

/** An island, where it lies just now on the chart, which is measured from home's corner. */
export interface Island extends Point {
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

export function islandsIn({ content, view, layout: layoutAt, nowMs }: Scene): Island[] {
  return [...view.lands, undefined].flatMap((land) => {
    const dock = land?.dock ?? null;
    const layout = layoutAt(dock);
    if (!layout) return [];
    const away = land ? awayShare(land, nowMs) : 0;
    const seaward = SEAWARD[content.home.docks[dock ?? 0]?.side ?? "east"];
    return {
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

/** Where on the chart a point of an island is. */
export function onChart(islands: readonly Island[], at: Point & { dock: number | null }): Point {
  const island = islands.find(({ dock }) => dock === at.dock);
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
