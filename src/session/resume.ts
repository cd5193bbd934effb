import { LIMITS } from "../protocol/limits.ts";
import { carryOver } from "../sim/carry-over.ts";
import { revoke } from "../sim/combat/strike.ts";
import { fitKit } from "../sim/items/kit.ts";
import { recordDocking } from "../sim/land/registry.ts";
import { ticksFromSecs } from "../sim/math/time.ts";
import { NO_NODE } from "../sim/player.ts";
import { awaitOwners, forget } from "../sim/presence.ts";
import { hasReached } from "../sim/record.ts";
import { readSnapshot } from "../sim/snapshot.ts";
import type { World } from "../sim/world.ts";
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
    const state = { ...readSnapshot(segment.latest, segment.snapshotVersion), record: worldStore.record };
    const world = carryOver(rules, state, segment.legend);
    // A docking's write can wait, so the journal may have seen one that the world has not. One that the world
    // has left behind stays forgotten, or its nodes would be full again.
    for (const land of world.lands) {
      if (land?.status === "docked" && !hasReached(world.record, land)) recordDocking(world, land);
    }
    for (const player of world.players) {
      const member = worldStore.member(player.id);
      if (member) player.kit = fitKit(member.kit, rules.content.harvest.bagSlots);
      else forget(world, player.id);
      if (member?.removed) player.presence = "absent";
      // The world may have paid for this harvest already, in the second that the journal lost.
      if (player.swing.node !== NO_NODE) revoke(player, player.swing.id);
    }
    awaitOwners(world, ticksFromSecs(LIMITS.seatHoldSecs));
    return world;
  } catch (error) {
    log("warn", "journalDropped", { cause: String(error) });
    return undefined;
  }
}
