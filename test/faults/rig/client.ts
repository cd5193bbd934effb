import { encodeMove } from "../../../src/protocol/binary-move.ts";
import { decodeFrame } from "../../../src/protocol/frame.ts";
import { emptyReplica, viewOf } from "../../../src/protocol/replica.ts";
import { newLine } from "../../../src/scenario/network.ts";

/** Both ends of one fake WebSocket, and what has come down it. It acks once a second, and does no more. */
export class Client {
  /** All JSON messages but states. */
  messages = [];
  tick = 0;
  acks = true;
  /** An ack of its has reached the host. */
  hasAcked = false;
  /** The close code, once this end has seen one. */
  closed;
  isOpenAtHost = true;
  /** The host's listener, if it seated this socket. */
  listener;

  #rig;
  #lines;
  #stalledUntilMs = { up: 0, down: 0 };
  #replica;
  #view;

  constructor(rig, name, { format = "binary", network = { roundTripMs: 0 }, dataHash }) {
    this.name = name;
    this.format = format;
    this.dataHash = dataHash;
    this.#rig = rig;
    const line = (way) => newLine(network, `${rig.seed} ${rig.clients.length} ${way}`);
    this.#lines = { up: line("up"), down: line("down") };
    const beat = () => {
      if (this.acks && this.tick > 0) this.send({ type: "ack", tick: this.tick });
      if (!this.closed) rig.time.after(1000, beat);
    };
    rig.time.after(200, beat);
  }

  get view() {
    this.#view ??= this.#replica && viewOf(this.welcome.schema, this.#replica);
    return this.#view;
  }

  get me() {
    return this.view?.players.find(({ id }) => id === this.welcome.you);
  }

  get errors() {
    return this.messages.filter(({ type }) => type === "error").map(({ code }) => code);
  }

  send(message) {
    const isBinary = this.format === "binary" && message.type === "move";
    const data = isBinary ? encodeMove(message) : JSON.stringify(message);
    if (this.closed) return;
    this.#carry("up", () => {
      if (this.isOpenAtHost) this.listener?.message(data);
      this.hasAcked ||= message.type === "ack" || "ack" in message;
    });
  }

  /** 1000 is a goodbye, and 1006 a broken connection. */
  close(code) {
    this.closed ??= code;
    this.#carry("up", () => this.cut(code));
  }

  /** Closes both ends at once. */
  cut(code = 1006) {
    this.closed ??= code;
    if (this.isOpenAtHost) this.listener?.closed(code);
    this.isOpenAtHost = false;
  }

  /** Gives up on a socket that still looks open to the host. */
  vanish() {
    this.closed ??= 1006;
  }

  stall(ms, ways = ["up", "down"]) {
    const untilMs = this.#rig.time.steadyMs + ms;
    for (const way of ways) this.#stalledUntilMs[way] = Math.max(untilMs, this.#stalledUntilMs[way]);
  }

  /** The host's end sends. `seen` is called once a state has been taken in. */
  deliver(data, seen) {
    this.#carry("down", () => this.closed || this.#receive(data, seen));
  }

  hangUp(code) {
    this.isOpenAtHost = false;
    this.#carry("down", () => {
      this.closed ??= code;
    });
  }

  #carry(way, arrive) {
    const { time } = this.#rig;
    time.at(Math.max(Math.round(this.#lines[way](time.steadyMs)), this.#stalledUntilMs[way]), arrive);
  }

  #receive(data, seen) {
    const message = typeof data === "string" ? JSON.parse(data) : undefined;
    if (message && message.type !== "state") {
      this.messages.push(message);
      if (message.type === "welcome") this.welcome = message;
      if (message.type === "synced") this.synced = { ...this.synced, ...message.set };
      if (message.type === "bag") this.bag = message;
      return;
    }
    if (!message) {
      this.#replica ??= emptyReplica(this.welcome.schema);
      decodeFrame(this.welcome.schema, this.#replica, data);
    }
    this.#view = message;
    this.tick = (message ?? this.#replica).tick;
    seen();
  }
}
