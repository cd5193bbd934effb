import { loadContent } from "../../src/content/load.ts";
import { compileRules } from "../../src/content/rules.ts";
import { content as shipped } from "../support/content.ts";
import { field } from "../support/scenario.ts";

/**
 * The shipped rules on two islands so small and bare that a straight walk reaches everything, and a fight,
 * a harvest and a craft all fit in a few seconds. `change` edits the content before it is checked.
 */
export function arenaContent(change = () => {}) {
  const { enemies, items, ...values } = structuredClone(shipped);
  const content = {
    ...values,
    ai: undefined,
    enemies: { rusher: { ...enemies.rusher, hp: 140 } },
    items: { driftwood: { ...items.driftwood, source: "islet" }, club: items.club },
    recipes: { club: { inputs: { driftwood: 2 }, output: "club" } },
    tide: { ...values.tide, startingLand: "islet", pool: undefined },
    "enemy-ai": { ...values["enemy-ai"], guardDensityByBand: { shore: [1, 1], mid: [1, 1], deep: [1, 1] } },
    "land-dock": { ...values["land-dock"], socketNoBuildRadius: 2, minHomeFreeCells: 10 },
    home: {
      name: "Home",
      rows: field(7, 5),
      spawn: [4.5, 2.5],
      docks: [{ at: [6.5, 2.5], side: "east", depositPoint: [4.5, 2.5] }],
    },
    lands: {
      islet: {
        name: "Islet",
        rows: field(9, 5),
        dock: { at: [0.5, 2.5], side: "west", depositPoint: [2.5, 2.5] },
        bands: { midFrom: 4, deepFrom: 7 },
        spawnPoints: { mid: 1, deep: 1 },
        guardArchetypesByBand: { mid: ["rusher"], deep: ["rusher"] },
        nodes: { shore: { driftwood: 2 }, mid: { driftwood: 2 } },
      },
    },
  };
  change(content);
  return loadContent(JSON.parse(JSON.stringify(content)));
}

export const arena = arenaContent();
export const arenaRules = compileRules(arena);
