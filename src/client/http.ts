import type { PaceChoice } from "../sim/record.ts";
import { TidehostError } from "./error.ts";

const TIMEOUT_MS = 10_000;

export interface SessionOptions {
  seed?: string | number;
  maxPlayers?: number;
  pace?: PaceChoice;
}

export interface CreatedSession {
  sessionId: string;
  /** Shown only here. It exports and deletes the world, so keep it safe. */
  ownerToken: string;
  inviteUrl: string;
}

/**
 * Starts a new world.
 *
 * @example
 * const { sessionId, inviteUrl } = await createSession("http://127.0.0.1:8787", { pace: "quick" });
 */
export function createSession(url: string, options: SessionOptions = {}): Promise<CreatedSession> {
  return request(url, "v1/sessions", options);
}

/** GETs, or POSTs if there is a body. Every failure is a `TidehostError`. */
export async function request<Answer>(url: string, path: string, body?: object): Promise<Answer> {
  const address = new URL(path, url.endsWith("/") ? url : `${url}/`);
  const post = body && {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify(body),
  };
  let response: Response;
  try {
    response = await fetch(address, { ...post, signal: AbortSignal.timeout(TIMEOUT_MS) });
  } catch (cause) {
    throw new TidehostError("unreachable", `Could not reach ${address.origin}.`, { cause });
  }
  const answer = await response.json().catch(() => undefined);
  if (response.ok && answer) return answer;
  throw new TidehostError(
    answer?.error?.code ?? "unreachable",
    answer?.error?.message ?? `${address.origin} answered ${response.status}, and not as a Tidehost does.`,
  );
}
