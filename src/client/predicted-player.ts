// Client-side prediction of one player: it moves the body and runs the phase machine a round trip ahead of the
// host, from the host's own files. It has no clock and no socket, so scenarios and bots run it too.

import type { SharedRules } from "../content/shared-rules.ts";
import type { ClientMessage } from "../protocol/client-messages.ts";
import { STEPS_PER_UNIT, toSteps } from "../protocol/values.ts";
import type { GameEvent } from "../protocol/view.ts";
import { stepPlayerPhases, tryCast } from "../sim/combat/phases.ts";
import { type Caster, isDashing, isFallen, isFallenState, readyTickOf } from "../sim/core/caster.ts";
import { moveOutOfWalls } from "../sim/map/footing.ts";
import { type Body, isInWall, sweep } from "../sim/map/mover.ts";
import { LONG_AGO, TICK_HZ, TICK_SECS } from "../sim/math/time.ts";
import { copyPoint, normalise, type Point, point } from "../sim/math/vector.ts";
import type { ClientView } from "./client-view.ts";
import { allyToRevive, nodeToStrike } from "./targeting.ts";

/** What a player is pressing. */
export interface Controls {
  /** Where to walk. A length of 1 or more is full speed. */
  move: Point;
  /** Where to strike. At zero, the way that the body faces. */
  aim: Point;
  strike: boolean;
  /** Dashes along `move`, or along `aim` when standing still. */
  dash: boolean;
  /** Held to revive the nearest downed ally. */
  revive: boolean;
}

export interface PredictedPlayer extends Body, Caster {
  /** The client's own count of steps. It has nothing to do with the host's ticks. */
  tick: number;
  epoch: number;
  facing: Point;
  /** How many strikes and dashes it has sent. The first count numbers its strikes. */
  swing: number;
  dashes: number;
  /** A dash or a knockback, which takes the place of walking while it lasts. */
  displacement: Point & { ticksLeft: number };
  reported: Point & { tick: number };
  reportEveryTicks: number;
  /** The object to interact with, as soon as the host knows where the body is. */
  interacting: string | null;
  reviving: { target: string; askedTick: number } | null;
}

export type Send = (message: ClientMessage) => void;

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
  return {
    x,
    y,
    radius: clientView.rules.content.movement.radius,
    phase: isFallenState(clientView.me) ? clientView.me.state : "idle",
    phaseStartedTick: 0,
    phaseEndsTick: 0,
    ability: null,
    dueTick: 0,
    freeTick: 0,
    readyTicks: [0, 0, 0],
    tick: 0,
    epoch,
    facing: point(1, 0),
    swing: 0,
    dashes: 0,
    displacement: { x: 0, y: 0, ticksLeft: 0 },
    reported: { x, y, tick: LONG_AGO },
    reportEveryTicks,
    interacting: null,
    reviving: null,
  };
}

/** Takes the host's word, from each new view and its events, on the few things that the host decides. */
export function reconcile(
  predicted: PredictedPlayer,
  { me, layout }: ClientView,
  events: readonly GameEvent[],
): void {
  if (isFallenState(me) ? me.state !== predicted.phase : isFallen(predicted)) {
    predicted.phase = isFallenState(me) ? me.state : "idle";
    predicted.freeTick = predicted.tick;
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
    // A dash that is already under way excuses the knockback, here and on the host.
    if (event.event === "shoved" && event.player === me.id && !isDashing(predicted)) {
      displace(predicted, event, event.ticks);
    }
  }
}

export function ticksToDash(predicted: PredictedPlayer, { dash }: SharedRules): number {
  return Math.max(0, readyTickOf(predicted, dash) - predicted.tick);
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
  if (controls.dash) dash(predicted, clientView, controls, send);
  if (controls.strike) strike(predicted, clientView, controls, send);
  holdRevive(predicted, clientView, controls.revive, send);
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

export function dash(
  predicted: PredictedPlayer,
  { rules, me }: ClientView,
  { move, aim }: Controls,
  send: Send,
): void {
  const cancelsSwing = predicted.phase === "telegraph";
  if (me.hold || !tryCast(predicted, rules.dash, predicted.tick, 0)) return;
  predicted.dashes++;
  const { facing } = predicted;
  normalise(facing, move.x !== 0 || move.y !== 0 ? [move.x, move.y] : [aim.x, aim.y]);
  const { travel, activeTicks } = rules.dash;
  displace(predicted, point(facing.x * travel, facing.y * travel), activeTicks);
  // By the time that the dash arrives, the host's swing may be past its windup. The revoke still stops it.
  if (cancelsSwing) send({ type: "revoke", swing: predicted.swing });
  send({ type: "dash", aim: [facing.x, facing.y] });
}

export function strike(
  predicted: PredictedPlayer,
  clientView: ClientView,
  controls: Controls,
  send: Send,
): void {
  if (predicted.phase !== "idle" || clientView.me.hold === "stunned") return;
  const aim = { ...predicted.facing };
  normalise(aim, [controls.aim.x, controls.aim.y]);
  const node = nodeToStrike(clientView, predicted, aim);
  const { swing, harvestSwing } = clientView.rules;
  if (!tryCast(predicted, node ? harvestSwing : swing, predicted.tick, 0)) return;
  copyPoint(predicted.facing, aim);
  send({ type: "strike", swing: ++predicted.swing, aim: [aim.x, aim.y], node: node?.id });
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

function displace({ displacement }: PredictedPlayer, by: Point, ticks: number): void {
  displacement.x = by.x / ticks;
  displacement.y = by.y / ticks;
  displacement.ticksLeft = ticks;
}
