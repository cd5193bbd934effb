import { Encoder } from "@colyseus/schema";
import { newDeltaEncoder, nextFrame } from "../../src/protocol/delta-encoder.ts";
import { encodeFrame } from "../../src/protocol/frame.ts";
import type { World } from "../../src/sim/core/world.ts";
import { TICK_HZ } from "../../src/sim/math/time.ts";
import { type Figures, race } from "../measure.ts";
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
function stepsOf(fight: Fight, encoderFor: (world: World) => Encode): Encode {
  const world = fight.start();
  const step = playerOf(fight, world);
  const encode = encoderFor(world);
  return () => {
    step();
    return encode();
  };
}

function meanBytes(fight: Fight, encoderFor: (world: World) => Encode): number {
  const step = stepsOf(fight, encoderFor);
  return fight.inputs.reduce((sum) => sum + step(), 0) / fight.inputs.length;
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

/** What each encoder adds to the tick. */
function encodeMicros(enemies: number, ticks: number): { ours: number; theirs: number } {
  const fight = recordFight({ enemies, ticks });
  const micros = race(ticks, {
    bare: playerOf(fight),
    ours: stepsOf(fight, ours),
    theirs: stepsOf(fight, theirs),
  });
  return { ours: micros.ours - micros.bare, theirs: micros.theirs - micros.bare };
}

export function encoding(): Figures {
  const few = encodeMicros(15, 60_000);
  const many = encodeMicros(200, 6000);
  return {
    encodeVsColyseus: few.ours / few.theirs,
    encodeMicros: few.ours,
    colyseusEncodeMicros: few.theirs,
    encodeVsColyseus200: many.ours / many.theirs,
    encodeMicros200: many.ours,
    colyseusEncodeMicros200: many.theirs,
  };
}
