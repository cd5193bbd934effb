// The journal records a run as it goes, for a resume and for a replay. Its open segment is written again each
// second, so it costs one write a second, yet keeps only one state for every ten.

import manifest from "../../package.json" with { type: "json" };
import { LIMITS } from "../protocol/limits.ts";
import type { TickInputs } from "../sim/commands.ts";
import { digestWorld } from "../sim/core/digest.ts";
import type { World } from "../sim/core/world.ts";
import { hashText } from "../sim/math/hash.ts";
import { TICK_HZ } from "../sim/math/time.ts";
import { captureWorld, SNAPSHOT_VERSION, saveWorld } from "../sim/snapshot.ts";
import { Checkpoints, isAhead, needsCheckpoints, type ResumePoint } from "./checkpoints.ts";
import type { Context } from "./context.ts";
import type { RecordedTick } from "./recorded-tick.ts";
import { rulesHash } from "./replay-file.ts";
import type { Segment } from "./segment.ts";
import { SegmentRing } from "./segment-ring.ts";
import { TickLog } from "./tick-log.ts";

const SEGMENT_SECS = 10;
/**
 * One more than the journal's length, because the oldest segment to be replayed opens on the last state of the
 * one before it.
 */
const SLOTS = (LIMITS.journalMinutes * 60) / SEGMENT_SECS + 1;
/** A run with more bodies and projectiles than this spreads each second's write over the next three ticks. */
export const MOST_WRITTEN_AT_ONCE = 128;

export class Journal {
  readonly #context: Context;
  readonly #ring: SegmentRing;
  readonly #checkpoints: Checkpoints | undefined;
  #segment: Segment | undefined;
  /** Of the run that is going, or that `interrupted` has found. */
  #runId: string | undefined;
  #seconds = 0;
  /** Since the last whole second. */
  #ticks = new TickLog();
  /** The second before. The two logs take turns, since its write may still be going on. */
  #earlierTicks = new TickLog();
  /** What is left of the last whole second's write. */
  #writing: Generator<void> | undefined;

  constructor(context: Context) {
    this.#context = context;
    this.#ring = new SegmentRing(context, SLOTS);
    this.#segment = this.#ring.readNewest();
    this.#checkpoints = needsCheckpoints(context.rules) ? new Checkpoints(context) : undefined;
  }

  get lastTick(): RecordedTick | undefined {
    return this.#ticks.last;
  }

  /** When it was last written, unless it is empty. */
  get writtenAtMs(): number | undefined {
    return this.#segment?.writtenAtMs ?? this.#ring.newest?.atMs ?? this.#checkpoints?.newest?.writtenAtMs;
  }

  /** Oldest first, each with the state that it opens on. One whose opening is lost is left out. */
  *segments(): Generator<Segment> {
    let before: Segment | undefined;
    for (const segment of this.#ring.readAll()) {
      if (segment.opening) yield segment;
      else if (before?.latestHash === segment.openingHash) yield { ...segment, opening: before.latest };
      before = segment;
    }
  }

  /** The furthest point of a run that did not end, if it was written recently enough to resume from. */
  interrupted(): ResumePoint | undefined {
    const point = this.#furthest();
    if (!point || point.segment.ended) return undefined;
    this.#runId = point.segment.runId;
    const ageMs = Math.abs(this.#context.clock.now() - point.segment.writtenAtMs);
    return ageMs < LIMITS.resumeSecs * 1000 ? point : undefined;
  }

  /** Returns the run's id. A new run gets a new one, and a resumed run keeps what it had. */
  begin(world: World): string | undefined {
    const state = saveWorld(world);
    const runId = world.tick === 0 ? this.#context.clock.now().toString(36) : this.#runId;
    this.#runId = runId;
    this.#ticks.clear();
    this.#writing = undefined;
    this.#checkpoints?.restart();
    this.#open(state, hashText(state), runId).opening = state;
    return runId;
  }

  noteInputs(world: World, inputs: TickInputs): void {
    this.#ticks.noteInputs(world, inputs);
    this.#checkpoints?.noteInputs(world, inputs);
  }

  /** The rows to write with what this tick has changed in the stored world, in a game that needs any. */
  checkpoint(world: World): Record<string, unknown> | undefined {
    return this.#checkpoints?.rows(world, this.#segment as Segment);
  }

  noteOutcome(world: World): void {
    const digest = digestWorld(world);
    this.#ticks.noteDigest(digest);
    this.#checkpoints?.noteDigest(digest);
    if (this.#ticks.count === TICK_HZ) {
      const finishSnapshot = captureWorld(world);
      [this.#earlierTicks, this.#ticks] = [this.#ticks, this.#earlierTicks];
      this.#ticks.clear();
      this.#writing = this.#writeSecond(finishSnapshot);
      if (world.byId.size + world.projectiles.count <= MOST_WRITTEN_AT_ONCE) this.#finishWriting();
    } else if (this.#writing?.next().done) this.#writing = undefined;
  }

  /** Writes the ticks since the last whole second, a failed one included, so that a replay repeats it. */
  close(ended: boolean, error?: unknown): void {
    this.#finishWriting();
    const hasFailed = this.#ticks.last?.digest === undefined;
    this.#write(this.#ticks.pieces(hasFailed ? { error: String(error) } : {}), { ended });
    this.#ticks.clear();
  }

  clear(): void {
    this.#ring.clear();
    this.#segment = undefined;
    this.#writing = undefined;
    if (this.#checkpoints) this.#checkpoints.newest = undefined;
  }

  /** In a horde each part takes about as long as a tick, so all of them at once would hold up the next frame. */
  *#writeSecond(finishSnapshot: () => string): Generator<void> {
    const latest = finishSnapshot();
    yield;
    const latestHash = hashText(latest);
    yield;
    this.#write(this.#earlierTicks.pieces({ hash: latestHash }), { latest, latestHash });
    if (++this.#seconds === SEGMENT_SECS) this.#open(latest, latestHash, this.#runId);
  }

  #finishWriting(): void {
    while (this.#writing?.next().done === false);
    this.#writing = undefined;
  }

  #furthest(): ResumePoint | undefined {
    const segment = this.#segment;
    const checkpoint = this.#checkpoints?.read();
    // It may have been ahead of the segment, which then lacks what the stored world has.
    if (checkpoint === "damaged") return undefined;
    if (segment) return checkpoint && isAhead(checkpoint, segment) ? checkpoint : { segment, ticksAfter: [] };
    // If the newest segment cannot be read, a checkpoint from before it may be of a run that has ended.
    return checkpoint && checkpoint.segment.number >= (this.#ring.newest?.number ?? 0)
      ? checkpoint
      : undefined;
  }

  #open(state: string, hash: string, runId: string | undefined): Segment {
    this.#seconds = 0;
    this.#segment = {
      // A checkpoint may have come from a segment that was never written.
      number: Math.max(this.#ring.newest?.number ?? -1, this.#checkpoints?.newest?.number ?? -1) + 1,
      writtenAtMs: this.#context.clock.now(),
      release: manifest.version,
      runId,
      snapshotVersion: SNAPSHOT_VERSION,
      dataHash: rulesHash(this.#context.rules),
      openingHash: hash,
      latestHash: hash,
      ended: false,
      opening: "",
      ticks: [],
      latest: state,
    };
    return this.#segment;
  }

  #write(added: readonly string[], change: Partial<Segment>): void {
    const open = this.#segment as Segment;
    const ticks = [...open.ticks, ...added];
    this.#segment = { ...open, ...change, ticks, writtenAtMs: this.#context.clock.now() };
    this.#ring.write(this.#segment);
  }
}
