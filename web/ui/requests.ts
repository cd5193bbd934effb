import { useEffect, useRef } from "preact/hooks";
import type { Game } from "../../src/client/index.ts";

/** The host answers every change to a bag. This only keeps a lost answer from locking the buttons. */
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
      // Even a request that is dropped brings an idle player back.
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
