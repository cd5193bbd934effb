import { EventEmitter } from "node:events";
import { LIMITS } from "../../../src/protocol/limits.ts";
import { readSegment } from "../../../src/session/segment.ts";
import { Session } from "../../../src/session/session.ts";
import { hashText } from "../../../src/sim/math/hash.ts";
import { newWorldRecord } from "../../../src/sim/record.ts";
import { arena, arenaRules } from "../arena.ts";
import { Accounts } from "./accounts.ts";
import { Client } from "./client.ts";
import { Disk } from "./disk.ts";
import { Time } from "./time.ts";

export const visitor = (name) => ({ key: hashText(name).repeat(4), name });

/** The first row has a whole number for its key, so it comes before those that go on from it. */
function segmentIn({ newest, ...rows }) {
  return readSegment(Buffer.concat(Object.values(rows).map((row) => row.bytes ?? row)).toString());
}

/**
 * A real session on a fake clock, network and store. It emits all that crosses those three ports: `sleep`,
 * `send`, `sendState`, `seeState`, `writeWorld`, `writeJournal`, `refuseJournal`, and beside them `log`,
 * `boot` and `crash`.
 */
export class Rig extends EventEmitter {
  disk = new Disk();
  clients = [];
  logs = [];
  /** Undefined from a crash until the next boot. */
  session;
  /** What the rules were compiled from. */
  content;
  /**
   * Asked at each write of the `world` or the `journal`. It may answer `fail`, `crashBefore` or `crashAfter`,
   * or `failLater`, which the journal hears of once its call has returned.
   */
  faultAt = (_kind) => undefined;
  /** How late the next timer fires. */
  timerLagMs = () => 0;
  #life;
  /** While this is true, a sleep is an owner's request and not the loop's. */
  #isQueueing = false;

  constructor({
    seed = "rig",
    rules = arenaRules,
    maxPlayers = 5,
    pace = "standard",
    members = [],
    rowBytes,
    settings,
    content = arena,
    /** Another session of the same host, whose clock and accounts this one shares. */
    beside = undefined,
  } = {}) {
    super();
    this.time = beside?.time ?? new Time();
    this.accounts = beside?.accounts ?? new Accounts(this.time);
    this.id = beside ? `rig ${this.accounts.rigs.size}` : "rig";
    this.accounts.rigs.set(this.id, this);
    this.content = content;
    this.seed = seed;
    this.rules = rules;
    this.disk.rowBytes = rowBytes ?? this.disk.rowBytes;
    const access = { ownerTokenHash: null, locked: false, invite: null, public: false };
    this.disk.replaceWorld({
      ...newWorldRecord(rules, seed, pace, this.time.wallMs),
      settings: { sessionId: this.id, maxPlayers, storedAtMs: this.time.wallMs, ...access, ...settings },
      members,
    });
    this.boot();
  }

  /** The live world, if a run is going. */
  get world() {
    return this.session?.room.run?.world;
  }

  logged(event) {
    return this.logs.filter((entry) => entry.event === event);
  }

  boot(rules = this.rules) {
    const life = {};
    this.#life = life;
    this.rules = rules;
    this.emit("boot");
    this.session = Session.open(this.#dependencies(() => this.#life === life));
  }

  /** From here on the old session's ports lead nowhere, which is all that death looks like from outside. */
  crash(lostJournalWrites = 0) {
    this.#life = undefined;
    this.session = undefined;
    this.disk.lose(lostJournalWrites);
    for (const client of this.clients) if (client.isOpenAtHost) client.hangUp(1006);
    this.emit("crash");
  }

  /** An owner's requests queue for every spare write of the next seconds, and then change nothing. */
  useUpSpareWrites() {
    this.#isQueueing = true;
    for (let left = 8; left > 0; left--) this.session.awaitTurn({ locked: true }).catch(() => {});
    this.#isQueueing = false;
  }

  /** Approval and a socket. Throws the session's refusal. */
  join(name, options) {
    this.session.entrance.admit(visitor(name), undefined);
    return this.connect(name, options);
  }

  /** As `join`, in a game with profiles. Time passes while the profile is fetched. */
  async enter(name, options = {}) {
    await this.time.settle(this.approve(options.visitor ?? visitor(name)));
    return this.connect(name, options);
  }

  async approve(who) {
    const { session } = this;
    session.entrance.admit(who, undefined);
    await session.entrance.fetchProfile(who);
  }

  connect(name, options = {}) {
    const client = new Client(this, name, options);
    const socket = {
      send: (data) => client.isOpenAtHost && this.#send(client, data),
      close: (code) => client.isOpenAtHost && client.hangUp(code),
    };
    this.clients.push(client);
    const wire = { format: client.format, stateHz: options.stateHz, dataHash: options.dataHash };
    client.listener = this.session.entrance.connect(options.visitor ?? visitor(name), socket, wire);
    return client;
  }

  #send(client, data) {
    const isState = typeof data !== "string" || data.startsWith('{"type":"state"');
    // Checkers pin to the parcel what they will want to know when it arrives.
    const parcel = {};
    if (isState) this.emit("sendState", client, parcel);
    else this.emit("send", client, JSON.parse(data));
    client.deliver(data, () => this.emit("seeState", client, parcel));
  }

  #dependencies(isAlive) {
    const { time, disk } = this;
    const write = (kind, apply) => {
      const fault = isAlive() && this.faultAt(kind);
      if (fault === "fail" || fault === "failLater") {
        throw Object.assign(new Error("SQLITE_FULL: database or disk is full"), { fault });
      }
      if (fault === "crashBefore") this.crash();
      const rows = isAlive() ? apply() : 0;
      if (fault === "crashAfter") this.crash();
      return rows;
    };
    return {
      rules: this.rules,
      content: this.content,
      idleMs: LIMITS.idleMinutes * 60_000,
      journalMs: LIMITS.journalHours * 3_600_000,
      log: (level, event, details) => {
        if (!isAlive()) return;
        this.logs.push({ level, event, ...details });
        this.emit("log", this.logs.at(-1));
      },
      accounts: this.accounts.portFor(isAlive),
      clock: {
        now: () => time.wallMs,
        sleep: (ms) =>
          new Promise((resolve) => {
            if (isAlive() && !this.#isQueueing) this.emit("sleep", ms);
            time.after(ms + this.timerLagMs(), () => isAlive() && resolve());
          }),
      },
      store: {
        readWorld: () => disk.readWorld(),
        readProfiles: () => disk.readProfiles(),
        rowBytes: disk.rowBytes,
        readJournal: (key) => disk.readJournal(key),
        clearJournal: () => disk.clearJournal(),
        replaceWorld: (world) => disk.replaceWorld(world),
        writeWorld: (change) =>
          write("world", () => {
            const before = disk.world;
            const rows = disk.writeWorld(change);
            this.emit("writeWorld", before, disk.world, rows, change);
            return rows;
          }),
        writeJournal: (rows, onFailure) => {
          if (!isAlive()) return;
          const segment = segmentIn(rows);
          this.emit("writeJournal", segment, rows);
          try {
            write("journal", () => disk.writeJournal(rows));
          } catch (error) {
            const tell = () => this.emit("refuseJournal", segment, rows, error);
            if (error.fault === "fail") {
              tell();
              throw error;
            }
            time.after(1, () => isAlive() && [tell(), onFailure(error)]);
          }
        },
      },
    };
  }
}
