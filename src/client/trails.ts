import type { BodyView } from "../protocol/view.ts";
import { distance, type Point } from "../sim/math/vector.ts";

interface Sample extends Point {
  tick: number;
}

/** A body that is further than this from where it was has been placed there, and is not drawn on its way. */
const JUMP = 4;
const KEPT_SAMPLES = 32;

/** The recent positions of one kind of body, for drawing each between two that the host really gave. */
export class Trails {
  readonly #strideTicks: number;
  #trails = new Map<string, { dock: number | null; samples: Sample[] }>();

  /** `strideTicks` is how often a moving body of this kind changes position on the host. */
  constructor(strideTicks: number) {
    this.#strideTicks = strideTicks;
  }

  record(tick: number, bodies: readonly BodyView[]): void {
    const known = this.#trails;
    this.#trails = new Map();
    for (const { id, x, y, dock } of bodies) {
      const trail = known.get(id);
      const last = trail?.samples[trail.samples.length - 1];
      if (!trail || !last || trail.dock !== dock || distance(last, { x, y }) > JUMP) {
        this.#trails.set(id, { dock, samples: [{ tick, x, y }] });
        continue;
      }
      this.#trails.set(id, trail);
      if (last.x === x && last.y === y) continue;
      // A body that had stopped set off just now. It did not creep here all the while.
      if (tick - last.tick > 2 * this.#strideTicks + 1)
        trail.samples.push({ ...last, tick: tick - this.#strideTicks });
      trail.samples.push({ tick, x, y });
      trail.samples.splice(0, trail.samples.length - KEPT_SAMPLES);
    }
  }

  /** Drawing trails the newest frame by enough that the next position has nearly always arrived. */
  place<Body extends BodyView>(body: Body, seenTick: number, jitterTicks: number): Body {
    const tick = seenTick - this.#strideTicks - 1.5 - 2 * jitterTicks;
    const samples = this.#trails.get(body.id)?.samples ?? [];
    const next = samples.findIndex((sample) => sample.tick > tick);
    const to = samples[next];
    if (!to) return body;
    const from = samples[next - 1] ?? to;
    return { ...body, ...between(from, to, from === to ? 0 : (tick - from.tick) / (to.tick - from.tick)) };
  }
}

export function between(from: Point, to: Point, share: number): Point {
  return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
}
