import type { Rules } from "../content/rules.ts";
import type { Counters } from "../protocol/bodies.ts";
import type { Accounts, Clock, Store } from "./ports.ts";

/** What the caller gives a session. */
export interface Dependencies {
  readonly rules: Rules;
  /** What the rules were compiled from, which a replay carries. */
  readonly content: unknown;
  readonly clock: Clock;
  readonly store: Store;
  readonly accounts: Accounts;
  /** How long a player may do nothing. */
  readonly idleMs: number;
  /** How long a journal is kept after its last run. */
  readonly journalMs: number;
  /** No key, token or ticket is ever among the details. */
  log(level: "info" | "warn" | "error", event: string, details?: object): void;
}

/** What the parts of one session share. */
export interface Context extends Dependencies {
  readonly counters: Counters;
}

export function newContext(dependencies: Dependencies): Context {
  return {
    ...dependencies,
    counters: {
      lateTicks: 0,
      droppedTicks: 0,
      messagesIn: 0,
      rejectedMessages: 0,
      bytesIn: 0,
      bytesOut: 0,
      rowsWritten: 0,
      alarms: 0,
    },
  };
}
