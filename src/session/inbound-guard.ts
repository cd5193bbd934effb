import type { Counters } from "../protocol/bodies.ts";
import { type ParsedMessage, parseClientMessage } from "../protocol/client-messages.ts";
import type { CloseReason } from "../protocol/codes.ts";
import { LIMITS } from "../protocol/limits.ts";
import type { GameRules } from "../sim/script/definition.ts";
import { TokenBucket } from "./token-bucket.ts";

/** A message that changes nothing, with what to tell its sender or why to close their socket. */
interface Rejection {
  type: "rejected";
  error?: { code: string; message: string };
  close?: CloseReason;
}

const utf8 = new TextEncoder();

/** Checks the size, the rate and the form of each message from one client, before the session sees it. */
export class InboundGuard {
  readonly #counters: Counters;
  readonly #messages = new TokenBucket(LIMITS.messagesPerSec, LIMITS.messagesPerSec * LIMITS.burstSecs);
  readonly #moves = new TokenBucket(LIMITS.movesPerSec, LIMITS.movesPerSec * LIMITS.burstSecs);
  readonly #custom = new TokenBucket(
    LIMITS.customCommandsPerSec,
    LIMITS.customCommandsPerSec * LIMITS.burstSecs,
  );
  readonly #bad = new TokenBucket(1, LIMITS.badMessages - 1);
  readonly #excess = new TokenBucket(1, LIMITS.excessMessages - 1);
  readonly #rateWarnings = new TokenBucket(1, 1);

  constructor(counters: Counters) {
    this.#counters = counters;
  }

  /** The cheap checks come first, so that a flood is never parsed. */
  read(data: string | Uint8Array, nowMs: number, game?: GameRules): ParsedMessage | Rejection {
    this.#counters.messagesIn++;
    this.#counters.bytesIn += data.length;
    if (data.length >= LIMITS.hugeMessageBytes) return this.#reject(undefined, "badMessages");
    if (!this.#messages.spend(nowMs)) return this.#tooFast(`${LIMITS.messagesPerSec} messages`, nowMs);
    if (isTooLarge(data)) {
      return this.#malformed("tooLarge", `A message holds ${LIMITS.messageBytes} bytes at most.`, nowMs);
    }
    const message = parseClientMessage(data, game);
    if (typeof message === "string") return this.#malformed("invalidRequest", message, nowMs);
    if ((message.type === "own" || message.type === "interact") && !this.#custom.spend(nowMs))
      return this.#tooFast(
        `${LIMITS.customCommandsPerSec} of the game's own commands and interactions`,
        nowMs,
      );
    const excess = message.type === "move" && !this.#moves.spend(nowMs);
    return excess ? this.#tooFast(`${LIMITS.movesPerSec} moves`, nowMs) : message;
  }

  #malformed(code: string, message: string, nowMs: number): Rejection {
    return this.#reject({ code, message }, this.#bad.spend(nowMs) ? undefined : "badMessages");
  }

  #tooFast(rate: string, nowMs: number): Rejection {
    const error = { code: "rateLimited", message: `Send at most ${rate} a second. The rest are dropped.` };
    return this.#reject(
      this.#rateWarnings.spend(nowMs) ? error : undefined,
      this.#excess.spend(nowMs) ? undefined : "tooFast",
    );
  }

  #reject(error: Rejection["error"], close: CloseReason | undefined): Rejection {
    this.#counters.rejectedMessages++;
    return { type: "rejected", error, close };
  }
}

function isTooLarge(data: string | Uint8Array): boolean {
  // A string's unit is three bytes of UTF-8 at most, so a short one needs no encoding.
  const mayBeLonger = typeof data === "string" && data.length * 3 > LIMITS.messageBytes;
  return (mayBeLonger ? utf8.encode(data) : data).length > LIMITS.messageBytes;
}
