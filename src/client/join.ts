import { TidehostError } from "./error.ts";
import type { Game, GameTypes, Untyped } from "./game.ts";
import type { JoinOptions, LinkOptions, QuickJoinOptions } from "./link.ts";
import { abortedBy, LiveGame } from "./live-game.ts";
import { newPlayerKey } from "./player-key.ts";

/**
 * Joins a session, and stays joined through dropped connections and deploys. Resolves once you are in
 * the view; rejects with a `TidehostError` that says why you were refused. `join<typeof game>` takes its types
 * from your `game.ts`.
 *
 * @example
 * const game = await join({ url: "http://127.0.0.1:8787", sessionId, name: "Ada" });
 * game.on("swingLanded", (hit) => console.log(hit.damage));
 * game.walk({ x: 1, y: 0 });
 */
export async function join<Rules extends GameTypes = Untyped>(options: JoinOptions): Promise<Game<Rules>> {
  // Without an id this would be a quick join, so a broken invite link would put its player among strangers.
  if (!options.sessionId) throw new TidehostError("invalidRequest", "join needs a sessionId.");
  return enter(options) as never;
}

/** As `join`, but takes a free seat in a public session, or starts one. */
export async function quickJoin<Rules extends GameTypes = Untyped>(
  options: QuickJoinOptions,
): Promise<Game<Rules>> {
  return enter({ ...options, sessionId: undefined }) as never;
}

function enter({
  playerKey = newPlayerKey(),
  ...options
}: Omit<LinkOptions, "playerKey"> & Pick<JoinOptions, "playerKey">): Promise<Game> {
  return new Promise((resolve, reject) => {
    if (options.signal?.aborted) reject(abortedBy(options.signal));
    else new LiveGame({ ...options, playerKey }, { resolve, reject });
  });
}
