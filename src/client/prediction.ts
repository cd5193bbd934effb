import type { GameEvent, PlayerView } from "../protocol/view.ts";
import { playerStateOf } from "../sim/core/caster.ts";
import { isInWall } from "../sim/map/mover.ts";
import { TICK_MS } from "../sim/math/time.ts";
import { type Point, point } from "../sim/math/vector.ts";
import type { ClientView } from "./client-view.ts";
import { lerp } from "./interpolation-buffer.ts";
import {
  type Controls,
  dash,
  newPredictedPlayer,
  type PredictedPlayer,
  reconcile,
  type Send,
  stepPredictedPlayer,
  strike,
  ticksToDash,
} from "./predicted-player.ts";

/** A press waits this long for the machine to be free, so one that comes a shade early is not lost. */
const PRESS_TICKS = 6;
/** After a longer pause, such as a tab in the background, the body has simply stood still. */
const MOST_STEPS = 12;

/** Runs the predicted player in real time, for one connection. */
export class Prediction {
  readonly #predicted: PredictedPlayer;
  readonly #rules: ClientView["rules"];
  readonly #send: Send;
  #steppedAtMs: number;
  #previous: Point;
  /** Each has its own aim, since both may be pressed in one frame. */
  readonly #presses = { strike: { aim: point(), untilTick: 0 }, dash: { aim: point(), untilTick: 0 } };

  constructor(clientView: ClientView, send: Send, nowMs: number) {
    this.#predicted = newPredictedPlayer(clientView);
    this.#rules = clientView.rules;
    this.#send = send;
    this.#steppedAtMs = nowMs;
    this.#previous = point(clientView.me.x, clientView.me.y);
  }

  get dashReadyInMs(): number {
    return ticksToDash(this.#predicted, this.#rules) * TICK_MS;
  }

  follow(clientView: ClientView, events: readonly GameEvent[]): void {
    if (clientView.me.epoch !== this.#predicted.epoch)
      this.#previous = point(clientView.me.x, clientView.me.y);
    const { x, y, radius } = this.#predicted;
    reconcile(this.#predicted, clientView, events);
    // Or the body would be drawn for one more step on its way out of a door that has shut on it.
    const isMoved = this.#predicted.x !== x || this.#predicted.y !== y;
    if (isMoved || isInWall(clientView.layout.terrain, { ...this.#previous, radius }))
      this.#previous = point(this.#predicted.x, this.#predicted.y);
  }

  press(ability: "strike" | "dash", aim: Point): void {
    const { tick, freeTick } = this.#predicted;
    const state = playerStateOf(this.#predicted);
    // A swing past its windup cannot be cancelled, so a dash waits for its end, however long the swing is.
    const waitsForSwing = ability === "dash" && (state === "active" || state === "recovery");
    this.#presses[ability] = { aim, untilTick: (waitsForSwing ? freeTick : tick) + PRESS_TICKS };
  }

  interact(object: string): void {
    this.#predicted.interacting = object;
  }

  /** Runs the steps that are due. */
  advance(clientView: ClientView, held: Controls, nowMs: number): void {
    const predicted = this.#predicted;
    const due = Math.floor((nowMs - this.#steppedAtMs) / TICK_MS);
    if (due <= 0) return;
    const { tick, swing, dashes } = predicted;
    this.#steppedAtMs += due * TICK_MS;
    for (let left = Math.min(due, MOST_STEPS); left > 0; left--) {
      this.#previous = point(predicted.x, predicted.y);
      stepPredictedPlayer(predicted, clientView, held, this.#send);
    }
    // A press waits for the last step. Dated any earlier, the next one would reach the host too soon after it.
    const presses = this.#presses;
    if (tick < presses.dash.untilTick)
      dash(predicted, clientView, { ...held, aim: presses.dash.aim }, this.#send);
    if (tick < presses.strike.untilTick)
      strike(predicted, clientView, { ...held, aim: presses.strike.aim }, this.#send);
    if (predicted.dashes !== dashes) presses.dash.untilTick = 0;
    if (predicted.swing !== swing) presses.strike.untilTick = 0;
  }

  /** The host's row, with what prediction knows sooner. */
  predict(me: PlayerView, nowMs: number): PlayerView {
    const { facing } = this.#predicted;
    const at = lerp(this.#previous, this.#predicted, Math.min(1, (nowMs - this.#steppedAtMs) / TICK_MS));
    return { ...me, ...at, facing: Math.atan2(facing.y, facing.x), state: playerStateOf(this.#predicted) };
  }
}
