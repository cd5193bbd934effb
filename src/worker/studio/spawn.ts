import { didYouMean, figure, show } from "../../faults/wording.ts";
import { HostError } from "../../protocol/codes.ts";
import type { Order } from "../../protocol/studio.ts";
import { spawnEnemy } from "../../sim/ai/spawning.ts";
import { MAX_ENTITIES } from "../../sim/core/definitions/index.ts";
import { isFull } from "../../sim/core/entities.ts";
import type { Npc } from "../../sim/core/entity.ts";
import { npcTypeFor } from "../../sim/core/snapshot/type-table.ts";
import type { World } from "../../sim/core/world.ts";
import { BLOCKED, cellUnder } from "../../sim/map/terrain.ts";
import { point, pointFrom } from "../../sim/math/vector.ts";
import { areaAtDock, isDocked } from "../../sim/modules/tide/lands.ts";

/** Adds the enemy that an order asks for, or throws why it cannot. */
export function spawnByOrder(world: World, { type, dock, at }: Extract<Order, { do: "spawn" }>): Npc {
  const hostile = [...world.rules.npcTypes.keys()].filter((id) => !world.rules.pets?.types.has(id));
  const post = pointFrom(at);
  if (!hostile.includes(type)) refuse(`There is no enemy ${show(type)}.${didYouMean(type, hostile)}`);
  if (dock === null) refuse("No enemy can stand at home. Choose a spot on a land.");
  if (!isDocked(world, dock)) refuse("No land is docked there. Skip the tide until one is.");
  const area = areaAtDock(world, dock);
  if (cellUnder(area.terrain, post) === BLOCKED) refuse("That is not open ground. Choose another spot.");
  if (isFull(world))
    refuse(`A session holds at most ${figure(MAX_ENTITIES)} entities. Skip the tide to clear the land.`);
  return spawnEnemy(world, { type: npcTypeFor(world.rules, type), area, post, facing: point(-1, 0) });
}

function refuse(message: string): never {
  throw new HostError("invalidRequest", message);
}
