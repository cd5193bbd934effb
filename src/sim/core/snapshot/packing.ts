// Makes bytes of what a `StreamWriter` has noted. stream.ts gives their layout.

export const WHOLE = 0;
const FIXED_POINT = 1;
export const REPEAT = 2;
export const DOUBLE = 3;
export const STEPS = 256;
/** With its sign and its two bits, a number below this is still exact in a double. */
const LARGEST_VARINT = 1e15;
/** And one below this is still a small integer, which bitwise operators can work on. */
const LARGEST_SHORT = 2 ** 27;
/** In bytes: a double, and its kind. */
const LONGEST_VALUE = 9;

/**
 * The doubles that a repeat can refer to, each in the slot that its bits choose, and the number of each. A newer one
 * takes the slot of an older. That misses a few repeats, but a `Map` of them all would cost more than all else here.
 */
const SLOT_BITS = 10;
const recent = new Float64Array(1 << SLOT_BITS);
const recentNumbers = new Int32Array(1 << SLOT_BITS);

/** The flags that are set, in order. Each has its place among all flags, or `~place` if no value follows it. */
export interface Unusual {
  places: Int32Array;
  values: Float64Array;
}

/** Packs the first `count` of them, among `flagCount` flags in all. */
export function pack({ places, values }: Unusual, count: number, flagCount: number): Uint8Array<ArrayBuffer> {
  const flagBytes = Math.ceil(flagCount / 8);
  const bytes = new Uint8Array(flagBytes + count * LONGEST_VALUE);
  const view = new DataView(bytes.buffer);
  // No double is 0, which is whole.
  recent.fill(0);
  let doubles = 0;
  let length = 0;
  let flagsAt = 0;
  let flagBytesMade = 0;
  for (let i = 0; i < count; i++) {
    const noted = places[i] as number;
    const place = noted < 0 ? ~noted : noted;
    for (; flagBytesMade <= place >> 3; flagBytesMade++) flagsAt = length++;
    bytes[flagsAt] = (bytes[flagsAt] as number) | (1 << (place & 7));
    if (noted < 0) continue;

    const value = values[i] as number;
    const kind = Math.floor(value) === value ? WHOLE : FIXED_POINT;
    const whole = kind === WHOLE ? value : value * STEPS;
    if (Math.floor(whole) === whole && Math.abs(whole) < LARGEST_VARINT) {
      length =
        Math.abs(whole) < LARGEST_SHORT
          ? writeVarint(bytes, length, (((whole << 1) ^ (whole >> 31)) << 2) | kind)
          : writeLongVarint(bytes, length, (whole < 0 ? -2 * whole - 1 : 2 * whole) * 4 + kind);
      continue;
    }
    view.setFloat64(length + 1, value, true);
    const bits = view.getInt32(length + 1, true) ^ view.getInt32(length + 5, true);
    const slot = Math.imul(bits, 0x9e3779b1) >>> (32 - SLOT_BITS);
    if (recent[slot] === value) {
      // Flags are set in bytes that start clear.
      view.setFloat64(length + 1, 0);
      length = writeVarint(bytes, length, ((doubles - (recentNumbers[slot] as number)) << 2) | REPEAT);
    } else {
      recent[slot] = value;
      recentNumbers[slot] = doubles++;
      bytes[length] = DOUBLE;
      length += LONGEST_VALUE;
    }
  }
  return bytes.subarray(0, length + flagBytes - flagBytesMade);
}

/** Seven bits to a byte, lowest first. The eighth says that more follow. Returns where it ends. */
function writeVarint(bytes: Uint8Array, start: number, value: number): number {
  let at = start;
  let left = value;
  for (; left >= 128; left >>= 7) bytes[at++] = 128 | (left & 127);
  bytes[at] = left;
  return at + 1;
}

/** The same, by slower arithmetic that is exact beyond 32 bits. */
function writeLongVarint(bytes: Uint8Array, start: number, value: number): number {
  const isLast = value < 128;
  bytes[start] = isLast ? value : 128 + (value % 128);
  return isLast ? start + 1 : writeLongVarint(bytes, start + 1, Math.floor(value / 128));
}
