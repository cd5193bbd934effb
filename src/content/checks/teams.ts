import { errorAt, type Fault, warningAt } from "../../faults/fault.ts";
import type { Path } from "../../faults/path.ts";
import { listed, nearest, show } from "../../faults/wording.ts";
import { FIRST_TEAMS, MAX_TEAMS } from "../../sim/core/teams.ts";
import { type Draft, entriesOf } from "../draft.ts";
import type { Content } from "../schema/content.ts";
import { mapsOf } from "./maps.ts";

export interface TeamMention {
  path: Path;
  team: string | undefined;
}

export function* checkTeams(content: Draft<Content>): Generator<Fault> {
  for (const [id, { pet, team }] of entriesOf(content.enemies)) {
    if (!pet || team === undefined) continue;
    yield errorAt(["enemies", id, "team"], `is ${show(team)}, but a pet is on its player's team. Remove it.`);
  }
  const mentions = teamsIn(content);
  for (const { path, team } of mentions) {
    const meant = team === undefined || FIRST_TEAMS.includes(team) ? undefined : slipFor(team);
    if (meant)
      yield warningAt(
        path,
        `is ${show(team)}, a team of its own that fights all others. Did you mean ${show(meant)}?`,
      );
  }
  yield* checkTeamCount(mentions);
}

/** "player", "enemy" and "nuetral" are slips. "undead-enemies" is a name that was meant. */
function slipFor(team: string): string | undefined {
  return nearest(
    team.replace(/y$/, "ies"),
    FIRST_TEAMS.filter((each) => Math.abs(each.length - team.length) <= 2),
  );
}

export function teamsIn(content: Draft<Content>): TeamMention[] {
  const ofTypes = entriesOf(content.enemies).map(([id, { team }]) => ({
    path: ["enemies", id, "team"],
    team,
  }));
  const ofSpawns = mapsOf(content).flatMap(({ path, objects }) =>
    [...objects].flatMap(([name, object]) =>
      object.kind === "spawn" ? { path: [...path, "objects", name, "team"], team: object.team } : [],
    ),
  );
  return [...ofTypes, ...ofSpawns];
}

/** The three that every game has, and then the others in the order of their first mention. */
export function distinctTeams(mentions: readonly TeamMention[]): string[] {
  return [...new Set([...FIRST_TEAMS, ...mentions.flatMap(({ team }) => team ?? [])])];
}

/** The fault goes to the first team that there is no room for. */
export function* checkTeamCount(mentions: readonly TeamMention[]): Generator<Fault> {
  const teams = distinctTeams(mentions);
  const first = teams.length > MAX_TEAMS && mentions.find(({ team }) => team === teams[MAX_TEAMS]);
  if (!first) return;
  yield errorAt(
    first.path,
    `is ${show(first.team)}, one of ${teams.length} teams. A game has at most ${MAX_TEAMS}, counting ` +
      `${listed(FIRST_TEAMS.map(show), "and")}. Merge some.`,
  );
}
