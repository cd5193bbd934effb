import {
  CellSpacePartitioning,
  EntityManager,
  SeekBehavior,
  SeparationBehavior,
  Vector3,
  Vehicle,
} from "yuka";
import type { World } from "../../src/sim/core/world.ts";
import { TICK_SECS } from "../../src/sim/math/time.ts";
import { distance } from "../../src/sim/math/vector.ts";
import type { Fight } from "../work/fight.ts";

export interface Steering {
  step(): void;
  /** Puts each vehicle where its enemy is in that world, seeking the player who is nearest to it. */
  placeAs(world: World): void;
}

/**
 * The fight's enemies as yuka's vehicles: the same places, speeds and separation radius, seeking the same
 * moving players. They have no walls, no attacks and no brains. `cells` is the partition's, along a side.
 */
export function yukaSteering({ start, inputs }: Fight, cells: number): Steering {
  const first = start();
  const side = first.players[0]?.area.terrain.width ?? 0;
  const manager = new EntityManager();
  // Its partition is centred on the origin.
  const half = side / 2;
  if (cells > 0) manager.spatialIndex = new CellSpacePartitioning(side, 1, side, cells, 1, cells);
  const targets = new Map(first.players.map(({ id }) => [id, new Vector3()]));
  const seekers = first.enemies.map((enemy) => {
    const vehicle = new Vehicle();
    const seek = new SeekBehavior();
    vehicle.maxSpeed = enemy.type.moveSpeed;
    vehicle.updateNeighborhood = true;
    vehicle.neighborhoodRadius = first.rules.ai.separationRadius;
    vehicle.steering.add(seek).add(new SeparationBehavior());
    manager.add(vehicle);
    return { vehicle, seek };
  });
  let tick = 0;

  function placeAs(world: World): void {
    tick = world.tick;
    for (const { id, x, y } of world.players) targets.get(id)?.set(x - half, 0, y - half);
    world.enemies.forEach((enemy, place) => {
      const { vehicle, seek } = seekers[place] as (typeof seekers)[number];
      const nearest = world.players.reduce((a, b) => (distance(enemy, a) <= distance(enemy, b) ? a : b));
      vehicle.position.set(enemy.x - half, 0, enemy.y - half);
      seek.target = targets.get(nearest.id) as Vector3;
    });
  }

  placeAs(first);
  return {
    placeAs,
    step() {
      for (const { player, x, y } of inputs[tick++]?.moves ?? [])
        targets.get(player)?.set(x - half, 0, y - half);
      manager.update(TICK_SECS);
    },
  };
}
