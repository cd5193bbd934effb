import type { BossContent } from "../../../content/tactical/schema/encounter.ts";
import { queueOnSelf } from "../../combat/enemy-damage.ts";
import { emit } from "../../events.ts";
import { ticksFromSecs } from "../../math/time.ts";
import type { Target } from "../../player.ts";
import type { World } from "../../world.ts";
import { spellIndex } from "./casting.ts";
import { brainOf, type Npc, newTreeState, phaseReached } from "./mind.ts";
import { castOnCue } from "./tree.ts";

export function advancePhase(world: World, npc: Npc, boss: BossContent): void {
  const { mind } = npc;
  const reached = phaseReached(world, npc, boss);
  const phase = boss.phases[reached];
  if (!phase || (reached === mind.phase && mind.phaseEntered)) return;
  mind.phase = reached;
  mind.phaseEntered = true;
  mind.rotationAt = 0;
  mind.tree = newTreeState(brainOf(world, npc));
  queueOnSelf(world, npc, phase.onEnter);
  const event = emit(world.events, "bossPhase");
  event.enemy = npc.id;
  event.phase = phase.id;
}

/** Starts and stops the clocks of the mechanics, by the phase. */
export function windClocks(world: World, { mind }: Npc, { phases, mechanics }: BossContent): void {
  for (let i = 0; i < mechanics.length; i++) {
    const { phases: only, firstSecs, everySecs } = mechanics[i] as BossContent["mechanics"][number];
    if (only && !only.includes(phases[mind.phase]?.id ?? "")) mind.mechanicTicks[i] = 0;
    else mind.mechanicTicks[i] ||= world.tick + ticksFromSecs(firstSecs ?? everySecs);
  }
}

/** Casts the first mechanic that is due. One that is out of range stays due. True if it cast. */
export function runMechanics(world: World, npc: Npc, { mechanics }: BossContent, target: Target): boolean {
  const { mechanicTicks } = npc.mind;
  for (let i = 0; i < mechanics.length; i++) {
    const { ability, everySecs } = mechanics[i] as BossContent["mechanics"][number];
    const due = mechanicTicks[i] ?? 0;
    if (due === 0 || world.tick < due || !castOnCue(world, npc, spellIndex(world, npc, ability), target))
      continue;
    // It keeps its beat when it is a little late, and skips the beats that it has missed.
    const every = ticksFromSecs(everySecs);
    mechanicTicks[i] = due + every * (Math.floor((world.tick - due) / every) + 1);
    return true;
  }
  return false;
}
