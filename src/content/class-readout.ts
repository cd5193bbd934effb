// What each class comes to, with its defaults filled in, for an author to compare with what they meant.

import { DASH, SWING } from "../sim/core/definitions/class.ts";
import { sortedEntries } from "../sim/math/hash.ts";
import { censusOf } from "./checks/census.ts";
import { projectileCensus } from "./checks/projectiles.ts";
import type { ClassContent } from "./schema/class.ts";
import type { Content } from "./schema/content.ts";

export interface ClassSummary {
  class: string;
  /** Players begin in it. */
  isDefault: boolean;
  maxHp: number;
  moveSpeed: number;
  energy: NonNullable<ClassContent["energy"]> | null;
  /** With the swing and the dash, if it keeps them. */
  abilities: string[];
  /** The most that one player of it has at once. The projectiles include those of the summons. */
  summons: number;
  projectiles: number;
}

export function classSummaries(content: Content): ClassSummary[] {
  const { classes, world, combat, movement } = content;
  const [bodies, projectiles] = [censusOf(content), projectileCensus(content)];
  return sortedEntries(classes).map(([id, given]) => ({
    class: id,
    isDefault: id === world?.defaultClass,
    maxHp: given.maxHp ?? combat.maxHp,
    moveSpeed: given.moveSpeed ?? movement.moveSpeed,
    energy: given.energy ?? null,
    abilities: [...new Set([...([SWING, DASH] as const).filter((kept) => given[kept]), ...given.abilities])],
    summons: bodies.ofPlayer(given) - 1,
    projectiles: projectiles.ofPlayer(given),
  }));
}
