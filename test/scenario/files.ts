import { join } from "node:path";
import { scratch } from "../support/command.ts";

/** Writes files into a folder that lasts as long as the test, and returns the path of the first. */
export function written(files) {
  return join(scratch(files), Object.keys(files)[0]);
}

export const DUEL = `{
  "seed": "duel",
  "ticks": 200,
  "set": { "combat.maxTargets": 2, "enemies.rusher.attacks.0.damage": 20 },
  "map": ["........", "...#....", "........"],
  "players": [{ "id": "a", "at": [1.5, 1.5] }],
  "enemies": [{ "id": "r", "type": "rusher", "at": [2.5, 1.5], "dummy": true }],
  "script": [{ "tick": 10, "who": "a", "do": "strike", "aim": [1, 0] }]
}`;
