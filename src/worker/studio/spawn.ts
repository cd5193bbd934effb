import { didYouMean, figure, show } from "../../faults/wording.ts";
import { HostError } from "../../protocol/codes.ts";
import type { Order } from "../../protocol/studio.ts";
import { spawnEnemy } from "../../sim/ai/spawning.ts";
import type { Area } from "../../sim/core/area.ts";
import { MAX_ENTITIES } from "../../sim/core/definitions/index.ts";
import { isFull } from "../../sim/core/entities.ts";
import type { Npc } from "../../sim/core/entity.ts";
import { findArea } from "../../sim/core/places.ts";
import { npcTypeFor } from "../../sim/core/snapshot/type-table.ts";
import { MAX_TEAMS } from "../../sim/core/teams.ts";
import type { World } from "../../sim/core/world.ts";
import { BLOCKED, cellUnder } from "../../sim/map/terrain.ts";
import { point, pointFrom } from "../../sim/math/vector.ts";
import { landName } from "../../sim/modules/tide/definitions.ts";
import { deferEvents } from "../../sim/script/handlers.ts";

type SpawnOrder = Extract<Order, { do: "spawn" }>;

/** Adds the enemy that an order asks for, or throws why it cannot. */
export function spawnByOrder(world: World, order: SpawnOrder): Npc {
  const hostile = [...world.rules.npcTypes.keys()].filter((id) => !world.rules.pets?.types.has(id));
  if (!hostile.includes(order.type))
    refuse(`There is no enemy ${show(order.type)}.${didYouMean(order.type, hostile)}`);
  const type = npcTypeFor(world.rules, order.type);
  const area = openArea(world, areaNameIn(world, order));
  const post = pointFrom(order.at);
  if (cellUnder(area.terrain, post) === BLOCKED) refuse("That is not open ground. Choose another spot.");
  if (isFull(world)) refuse(`A session holds at most ${figure(MAX_ENTITIES)} entities.`);
  if (!world.teams.includes(type.team) && world.teams.length >= MAX_TEAMS)
    refuse(`A run can have ${MAX_TEAMS} teams at most, and ${show(type.team)} would be one more.`);
  const firstEvent = world.events.count;
  const enemy = spawnEnemy(world, { type, area, post, facing: point(-1, 0) });
  // A game that counts its enemies will hear this one die, so it must hear it come.
  if (world.script) deferEvents(world, world.script, firstEvent);
  return enemy;
}

function areaNameIn({ tide }: World, { area, dock }: SpawnOrder): string {
  if (area !== undefined) return dock === undefined ? area : refuse("Give an area or a dock, but not both.");
  if (dock === undefined || !tide) refuse("Give the area to spawn it in.");
  if (dock === null) refuse('A dock names a land. To spawn at home, give "area": "home".');
  return landName(dock);
}

function openArea(world: World, name: string): Area {
  const area = findArea(world, name);
  if (area?.open) return area;
  if (world.tide && (area || /^dock--?\d+$/.test(name)))
    refuse("No land is docked there. Skip the tide until one is.");
  const names = world.areas.flatMap((each) => each?.name ?? []);
  return refuse(`There is no area ${show(name)}.${didYouMean(name, names)}`);
}

function refuse(message: string): never {
  throw new HostError("invalidRequest", message);
}
