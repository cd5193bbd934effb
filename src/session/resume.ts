import { LIMITS } from "../protocol/limits.ts";
import { carryOver } from "../sim/carry-over.ts";
import { fitKit } from "../sim/items/kit.ts";
import { ticksFromSecs } from "../sim/math/time.ts";
import { awaitOwners } from "../sim/presence.ts";
import type { World, WorldState } from "../sim/world.ts";
import type { Context } from "./context.ts";
import type { Journal } from "./journal.ts";
import type { Ledger } from "./ledger.ts";

/** The run that was cut off, as its journal last saw it. Where the stored world differs, the world wins. */
export function resumedWorld({ rules, log }: Context, ledger: Ledger, journal: Journal): World | undefined {
  try {
    const chapter = journal.interrupted();
    if (!chapter) return undefined;
    const state: WorldState = { ...JSON.parse(chapter.latest), record: ledger.record };
    for (const player of state.players) {
      const member = ledger.member(player.id);
      if (!member) throw new Error("It has a player that the world has not.");
      player.kit = fitKit(member.kit, rules.content.harvest.bagSlots);
      if (member.removed) player.presence = "absent";
    }
    const world = carryOver(rules, state, chapter.legend);
    awaitOwners(world, ticksFromSecs(LIMITS.seatHoldSecs));
    return world;
  } catch (error) {
    log("warn", "journalDropped", { cause: String(error) });
    return undefined;
  }
}
