import { type Game, TICK_MS } from "../../src/client/index.ts";
import { LIMITS } from "../../src/protocol/limits.ts";

/** When a view came, by the run's count of ticks and by the host's clock. */
export interface Moment {
  tick: number;
  atMs: number;
}

/** A host that restarts resumes from a whole second, and this is as far back as that goes in practice. */
const MOST_REWIND_MS = 3000;

/** Tells what a player who has been away comes back to, if it is not what they left. Returns how to stop. */
export function watchOutages(game: Game, tell: (words: string) => void): () => void {
  const look = () => ({ tick: game.view.tick, atMs: game.hostTimeMs, ashore: game.me.dock !== null });
  let before = look();
  const stopViews = game.on("view", () => {
    before = look();
  });
  // On a reconnection this comes with the first new view in place, and before that view is announced.
  const stopStatus = game.on("status", (status) => {
    if (status !== "connected") return;
    const now = look();
    if (isNewRun(before, now))
      tell("The fight was reset, and the guards are back. You are home with your bag.");
    else if (before.ashore && !now.ashore) tell("You were away, and are back at home with your bag.");
  });
  return () => {
    stopViews();
    stopStatus();
  };
}

/** Whether the host began a new run between two views. A run has no id, but each counts its ticks from 0. */
export function isNewRun(before: Moment, after: Moment): boolean {
  const awayMs = after.atMs - before.atMs;
  const [oldAgeMs, ageMs] = [before.tick * TICK_MS, after.tick * TICK_MS];
  if (ageMs > awayMs + MOST_REWIND_MS) return false;
  const wentBackTooFar = ageMs < oldAgeMs - MOST_REWIND_MS || ageMs < Math.min(oldAgeMs, 1000);
  const stoodStillMs = awayMs - (ageMs - oldAgeMs);
  return wentBackTooFar || stoodStillMs > LIMITS.resumeSecs * 1000 + MOST_REWIND_MS;
}
