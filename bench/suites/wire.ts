import { Encoder } from "@colyseus/schema";
import { newDeltaEncoder, nextFrame } from "../../src/protocol/delta-encoder.ts";
import { encodeFrame } from "../../src/protocol/frame.ts";
import { mean } from "../../src/scenario/soak/intervals.ts";
import type { World } from "../../src/sim/core/world.ts";
import { TICK_HZ } from "../../src/sim/math/time.ts";
import { type Figures, median } from "../measure.ts";
import { copyWorld, State } from "../peers/colyseus-state.ts";
import { type Fight, playerOf, recordFight } from "../work/fight.ts";

/** Each call encodes what has changed in the world, and returns how many bytes that took. */
type Encode = () => number;

function ours(world: World): Encode {
  const encoder = newDeltaEncoder(world.rules);
  return () => {
    const frame = nextFrame(encoder, world, false);
    return frame ? encodeFrame(encoder.schema, frame).length : 0;
  };
}

function theirs(world: World): Encode {
  const state = new State();
  const encoder = new Encoder(state);
  return () => {
    copyWorld(state, world);
    const { length } = encoder.encode();
    encoder.discardChanges();
    return length;
  };
}

/** Each call plays a tick and encodes it. */
function stepsOf(
  fight: Fight,
  encoderFor: (world: World) => Encode,
): () => { bytes: number; micros: number } {
  const world = fight.start();
  const step = playerOf(fight, world);
  const encode = encoderFor(world);
  return () => {
    step();
    const startMs = performance.now();
    const bytes = encode();
    return { bytes, micros: (performance.now() - startMs) * 1000 };
  };
}

function meanBytes(fight: Fight, encoderFor: (world: World) => Encode): number {
  const step = stepsOf(fight, encoderFor);
  return mean(fight.inputs.map(() => step().bytes));
}

/** A minute of fighting, with a patch for each tick. Our frames carry the events too, and its patches do not. */
export function wire(): Figures {
  const fight = recordFight({ enemies: 15, ticks: 3000 });
  const frameBytes = meanBytes(fight, ours);
  const colyseusPatchBytes = meanBytes(fight, theirs);
  return {
    wireVsColyseus: frameBytes / colyseusPatchBytes,
    frameBytes,
    colyseusPatchBytes,
    kilobytesPerSec10: (meanBytes(recordFight({ enemies: 10, ticks: 3000 }), ours) * TICK_HZ) / 1000,
  };
}

/** The two take turns, a second of the fight at a time. The first third is a warm-up. */
function encodeMicros(enemies: number, secs: number): { ours: number; theirs: number } {
  const fight = recordFight({ enemies, ticks: secs * TICK_HZ });
  const steps = [stepsOf(fight, ours), stepsOf(fight, theirs)];
  const seconds = Array.from({ length: secs }, () =>
    steps.map((step) => mean(Array.from({ length: TICK_HZ }, () => step().micros))),
  ).slice(secs / 3);
  const medianOf = (side: number): number => median(seconds.map((second) => second[side] as number));
  return { ours: medianOf(0), theirs: medianOf(1) };
}

export function encoding(): Figures {
  const few = encodeMicros(15, 1200);
  const many = encodeMicros(200, 120);
  return {
    encodeVsColyseus: few.ours / few.theirs,
    encodeMicros: few.ours,
    colyseusEncodeMicros: few.theirs,
    encodeVsColyseus200: many.ours / many.theirs,
    encodeMicros200: many.ours,
    colyseusEncodeMicros200: many.theirs,
  };
}
