// Fills sessions with bots on real sockets, and measures them. It prints nothing, so benchmarks use it too.

import { monitorEventLoopDelay } from "node:perf_hooks";
import { setTimeout as sleep } from "node:timers/promises";
import { fly } from "../../bots/fly.ts";
import type { Pilot } from "../../bots/senses.ts";
import { TidehostError } from "../../client/error.ts";
import type { Game } from "../../client/game.ts";
import { join } from "../../client/join.ts";
import { type CreatedSession, createSession, ownerControls } from "../../client/sessions.ts";
import type { WireFormat } from "../../protocol/codes.ts";
import { REFUSAL_MESSAGES } from "../../protocol/refusals.ts";
import { directionAt } from "../../sim/math/angle.ts";
import { TICK_HZ } from "../../sim/math/time.ts";
import { Meter, type Readings, type Spread, spreadOf } from "./meter.ts";

interface LoadPlan {
  url: string;
  sessions: number;
  /** In each session. */
  players: number;
  /** Measured from when everyone has joined. */
  secs: number;
  pilot: Pilot;
  format?: WireFormat;
  /** For the host's `mayCreate` and `mayJoin` hooks. */
  token?: string;
  /** Ends the test early. It still reports, and still deletes its sessions. */
  signal?: AbortSignal;
  onProgress?(soFar: LoadResult): void;
}

export interface LoadResult extends Readings {
  sessions: number;
  players: number;
  /** Of `sessions` times `players`. */
  joined: number;
  errors: number;
  errorsByCode: Record<string, { count: number; message: string }>;
  /** How late the tester's own timers run. Every other time includes this. */
  testerLagMs: Spread;
}

const SESSIONS_AT_ONCE = 4;
const PROGRESS_EVERY_MS = 250;
/** The host's rate limits reset each minute, so these pauses add up to just over a minute. */
const RATE_LIMIT = { pauseMs: 5000, pauses: 13 };
const LAG_RESOLUTION_MS = 5;

/** Rejects with a `TidehostError` if not even the first session can be made. */
export function runLoad(plan: LoadPlan): Promise<LoadResult> {
  return new Swarm(plan).run();
}

class Swarm {
  readonly #plan: LoadPlan;
  readonly #meter = new Meter();
  readonly #lag = monitorEventLoopDelay({ resolution: LAG_RESOLUTION_MS });
  readonly #sessions: CreatedSession[] = [];
  readonly #games: Game[] = [];
  readonly #errors = new Map<string, { count: number; message: string }>();

  constructor(plan: LoadPlan) {
    this.#plan = plan;
  }

  async run(): Promise<LoadResult> {
    const { sessions, secs, onProgress } = this.#plan;
    const progress = setInterval(() => onProgress?.(this.#result()), PROGRESS_EVERY_MS);
    let measured: LoadResult;
    try {
      await this.#fillSession(0);
      const rest = Array.from({ length: sessions - 1 }, (_, index) => index + 1);
      await this.#forEach(rest, (index) => this.#fillSession(index));
      this.#meter.start(performance.now());
      this.#lag.enable();
      if (this.#games.length > 0) await this.#pause(secs * 1000);
      measured = this.#result();
    } finally {
      clearInterval(progress);
      this.#lag.disable();
      for (const game of this.#games) game.leave();
      await this.#forEach(this.#sessions, (session) => this.#delete(session));
    }
    return { ...measured, ...this.#errorCounts() };
  }

  /** Seeds are fixed, so that every test meets the same lands. At the quick pace fresh guards keep coming. */
  async #fillSession(index: number): Promise<void> {
    const { url, players, token, signal } = this.#plan;
    if (signal?.aborted) return;
    const options = { seed: `load-${index}`, maxPlayers: players, pace: "quick", token } as const;
    const session = await this.#patiently(() => createSession(url, options));
    this.#sessions.push(session);
    const seats = Array.from({ length: players }, (_, seat) => this.#addBot(session.sessionId, seat));
    await Promise.all(seats.map((seat) => seat.catch((error) => this.#note(error))));
  }

  async #addBot(sessionId: string, seat: number): Promise<void> {
    const { url, format, token, pilot } = this.#plan;
    const hear = this.#meter.addPlayer();
    const game = await this.#patiently(() =>
      join({
        url,
        sessionId,
        name: `Bot ${seat + 1}`,
        format,
        token,
        onTraffic: (traffic) => hear(traffic, performance.now()),
      }),
    );
    this.#games.push(game);
    // Two bots may reach for a node's last unit. So a command that the rules refuse does not count as an error.
    game.on("error", (error) => Object.hasOwn(REFUSAL_MESSAGES, error.code) || this.#note(error));
    game.on("status", (status) => {
      if (status === "reconnecting") this.#note(new TidehostError("dropped", "A connection dropped."));
      if (game.closedBy) this.#note(game.closedBy);
    });
    fly(game, restless(pilot));
  }

  async #delete(session: CreatedSession): Promise<void> {
    await ownerControls(this.#plan.url, session)
      .deleteWorld()
      .catch(({ message }) => {
        throw new TidehostError("notDeleted", `A session, such as ${session.sessionId}, is left. ${message}`);
      });
  }

  /** A few at a time. A failure is counted, and stops nothing else. */
  async #forEach<Item>(items: Item[], act: (item: Item) => Promise<void>): Promise<void> {
    const waiting = items.values();
    const work = async (): Promise<void> => {
      for (const item of waiting) await act(item).catch((error) => this.#note(error));
    };
    await Promise.all(Array.from({ length: SESSIONS_AT_ONCE }, work));
  }

  /** A deployment limits how fast one address may create and join, so a large test waits its turn. */
  async #patiently<Answer>(ask: () => Promise<Answer>): Promise<Answer> {
    for (let pauses = 0; ; pauses++) {
      try {
        return await ask();
      } catch (error) {
        const isLimited = error instanceof TidehostError && error.code === "rateLimited";
        if (!isLimited || pauses === RATE_LIMIT.pauses || !(await this.#pause(RATE_LIMIT.pauseMs)))
          throw error;
      }
    }
  }

  /** False if the test was ended meanwhile. */
  #pause(ms: number): Promise<boolean> {
    return sleep(ms, true, { signal: this.#plan.signal }).catch(() => false);
  }

  #note(error: unknown): void {
    if (!(error instanceof TidehostError)) throw error;
    const entry = this.#errors.get(error.code) ?? { count: 0, message: error.message };
    this.#errors.set(error.code, { ...entry, count: entry.count + 1 });
  }

  #errorCounts(): Pick<LoadResult, "errors" | "errorsByCode"> {
    const errors = [...this.#errors.values()].reduce((sum, { count }) => sum + count, 0);
    return { errors, errorsByCode: Object.fromEntries(this.#errors) };
  }

  #result(): LoadResult {
    const { sessions, players } = this.#plan;
    const { samples, p50, p95, p99, max } = spreadOf(this.#lag, 1e6);
    // The monitor records the whole time between its timers, and not just their lateness.
    const late = (ms: number): number => Math.max(0, ms - LAG_RESOLUTION_MS);
    return {
      sessions,
      players,
      joined: this.#games.length,
      ...this.#meter.read(performance.now()),
      ...this.#errorCounts(),
      testerLagMs: { samples, p50: late(p50), p95: late(p95), p99: late(p99), max: late(max) },
    };
  }
}

/** With nothing to do it walks in circles, so that the load does not fade once a land is stripped. */
function restless(pilot: Pilot): Pilot {
  return (senses) => {
    const controls = pilot(senses);
    const { move, strike, revive, cast } = controls;
    const isIdle = senses.me.state === "idle" && !strike && !revive && !cast && move.x === 0 && move.y === 0;
    if (isIdle) directionAt(move, senses.actTick / TICK_HZ);
    return controls;
  };
}
