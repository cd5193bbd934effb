import { sign, verify } from "hono/jwt";
import type { Pass } from "../durable/session-object.ts";
import { HostError } from "../protocol/codes.ts";
import { LIMITS } from "../protocol/limits.ts";

/** Good for one player in one session, for a short while. */
export function signTicket(secret: string, sessionId: string, pass: Pass): Promise<string> {
  const exp = Math.ceil(Date.now() / 1000) + LIMITS.ticketSecs;
  return sign({ aud: sessionId, exp, pass }, secret, "HS256");
}

export async function readTicket(
  secret: string,
  sessionId: string,
  ticket: string,
  { ofAnyAge = false } = {},
): Promise<Pass> {
  try {
    return (await verify(ticket, secret, { alg: "HS256", aud: sessionId, exp: !ofAnyAge })).pass as Pass;
  } catch {
    // The library's error is not passed on, because it quotes the ticket, which is a secret.
    throw new HostError(
      "unauthorized",
      "The ticket is missing, too old, or for another session. Join again.",
    );
  }
}
