import { loadContent } from "../../src/content/load.ts";
import { content } from "../support/content.ts";

/**
 * The shipped game, with each land cut down to a spit of sand. Holding "walk right" takes a player over
 * the pier, up to its one guard, and on to its driftwood.
 */
export function spitContent(guards = { "driftwood-cove": "rusher" }, change = (_draft) => {}) {
  const draft = structuredClone(content);
  const sea = "~".repeat(12);
  draft.home.spawn = [24.5, 10.5];
  draft.lands = {};
  for (const [id, guard] of Object.entries(guards)) {
    draft.lands[id] = {
      name: content.lands[id].name,
      rows: [sea, "====,,,,,,,~", sea],
      dock: { at: [0.5, 1.5], side: "west", depositPoint: [2.5, 1.5] },
      bands: { midFrom: 8, deepFrom: 9 },
      spawnPoints: { deep: 1 },
      posts: { deep: [[10.5, 1.5]] },
      guardArchetypesByBand: { deep: [guard] },
      nodes: { deep: { driftwood: 1 } },
    };
  }
  for (const item of Object.values(draft.items)) if (!(item.source in guards)) delete item.source;
  draft["enemy-ai"].guardDensityByBand = { shore: [1, 1], mid: [1, 1], deep: [1, 1] };
  change(draft);
  return loadContent(draft);
}
