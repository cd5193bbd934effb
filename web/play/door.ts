// What the page asks of a world without joining it.

import { request, sessionPath } from "../../src/client/http.ts";
import { type OwnerControls, ownerControls, TidehostError } from "../../src/client/index.ts";
import type { Knock } from "../../src/protocol/bodies.ts";
import { LIMITS } from "../../src/protocol/limits.ts";
import { HOST_URL, type WorldLink, writeLink } from "../memory/link.ts";
import { recallWorld, updateWorld } from "../memory/worlds.ts";

export function isRefusal(error: unknown, ...codes: string[]): boolean {
  return error instanceof TidehostError && codes.includes(error.code);
}

export function knock(
  sessionId: string,
  body: { playerKeys?: string[]; invite?: string } = {},
): Promise<Knock> {
  return request(HOST_URL, `${sessionPath(sessionId)}/knock`, { body });
}

/** Those of these keys that have played in a world. */
export async function keysKnownIn(sessionId: string, keys: string[]): Promise<string[]> {
  const known: string[] = [];
  for (let from = 0; from < keys.length; from += LIMITS.keysPerKnock) {
    const playerKeys = keys.slice(from, from + LIMITS.keysPerKnock);
    const { players } = await knock(sessionId, { playerKeys });
    known.push(...playerKeys.filter((_, index) => players[index]));
  }
  return known;
}

export function ownerOf(sessionId: string): OwnerControls | undefined {
  const { ownerToken } = recallWorld(sessionId);
  return ownerToken ? ownerControls(HOST_URL, { sessionId, ownerToken }) : undefined;
}

/** A link may be older than what the browser holds, so its secrets replace those only if the host takes them. */
export async function learnFrom({ sessionId, invite, ownerToken }: WorldLink): Promise<void> {
  const held = recallWorld(sessionId);
  if (ownerToken && ownerToken !== held.ownerToken) {
    try {
      const access = await ownerControls(HOST_URL, { sessionId, ownerToken }).access();
      return updateWorld(sessionId, { ownerToken, invite: access.invite ?? undefined });
    } catch (error) {
      if (!isRefusal(error, "unauthorized")) throw error;
    }
  }
  if (invite && invite !== held.invite && held.invite && (await knock(sessionId, { invite })).inviteWorks) {
    updateWorld(sessionId, { invite });
  }
}

/** A link that the host has just said will let a friend in. If there is none, it throws the reason. */
export async function workingInviteLink(sessionId: string): Promise<string> {
  const owner = ownerOf(sessionId);
  if (owner) updateWorld(sessionId, { invite: (await owner.access()).invite ?? undefined });
  const { invite } = recallWorld(sessionId);
  const { locked, inviteWorks } = await knock(sessionId, { invite });
  if (locked) {
    throw new Error(
      `This world is locked. ${owner ? "Unlock it" : "Its owner must unlock it"} to invite anyone.`,
    );
  }
  if (!inviteWorks) throw new Error("This world needs a new invite code. Ask its owner for the link.");
  return writeLink({ sessionId, invite });
}

/** Keeps the world in the address, so that a reload comes back to it, and the link's secrets out. */
export function showInAddress(sessionId: string): void {
  history.replaceState(null, "", writeLink({ sessionId, invite: recallWorld(sessionId).invite }));
}
