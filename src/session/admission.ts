// Admission: who may join a session, and which stored row is theirs. A lock and an invite stop newcomers only.

import type { JoinId } from "../protocol/bodies.ts";
import { HostError } from "../protocol/codes.ts";
import { LIMITS } from "../protocol/limits.ts";
import { type EntityId, entityName, MAX_PLAYER_NUMBER, playerId } from "../sim/core/ids.ts";
import { emptyKit } from "../sim/core/inventory.ts";
import type { Member, Settings } from "./stored-world.ts";
import type { WorldStore } from "./world-store.ts";

/** Someone whose join the worker has approved. The session never sees their key. */
export interface Visitor {
  /** A hash of their key. */
  key: string;
  /** A hash of their account's id, if the game's join hook gave one. */
  account?: string;
  name: string;
  /** The invite code that they came with. */
  invite?: string;
  /** A hash of the key of whoever brings them along. */
  sponsor?: string;
  /** Tells this join from others of the same player. */
  joinId?: JoinId;
}

/** The player id that a newcomer will get. */
export interface Place {
  id: EntityId;
  /** In a full world, the guest whose row is deleted to make room. */
  reclaimed?: EntityId;
}

/**
 * The visitor's row. A removal of either their key or their account wins. Otherwise it is the account's row, or
 * else the key's, so an account that is new here takes over what its key earned as a guest.
 */
export function findMember(
  worldStore: WorldStore,
  { key, account }: Pick<Visitor, "key" | "account">,
): Member | undefined {
  const theirs = worldStore.members.filter(({ identity }) => identity === account || identity === key);
  return (
    theirs.find(({ removed }) => removed) ?? theirs.find(({ identity }) => identity === account) ?? theirs[0]
  );
}

export function identityOf({ key, account }: Visitor): string {
  return account ?? key;
}

/** Whether the owner has removed them, or whoever brings them along. */
export function isRemoved(worldStore: WorldStore, visitor: Visitor): boolean {
  return Boolean(findMember(worldStore, visitor)?.removed || findSponsor(worldStore, visitor)?.removed);
}

export function checkEntry(worldStore: WorldStore, visitor: Visitor): void {
  const { settings } = worldStore;
  const { invite } = visitor;
  if (isRemoved(worldStore, visitor)) throw new HostError("removed", "The session's owner removed you.");
  if (findMember(worldStore, visitor) || findSponsor(worldStore, visitor)) return;
  if (settings.locked) throw new HostError("locked", "The session's owner has locked it against newcomers.");
  if (!inviteWorks(settings, invite)) {
    const cause =
      invite === undefined ? "This session needs an invite." : "That invite is wrong, or too old.";
    throw new HostError("inviteInvalid", `${cause} Ask its owner for the current link.`);
  }
}

export function inviteWorks(settings: Settings, invite: string | undefined): boolean {
  return settings.invite === null || invite === settings.invite;
}

function findSponsor(worldStore: WorldStore, { sponsor }: Visitor): Member | undefined {
  return sponsor === undefined ? undefined : findMember(worldStore, { key: sponsor });
}

/**
 * A place for a newcomer. In a full world it takes the row of an absent guest who owns nothing, if there is
 * one.
 */
export function findPlace(worldStore: WorldStore, isHere: (id: EntityId) => boolean): Place | undefined {
  const { members } = worldStore;
  if (members.length < LIMITS.playersEver) {
    // No row is deleted until the world is full, so an id that is free now has never been used.
    let id = playerId(1);
    while (worldStore.member(id)) id += playerId(1);
    return { id };
  }
  // Ids are never reused. A row is deleted only when one with a higher id is added, so the highest id ever
  // given is still among the members, and the next is new.
  const id = Math.max(...members.map((member) => member.id)) + playerId(1);
  if (id > playerId(MAX_PLAYER_NUMBER)) return undefined;
  const inGameState = new Set(JSON.stringify(worldStore.record.game ?? {}).match(/p\d+/g));
  const guest = members.find(
    (member) =>
      !member.account &&
      !member.removed &&
      ownsNothing(member) &&
      !inGameState.has(entityName(member.id)) &&
      !isHere(member.id),
  );
  return guest && { id, reclaimed: guest.id };
}

/** Stores a newcomer's row. Approval alone adds nobody to the world; connecting does. */
export function enrol(worldStore: WorldStore, visitor: Visitor, { id, reclaimed }: Place): Member {
  const member = { id, ...credentialsOf(visitor), name: visitor.name, removed: false, kit: emptyKit() };
  worldStore.saveMember(member, reclaimed);
  return member;
}

/** Brings the row of someone who has played here before up to date. */
export function updateMember(worldStore: WorldStore, visitor: Visitor, known: Member): Member {
  const { identity, account } = credentialsOf(visitor);
  if (known.identity === identity && known.account === account) {
    return known.name === visitor.name ? known : worldStore.rename(known, visitor.name);
  }
  const member = { ...known, identity, account, name: visitor.name };
  worldStore.saveMember(member);
  return member;
}

function credentialsOf(visitor: Visitor): Pick<Member, "identity" | "account"> {
  return { identity: identityOf(visitor), account: visitor.account === undefined ? undefined : true };
}

export function ownsNothing({ kit: { slots, weapon, armor } }: Member): boolean {
  return !weapon && !armor && slots.every((stack) => stack === null);
}
