// Our view as Colyseus state, in its tightest types and at our precision: 1/64 u, and 1/256 of a turn.

import { type SchemaType, schema, t } from "@colyseus/schema";
import { toSteps } from "../../src/protocol/values.ts";
import {
  abilityOf,
  isCasting,
  NPC_PHASES,
  type NpcPhase,
  PLAYER_STATES,
  playerStateOf,
} from "../../src/sim/core/caster.ts";
import type { EntityType } from "../../src/sim/core/definitions/index.ts";
import type { Entity, Npc, Player } from "../../src/sim/core/entity.ts";
import type { World } from "../../src/sim/core/world.ts";
import { dockOf } from "../../src/sim/modules/tide/lands.ts";

const body = () => ({ id: t.uint16(), x: t.uint16(), y: t.uint16(), facing: t.uint8(), dock: t.int8() });

// A `number` takes one to five bytes, by its size.
export const PlayerRow = schema(
  { ...body(), state: t.uint8(), hp: t.number(), epoch: t.number(), name: t.string() },
  "PlayerRow",
);
export const EnemyRow = schema(
  {
    ...body(),
    kind: t.uint8(),
    phase: t.uint8(),
    phaseStartedTick: t.number(),
    phaseEndsTick: t.number(),
    attack: t.int8(),
    aimX: t.uint16(),
    aimY: t.uint16(),
    chainTelegraph: t.boolean(),
    chainX: t.uint16(),
    chainY: t.uint16(),
  },
  "EnemyRow",
);
export const State = schema(
  { tick: t.number(), players: t.array(PlayerRow), enemies: t.array(EnemyRow) },
  "State",
);
export type State = SchemaType<typeof State>;

/** Listed once for each world, so that the peer is not charged for it. */
const kindsOf = new WeakMap<World, EntityType[]>();

/** Colyseus notices which assignments change a value. Nobody leaves these fights, so rows are only added. */
export function copyWorld(state: State, world: World): void {
  state.tick = world.tick;
  world.players.forEach((player, index) => {
    if (index === state.players.length) state.players.push(new PlayerRow());
    copyPlayer(state.players[index] as SchemaType<typeof PlayerRow>, player);
  });
  const kinds = kindsIn(world);
  world.enemies.forEach((enemy, index) => {
    if (index === state.enemies.length) state.enemies.push(new EnemyRow());
    copyEnemy(state.enemies[index] as SchemaType<typeof EnemyRow>, enemy, kinds);
  });
}

export function kindsIn(world: World): EntityType[] {
  const kinds = kindsOf.get(world) ?? [...world.rules.npcTypes.values()];
  kindsOf.set(world, kinds);
  return kinds;
}

export function copyPlayer(row: SchemaType<typeof PlayerRow>, player: Player): void {
  copyBody(row, player);
  row.state = PLAYER_STATES.indexOf(playerStateOf(player));
  row.hp = player.hp;
  row.epoch = player.client.epoch;
  row.name = player.client.name;
}

export function copyEnemy(row: SchemaType<typeof EnemyRow>, enemy: Npc, kinds: EntityType[]): void {
  const { cast } = enemy;
  copyBody(row, enemy);
  row.kind = kinds.indexOf(enemy.type);
  row.phase = NPC_PHASES.indexOf(enemy.phase as NpcPhase);
  row.phaseStartedTick = enemy.phaseStartedTick;
  row.phaseEndsTick = enemy.phaseEndsTick;
  row.attack = isCasting(enemy) ? abilityOf(enemy).index : -1;
  row.aimX = cast.locked ? toSteps(cast.to.x) : 0;
  row.aimY = cast.locked ? toSteps(cast.to.y) : 0;
  row.chainTelegraph = cast.chainTelegraph;
  row.chainX = cast.chainLocked ? toSteps(cast.chainTo.x) : 0;
  row.chainY = cast.chainLocked ? toSteps(cast.chainTo.y) : 0;
}

function copyBody(row: Record<keyof ReturnType<typeof body>, number>, entity: Entity): void {
  const { id, x, y, facing } = entity;
  row.id = id;
  row.x = toSteps(x);
  row.y = toSteps(y);
  row.facing = Math.round((Math.atan2(facing.y, facing.x) / Math.PI) * 128) & 255;
  row.dock = dockOf(entity);
}
