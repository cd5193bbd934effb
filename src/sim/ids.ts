/** Players and enemies share one space of whole numbers: players are even, enemies are odd. */
export type ActorId = number;

export const NOBODY: ActorId = 0;

/** The value of `dock` for a body on the home island. */
export const HOME = -1;
export const MAX_DOCKS = 4;

/** The id of this player's pet is still a 32-bit integer. */
export const MAX_PLAYER_NUMBER = 99_999_999;

/** `number` counts from 1, and is a player's for the life of a world. */
export function playerId(number: number): ActorId {
  return number * 2;
}

/** The same docking gives its guards the same ids on every machine and in every run. */
export function enemyId(dock: number, index: number): ActorId {
  return (index * (MAX_DOCKS + 1) + dock + 1) * 2 + 1;
}

/** Pets are numbered as if they guarded home, where no guard stands. */
export function petId(owner: ActorId): ActorId {
  return enemyId(HOME, owner / 2);
}

export function isPlayerId(id: ActorId): boolean {
  return id % 2 === 0;
}

/** The opaque string that clients see. */
export function actorName(id: ActorId): string {
  return `${isPlayerId(id) ? "p" : "e"}${Math.floor(id / 2)}`;
}

export function actorFromName(name: string): ActorId {
  const match = /^([pe])(\d{1,9})$/.exec(name);
  return match ? Number(match[2]) * 2 + (match[1] === "e" ? 1 : 0) : NOBODY;
}

export function nodeName(index: number): string {
  return `n${index}`;
}

/** A node's index. A name that is no node's gives an index that no land has. */
export function nodeFromName(name: string): number {
  return /^n\d{1,6}$/.test(name) ? Number(name.slice(1)) : 1_000_000;
}
