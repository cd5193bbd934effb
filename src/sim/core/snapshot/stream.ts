// A stream either writes values or reads them back. Each method takes a value, and returns it if it is writing
// or what it finds if it is reading. So one function can describe a format for both, and the two cannot drift.
//
//   flag     one bit. A byte is set aside at the first of every eight
//   number   a flag that is 0 for its usual value, and else a varint whose lowest two bits say what it is:
//              0  a whole number                 2  how many doubles ago the same one was written
//              1  a whole number of 256ths       3  nothing: a double follows, in eight bytes
//   text     a number, which is its place in the snapshot's list of texts

import type { Point } from "../../math/vector.ts";

const WHOLE = 0;
const FIXED_POINT = 1;
const REPEAT = 2;
const DOUBLE = 3;
const STEPS = 256;
/** With its sign and its two bits, a number below this is still exact in a double. */
const LARGEST_VARINT = 1e15;

export interface Stream {
  readonly isReading: boolean;
  flag(value: boolean): boolean;
  number(value: number, usual?: number): number;
  /** As a number, counted from the snapshot's own tick, which keeps it short. */
  tick(value: number, usual?: number): number;
  text(value: string): string;
}

export class StreamWriter implements Stream {
  readonly isReading = false;
  readonly #now: number;
  readonly #texts = new Map<string, number>();
  readonly #doubles = new Map<number, number>();
  #bytes = new Uint8Array(1024);
  #view = new DataView(this.#bytes.buffer);
  #length = 0;
  #flagsAt = 0;
  #flagCount = 0;

  constructor(now: number) {
    this.#now = now;
  }

  finish(): { bytes: Uint8Array<ArrayBuffer>; texts: string[] } {
    return { bytes: this.#bytes.subarray(0, this.#length), texts: [...this.#texts.keys()] };
  }

  flag(value: boolean): boolean {
    const bit = this.#flagCount++ & 7;
    if (bit === 0) {
      this.#makeRoom();
      this.#flagsAt = this.#length++;
    }
    if (value) this.#bytes[this.#flagsAt] = (this.#bytes[this.#flagsAt] as number) | (1 << bit);
    return value;
  }

  number(value: number, usual = 0): number {
    if (this.flag(value !== usual)) this.#write(value);
    return value;
  }

  tick(value: number, usual = 0): number {
    if (this.flag(value !== usual)) this.#write(value - this.#now);
    return value;
  }

  text(value: string): string {
    const place = this.#texts.get(value) ?? this.#texts.size;
    this.#texts.set(value, place);
    this.number(place);
    return value;
  }

  #write(value: number): void {
    this.#makeRoom();
    const isWhole = Number.isInteger(value);
    const whole = isWhole ? value : value * STEPS;
    if (Number.isInteger(whole) && Math.abs(whole) < LARGEST_VARINT) {
      this.#varint(whole < 0 ? -2 * whole - 1 : 2 * whole, isWhole ? WHOLE : FIXED_POINT);
      return;
    }
    const place = this.#doubles.get(value);
    if (place !== undefined) {
      this.#varint(this.#doubles.size - place, REPEAT);
      return;
    }
    this.#doubles.set(value, this.#doubles.size);
    this.#varint(0, DOUBLE);
    this.#view.setFloat64(this.#length, value, true);
    this.#length += 8;
  }

  /** Seven bits to a byte, lowest first. The eighth says that more follow. */
  #varint(value: number, kind: number): void {
    let left = value * 4 + kind;
    for (; left >= 128; left = Math.floor(left / 128)) this.#bytes[this.#length++] = 128 + (left % 128);
    this.#bytes[this.#length++] = left;
  }

  /** For any one value. */
  #makeRoom(): void {
    if (this.#length + 16 <= this.#bytes.length) return;
    const longer = new Uint8Array(2 * this.#bytes.length);
    longer.set(this.#bytes);
    this.#bytes = longer;
    this.#view = new DataView(longer.buffer);
  }
}

export class StreamReader implements Stream {
  readonly isReading = true;
  readonly #now: number;
  readonly #texts: readonly string[];
  readonly #doubles: number[] = [];
  readonly #view: DataView;
  #at = 0;
  #flags = 0;
  #flagCount = 0;

  constructor(now: number, bytes: Uint8Array, texts: readonly string[]) {
    this.#now = now;
    this.#texts = texts;
    this.#view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  }

  flag(): boolean {
    const bit = this.#flagCount++ & 7;
    if (bit === 0) this.#flags = this.#view.getUint8(this.#take(1));
    return (this.#flags & (1 << bit)) !== 0;
  }

  number(_value: number, usual = 0): number {
    return this.flag() ? this.#read() : usual;
  }

  tick(_value: number, usual = 0): number {
    return this.flag() ? this.#read() + this.#now : usual;
  }

  text(): string {
    return entryAt(this.#texts, this.number(0));
  }

  /** Returns where they begin. */
  #take(bytes: number): number {
    this.#at += bytes;
    if (this.#at > this.#view.byteLength) throw new RangeError("The snapshot ends too soon.");
    return this.#at - bytes;
  }

  #read(): number {
    let varint = 0;
    for (let scale = 1, byte = 128; byte >= 128; scale *= 128) {
      byte = this.#view.getUint8(this.#take(1));
      varint += (byte % 128) * scale;
    }
    const kind = varint % 4;
    const value = (varint - kind) / 4;
    if (kind === REPEAT) return entryAt(this.#doubles, this.#doubles.length - value);
    if (kind === DOUBLE) {
      const double = this.#view.getFloat64(this.#take(8), true);
      this.#doubles.push(double);
      return double;
    }
    const whole = value % 2 === 0 ? value / 2 : -(value + 1) / 2;
    return kind === WHOLE ? whole : whole / STEPS;
  }
}

export function entryAt<Entry>(list: readonly Entry[], place: number): Entry {
  if (!(place in list)) throw new RangeError("The snapshot refers to something that it does not hold.");
  return list[place] as Entry;
}

/** By its place among the choices, so a format's choices are only ever added to at the end. */
export function serializeChoice<Choice>(stream: Stream, value: Choice, choices: readonly Choice[]): Choice {
  return entryAt(choices, stream.number(choices.indexOf(value)));
}

export function serializePoint(stream: Stream, at: Point): Point {
  at.x = stream.number(at.x);
  at.y = stream.number(at.y);
  return at;
}

/** A writer gets its own list back. A reader gets a new one, of entries that each began as `blank()`. */
export function serializeList<Entry>(
  stream: Stream,
  list: readonly Entry[],
  blank: () => Entry,
  serializeEntry: (stream: Stream, entry: Entry) => Entry,
): Entry[] {
  const length = stream.number(list.length);
  if (!stream.isReading) {
    for (const entry of list) serializeEntry(stream, entry);
    return list as Entry[];
  }
  const read: Entry[] = [];
  while (read.length < length) read.push(serializeEntry(stream, blank()));
  return read;
}

export function serializeNumbers(stream: Stream, list: readonly number[]): number[] {
  return serializeList(stream, list, Number, serializeNumber);
}

function serializeNumber(stream: Stream, value: number): number {
  return stream.number(value);
}
