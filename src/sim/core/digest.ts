import type { Entity } from "./entity.ts";
import { releasedCount } from "./events.ts";
import type { World } from "./world.ts";

/**
 * A 16-bit fingerprint of where bodies are and how they fare. It allocates nothing, so it suits every tick.
 * Stored replays are checked against it, so what goes into it never changes.
 */
export function digestWorld({ players, awakeEnemies, followers, events }: World): number {
  let digest = releasedCount(events);
  for (const player of players) digest = mixBody(digest, player, player.client.epoch + player.phaseEndsTick);
  for (let i = 0; i < awakeEnemies.length; i++) {
    const enemy = awakeEnemies[i] as Entity;
    digest = mixBody(digest, enemy, enemy.phaseEndsTick);
  }
  for (const follower of followers) digest = mixBody(digest, follower, follower.phaseEndsTick);
  return (digest ^ (digest >>> 16)) & 0xffff;
}

function mixBody(digest: number, body: Entity, more: number): number {
  return mix(mix(mix(mix(digest, (body.x * 65_536) | 0), (body.y * 65_536) | 0), body.hp | 0), more);
}

function mix(digest: number, whole: number): number {
  const mixed = Math.imul(digest ^ whole, 0x9e3779b1);
  return (mixed ^ (mixed >>> 15)) & 0x3fffffff;
}
