// A foe across water cannot be walked to, but a pilot that fights from a distance may reach it from the bank.

import { isInLine } from "../client/targeting.ts";
import type { EnemyView } from "../protocol/view.ts";
import { hasLineOfSight } from "../sim/map/line-of-sight.ts";
import { type Point, point, within } from "../sim/math/vector.ts";
import { type Errand, errand } from "./errand.ts";
import { nearestOnFoot, stepsBetween } from "./route.ts";
import type { Situation } from "./senses.ts";

/** Fights the nearest of them that is in reach, or else walks to the nearest cell from which one would be. */
export function fightFromAfar(situation: Situation, enemies: readonly EnemyView[]): Errand | undefined {
  const { me, layout, foes, repertoire } = situation;
  if (!repertoire.isRanged || !repertoire.attacks) return undefined;
  const reached = foes.find(({ inReach }) => inReach);
  if (reached) return errand("fight", reached.enemy);
  const cells = enemies.flatMap((enemy) => vantagesOn(situation, enemy));
  return errand("walk", nearestOnFoot(layout.terrain, me, cells));
}

function vantagesOn(situation: Situation, enemy: EnemyView): Point[] {
  const { me, layout, repertoire } = situation;
  const { terrain } = layout;
  const { reach, shoots } = repertoire;
  const cells: Point[] = [];
  for (
    let row = Math.max(0, Math.floor(enemy.y - reach));
    row < Math.min(terrain.height, enemy.y + reach);
    row++
  ) {
    for (
      let column = Math.max(0, Math.floor(enemy.x - reach));
      column < Math.min(terrain.width, enemy.x + reach);
      column++
    ) {
      const at = point(column + 0.5, row + 0.5);
      if (!within(at, enemy, reach) || !Number.isFinite(stepsBetween(terrain, me, at))) continue;
      if (shoots ? hasLineOfSight(terrain, at, enemy) : isInLine(situation, at, enemy)) cells.push(at);
    }
  }
  return cells;
}
