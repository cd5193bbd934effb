// What holds between any two ticks, whatever the inputs. Tests and soaks ask after every tick.

import { isCappedTelegraph, isUnderProtection } from "./ai/density-cap.ts";
import { isCasting, isFallen } from "./core/caster.ts";
import { playerById } from "./core/entities.ts";
import { type Entity, isFollower, isStanding, type Npc, type Player } from "./core/entity.ts";
import { entityName, NOBODY } from "./core/ids.ts";
import type { Stack } from "./core/inventory.ts";
import { groupOf } from "./core/neighbours.ts";
import { isHashed } from "./core/spatial-hash.ts";
import type { World } from "./core/world.ts";
import { isInWall } from "./map/mover.ts";
import { tideFault } from "./modules/tide/lands.ts";

/** A sentence for each invariant that does not hold. */
export function brokenInvariants(world: World): string[] {
  const broken: string[] = [];
  const report = (subject: string, fault: string | undefined): void => {
    if (fault) broken.push(`${subject} ${fault}.`);
  };
  const { players, enemies, followers } = world;
  for (const player of players)
    report(entityName(player.id), bodyFault(world, player) ?? playerFault(world, player));
  for (const npc of [...enemies, ...followers])
    report(entityName(npc.id), bodyFault(world, npc) ?? npcFault(world, npc));
  if (world.byId.size !== players.length + enemies.length + followers.length)
    report("The world", "has lost count of its entities");
  const awake = enemies.filter(({ area }) => area.awake);
  if (awake.length !== world.awakeEnemies.length || awake.some((enemy, i) => enemy !== world.awakeEnemies[i]))
    report("The world", "has lost track of which enemies are awake");
  report("The world", capFault(world) ?? tideFault(world));
  if (world.actions.count + world.threatEvents.count > 0)
    report("The tick", "left an action or a threat event queued");
  return broken;
}

function bodyFault(world: World, body: Entity): string | undefined {
  const { area, hp, maxHp } = body;
  if (world.areas[area.index] !== area) return `is in ${area.name}, which has gone`;
  if (!Number.isFinite(body.x + body.y) || isInWall(area.terrain, body))
    return `is in a wall or off its map, at [${body.x}, ${body.y}]`;
  if (!isHashed(world.spatialHash, body)) return "has moved without telling the spatial hash";
  if (!Number.isInteger(hp) || hp < 0 || hp > maxHp) return `has ${hp} HP of ${maxHp}`;
  return isFallen(body) === (hp === 0) ? undefined : `is ${isFallen(body) ? "down" : "up"} with ${hp} HP`;
}

function playerFault(world: World, { area, phase, client }: Player): string | undefined {
  if (!area.open) return "is in an area that has closed";
  if (phase === "downed" && area.safe) return "is downed in a safe area";
  if (phase === "downed" && client.bleedOutEndsTick <= world.tick) return "has outlived its bleed-out";
  if (!(client.energy <= client.class.maxEnergy))
    return `has ${client.energy} energy of ${client.class.maxEnergy}`;
  if (client.landsTick !== 0 && client.landsTick <= world.tick) return "has a cast that is overdue to land";
  if (client.reviver !== NOBODY) {
    const reviver = playerById(world, client.reviver);
    if (phase !== "downed") return "is being revived, but is not downed";
    if (!reviver || !isStanding(reviver)) return "is being revived by someone who is not standing";
  }
  return client.kit.slots.every(isSound) ? undefined : "has an empty stack or negative durability in its bag";
}

function isSound(stack: Stack | null): boolean {
  return !stack || (Number.isInteger(stack.count) && stack.count > 0 && (stack.durability ?? 0) >= 0);
}

function npcFault(world: World, npc: Npc): string | undefined {
  const { meter } = npc.stagger;
  if (world.spatialHash.groups[npc.slot] !== groupOf(npc)) return "is in the wrong group of the spatial hash";
  if (npc.knockback.claimDistance > 0) return "has a knockback left over from the tick";
  if (isCasting(npc) && !npc.area.open) return "is attacking in an area that has closed";
  if (isFollower(npc) && playerById(world, npc.ai.master)?.area !== npc.area)
    return "is not in its master's area";
  return meter < 0 || meter >= world.rules.combat.staggerThreshold
    ? `has ${meter} on its stagger meter`
    : undefined;
}

function capFault(world: World): string | undefined {
  const aims = world.enemies.filter(isCappedTelegraph).map((enemy) => enemy.ai.target);
  const targets = aims.filter((id) => isUnderProtection(world.byId.get(id)));
  const most = world.rules.ai.maxUninterruptibleTelegraphsPerTarget;
  const crowded = targets.find((id) => targets.filter((other) => other === id).length > most);
  return crowded ? `has too many uninterruptible telegraphs on ${entityName(crowded)}` : undefined;
}
