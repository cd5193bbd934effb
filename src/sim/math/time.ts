export const TICK_HZ = 50;
export const TICK_MS = 1000 / TICK_HZ;
export const TICK_SECS = 1 / TICK_HZ;

/** A tick long before any run began, for "this has not happened yet". Saved state cannot hold Infinity. */
export const LONG_AGO = -1_000_000;

/** A tick later than any run lasts. */
export const NEVER = 1_000_000_000;

/** Durations round up, so nothing is ever shorter than its author wrote. */
export function ticksFromMs(ms: number): number {
  return Math.ceil(ms / TICK_MS);
}

export function ticksFromSecs(secs: number): number {
  return ticksFromMs(msFromSecs(secs));
}

export function msFromSecs(secs: number): number {
  return Math.round(secs * 1000);
}
