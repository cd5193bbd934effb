// What the page asks of a world without joining it.

import { request, sessionPath } from "../../src/client/http.ts";
import { type OwnerControls, ownerControls, TidehostError } from "../../src/client/index.ts";
import type { Knock } from "../../src/protocol/bodies.ts";
import { LIMITS } from "../../src/protocol/limits.ts";
import { allKeys } from "../memory/identity.ts";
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

export function ownerOf(sessionId: string): OwnerControls | undefined {
  const { ownerToken } = recallWorld(sessionId);
  return ownerToken ? ownerControls(HOST_URL, { sessionId, ownerToken }) : undefined;
}

/**
 * Asks the host about a link before it is followed. Returns the keys that this browser has been in its world,
 * first choice first. The browser has no record of an import, but the host knows which keys have played.
 */
export async function lookUp(link: WorldLink): Promise<string[]> {
  const { sessionId, invite } = link;
  const playerKeys = allKeys().slice(0, LIMITS.keysPerKnock);
  const answer = await knock(sessionId, { playerKeys, invite }).catch((error: unknown) => {
    // Carry on without an answer: during an upgrade from 0.1.0 a session takes joins but not this request. If
    // the host is really down, the join that follows reports it.
    if (!isRefusal(error, "unavailable")) throw error;
  });
  // A link may be older than what the browser holds, so its secrets replace those only if the host takes them.
  if (answer)
    updateWorld(sessionId, {
      createdAtMs: answer.createdAtMs,
      ...(invite && answer.inviteWorks && { invite }),
    });
  if (link.ownerToken) await checkOwner(sessionId, link.ownerToken);
  const known = playerKeys.filter((_, index) => answer?.players[index]);
  const found = allKeys(answer?.createdAtMs).filter((key) => known.includes(key));
  return [...new Set([...recallWorld(sessionId).keys, ...found])];
}

/** Keeps a token that the host takes, with the current invite code, and drops one that it has voided. */
async function checkOwner(sessionId: string, ownerToken: string): Promise<void> {
  try {
    const { invite } = await ownerControls(HOST_URL, { sessionId, ownerToken }).access();
    updateWorld(sessionId, { ownerToken, invite: invite ?? undefined });
  } catch (error) {
    if (!isRefusal(error, "unauthorized")) throw error;
    if (recallWorld(sessionId).ownerToken === ownerToken) updateWorld(sessionId, { ownerToken: undefined });
  }
}

/** A link that the host has just said will let a friend in. If there is none, it throws the reason. */
export async function workingInviteLink(sessionId: string): Promise<string> {
  const { ownerToken } = recallWorld(sessionId);
  if (ownerToken) await checkOwner(sessionId, ownerToken);
  const { invite } = recallWorld(sessionId);
  const { locked, inviteWorks } = await knock(sessionId, { invite });
  const remedy = ownerOf(sessionId) ? "Unlock it" : "Its owner must unlock it";
  if (locked) throw new Error(`This world is locked. ${remedy} to invite anyone.`);
  if (!inviteWorks) throw new Error("This world needs a new invite code. Ask its owner for the link.");
  return writeLink({ sessionId, invite });
}

/** Puts the world's link in the address bar, so that a reload comes back to it, but without the link's secrets. */
export function showInAddress(sessionId: string): void {
  history.replaceState(null, "", writeLink({ sessionId, invite: recallWorld(sessionId).invite }));
}
