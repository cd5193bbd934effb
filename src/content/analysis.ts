// The half of the compiler that needs the checks and the schemas. It gives plain JSON, so a build does it for the worker.

import { unfitToGrant } from "./checks/player-audit.ts";
import { checkPopulation } from "./checks/population.ts";
import { distinctTeams, teamsIn } from "./checks/teams.ts";
import { unfitAsFoes } from "./checks/telegraphs.ts";
import { dataHash } from "./public.ts";
import { USUAL_SLOTS, type UsualSlots } from "./schema/ai/archetype.ts";
import type { Content } from "./schema/content.ts";

export interface Analysis {
  dataHash: string;
  unfitToGrant: [ability: string, cause: string][];
  unfitAsFoes: [enemy: string, cause: string][];
  /** It never has more entities than a session may. */
  fitsSession: boolean;
  teams: readonly string[];
  usualSlots: UsualSlots;
}

export function analyse(content: Content): Analysis {
  return {
    dataHash: dataHash(content),
    unfitToGrant: [...unfitToGrant(content)],
    unfitAsFoes: [...unfitAsFoes(content)],
    fitsSession: checkPopulation(content).next().done === true,
    // Sorted, so that the order of keys in a file decides nothing.
    teams: distinctTeams(teamsIn(content).sort((a, b) => (`${a.team}` < `${b.team}` ? -1 : 1))),
    usualSlots: USUAL_SLOTS,
  };
}
