import type { ComponentChild } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { fly, PILOTS } from "../../src/bots/index.ts";
import { type Game, join } from "../../src/client/index.ts";
import { claimKey } from "../memory/identity.ts";
import { recall } from "../memory/storage.ts";

export interface Bots {
  /** The bots that this tab is flying. They leave when it does. */
  games: Set<Game>;
  addButton: ComponentChild;
}

export function useBots(sessionId: string, complain: (error: unknown) => void): Bots {
  const games = useRef(new Set<Game>()).current;
  const add = async (): Promise<void> => {
    // Bots keep their keys, or each one ever added would count against the players that a world admits.
    const { key, release } = await claimKey(sessionId, "botKeys");
    try {
      const name = `Bot ${recall("botKeys").indexOf(key) + 1}`;
      const game = await join({ url: location.origin, sessionId, playerKey: key, name });
      games.add(game);
      game.on("status", (status) => status === "closed" && games.delete(game) && release());
      fly(game, PILOTS.skilled);
    } catch (error) {
      release();
      complain(error);
    }
  };
  useEffect(() => {
    const dismissAll = (): void => {
      for (const game of games) game.leave();
    };
    addEventListener("pagehide", dismissAll);
    return () => {
      removeEventListener("pagehide", dismissAll);
      dismissAll();
    };
  }, []);
  return {
    games,
    addButton: (
      <button type="button" onClick={add}>
        Add a bot
      </button>
    ),
  };
}
