import type { BodyView } from "../protocol/view.ts";
import { distance, type Point } from "../sim/math/vector.ts";

interface Sample extends Point {
  tick: number;
}

interface History {
  area: string;
  /** A ring, whose records are reused once it is full. */
  samples: Sample[];
  /** How many it has ever been given. */
  count: number;
  /** The last view that had the body. */
  recording: number;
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
  readonly #histories = new Map<string, History>();
  #recording = 0;

  /** `strideTicks` is how often a moving body of this kind changes position on the host. */
  constructor(strideTicks: number) {
    this.#strideTicks = strideTicks;
  }

  record(tick: number, bodies: readonly BodyView[]): void {
    const recording = ++this.#recording;
    for (const body of bodies) {
      let history = this.#histories.get(body.id);
      if (!history) {
        history = { area: body.area, samples: [], count: 0, recording };
        this.#histories.set(body.id, history);
      }
      history.recording = recording;
      this.#follow(history, body, tick);
    }
    if (this.#histories.size === bodies.length) return;
    for (const [id, history] of this.#histories)
      if (history.recording !== recording) this.#histories.delete(id);
  }

  /**
   * The body as it was a little in the past. The delay is long enough that the next sample has nearly always
   * arrived.
   */
  interpolate<Body extends BodyView>(body: Body, seenTick: number, jitterTicks: number): Body {
    const tick = seenTick - this.#strideTicks - 1.5 - 2 * jitterTicks;
    const history = this.#histories.get(body.id);
    let to = history && sampleBack(history, 0);
    if (!history || !to || to.tick <= tick) return body;
    let from = sampleBack(history, 1);
    for (let back = 2; from && from.tick > tick; back++) {
      to = from;
      from = sampleBack(history, back);
    }
    const { x, y } = from ? lerp(from, to, (tick - from.tick) / (to.tick - from.tick)) : to;
    return { ...body, x, y };
  }

  #follow(history: History, body: BodyView, tick: number): void {
    const last = sampleBack(history, 0);
    if (!last || history.area !== body.area || distance(last, body) > JUMP) {
      history.area = body.area;
      history.count = 0;
    } else if (last.x === body.x && last.y === body.y) {
      return;
    } else if (tick - last.tick > 2 * this.#strideTicks + 1) {
      // The body was standing still and has just set off. Repeat its old position one stride ago, or the step
      // would be spread over all the time that it stood.
      addSample(history, last, tick - this.#strideTicks);
    }
    addSample(history, body, tick);
  }
}

/** The newest for 0, the one before it for 1, and so on. */
function sampleBack({ samples, count }: History, back: number): Sample | undefined {
  return back < Math.min(count, KEPT_SAMPLES) ? samples[(count - 1 - back) % KEPT_SAMPLES] : undefined;
}

function addSample(history: History, { x, y }: Point, tick: number): void {
  const place = history.count++ % KEPT_SAMPLES;
  const sample = history.samples[place] ?? { tick, x, y };
  sample.tick = tick;
  sample.x = x;
  sample.y = y;
  history.samples[place] = sample;
}

export function lerp(from: Point, to: Point, share: number): Point {
  return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
}
