// A scenario brings its own party, and may bring its own map or enemies, so the content's count does not cover it.

import { censusOf, most, sum } from "../content/checks/census.ts";
import { checkFixtures, checkGuardCount } from "../content/checks/population.ts";
import type { Content } from "../content/schema/content.ts";
import { errorAt, type Fault, faultsUnder } from "../faults/fault.ts";
import { figure } from "../faults/wording.ts";
import { MAX_ENTITIES } from "../sim/core/definitions/index.ts";
import type { ScenarioFile } from "./schema.ts";

export function populationFaults(
  content: Content,
  { players, enemies }: Pick<ScenarioFile, "players" | "enemies">,
  pinnedLand: string | undefined,
): Fault[] {
  const census = censusOf(content);
  const map = pinnedLand === undefined ? undefined : content.lands[pinnedLand];
  const guards = map
    ? census.ofLand(map)
    : most(Object.values(content.lands).map(census.ofLand)) *
      (content.tide ? (content.home?.docks.length ?? 0) : 0);
  const hostile = enemies ? sum(enemies.map(({ type }) => census.ofEnemy(type))) : guards;
  const party = census.ofParty(players.length);
  if (map) {
    // The fault goes to whichever brings more: the map's guards, or the party.
    const excess = !enemies && hostile > party ? checkGuardCount(census, map, 1, players.length) : [];
    const faults = faultsUnder(["map"], [...excess, ...checkFixtures(map)]);
    if (faults.length > 0) return faults;
  }
  if (hostile + party <= MAX_ENTITIES) return [];
  return [
    errorAt(
      [enemies && hostile > party ? "enemies" : "players"],
      `bring the scenario to ${figure(hostile + party)} entities, summons and pets included. ` +
        `A session holds at most ${figure(MAX_ENTITIES)}. List fewer.`,
    ),
  ];
}
