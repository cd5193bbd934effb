import { typeIndex } from "../../content/rules.ts";
import { didYouMean, figure, show } from "../../faults/wording.ts";
import { HostError } from "../../protocol/codes.ts";
import type { Order } from "../../protocol/studio.ts";
import type { Enemy } from "../../sim/enemy.ts";
import { isFull, MAX_ENTITIES } from "../../sim/land/capacity.ts";
import { spawnEnemy } from "../../sim/land/spawns.ts";
import { BLOCKED, cellUnder } from "../../sim/land/terrain.ts";
import { point, pointFrom } from "../../sim/math/vector.ts";
import { terrainAt, type World } from "../../sim/world.ts";

/** Adds the enemy that an order asks for, or throws why it cannot. */
export function spawnByOrder(world: World, { type, dock, at }: Extract<Order, { do: "spawn" }>): Enemy {
  const hostile = world.rules.enemyTypes.filter(({ pet }) => !pet).map(({ id }) => id);
  const post = pointFrom(at);
  if (!hostile.includes(type)) refuse(`There is no enemy ${show(type)}.${didYouMean(type, hostile)}`);
  if (dock === null) refuse("No enemy can stand at home. Choose a spot on a land.");
  if (world.lands[dock]?.status !== "docked") refuse("No land is docked there. Skip the tide until one is.");
  if (cellUnder(terrainAt(world, dock), post) === BLOCKED)
    refuse("That is not open ground. Choose another spot.");
  if (isFull(world))
    refuse(`A session holds at most ${figure(MAX_ENTITIES)} entities. Skip the tide to clear the land.`);
  const spawn = { dock, post, facing: point(-1, 0), patrol: [], dummy: false };
  return spawnEnemy(world, { ...spawn, type: typeIndex(world.rules, type) });
}

function refuse(message: string): never {
  throw new HostError("invalidRequest", message);
}
