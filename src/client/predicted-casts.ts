// A player's own casts, predicted with the host's phase machine, and kept in step with what the host says of them.

import type { ClientMessage } from "../protocol/client-messages.ts";
import type { GameEvent, PlayerView } from "../protocol/view.ts";
import { autoPeriodOf } from "../sim/combat/auto-casts.ts";
import { canPay, regainEnergy } from "../sim/combat/energy.ts";
import {
  beginPlayerCast,
  endCharge,
  isDue,
  mayFollow,
  stepPlayerPhases,
  takeBackCast,
} from "../sim/combat/phases.ts";
import { abilityOf, isCharging, isFallen, readyTickOf } from "../sim/core/caster.ts";
import type { Ability, AbilityOutline } from "../sim/core/definitions/ability.ts";
import {
  classNamed,
  findAbility,
  hasAbilities,
  isBuiltIn,
  loadoutOf,
  SWING,
} from "../sim/core/definitions/class.ts";
import type { Refusal } from "../sim/core/events.ts";
import { copyPoint, normalise, type Point, point } from "../sim/math/vector.ts";
import type { ClientView } from "./client-view.ts";
import { type Mark, markFor } from "./marks.ts";
import {
  type CastPress,
  displace,
  type LoosePress,
  type PredictedPlayer,
  type Send,
} from "./predicted-state.ts";
import { nodeToStrike } from "./targeting.ts";

/** Why a press comes to nothing. The host would say the same. */
export type CastRefusal = Extract<
  Refusal,
  "noSuchAbility" | "cannotAct" | "notReady" | "noEnergy" | "cannotAim"
>;

/** More than are ever on their way to the host and back. */
const KEPT_VOLLEYS = 32;
/** However quick an ability is, its messages are this far apart on average. With the moves, that is under 40 a second. */
const TICKS_PER_MESSAGE = 3;

export function loadoutIn({ rules, me }: Pick<ClientView, "rules" | "me">): readonly Ability[] {
  return loadoutOf(rules, classNamed(rules, me.class), me.granted);
}

export function ticksUntilReady(predicted: PredictedPlayer, ability: AbilityOutline): number {
  return Math.max(0, readyTickOf(predicted, ability) - predicted.tick);
}

/** Begins a cast and sends it. If it cannot, it returns why. */
export function pressCast(
  predicted: PredictedPlayer,
  clientView: ClientView,
  press: CastPress,
  send: Send,
): CastRefusal | undefined {
  const { rules, me } = clientView;
  const { tick } = predicted;
  const direction = directionOf(predicted, press.aim);
  const node = press.ability === SWING ? nodeToStrike(clientView, predicted, direction) : undefined;
  const ability = node ? rules.harvestSwing : findAbility(loadoutIn(clientView), press.ability);
  if (!ability || ability.auto) return "noSuchAbility";
  const moves = ability.shape === "dash" || ability.shape === "lunge";
  if (isFallen(predicted) || me.hold === "stunned" || (moves && me.hold)) return "cannotAct";
  const isFree =
    ability.shape === "dash" ? mayFollow(predicted, ability, tick, 0) : predicted.phase === "idle";
  const isPaced = isBuiltIn(ability) || tick >= predicted.paceTick;
  if (!isFree || !isPaced || !isDue(predicted, ability, tick, 0)) return "notReady";
  if (!canPay(predicted, ability)) return "noEnergy";
  const mark = markFor(clientView, predicted, ability, { ...press, aim: direction });
  if (!mark) return "cannotAim";

  // By the time that a dash arrives, the host's cast may be past its windup. The revoke still stops it.
  if (predicted.phase === "telegraph") send(revocationOf(predicted));
  const hold = press.hold === true && ability.chargeTicks > 0;
  beginPlayerCast(predicted, ability, tick, hold);
  predicted.energy -= ability.cost;
  const serial = number(predicted, clientView, ability, ability.cost);
  predicted.landing = { serial: predicted.serial, direction: mark.direction };
  copyPoint(predicted.facing, mark.direction);
  const { aim, ...marks } = fieldsOf(mark);
  if (!isBuiltIn(ability))
    send({ type: "cast", ability: ability.id, aim, ...marks, hold: hold || undefined, serial });
  else if (ability.shape === "dash") send({ type: "dash", aim, serial });
  else send({ type: "strike", swing: ++predicted.swing, aim, node: node?.id, serial });
  landIfDue(predicted, clientView);
  return undefined;
}

/** Ends a charge, aimed anew. If the new aim will not do, the old one stands. False if there is no charge. */
export function loose(
  predicted: PredictedPlayer,
  clientView: ClientView,
  press: LoosePress,
  send: Send,
): boolean {
  const { landing, tick } = predicted;
  const ability =
    isCharging(predicted, press.ability) && findAbility(loadoutIn(clientView), abilityOf(predicted).id);
  if (!ability || !landing) return false;
  const mark = markFor(clientView, predicted, ability, { ...press, aim: directionOf(predicted, press.aim) });
  const heldTicks = tick - predicted.phaseStartedTick;
  endCharge(predicted, tick, heldTicks);
  if (mark) landing.direction = mark.direction;
  copyPoint(predicted.facing, landing.direction);
  send({
    type: "loose",
    ...(mark && fieldsOf(mark)),
    heldTicks,
    serial: number(predicted, clientView, ability, 0),
  });
  landIfDue(predicted, clientView);
  return true;
}

/** Runs on each tick, once the phases have been stepped. */
export function advanceCast(predicted: PredictedPlayer, clientView: ClientView, send: Send): void {
  const { rules, me } = clientView;
  regainEnergy(predicted, classNamed(rules, me.class));
  if (isCharging(predicted) && me.hold === "stunned") {
    send(revocationOf(predicted));
    takeBackCast(predicted);
    predicted.landing = null;
  }
  landIfDue(predicted, clientView);
}

/**
 * The host's row is a round trip old, so an honest prediction is never behind it, and is ahead by less than the host's
 * `slack`. Each value is brought within those two bounds, and otherwise left alone. So it jumps only when the host has
 * refused a cast or a script has stepped in.
 */
export function reconcileCasts(
  predicted: PredictedPlayer,
  clientView: ClientView,
  events: readonly GameEvent[],
  slack: number,
): void {
  const { rules, view, me } = clientView;
  if (!hasAbilities(me.class, me.granted)) {
    // A script has taken their class away.
    if (predicted.ability && !isBuiltIn(predicted.ability)) followDroppedCast(predicted, me);
    Object.assign(predicted, { pending: [], energy: 0 });
    return;
  }
  predicted.pending = predicted.pending.filter(({ serial }) => serial > me.serial);
  const { pending, tick } = predicted;
  const follow = (own: number, hostTick: number, isJudged: boolean): number => {
    const latest = tick + Math.max(0, hostTick - view.tick);
    return Math.max(isJudged ? Math.min(own, latest) : own, latest - slack);
  };
  for (const ability of loadoutIn(clientView)) {
    if (!ability.auto) {
      const readyTick = me.cooldowns.find(([id]) => id === ability.id)?.[1] ?? 0;
      const isJudged = !pending.some((each) => each.ability === ability.id) && !isCharging(predicted);
      predicted.readyTicks[ability.index] = follow(readyTickOf(predicted, ability), readyTick, isJudged);
    } else if (
      events.some(
        (each) => each.event === "abilityCast" && each.player === me.id && each.ability === ability.id,
      )
    ) {
      predicted.readyTicks[ability.index] = tick + autoPeriodOf(ability);
      predicted.energy -= ability.cost;
    }
  }
  if (me.serial === predicted.serial) followDroppedCast(predicted, me);
  if (!isCharging(predicted))
    predicted.freeTick = follow(predicted.freeTick, me.freeTick, pending.length === 0);

  const { maxEnergy, energyPerTick } = classNamed(rules, me.class);
  const least = pending.reduce((left, { cost }) => left - cost, me.energy);
  // The row has whole points, so the host has up to one more.
  const most = Math.min(maxEnergy, least + 1 + energyPerTick * slack);
  predicted.energy = Math.max(least, Math.min(most, predicted.energy));
}

/** Call it when the host has judged every cast. If it has refused or stopped one that is yet to land, that ends here too. */
function followDroppedCast(predicted: PredictedPlayer, me: PlayerView): void {
  if (predicted.phase !== "telegraph" || me.state !== "idle") return;
  takeBackCast(predicted);
  predicted.landing = null;
}

/** The body sets off, or its projectiles do. */
function landIfDue(predicted: PredictedPlayer, { me }: ClientView): void {
  const { landing, tick } = predicted;
  if (!landing) return;
  if (!isBuiltIn(abilityOf(predicted))) stepPlayerPhases(predicted, tick);
  if (predicted.phase === "telegraph") return;
  const { serial, direction } = landing;
  const { id, shape, travel, activeTicks } = abilityOf(predicted);
  predicted.landing = null;
  if (shape === "dash" || (travel > 0 && !me.hold))
    displace(predicted, point(direction.x * travel, direction.y * travel), activeTicks);
  if (shape !== "projectile") return;
  const volley = { serial, ability: id, from: point(predicted.x, predicted.y), direction, tick };
  predicted.volleys = [...predicted.volleys, volley].slice(-KEPT_VOLLEYS);
}

/** Gives a command the next number, and returns that if the host is to be told it. */
function number(
  predicted: PredictedPlayer,
  { me }: ClientView,
  { id }: Ability,
  cost: number,
): number | undefined {
  const serial = ++predicted.serial;
  predicted.paceTick = Math.max(predicted.paceTick, predicted.tick) + TICKS_PER_MESSAGE;
  if (!hasAbilities(me.class, me.granted)) return undefined;
  predicted.pending.push({ serial, ability: id, cost });
  return serial;
}

function revocationOf(predicted: PredictedPlayer): ClientMessage {
  const isSwing = isBuiltIn(abilityOf(predicted));
  return isSwing
    ? { type: "revoke", swing: predicted.swing }
    : { type: "revoke", serial: predicted.landing?.serial };
}

function directionOf({ facing }: PredictedPlayer, aim: Point): Point {
  const direction = point(facing.x, facing.y);
  normalise(direction, [aim.x, aim.y]);
  return direction;
}

function fieldsOf({ direction, at, target }: Mark): {
  aim: [number, number];
  at?: [number, number];
  target?: string;
} {
  return { aim: [direction.x, direction.y], at: at && [at.x, at.y], target };
}
