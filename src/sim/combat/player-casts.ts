// The host's side of a player's casts. Each is stamped with the tick on which its command runs.
//
// A client that predicts its casts numbers them with a `serial`. After a stall of the network they arrive in a bunch,
// so they have a longer slack, and each lands the one before it at once. That time is owed back like any other.

import { abilityOf, isCasting, isCharging, isDashing, isFallen } from "../core/caster.ts";
import type { Ability } from "../core/definitions/ability.ts";
import { findAbility, hasAbilities, isBuiltIn } from "../core/definitions/class.ts";
import { type Aiming, NO_OBJECT, type Player } from "../core/entity.ts";
import type { Refusal } from "../core/events.ts";
import { NOBODY } from "../core/ids.ts";
import { canAct, canMove, crowdControlOn } from "../core/status.ts";
import type { World } from "../core/world.ts";
import { circleCast } from "../map/mover.ts";
import { NEVER } from "../math/time.ts";
import { copyPoint, FRACTION, point, pointAlong } from "../math/vector.ts";
import { forgiveKnockback } from "../movement/knockback.ts";
import { payForTravel, surplusOf } from "../movement/move-budget.ts";
import { announceCast } from "./announce.ts";
import { deliver, followLunge } from "./delivery.ts";
import { canPay, regainEnergy } from "./energy.ts";
import {
  beginPlayerCast,
  cancelPlayerCast,
  chargeShare,
  endCharge,
  isDue,
  mayFollow,
  stepPlayerPhases,
  ticksToLand,
} from "./phases.ts";
import { type Aimed, keepAimInRange, takeAim } from "./player-aim.ts";
import { stopReviving } from "./revive.ts";

/** A client's command to cast. */
export interface Press extends Aimed {
  serial?: number;
  /** It begins a charge. */
  hold?: boolean;
  /** The object that it is cast at, by its index in the area. */
  object?: number;
}

/** A client's command to let go of a charge. */
export interface Release extends Aimed {
  serial?: number;
  /** If it is given, a charge of any other ability is held on. */
  ability?: string;
  /** By the client's own count. */
  heldTicks?: number;
}

const aiming: Aiming = { target: NOBODY, direction: point(), to: point(), boost: FRACTION };

/** Begins a cast. If it cannot, it changes nothing and returns why. */
export function cast(
  world: World,
  player: Player,
  ability: Ability | undefined,
  press: Press,
): Refusal | undefined {
  const { client } = player;
  const { tick } = world;
  const predicted = isPredicted(player, press);
  const slack = slackFor(world, predicted);
  client.serial = press.serial ?? client.serial;
  if (!ability || ability.auto) return "noSuchAbility";
  const moves = ability.shape === "dash" || ability.shape === "lunge";
  if (isFallen(player) || !(moves ? canMove : canAct)(world, player)) return "cannotAct";
  const hurries = predicted && client.landsTick <= tick + slack;
  if (!isDue(player, ability, tick, slack) || !(hurries || mayFollow(player, ability, tick, slack)))
    return "notReady";
  if (!canPay(client, ability, creditFor(player, slack, predicted))) return "noEnergy";
  if (!takeAim(aiming, world, player, ability, press, slack, predicted)) return "cannotAim";

  if (hurries) hurry(world, player);
  else takeBackTravel(world, player);
  const hold = press.hold === true && ability.chargeTicks > 0;
  const owedTicks = hurries ? Math.max(0, player.freeTick - tick) : 0;
  beginPlayerCast(player, ability, tick, hold);
  client.energy -= ability.cost;
  setAim(player, aiming);
  if (ability.shape === "dash") {
    // Its time comes on top of what is owed, or a client that stayed in debt would dash for nothing.
    player.freeTick = Math.max(player.freeTick, tick + owedTicks + ability.activeTicks);
    client.landsTick = 0;
    payForTravel(world, player, ability);
    setOff(world, player);
    return undefined;
  }
  client.castSerial = predicted ? client.serial : 0;
  client.landsTick = NEVER;
  player.cast.object = press.object ?? NO_OBJECT;
  if (!hold) beginTelegraph(world, player);
  return undefined;
}

/** As `cast`, for a swing. `id` is the client's number for it. One that is refused is not answered. */
export function strike(
  world: World,
  player: Player,
  ability: Ability | undefined,
  id: number,
  press: Press,
): void {
  if (id > player.client.strikeId && !cast(world, player, ability, press)) player.client.strikeId = id;
}

/** Ends a charge. A new aim that will not do leaves the old one. */
export function loose(world: World, player: Player, press: Release): Refusal | undefined {
  const predicted = isPredicted(player, press);
  const slack = slackFor(world, predicted);
  player.client.serial = press.serial ?? player.client.serial;
  if (press.ability !== undefined && !findAbility(player.client.loadout, press.ability))
    return "noSuchAbility";
  if (!isCharging(player, press.ability)) return undefined;
  const ability = abilityOf(player);
  const seen = world.tick - player.phaseStartedTick;
  const held = predicted ? Math.min(press.heldTicks ?? seen, seen + slack) : seen;
  if (takeAim(aiming, world, player, ability, press, slack, predicted)) setAim(player, aiming);
  else keepAimInRange(world, player, slack, predicted);
  player.cast.boost = 1 + ability.chargePower * chargeShare(ability, held);
  endCharge(player, world.tick, held);
  beginTelegraph(world, player);
  return undefined;
}

/** The client has cancelled a cast, which it names by either number. If that has landed, this changes nothing. */
export function revoke(
  world: World,
  player: Player,
  { swing, serial }: { swing?: number; serial?: number },
): void {
  const { client } = player;
  if (client.landsTick === 0 || (serial ? serial !== client.castSerial : swing !== client.strikeId)) return;
  takeBackTravel(world, player);
  cancelPlayerCast(player);
}

/** Runs on each tick, once the player's phases have been stepped. */
export function advancePlayerCast(world: World, player: Player): void {
  const { client } = player;
  regainEnergy(client, client.class);
  if (isLunging(player)) followLunge(world, player, 1);
  // Nobody is there to let go of it.
  if (isCharging(player) && (client.presence !== "present" || !canAct(world, player)))
    cancelPlayerCast(player);
}

/** Delivers the earliest of the casts that land in this tick. False if none is left. */
export function landNextCast(world: World): boolean {
  let first: Player | undefined;
  for (const player of world.players) {
    if (player.client.landsTick !== world.tick) continue;
    if (!first || player.client.strikeOrder < first.client.strikeOrder) first = player;
  }
  if (first) land(world, first);
  return first !== undefined;
}

/** Only a player with more than the swing and the dash has the longer slack, so that other games keep their rules. */
function isPredicted({ client }: Player, { serial }: Press): boolean {
  return serial !== undefined && hasAbilities(client.class.id, client.granted);
}

function slackFor({ rules: { ticks } }: World, predicted: boolean): number {
  return predicted ? Math.max(ticks.commandSlack, ticks.moveBank) : ticks.commandSlack;
}

/** What the slack would regain, and what automatic casts may have spent before the client could hear of it. */
function creditFor({ client }: Player, slack: number, predicted: boolean): number {
  let credit = client.class.energyPerTick * slack;
  if (predicted) for (const { auto, cost } of client.loadout) if (auto) credit += cost;
  return credit;
}

function setAim(player: Player, { target, direction, to, boost }: Aiming): void {
  const { cast: under, facing } = player;
  under.touched.count = 0;
  copyPoint(under.from, player);
  under.target = target;
  under.boost = boost;
  under.locked = true;
  copyPoint(under.to, to);
  copyPoint(under.direction, direction);
  copyPoint(facing, direction);
}

function beginTelegraph(world: World, player: Player): void {
  const { client } = player;
  const ability = abilityOf(player);
  client.landsTick = world.tick + ticksToLand(ability);
  client.strikeOrder = ++world.strikeCount;
  if (ability.travel > 0) payForTravel(world, player, ability);
  if (client.landsTick > world.tick) return;
  stepPlayerPhases(player, world.tick);
  land(world, player);
}

function land(world: World, player: Player): void {
  const { cast: under } = player;
  const ability = abilityOf(player);
  player.client.landsTick = 0;
  if (ability.evades || ability.travel > 0) setOff(world, player);
  if (ability.shape === "lunge") {
    copyPoint(under.from, player);
    // Their client holds a rooted body still, so the lunge must not hit what it would have passed.
    pointAlong(under.to, player, under.direction, crowdControlOn(world, player) ? 0 : ability.travel);
    circleCast(player.area.terrain, player, under.to);
  }
  if (!isBuiltIn(ability)) announceCast(world, player, ability, under);
  deliver(world, player, ability, under);
  if (ability.shape === "lunge") followLunge(world, player, 1);
}

/** The active phase of a cast that moves or protects its player begins. */
function setOff(world: World, player: Player): void {
  const { evades, activeTicks, travel } = abilityOf(player);
  if (evades) player.evadesUntilTick = Math.max(player.evadesUntilTick, world.tick + activeTicks);
  if (travel === 0 && !isDashing(player)) return;
  forgiveKnockback(player);
  stopReviving(world, player, "reviverDashed");
}

/** The client has long since finished the cast that is under way here. */
function hurry(world: World, player: Player): void {
  if (!isCasting(player)) return;
  const { shape, activeTicks } = abilityOf(player);
  const isToLand = player.client.landsTick !== 0;
  if (isToLand) land(world, player);
  if (shape === "lunge" && (isToLand || isLunging(player))) followLunge(world, player, activeTicks);
  player.phase = "idle";
}

/** A lunge that its own player has cancelled will not be walked. */
function takeBackTravel(world: World, player: Player): void {
  const { client } = player;
  if (client.landsTick !== 0 && client.landsTick !== NEVER)
    client.moveBudget -= surplusOf(world, player, abilityOf(player));
}

function isLunging(player: Player): boolean {
  return player.phase === "active" && player.client.landsTick === 0 && abilityOf(player).shape === "lunge";
}
