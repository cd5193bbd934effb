import { Encoder } from "@colyseus/schema";
import { newDeltaEncoder, nextFrame } from "../../src/protocol/delta-encoder.ts";
import { encodeFrame } from "../../src/protocol/frame.ts";
import { TICK_HZ } from "../../src/sim/math/time.ts";
import { type Figures, median, microsOf } from "../measure.ts";
import { copyWorld, State } from "../peers/colyseus-state.ts";
import { playerOf, recordFight } from "../work/fight.ts";

const TICKS = 3000;

/** A minute of fighting, with a patch for each tick. Our frames carry the events too, and its patches do not. */
function encodeFight(enemies: number): Figures {
  const fight = recordFight({ enemies, ticks: TICKS });
  const world = fight.start();
  const step = playerOf(fight, world);
  const deltaEncoder = newDeltaEncoder(world.rules);
  const state = new State();
  const encoder = new Encoder(state);
  const micros = { tick: [] as number[], ours: [] as number[], theirs: [] as number[] };
  let ours = 0;
  let theirs = 0;
  const encodeOurs = (): void => {
    const frame = nextFrame(deltaEncoder, world, false);
    if (frame) ours += encodeFrame(deltaEncoder.schema, frame).length;
  };
  const encodeTheirs = (): void => {
    copyWorld(state, world);
    theirs += encoder.encode().length;
    encoder.discardChanges();
  };
  for (let i = 0; i < TICKS; i++) {
    micros.tick.push(microsOf(step));
    micros.ours.push(microsOf(encodeOurs));
    micros.theirs.push(microsOf(encodeTheirs));
  }
  return {
    wireVsColyseus: ours / theirs,
    encodeVsColyseus: median(micros.ours) / median(micros.theirs),
    frameBytes: ours / TICKS,
    colyseusPatchBytes: theirs / TICKS,
    tickMicros15: median(micros.tick),
    encodeMicros: median(micros.ours),
    colyseusEncodeMicros: median(micros.theirs),
  };
}

export function wire(): Figures {
  const { frameBytes = 0 } = encodeFight(10);
  return { ...encodeFight(15), kilobytesPerSec10: (frameBytes * TICK_HZ) / 1000 };
}
