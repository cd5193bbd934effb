// The journal may lose a second, and the stored world nothing, so a key could be spent with its door shut again.
// A tick that changes what is stored therefore writes a checkpoint of the run in the same transaction.
//
// A checkpoint is a snapshot, which resumes under any rules. A large run cannot afford one on every tick, so
// between snapshots it writes the inputs since the last, and a resume plays those again. Both are stored as segments.

import type { Rules } from "../content/rules.ts";
import type { TickInputs } from "../sim/commands.ts";
import { digestWorld } from "../sim/core/digest.ts";
import type { World } from "../sim/core/world.ts";
import { hashText } from "../sim/math/hash.ts";
import { saveWorld } from "../sim/snapshot.ts";
import type { Context } from "./context.ts";
import type { RecordedTick } from "./recorded-tick.ts";
import type { Segment } from "./segment.ts";
import { readRows, rowsOf } from "./segment-rows.ts";
import { TickLog } from "./tick-log.ts";

const SNAPSHOT = "checkpoint";
const INPUTS = "checkpoint-inputs";

/** What snapshots may cost on average. A run whose snapshot is no longer than this never needs its inputs. */
export const SNAPSHOT_CHARS_PER_TICK = 16 * 1024;

/** Where a run goes on from: the segment's `latest` state, and then these ticks. */
export interface ResumePoint {
  segment: Segment;
  ticksAfter: readonly RecordedTick[];
}

/** Without objects or scripts, nothing in a run depends on what is stored, so the two cannot part. */
export function needsCheckpoints({ game, areas, tide }: Rules): boolean {
  const grounds = [...areas, ...(tide?.lands.values() ?? [])];
  return game !== undefined || grounds.some((ground) => ground && ground.objects.length > 0);
}

export class Checkpoints {
  /** Of the segment that was open at the newest checkpoint. */
  newest: Pick<Segment, "number" | "writtenAtMs"> | undefined;
  readonly #context: Context;
  /** This run's last snapshot and the ticks since, for as long as it is too soon for another. */
  #base: { hash: string; ticksToWait: number } | undefined;
  readonly #ticksAfter = new TickLog();

  constructor(context: Context) {
    this.#context = context;
    const point = this.read();
    if (typeof point === "object") this.#note(point.segment);
  }

  read(): ResumePoint | "damaged" | undefined {
    const snapshot = readRows(this.#context, SNAPSHOT);
    if (typeof snapshot !== "object") return snapshot;
    const inputs = readRows(this.#context, INPUTS);
    if (inputs === "damaged") return inputs;
    // Inputs that follow an older snapshot are left in place, since deleting them would cost a row.
    if (inputs?.openingHash !== snapshot.latestHash) return { segment: snapshot, ticksAfter: [] };
    const { number, writtenAtMs } = inputs;
    return {
      segment: { ...snapshot, number, writtenAtMs },
      ticksAfter: JSON.parse(`[${inputs.ticks.join()}]`),
    };
  }

  /** Call when the run has changed by anything but a tick. */
  restart(): void {
    this.#base = undefined;
    this.#ticksAfter.clear();
  }

  noteInputs(world: World, inputs: TickInputs): void {
    if (!this.#base) return;
    if (this.#ticksAfter.count + 1 >= this.#base.ticksToWait) this.restart();
    else this.#ticksAfter.noteInputs(world, inputs);
  }

  noteDigest(digest: number): void {
    if (this.#ticksAfter.count > 0) this.#ticksAfter.noteDigest(digest);
  }

  /** The rows that hold the run as this tick has left it. If they cannot be written, the run must stop. */
  rows(world: World, open: Segment): Record<string, unknown> {
    const { store, clock } = this.#context;
    const header = { ...open, writtenAtMs: clock.now(), opening: "", ticks: [] };
    this.#note(header);
    if (this.#base) {
      const openingHash = this.#base.hash;
      const ticks = this.#ticksAfter.pieces({ digest: digestWorld(world) });
      const inputs = { ...header, openingHash, ticks, latest: "", latestHash: hashText("") };
      return rowsOf(INPUTS, inputs, store.rowBytes);
    }
    const latest = saveWorld(world);
    const hash = hashText(latest);
    this.#base = { hash, ticksToWait: latest.length / SNAPSHOT_CHARS_PER_TICK };
    return rowsOf(SNAPSHOT, { ...header, latest, latestHash: hash }, store.rowBytes);
  }

  #note({ number, writtenAtMs }: Segment): void {
    this.newest = { number, writtenAtMs };
  }
}

/** Whether a checkpoint is further into play than the last whole second of a segment. */
export function isAhead({ segment: checkpoint, ticksAfter }: ResumePoint, segment: Segment): boolean {
  if (checkpoint.number !== segment.number) return checkpoint.number > segment.number;
  return !segment.ended && tickOf(checkpoint) + ticksAfter.length > tickOf(segment);
}

function tickOf({ latest }: Segment): number {
  return JSON.parse(latest).tick;
}
