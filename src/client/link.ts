import type { PublicContent } from "../content/public.ts";
import type { JoinId } from "../protocol/bodies.ts";
import type { ClientMessage } from "../protocol/client-messages.ts";
import { CLOSES, type CloseReason, NORMAL_CLOSE, PROTOCOL, type WireFormat } from "../protocol/codes.ts";
import type { HostMessage } from "../protocol/host-messages.ts";
import { baseOf, socketUrlAt } from "./address.ts";
import { TidehostError } from "./error.ts";
import { giveUpSeat } from "./give-up-seat.ts";
import { request, sessionPath, type Token } from "./http.ts";
import { type HostSocket, openSocket, type Traffic, WILL_RETURN } from "./socket.ts";

export interface JoinOptions {
  /** Where the worker is served, such as `http://127.0.0.1:8787`. In a page, a path such as `/api` will do. */
  url: string;
  sessionId: string;
  name: string;
  /** A secret UUID. Store it: the same key comes back to the same bag. A new one, unless given. */
  playerKey?: string;
  /** The key of a player who brings this one along, as a bot is brought, past a lock or an invite. */
  sponsorKey?: string;
  /** `"binary"` unless given. */
  format?: WireFormat;
  /** The code in the invite link, if the session's owner asks for one. */
  invite?: string | null;
  /** For the host's `mayJoin` hook. */
  token?: Token;
  /** Hears each message as it is sent or received, for a network graph or a load test. */
  onTraffic?: (traffic: Traffic) => void;
  /** Cancels the join, which rejects with the code `aborted` and keeps no seat. Once you are in, it leaves. */
  signal?: AbortSignal;
}

export interface QuickJoinOptions extends Omit<JoinOptions, "sessionId" | "invite"> {
  /** Only a session at this pace will do. Without it any will, and a new one is `"standard"`. */
  pace?: "standard" | "quick";
}

/** Without a session, the link finds one by quick join. */
export type LinkOptions = QuickJoinOptions & Partial<JoinOptions> & { playerKey: string };

interface LinkHandlers {
  /** Comes before the first state, and again whenever a deploy has changed the content. */
  content(content: PublicContent): void;
  message(message: HostMessage): void;
  dropped(): void;
  /** Why the player is not back yet, when it is more than the network. The link goes on trying. */
  delayed(error: TidehostError): void;
  ended(error: TidehostError): void;
}

/** The host sends at least once a second, so this much silence means that the socket is dead. */
const SILENCE_MS = 5000;
/** After this much silence the socket may be dead, so a leave is sent over HTTP as well as by closing it. */
const DOUBTFUL_SILENCE_MS = 1000;
const CONTENT_RETRY_MS = 5000;
const FIRST_RETRY_MS = 100;
const LONGEST_RETRY_MS = 1000;

const WORTH_RETRYING = new Set(["unreachable", "unavailable", "rateLimited", "contentMismatch"]);
const FINAL_CLOSES: CloseReason[] = ["replaced", "removed", "sessionFull", "badMessages", "deleted", "idle"];

/**
 * Names this program to the host. With `joinCount`, it tells which of two joins of one key is the later. It is
 * no secret.
 */
const CLIENT = Math.random().toString(36).slice(2);
let joinCount = 0;

/** Stays joined to a session. Each attempt asks for approval afresh, so no ticket is ever too old. */
export class Link {
  sessionId: string | undefined;
  readonly #options: LinkOptions;
  readonly #handlers: LinkHandlers;
  readonly #joinId: JoinId = { client: CLIENT, serial: ++joinCount, attempt: 0 };
  #name: string;
  /** The ticket of the newest approval, for as long as the host may hold a seat for it. A leave sends it back. */
  #ticket: string | undefined;
  #isWelcomed = false;
  /** The host's reason for closing a socket that it has not welcomed. */
  #refusal: TidehostError | undefined;
  #dataHash: string | undefined;
  /** The hash of the content that the session itself plays by. */
  #sessionHash: string | undefined;
  #contentDueMs = 0;
  #socket: HostSocket | undefined;
  #retry: ReturnType<typeof setTimeout> | undefined;
  #heardAtMs = 0;
  #failures = 0;
  /** What the player has been told of this outage, so that each retry does not tell it again. */
  #delayedBy: string | undefined;
  #hasJoined = false;
  #stopped = false;
  /** The player has left for good. A link that stopped for idleness is `#stopped` too, but can `rejoin`. */
  #hasLeft = false;

  constructor(options: LinkOptions, handlers: LinkHandlers) {
    this.sessionId = options.sessionId;
    this.#options = options;
    this.#name = options.name;
    this.#handlers = handlers;
    void this.#connect();
  }

  /** While there is no socket the message is dropped: a command played late is worse than none. */
  send(message: ClientMessage): void {
    this.#socket?.send(message);
  }

  /** Call now and then. A dead connection often looks open for minutes. */
  checkHeartbeat(): void {
    if (performance.now() - this.#heardAtMs >= SILENCE_MS) this.#reconnect();
  }

  /**
   * Call now and then. While a deploy is replacing Tidehost 0.1.0, a welcome may name other content and not
   * bring it. Play goes on until the worker hands that content out.
   */
  async checkContent(): Promise<void> {
    if (!this.#socket || (this.#sessionHash ?? this.#dataHash) === this.#dataHash) return;
    if (performance.now() < this.#contentDueMs) return;
    this.#contentDueMs = performance.now() + CONTENT_RETRY_MS;
    const content = await this.#fetchContent().catch(() => undefined);
    if (content && content.dataHash === this.#sessionHash) this.#adopt(content);
  }

  /**
   * Renames by reconnecting. The name must pass approval, where the game's hook can refuse it, and the session
   * learns it only from a new socket.
   */
  async rename(name: string): Promise<void> {
    if (!this.#hasLeft) await this.#approval(name);
    if (this.#hasLeft) {
      // The game closed while this approval was in flight, and the approval took the seat again. Give it back.
      this.leave();
      throw new TidehostError("aborted", "The game has closed, so the name was not changed.");
    }
    this.#name = name;
    this.#reconnect();
  }

  /** Joins again after it has ended. */
  rejoin(): void {
    this.#stopped = false;
    void this.#connect();
  }

  leave(): void {
    this.#hasLeft = true;
    this.#stopped = true;
    clearTimeout(this.#retry);
    const closeWillDo =
      this.#socket && this.#isWelcomed && performance.now() - this.#heardAtMs < DOUBTFUL_SILENCE_MS;
    this.#socket?.close(NORMAL_CLOSE);
    this.#socket = undefined;
    if (this.#ticket && !closeWillDo) giveUpSeat(this.#options.url, this.sessionId as string, this.#ticket);
    this.#ticket = undefined;
  }

  #reconnect(): void {
    if (!this.#socket) return;
    this.#socket.close(WILL_RETURN);
    this.#closed(WILL_RETURN);
  }

  async #connect(): Promise<void> {
    try {
      this.#sessionHash = undefined;
      if (this.#dataHash === undefined) this.#adopt(await this.#fetchContent());
      if (this.#stopped) return;
      // A leave does not abort this request: it takes a seat, and only the ticket in its answer can give that
      // back.
      const name = this.#name;
      const url = await this.#approval(name);
      if (this.#stopped) return this.leave();
      this.#isWelcomed = false;
      this.#refusal = undefined;
      this.#heardAtMs = performance.now();
      this.#socket = await openSocket(url, this.#options.format ?? "binary", {
        traffic: this.#options.onTraffic,
        message: (message) => this.#heard(message),
        closed: (code, cause) => this.#closed(code, cause),
      });
      if (this.#stopped) this.leave();
      else if (name !== this.#name) this.#reconnect();
    } catch (cause) {
      const known = cause instanceof TidehostError;
      this.#failed(
        known ? cause : new TidehostError("invalidRequest", `Could not join: ${cause}`, { cause }),
      );
    }
  }

  async #approval(name: string): Promise<string> {
    const { url, playerKey, sponsorKey, invite, pace, token } = this.#options;
    this.#joinId.attempt++;
    const body = {
      playerKey,
      sponsorKey,
      name,
      invite,
      pace,
      protocol: PROTOCOL,
      dataHash: this.#dataHash,
      joinId: { ...this.#joinId },
    };
    const path = this.sessionId === undefined ? "v1/quick-join" : `${sessionPath(this.sessionId)}/join`;
    const answer = await request<{ url: string; sessionId?: string }>(url, path, { body, token });
    this.sessionId ??= answer.sessionId;
    this.#ticket = /[?&]ticket=([^&]+)/.exec(answer.url)?.[1];
    return socketUrlAt(baseOf(url), answer.url);
  }

  #fetchContent(): Promise<PublicContent> {
    return request(this.#options.url, "v1/content");
  }

  #adopt(content: PublicContent): void {
    this.#dataHash = content.dataHash;
    this.#handlers.content(content);
  }

  #heard(message: HostMessage): void {
    this.#heardAtMs = performance.now();
    if (message.type === "error" && !this.#isWelcomed && !this.#hasJoined) {
      this.#refusal = new TidehostError(message.code, message.message);
    }
    if (message.type === "welcome") {
      this.#isWelcomed = true;
      this.#sessionHash = message.dataHash;
      if (message.content) this.#adopt(message.content);
    }
    if (message.type === "state") {
      this.#hasJoined = true;
      this.#failures = 0;
      this.#delayedBy = undefined;
    }
    this.#handlers.message(message);
  }

  #closed(code: number, cause?: unknown): void {
    this.#socket = undefined;
    const reason = FINAL_CLOSES.find((name) => CLOSES[name].code === code);
    if (reason) {
      // The host has freed the seat itself.
      this.#ticket = undefined;
      this.#failed(new TidehostError(reason, CLOSES[reason].message));
    } else if (cause) {
      this.#failed(
        new TidehostError("unavailable", `A message from the host could not be read: ${cause}`, { cause }),
      );
    } else {
      this.#failed(
        this.#refusal ?? new TidehostError("unreachable", `The connection closed with code ${code}.`),
      );
    }
  }

  #failed(error: TidehostError): void {
    if (this.#stopped) return;
    if (error.code === "contentMismatch") this.#dataHash = undefined;
    // A first join reports its failure rather than hang, unless a deploy merely came in the middle of it.
    const mayRetry = this.#hasJoined || (error.code === "contentMismatch" && this.#failures < 3);
    if (!mayRetry || !WORTH_RETRYING.has(error.code)) {
      this.#stopped = true;
      this.#handlers.ended(error);
      return;
    }
    // The jitter spreads out the players of every session, whom a deploy drops all at once.
    const delayMs =
      Math.min(LONGEST_RETRY_MS, FIRST_RETRY_MS * 2 ** this.#failures++) * (0.5 + Math.random() / 2);
    this.#retry = setTimeout(() => void this.#connect(), delayMs);
    if (!this.#hasJoined) return;
    this.#handlers.dropped();
    if (error.code !== "unavailable" || error.message === this.#delayedBy) return;
    this.#delayedBy = error.message;
    this.#handlers.delayed(error);
  }
}
