// Creating a session: who may, its first world, its owner's token and its invite link.

import type { CreateBody } from "../protocol/bodies.ts";
import { HostError } from "../protocol/codes.ts";
import { INVITE_BASE_HEADER } from "../protocol/headers.ts";
import { LIMITS } from "../protocol/limits.ts";
import type { StoredWorld } from "../session/stored-world.ts";
import type { Access } from "../session/world-file.ts";
import { newWorldRecord } from "../sim/record.ts";
import { publicUrl } from "./public-url.ts";
import type { Call } from "./route.ts";
import { hashSecret, newSessionId, randomToken } from "./secrets.ts";

export const UNGUARDED: Access = { ownerTokenHash: null, locked: false, invite: null, public: false };

export async function checkMayCreate(
  { c, env, host, settings, isOperator }: Call,
  isImport = false,
): Promise<void> {
  if (isOperator) return;
  if (!settings.takesNewSessions) {
    throw new HostError("unavailable", "This host starts no new sessions for now. Existing ones play on.");
  }
  if (host.mayCreate && !(await host.mayCreate({ request: c.req.raw, env, isImport }))) {
    throw new HostError("unauthorized", "This game does not let you start a session.");
  }
}

export function newWorld({ host, sessionId }: Call, access: Access, body: CreateBody): StoredWorld {
  const { seed = randomToken(8), pace = "standard", maxPlayers = LIMITS.defaultPlayers } = body;
  const nowMs = Date.now();
  return {
    ...newWorldRecord(host.rules, String(seed), pace, nowMs),
    settings: { sessionId, maxPlayers, storedAtMs: nowMs, ...access },
    members: [],
  };
}

/**
 * Has `store` make a session under a new id, with a new owner. Nobody else knows that id, so all that it can
 * overwrite is its own earlier attempt.
 */
export async function found(
  call: Call,
  store: (call: Call, access: Access) => Promise<void>,
  isImport = false,
): Promise<{ sessionId: string; ownerToken: string; inviteUrl: string }> {
  await checkMayCreate(call, isImport);
  const sessionId = newSessionId();
  const { ownerToken, ownerTokenHash } = await newOwnerToken();
  await store({ ...call, sessionId }, { ...UNGUARDED, ownerTokenHash });
  return { sessionId, ownerToken, inviteUrl: inviteUrl(call, sessionId, null) };
}

export async function newOwnerToken(): Promise<{ ownerToken: string; ownerTokenHash: string }> {
  const ownerToken = randomToken(24);
  return { ownerToken, ownerTokenHash: await hashSecret("token", ownerToken) };
}

/** The link for this call's answer. It also sets the header that says what the link was made from. */
export function inviteUrl({ c, host }: Call, sessionId: string, invite: string | null): string {
  const { gameUrl = "/" } = host;
  const base = publicUrl(c.req.raw);
  const isOwnPage = /^\/(?!\/)/.test(gameUrl);
  c.header(INVITE_BASE_HEADER, isOwnPage ? base : "none");
  const url = new URL(isOwnPage ? base + gameUrl : gameUrl, base);
  url.searchParams.set("session", sessionId);
  if (invite !== null) url.searchParams.set("invite", invite);
  return url.href;
}
