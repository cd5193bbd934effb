import { currentView, type DeltaEncoder, eventsOf, frameFor, fullFrame } from "../protocol/delta-encoder.ts";
import { encodeFrame, type Frame } from "../protocol/frame.ts";
import type { EntityId } from "../sim/core/ids.ts";

/** The newest frame, in each form that a client may want. Each is encoded at most once, for everyone. */
export class EncodedFrame {
  readonly #encoder: DeltaEncoder;
  readonly #frame: Frame;
  #bytes: Uint8Array | undefined;
  #fullBytes: Uint8Array | undefined;
  #viewJson: string | undefined;
  #eventsJson: string | undefined;

  constructor(encoder: DeltaEncoder, frame: Frame) {
    this.#encoder = encoder;
    this.#frame = frame;
  }

  /** This one, unless the game has told that player something of their own. */
  for(player: EntityId): EncodedFrame {
    const frame = this.#frame.withPrivate ? frameFor(this.#frame, player) : this.#frame;
    return frame === this.#frame ? this : new EncodedFrame(this.#encoder, frame);
  }

  get bytes(): Uint8Array {
    this.#bytes ??= encodeFrame(this.#encoder.schema, this.#frame);
    return this.#bytes;
  }

  get fullBytes(): Uint8Array {
    this.#fullBytes ??= encodeFrame(this.#encoder.schema, fullFrame(this.#encoder, this.#frame));
    return this.#fullBytes;
  }

  /**
   * The view as JSON, less its tick and its outer braces, so that each client's message can be spliced from it.
   */
  get viewJson(): string {
    this.#viewJson ??= JSON.stringify({ ...currentView(this.#encoder), tick: undefined }).slice(1, -1);
    return this.#viewJson;
  }

  /** The events as JSON, less the list's brackets, so that those of several ticks can be joined into one list. */
  get eventsJson(): string {
    this.#eventsJson ??= JSON.stringify(eventsOf(this.#encoder, this.#frame)).slice(1, -1);
    return this.#eventsJson;
  }
}
