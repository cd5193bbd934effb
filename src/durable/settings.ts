import { HostError } from "../protocol/codes.ts";
import { LIMITS } from "../protocol/limits.ts";
import type { Env } from "./env.ts";

export interface HostSettings {
  ticketSecret: string;
  idleMs: number;
  journalMs: number;
  takesNewSessions: boolean;
}

/** A deployment that is set up wrongly serves nothing, and says how to mend it. */
export function settingsOf(env: Env): HostSettings {
  const {
    TICKET_SECRET,
    IDLE_MINUTES = LIMITS.idleMinutes,
    JOURNAL_HOURS = LIMITS.journalHours,
    NEW_SESSIONS = "on",
  } = env;
  if (!TICKET_SECRET) {
    throw misconfigured(
      "TICKET_SECRET is not set. Run `npm run deploy`, or `npx wrangler secret put TICKET_SECRET`.",
    );
  }
  if (!(Number(IDLE_MINUTES) > 0)) throw misconfigured("IDLE_MINUTES must be a number above 0.");
  if (!(Number(JOURNAL_HOURS) > 0)) throw misconfigured("JOURNAL_HOURS must be a number above 0.");
  if (NEW_SESSIONS !== "on" && NEW_SESSIONS !== "off")
    throw misconfigured('NEW_SESSIONS must be "on" or "off".');
  return {
    ticketSecret: TICKET_SECRET,
    idleMs: Number(IDLE_MINUTES) * 60_000,
    journalMs: Math.ceil(Number(JOURNAL_HOURS) * 3_600_000),
    takesNewSessions: NEW_SESSIONS === "on",
  };
}

export function misconfigured(cause: string): HostError {
  return new HostError("unavailable", `This host is not set up. ${cause}`);
}
