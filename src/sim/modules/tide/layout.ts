import { centreOf, compileTerrain, OPEN, type Terrain } from "../../map/terrain.ts";
import { stepsFrom, UNREACHABLE } from "../../map/walking-distance.ts";
import { sortedEntries } from "../../math/hash.ts";
import { pick, type Random, randomFrom, shuffled } from "../../math/random.ts";
import { type Point, pointFrom } from "../../math/vector.ts";
import { survey } from "./bands.ts";
import { BANDS, type Band, type Dock, type Islands, type LandPlan } from "./definitions.ts";
import { newSpacing, occupy, takeSpot } from "./spacing.ts";

/** An area, or an island as it stands for one docking. Host and clients derive it alike, so it is never sent. */
export interface Layout {
  /** Its corner on the chart, which is measured from home's corner. */
  readonly origin: Point;
  readonly rows: readonly string[];
  readonly terrain: Terrain;
  readonly docks: readonly Dock[];
  readonly nodes: readonly ResourceNode[];
  readonly spawnPoints: readonly SpawnPoint[];
  readonly scatter: readonly Ornament[];
}

export interface ResourceNode extends Point {
  id: string;
  item: string;
  band: Band;
  units: number;
}

function nodeName(index: number): string {
  return `n${index}`;
}

/** A node's index. A name that is no node's gives an index that no land has. */
export function nodeFromName(name: string): number {
  return /^n\d{1,6}$/.test(name) ? Number(name.slice(1)) : 1_000_000;
}

interface SpawnPoint extends Point {
  band: Band;
}

export interface Ornament extends Point {
  kind: string;
}

/** Posts keep this far from the dock and from each other where they can, so fights come one at a time. */
const POST_SPACING = 11;
const NODE_SPACING = 2;
/** Mooring by a dock that is further in than this would lay the cells behind it on top of home. */
const RIM = 2;

export function homeLayout({ home }: Islands): Layout {
  const terrain = compileTerrain(home.rows);
  const steps = stepsFrom(terrain, pointFrom(home.spawn));
  const cells = [...steps.keys()].filter(
    (cell) => steps[cell] !== UNREACHABLE && terrain.cells[cell] === OPEN,
  );
  const scatter = placeScatter(randomFrom("home"), terrain, cells, home.scatter);
  return { ...plainLayout(home.rows, terrain), docks: home.docks, scatter };
}

/** Of an area that is no island, and so has nothing on it but its objects. */
export function plainLayout(rows: readonly string[], terrain = compileTerrain(rows)): Layout {
  return { origin: { x: 0, y: 0 }, rows, terrain, docks: [], nodes: [], spawnPoints: [], scatter: [] };
}

/** Throws if the content has no such land. */
export function visitLayout(
  islands: Islands,
  visit: { template: string; dock: number; variation: string },
): Layout {
  const template = islands.lands.get(visit.template);
  if (!template) throw new Error(`The content has no land "${visit.template}".`);
  return landLayout(islands, template, visit.dock, visit.variation);
}

/** Pure. The variation moves things about; how many there are of each is the template's alone. */
export function landLayout(islands: Islands, template: LandPlan, dock: number, variation: string): Layout {
  const terrain = compileTerrain(template.rows);
  const { cells } = survey(template, terrain, islands.clearShore);
  const random = randomFrom(variation, "layout");
  const spawnPoints: SpawnPoint[] = [];
  const nodes: ResourceNode[] = [];
  const postSpacing = newSpacing(terrain, POST_SPACING);
  const nodeSpacing = newSpacing(terrain, NODE_SPACING);
  if (template.dock) occupy(postSpacing, pointFrom(template.dock.depositPoint));
  const fixedPosts = BANDS.flatMap((band) => template.posts?.[band] ?? []);
  const fixedCells = new Set(fixedPosts.map(([x, y]) => Math.floor(y) * terrain.width + Math.floor(x)));
  for (const band of BANDS) {
    const free = roomiestFirst(terrain, shuffled(random, cells[band])).filter(
      (cell) => !fixedCells.has(cell),
    );
    for (let i = 0; i < template.spawnPoints[band]; i++) {
      const fixed = template.posts?.[band]?.[i];
      const at = fixed ? pointFrom(fixed) : takeSpot(postSpacing, free);
      if (!at) break;
      occupy(postSpacing, at);
      spawnPoints.push({ ...at, band });
    }
    for (const [item, count] of sortedEntries(template.nodes[band])) {
      for (let i = 0; i < count; i++) {
        const at = takeSpot(nodeSpacing, free);
        if (!at) break;
        occupy(nodeSpacing, at);
        nodes.push({ id: nodeName(nodes.length), item, band, units: islands.unitsPerNode, ...at });
      }
    }
  }
  const everywhere = BANDS.flatMap((band) => cells[band]);
  return {
    origin: moor(islands.home.docks[dock], template.dock, terrain),
    rows: template.rows,
    terrain,
    docks: template.dock ? [template.dock] : [],
    nodes,
    spawnPoints,
    scatter: placeScatter(randomFrom(variation, "scatter"), terrain, everywhere, template.scatter),
  };
}

function roomiestFirst(terrain: Terrain, cells: number[]): number[] {
  const open = cells.filter((cell) => terrain.cells[cell] === OPEN);
  const tight = cells.filter((cell) => terrain.cells[cell] !== OPEN);
  return open.concat(tight);
}

function placeScatter(
  random: Random,
  terrain: Terrain,
  cells: number[],
  counts: Record<string, number>,
): Ornament[] {
  if (cells.length === 0) return [];
  return sortedEntries(counts).flatMap(([kind, count]) =>
    Array.from({ length: count }, () => {
      const { x, y } = centreOf(terrain, pick(random, cells) ?? 0);
      return { kind, x: x + (random() - 0.5) * 0.8, y: y + (random() - 0.5) * 0.8 };
    }),
  );
}

export const OPPOSITE = { north: "south", south: "north", east: "west", west: "east" } as const;

/** Where docks face each other their planks overlap. Otherwise the land lies squarely off home's dock. */
function moor(homeDock: Dock | undefined, landDock: Dock | undefined, terrain: Terrain): Point {
  if (!homeDock) return { x: 0, y: 0 };
  const [x, y] = homeDock.at;
  if (
    landDock?.side === OPPOSITE[homeDock.side] &&
    depthOf(terrain, pointFrom(landDock.at), landDock.side) <= RIM
  ) {
    return { x: Math.round(x - landDock.depositPoint[0]), y: Math.round(y - landDock.depositPoint[1]) };
  }
  const across = { x: Math.round(x - terrain.width / 2), y: Math.round(y - terrain.height / 2) };
  if (homeDock.side === "east") return { ...across, x: Math.ceil(x) };
  if (homeDock.side === "west") return { ...across, x: Math.floor(x) - terrain.width };
  return { ...across, y: homeDock.side === "south" ? Math.ceil(y) : Math.floor(y) - terrain.height };
}

/** How far a point lies from one edge of its land. */
export function depthOf({ width, height }: Terrain, { x, y }: Point, side: Dock["side"]): number {
  return { west: x, east: width - x, north: y, south: height - y }[side];
}
