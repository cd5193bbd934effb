import type { BodyView, Point } from "../../src/client/index.ts";

/** What animating a body needs, beyond the one view in hand. */
export interface Motion extends Point {
  /** From -1 to 1 through a step, and 0 at rest. */
  stride: number;
  /** How long it has been in its present state. */
  stateMs: number;
  /** It was hurt a moment ago. */
  flashing: boolean;
  /** Where it has just been, newest first. */
  wake: (Point & { atMs: number })[];
}

interface Memory extends Motion {
  area: string;
  state: string;
  seenAtMs: number;
  hurtAtMs: number;
  walked: number;
  pace: number;
}

const FLASH_MS = 110;
const WAKE_MS = 140;
const FORGET_MS = 5000;

/** Remembers each body from frame to frame. */
export class Motions {
  readonly #bodies = new Map<string, Memory>();

  /** Call once a frame for each body that is drawn. The pose of one that is `held` does not advance. */
  follow({ id, x, y, area }: BodyView, state: string, nowMs: number, held = false): Motion {
    const known = this.#bodies.get(id);
    const fresh = {
      x,
      y,
      area,
      state,
      seenAtMs: nowMs,
      // Not 0: a scenario starts at time 0, and every body would flash as if it had just been hurt.
      hurtAtMs: Number.NEGATIVE_INFINITY,
      walked: 0,
      pace: 0,
      stateMs: 0,
      wake: [],
    };
    const last = known?.area === area && nowMs >= known.seenAtMs ? known : fresh;
    const elapsedMs = held ? 0 : nowMs - last.seenAtMs;
    const step = held ? 0 : Math.hypot(x - last.x, y - last.y);
    const pace = last.pace + ((step > 0 ? 1 : 0) - last.pace) * Math.min(1, elapsedMs / 80);
    const walked = last.walked + step;
    const next = {
      ...fresh,
      hurtAtMs: last.hurtAtMs,
      walked,
      pace,
      stride: Math.sin(walked * 4.5) * pace,
      stateMs: state === last.state ? last.stateMs + elapsedMs : 0,
      flashing: nowMs - last.hurtAtMs < FLASH_MS,
      wake: [{ x, y, atMs: nowMs }, ...last.wake.filter(({ atMs }) => nowMs - atMs < WAKE_MS)],
    };
    this.#bodies.set(id, next);
    return next;
  }

  hurt(id: string, nowMs: number): void {
    const body = this.#bodies.get(id);
    if (body) body.hurtAtMs = nowMs;
  }

  forgetUnseen(nowMs: number): void {
    for (const [id, { seenAtMs }] of this.#bodies) if (nowMs - seenAtMs > FORGET_MS) this.#bodies.delete(id);
  }
}
