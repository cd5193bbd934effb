// What the studio shows of a world. A live session, a scenario, a replay and a preview all give this.

import { describeNpc, type NpcDescription } from "../sim/ai/tactical/describe.ts";
import type { Enemy } from "../sim/enemy.ts";
import { type ActorId, actorName, NOBODY } from "../sim/ids.ts";
import { guardName, playerById, typeOf, type World } from "../sim/world.ts";
import { currentView, type DeltaEncoder, nextFrame } from "./delta-encoder.ts";
import type { View } from "./view.ts";

export interface Inspection {
  nowMs: number;
  view: View;
  /** What to call each actor, by its id in the view. */
  names: Record<string, string>;
  /** By id in the view. */
  npcs: Record<string, InspectedNpc>;
}

export interface InspectedNpc extends NpcDescription {
  hp: number;
  maxHp: number;
}

/** `given` holds a scenario's names for its roster. */
export function inspect(
  world: World,
  encoder: DeltaEncoder,
  given?: ReadonlyMap<ActorId, string>,
): Inspection {
  nextFrame(encoder, world, true);
  const npcs = [...world.enemies, ...world.pets];
  const nameOf = (npc: Enemy): string =>
    npc.owner === NOBODY ? guardName(world, npc) : `${playerById(world, npc.owner)?.name}.pet`;
  return {
    nowMs: world.nowMs,
    view: currentView(encoder),
    names: Object.fromEntries([
      ...world.players.map(({ id, name }) => [actorName(id), name]),
      ...npcs.map((npc) => [actorName(npc.id), given?.get(npc.id) ?? nameOf(npc)]),
    ]),
    npcs: Object.fromEntries(
      npcs.map((npc) => [
        actorName(npc.id),
        { ...describeNpc(world, npc), hp: npc.hp, maxHp: typeOf(world, npc).hp },
      ]),
    ),
  };
}
