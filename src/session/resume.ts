import type { Rules } from "../content/rules.ts";
import { LIMITS } from "../protocol/limits.ts";
import { carryOver } from "../sim/carry-over.ts";
import { cancelPlayerCast } from "../sim/combat/phases.ts";
import { awaitClients } from "../sim/combat/presence.ts";
import { forget } from "../sim/commands.ts";
import { digestWorld } from "../sim/core/digest.ts";
import { fitKit, type Kit } from "../sim/core/inventory.ts";
import type { World } from "../sim/core/world.ts";
import { ticksFromSecs } from "../sim/math/time.ts";
import { hasReached, recordDocking } from "../sim/modules/tide/dockings.ts";
import { landsOf } from "../sim/modules/tide/lands.ts";
import { isSameJson } from "../sim/script/immutable.ts";
import { holdProfile } from "../sim/script/script-state.ts";
import { readSnapshot } from "../sim/snapshot.ts";
import { tick } from "../sim/tick.ts";
import type { ResumePoint } from "./checkpoints.ts";
import type { Context } from "./context.ts";
import type { Journal } from "./journal.ts";
import { inputsOf } from "./recorded-tick.ts";
import { rulesHash } from "./replay-file.ts";
import type { WorldStore } from "./world-store.ts";

/** The run that was cut off, as its journal last saw it. Where the stored world differs, the world wins. */
export function resumedWorld(
  { rules, log }: Context,
  worldStore: WorldStore,
  journal: Journal,
): World | undefined {
  try {
    const point = journal.interrupted();
    if (!point) return undefined;
    const world = worldAt(rules, point, worldStore);
    // A docking's write can wait, so the journal may have seen one that the world has not. One that the world
    // has left behind stays forgotten, or its nodes would be full again.
    for (const land of landsOf(world)) {
      if (land?.status === "docked" && !hasReached(world.record, land)) recordDocking(world, land);
    }
    world.script?.profiles.clear();
    // A copy, because forgetting a player takes them out of the list.
    for (const player of [...world.players]) {
      const member = worldStore.member(player.id);
      if (member) player.client.kit = fitKit(member.kit, rules.bag.slots);
      else forget(world, player.id);
      if (member?.removed) player.client.presence = "absent";
      const profile = worldStore.profileOf(player.id);
      if (profile) holdProfile(world, player.id, profile);
      // The world may have paid for this harvest already, in the second that the journal lost.
      if (player.ability === rules.harvestSwing && player.client.landsTick > 0) cancelPlayerCast(player);
    }
    awaitClients(world, ticksFromSecs(LIMITS.seatHoldSecs));
    return world;
  } catch (error) {
    log("warn", "journalDropped", { cause: String(error) });
    return undefined;
  }
}

/**
 * Ticks that are played again store nothing, for what they changed is stored already. A deploy may make them come
 * out otherwise, and leave a boss alive that has paid. Then this throws, since a new run is safe and that one is not.
 */
function worldAt(rules: Rules, { segment, ticksAfter }: ResumePoint, worldStore: WorldStore): World {
  const restored = readSnapshot(rules, segment.latest, segment.snapshotVersion, segment.legend);
  const isSameRules = segment.dataHash === rulesHash(rules);
  if (ticksAfter.length === 0) {
    restored.world.record = worldStore.record;
    return carryOver(restored);
  }
  const world = isSameRules ? restored.world : carryOver(restored);
  for (const recorded of ticksAfter) {
    tick(world, inputsOf(world, recorded));
    if (digestWorld(world) !== recorded.digest) throw new Error(`Tick ${world.tick} now plays otherwise.`);
  }
  if (!isSameRules && !agreesWithStore(world, worldStore)) {
    throw new Error(`The ticks up to ${world.tick} now pay otherwise.`);
  }
  world.record = worldStore.record;
  return world;
}

function agreesWithStore({ record, players, script }: World, worldStore: WorldStore): boolean {
  return (
    isSameJson(record.game ?? {}, worldStore.record.game ?? {}) &&
    players.every(({ id, client }) => {
      const member = worldStore.member(id);
      const [played, stored] = [script?.profiles.get(id), worldStore.profileOf(id)];
      const hasSameItems = !member || itemsIn(client.kit) === itemsIn(member.kit);
      return hasSameItems && (!played || !stored || isSameJson(played, stored));
    })
  );
}

/** Wear and swaps of gear are left out, since their writes wait. */
function itemsIn({ slots, weapon, armor }: Kit): string {
  const stacks = [...slots, weapon, armor].flatMap((stack) => (stack ? `${stack.count} ${stack.item}` : []));
  return stacks.sort().join();
}
