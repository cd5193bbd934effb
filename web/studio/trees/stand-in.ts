import type { Content } from "../../../src/content/schema/content.ts";
import { enemySchema } from "../../../src/content/schema/enemy.ts";
import { triableTypes } from "./fit.ts";

export const STAND_IN = "the-stand-in";
/** As many as an enemy may have. */
const MOST_ABILITIES = 16;

/** The content, with an enemy to try trees on if it has no tactical one of its own. No file ever gets that enemy. */
export function withStandIn(content: Content): Content {
  if (triableTypes(content).length > 0) return content;
  const standIn = enemySchema.parse({
    name: "The stand-in",
    brain: "tactical",
    hp: 200,
    moveSpeed: 3,
    abilities: Object.keys(content.ai.abilities).slice(0, MOST_ABILITIES),
  });
  return { ...content, enemies: { ...content.enemies, [STAND_IN]: standIn } };
}
