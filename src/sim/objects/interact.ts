import { queueWorldActions } from "../core/action-queue.ts";
import { INTERACT_REACH } from "../core/definitions/object.ts";
import { isStanding, type Player } from "../core/entity.ts";
import { kitChanged } from "../core/equipment.ts";
import { emit, type Refusal, refuse } from "../core/events.ts";
import { countOf, removeItems } from "../core/inventory.ts";
import { areaOfId, findDoor } from "../core/places.ts";
import { canAct } from "../core/status.ts";
import type { World } from "../core/world.ts";
import { isWithinReach } from "../map/reach.ts";

export function interact(world: World, player: Player, id: string): void {
  const refusal =
    isStanding(player) && canAct(world, player) ? tryToInteract(world, player, id) : "cannotAct";
  if (refusal) refuse(world.events, player.id, refusal);
}

function tryToInteract(world: World, player: Player, id: string): Refusal | undefined {
  const { area, client } = player;
  const object = areaOfId(world, id)?.objects.get(id);
  if (object?.kind !== "prop" && object?.kind !== "door") return "noSuchObject";
  if (!area.objects.has(id) || !isWithinReach(area.terrain, player, object, INTERACT_REACH))
    return "outOfReach";
  if (object.kind === "prop" || object.key === undefined || findDoor(area, id)?.open) {
    const event = emit(world.events, "interacted");
    event.player = player.id;
    event.object = id;
    return undefined;
  }
  if (countOf(client.kit.slots, object.key) === 0) return "needsKey";
  removeItems(client.kit.slots, object.key, 1);
  kitChanged(world, player);
  queueWorldActions(world.actions, [{ do: "door", id, open: true }]);
  return undefined;
}
