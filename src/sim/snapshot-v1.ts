// Reads the first version of the snapshot, which was the state of Tidehost 0.1.0 as plain JSON. The types here
// describe stored files, so they never change. Only what is made of them does.

import type { AiControl, AiMode } from "./core/ai-control.ts";
import { type Blackboard, type Decision, newBlackboard, type Route } from "./core/blackboard.ts";
import type { NpcPhase, PlayerState } from "./core/caster.ts";
import type { ClientControl, FollowerOrder, Stance } from "./core/client-control.ts";
import { classNamed } from "./core/definitions/class.ts";
import type { Definitions, EntityType } from "./core/definitions/index.ts";
import { addEntity } from "./core/entities.ts";
import { type ActiveEffect, type Entity, type Npc, newNpc, newPlayer, type Player } from "./core/entity.ts";
import { type EntityId, NOBODY } from "./core/ids.ts";
import type { Kit } from "./core/inventory.ts";
import type { Restored } from "./core/snapshot/save.ts";
import { entryAt } from "./core/snapshot/stream.ts";
import { abilityFor, npcTypeFor, saveType } from "./core/snapshot/type-table.ts";
import { emptyWorld, type World, type WorldRecord } from "./core/world.ts";
import { LONG_AGO } from "./math/time.ts";
import type { Point } from "./math/vector.ts";
import { type Bond, restoreBonds } from "./modules/pets/bond.ts";
import { areaAtDock, restoreTide, type TideStage } from "./modules/tide/lands.ts";
import type { Visit } from "./modules/tide/visit.ts";

/** What an enemy's `type` and `attack` are indexes into. A journal kept it beside its snapshots. */
export type FirstTypeTable = { id: string; hp: number; attacks: string[] }[];

interface FirstState {
  tick: number;
  nowMs: number;
  record: WorldRecord;
  stage: TideStage & { names?: Record<number, string> };
  players: FirstPlayer[];
  enemies: FirstNpc[];
  pets: FirstNpc[];
  lands: ((Visit & { nextEnemyIndex: number }) | null)[];
  nextTideEdgeMs: number;
  swingCount: number;
}

type Whole<Name extends string> = Record<Name, number>;

interface FirstBody extends Whole<"id" | "dock" | "x" | "y" | "radius" | "hp" | "phaseEndsTick"> {
  facing: Point;
  effects: ActiveEffect[];
}

interface FirstPlayer
  extends FirstBody,
    Whole<"bodyGoesTick" | "epoch" | "moveBudget" | "swingStartTick" | "freeTick" | "dashReadyTick">,
    Whole<"invulnerableUntilTick" | "bleedOutEndsTick" | "reviver" | "reviveEndsTick" | "heldSinceTick"> {
  name: string;
  presence: "present" | "lingering" | "absent";
  state: PlayerState;
  announcedState: PlayerState;
  swingKind: "combat" | "harvest";
  swing: Whole<"id" | "resolveTick" | "order" | "node"> & { aim: Point };
  shove: Whole<"distance" | "owed" | "dueTick"> & { direction: Point };
  kit: Kit;
  pet: Whole<"health" | "readyTick"> & {
    type: string | null;
    stance: Stance;
    order: FollowerOrder;
    waits?: { castTick: number; abilities: [string, number][] };
  };
}

interface FirstNpc
  extends FirstBody,
    Whole<"index" | "type" | "owner" | "summoner" | "phaseStartedTick" | "attack" | "target">,
    Whole<"meter" | "lastHitTick" | "lastHitBy" | "immuneUntilTick" | "answeredHitTick">,
    Whole<"patrolIndex" | "restUntilTick" | "closest" | "closestTick" | "spacing" | "cooldownEndsTick"> {
  phase: NpcPhase;
  blow: Whole<"target" | "chainLeft" | "touchedCount"> &
    Record<"locked" | "chainTelegraph" | "chainLocked", boolean> &
    Record<"direction" | "to" | "chainTo", Point> & { touched: number[] };
  staggerQueued: boolean;
  knockback: { step: Point; ticksLeft: number };
  dummy: boolean;
  mode: AiMode;
  look: Point;
  post: Point;
  patrol: Point[];
  mind: FirstMind | null;
}

/** Its other fields have the names that a blackboard's have. */
interface FirstMind extends Whole<"modeEndsTick" | "castTick" | "phase"> {
  move: Decision;
  phaseEntered: boolean;
  readyTicks: number[];
  route: Omit<Route, "isLong" | "search"> & { stalledTicks: number };
}

export function readFirstVersion(rules: Definitions, state: FirstState, table = tableOf(rules)): Restored {
  const world = emptyWorld(rules, state.record);
  const { pinnedLand, guards, names } = state.stage;
  world.tick = state.tick;
  world.nowMs = state.nowMs;
  world.strikeCount = state.swingCount;
  world.names = names;
  const lands = state.lands.filter((land) => land !== null);
  restoreTide(world, { pinnedLand, guards, nextEdgeMs: state.nextTideEdgeMs, lands });
  for (const { dock, nextEnemyIndex } of lands) areaAtDock(world, dock).numbering.nextIndex = nextEnemyIndex;

  for (const row of state.players) addEntity(world, readPlayer(world, row));
  restoreBonds(world, state.players.map(readBond));
  const savedTypes = new Map<EntityType, { hp: number }>();
  for (const row of [...state.enemies, ...state.pets]) {
    const saved = entryAt(table, row.type);
    const npc = readNpc(world, row, saved);
    npc.maxHp = saved.hp;
    savedTypes.set(npc.type, saved);
    addEntity(world, npc);
  }
  return { world, savedTypes, savedAreas: ["home"] };
}

function tableOf({ npcTypes }: Definitions): FirstTypeTable {
  return [...npcTypes.values()]
    .map(saveType)
    .map(({ id, hp, abilities }) => ({ id, hp, attacks: abilities }));
}

function readBody(entity: Entity, { radius, facing, hp, effects, phaseEndsTick }: FirstBody): void {
  Object.assign(entity, { radius, facing, hp, effects, phaseEndsTick });
}

function readPlayer(world: World, row: FirstPlayer): Player {
  const { rules } = world;
  const { id, state, swing, shove, invulnerableUntilTick } = row;
  const identity = {
    id,
    index: id / 2,
    team: "players",
    type: rules.player,
    area: areaAtDock(world, row.dock),
  } as const;
  const player = newPlayer(identity, row, row.kit, classNamed(rules, null));
  readBody(player, row);
  player.phase = state === "windup" ? "telegraph" : state === "dashing" ? "active" : state;
  const strike = (row.swingKind === "harvest" && rules.harvest?.swing) || rules.swing;
  player.ability = state === "dashing" ? rules.dash : strike;
  player.dueTick = row.swingStartTick;
  player.freeTick = row.freeTick;
  player.readyTicks[rules.dash.index] = row.dashReadyTick;
  player.cast.direction = swing.aim;
  player.cast.object = swing.node;
  // One field held three things: the end of a dash, that the host was awaiting the client, and the dash's budget.
  const awaited = row.presence === "lingering" && invulnerableUntilTick === row.bodyGoesTick;
  player.evadesUntilTick = awaited ? 0 : invulnerableUntilTick;
  const { name, bodyGoesTick, epoch, moveBudget, announcedState, bleedOutEndsTick, reviver, reviveEndsTick } =
    row;
  Object.assign(player.client, {
    ...{ name, bodyGoesTick, epoch, moveBudget, announcedState, bleedOutEndsTick, reviver, reviveEndsTick },
    presence: awaited ? "awaited" : row.presence,
    dashMovesDueTick: row.dashReadyTick > 0 ? player.evadesUntilTick + rules.ticks.moveBank : LONG_AGO,
    owedKnockback: {
      direction: shove.direction,
      distance: shove.distance,
      left: shove.owed,
      dueTick: shove.dueTick,
    },
    controlledSinceTick: row.heldSinceTick,
    strikeId: swing.id,
    landsTick: swing.resolveTick,
    strikeOrder: swing.order,
    stance: row.pet.stance,
    order: row.pet.order,
  } satisfies Partial<ClientControl>);
  return player;
}

function readBond({ id, pet: { type, health, readyTick, waits } }: FirstPlayer): [EntityId, Bond] {
  return [id, { type, health, readyTick, freeTick: waits?.castTick ?? 0, cooldowns: waits?.abilities ?? [] }];
}

function readNpc(world: World, row: FirstNpc, saved: FirstTypeTable[number]): Npc {
  const { id, index, mind, lastHitTick, immuneUntilTick } = row;
  const type = npcTypeFor(world.rules, saved.id);
  const team = row.owner === NOBODY ? "enemies" : "players";
  const npc = newNpc({ id, index, team, type, area: areaAtDock(world, row.dock) }, row);
  readBody(npc, row);
  npc.phase = row.phase;
  npc.phaseStartedTick = row.phaseStartedTick;
  npc.ability = row.attack < 0 ? null : abilityFor(type, { abilities: saved.attacks }, row.attack);
  npc.freeTick = mind?.castTick ?? row.cooldownEndsTick;
  const { touched, touchedCount, ...aim } = row.blow;
  Object.assign(npc.cast, aim, { seenAt: row.look, touched: { items: touched, count: touchedCount } });
  npc.lastHurtTick = lastHitTick;
  npc.stagger = { meter: row.meter, lastHitTick, immuneUntilTick, queued: row.staggerQueued };
  npc.knockback.step = row.knockback.step;
  npc.knockback.ticksLeft = row.knockback.ticksLeft;
  const { dummy, summoner, mode, target, post, patrol, patrolIndex, closest, spacing } = row;
  Object.assign(npc.ai, {
    ...{ dummy, summoner, mode, target, post, patrol, patrolIndex, closest, spacing },
    master: row.owner,
    restUntilTick: mind?.modeEndsTick ?? row.restUntilTick,
    stalledTicks: mind?.route.stalledTicks ?? world.tick - row.closestTick,
    provokedBy: mind || row.answeredHitTick === lastHitTick ? NOBODY : row.lastHitBy,
  } satisfies Partial<AiControl>);
  if (mind) {
    npc.readyTicks = mind.readyTicks;
    npc.blackboard = readMind(mind);
  }
  return npc;
}

function readMind(mind: FirstMind): Blackboard {
  const {
    modeEndsTick,
    move,
    phase,
    phaseEntered,
    castTick: _free,
    readyTicks: _ready,
    route,
    ...same
  } = mind;
  const { stalledTicks: _stalled, ...sameRoute } = route;
  return Object.assign(newBlackboard(), same, {
    route: { ...sameRoute, isLong: false, search: null },
    manoeuvreEndsTick: modeEndsTick,
    decision: move,
    bossPhase: phase,
    bossPhaseEntered: phaseEntered,
  } satisfies Partial<Blackboard>);
}
