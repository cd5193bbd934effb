import { DurableObject } from "cloudflare:workers";
import { HostError } from "../protocol/codes.ts";
import { Account, type AccountRecord, type Holder } from "../session/account.ts";
import type { Dependencies } from "../session/context.ts";
import { readProfileFile } from "../session/profile-file.ts";
import { Alarm } from "./alarm.ts";
import { type Answer, answer, unwrap } from "./answer.ts";
import { readJsonFile } from "./body.ts";
import { withDeadline } from "./deadline.ts";
import type { Env } from "./env.ts";
import { breakKvCycle } from "./kv-cycle.ts";
import type { ProfileHolder, ProfileKeeper } from "./profile-calls.ts";
import { logIndexFailure, shardOf } from "./shards.ts";

const RECORD = "record";
/** Holds the object's id for as long as the index may be wrong about whether this profile exists. */
const UNREPORTED = "unreported";
const RECHECK_MS = 60_000;
/** Shorter than a session waits for its claim, so that the join is told which of the two is out of reach. */
const HOLDER_PATIENCE_MS = 4000;

/** One account's profile, or one guest's, on the platform. Each call names the id that the object was found by. */
export class ProfileObject extends DurableObject<Env> implements ProfileKeeper {
  readonly #log: Dependencies["log"] = (level, event, details) =>
    console[level](JSON.stringify({ level, event, ...details }));
  readonly #alarm = new Alarm(this.ctx.storage, this.#log);
  #account: Account | undefined;
  #reports: Promise<void> = Promise.resolve();

  constructor(ctx: DurableObjectState, env: Env) {
    super(ctx, env);
    breakKvCycle(ctx);
  }

  claim(id: string, holder: Holder): Promise<Answer<string>> {
    return answer(() => this.#open(id).claim(holder));
  }

  save(id: string, lease: string, json: string, isLast: boolean): Promise<Answer<void>> {
    return answer(() => this.#open(id).save(lease, json, isLast));
  }

  read(id: string): Promise<Answer<{ json: string; sessionId?: string }>> {
    return answer(async () => {
      const record = await this.#open(id).read();
      if (!record) throw new HostError("notFound", "There is no such profile.");
      return { json: record.json, sessionId: record.holder?.sessionId };
    });
  }

  erase(id: string): Promise<Answer<void>> {
    return answer(async () => {
      await this.#open(id).erase();
      await this.#reports;
    });
  }

  restore(id: string, file: ReadableStream<Uint8Array> | null): Promise<Answer<boolean>> {
    return answer(async () => {
      const json = readProfileFile(await readJsonFile(file), id);
      const isRestored = await this.#open(id).restore(json);
      await this.#reports;
      return isRestored;
    });
  }

  override async alarm(): Promise<void> {
    await this.#alarm.ring(() => this.#report());
    if (this.ctx.storage.kv.get(UNREPORTED)) this.#recheck();
  }

  #open(id: string): Account {
    const { kv } = this.ctx.storage;
    this.#account ??= new Account({
      read: () => kv.get<AccountRecord>(RECORD),
      write: (record) => {
        const isNews = !record || kv.get(RECORD) === undefined;
        this.ctx.storage.transactionSync(() => {
          if (record) kv.put(RECORD, record);
          else kv.delete(RECORD);
          if (isNews) kv.put(UNREPORTED, id);
        });
        if (!isNews) return;
        this.#recheck();
        void this.#report();
      },
      ask: async (method, { sessionId, lease }) => {
        const session = this.env.SESSIONS.getByName(sessionId) as unknown as ProfileHolder;
        const asked = method === "peek" ? session.peekProfile(id, lease) : session.recallProfile(id, lease);
        return unwrap(await withDeadline(asked, HOLDER_PATIENCE_MS));
      },
      logFailure: (error) => this.#log("warn", "profileFailed", { error: String(error) }),
    });
    return this.#account;
  }

  #recheck(): void {
    this.#alarm.setBy(Date.now() + RECHECK_MS, { confirmed: true });
  }

  /** The index lists profiles for backups. One report at a time, so that an old one never lands on a newer. */
  #report(): Promise<void> {
    this.#reports = this.#reports.then(() => this.#tellIndex()).catch(logIndexFailure);
    return this.#reports;
  }

  async #tellIndex(): Promise<void> {
    const { storage } = this.ctx;
    const id = storage.kv.get<string>(UNREPORTED);
    if (id === undefined) return;
    const exists = (): boolean => storage.kv.get(RECORD) !== undefined;
    const reported = exists();
    await shardOf(this.env, id).reportProfile(id, reported);
    if (exists() !== reported) return;
    storage.kv.delete(UNREPORTED);
    // An object is billed for its storage until all of it is deleted, even if it holds no key.
    await Promise.all([this.#alarm.clear(), reported || storage.deleteAll()]);
  }
}
