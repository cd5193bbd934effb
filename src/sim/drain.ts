import { advanceEffects } from "./abilities/effects.ts";
import { applyEnemyDamage } from "./combat/enemy-damage.ts";
import { applyKnockbacks } from "./combat/knockback.ts";
import { announceStates } from "./combat/life.ts";
import { release, startRevive } from "./combat/revive.ts";
import { dash, resolveSwings, revoke, strike } from "./combat/strike.ts";
import type { Command } from "./inputs.ts";
import { craft } from "./items/craft.ts";
import { discard, equip, unequip } from "./items/gear.ts";
import { closeLands, tearDownLands } from "./land/lifecycle.ts";
import { flushSpawns } from "./land/spawns.ts";
import { tendPets } from "./pets/bodies.ts";
import { dismissPet, orderPet, setStance, summonPet } from "./pets/commands.ts";
import { forget, join, leave } from "./presence.ts";
import { runOwnCommand } from "./script/handlers.ts";
import { playerById, type World } from "./world.ts";

export function drain(world: World, commands: readonly Command[]): void {
  closeLands(world);
  applyEnemyDamage(world);
  advanceEffects(world);
  // A swing that lands now arrived before any of this tick's commands, so it goes first.
  resolveSwings(world);
  for (const command of commands) execute(world, command);
  announceStates(world);
  applyKnockbacks(world);
  tendPets(world);
  tearDownLands(world);
  flushSpawns(world);
}

function execute(world: World, command: Command): void {
  if (command.type === "join") {
    join(world, command.player, command.name, command.kit);
    return;
  }
  if (command.type === "forget") {
    forget(world, command.player);
    return;
  }
  const player = playerById(world, command.player);
  if (player?.presence !== "present") return;
  switch (command.type) {
    case "leave":
      leave(world, player);
      break;
    case "strike":
      strike(world, player, command.swing, command.aim, command.node);
      break;
    case "revoke":
      revoke(player, command.swing);
      break;
    case "dash":
      dash(world, player, command.aim);
      break;
    case "revive":
      startRevive(world, player, command.target);
      break;
    case "release":
      release(world, player, "released");
      break;
    case "craft":
      craft(world, player, command.recipe);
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
    case "summonPet":
      summonPet(world, player, command.pet);
      break;
    case "dismissPet":
      dismissPet(player);
      break;
    case "petStance":
      setStance(world, player, command.stance);
      break;
    case "petOrder":
      orderPet(world, player, command.order, command.target);
      break;
    case "own":
      runOwnCommand(world, command);
      break;
    default:
      command satisfies never;
  }
}
