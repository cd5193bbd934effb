// The journal records a run as it goes, for a resume and for a replay. Its open chapter is written again each
// second, so it costs one write a second, yet keeps only one state for every ten.

import manifest from "../../package.json" with { type: "json" };
import { LIMITS } from "../protocol/limits.ts";
import { legendOf } from "../sim/carry-over.ts";
import type { TickInputs } from "../sim/inputs.ts";
import { hashText } from "../sim/math/hash.ts";
import { TICK_HZ } from "../sim/math/time.ts";
import { digestWorld, saveWorld, snapshotVersion } from "../sim/snapshot.ts";
import type { World } from "../sim/world.ts";
import type { Chapter } from "./chapter.ts";
import { ChapterRing } from "./chapter-ring.ts";
import type { Context } from "./context.ts";
import { type RecordedTick, recordTick } from "./recorded-tick.ts";
import { rulesHash } from "./replay-file.ts";

const CHAPTER_SECS = 10;
/** The oldest chapter is kept only for the state that the next one opens on. */
const SLOTS = (LIMITS.journalMinutes * 60) / CHAPTER_SECS + 1;

export class Journal {
  readonly #context: Context;
  readonly #ring: ChapterRing;
  #chapter: Chapter | undefined;
  #seconds = 0;
  #ticks: RecordedTick[] = [];

  constructor(context: Context) {
    this.#context = context;
    this.#ring = new ChapterRing(context, SLOTS);
    this.#chapter = this.#ring.readNewest();
  }

  get lastTick(): RecordedTick | undefined {
    return this.#ticks.at(-1);
  }

  /** When it was last written, unless it is empty. */
  get writtenAtMs(): number | undefined {
    return this.#chapter?.writtenAtMs ?? this.#ring.newest?.atMs;
  }

  /** Oldest first, each with the state that it opens on. One whose opening is lost is left out. */
  *chapters(): Generator<Chapter> {
    let before: Chapter | undefined;
    for (const chapter of this.#ring.readAll()) {
      if (chapter.opening) yield chapter;
      else if (before?.latestHash === chapter.openingHash) yield { ...chapter, opening: before.latest };
      before = chapter;
    }
  }

  /** The last chapter of a run that was cut off a moment ago. */
  interrupted(): Chapter | undefined {
    const chapter = this.#chapter;
    if (!chapter || chapter.ended) return undefined;
    const isRecent = Math.abs(this.#context.clock.now() - chapter.writtenAtMs) < LIMITS.resumeSecs * 1000;
    return isRecent ? chapter : undefined;
  }

  /** Returns the run's id. A new run gets a new one, and a resumed run keeps what it had. */
  begin(world: World): string | undefined {
    const state = saveWorld(world);
    const runId = world.tick === 0 ? this.#context.clock.now().toString(36) : this.#chapter?.runId;
    this.#ticks = [];
    this.#open(world, state, hashText(state), runId).opening = state;
    return runId;
  }

  noteInputs(world: World, inputs: TickInputs): void {
    this.#ticks.push(recordTick(world, inputs));
  }

  noteOutcome(world: World): void {
    const last = this.#ticks.at(-1) as RecordedTick;
    last.digest = digestWorld(world);
    if (this.#ticks.length < TICK_HZ) return;
    const latest = saveWorld(world);
    last.hash = hashText(latest);
    this.#write({ latest, latestHash: last.hash });
    if (++this.#seconds === CHAPTER_SECS) this.#open(world, latest, last.hash, this.#chapter?.runId);
  }

  /** Writes the ticks since the last whole second, a failed one included, so that a replay repeats it. */
  close(ended: boolean, error?: unknown): void {
    const last = this.#ticks.at(-1);
    if (last && last.digest === undefined) last.error = String(error);
    this.#write({ ended });
  }

  clear(): void {
    this.#ring.clear();
    this.#chapter = undefined;
  }

  #open({ rules }: World, state: string, hash: string, runId: string | undefined): Chapter {
    this.#seconds = 0;
    this.#chapter = {
      number: (this.#ring.newest?.number ?? -1) + 1,
      writtenAtMs: this.#context.clock.now(),
      release: manifest.version,
      runId,
      snapshotVersion: snapshotVersion(),
      dataHash: rulesHash(rules),
      legend: legendOf(rules),
      openingHash: hash,
      latestHash: hash,
      ended: false,
      opening: "",
      ticks: "",
      latest: state,
    };
    return this.#chapter;
  }

  #write(change: Partial<Chapter>): void {
    const open = this.#chapter as Chapter;
    const added = JSON.stringify(this.#ticks.splice(0)).slice(1, -1);
    const ticks = [open.ticks, added].filter((text) => text !== "").join(",");
    this.#chapter = { ...open, ...change, ticks, writtenAtMs: this.#context.clock.now() };
    this.#ring.write(this.#chapter);
  }
}
