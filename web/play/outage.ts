import type { Game } from "../../src/client/index.ts";
import { featuresOf } from "./features.ts";

/** Tells what a player who has been away comes back to, if it is not what they left. Returns how to stop. */
export function watchOutages(game: Game, tell: (words: string) => void): () => void {
  const look = () => ({ runId: game.runId, ashore: game.me.dock !== null });
  let before = look();
  const stopViews = game.on("view", () => {
    before = look();
  });
  // On a reconnection this comes with the first new view in place, and before that view is announced.
  const stopStatus = game.on("status", (status) => {
    if (status !== "connected") return;
    const now = look();
    const { tide, startsAtHome } = featuresOf(game.content);
    const place = startsAtHome ? "home" : "the start";
    if (now.runId !== before.runId) {
      tell(
        tide && startsAtHome
          ? "The fight was reset, and the guards are back. You are home with your bag."
          : `The run was reset. You are at ${place} with your bag.`,
      );
    } else if (before.ashore && !now.ashore) tell(`You were away, and are back at ${place} with your bag.`);
  });
  return () => {
    stopViews();
    stopStatus();
  };
}
