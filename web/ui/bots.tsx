import type { ComponentChild } from "preact";
import { useMemo } from "preact/hooks";
import type { Game } from "../../src/client/index.ts";
import { Crew } from "../play/crew.ts";
import { useOneAtATime } from "./one-at-a-time.ts";

export interface Bots {
  crew: Crew;
  addButton: ComponentChild;
}

export function useBots(game: Game, complain: (error: unknown) => void): Bots {
  const crew = useMemo(() => new Crew(game), [game]);
  const [isBusy, run] = useOneAtATime(complain);
  return {
    crew,
    addButton: (
      <button type="button" aria-disabled={isBusy} onClick={() => run(() => crew.add())}>
        Add a bot
      </button>
    ),
  };
}
