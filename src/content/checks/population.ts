// That no session, and no island's layout, can be asked to hold more than a worker's memory allows.

import { errorAt, type Fault, faultsUnder } from "../../faults/fault.ts";
import { figure } from "../../faults/wording.ts";
import { MAX_ENTITIES } from "../../sim/core/definitions/index.ts";
import { BANDS } from "../../sim/modules/tide/definitions.ts";
import { GAME_LIMITS } from "../../sim/script/limits.ts";
import type { Content } from "../schema/content.ts";
import type { LandTemplate } from "../schema/land.ts";
import { type Census, censusOf, sum } from "./census.ts";
import { type GameMap, mapsOf } from "./maps.ts";
import { checkTotal } from "./sizes.ts";

/** `LIMITS.maxPlayers`, repeated because src/protocol is above this folder. */
export const LARGEST_PARTY = 16;
/** Nodes and ornaments on one island. Each is an object on the host and on every client. */
const MAX_FIXTURES = 50_000;
/** Those that lie there as a run begins. The rest of a session's are kept for what its scripts drop. */
const MAX_FIXED_PICKUPS = GAME_LIMITS.pickups - 500;

export function* checkPopulation(content: Content): Generator<Fault> {
  const census = censusOf(content);
  // Each dock has its own tide, so the same land can lie at all of them at once.
  const docks = content.home?.docks.length ?? 0;
  if (content.home) yield* faultsUnder(["home"], checkFixtures(content.home));
  const ofClasses = [...checkSummonCount(content, census)];
  yield* ofClasses;
  if (ofClasses.length > 0) return;
  const maps = mapsOf(content);
  const fixed = maps.filter(({ kind }) => kind !== "land");
  const ofAreas = [...checkSpawnCount(census, fixed, census.ofFixedAreas())];
  yield* ofAreas;
  for (const map of maps) {
    const land = map.kind === "land" ? content.lands[map.id] : undefined;
    if (!land) continue;
    yield* faultsUnder(map.path, checkFixtures(land));
    if (ofAreas.length > 0) continue;
    const guards = census.ofLand(land) * docks;
    const spawned = census.ofObjects(land) * docks + census.ofFixedAreas();
    // The fault goes to whichever brings more.
    yield* spawned > guards
      ? checkSpawnCount(census, [...fixed, map], spawned + guards)
      : faultsUnder(map.path, checkGuardCount(census, land, docks, LARGEST_PARTY, spawned));
  }
  yield* checkPickups(maps, docks);
}

/** Where the party's summons are more than the enemies, the fault goes to the class that has the most. */
function* checkSummonCount({ classes }: Content, census: Census): Generator<Fault> {
  const [party, enemies] = [census.ofParty(LARGEST_PARTY), census.ofAllEnemies()];
  if (party + enemies <= MAX_ENTITIES || party < enemies) return;
  const { id, summons } = Object.entries(classes)
    .map(([id, given]) => ({ id, summons: census.ofPlayer(given) - 1 }))
    .reduce((largest, each) => (each.summons > largest.summons ? each : largest));
  yield errorAt(
    ["classes", id, "abilities"],
    `can have ${figure(summons)} summons alive. With ${LARGEST_PARTY} such players and ${figure(enemies)} enemies ` +
      `that makes ${figure(party + enemies)} entities. A session holds at most ${figure(MAX_ENTITIES)}. ` +
      "Lower the max of each summon.",
  );
}

/** What a party is made of. Only summons make it more than two bodies for each player. */
function describeParty(bodies: number, players: number): string {
  return `${figure(bodies)} players${bodies > 2 * players ? ", pets and players' summons" : " and pets"}`;
}

/** `enemies` are all that stand in the session at once. The fault goes to the largest spawn object of `maps`. */
function* checkSpawnCount(census: Census, maps: GameMap[], enemies: number): Generator<Fault> {
  const party = census.ofParty(LARGEST_PARTY);
  if (enemies + party <= MAX_ENTITIES) return;
  const spawns = maps.flatMap(({ path, objects }) =>
    [...objects].flatMap(([name, object]) => {
      if (object.kind !== "spawn") return [];
      const { count = 1, type = "" } = object;
      return { path: [...path, "objects", name, "count"], count, size: count * census.ofEnemy(type) };
    }),
  );
  const { path, count } = spawns.reduce((largest, spawn) => (spawn.size > largest.size ? spawn : largest));
  yield errorAt(
    path,
    `is ${count}. The game can have ${figure(enemies)} enemies at once, summons included, and with ` +
      `${describeParty(party, LARGEST_PARTY)} that makes ${figure(enemies + party)} entities. A session holds at most ` +
      `${figure(MAX_ENTITIES)}. Place fewer, and let a script spawn the rest as players come to them.`,
  );
}

function checkPickups(maps: GameMap[], docks: number): Iterable<Fault> {
  const sizeOf = ({ kind, path, objects }: GameMap) => ({
    path: [...path, "objects"],
    amount:
      [...objects.values()].filter((each) => each.kind === "pickup").length * (kind === "land" ? docks : 1),
  });
  const lands = maps.filter(({ kind }) => kind === "land").map(sizeOf);
  const richest = lands.sort((a, b) => b.amount - a.amount).slice(0, 1);
  const parts = [...maps.filter(({ kind }) => kind !== "land").map(sizeOf), ...richest];
  return checkTotal(parts, MAX_FIXED_PICKUPS, "pickups", "Place fewer, and let a script drop the rest");
}

/** Paths start at the land. The fault goes to the band that holds the most. `spawned` come of spawn objects. */
export function* checkGuardCount(
  census: Census,
  land: LandTemplate,
  docks: number,
  players: number,
  spawned: number,
): Generator<Fault> {
  const enemies = census.ofLand(land);
  const party = census.ofParty(players);
  const total = enemies * docks + spawned + party;
  if (total <= MAX_ENTITIES) return;
  const inBand = BANDS.map((band) => land.spawnPoints[band] * census.ofPost(land, band));
  const band = BANDS[inBand.indexOf(Math.max(...inBand))] ?? "deep";
  const atDocks = docks > 1 ? ` at each of home's ${docks} docks` : "";
  const others = spawned > 0 ? `${figure(spawned)} from spawn objects and ` : "";
  const otherFix =
    land.packsByBand[band].length > 0
      ? "post smaller packs"
      : `lower guardDensityByBand.${band} in enemy-ai.json`;
  yield errorAt(
    ["spawnPoints", band],
    `is ${land.spawnPoints[band]}, with up to ${figure(census.ofPost(land, band))} at each, summons included. ` +
      `The land can have ${figure(enemies)} enemies${atDocks}, and with ${others}${describeParty(party, players)} ` +
      `that makes ${figure(total)} entities. A session holds at most ${figure(MAX_ENTITIES)}. ` +
      `Give it fewer spawn points, or ${otherFix}.`,
  );
}

/** Paths start at the island. */
export function* checkFixtures(
  island: Pick<LandTemplate, "scatter"> & Partial<Pick<LandTemplate, "nodes">>,
): Generator<Fault> {
  const ornaments = sum(Object.values(island.scatter));
  const nodes = sum(BANDS.flatMap((band) => Object.values(island.nodes?.[band] ?? {})));
  if (ornaments + nodes <= MAX_FIXTURES) return;
  yield errorAt(
    [nodes > ornaments ? "nodes" : "scatter"],
    `brings the island to ${figure(ornaments + nodes)} nodes and ornaments. It holds at most ${figure(MAX_FIXTURES)}. Place fewer.`,
  );
}
