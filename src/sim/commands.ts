// What a player can ask of the sim. Journals and replays store commands as they are, so their fields stay.

import { dismissSummonsOf } from "./ai/summons.ts";
import { cast, loose, type Press, type Release, revoke, strike } from "./combat/player-casts.ts";
import { join, leave, removePlayer } from "./combat/presence.ts";
import { startRevive, stopReviving } from "./combat/revive.ts";
import type { FollowerOrder, Stance } from "./core/client-control.ts";
import { DASH, findAbility, SWING } from "./core/definitions/class.ts";
import { playerById } from "./core/entities.ts";
import { NO_OBJECT } from "./core/entity.ts";
import { discard, equip, unequip } from "./core/equipment.ts";
import { refuse } from "./core/events.ts";
import type { EntityId } from "./core/ids.ts";
import type { Aim, Inputs } from "./core/inputs.ts";
import type { GearSlot, Kit } from "./core/inventory.ts";
import type { World } from "./core/world.ts";
import { craft } from "./modules/crafting/craft.ts";
import { strikeNode } from "./modules/harvest/harvest.ts";
import { forgetBond } from "./modules/pets/bond.ts";
import { dismissPet, orderPet, setStance, summonPet } from "./modules/pets/commands.ts";
import { interact } from "./objects/interact.ts";
import { runCustomCommand } from "./script/handlers.ts";
import type { Container } from "./script/plain-data.ts";
import { holdProfile, releaseProfile } from "./script/script-state.ts";

export type Command = { player: EntityId } & (
  | {
      type: "join";
      name: string;
      /** Each of these two is used only if the run does not have it yet. */
      kit: Kit;
      profile?: Container;
    }
  | { type: "releaseProfile" /** The session has handed it back to its account. */ }
  | { type: "leave" }
  | { type: "forget" /** The stored world has given their place to another. */ }
  | {
      type: "strike";
      swing: number;
      aim: Aim /** A resource node's index, or `NO_OBJECT`. */;
      node: number;
      serial?: number;
    }
  | { type: "revoke"; swing?: number; serial?: number }
  | { type: "dash"; aim: Aim; serial?: number }
  | ({ type: "cast"; ability: string } & Omit<Press, "object">)
  | ({ type: "loose" } & Release)
  | { type: "revive"; target: EntityId }
  | { type: "release" }
  | { type: "equip"; slot: number }
  | { type: "unequip"; gear: GearSlot }
  | { type: "discard"; slot: number }
  | { type: "interact"; object: string }
  | { type: "own" /** One of the game's custom commands. */; name: string; fields: object }
  | { type: "craft"; recipe: string }
  | { type: "summonPet"; pet: string }
  | { type: "dismissPet" }
  | { type: "petStance"; stance: Stance }
  | { type: "petOrder"; order: FollowerOrder; target: EntityId }
);

export type TickInputs = Inputs<Command>;

export function runCommand(world: World, command: Command): void {
  if (command.type === "join") {
    join(world, command.player, command.name, command.kit);
    if (command.profile) holdProfile(world, command.player, command.profile);
    return;
  }
  if (command.type === "releaseProfile") {
    releaseProfile(world, command.player);
    return;
  }
  if (command.type === "forget") {
    forget(world, command.player);
    return;
  }
  const player = playerById(world, command.player);
  if (player?.client.presence !== "present") return;
  const { loadout } = player.client;
  switch (command.type) {
    case "leave":
      leave(world, player);
      break;
    case "strike":
      if (command.node === NO_OBJECT)
        strike(world, player, findAbility(loadout, SWING), command.swing, command);
      else strikeNode(world, player, command.swing, { ...command, object: command.node });
      break;
    case "revoke":
      revoke(world, player, command);
      break;
    case "dash":
      cast(world, player, findAbility(loadout, DASH), command);
      break;
    case "cast":
    case "loose": {
      const refusal =
        command.type === "cast"
          ? cast(world, player, findAbility(loadout, command.ability), command)
          : loose(world, player, command);
      if (refusal) refuse(world.events, player.id, refusal);
      break;
    }
    case "revive":
      startRevive(world, player, command.target);
      break;
    case "release":
      stopReviving(world, player, "released");
      break;
    case "equip":
      equip(world, player, command.slot);
      break;
    case "unequip":
      unequip(world, player, command.gear);
      break;
    case "discard":
      discard(world, player, command.slot);
      break;
    case "interact":
      interact(world, player, command.object);
      break;
    case "own":
      runCustomCommand(world, command);
      break;
    case "craft":
      craft(world, player, command.recipe);
      break;
    case "summonPet":
      summonPet(world, player, command.pet);
      break;
    case "dismissPet":
      dismissPet(world, player);
      break;
    case "petStance":
      setStance(world, player, command.stance);
      break;
    case "petOrder":
      orderPet(world, player, command.order, command.target);
      break;
    default:
      command satisfies never;
  }
}

/** Takes a player out of the run, with all that the modules keep for them. */
export function forget(world: World, player: EntityId): void {
  const body = playerById(world, player);
  if (body) dismissSummonsOf(world, body);
  removePlayer(world, player);
  forgetBond(world, player);
  releaseProfile(world, player);
}
