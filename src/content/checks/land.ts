import { errorAt, type Fault, faultsUnder, warningAt } from "../../faults/fault.ts";
import { counted, show } from "../../faults/wording.ts";
import { BLOCKED, centreOf, type Terrain } from "../../sim/map/terrain.ts";
import { UNREACHABLE } from "../../sim/map/walking-distance.ts";
import { hashText } from "../../sim/math/hash.ts";
import { type Survey, survey } from "../../sim/modules/tide/bands.ts";
import { BANDS, type Dock } from "../../sim/modules/tide/definitions.ts";
import { type Draft, entriesOf } from "../draft.ts";
import type { Content } from "../schema/content.ts";
import { type LandTemplate, landSchema } from "../schema/land.ts";
import { walkSecs } from "../walks.ts";
import { checkDock, checkFooting, type Island, islandOf, shoreObstruction } from "./dock.ts";
import { unknownId, unknownKey } from "./reference.ts";
import { checkEncounters } from "./tactical.ts";

type Land = Draft<LandTemplate>;

const BYTES_PER_MB = 1_000_000;
/** An islet or two is scenery. More cut-off ground than this share is likely a missing bridge. */
const MAX_CUT_OFF_SHARE = 0.1;
/** A declared walk may be a round figure. It is wrong once it is off the measured one by more than both of these. */
const WALK_SLACK = { share: 0.25, secs: 1 };

/** Covers all that `checkGround` and `checkSize` read, so a land with the same stamp gets the same verdict. */
export function landStamp(content: Draft<Content>, land: Land): string {
  return hashText(JSON.stringify([content["land-dock"], content.movement?.moveSpeed, land]));
}

/** `passed` holds the stamps of lands that a build has checked. Their cells are not walked again. */
export function* checkLands(content: Draft<Content>, passed: readonly string[]): Generator<Fault> {
  for (const [id, land] of Object.entries(content.lands ?? {})) {
    if (!land) continue;
    if (!land.dock) yield errorAt(["lands", id, "dock"], "is missing. Players need one to come ashore.");
    const hasPassed = passed.length > 0 && passed.includes(landStamp(content, land));
    yield* faultsUnder(["lands", id], hasPassed ? checkNames(content, land) : checkLand(content, land));
  }
}

/** All but its objects. Paths start at the land. */
export function checkLand(content: Draft<Content>, land: Land): Fault[] {
  return [...checkNames(content, land), ...checkGround(content, land), ...checkSize(content, land)];
}

/** What a land names in the other files. */
function checkNames(content: Draft<Content>, land: Land): Fault[] {
  return [...checkGuards(content, land), ...checkEncounters(content, land), ...checkNodes(content, land)];
}

function* checkGuards(content: Draft<Content>, land: Land): Generator<Fault> {
  for (const band of BANDS) {
    const guards = land.guardArchetypesByBand?.[band];
    for (const [index, id] of (guards ?? []).entries()) {
      yield* unknownId(["guardArchetypesByBand", band, index], id, content.enemies, "an enemy");
    }
    const posts = land.spawnPoints?.[band];
    const lair = band === "deep" && land.boss !== undefined ? 1 : 0;
    if (posts && posts > lair && guards?.length === 0 && !land.packsByBand?.[band]?.length) {
      yield warningAt(
        ["spawnPoints", band],
        `is ${posts}, but guardArchetypesByBand names no enemy to stand there.`,
      );
    }
  }
  const { shore = -1, deep = Infinity } = land.spawnPoints ?? {};
  if (land.dock && deep <= shore) {
    yield warningAt(
      ["spawnPoints", "deep"],
      `is ${deep}. Give it more than the shore's ${shore}, so that danger grows inland.`,
    );
  }
}

function* checkNodes({ items }: Draft<Content>, land: Land): Generator<Fault> {
  for (const band of BANDS) {
    for (const id of Object.keys(land.nodes?.[band] ?? {})) {
      const resources = entriesOf(items).filter(([, { kind = "resource" }]) => kind === "resource");
      yield* unknownKey(["nodes", band], id, items && Object.fromEntries(resources), "a resource");
    }
  }
}

function* checkGround(content: Draft<Content>, land: Land): Generator<Fault> {
  const { rows, dock } = land;
  if (!rows) return;
  const island = islandOf(rows, dock?.at, "the dock");
  if (dock) {
    yield* faultsUnder(["dock"], checkDock(content, island, dock, [dock]));
    const obstruction = shoreObstruction(content, island, dock);
    if (obstruction) yield warningAt(["dock"], obstruction);
  }
  yield* checkPosts(land, island);
  yield* checkCutOff(island);
  if (!dock || island.walk) yield* checkRoom(content, land, island);
}

function* checkPosts(land: Land, island: Island): Generator<Fault> {
  for (const band of BANDS) {
    const posts = (land.posts?.[band] ?? []) as Dock["at"][];
    const count = land.spawnPoints?.[band] ?? Infinity;
    for (const [index, at] of posts.entries()) yield* checkFooting(island, ["posts", band, index], at);
    if (posts.length <= count) continue;
    yield errorAt(
      ["posts", band],
      `has ${counted(posts.length, "place")}, but spawnPoints.${band} is ${count}. Raise that, or remove some.`,
    );
  }
}

function* checkCutOff({ terrain, walk }: Island): Generator<Fault> {
  if (!walk) return;
  const { ground, cutOff } = groundOf(terrain, walk.steps);
  if (cutOff.length <= ground * MAX_CUT_OFF_SHARE) return;
  const { x, y } = centreOf(terrain, cutOff[0] ?? 0);
  yield warningAt(
    ["rows", Math.floor(y)],
    `has ground at ${show([x, y])} that cannot be reached on foot from the dock. ` +
      `Of ${ground} cells of ground, ${cutOff.length} are cut off, and nothing is placed on them.`,
  );
}

/** How many cells are ground, and those of them that no walk reaches. */
function groundOf({ cells }: Terrain, steps: Int32Array): { ground: number; cutOff: number[] } {
  const cutOff: number[] = [];
  let ground = 0;
  for (let cell = 0; cell < cells.length; cell++) {
    if (cells[cell] === BLOCKED) continue;
    ground++;
    if (steps[cell] === UNREACHABLE) cutOff.push(cell);
  }
  return { ground, cutOff };
}

/** A layout places things only where players can walk, one to a cell, and must place them all. */
function* checkRoom(content: Draft<Content>, land: Land, { terrain }: Island): Generator<Fault> {
  const shore = content["land-dock"]?.socketNoBuildRadius;
  const bands = landSchema.shape.bands.safeParse(land.bands);
  if (!bands.success || shore === undefined) return;
  const at = land.dock?.at;
  const surveyed = survey({ dock: at && { at }, bands: bands.data }, terrain, shore);
  const { cells } = surveyed;
  if (at) yield* checkWalks(content, land, surveyed);
  for (const band of BANDS) {
    const nodes = Object.values(land.nodes?.[band] ?? {}).reduce((sum: number, count = 0) => sum + count, 0);
    const posts = Math.max(0, (land.spawnPoints?.[band] ?? 0) - (land.posts?.[band]?.length ?? 0));
    if (nodes + posts <= cells[band].length) continue;
    yield errorAt(
      [nodes > 0 ? "nodes" : "spawnPoints", band],
      `does not fit. The ${band} band has ${counted(cells[band].length, "cell")} that can be reached on foot, ` +
        `for ${counted(nodes, "node")} and ${counted(posts, "spawn point")}. Place fewer, or give it more ground.`,
    );
  }
}

function* checkWalks({ movement }: Draft<Content>, land: Land, surveyed: Survey): Generator<Fault> {
  if (!movement?.moveSpeed) return;
  for (const [band, key] of [
    ["mid", "shoreToMidSecs"],
    ["deep", "shoreToDeepSecs"],
  ] as const) {
    const declared = land.traversalProfile?.[key];
    if (declared === undefined) continue;
    const measured = walkSecs(surveyed, band, movement.moveSpeed);
    if (Math.abs(declared - measured) <= Math.max(WALK_SLACK.secs, measured * WALK_SLACK.share)) continue;
    yield warningAt(
      ["traversalProfile", key],
      `is ${declared}, but the walk to the ${band} band measures ${measured} s. ` +
        "Correct it, or remove traversalProfile to use what is measured.",
    );
  }
}

function* checkSize(content: Draft<Content>, land: Land): Generator<Fault> {
  const { landTemplateBudgetMB: budget = Infinity } = content["land-dock"] ?? {};
  const size = new TextEncoder().encode(JSON.stringify(land)).length / BYTES_PER_MB;
  if (size <= budget) return;
  yield errorAt(
    [],
    `weighs ${size} MB, and landTemplateBudgetMB is ${budget}. Every client fetches it, so trim its rows or its meta.`,
  );
}
