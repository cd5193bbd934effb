import type { AiMode } from "../core/ai-control.ts";
import { isTactical, type Npc } from "../core/entity.ts";
import { emit } from "../core/events.ts";
import type { EntityId } from "../core/ids.ts";
import type { World } from "../core/world.ts";

/** The mode of an enemy that has nothing to do. */
export function restingMode(npc: Npc): AiMode {
  return isTactical(npc) ? "idle" : "dormant";
}

export function setMode(world: World, npc: Npc, mode: AiMode, target: EntityId): void {
  const { ai } = npc;
  if (ai.mode === mode && ai.target === target) return;
  ai.mode = mode;
  ai.target = target;
  const event = emit(world.events, "enemyMode");
  event.enemy = npc.id;
  event.mode = mode;
  event.target = target;
}
