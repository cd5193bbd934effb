import { DurableObject } from "cloudflare:workers";
import type { Layouts, Status } from "../protocol/bodies.ts";
import { type ErrorCode, HostError } from "../protocol/codes.ts";
import type { Surroundings } from "../session/context.ts";
import type { Visitor } from "../session/door.ts";
import type { Settings, StoredWorld } from "../session/ledger.ts";
import { hangUp } from "../session/play.ts";
import type { Clock } from "../session/ports.ts";
import type { Stretch } from "../session/replay-file.ts";
import { Session } from "../session/session.ts";
import type { Access, BackupFile } from "../session/world-file.ts";
import type { Rules } from "../sim/content/rules.ts";
import type { Env } from "./env.ts";
import { Reporter } from "./reporter.ts";
import { settingsOf } from "./settings.ts";
import { upgrade } from "./socket.ts";
import { SqlStore } from "./sql-store.ts";

/** A refusal travels as a value: thrown across RPC, it would be logged as a crash. */
export type Answer<Value> = { value: Value } | { error: { code: ErrorCode; message: string } };

/** What a ticket vouches for. The worker hands it over in this header. */
export interface Pass extends Visitor {
  stateHz?: number;
}
export const PASS_HEADER = "tidehost-pass";

const RECHECK_MS = 10_000;
const LONGEST_RECHECK_MS = 600_000;
/** Holds the id of a deleted session until the index has heard of it. */
const TOMBSTONE = "deleted";

/**
 * One session, on the platform. For minutes after a deploy, a new worker may call an old object, so add
 * methods and optional arguments here, and never change what is there.
 */
export abstract class SessionObject extends DurableObject<Env> {
  protected abstract readonly rules: Rules;
  protected readonly clock: Clock = { now: () => Date.now(), sleep: (ms) => scheduler.wait(ms) };
  readonly #reporter = new Reporter(this.env);
  #session: Session | undefined;
  /** When the alarm is set for, as far as this instance knows. It is 0 while the alarm runs. */
  #alarmAtMs = Number.POSITIVE_INFINITY;

  create(world: StoredWorld, overwrite: boolean): Promise<Answer<void>> {
    return answer(async () => {
      const existing = this.#find();
      if (existing && !overwrite)
        throw new HostError("sessionExists", "A session with this id exists already.");
      this.#session = Session.create(this.#surroundings(world.settings.sessionId), world);
      existing?.play.abandon("restarting");
      await this.#report();
    });
  }

  admit(visitor: Visitor, invite: string | undefined, onlyIfOpen = false): Promise<Answer<void>> {
    return answer(() => {
      // The index that sent a quick join here may not know yet that the session has gone private.
      if (onlyIfOpen && !this.session.listing().open)
        throw new HostError("locked", "It is no longer public.");
      this.session.admit(visitor, invite);
      void this.#report();
    });
  }

  isOwner(tokenHash: string): Promise<Answer<boolean>> {
    return answer(() => this.session.settings.ownerTokenHash === tokenHash);
  }

  status(): Promise<Answer<Status>> {
    return answer(() => this.session.status());
  }

  layout(): Promise<Answer<Layouts>> {
    return answer(() => this.session.layout());
  }

  backup(): Promise<Answer<BackupFile>> {
    return answer(() => this.session.backup());
  }

  replay(): Promise<Answer<Stretch[]>> {
    return answer(() => this.session.replay());
  }

  changeAccess(change: Partial<Access>): Promise<Answer<Settings>> {
    return answer(async () => {
      const settings = this.session.changeAccess(change);
      await this.#report();
      return settings;
    });
  }

  remove(playerId: string): Promise<Answer<void>> {
    return answer(async () => {
      this.session.remove(playerId);
      await this.#report();
    });
  }

  erase(): Promise<Answer<void>> {
    return answer(() => this.#erase(this.session));
  }

  override fetch(request: Request): Response {
    const pass: Pass = JSON.parse(decodeURIComponent(request.headers.get(PASS_HEADER) ?? ""));
    const session = this.#find();
    return upgrade(request, (socket, format) => {
      if (!session) return void hangUp(socket, "deleted");
      const listener = session.connect(pass, socket, { format, stateHz: pass.stateHz });
      // An alarm can be late, so the join has started the loop itself. The alarm only keeps it alive.
      this.#wakeBy(Date.now());
      return (
        listener && {
          message: listener.message,
          closed: (code) => {
            listener.closed(code);
            void this.#report();
          },
        }
      );
    });
  }

  override async alarm(): Promise<void> {
    this.#alarmAtMs = 0;
    try {
      const session = this.#find();
      const deletedId = this.ctx.storage.kv.get<string>(TOMBSTONE);
      if (session && Date.now() >= (session.expiresAtMs ?? Number.POSITIVE_INFINITY))
        await this.#erase(session);
      else if (session) await session.watch().then(() => this.#report());
      else if (deletedId) await this.#bury(deletedId);
    } finally {
      this.#alarmAtMs = Number.POSITIVE_INFINITY;
      this.#wakeBy(this.#nextWakeMs());
    }
  }

  protected get session(): Session {
    const session = this.#find();
    if (session) return session;
    throw new HostError("sessionNotFound", "There is no such session. It may have been deleted.");
  }

  #find(): Session | undefined {
    this.#session ??= Session.open(this.#surroundings(undefined));
    return this.#session;
  }

  #surroundings(sessionId: string | undefined): Surroundings {
    return {
      rules: this.rules,
      clock: this.clock,
      store: new SqlStore(this.ctx.storage),
      idleMs: settingsOf(this.env).idleMs,
      log: (level, event, details) => {
        const session = sessionId ?? this.ctx.id.name;
        console[level](JSON.stringify({ level, event, session, ...details }));
      },
    };
  }

  async #report(): Promise<void> {
    if (!this.#session) return;
    // Set first, so that a report which is lost with the object is made again.
    this.#wakeBy(Date.now() + RECHECK_MS);
    await this.#reporter.report(this.#session.settings.sessionId, this.#session.listing());
  }

  async #erase({ play, settings }: Session): Promise<void> {
    play.abandon("deleted");
    await this.#wipe();
    this.#session = undefined;
    this.ctx.storage.kv.put(TOMBSTONE, settings.sessionId);
    this.#wakeBy(Date.now() + RECHECK_MS);
    await this.#bury(settings.sessionId);
  }

  async #bury(sessionId: string): Promise<void> {
    await this.#reporter.report(sessionId, null);
    if (!this.#reporter.isBehind && !this.#session) await this.#wipe();
  }

  async #wipe(): Promise<void> {
    await this.ctx.storage.deleteAlarm();
    await this.ctx.storage.deleteAll();
    if (this.#alarmAtMs > 0) this.#alarmAtMs = Number.POSITIVE_INFINITY;
  }

  #nextWakeMs(): number {
    const session = this.#session;
    if (session?.play.run) return Date.now();
    // A seat that lapses changes the listing too.
    if (this.#reporter.isBehind || session?.listing().players) {
      return Date.now() + Math.min(LONGEST_RECHECK_MS, RECHECK_MS * Math.max(1, this.#reporter.failures));
    }
    return session?.expiresAtMs ?? Number.POSITIVE_INFINITY;
  }

  #wakeBy(atMs: number): void {
    if (this.#alarmAtMs <= atMs) return;
    this.#alarmAtMs = atMs;
    // An ordinary write would hold back every frame until it is durable.
    void this.ctx.storage.setAlarm(atMs, { allowUnconfirmed: true });
  }
}

export async function answer<Value>(work: () => Value | Promise<Value>): Promise<Answer<Value>> {
  try {
    return { value: await work() };
  } catch (error) {
    if (!(error instanceof HostError)) throw error;
    return { error: { code: error.code, message: error.message } };
  }
}
