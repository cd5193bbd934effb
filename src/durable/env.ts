import type { SessionIndex } from "./session-index.ts";

/** The bindings, secrets and settings of a deployment. docs/deploying.md explains each. */
export interface Env {
  SESSIONS: DurableObjectNamespace;
  SESSION_INDEX: DurableObjectNamespace<SessionIndex>;
  /** Only a game with profiles needs it. */
  PROFILES?: DurableObjectNamespace;
  CREATE_LIMIT?: RateLimit;
  JOIN_LIMIT?: RateLimit;
  TICKET_SECRET?: string;
  ADMIN_TOKEN?: string;
  IDLE_MINUTES?: string | number;
  JOURNAL_HOURS?: string | number;
  NEW_SESSIONS?: string;
}
