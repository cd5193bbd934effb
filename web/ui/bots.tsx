import type { ComponentChild } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { fly, PILOTS } from "../../src/bots/index.ts";
import type { Game } from "../../src/client/index.ts";
import { claimKey } from "../memory/identity.ts";
import { recall } from "../memory/storage.ts";
import { recallWorld } from "../memory/worlds.ts";
import { joinAs } from "../play/seat.ts";

export interface Bots {
  /** The bots that this tab is flying. They leave when it does. */
  games: Set<Game>;
  addButton: ComponentChild;
}

export function useBots(game: Game, complain: (error: unknown) => void): Bots {
  const { sessionId } = game;
  const games = useRef(new Set<Game>()).current;
  const add = async (): Promise<void> => {
    // Bots keep their keys, or each one ever added would count against the players that a world admits.
    const claim = await claimKey(sessionId, "botKeys");
    const name = `Bot ${recall("botKeys").indexOf(claim.key) + 1}`;
    const bot = await joinAs(claim, { sessionId, name, invite: recallWorld(sessionId).invite });
    games.add(bot);
    bot.on("status", (status) => status === "closed" && games.delete(bot));
    fly(bot, PILOTS.skilled);
    dismissIfAlone();
  };
  // A bot is never idle, so one that outstayed its player would keep the host running, and billing.
  const dismissIfAlone = (): void => {
    if (game.status === "idle" || game.status === "closed") for (const bot of games) bot.leave();
  };
  useEffect(() => void game.on("status", dismissIfAlone), [game]);
  return {
    games,
    addButton: (
      <button type="button" onClick={() => add().catch(complain)}>
        Add a bot
      </button>
    ),
  };
}
