import { LIMITS } from "../protocol/limits.ts";
import { carryOver } from "../sim/carry-over.ts";
import { revoke } from "../sim/combat/player-casts.ts";
import { awaitClients } from "../sim/combat/presence.ts";
import { forget } from "../sim/commands.ts";
import { fitKit } from "../sim/core/inventory.ts";
import type { World } from "../sim/core/world.ts";
import { ticksFromSecs } from "../sim/math/time.ts";
import { hasReached, recordDocking } from "../sim/modules/tide/dockings.ts";
import { landsOf } from "../sim/modules/tide/lands.ts";
import { readSnapshot } from "../sim/snapshot.ts";
import type { Context } from "./context.ts";
import type { Journal } from "./journal.ts";
import type { WorldStore } from "./world-store.ts";

/** The run that was cut off, as its journal last saw it. Where the stored world differs, the world wins. */
export function resumedWorld(
  { rules, log }: Context,
  worldStore: WorldStore,
  journal: Journal,
): World | undefined {
  try {
    const segment = journal.interrupted();
    if (!segment) return undefined;
    const restored = readSnapshot(rules, segment.latest, segment.snapshotVersion, segment.legend);
    restored.world.record = worldStore.record;
    const world = carryOver(restored);
    // A docking's write can wait, so the journal may have seen one that the world has not. One that the world
    // has left behind stays forgotten, or its nodes would be full again.
    for (const land of landsOf(world)) {
      if (land?.status === "docked" && !hasReached(world.record, land)) recordDocking(world, land);
    }
    // A copy, because forgetting a player takes them out of the list.
    for (const player of [...world.players]) {
      const member = worldStore.member(player.id);
      if (member) player.client.kit = fitKit(member.kit, rules.bag.slots);
      else forget(world, player.id);
      if (member?.removed) player.client.presence = "absent";
      // The world may have paid for this harvest already, in the second that the journal lost.
      if (player.ability === rules.harvestSwing) revoke(player, player.client.strikeId);
    }
    awaitClients(world, ticksFromSecs(LIMITS.seatHoldSecs));
    return world;
  } catch (error) {
    log("warn", "journalDropped", { cause: String(error) });
    return undefined;
  }
}
