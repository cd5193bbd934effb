// Who may come in. A lock and an invite stop newcomers only.

import { HostError } from "../protocol/codes.ts";
import { LIMITS } from "../protocol/limits.ts";
import { playerId } from "../sim/ids.ts";
import { emptyKit } from "../sim/items/kit.ts";
import type { Ledger, Member } from "./ledger.ts";

/** Someone whom the worker vouches for. The session never sees their key. */
export interface Visitor {
  /** A hash of their key. */
  key: string;
  /** A hash of their account's id, if the game's join hook gave one. */
  account?: string;
  name: string;
  /** The code that they came with. */
  invite?: string;
}

/** An account that has not played here yet takes over what its key has earned. */
export function findMember(ledger: Ledger, { key, account }: Visitor): Member | undefined {
  const theirs = ledger.members.filter(({ identity }) => identity === account || identity === key);
  return (
    theirs.find(({ removed }) => removed) ?? theirs.find(({ identity }) => identity === account) ?? theirs[0]
  );
}

export function identityOf({ key, account }: Visitor): string {
  return account ?? key;
}

export function checkEntry(ledger: Ledger, member: Member | undefined, invite: string | undefined): void {
  const { settings } = ledger;
  if (member?.removed) throw new HostError("removed", "The session's owner removed you.");
  if (member) return;
  if (settings.locked) throw new HostError("locked", "The session's owner has locked it against newcomers.");
  if (settings.invite !== null && invite !== settings.invite) {
    const cause =
      invite === undefined ? "This session needs an invite." : "That invite is wrong, or too old.";
    throw new HostError("inviteInvalid", `${cause} Ask its owner for the current link.`);
  }
  if (!hasRoom(ledger)) {
    throw new HostError(
      "sessionFull",
      `This world has had its ${LIMITS.playersEver} players, and takes no more.`,
    );
  }
}

export function hasRoom(ledger: Ledger): boolean {
  return ledger.members.length < LIMITS.playersEver;
}

/** The visitor's row, made or brought up to date. Approval alone stores nothing; connecting does. */
export function enrol(ledger: Ledger, visitor: Visitor, known: Member | undefined): Member {
  const identity = identityOf(visitor);
  if (known?.identity === identity && known.name === visitor.name) return known;
  // The lowest that is free: one above an imported world's highest might be more than an export can hold.
  let id = playerId(1);
  while (ledger.member(id)) id += playerId(1);
  const member = known ?? { id, removed: false, kit: emptyKit() };
  const enrolled = { ...member, identity, name: visitor.name };
  ledger.saveMember(enrolled);
  return enrolled;
}
