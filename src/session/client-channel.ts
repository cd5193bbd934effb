import type { Counters } from "../protocol/bodies.ts";
import type { WireFormat } from "../protocol/codes.ts";
import type { Group } from "../protocol/delta-encoder.ts";
import type { HostMessage } from "../protocol/host-messages.ts";
import { LIMITS } from "../protocol/limits.ts";
import { TICK_HZ } from "../sim/math/time.ts";
import type { EncodedFrame } from "./encoded-frame.ts";
import type { Socket } from "./ports.ts";

export interface Wire {
  format: WireFormat;
  /** The most JSON states that the client wants in a second. */
  stateHz?: number;
  /** The hash of the content that the client has, if it gave one. */
  dataHash?: string;
}

/**
 * What one client is sent, with backpressure. The platform does not say how much a socket has buffered, so the
 * client's acks are all that shows whether it reads. One that stops acking is sent nothing until it has caught
 * up.
 */
export class ClientChannel {
  readonly format: WireFormat;
  readonly dataHash: string | undefined;
  /**
   * A client is `new` until its first state, then `live`. Backpressure makes it `paused`, and its ack of the
   * last state makes it `caughtUp`. A `new` or `caughtUp` client has missed frames, so it gets the whole state
   * next.
   */
  flow: "new" | "live" | "paused" | "caughtUp" = "new";
  /** Whose frames it is sent. */
  group: Group | undefined;

  #hasChangedGroup = false;
  readonly #socket: Socket;
  readonly #counters: Counters;
  readonly #ticksPerState: number;
  /**
   * For a JSON client, which may want fewer states than ticks: whether one is due, and the events that it will
   * carry.
   */
  #isStateDue = false;
  #events: string[] = [];
  #sentTick = 0;
  #ackedTick: number | undefined;
  #sentBytes = 0;

  constructor(socket: Socket, { format, stateHz = TICK_HZ, dataHash }: Wire, counters: Counters) {
    this.format = format;
    this.dataHash = dataHash;
    this.#socket = socket;
    this.#counters = counters;
    this.#ticksPerState = Math.ceil(TICK_HZ / stateHz);
  }

  get isMissingFrames(): boolean {
    return this.flow === "new" || this.flow === "caughtUp";
  }

  get needsFullState(): boolean {
    return this.isMissingFrames || (this.flow === "live" && this.#hasChangedGroup);
  }

  follow(group: Group): void {
    if (group === this.group) return;
    this.group = group;
    // Every JSON state is whole, so the next one can wait its turn.
    if (this.format === "json") this.#isStateDue = true;
    else this.#hasChangedGroup = true;
  }

  /** From its pause until it has been sent the present. */
  get isBehind(): boolean {
    return this.flow === "paused" || this.flow === "caughtUp";
  }

  send(message: HostMessage): void {
    this.#write(JSON.stringify(message));
  }

  /** Call on every tick with the newest frame. `isNewFrame` is false if this tick made none. */
  sendFrame(tick: number, encoded: EncodedFrame, isNewFrame: boolean): void {
    if (this.flow === "paused") return;
    if (this.format === "binary") {
      if (isNewFrame) this.#sendState(tick, this.needsFullState ? encoded.fullBytes : encoded.bytes);
      return;
    }
    this.#isStateDue ||= isNewFrame;
    if (isNewFrame && encoded.eventsJson !== "") this.#events.push(encoded.eventsJson);
    if (this.needsFullState || (this.#isStateDue && tick - this.#sentTick >= this.#ticksPerState)) {
      const events = this.#events.splice(0).join(",");
      this.#isStateDue = false;
      this.#sendState(tick, `{"type":"state","tick":${tick},${encoded.viewJson},"events":[${events}]}`);
    }
  }

  acknowledge(tick: number): void {
    if (tick === 0 || tick > this.#sentTick) return;
    this.#ackedTick = Math.max(tick, this.#ackedTick ?? 0);
    if (this.flow === "paused" && tick === this.#sentTick) this.flow = "caughtUp";
  }

  #sendState(tick: number, data: string | Uint8Array): void {
    // Count its lag from here, or the ticks that the pause skipped would at once pause it again.
    if (this.flow === "caughtUp") this.#ackedTick = tick;
    this.flow = "live";
    this.#hasChangedGroup = false;
    this.#sentTick = tick;
    this.#write(data);
    this.#applyBackpressure(tick);
  }

  /** Pauses a slow client, or all that it has yet to read would pile up in the host's memory. */
  #applyBackpressure(tick: number): void {
    const behind =
      this.#ackedTick === undefined
        ? this.#sentBytes > LIMITS.unackedBytes
        : tick - this.#ackedTick > LIMITS.unackedSecs * TICK_HZ;
    if (!behind) return;
    this.send({
      type: "error",
      code: "paused",
      message: `Your acks fell behind. Ack tick ${tick} to go on.`,
    });
    this.flow = "paused";
  }

  #write(data: string | Uint8Array): void {
    if (this.flow === "paused") return;
    this.#sentBytes += data.length;
    this.#counters.bytesOut += data.length;
    this.#socket.send(data);
  }
}
