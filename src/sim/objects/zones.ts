import type { AreaObject } from "../core/area.ts";
import type { Player } from "../core/entity.ts";
import { emit } from "../core/events.ts";
import type { World } from "../core/world.ts";
import { crossesRect, inRect } from "../math/rect.ts";
import type { Point } from "../math/vector.ts";

/** A step `from` a point enters each zone that it touches, so a dash cannot jump a narrow one. */
export function crossZones(world: World, player: Player, from: Point): void {
  const { client, area } = player;
  const hasBody = client.presence !== "absent";
  if (hasBody) leaveZones(world, player, from);
  for (const zone of area.zones) {
    if (!hasBody || !crossesRect(zone.rect, from, player) || client.zones.includes(zone.id)) continue;
    client.zones = [...client.zones, zone.id];
    announce(world, "zoneEntered", player, zone.id);
  }
  leaveZones(world, player, player);
}

function leaveZones(world: World, player: Player, at: Point): void {
  const { client, area } = player;
  for (const id of client.zones) {
    const zone = area.objects.get(id) as AreaObject<"zone"> | undefined;
    if (zone?.rect && inRect(zone.rect, at) && client.presence !== "absent") continue;
    client.zones = without(client.zones, id);
    announce(world, "zoneLeft", player, id);
  }
}

/** Apart from its caller, which would otherwise allocate this closure's scope for every zone that it looks at. */
function without(zones: readonly string[], id: string): string[] {
  return zones.filter((each) => each !== id);
}

function announce(world: World, name: "zoneEntered" | "zoneLeft", player: Player, zone: string): void {
  const event = emit(world.events, name);
  event.player = player.id;
  event.zone = zone;
}
