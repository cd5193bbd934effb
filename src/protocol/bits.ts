// Whole numbers are Exp-Golomb codes: n + 1 in binary, after one 0 for each of its digits but the first.
// So 0 takes one bit, 1 and 2 take three, and 3 to 6 take five. Signed numbers count 0, -1, 1, -2, 2.

const encoder = new TextEncoder();
const decoder = new TextDecoder();
const MOST_DIGITS = 52;

export class BitWriter {
  #bytes = new Uint8Array(256);
  #length = 0;

  bit(set: boolean): void {
    const at = this.#length >>> 3;
    if (at === this.#bytes.length) {
      const larger = new Uint8Array(at * 2);
      larger.set(this.#bytes);
      this.#bytes = larger;
    }
    if (set) this.#bytes[at] = (this.#bytes[at] ?? 0) | (0x80 >>> (this.#length & 7));
    this.#length++;
  }

  unsigned(value: number): void {
    let rest = value + 1;
    let place = 1;
    for (; place * 2 <= rest; place *= 2) this.bit(false);
    for (; place >= 1; place /= 2) {
      this.bit(rest >= place);
      if (rest >= place) rest -= place;
    }
  }

  signed(value: number): void {
    this.unsigned(value < 0 ? -2 * value - 1 : 2 * value);
  }

  json(value: unknown): void {
    const bytes = encoder.encode(JSON.stringify(value));
    this.unsigned(bytes.length);
    for (const byte of bytes) for (let mask = 0x80; mask > 0; mask >>>= 1) this.bit((byte & mask) !== 0);
  }

  /** Returns what has been written, padded with zeros to a whole byte, and starts afresh. */
  finish(): Uint8Array<ArrayBuffer> {
    const written = this.#bytes.slice(0, (this.#length + 7) >>> 3);
    this.#bytes.fill(0, 0, written.length);
    this.#length = 0;
    return written;
  }
}

export class BitReader {
  readonly #bytes: Uint8Array;
  #position = 0;

  constructor(bytes: Uint8Array) {
    this.#bytes = bytes;
  }

  bit(): boolean {
    const byte = this.#bytes[this.#position >>> 3];
    if (byte === undefined) throw new RangeError("The binary message ends too soon.");
    return (byte & (0x80 >>> (this.#position++ & 7))) !== 0;
  }

  unsigned(): number {
    let digits = 0;
    while (!this.bit()) {
      if (++digits > MOST_DIGITS) throw new RangeError("The binary message holds too large a number.");
    }
    return this.#digits(1, digits) - 1;
  }

  signed(): number {
    const code = this.unsigned();
    return code % 2 === 0 ? code / 2 : -(code + 1) / 2;
  }

  json(): unknown {
    const bytes: number[] = [];
    for (let left = this.unsigned(); left > 0; left--) bytes.push(this.#digits(0, 8));
    return JSON.parse(decoder.decode(Uint8Array.from(bytes)));
  }

  /** Throws if more than padding is left. */
  end(): void {
    if ((this.#position + 7) >>> 3 < this.#bytes.length) throw new RangeError("The binary message runs on.");
  }

  #digits(leading: number, count: number): number {
    let value = leading;
    for (let i = 0; i < count; i++) value = value * 2 + (this.bit() ? 1 : 0);
    return value;
  }
}
