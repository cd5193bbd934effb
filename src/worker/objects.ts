import type { Env } from "../durable/env.ts";
import type { Answer, SessionObject } from "../durable/session-object.ts";
import type { LocationHint } from "../protocol/bodies.ts";
import { HostError } from "../protocol/codes.ts";
import { retrying } from "./retry.ts";

export function sessionStub(env: Env, sessionId: string, locationHint?: LocationHint): SessionObject {
  return env.SESSIONS.getByName(sessionId, { locationHint }) as unknown as SessionObject;
}

/** Makes a call that is safe to repeat. The session's refusal is thrown here. */
export async function ask<Value>(
  { env, sessionId, locationHint }: { env: Env; sessionId: string; locationHint?: LocationHint },
  call: (session: SessionObject) => Promise<Answer<Value>>,
): Promise<Value> {
  const answer = await retrying(() => call(sessionStub(env, sessionId, locationHint)));
  if ("error" in answer) throw new HostError(answer.error.code, answer.error.message);
  return answer.value;
}
