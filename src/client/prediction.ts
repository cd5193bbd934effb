import type { GameEvent, PlayerView } from "../protocol/view.ts";
import { TICK_MS } from "../sim/math/time.ts";
import { type Point, point } from "../sim/math/vector.ts";
import {
  type Controls,
  dash,
  followHost,
  newOwner,
  type Owner,
  type Send,
  stepOwner,
  strike,
} from "./owner.ts";
import type { Sight } from "./sight.ts";
import { between } from "./trails.ts";

/** A press waits this long for the machine to be free, so one that comes a shade early is not lost. */
const PRESS_TICKS = 6;
/** After a longer pause, such as a tab in the background, the body has simply stood still. */
const MOST_STEPS = 12;

/** Runs the owner's side in real time, for one connection. */
export class Prediction {
  readonly #owner: Owner;
  readonly #send: Send;
  #steppedAtMs: number;
  #previous: Point;
  /** Each has its own aim, since both may be pressed in one frame. */
  readonly #presses = { strike: { aim: point(), untilTick: 0 }, dash: { aim: point(), untilTick: 0 } };

  constructor(sight: Sight, send: Send, nowMs: number) {
    this.#owner = newOwner(sight);
    this.#send = send;
    this.#steppedAtMs = nowMs;
    this.#previous = point(sight.me.x, sight.me.y);
  }

  get dashReadyInMs(): number {
    return Math.max(0, this.#owner.dashReadyTick - this.#owner.tick) * TICK_MS;
  }

  follow(sight: Sight, events: readonly GameEvent[]): void {
    if (sight.me.epoch !== this.#owner.epoch) this.#previous = point(sight.me.x, sight.me.y);
    followHost(this.#owner, sight, events);
  }

  press(verb: "strike" | "dash", aim: Point): void {
    const { state, tick, freeTick } = this.#owner;
    // A swing past its windup cannot be cancelled, so a dash waits for its end, however long the swing is.
    const waitsForSwing = verb === "dash" && (state === "active" || state === "recovery");
    this.#presses[verb] = { aim, untilTick: (waitsForSwing ? freeTick : tick) + PRESS_TICKS };
  }

  /** Runs the steps that are due. */
  advance(sight: Sight, held: Controls, nowMs: number): void {
    const owner = this.#owner;
    const due = Math.floor((nowMs - this.#steppedAtMs) / TICK_MS);
    if (due <= 0) return;
    const { tick, swing, dashReadyTick } = owner;
    this.#steppedAtMs += due * TICK_MS;
    for (let left = Math.min(due, MOST_STEPS); left > 0; left--) {
      this.#previous = point(owner.x, owner.y);
      stepOwner(owner, sight, held, this.#send);
    }
    // A verb waits for the last step. Dated any earlier, the next one would reach the host too soon after it.
    const presses = this.#presses;
    if (tick < presses.dash.untilTick) dash(owner, sight, { ...held, aim: presses.dash.aim }, this.#send);
    if (tick < presses.strike.untilTick)
      strike(owner, sight, { ...held, aim: presses.strike.aim }, this.#send);
    if (owner.dashReadyTick !== dashReadyTick) presses.dash.untilTick = 0;
    if (owner.swing !== swing) presses.strike.untilTick = 0;
  }

  /** The host's row, with what the owner knows sooner. */
  predict(me: PlayerView, nowMs: number): PlayerView {
    const { facing, state } = this.#owner;
    const at = between(this.#previous, this.#owner, Math.min(1, (nowMs - this.#steppedAtMs) / TICK_MS));
    return { ...me, ...at, facing: Math.atan2(facing.y, facing.x), state };
  }
}
