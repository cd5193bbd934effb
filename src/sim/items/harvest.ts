import { isFallen } from "../combat/verbs.ts";
import { emit } from "../events.ts";
import { HOME } from "../ids.ts";
import { within } from "../math/vector.ts";
import type { Player } from "../player.ts";
import { findDocking } from "../record.ts";
import { siteAt, type World } from "../world.ts";
import { addItems } from "./kit.ts";
import { kitChanged, refuse } from "./outcome.ts";

/** A node loses exactly what the bag gains, in one step, so nothing is lost or doubled. */
export function harvest(world: World, player: Player, index: number): void {
  const land = player.dock === HOME ? null : world.lands[player.dock];
  if (land?.status !== "docked" || isFallen(player)) return;
  const { harvest, combat } = world.rules.content;
  const node = siteAt(world, land.dock).layout.nodes[index];
  const docking = findDocking(world.record, land);
  if (!node || !docking || !within(player, node, harvest.reach + combat.rangeTolerance)) return;
  const taken = docking.harvested[index] ?? 0;
  const offered = Math.min(harvest.unitsPerSwing, node.units - taken);
  if (offered <= 0) return;

  const count = addItems(world.rules, player.kit.slots, node.item, offered);
  if (count === 0) {
    refuse(world, player, "bagFull");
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
