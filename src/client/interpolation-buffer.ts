import type { BodyView } from "../protocol/view.ts";
import { distance, type Point } from "../sim/math/vector.ts";

interface Sample extends Point {
  tick: number;
}

/** A body that moves further than this between samples has teleported, and is not interpolated. */
const JUMP = 4;
const KEPT_SAMPLES = 32;

/**
 * Entity interpolation. It keeps the recent positions of one kind of body, to draw each between two that the
 * host gave.
 */
export class InterpolationBuffer {
  readonly #strideTicks: number;
  #histories = new Map<string, { area: string; samples: Sample[] }>();

  /** `strideTicks` is how often a moving body of this kind changes position on the host. */
  constructor(strideTicks: number) {
    this.#strideTicks = strideTicks;
  }

  record(tick: number, bodies: readonly BodyView[]): void {
    const known = this.#histories;
    this.#histories = new Map();
    for (const { id, x, y, area } of bodies) {
      const history = known.get(id);
      const last = history?.samples[history.samples.length - 1];
      if (!history || !last || history.area !== area || distance(last, { x, y }) > JUMP) {
        this.#histories.set(id, { area, samples: [{ tick, x, y }] });
        continue;
      }
      this.#histories.set(id, history);
      if (last.x === x && last.y === y) continue;
      // The body was standing still and has just set off. Repeat its old position one stride ago, or the step
      // would be spread over all the time that it stood.
      if (tick - last.tick > 2 * this.#strideTicks + 1)
        history.samples.push({ ...last, tick: tick - this.#strideTicks });
      history.samples.push({ tick, x, y });
      history.samples.splice(0, history.samples.length - KEPT_SAMPLES);
    }
  }

  /**
   * The body as it was a little in the past. The delay is long enough that the next sample has nearly always
   * arrived.
   */
  interpolate<Body extends BodyView>(body: Body, seenTick: number, jitterTicks: number): Body {
    const tick = seenTick - this.#strideTicks - 1.5 - 2 * jitterTicks;
    const samples = this.#histories.get(body.id)?.samples ?? [];
    const next = samples.findIndex((sample) => sample.tick > tick);
    const to = samples[next];
    if (!to) return body;
    const from = samples[next - 1] ?? to;
    return { ...body, ...lerp(from, to, from === to ? 0 : (tick - from.tick) / (to.tick - from.tick)) };
  }
}

export function lerp(from: Point, to: Point, share: number): Point {
  return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
}
