// The owner's side of a player: it moves the body and runs the verb machine a round trip ahead of the
// host, from the host's own files. It has no clock and no socket, so scenarios and bots run it too.

import type { ClientMessage } from "../protocol/client-messages.ts";
import { STEPS_PER_UNIT, toSteps } from "../protocol/values.ts";
import type { GameEvent } from "../protocol/view.ts";
import { advanceVerbs, isFallen, startDash, startSwing, type Verbs } from "../sim/combat/verbs.ts";
import { LONG_AGO, TICK_HZ, TICK_SECS } from "../sim/math/time.ts";
import { copyPoint, normalise, type Point, point } from "../sim/math/vector.ts";
import { type Body, sweep } from "../sim/movement/mover.ts";
import { allyToRevive, nodeToStrike } from "./referent.ts";
import type { Sight } from "./sight.ts";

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

export interface Owner extends Body, Verbs {
  /** The owner's own count of steps. It has nothing to do with the host's ticks. */
  tick: number;
  epoch: number;
  facing: Point;
  swing: number;
  /** A dash or a shove, which takes the place of walking while it lasts. */
  displacement: Point & { ticksLeft: number };
  reported: Point & { tick: number };
  reportEveryTicks: number;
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
export function newOwner(sight: Sight, reportEveryTicks = REPORT_EVERY_TICKS): Owner {
  const { x, y, epoch, state } = sight.me;
  return {
    x,
    y,
    radius: sight.rules.content.movement.radius,
    state: isFallen(sight.me) ? state : "idle",
    phaseEndsTick: 0,
    swingKind: "combat",
    swingStartTick: 0,
    freeTick: 0,
    dashReadyTick: 0,
    tick: 0,
    epoch,
    facing: point(1, 0),
    swing: 0,
    displacement: { x: 0, y: 0, ticksLeft: 0 },
    reported: { x, y, tick: LONG_AGO },
    reportEveryTicks,
    reviving: null,
  };
}

/** Takes the host's word, from each new view and its events, on the few things that the host decides. */
export function followHost(owner: Owner, { me }: Sight, events: readonly GameEvent[]): void {
  if (isFallen(me) ? me.state !== owner.state : isFallen(owner)) {
    owner.state = isFallen(me) ? me.state : "idle";
    owner.freeTick = owner.tick;
    owner.displacement.ticksLeft = 0;
  }
  if (me.epoch !== owner.epoch) {
    owner.epoch = me.epoch;
    copyPoint(owner, me);
    copyPoint(owner.reported, me);
    owner.displacement.ticksLeft = 0;
  }
  for (const event of events) {
    // A dash that is already under way excuses the shove, here and on the host.
    if (event.event === "shoved" && event.player === me.id && owner.state !== "dashing") {
      displace(owner, event, event.ticks);
    }
  }
}

/** Runs one tick of the owner's side. */
export function stepOwner(owner: Owner, sight: Sight, controls: Controls, send: Send): void {
  owner.tick++;
  advanceVerbs(owner, owner.tick, sight.rules.verbs);
  moveBody(owner, sight, controls);
  report(owner, send);
  if (controls.dash) dash(owner, sight, controls, send);
  if (controls.strike) strike(owner, sight, controls, send);
  holdRevive(owner, sight, controls.revive, send);
}

function moveBody(owner: Owner, { rules, layout, me }: Sight, { move }: Controls): void {
  const { moveSpeed, downedCrawlSpeed } = rules.content.movement;
  if (owner.displacement.ticksLeft > 0) {
    owner.displacement.ticksLeft--;
    sweep(layout.terrain, owner, owner.displacement);
  } else if (owner.state !== "dead" && !me.hold && (move.x !== 0 || move.y !== 0)) {
    const effort = Math.min(1, Math.sqrt(move.x * move.x + move.y * move.y));
    const stride = (owner.state === "downed" ? downedCrawlSpeed : moveSpeed) * TICK_SECS * effort;
    normalise(step, [move.x, move.y]);
    if (owner.state === "idle" || owner.state === "downed") copyPoint(owner.facing, step);
    step.x *= stride;
    step.y *= stride;
    sweep(layout.terrain, owner, step);
  }
}

function report(owner: Owner, send: Send): void {
  const { reported } = owner;
  const x = toSteps(owner.x) / STEPS_PER_UNIT;
  const y = toSteps(owner.y) / STEPS_PER_UNIT;
  if (owner.tick - reported.tick < owner.reportEveryTicks || (x === reported.x && y === reported.y)) return;
  Object.assign(reported, { x, y, tick: owner.tick });
  send({ type: "move", x, y, epoch: owner.epoch });
}

export function dash(owner: Owner, { rules, me }: Sight, { move, aim }: Controls, send: Send): void {
  const cancelsSwing = owner.state === "windup";
  if (me.hold || !startDash(owner, owner.tick, rules.verbs, 0)) return;
  const { facing } = owner;
  normalise(facing, move.x !== 0 || move.y !== 0 ? [move.x, move.y] : [aim.x, aim.y]);
  const { dashDistance } = rules.content.movement;
  displace(owner, point(facing.x * dashDistance, facing.y * dashDistance), rules.verbs.dash);
  // By the time that the dash arrives, the host's swing may be past its windup. The revoke still stops it.
  if (cancelsSwing) send({ type: "revoke", swing: owner.swing });
  send({ type: "dash", aim: [facing.x, facing.y] });
}

export function strike(owner: Owner, sight: Sight, controls: Controls, send: Send): void {
  if (owner.state !== "idle" || sight.me.hold === "stunned") return;
  const aim = { ...owner.facing };
  normalise(aim, [controls.aim.x, controls.aim.y]);
  const node = nodeToStrike(sight, owner, aim);
  if (!startSwing(owner, owner.tick, sight.rules.verbs, node ? "harvest" : "combat", 0)) return;
  copyPoint(owner.facing, aim);
  send({ type: "strike", swing: ++owner.swing, aim: [aim.x, aim.y], node: node?.id });
}

function holdRevive(owner: Owner, sight: Sight, held: boolean, send: Send): void {
  if (!held) {
    if (owner.reviving) send({ type: "release", target: owner.reviving.target });
    owner.reviving = null;
    return;
  }
  if (isFallen(owner) || owner.state === "dashing") return;
  if (sight.view.players.some((player) => player.reviver === sight.me.id)) return;
  if (owner.reviving && owner.tick - owner.reviving.askedTick < REVIVE_RETRY_TICKS) return;
  const ally = allyToRevive(sight, owner);
  if (!ally) return;
  owner.reviving = { target: ally.id, askedTick: owner.tick };
  send({ type: "revive", target: ally.id });
}

function displace({ displacement }: Owner, by: Point, ticks: number): void {
  displacement.x = by.x / ticks;
  displacement.y = by.y / ticks;
  displacement.ticksLeft = ticks;
}
