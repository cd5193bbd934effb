import { eventsOf, fullFrame } from "../protocol/delta-encoder.ts";
import { encodeFrame, type Frame } from "../protocol/frame.ts";
import { type Schema, viewOf } from "../protocol/replica.ts";

/** A group's newest frame, in each form that a client may want. Each is encoded at most once, for all of them. */
export class EncodedFrame {
  readonly frame: Frame;
  readonly #schema: Schema;
  #bytes: Uint8Array | undefined;
  #fullBytes: Uint8Array | undefined;
  #viewJson: string | undefined;
  #eventsJson: string | undefined;

  constructor(schema: Schema, frame: Frame) {
    this.#schema = schema;
    this.frame = frame;
  }

  /** Call it when the frame has been written anew. */
  expire(): void {
    this.#bytes = this.#fullBytes = this.#viewJson = this.#eventsJson = undefined;
  }

  get bytes(): Uint8Array {
    this.#bytes ??= encodeFrame(this.#schema, this.frame);
    return this.#bytes;
  }

  get fullBytes(): Uint8Array {
    this.#fullBytes ??= encodeFrame(this.#schema, fullFrame(this.frame));
    return this.#fullBytes;
  }

  /**
   * The view as JSON, less its tick and its outer braces, so that each client's message can be spliced from it.
   */
  get viewJson(): string {
    this.#viewJson ??= JSON.stringify({ ...viewOf(this.#schema, this.frame), tick: undefined }).slice(1, -1);
    return this.#viewJson;
  }

  /** The events as JSON, less the list's brackets, so that those of several ticks can be joined into one list. */
  get eventsJson(): string {
    this.#eventsJson ??= JSON.stringify(eventsOf(this.#schema, this.frame)).slice(1, -1);
    return this.#eventsJson;
  }
}
