/**
 * Counts what a search has done, in units of about one polygon's expansion. It counts the same on every engine,
 * whatever is cached, so that a search ends on the same tick everywhere.
 */
export interface Work {
  done: number;
  /** The search pauses before any step that would begin at or beyond this. */
  limit: number;
}

export function isSpent({ done, limit }: Work): boolean {
  return done >= limit;
}
