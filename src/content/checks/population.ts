// That no session, and no island's layout, can be asked to hold more than a worker's memory allows.

import { errorAt, type Fault, faultsUnder } from "../../faults/fault.ts";
import { figure } from "../../faults/wording.ts";
import { MAX_ENTITIES } from "../../sim/core/definitions/index.ts";
import { BANDS } from "../../sim/modules/tide/definitions.ts";
import type { Content } from "../schema/content.ts";
import type { LandTemplate } from "../schema/land.ts";
import { type Census, censusOf, sum } from "./census.ts";

/** `LIMITS.maxPlayers`, repeated because src/protocol is above this folder. */
export const LARGEST_PARTY = 16;
/** Nodes and ornaments on one island. Each is an object on the host and on every client. */
const MAX_FIXTURES = 50_000;

export function* checkPopulation(content: Content): Generator<Fault> {
  const census = censusOf(content);
  // Each dock has its own tide, so the same land can lie at all of them at once.
  const docks = content.home?.docks.length ?? 0;
  if (content.home) yield* faultsUnder(["home"], checkFixtures(content.home));
  for (const [id, land] of Object.entries(content.lands)) {
    yield* faultsUnder(["lands", id], checkGuardCount(census, land, docks, LARGEST_PARTY));
    yield* faultsUnder(["lands", id], checkFixtures(land));
  }
}

/** Paths start at the land. The fault goes to the band that holds the most. */
export function* checkGuardCount(
  census: Census,
  land: LandTemplate,
  docks: number,
  players: number,
): Generator<Fault> {
  const enemies = census.ofLand(land);
  const party = census.ofParty(players);
  const total = enemies * docks + party;
  if (total <= MAX_ENTITIES) return;
  const inBand = BANDS.map((band) => land.spawnPoints[band] * census.ofPost(land, band));
  const band = BANDS[inBand.indexOf(Math.max(...inBand))] ?? "deep";
  const atDocks = docks > 1 ? ` at each of home's ${docks} docks` : "";
  const otherFix =
    land.packsByBand[band].length > 0
      ? "post smaller packs"
      : `lower guardDensityByBand.${band} in enemy-ai.json`;
  yield errorAt(
    ["spawnPoints", band],
    `is ${land.spawnPoints[band]}, with up to ${figure(census.ofPost(land, band))} at each, summons included. ` +
      `The land can have ${figure(enemies)} enemies${atDocks}, and with ${party} players and pets ` +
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
