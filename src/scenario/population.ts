// A scenario brings its own party, and may bring its own map or enemies, so the content's count does not cover it.

import { censusOf, most, sum } from "../content/checks/census.ts";
import { checkFixtures, checkGuardCount } from "../content/checks/population.ts";
import { checkTeamCount, type TeamMention, teamsIn } from "../content/checks/teams.ts";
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
  const docks = map ? 1 : content.tide ? (content.home?.docks.length ?? 0) : 0;
  // The scenario's enemies take the place of a land's guards. Spawn objects stay.
  const onLands = (map ? [map] : Object.values(content.lands)).map(
    (land) => (enemies ? 0 : census.ofLand(land)) + census.ofObjects(land),
  );
  const own = sum((enemies ?? []).map(({ type }) => census.ofEnemy(type)));
  const hostile = own + most(onLands) * docks + census.ofFixedAreas();
  const party = census.ofParty(players.length);
  if (map) {
    // The fault goes to whichever brings more: the map's guards, or the rest.
    const spawned = census.ofObjects(map) + census.ofFixedAreas();
    const isGuardsFault = !enemies && census.ofLand(map) > Math.max(spawned, party);
    const excess = isGuardsFault ? checkGuardCount(census, map, 1, players.length, spawned) : [];
    const faults = faultsUnder(["map"], [...excess, ...checkFixtures(map)]);
    if (faults.length > 0) return faults;
  }
  if (hostile + party <= MAX_ENTITIES) return teamFaults(content, enemies, pinnedLand);
  const total = `${figure(hostile + party)} entities, summons and pets included`;
  const limit = `A session holds at most ${figure(MAX_ENTITIES)}`;
  if (map && census.ofObjects(map) > Math.max(own, party))
    return [errorAt(["map", "objects"], `bring the scenario to ${total}. ${limit}. Spawn fewer.`)];
  return [
    errorAt([own > party ? "enemies" : "players"], `bring the scenario to ${total}. ${limit}. List fewer.`),
  ];
}

function teamFaults(content: Content, enemies: ScenarioFile["enemies"] = [], pinnedLand?: string): Fault[] {
  const ofContent = teamsIn(content);
  const isOfMap = ({ path }: TeamMention): boolean => path[0] === "lands" && path[1] === pinnedLand;
  // The content's own fit, so they go first, and the fault falls on one that the scenario brings.
  return [
    ...checkTeamCount([
      ...ofContent.filter((mention) => !isOfMap(mention)),
      ...ofContent.filter(isOfMap).map(({ path, team }) => ({ path: ["map", ...path.slice(2)], team })),
      ...enemies.map(({ team }, index) => ({ path: ["enemies", index, "team"], team })),
    ]),
  ];
}
