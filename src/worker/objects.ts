import { type Answer, unwrap } from "../durable/answer.ts";
import type { Env } from "../durable/env.ts";
import type { SessionObject } from "../durable/session-object.ts";
import type { LocationHint } from "../protocol/bodies.ts";
import { notSaved } from "../session/world-store.ts";
import { retrying } from "./retry.ts";

export function sessionStub(env: Env, sessionId: string, locationHint?: LocationHint): SessionObject {
  return env.SESSIONS.getByName(sessionId, { locationHint }) as unknown as SessionObject;
}

interface Address {
  env: Env;
  sessionId: string;
  locationHint?: LocationHint;
}

/** Makes a call that is safe to repeat. The session's refusal is thrown here. */
export function ask<Value>(
  address: Address,
  call: (session: SessionObject) => Promise<Answer<Value>>,
): Promise<Value> {
  return retrying(() => askOnce(address, call));
}

/** For a call that hands over a stream, which cannot be sent twice. */
export async function askOnce<Value>(
  { env, sessionId, locationHint }: Address,
  call: (session: SessionObject) => Promise<Answer<Value>>,
): Promise<Value> {
  const answer = await call(sessionStub(env, sessionId, locationHint)).catch((error: unknown) => {
    // When a commit fails the platform resets the object, which so cannot log it or say why.
    if (!/SQLITE_(FULL|IOERR|READONLY|CANTOPEN)/.test(String(error))) throw error;
    console.error(
      JSON.stringify({ level: "error", event: "saveFailed", session: sessionId, error: String(error) }),
    );
    throw notSaved();
  });
  return unwrap(answer);
}

/** A stream is passed on unread, so its length costs the worker no CPU. */
export function jsonResponse(value: object): Response {
  const headers = { "content-type": "application/json", "cache-control": "no-store" };
  return new Response(value instanceof ReadableStream ? value : JSON.stringify(value), { headers });
}
