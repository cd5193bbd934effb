// Telling clients of phases. They hear of each of an NPC's, and of a player's only how it stands after each step.

import { isCasting, type NpcPhase, playerStateOf } from "../core/caster.ts";
import type { Ability } from "../core/definitions/ability.ts";
import type { Aiming, Npc, Player } from "../core/entity.ts";
import { emit } from "../core/events.ts";
import { NOBODY } from "../core/ids.ts";
import type { World } from "../core/world.ts";
import { dropChain } from "./aiming.ts";
import { setPhase } from "./phases.ts";

export function enterPhase(world: World, npc: Npc, phase: NpcPhase, ticks: number): void {
  setPhase(npc, phase, world.tick, ticks);
  announcePhase(world, npc);
}

export function announcePhase(world: World, npc: Npc): void {
  if (!isCasting(npc)) clearAim(npc);
  const event = emit(world.events, "enemyPhase");
  event.enemy = npc.id;
  event.phase = npc.phase as NpcPhase;
}

/** Clients draw an aim for as long as it is locked. */
function clearAim(npc: Npc): void {
  npc.cast.target = NOBODY;
  npc.cast.locked = false;
  dropChain(npc);
}

export function announcePlayerStates(world: World): void {
  for (const player of world.players) {
    const state = playerStateOf(player);
    if (state === player.client.announcedState) continue;
    player.client.announcedState = state;
    const event = emit(world.events, "playerState");
    event.player = player.id;
    event.state = state;
  }
}

/** A player's cast has landed. The point is where it was thrown or its target stood, or else a step along its aim. */
export function announceCast(world: World, player: Player, ability: Ability, aiming: Aiming): void {
  const event = emit(world.events, "abilityCast");
  const isAtPoint = ability.shape === "thrownPoint" || ability.shape === "lunge";
  event.player = player.id;
  event.ability = ability.id;
  event.subject = aiming.target;
  event.x = isAtPoint ? aiming.to.x : player.x + aiming.direction.x;
  event.y = isAtPoint ? aiming.to.y : player.y + aiming.direction.y;
}
