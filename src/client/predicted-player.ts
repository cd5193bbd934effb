// Client-side prediction of one player: it moves the body and runs the phase machine a round trip ahead of the
// host, from the host's own files. It has no clock and no socket, so scenarios and bots run it too.

import { STEPS_PER_UNIT, toSteps } from "../protocol/values.ts";
import type { GameEvent } from "../protocol/view.ts";
import { stepPlayerPhases } from "../sim/combat/phases.ts";
import { abilityOf, isDashing, isFallen, isFallenState } from "../sim/core/caster.ts";
import { DASH, SWING } from "../sim/core/definitions/class.ts";
import { moveOutOfWalls } from "../sim/map/footing.ts";
import { isInWall, sweep } from "../sim/map/mover.ts";
import { LONG_AGO, TICK_HZ, TICK_SECS, ticksFromMs } from "../sim/math/time.ts";
import { copyPoint, normalise, point } from "../sim/math/vector.ts";
import type { ClientView } from "./client-view.ts";
import { advanceCast, loose, pressCast, reconcileCasts } from "./predicted-casts.ts";
import {
  type CastPress,
  type Controls,
  displace,
  type PredictedPlayer,
  type Send,
} from "./predicted-state.ts";
import { allyToRevive } from "./targeting.ts";

/** The fewest whole ticks between reports that stay within the host's 20 moves a second. */
export const REPORT_EVERY_TICKS = 3;
/** A revive that has not shown up in the view after this long was refused or cancelled, and is asked again. */
const REVIVE_RETRY_TICKS = TICK_HZ / 2;

const step = point();

export function noControls(): Controls {
  return { move: point(), aim: point(), strike: false, dash: false, revive: false };
}

/** Make one for each connection. */
export function newPredictedPlayer(
  clientView: ClientView,
  reportEveryTicks = REPORT_EVERY_TICKS,
): PredictedPlayer {
  const { x, y, epoch } = clientView.me;
  const predicted: PredictedPlayer = {
    x,
    y,
    radius: clientView.rules.content.movement.radius,
    phase: isFallenState(clientView.me) ? clientView.me.state : "idle",
    phaseStartedTick: 0,
    phaseEndsTick: 0,
    ability: null,
    dueTick: 0,
    freeTick: 0,
    readyTicks: [],
    energy: clientView.me.energy,
    tick: 0,
    epoch,
    facing: point(1, 0),
    swing: 0,
    serial: 0,
    paceTick: 0,
    landing: null,
    pending: [],
    volleys: [],
    displacement: { x: 0, y: 0, ticksLeft: 0 },
    reported: { x, y, tick: LONG_AGO },
    reportEveryTicks,
    interacting: null,
    reviving: null,
  };
  reconcileCasts(predicted, clientView, [], 0);
  return predicted;
}

/** Takes the host's word, from each new view and its events, on the few things that the host decides. */
export function reconcile(
  predicted: PredictedPlayer,
  clientView: ClientView,
  events: readonly GameEvent[],
): void {
  const { me, layout, rules } = clientView;
  reconcileCasts(predicted, clientView, events, ticksFromMs(rules.content.movement.moveBankMs));
  if (isFallenState(me) ? me.state !== predicted.phase : isFallen(predicted)) {
    predicted.phase = isFallenState(me) ? me.state : "idle";
    predicted.freeTick = predicted.tick;
    predicted.landing = null;
    predicted.displacement.ticksLeft = 0;
  }
  if (me.epoch !== predicted.epoch) {
    predicted.epoch = me.epoch;
    copyPoint(predicted, me);
    copyPoint(predicted.reported, me);
    predicted.displacement.ticksLeft = 0;
  }
  // A door has shut on the body. The host has moved it out in the same way, and goes on taking its reports.
  // The host judges by the rounded position, which may be in the door where the exact one is just clear.
  const rounded = { x: roundedAsSent(predicted.x), y: roundedAsSent(predicted.y), radius: predicted.radius };
  if (isInWall(layout.terrain, predicted) || isInWall(layout.terrain, rounded))
    moveOutOfWalls(layout.terrain, predicted);
  for (const event of events) {
    // A dash or a lunge that is already under way excuses the knockback, here and on the host.
    if (event.event === "shoved" && event.player === me.id && !isTravelling(predicted)) {
      displace(predicted, event, event.ticks);
    }
  }
}

/** Runs one tick of prediction. */
export function stepPredictedPlayer(
  predicted: PredictedPlayer,
  clientView: ClientView,
  controls: Controls,
  send: Send,
): void {
  predicted.tick++;
  stepPlayerPhases(predicted, predicted.tick);
  moveBody(predicted, clientView, controls);
  if (report(predicted, send) && predicted.interacting !== null) {
    send({ type: "interact", object: predicted.interacting });
    predicted.interacting = null;
  }
  advanceCast(predicted, clientView, send);
  if (controls.dash) pressCast(predicted, clientView, dashPress(controls), send);
  if (controls.loose) loose(predicted, clientView, controls, send);
  if (controls.cast) pressCast(predicted, clientView, controls.cast, send);
  if (controls.strike) pressCast(predicted, clientView, { ability: SWING, aim: controls.aim }, send);
  holdRevive(predicted, clientView, controls.revive, send);
}

/** A dash goes the way that the player is walking, or along their aim if they stand still. */
export function dashPress({ move, aim }: Pick<Controls, "move" | "aim">): CastPress {
  return { ability: DASH, aim: move.x !== 0 || move.y !== 0 ? move : aim };
}

function isTravelling(predicted: PredictedPlayer): boolean {
  return predicted.phase === "active" && abilityOf(predicted).travel > 0;
}

function moveBody(predicted: PredictedPlayer, { rules, layout, me }: ClientView, { move }: Controls): void {
  const { downedCrawlSpeed } = rules.content.movement;
  if (predicted.displacement.ticksLeft > 0) {
    predicted.displacement.ticksLeft--;
    sweep(layout.terrain, predicted, predicted.displacement);
  } else if (predicted.phase !== "dead" && !me.hold && (move.x !== 0 || move.y !== 0)) {
    const effort = Math.min(1, Math.sqrt(move.x * move.x + move.y * move.y));
    const stride = (predicted.phase === "downed" ? downedCrawlSpeed : me.moveSpeed) * TICK_SECS * effort;
    normalise(step, [move.x, move.y]);
    if (predicted.phase === "idle" || predicted.phase === "downed") copyPoint(predicted.facing, step);
    step.x *= stride;
    step.y *= stride;
    sweep(layout.terrain, predicted, step);
  }
}

function roundedAsSent(units: number): number {
  return toSteps(units) / STEPS_PER_UNIT;
}

/** True if the host has now been told where the body is. */
function report(predicted: PredictedPlayer, send: Send): boolean {
  const { reported } = predicted;
  const x = roundedAsSent(predicted.x);
  const y = roundedAsSent(predicted.y);
  if (x === reported.x && y === reported.y) return true;
  if (predicted.tick - reported.tick < predicted.reportEveryTicks) return false;
  Object.assign(reported, { x, y, tick: predicted.tick });
  send({ type: "move", x, y, epoch: predicted.epoch });
  return true;
}

function holdRevive(predicted: PredictedPlayer, clientView: ClientView, held: boolean, send: Send): void {
  if (!held) {
    if (predicted.reviving) send({ type: "release", target: predicted.reviving.target });
    predicted.reviving = null;
    return;
  }
  if (isFallen(predicted) || isDashing(predicted)) return;
  if (clientView.view.players.some((player) => player.reviver === clientView.me.id)) return;
  if (predicted.reviving && predicted.tick - predicted.reviving.askedTick < REVIVE_RETRY_TICKS) return;
  const ally = allyToRevive(clientView, predicted);
  if (!ally) return;
  predicted.reviving = { target: ally.id, askedTick: predicted.tick };
  send({ type: "revive", target: ally.id });
}
