// What holds between any two ticks, whatever the inputs. Tests and soaks ask after every tick.

import { holdsPlace } from "./ai/flat/density-cap.ts";
import { isFallen } from "./combat/verbs.ts";
import { type Enemy, isAttacking } from "./enemy.ts";
import { actorName, HOME, NOBODY } from "./ids.ts";
import type { Stack } from "./items/kit.ts";
import { isInWall } from "./movement/mover.ts";
import { isStanding, type Player } from "./player.ts";
import { findDocking, hasReached } from "./record.ts";
import { isInPlay, playerById, siteAt, terrainAt, typeOf, type World } from "./world.ts";

/** A sentence for each invariant that does not hold. */
export function brokenInvariants(world: World): string[] {
  const broken: string[] = [];
  const report = (subject: string, fault: string | undefined): void => {
    if (fault) broken.push(`${subject} ${fault}.`);
  };
  for (const player of world.players)
    report(actorName(player.id), bodyFault(world, player) ?? playerFault(world, player));
  for (const enemy of [...world.enemies, ...world.pets])
    report(actorName(enemy.id), bodyFault(world, enemy) ?? enemyFault(world, enemy));
  for (const pet of world.pets) report(actorName(pet.id), petFault(world, pet));
  if (world.npcs.size !== world.enemies.length + world.pets.length)
    report("The world", "has lost count of its NPCs");
  report("The world", capFault(world) ?? landFault(world));
  if (world.pendingDamage.count > 0) report("The drain", "left damage unapplied");
  return broken;
}

function bodyFault(world: World, body: Player | Enemy): string | undefined {
  if (body.dock !== HOME && !world.sites[body.dock]) return `is at dock ${body.dock}, where no land lies`;
  if (Number.isFinite(body.x + body.y) && !isInWall(terrainAt(world, body.dock), body)) return undefined;
  return `is in a wall or off its land, at [${body.x}, ${body.y}]`;
}

function healthFault(hp: number, most: number, fallen: boolean): string | undefined {
  if (!Number.isInteger(hp) || hp < 0 || hp > most) return `has ${hp} HP of ${most}`;
  return fallen === (hp === 0) ? undefined : `is ${fallen ? "down" : "up"} with ${hp} HP`;
}

function playerFault(world: World, player: Player): string | undefined {
  if (!isInPlay(world, player.dock)) return "is on a land that has closed";
  if (player.state === "downed" && player.dock === HOME) return "is downed at home";
  if (player.state === "downed" && player.bleedOutEndsTick <= world.tick) return "has outlived its bleed-out";
  if (player.reviver !== NOBODY) {
    const reviver = playerById(world, player.reviver);
    if (player.state !== "downed") return "is being revived, but is not downed";
    if (!reviver || !isStanding(reviver)) return "is being revived by someone who is not standing";
  }
  if (!player.kit.slots.every(isSound)) return "has an empty stack or negative durability in its bag";
  return healthFault(player.hp, world.rules.content.combat.maxHp, isFallen(player));
}

function isSound(stack: Stack | null): boolean {
  return !stack || (Number.isInteger(stack.count) && stack.count > 0 && (stack.durability ?? 0) >= 0);
}

function enemyFault(world: World, enemy: Enemy): string | undefined {
  if (enemy.knockback.claimedBy !== NOBODY) return "has a knockback left over from the drain";
  if (isAttacking(enemy) && !isInPlay(world, enemy.dock)) return "is attacking on a land that has closed";
  if (enemy.meter < 0 || enemy.meter >= world.rules.content.combat.staggerThreshold)
    return `has ${enemy.meter} on its stagger meter`;
  return healthFault(enemy.hp, typeOf(world, enemy).hp, enemy.phase === "dead");
}

function petFault(world: World, pet: Enemy): string | undefined {
  return playerById(world, pet.owner)?.dock === pet.dock ? undefined : "is not on its owner's island";
}

function capFault(world: World): string | undefined {
  const targets = world.enemies.filter((enemy) => holdsPlace(world, enemy)).map((enemy) => enemy.target);
  const most = world.rules.ai.maxUninterruptibleTelegraphsPerTarget;
  const crowded = targets.find(
    (id) => id !== NOBODY && targets.filter((other) => other === id).length > most,
  );
  return crowded ? `has too many uninterruptible telegraphs on ${actorName(crowded)}` : undefined;
}

function landFault(world: World): string | undefined {
  for (const [dock, land] of world.lands.entries()) {
    if (!land !== !world.sites[dock]) return `has a land or a layout at dock ${dock}, but not both`;
    if (land?.status !== "docked") continue;
    if (!hasReached(world.record, land) || !world.record.knownLands.includes(land.template))
      return `has docked ${land.template} unrecorded`;
    const { nodes } = siteAt(world, dock).layout;
    const harvested = findDocking(world.record, land)?.harvested ?? [];
    if (harvested.some((taken, index) => taken > (nodes[index]?.units ?? 0)))
      return `has taken more from a node of ${land.template} than it held`;
  }
  return undefined;
}
