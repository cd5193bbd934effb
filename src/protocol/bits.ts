// Whole numbers are Exp-Golomb codes: n + 1 in binary, after one 0 for each of its digits but the first.
// So 0 takes one bit, 1 and 2 take three, and 3 to 6 take five. Signed numbers count 0, -1, 1, -2, 2.

/** Made on first use. Only the host writes text, and React Native may have no `TextEncoder`. */
let encoder: InstanceType<typeof TextEncoder> | undefined;
const MOST_DIGITS = 52;
/** The most bits that are moved in one step. With those of a byte that is part full, they fit a small integer. */
const WORD = 23;
const WORD_SIZE = 2 ** WORD;

const digitsOf = (whole: number): number => 32 - Math.clz32(whole);

export class BitWriter {
  #bytes = new Uint8Array(256);
  #view = new DataView(this.#bytes.buffer);
  #length = 0;
  /** The last bits, which do not fill a byte yet. */
  #tail = 0;
  #tailBits = 0;

  bit(set: boolean): void {
    this.#put(set ? 1 : 0, 1);
  }

  unsigned(value: number): void {
    const code = value + 1;
    // Writing the code in a field of twice its width, less one, puts the leading zeros in front of it.
    if (code < 2 ** 12) this.#put(code, 2 * digitsOf(code) - 1);
    else this.#putLong(code);
  }

  signed(value: number): void {
    this.unsigned(2 * Math.abs(value) - Number(value < 0));
  }

  json(value: unknown): void {
    encoder ??= new TextEncoder();
    const bytes = encoder.encode(JSON.stringify(value));
    this.unsigned(bytes.length);
    for (const byte of bytes) this.#put(byte, 8);
  }

  /** Returns what has been written, padded with zeros to a whole byte, and starts afresh. */
  finish(): Uint8Array<ArrayBuffer> {
    this.#put(0, -this.#tailBits & 7);
    const written = this.#bytes.slice(0, this.#length);
    this.#length = 0;
    return written;
  }

  #putLong(code: number): void {
    const high = Math.floor(code / WORD_SIZE);
    const digits = high === 0 ? digitsOf(code) : WORD + digitsOf(high);
    for (let zeros = digits - 1; zeros > 0; zeros -= WORD) this.#put(0, Math.min(WORD, zeros));
    if (digits > 2 * WORD) this.#put(high >> WORD, digits - 2 * WORD);
    if (digits > WORD) this.#put(high % WORD_SIZE, Math.min(WORD, digits - WORD));
    this.#put(code % WORD_SIZE, Math.min(WORD, digits));
  }

  /** A value of `count` bits, highest first. */
  #put(value: number, count: number): void {
    const word = (this.#tail << count) | value;
    const bits = this.#tailBits + count;
    if (this.#length + 4 > this.#bytes.length) this.#grow();
    // Four bytes are written however few are full, which spares a branch that the processor could not predict.
    this.#view.setUint32(this.#length, word << (32 - bits));
    this.#length += bits >> 3;
    this.#tailBits = bits & 7;
    this.#tail = word & ((1 << (bits & 7)) - 1);
  }

  #grow(): void {
    const larger = new Uint8Array(this.#bytes.length * 2);
    larger.set(this.#bytes);
    this.#bytes = larger;
    this.#view = new DataView(larger.buffer);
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
    // React Native has no `TextDecoder`, and `decodeURIComponent` reads UTF-8 too.
    let escaped = "";
    for (let left = this.unsigned(); left > 0; left--)
      escaped += `%${this.#digits(0, 8).toString(16).padStart(2, "0")}`;
    try {
      return JSON.parse(decodeURIComponent(escaped));
    } catch (cause) {
      throw new SyntaxError("The binary message holds text that is not JSON in UTF-8.", { cause });
    }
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
