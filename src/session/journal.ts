// The journal is a ring of chapters. A chapter is ten seconds of a run: the state that it opens on, each
// tick's inputs, and the newest state. It is written again each second, so the journal costs one row a
// second, yet keeps two states for every ten.

import * as z from "zod";
import manifest from "../../package.json" with { type: "json" };
import { LIMITS } from "../protocol/limits.ts";
import { type Legend, legendOf } from "../sim/carry-over.ts";
import type { TickInputs } from "../sim/inputs.ts";
import { hashText } from "../sim/math/hash.ts";
import { TICK_HZ } from "../sim/math/time.ts";
import { digestWorld, saveWorld } from "../sim/snapshot.ts";
import type { World } from "../sim/world.ts";
import type { Context } from "./context.ts";
import { type RecordedTick, recordTick } from "./recorded-tick.ts";
import { rulesHash } from "./replay-file.ts";

/** Raise this when the sim's state changes its shape. A deploy then starts new runs instead of resuming. */
const FORMAT = 1;
const CHAPTER_SECS = 10;
const SLOTS = (LIMITS.journalMinutes * 60) / CHAPTER_SECS;

const chapterSchema = z.object({
  format: z.literal(FORMAT),
  number: z.int().min(0),
  writtenAtMs: z.number(),
  release: z.string(),
  dataHash: z.string(),
  legend: z.custom<Legend>(),
  opening: z.string(),
  /** Each is a list of recorded ticks, as JSON. */
  seconds: z.array(z.string()),
  latest: z.string(),
  /** A hash of all that a resume relies on. */
  seal: z.string(),
  /** The run is over, and is not to be resumed. */
  ended: z.boolean(),
});
export type Chapter = z.output<typeof chapterSchema>;

export class Journal {
  readonly #context: Context;
  #chapter: Chapter | undefined;
  #lastFailedChapter: number | undefined;
  #ticks: RecordedTick[] = [];

  constructor(context: Context) {
    this.#context = context;
  }

  get lastTick(): RecordedTick | undefined {
    return this.#ticks.at(-1);
  }

  /** Oldest first, without any that cannot be read. */
  chapters(): Chapter[] {
    const read = this.#context.store.readJournal().map((value) => chapterSchema.safeParse(value).data);
    const chapters = read.filter((chapter) => chapter !== undefined).sort((a, b) => a.number - b.number);
    if (chapters.length === read.length) return chapters;
    this.#context.log("warn", "journalUnreadable", { chapters: read.length - chapters.length });
    const newest = chapters.at(-1);
    // If a full chapter is the newest that can be read, the run went on in one that cannot.
    if (newest?.seconds.length === CHAPTER_SECS) newest.ended = true;
    return chapters;
  }

  /** The last chapter of a run that was cut off a moment ago. Throws if its state is damaged. */
  interrupted(): Chapter | undefined {
    this.#chapter ??= this.chapters().at(-1);
    const chapter = this.#chapter;
    if (!chapter || chapter.ended) return undefined;
    if (Math.abs(this.#context.clock.now() - chapter.writtenAtMs) >= LIMITS.resumeSecs * 1000)
      return undefined;
    if (sealOf(hashText(chapter.latest), chapter.legend) !== chapter.seal)
      throw new Error("Its state does not match its hash.");
    return chapter;
  }

  begin(world: World): void {
    const state = saveWorld(world);
    this.#ticks = [];
    this.#open(world, state, hashText(state));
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
    const { seconds } = this.#write({ latest, seal: sealOf(last.hash, (this.#chapter as Chapter).legend) });
    if (seconds.length === CHAPTER_SECS) this.#open(world, latest, last.hash);
  }

  /** Writes the ticks since the last whole second, a failed one included, so that a replay repeats it. */
  close(ended: boolean, error?: unknown): void {
    const last = this.#ticks.at(-1);
    if (last && last.digest === undefined) last.error = String(error);
    this.#write({ ended });
  }

  #open({ rules }: World, state: string, hash: string): void {
    const legend = legendOf(rules);
    this.#chapter = {
      format: FORMAT,
      number: (this.#chapter?.number ?? -1) + 1,
      writtenAtMs: this.#context.clock.now(),
      release: manifest.version,
      dataHash: rulesHash(rules),
      legend,
      opening: state,
      seconds: [],
      latest: state,
      seal: sealOf(hash, legend),
      ended: false,
    };
  }

  #write(change: Partial<Chapter>): Chapter {
    const { clock, store, counters, log } = this.#context;
    const open = this.#chapter as Chapter;
    const seconds = [...open.seconds, JSON.stringify(this.#ticks.splice(0))];
    this.#chapter = { ...open, ...change, seconds, writtenAtMs: clock.now() };
    // The game is worth more than its journal, so play goes on.
    const onFailure = (error: unknown): void => {
      counters.rowsWritten--;
      if (this.#lastFailedChapter !== open.number) log("warn", "journalFailed", { error: String(error) });
      this.#lastFailedChapter = open.number;
    };
    counters.rowsWritten++;
    try {
      store.writeJournal(open.number % SLOTS, this.#chapter, onFailure);
    } catch (error) {
      onFailure(error);
    }
    return this.#chapter;
  }
}

function sealOf(stateHash: string, legend: Legend): string {
  return hashText(stateHash + JSON.stringify(legend));
}
