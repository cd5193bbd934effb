import { DurableObject } from "cloudflare:workers";
import type { Rules } from "../content/rules.ts";
import type { Knock, Layouts, LocationHint, SessionMember, Status } from "../protocol/bodies.ts";
import { HostError } from "../protocol/codes.ts";
import { PASS_HEADER } from "../protocol/headers.ts";
import type { Visitor } from "../session/admission.ts";
import type { Dependencies } from "../session/context.ts";
import type { Clock } from "../session/ports.ts";
import type { ReplaySegment } from "../session/replay-file.ts";
import { hangUp } from "../session/room.ts";
import { Session } from "../session/session.ts";
import type { Settings, StoredWorld } from "../session/stored-world.ts";
import {
  type Access,
  type BackupFile,
  checkKnown,
  readBackupFile,
  readWorldFile,
  storedWorldOf,
} from "../session/world-file.ts";
import { Alarm } from "./alarm.ts";
import { type Answer, answer } from "./answer.ts";
import { readJsonFile } from "./body.ts";
import type { Env } from "./env.ts";
import { breakKvCycle } from "./kv-cycle.ts";
import { accountsOf, type ProfileHolder } from "./profile-calls.ts";
import { Reporter } from "./reporter.ts";
import { settingsOf } from "./settings.ts";
import { upgrade } from "./socket.ts";
import { SqlStore } from "./sql-store.ts";
import { streamOf } from "./streams.ts";

type Bytes = ReadableStream<Uint8Array>;

/** What a ticket vouches for. The worker hands it over in this header. */
export interface Pass extends Visitor {
  stateHz?: number;
  dataHash?: string;
}

const RECHECK_MS = 10_000;
const LONGEST_RECHECK_MS = 600_000;
/** Holds the id of a deleted session until the index has heard of it. */
const TOMBSTONE = "deleted";

/**
 * One session, on the platform. For minutes after a deploy, a new worker may call an old object, so add
 * methods and optional arguments here, and never change what is there.
 */
export abstract class SessionObject extends DurableObject<Env> implements ProfileHolder {
  protected abstract readonly rules: Rules;
  protected abstract readonly content: unknown;
  protected readonly clock: Clock = { now: () => Date.now(), sleep: (ms) => scheduler.wait(ms) };
  readonly #reporter = new Reporter(this.env);
  readonly #log: Dependencies["log"] = (level, event, details) => {
    const session = this.#session?.settings.sessionId ?? this.ctx.id.name;
    console[level](JSON.stringify({ level, event, session, ...details }));
  };
  readonly #alarm = new Alarm(this.ctx.storage, this.#log);
  #session: Session | undefined;

  constructor(ctx: DurableObjectState, env: Env) {
    super(ctx, env);
    breakKvCycle(ctx);
  }

  create(world: StoredWorld, overwrite: boolean): Promise<Answer<void>> {
    return answer(() => this.#create(world, overwrite));
  }

  /**
   * As `create`, from the bytes of an export, or of a backup if no `access` is given. They are read here
   * because a worker on the free plan has too little CPU for a large file.
   */
  upload(file: Bytes | null, sessionId: string, overwrite: boolean, access?: Access): Promise<Answer<void>> {
    return answer(async () => {
      const value = await readJsonFile(file);
      const backup = access ? { access, world: readWorldFile(value) } : readBackupFile(value);
      checkKnown(backup.world, this.rules);
      await this.#create(storedWorldOf(backup, sessionId, Date.now()), overwrite);
    });
  }

  /** Says where a backup's session belongs, and hands the file back. It stores nothing, so any object can. */
  locate(file: Bytes | null): Promise<Answer<{ locationHint?: LocationHint; file: Bytes }>> {
    return answer(async () => {
      const backup = readBackupFile(await readJsonFile(file));
      return { locationHint: backup.access.locationHint, file: streamOf([JSON.stringify(backup)]) };
    });
  }

  admit(visitor: Visitor, invite: string | undefined, onlyIfOpen = false): Promise<Answer<void>> {
    return answer(async () => {
      // The index that sent a quick join here may not know yet that the session has gone private.
      if (onlyIfOpen && !this.session.listing().open)
        throw new HostError("locked", "It is no longer public.");
      this.session.entrance.admit(visitor, invite);
      // This sets the alarm, which hands the profile back if its player never comes.
      void this.#report();
      await this.session.entrance.fetchProfile(visitor).catch((error: unknown) => {
        // The seat is free again.
        void this.#report();
        throw error;
      });
    });
  }

  peekProfile(identity: string, lease: string): Promise<Answer<string | undefined>> {
    return answer(() => this.#find()?.profiles.peek(identity, lease));
  }

  recallProfile(identity: string, lease: string): Promise<Answer<string | undefined>> {
    return answer(() => {
      const json = this.#find()?.profiles.recall(identity, lease);
      void this.#report();
      return json;
    });
  }

  leave(visitor: Visitor): Promise<Answer<void>> {
    return answer(async () => {
      this.session.entrance.leave(visitor);
      await this.#report();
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

  /** Asked for a `file`, it gives that file's bytes. An object of Tidehost 0.1.0 gives the value all the same. */
  backup(file?: "export" | "backup"): Promise<Answer<BackupFile | Bytes>> {
    return answer(() => {
      const backup = this.session.backup();
      return file ? streamOf([JSON.stringify(file === "export" ? backup.world : backup)]) : backup;
    });
  }

  /** Asked for a `file`, it gives the replay's bytes. Only a worker of 0.1.0 asks without one. */
  replay(file?: "replay"): Promise<Answer<ReplaySegment[] | Bytes>> {
    return answer(() => {
      const pieces = this.session.replay();
      return file ? streamOf(pieces) : JSON.parse([...pieces].join("")).stretches;
    });
  }

  changeAccess(change: Partial<Access>): Promise<Answer<Settings>> {
    return answer(async () => {
      await this.session.awaitTurn(change);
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

  readmit(playerId: string): Promise<Answer<void>> {
    return answer(async () => {
      await this.session.awaitTurnToReadmit(playerId);
      this.session.readmit(playerId);
      await this.#report();
    });
  }

  members(): Promise<Answer<SessionMember[]>> {
    return answer(() => this.session.members());
  }

  knock(keys: string[], invite: string | undefined): Promise<Answer<Knock>> {
    return answer(() => this.session.knock(keys, invite));
  }

  erase(): Promise<Answer<void>> {
    return answer(() => this.#erase(this.session));
  }

  override fetch(request: Request): Response {
    const pass: Pass = JSON.parse(decodeURIComponent(request.headers.get(PASS_HEADER) ?? ""));
    const session = this.#find();
    return upgrade(request, (socket, format) => {
      if (!session) return void hangUp(socket, "deleted");
      const listener = session.entrance.connect(pass, socket, {
        format,
        stateHz: pass.stateHz,
        dataHash: pass.dataHash,
      });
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
    const succeeded = await this.#alarm.ring(async () => {
      const session = this.#find();
      const deletedId = this.ctx.storage.kv.get<string>(TOMBSTONE);
      if (session?.expire()) await this.#erase(session);
      else if (session) await session.watch().then(() => this.#report());
      else if (deletedId) await this.#bury(deletedId);
    });
    // Work that failed is still due, so wait before retrying it, or the alarm would ring in a tight loop.
    const retryMs = this.#session?.room.run ? RECHECK_MS : LONGEST_RECHECK_MS;
    this.#wakeBy(succeeded ? this.#nextWakeMs() : Date.now() + retryMs);
  }

  protected get session(): Session {
    const session = this.#find();
    if (session) return session;
    throw new HostError("sessionNotFound", "There is no such session. It may have been deleted.");
  }

  #find(): Session | undefined {
    if (this.#session) return this.#session;
    this.#session = Session.open(this.#dependencies());
    const dueMs = this.#session?.profiles.isEmpty
      ? this.#session.expiresAtMs
      : this.#session && Date.now() + RECHECK_MS;
    if (dueMs !== undefined) void this.#alarm.ensureBy(Math.max(Date.now(), dueMs));
    return this.#session;
  }

  #dependencies(): Dependencies {
    const { rules, content, clock } = this;
    const { idleMs, journalMs } = settingsOf(this.env);
    return {
      rules,
      content,
      clock,
      store: new SqlStore(this.ctx.storage),
      accounts: accountsOf(this.env),
      idleMs,
      journalMs,
      log: this.#log,
    };
  }

  async #create(world: StoredWorld, overwrite: boolean): Promise<void> {
    const existing = this.#find();
    if (existing && !overwrite)
      throw new HostError("sessionExists", "A session with this id exists already.");
    this.#session = Session.create(this.#dependencies(), world);
    existing?.room.abandon("restarting");
    existing?.profiles.close();
    await this.#report();
  }

  async #report(): Promise<void> {
    if (!this.#session) return;
    // Set the alarm first, so that the report is made again if the object is reset before it arrives.
    this.#wakeBy(Date.now() + RECHECK_MS);
    await this.#reporter.report(this.#session.settings.sessionId, this.#session.listing());
  }

  async #erase(session: Session): Promise<void> {
    const { settings } = session;
    await session.close();
    // While its profiles were on their way, another request has deleted it or restored over it.
    if (this.#session !== session) return;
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
    await this.#alarm.clear();
    await this.ctx.storage.deleteAll();
  }

  #nextWakeMs(): number {
    const session = this.#session;
    if (session?.room.run) return Date.now();
    // Keep waking while seats are held: one may expire with no request, and the index must hear of that.
    // Likewise while a profile has yet to be handed back.
    if (this.#reporter.isBehind || session?.listing().players || session?.profiles.isEmpty === false) {
      const failures = Math.max(1, this.#reporter.failures, session?.profiles.failures ?? 0);
      return Date.now() + Math.min(LONGEST_RECHECK_MS, RECHECK_MS * failures);
    }
    return session?.expiresAtMs ?? Number.POSITIVE_INFINITY;
  }

  #wakeBy(atMs: number): void {
    // Outside a run there are no frames for a confirmed write to delay. Confirming makes broken storage fail the
    // join request, which can give the cause. Otherwise the object would reset later, and just drop the socket.
    this.#alarm.setBy(atMs, { confirmed: !this.#session?.room.run });
  }
}
