import { type Press, strike } from "../../combat/player-casts.ts";
import type { Ability } from "../../core/definitions/ability.ts";
import type { Player } from "../../core/entity.ts";
import { kitChanged } from "../../core/equipment.ts";
import { emit, refuse } from "../../core/events.ts";
import { addItems } from "../../core/inventory.ts";
import type { World } from "../../core/world.ts";
import { within } from "../../math/vector.ts";
import { dockOf, findDocking, landsOf } from "../tide/index.ts";

declare module "../../core/definitions/index.ts" {
  interface Definitions {
    readonly harvest?: { readonly swing: Ability; readonly reach: number; readonly unitsPerSwing: number };
  }
}

declare module "../../core/definitions/action.ts" {
  interface ActionFields {
    /** Takes from the node that a player's cast is aimed at. */
    harvest: object;
  }
}

export function strikeNode(world: World, player: Player, id: number, press: Press): void {
  strike(world, player, world.rules.harvest?.swing, id, press);
}

/** A node loses exactly what the bag gains, in one step, so nothing is lost or doubled. */
export function harvest(world: World, player: Player): void {
  const tuning = world.rules.harvest;
  const land = landsOf(world)[dockOf(player)];
  if (!tuning || !land?.area.open) return;
  const index = player.cast.object;
  const node = land.layout.nodes[index];
  const docking = findDocking(world.record, land);
  if (!node || !docking || !within(player, node, tuning.reach)) return;
  const taken = docking.harvested[index] ?? 0;
  const offered = Math.min(tuning.unitsPerSwing, node.units - taken);
  if (offered <= 0) return;

  const count = addItems(world.rules, player.client.kit.slots, node.item, offered);
  if (count === 0) {
    refuse(world.events, player.id, "bagFull");
    return;
  }
  const length = Math.max(docking.harvested.length, index + 1);
  docking.harvested = Array.from({ length }, (_, i) =>
    i === index ? taken + count : (docking.harvested[i] ?? 0),
  );
  const event = emit(world.events, "harvested");
  event.player = player.id;
  event.dock = land.dock;
  event.node = node.id;
  event.item = node.item;
  event.count = count;
  kitChanged(world, player);
}
