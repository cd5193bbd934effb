import { currentView, eventsOf, type Feed, fullFrame } from "../protocol/feed.ts";
import { type Frame, writeFrame } from "../protocol/frame.ts";

/** The newest frame, in each form that a client may want. Each is encoded at most once, for everyone. */
export class Bulletin {
  readonly #feed: Feed;
  readonly #frame: Frame;
  #bytes: Uint8Array | undefined;
  #fullBytes: Uint8Array | undefined;
  #viewJson: string | undefined;
  #eventsJson: string | undefined;

  constructor(feed: Feed, frame: Frame) {
    this.#feed = feed;
    this.#frame = frame;
  }

  get bytes(): Uint8Array {
    this.#bytes ??= writeFrame(this.#feed.schema, this.#frame);
    return this.#bytes;
  }

  get fullBytes(): Uint8Array {
    this.#fullBytes ??= writeFrame(this.#feed.schema, fullFrame(this.#feed, this.#frame));
    return this.#fullBytes;
  }

  /** The view's fields but for its tick, without their braces. */
  get viewJson(): string {
    this.#viewJson ??= JSON.stringify({ ...currentView(this.#feed), tick: undefined }).slice(1, -1);
    return this.#viewJson;
  }

  /** The events, without their brackets. */
  get eventsJson(): string {
    this.#eventsJson ??= JSON.stringify(eventsOf(this.#feed, this.#frame)).slice(1, -1);
    return this.#eventsJson;
  }
}
