// A stream either writes values or reads them back. Each method takes a value, and returns it if it is writing
// or what it finds if it is reading. So one function can describe a format for both, and the two cannot drift.
//
//   flag     one bit. A byte is set aside at the first of every eight
//   number   a flag that is 0 for its usual value, and else a varint whose lowest two bits say what it is:
//              0  a whole number                 2  how many doubles ago the same one was written
//              1  a whole number of 256ths       3  nothing: a double follows, in eight bytes
//   text     a number, which is its place in the snapshot's list of texts

import type { Point } from "../../math/vector.ts";
import { DOUBLE, pack, REPEAT, STEPS, type Unusual, WHOLE } from "./packing.ts";

const FIRST_ROOM = 1024;

export interface Stream {
  readonly isReading: boolean;
  flag(value: boolean): boolean;
  number(value: number, usual?: number): number;
  /** As a number, counted from the snapshot's own tick, which keeps it short. */
  tick(value: number, usual?: number): number;
  text(value: string): string;
}

/** The room of the last writer to finish, so that a snapshot a second does not make it anew each time. */
let spare: Unusual | undefined;

/**
 * Until `finish`, it only notes what is not usual. That is the part which cannot wait, since the next tick changes
 * the world, and so it is kept short. Making bytes of it takes as long again, and can be left to a later tick.
 */
export class StreamWriter implements Stream {
  readonly isReading = false;
  readonly #now: number;
  readonly #texts = new Map<string, number>();
  #places: Int32Array;
  #values: Float64Array;
  #count = 0;
  #flagCount = 0;

  constructor(now: number) {
    this.#now = now;
    this.#places = spare?.places ?? new Int32Array(FIRST_ROOM);
    this.#values = spare?.values ?? new Float64Array(FIRST_ROOM);
    spare = undefined;
  }

  /** Call it once, after the last value. */
  finish(): { bytes: Uint8Array<ArrayBuffer>; texts: string[] } {
    spare = { places: this.#places, values: this.#values };
    return { bytes: pack(spare, this.#count, this.#flagCount), texts: [...this.#texts.keys()] };
  }

  flag(value: boolean): boolean {
    if (value) this.#note(~this.#flagCount, 0);
    this.#flagCount++;
    return value;
  }

  number(value: number, usual = 0): number {
    if (value !== usual) this.#note(this.#flagCount, value);
    this.#flagCount++;
    return value;
  }

  tick(value: number, usual = 0): number {
    if (value !== usual) this.#note(this.#flagCount, value - this.#now);
    this.#flagCount++;
    return value;
  }

  text(value: string): string {
    const place = this.#texts.get(value) ?? this.#texts.size;
    if (place === this.#texts.size) this.#texts.set(value, place);
    this.number(place);
    return value;
  }

  #note(place: number, value: number): void {
    const count = this.#count++;
    if (count === this.#places.length) this.#grow();
    this.#places[count] = place;
    this.#values[count] = value;
  }

  #grow(): void {
    const [places, values] = [this.#places, this.#values];
    this.#places = new Int32Array(2 * places.length);
    this.#values = new Float64Array(2 * values.length);
    this.#places.set(places);
    this.#values.set(values);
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
  const place = stream.number(choices.indexOf(value));
  return stream.isReading || place < 0 ? entryAt(choices, place) : value;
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
    for (let i = 0; i < length; i++) serializeEntry(stream, list[i] as Entry);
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
