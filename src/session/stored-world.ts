// The shape of what a session stores. `WorldStore` keeps it in memory, and the `Store` port reads and writes it.

import type { LocationHint } from "../protocol/bodies.ts";
import type { EntityId } from "../sim/core/ids.ts";
import type { Kit } from "../sim/core/inventory.ts";
import type { WorldRecord } from "../sim/core/world.ts";
import type { Container } from "../sim/script/plain-data.ts";

/** All that a session keeps for ever. */
export interface StoredWorld extends WorldRecord {
  settings: Settings;
  members: readonly Member[];
}

/**
 * What one transaction writes. Members, the two registries and the keys of `game` are merged with what is
 * stored. A key of `game` that is `undefined` is deleted.
 */
export interface WorldChange extends Partial<StoredWorld> {
  /** A member whose row is deleted. */
  reclaimed?: EntityId;
  profiles?: readonly HeldProfile[];
  /** The identity of a profile whose row is deleted. */
  handedBack?: string;
  /** Rows of the journal. */
  checkpoint?: Record<string, unknown>;
}

/**
 * A profile that its account has lent to this session. It is no part of the world, so no export holds it, and no
 * import or restore replaces it.
 */
export interface HeldProfile {
  /** As a member's. Its player may have yet to connect, and so be no member. */
  identity: string;
  lease: string;
  profile: Container;
  claimedAtMs: number;
  /** It can no longer change here, and is kept only until its account has it. */
  released?: true;
}

export interface Settings {
  sessionId: string;
  maxPlayers: number;
  /** When this session was made. An imported world is older. */
  storedAtMs: number;
  /** `null` for a session that quick join started, until the operator issues a token. */
  ownerTokenHash: string | null;
  locked: boolean;
  invite: string | null;
  public: boolean;
  /** Kept, so that a restore puts the session back near its players. */
  locationHint?: LocationHint;
  /** The world may expire: quick join made it, and no bag and no game state in it has ever changed. */
  disposable?: boolean;
}

/** Someone who has played in this world. */
export interface Member {
  id: EntityId;
  /** A hash of their key, or of their account's id. */
  identity: string;
  /** Absent for a guest. */
  account?: boolean;
  name: string;
  removed: boolean;
  kit: Kit;
}
