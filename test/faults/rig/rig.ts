import { EventEmitter } from "node:events";
import { LIMITS } from "../../../src/protocol/limits.ts";
import { Session } from "../../../src/session/session.ts";
import { hashText } from "../../../src/sim/math/hash.ts";
import { newWorldRecord } from "../../../src/sim/record.ts";
import { arenaRules } from "../arena.ts";
import { Client } from "./client.ts";
import { Disk } from "./disk.ts";
import { Time } from "./time.ts";

export const visitor = (name) => ({ key: hashText(name).repeat(4), name });

/**
 * A real session on a fake clock, network and store. It emits all that crosses those three ports: `sleep`,
 * `send`, `sendState`, `seeState`, `writeWorld`, `writeJournal`, and beside them `log` and `crash`.
 */
export class Rig extends EventEmitter {
  time = new Time();
  disk = new Disk();
  clients = [];
  logs = [];
  /** Undefined from a crash until the next boot. */
  session;
  /** Asked at each write of the `world` or the `journal`. It may answer `fail`, `crashBefore` or `crashAfter`. */
  faultAt = (_kind) => undefined;
  /** How late the next timer fires. */
  timerLagMs = () => 0;
  #life;

  constructor({ seed = "rig", rules = arenaRules, maxPlayers = 5, pace = "standard", members = [] } = {}) {
    super();
    this.seed = seed;
    this.rules = rules;
    const access = { ownerTokenHash: null, locked: false, invite: null, public: false };
    this.disk.replaceWorld({
      ...newWorldRecord(rules, seed, pace, this.time.wallMs),
      settings: { sessionId: "rig", maxPlayers, storedAtMs: this.time.wallMs, ...access },
      members,
    });
    this.boot();
  }

  /** The live world, if a run is going. */
  get world() {
    return this.session?.play.run?.world;
  }

  logged(event) {
    return this.logs.filter((entry) => entry.event === event);
  }

  boot(rules = this.rules) {
    const life = {};
    this.#life = life;
    this.rules = rules;
    this.session = Session.open(this.#surroundings(() => this.#life === life));
  }

  /** From here on the old session's ports lead nowhere, which is all that death looks like from outside. */
  crash(lostJournalWrites = 0) {
    this.#life = undefined;
    this.session = undefined;
    this.disk.lose(lostJournalWrites);
    for (const client of this.clients) if (client.isOpenAtHost) client.hangUp(1006);
    this.emit("crash");
  }

  /** Approval and a socket. Throws the session's refusal. */
  join(name, options) {
    this.session.admit(visitor(name), undefined);
    return this.connect(name, options);
  }

  connect(name, options = {}) {
    const client = new Client(this, name, options);
    const socket = {
      send: (data) => client.isOpenAtHost && this.#send(client, data),
      close: (code) => client.isOpenAtHost && client.hangUp(code),
    };
    this.clients.push(client);
    const wire = { format: client.format, stateHz: options.stateHz };
    client.listener = this.session.connect(visitor(name), socket, wire);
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

  #surroundings(isAlive) {
    const { time, disk } = this;
    const write = (kind, apply) => {
      const fault = isAlive() && this.faultAt(kind);
      if (fault === "fail") throw new Error("SQLITE_FULL: database or disk is full");
      if (fault === "crashBefore") this.crash();
      const rows = isAlive() ? apply() : 0;
      if (fault === "crashAfter") this.crash();
      return rows;
    };
    return {
      rules: this.rules,
      idleMs: LIMITS.idleMinutes * 60_000,
      log: (level, event, details) => {
        if (!isAlive()) return;
        this.logs.push({ level, event, ...details });
        this.emit("log", this.logs.at(-1));
      },
      clock: {
        now: () => time.wallMs,
        sleep: (ms) =>
          new Promise((resolve) => {
            if (isAlive()) this.emit("sleep", ms);
            time.after(ms + this.timerLagMs(), () => isAlive() && resolve());
          }),
      },
      store: {
        readWorld: () => disk.readWorld(),
        readJournal: () => disk.readJournal(),
        replaceWorld: (world) => disk.replaceWorld(world),
        writeWorld: (change) =>
          write("world", () => {
            const before = disk.world;
            const rows = disk.writeWorld(change);
            this.emit("writeWorld", before, disk.world);
            return rows;
          }),
        writeJournal: (slot, chapter) => {
          if (isAlive()) this.emit("writeJournal", chapter);
          write("journal", () => disk.writeJournal(slot, chapter));
        },
      },
    };
  }
}
