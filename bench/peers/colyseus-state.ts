// Our view as Colyseus state, in its tightest types and at our precision: 1/64 u, and 1/256 of a turn.

import { type SchemaType, schema, t } from "@colyseus/schema";
import { toSteps } from "../../src/protocol/values.ts";
import { PLAYER_STATES } from "../../src/sim/combat/verbs.ts";
import { ENEMY_PHASES, type Enemy } from "../../src/sim/enemy.ts";
import type { Player } from "../../src/sim/player.ts";
import type { World } from "../../src/sim/world.ts";

const body = () => ({ id: t.uint16(), x: t.uint16(), y: t.uint16(), facing: t.uint8(), dock: t.int8() });

// A `number` takes one to five bytes, by its size.
const PlayerRow = schema(
  { ...body(), state: t.uint8(), hp: t.number(), epoch: t.number(), name: t.string() },
  "PlayerRow",
);
const EnemyRow = schema(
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

/** Colyseus notices which assignments change a value. Nobody leaves these fights, so rows are only added. */
export function copyWorld(state: State, world: World): void {
  state.tick = world.tick;
  world.players.forEach((player, index) => {
    if (index === state.players.length) state.players.push(new PlayerRow());
    const row = state.players[index] as SchemaType<typeof PlayerRow>;
    copyBody(row, player);
    row.state = PLAYER_STATES.indexOf(player.state);
    row.hp = player.hp;
    row.epoch = player.epoch;
    row.name = player.name;
  });
  world.enemies.forEach((enemy, index) => {
    if (index === state.enemies.length) state.enemies.push(new EnemyRow());
    const row = state.enemies[index] as SchemaType<typeof EnemyRow>;
    const { blow } = enemy;
    copyBody(row, enemy);
    row.kind = enemy.type;
    row.phase = ENEMY_PHASES.indexOf(enemy.phase);
    row.phaseStartedTick = enemy.phaseStartedTick;
    row.phaseEndsTick = enemy.phaseEndsTick;
    row.attack = enemy.attack;
    row.aimX = blow.locked ? toSteps(blow.to.x) : 0;
    row.aimY = blow.locked ? toSteps(blow.to.y) : 0;
    row.chainTelegraph = blow.chainTelegraph;
    row.chainX = blow.chainLocked ? toSteps(blow.chainTo.x) : 0;
    row.chainY = blow.chainLocked ? toSteps(blow.chainTo.y) : 0;
  });
}

function copyBody(
  row: Record<keyof ReturnType<typeof body>, number>,
  { id, x, y, facing, dock }: Player | Enemy,
): void {
  row.id = id;
  row.x = toSteps(x);
  row.y = toSteps(y);
  row.facing = Math.round((Math.atan2(facing.y, facing.x) / Math.PI) * 128) & 255;
  row.dock = dock;
}
