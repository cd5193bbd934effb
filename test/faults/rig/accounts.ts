import { Account } from "../../../src/session/account.ts";

/**
 * The real `Account` of each identity, on a fake store, and the calls between them and the rigs' sessions. A call
 * takes time each way, and fails if the other end is down or restarts before it has answered.
 */
export class Accounts {
  /** What outlives a crash, by identity. */
  records = new Map();
  /** By session id. */
  rigs = new Map();
  /** How long the next message takes. */
  lagMs = () => 1;
  /** Asked at each write. It may answer `fail`, `crashBefore` or `crashAfter`. */
  faultAt = () => undefined;
  /** Asked at each message. */
  isLost = () => false;
  onWrite = () => {};
  #time;
  #live = new Map();

  constructor(time) {
    this.#time = time;
  }

  /** What a session is given. Once it has died, its calls go nowhere and no answer reaches it. */
  portFor(isAlive) {
    const call =
      (method) =>
      (identity, ...args) =>
        this.#call(
          isAlive,
          () => this.of(identity),
          (account) => account[method](...args),
        );
    return { claim: call("claim"), save: call("save") };
  }

  crash() {
    this.#live.clear();
  }

  of(identity) {
    if (this.#live.has(identity)) return this.#live.get(identity);
    const isAlive = () => this.#live.get(identity) === account;
    const account = new Account({
      read: () => structuredClone(this.records.get(identity)),
      write: (record) => {
        const fault = isAlive() && this.faultAt("account");
        if (fault === "fail") throw new Error("SQLITE_FULL: database or disk is full");
        if (fault === "crashBefore") this.crash();
        if (!isAlive()) return;
        if (record) this.records.set(identity, structuredClone(record));
        else this.records.delete(identity);
        this.onWrite();
        if (fault === "crashAfter") this.crash();
      },
      ask: (method, { sessionId, lease }) =>
        this.#call(
          isAlive,
          () => this.rigs.get(sessionId)?.session ?? (this.rigs.has(sessionId) ? undefined : DELETED),
          (session) => session.profiles[method](identity, lease),
        ),
      logFailure: () => {},
    });
    this.#live.set(identity, account);
    return account;
  }

  #call(isCallerAlive, find, work) {
    return new Promise((resolve, reject) => {
      if (!isCallerAlive()) return;
      const reply = (settle) => (value) =>
        this.#time.after(this.lagMs(), () => isCallerAlive() && settle(value));
      const fail = () => reply(reject)(new Error("The object cannot be reached."));
      // A callee that dies in mid-call never answers.
      this.#time.after(PATIENCE_MS, fail);
      this.#time.after(this.lagMs(), async () => {
        const callee = find();
        if (!callee || this.isLost()) return fail();
        try {
          const value = await work(callee);
          if (find() !== callee || this.isLost()) fail();
          else reply(resolve)(value);
        } catch (error) {
          reply(reject)(error);
        }
      });
    });
  }
}

const PATIENCE_MS = 1500;
const DELETED = { profiles: { peek() {}, recall() {} } };
