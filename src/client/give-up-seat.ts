import { LIMITS } from "../protocol/limits.ts";
import type { TidehostError } from "./error.ts";
import { request, sessionPath } from "./http.ts";

const WORTH_RETRYING = new Set(["unreachable", "unavailable", "rateLimited"]);
const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 2000;

/**
 * Frees a seat when there is no socket to say so on. That is mostly during an outage, so it goes on trying for as
 * long as the host would keep the seat. It reports no failure: its game has closed, and the seat lapses by itself.
 * A host of 0.1.0 has no such route, and always waits for that.
 */
export function giveUpSeat(url: string, sessionId: string, ticket: string): void {
  const untilMs = performance.now() + LIMITS.seatHoldSecs * 1000;
  const attempt = (waitMs: number): void => {
    const options = { body: { ticket }, keepalive: true };
    request(url, `${sessionPath(sessionId)}/leave`, options).catch(({ code }: TidehostError) => {
      if (!WORTH_RETRYING.has(code) || performance.now() + waitMs > untilMs) return;
      const timer = setTimeout(() => attempt(Math.min(LONGEST_RETRY_MS, waitMs * 2)), waitMs);
      // In Node, a program that has left must be free to exit.
      timer.unref?.();
    });
  };
  attempt(FIRST_RETRY_MS);
}
