import type { World } from "../world.ts";

/** Players, pets and enemies in one session. Every session of an isolate shares its 128 MB. */
export const MAX_ENTITIES = 5000;

/** Corpses count, since each keeps its row until it has lain its time. */
export function isFull({ rules, players, pets, enemies }: World): boolean {
  return players.length + pets.length + enemies.length >= rules.maxEntities;
}
