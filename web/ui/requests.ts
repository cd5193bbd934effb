import { useEffect, useRef } from "preact/hooks";
import type { Game } from "../../src/client/index.ts";

/**
 * How long the bag's buttons wait for the host's answer. It always answers, so this matters only if one is
 * lost.
 */
const ANSWER_WAITS_MS = 5000;

/** How the buttons reach the host. The SDK drops what is sent while it is not connected, and these say so. */
export interface Requests {
  /** Says that a press did nothing, unless the game is connected. Returns whether it is. */
  checkConnected(): boolean;
  send(request: () => void): void;
  /** One at a time: until the host answers, the slots on the screen may not be the ones that it has. */
  changeBag(request: () => void): void;
  readonly bagIsChanging: boolean;
}

export function useRequests(game: Game, complain: (words: string) => void): Requests {
  const answerDueMs = useRef(0);
  const isWaiting = (): boolean => performance.now() < answerDueMs.current;
  useEffect(() => {
    const answered = (): void => {
      answerDueMs.current = 0;
    };
    const stops = [
      game.on("bag", answered),
      game.on("error", answered),
      game.on("status", () => {
        if (answerDueMs.current > 0)
          complain("The connection dropped before the host answered. Check your bag.");
        answered();
      }),
    ];
    return () => {
      for (const stop of stops) stop();
    };
  }, [game]);

  const checkConnected = (): boolean => {
    if (game.status === "connected") return true;
    complain("You were not connected, so that did nothing. Try again.");
    return false;
  };
  return {
    checkConnected,
    send(request) {
      checkConnected();
      // Send it even when not connected: the SDK drops it, but the attempt makes an idle player rejoin.
      request();
    },
    changeBag(request) {
      if (isWaiting()) return;
      if (checkConnected()) answerDueMs.current = performance.now() + ANSWER_WAITS_MS;
      request();
    },
    get bagIsChanging() {
      return isWaiting();
    },
  };
}
