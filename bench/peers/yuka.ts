import {
  CellSpacePartitioning,
  EntityManager,
  SeekBehavior,
  SeparationBehavior,
  Vector3,
  Vehicle,
} from "yuka";
import { TICK_SECS } from "../../src/sim/math/time.ts";
import { distance } from "../../src/sim/math/vector.ts";
import { ARENA_SIDE } from "../work/content.ts";
import type { Fight } from "../work/fight.ts";

/**
 * The fight's enemies as yuka's vehicles: the same places, speeds and separation radius, seeking the same
 * moving players. They have no walls, no attacks and no brains. `cells` is the partition's, along a side.
 */
export function yukaSteps({ start, inputs }: Fight, cells: number): () => void {
  const world = start();
  const manager = new EntityManager();
  // Its partition is centred on the origin.
  const half = ARENA_SIDE / 2;
  if (cells > 0) manager.spatialIndex = new CellSpacePartitioning(ARENA_SIDE, 1, ARENA_SIDE, cells, 1, cells);
  const targets = new Map(world.players.map(({ id, x, y }) => [id, new Vector3(x - half, 0, y - half)]));
  for (const enemy of world.enemies) {
    const nearest = world.players.reduce((a, b) => (distance(enemy, a) <= distance(enemy, b) ? a : b));
    const vehicle = new Vehicle();
    vehicle.position.set(enemy.x - half, 0, enemy.y - half);
    vehicle.maxSpeed = enemy.type.moveSpeed;
    vehicle.updateNeighborhood = true;
    vehicle.neighborhoodRadius = world.rules.ai.separationRadius;
    vehicle.steering.add(new SeekBehavior(targets.get(nearest.id))).add(new SeparationBehavior());
    manager.add(vehicle);
  }
  let tick = 0;
  return () => {
    for (const { player, x, y } of inputs[tick++]?.moves ?? [])
      targets.get(player)?.set(x - half, 0, y - half);
    manager.update(TICK_SECS);
  };
}
