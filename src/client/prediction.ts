import type { GameEvent, PlayerView, ProjectileView } from "../protocol/view.ts";
import { shownEnergy } from "../sim/combat/energy.ts";
import { isCasting, isCharging, playerStateOf } from "../sim/core/caster.ts";
import { DASH, isBuiltIn, SWING } from "../sim/core/definitions/class.ts";
import { isInWall } from "../sim/map/mover.ts";
import { TICK_MS } from "../sim/math/time.ts";
import { type Point, point } from "../sim/math/vector.ts";
import { type AbilityStatus, abilityStatuses, msUntilDash } from "./ability-status.ts";
import type { ClientView } from "./client-view.ts";
import { DrawnProjectiles } from "./drawn-projectiles.ts";
import { lerp } from "./interpolation-buffer.ts";
import { loose, pressCast } from "./predicted-casts.ts";
import { dashPress, newPredictedPlayer, reconcile, stepPredictedPlayer } from "./predicted-player.ts";
import type { CastPress, Controls, LoosePress, PredictedPlayer, Send } from "./predicted-state.ts";

/** A press waits this long for the machine to be free, so one that comes a shade early is not lost. */
const PRESS_TICKS = 6;
/** After a longer pause, such as a tab in the background, the body has simply stood still. */
const MOST_STEPS = 12;

interface Press extends CastPress {
  untilTick: number;
  /** The charge that it begins has been let go already. */
  loosed?: LoosePress;
}

/** Runs the predicted player in real time, for one connection. */
export class Prediction {
  readonly #predicted: PredictedPlayer;
  readonly #projectiles = new DrawnProjectiles();
  readonly #send: Send;
  #clientView: ClientView;
  #steppedAtMs: number;
  #previous: Point;
  /** By ability. Each has its own aim, since several may be pressed in one frame. */
  readonly #presses = new Map<string, Press>();
  #loosed: Press["loosed"];

  constructor(clientView: ClientView, send: Send, nowMs: number) {
    this.#predicted = newPredictedPlayer(clientView);
    this.#clientView = clientView;
    this.#send = send;
    this.#steppedAtMs = nowMs;
    this.#previous = point(clientView.me.x, clientView.me.y);
  }

  get dashReadyInMs(): number {
    return msUntilDash(this.#predicted, this.#clientView);
  }

  get abilities(): AbilityStatus[] {
    return abilityStatuses(this.#predicted, this.#clientView);
  }

  follow(clientView: ClientView, events: readonly GameEvent[]): void {
    this.#clientView = clientView;
    if (clientView.me.epoch !== this.#predicted.epoch)
      this.#previous = point(clientView.me.x, clientView.me.y);
    const { x, y, radius } = this.#predicted;
    reconcile(this.#predicted, clientView, events);
    this.#projectiles.follow(clientView, this.#predicted);
    // Or the body would be drawn for one more step on its way out of a door that has shut on it.
    const isMoved = this.#predicted.x !== x || this.#predicted.y !== y;
    if (isMoved || isInWall(clientView.layout.terrain, { ...this.#previous, radius }))
      this.#previous = point(this.#predicted.x, this.#predicted.y);
  }

  press(press: CastPress): void {
    const { tick, freeTick } = this.#predicted;
    const state = playerStateOf(this.#predicted);
    // A cast past its windup cannot be cancelled, so a dash waits for its end, however long the cast is.
    const waitsForCast = press.ability === DASH && (state === "active" || state === "recovery");
    this.#presses.set(press.ability, { ...press, untilTick: (waitsForCast ? freeTick : tick) + PRESS_TICKS });
  }

  /** A tap may be over before its charge has begun. */
  loose(aimed: LoosePress): void {
    if (isCharging(this.#predicted)) this.#loosed = aimed;
    for (const press of this.#presses.values()) if (press.hold) press.loosed = aimed;
  }

  interact(object: string): void {
    this.#predicted.interacting = object;
  }

  /** Runs the steps that are due. */
  advance(held: Controls, nowMs: number): void {
    const predicted = this.#predicted;
    const due = Math.floor((nowMs - this.#steppedAtMs) / TICK_MS);
    if (due <= 0) return;
    const { tick } = predicted;
    this.#steppedAtMs += due * TICK_MS;
    for (let left = Math.min(due, MOST_STEPS); left > 0; left--) {
      this.#previous = point(predicted.x, predicted.y);
      stepPredictedPlayer(predicted, this.#clientView, held, this.#send);
    }
    // A press waits for the last step. Dated any earlier, the next one would reach the host too soon after it.
    if (this.#loosed) this.#letGo(this.#loosed);
    if (this.#presses.size > 0) this.#tryPresses(held, tick);
  }

  /** The host's row, with what prediction knows sooner. */
  predict(me: PlayerView, nowMs: number): PlayerView {
    const predicted = this.#predicted;
    const { facing, ability } = predicted;
    return {
      ...me,
      ...lerp(this.#previous, predicted, this.#shareOfStep(nowMs)),
      facing: Math.atan2(facing.y, facing.x),
      state: playerStateOf(predicted),
      energy: shownEnergy(predicted),
      ability: ability && isCasting(predicted) && !isBuiltIn(ability) ? ability.id : null,
      charging: isCharging(predicted),
    };
  }

  projectiles(seenTick: number, actTick: number, nowMs: number): ProjectileView[] {
    const ownTick = this.#predicted.tick + this.#shareOfStep(nowMs);
    return this.#projectiles.draw(this.#clientView, this.#predicted, { seenTick, actTick, ownTick });
  }

  #shareOfStep(nowMs: number): number {
    return Math.min(1, (nowMs - this.#steppedAtMs) / TICK_MS);
  }

  /** The dash goes first, and the swing last, since a player may hold that down for a whole fight. */
  #tryPresses({ move }: Controls, tick: number): void {
    const rank = ({ ability }: Press): number => Number(ability === SWING) - Number(ability === DASH);
    for (const press of [...this.#presses.values()].sort((a, b) => rank(a) - rank(b))) {
      const aimed = press.ability === DASH ? { ...press, ...dashPress({ move, aim: press.aim }) } : press;
      const isLive = tick < press.untilTick;
      if (isLive && pressCast(this.#predicted, this.#clientView, aimed, this.#send)) continue;
      this.#presses.delete(press.ability);
      if (isLive && press.loosed) this.#letGo(press.loosed);
    }
  }

  #letGo(aimed: LoosePress): void {
    this.#loosed = undefined;
    loose(this.#predicted, this.#clientView, aimed, this.#send);
  }
}
