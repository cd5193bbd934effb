/** Players and NPCs share one space of whole numbers: players are even, and NPCs are odd. */
export type EntityId = number;

export const NOBODY: EntityId = 0;

/** The id of this player's follower is still a 32-bit integer. */
export const MAX_PLAYER_NUMBER = 99_999_999;

/** `number` counts from 1, and is a player's for the life of a world. */
export function playerId(number: number): EntityId {
  return number * 2;
}

/** NPCs' ids are dealt into this many interleaved lanes, so that parts of a world can number their own. */
const LANES = 5;

export function npcId(lane: number, index: number): EntityId {
  return (index * LANES + lane) * 2 + 1;
}

/** A source of enemies' ids. An area that has its own gives the same spawns the same ids, whatever happens elsewhere. */
export interface Numbering {
  readonly firstId: EntityId;
  nextIndex: number;
}

export function idAt({ firstId }: Numbering, index: number): EntityId {
  return firstId + index * LANES * 2;
}

export function isInLane({ firstId }: Numbering, id: EntityId): boolean {
  return (id - firstId) % (LANES * 2) === 0;
}

export function isPlayerId(id: EntityId): boolean {
  return id % 2 === 0;
}

/** The opaque string that clients see. */
export function entityName(id: EntityId): string {
  return `${isPlayerId(id) ? "p" : "e"}${Math.floor(id / 2)}`;
}

export function entityFromName(name: string): EntityId {
  const match = /^([pe])(\d{1,9})$/.exec(name);
  return match ? Number(match[2]) * 2 + (match[1] === "e" ? 1 : 0) : NOBODY;
}
