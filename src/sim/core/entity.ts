// A player, an enemy and a follower are one plain record. They differ in their team and in what controls them.

import type { Body } from "../map/mover.ts";
import { LONG_AGO } from "../math/time.ts";
import { type Point, point } from "../math/vector.ts";
import { type AiControl, newAiControl } from "./ai-control.ts";
import type { Area } from "./area.ts";
import type { Blackboard } from "./blackboard.ts";
import { type Caster, isFallen } from "./caster.ts";
import { type ClientControl, newClientControl } from "./client-control.ts";
import type { Ability } from "./definitions/ability.ts";
import type { Brain } from "./definitions/brain.ts";
import type { PlayerClass } from "./definitions/class.ts";
import type { EntityType } from "./definitions/index.ts";
import { type EntityId, NOBODY } from "./ids.ts";
import type { Kit } from "./inventory.ts";
import { newPool, type Pool } from "./pool.ts";

export interface Entity extends Body, Caster<Ability> {
  readonly id: EntityId;
  /** The number that its id was made from. It settles ties, and spreads brains' thinking over the ticks. */
  readonly index: number;
  /** teams.ts says who fights whom. */
  readonly team: string;
  /** Its team's place in `world.teams`. */
  teamIndex: number;
  readonly type: EntityType;

  // Its type's or its class's, unless a script has scaled or set them.
  maxHp: number;
  /** Shares, to which those of its effects are added. */
  power: number;
  armor: number;

  area: Area;
  facing: Point;
  /** Its row in the spatial hash. */
  slot: number;
  knockback: Knockback;

  // Combat alone writes these, and the caster's phase.
  hp: number;
  /** Replaced rather than changed, so that comparing two references tells whether it has changed. */
  effects: readonly ActiveEffect[];
  cast: Cast;
  stagger: Stagger;
  /** When it last took damage of any kind. */
  lastHurtTick: number;
  /** No hit reaches it up to this tick, because it is dashing. */
  evadesUntilTick: number;

  // These two last for one AI step.
  /** Where its brain wants it to go, in units a second. */
  velocity: Point;
  /** How many of the telegraphs that the density cap counts are aimed at it. */
  telegraphsFaced: number;

  // It has one of these two controllers.
  readonly client: ClientControl | null;
  readonly ai: AiControl | null;
  /** A tactical brain's memory. */
  blackboard: Blackboard | null;
}

export type Player = Entity & { readonly client: ClientControl };
export type Npc = Entity & { readonly ai: AiControl };
export type TacticalNpc = Npc & { blackboard: Blackboard };

export interface ActiveEffect {
  /** A key of `rules.effects`. */
  readonly id: string;
  readonly source: EntityId;
  /** Pulses count from here. */
  readonly startedTick: number;
  readonly endsTick: number;
}

export const NO_OBJECT = -1;

/** Where an ability is aimed, and how hard. */
export interface Aiming {
  /** The body that it is cast at. */
  target: EntityId;
  direction: Point;
  /** Where the ability ends up: the point that is thrown at, or the end of the caster's step or lunge. */
  to: Point;
  /** Multiplies its damage. It is more than 1 after a charge. */
  boost: number;
}

/** The ability under way. */
interface Cast extends Aiming {
  /** Where an NPC last saw its target. The aim follows this until it is locked. */
  seenAt: Point;
  /** Where a brain that leads its shots saw its target a little earlier, or how far a player's lunge has come. */
  from: Point;
  /** The object that it is cast at, by its index in the area. */
  object: number;
  locked: boolean;
  /** Lunges still to fire after this one. */
  chainLeft: number;
  chainTelegraph: boolean;
  chainLocked: boolean;
  chainTo: Point;
  /** Whom this lunge has hit already. */
  touched: Pool<EntityId>;
}

interface Stagger {
  /** As of `lastHitTick`. The decay since then is taken off at the next hit. */
  meter: number;
  lastHitTick: number;
  immuneUntilTick: number;
  /** The meter has fired, and the stagger waits for an attack that cannot be stopped. */
  queued: boolean;
}

interface Knockback {
  /** The strongest push of this tick so far. Its distance is 0 between ticks. */
  claimedBy: EntityId;
  claimDistance: number;
  claimDirection: Point;
  /** The slide that the host is playing. */
  step: Point;
  ticksLeft: number;
}

type Identity = Pick<Entity, "id" | "index" | "team" | "type" | "area">;

export function newPlayer(identity: Identity, at: Point, kit: Kit, playerClass: PlayerClass): Player {
  return newEntity(identity, at, newClientControl(kit, playerClass), null) as Player;
}

/** It stands at its post. */
export function newNpc(identity: Identity, post: Point): Npc {
  return newEntity(identity, post, null, newAiControl(post)) as Npc;
}

function newEntity(
  { id, index, team, type, area }: Identity,
  at: Point,
  client: Entity["client"],
  ai: Entity["ai"],
): Entity {
  const maxHp = client?.class.maxHp ?? type.hp;
  return {
    id,
    index,
    team,
    teamIndex: 0,
    type,
    maxHp,
    power: 0,
    armor: 0,
    area,
    x: at.x,
    y: at.y,
    radius: type.radius,
    facing: point(1, 0),
    slot: 0,
    knockback: { claimedBy: NOBODY, claimDistance: 0, claimDirection: point(), step: point(), ticksLeft: 0 },
    hp: maxHp,
    effects: [],
    phase: "idle",
    phaseStartedTick: 0,
    phaseEndsTick: 0,
    ability: null,
    dueTick: 0,
    freeTick: 0,
    readyTicks: type.abilities.map(() => 0),
    cast: {
      target: NOBODY,
      seenAt: point(at.x, at.y),
      from: point(),
      boost: 1,
      object: NO_OBJECT,
      locked: false,
      direction: point(1, 0),
      to: point(),
      chainLeft: 0,
      chainTelegraph: false,
      chainLocked: false,
      chainTo: point(),
      touched: newPool(),
    },
    stagger: { meter: 0, lastHitTick: LONG_AGO, immuneUntilTick: 0, queued: false },
    lastHurtTick: LONG_AGO,
    evadesUntilTick: 0,
    velocity: point(),
    telegraphsFaced: 0,
    client,
    ai,
    blackboard: null,
  };
}

export function isPlayer(entity: Entity): entity is Player {
  return entity.client !== null;
}

export function isNpc(entity: Entity): entity is Npc {
  return entity.ai !== null;
}

export function isTactical(entity: Entity): entity is TacticalNpc {
  return entity.blackboard !== null;
}

export function isFollower(npc: Npc): boolean {
  return npc.ai.master !== NOBODY;
}

/** It has a body in the world, and is on its feet: a target to its foes, and a living ally to the fallen. */
export function isStanding(entity: Entity): boolean {
  return !isFallen(entity) && entity.client?.presence !== "absent";
}

export function healthShare({ hp, maxHp }: Entity): number {
  return hp / maxHp;
}

/** The same share of another full health. The living stay alive. */
export function healthAfterChange(hp: number, maxHp: number, newMaxHp: number): number {
  return hp === 0 ? 0 : Math.max(1, Math.floor((hp * newMaxHp) / maxHp));
}

export function brainOf({ type, blackboard }: TacticalNpc): Brain {
  return type.brains[blackboard.bossPhase] as Brain;
}
