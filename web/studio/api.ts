import { useEffect } from "preact/hooks";
import { TidehostError } from "../../src/client/error.ts";
import { request } from "../../src/client/http.ts";

/** Calls a route of the studio's. Every failure is a `TidehostError`. */
export function ask<Answer>(path: string, body?: unknown, method?: string): Promise<Answer> {
  return request(location.origin, `studio/api/${path}`, { body, method });
}

const LONGEST_RELOAD_MS = 30_000;
const RETRY_MS = 250;

/** As `ask`, but it waits out the reload that follows each save. Only for a request that is safe to repeat. */
export async function askThroughReload<Answer>(
  path: string,
  body?: unknown,
  method?: string,
): Promise<Answer> {
  const deadlineMs = performance.now() + LONGEST_RELOAD_MS;
  for (;;) {
    try {
      return await ask<Answer>(path, body, method);
    } catch (error) {
      const isReloading =
        error instanceof TidehostError && ["unreachable", "unavailable"].includes(error.code);
      if (!isReloading || performance.now() > deadlineMs) throw error;
    }
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}

const SLOW_MS = 1000;

/**
 * Calls `look` again and again, and never twice at once. It starts over when `key` changes, and an answer that
 * comes after that is dropped. `hear` gets the error of a look that fails, as any does during a reload.
 */
export function usePolling<Answer>(
  key: unknown,
  everyMs: number,
  look: () => Promise<Answer>,
  hear: (answer: Answer | Error) => void,
): void {
  useEffect(() => {
    let stopped = false;
    const poll = async (): Promise<void> => {
      const answer = await look().catch((error: Error) => error);
      if (stopped) return;
      hear(answer);
      const isSlow = document.hidden || answer instanceof Error;
      setTimeout(() => stopped || poll(), isSlow ? SLOW_MS : everyMs);
    };
    void poll();
    return () => {
      stopped = true;
    };
  }, [key]);
}
