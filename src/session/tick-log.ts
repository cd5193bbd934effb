// Ticks as the JSON of `RecordedTick`s, written straight into bytes. As objects, each second's ticks would live long
// enough to be copied by the young collector and promoted, and so bring on the full collections that stop all play.

import type { TickInputs } from "../sim/commands.ts";
import type { Move } from "../sim/core/inputs.ts";
import type { World } from "../sim/core/world.ts";
import type { RecordedTick } from "./recorded-tick.ts";

/** A binary move is in 256ths of a unit, and such a fraction has eight decimal places at most. */
const STEPS = 256;
/** Below this, a number has few enough digits to be written exactly, by arithmetic on small integers. */
const LARGEST_PLAIN = 1_000_000;
const ZERO = "0".charCodeAt(0);
const MOST_BYTES_PER_UNIT = 3;

const encoder = new TextEncoder();
const decoder = new TextDecoder();

export class TickLog {
  count = 0;
  /** The newest tick lacks its closing brace, so that its outcome can be added. */
  #bytes = new Uint8Array(1024);
  #length = 0;
  #lastAt = 0;

  /** The newest tick. */
  get last(): RecordedTick | undefined {
    return this.count > 0 ? JSON.parse(`${this.#decode(this.#lastAt)}}`) : undefined;
  }

  /** Call it before the tick. */
  noteInputs(world: World, { nowMs, moves, commands }: TickInputs): void {
    if (this.count++ > 0) this.#ascii("},");
    this.#lastAt = this.#length;
    this.#ascii('{"ms":');
    this.#number(nowMs - world.nowMs);
    for (let i = 0; i < moves.length; i++) {
      this.#ascii(i === 0 ? ',"moves":[[' : "],[");
      this.#move(moves[i] as Move);
    }
    if (moves.length > 0) this.#ascii("]]");
    if (commands.length === 0) return;
    this.#ascii(',"commands":');
    this.#json(commands);
  }

  noteDigest(digest: number): void {
    this.#ascii(',"digest":');
    this.#number(digest);
  }

  /** The ticks as a segment holds them, with `more` in the newest. The log stays as it is. */
  pieces(more: Pick<RecordedTick, "digest" | "hash" | "error"> = {}): string[] {
    if (this.count === 0) return [];
    const length = this.#length;
    for (const [key, value] of Object.entries(more)) {
      this.#ascii(`,"${key}":`);
      this.#json(value);
    }
    this.#ascii("}");
    const text = this.#decode(0);
    this.#length = length;
    return [text];
  }

  clear(): void {
    this.count = 0;
    this.#length = 0;
  }

  #move({ player, x, y, epoch }: Move): void {
    this.#number(player);
    this.#ascii(",");
    this.#number(x);
    this.#ascii(",");
    this.#number(y);
    this.#ascii(",");
    this.#number(epoch);
  }

  #number(value: number): void {
    const steps = Math.abs(value) * STEPS;
    if (!Number.isInteger(steps) || steps >= LARGEST_PLAIN * STEPS) {
      this.#json(value);
      return;
    }
    if (value < 0) this.#ascii("-");
    const whole = (steps / STEPS) | 0;
    let scale = 1;
    while (scale * 10 <= whole) scale *= 10;
    for (; scale >= 1; scale = (scale / 10) | 0) this.#byte(ZERO + (((whole / scale) | 0) % 10));
    let left = (steps | 0) % STEPS;
    if (left > 0) this.#ascii(".");
    for (; left > 0; left = (left * 10) % STEPS) this.#byte(ZERO + (((left * 10) / STEPS) | 0));
  }

  #json(value: unknown): void {
    const text = JSON.stringify(value);
    this.#makeRoom(text.length * MOST_BYTES_PER_UNIT);
    this.#length += encoder.encodeInto(text, this.#bytes.subarray(this.#length)).written;
  }

  #ascii(text: string): void {
    for (let i = 0; i < text.length; i++) this.#byte(text.charCodeAt(i));
  }

  #byte(byte: number): void {
    this.#makeRoom(1);
    this.#bytes[this.#length++] = byte;
  }

  #makeRoom(more: number): void {
    if (this.#length + more <= this.#bytes.length) return;
    const longer = new Uint8Array(2 * (this.#length + more));
    longer.set(this.#bytes);
    this.#bytes = longer;
  }

  #decode(from: number): string {
    return decoder.decode(this.#bytes.subarray(from, this.#length));
  }
}
