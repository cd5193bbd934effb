// A horde as Colyseus state, with one client's `StateView`. It has our radius and our hysteresis, and like us it sends a
// projectile only as it starts and as it ends.

import { Encoder, type Ref, type SchemaType, StateView, schema, t } from "@colyseus/schema";
import { toBearing, toSteps } from "../../src/protocol/values.ts";
import { HYSTERESIS } from "../../src/protocol/visibility.ts";
import type { Player } from "../../src/sim/core/entity.ts";
import { listOf } from "../../src/sim/core/pool.ts";
import { distanceFlown, type Projectile } from "../../src/sim/core/projectile.ts";
import type { World } from "../../src/sim/core/world.ts";
import { distance, type Point, point, pointAlong } from "../../src/sim/math/vector.ts";
import { copyEnemy, copyPlayer, EnemyRow, kindsIn, PlayerRow } from "./colyseus-state.ts";

const ShotRow = schema(
  {
    firedTick: t.number(),
    x: t.uint16(),
    y: t.uint16(),
    facing: t.int16(),
    owner: t.uint16(),
    kind: t.uint8(),
  },
  "ShotRow",
);
const HordeState = schema(
  {
    tick: t.number(),
    players: t.array(PlayerRow),
    enemies: t.map(EnemyRow).view(),
    shots: t.map(ShotRow).view(),
  },
  "HordeState",
);

/** Each call encodes what has changed for the world's first player, and returns how many bytes that took. */
export function viewPatches(world: World, radius: number): () => number {
  Encoder.BUFFER_SIZE = 1 << 20;
  const state = new HordeState();
  const encoder = new Encoder(state);
  const view = new StateView();
  const viewer = world.players[0] as Player;
  const at = point();
  for (const _ of world.players) state.players.push(new PlayerRow());
  for (const { index } of world.enemies) state.enemies.set(index.toString(36), new EnemyRow());

  function showIfNear(row: Ref, place: Point): void {
    const gap = distance(viewer, place);
    if (gap <= radius && !view.has(row)) view.add(row);
    else if (gap > radius + HYSTERESIS && view.has(row)) view.remove(row);
  }

  return () => {
    state.tick = world.tick;
    for (const [place, player] of world.players.entries())
      copyPlayer(state.players[place] as SchemaType<typeof PlayerRow>, player);
    for (const enemy of world.enemies) {
      const row = state.enemies.get(enemy.index.toString(36)) as SchemaType<typeof EnemyRow>;
      copyEnemy(row, enemy, kindsIn(world));
      showIfNear(row, enemy);
    }
    const flying = new Map(listOf(world.projectiles).map((each) => [each.id.toString(36), each]));
    for (const key of [...state.shots.keys()]) if (!flying.has(key)) state.shots.delete(key);
    for (const [key, shot] of flying) {
      if (!state.shots.has(key)) state.shots.set(key, shotRow(shot));
      pointAlong(at, shot.from, shot.direction, distanceFlown(shot.ability, world.tick - shot.firedTick));
      showIfNear(state.shots.get(key) as Ref, at);
    }
    const cursor = { offset: 0 };
    encoder.encode(cursor);
    const { length } = encoder.encodeView(view, cursor.offset, cursor);
    encoder.discardChanges();
    return length;
  };
}

function shotRow({ firedTick, from, direction, owner, ability }: Projectile): SchemaType<typeof ShotRow> {
  const place = { x: toSteps(from.x), y: toSteps(from.y), facing: toBearing(direction) };
  return new ShotRow({ ...place, firedTick, owner, kind: ability.index });
}
