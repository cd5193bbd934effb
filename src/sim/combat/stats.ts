import type { Action } from "../core/definitions/action.ts";
import type { Player } from "../core/entity.ts";
import type { World } from "../core/world.ts";
import { setMoveSpeed } from "../movement/reported-moves.ts";
import { setHealth } from "./health.ts";

/** A player who gains full health gains that much health too, so the unhurt stay unhurt. */
export function setStats(world: World, player: Player, stats: Action<"setStats">): void {
  const { maxHp = player.maxHp, power = player.power, armor = player.armor, moveSpeed } = stats;
  const gained = player.hp > 0 ? Math.max(0, maxHp - player.maxHp) : 0;
  player.maxHp = maxHp;
  player.power = power;
  player.armor = armor;
  setHealth(player, player.hp + gained);
  if (moveSpeed !== undefined) setMoveSpeed(world, player, moveSpeed);
}
