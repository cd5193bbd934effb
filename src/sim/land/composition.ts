import { type Rules, typeIndex } from "../content/rules.ts";
import type { EnemySpawn } from "../enemy.ts";
import { directionAt } from "../math/angle.ts";
import { between, pick, type Random, randomFrom } from "../math/random.ts";
import { type Point, point } from "../math/vector.ts";
import { clearRun } from "../movement/mover.ts";
import type { Visit } from "../tide/visit.ts";
import type { Layout } from "./layout.ts";

/** Pure: who guards a docking, and where each walks its round. */
export function composeGuards(rules: Rules, visit: Visit, layout: Layout): EnemySpawn[] {
  const allowed = rules.lands.get(visit.template)?.guardArchetypesByBand;
  const random = randomFrom(visit.variation, "guards");
  const guards: EnemySpawn[] = [];
  for (const { x, y, band } of layout.spawnPoints) {
    const count = between(random, ...rules.ai.guardDensityByBand[band]);
    for (let i = 0; i < count; i++) {
      const type = typeIndex(rules, pick(random, allowed?.[band] ?? []) ?? "");
      if (type < 0) continue;
      const post = point(x, y);
      const facing = randomOctant(random);
      const patrol = Array.from({ length: between(random, 0, 2) }, () =>
        patrolPoint(random, layout, post, rules.ai.patrolRadius),
      );
      guards.push({ index: guards.length, type, dock: visit.dock, post, facing, patrol, dummy: false });
    }
  }
  return guards;
}

function randomOctant(random: Random): Point {
  const direction = point();
  directionAt(direction, between(random, 0, 7) / 8);
  return direction;
}

/** A point in plain sight of the post, since a flat brain walks only in straight lines. */
function patrolPoint(random: Random, layout: Layout, post: Point, radius: number): Point {
  const direction = randomOctant(random);
  const reach = radius * (0.5 + random() / 2);
  const to = point(post.x + direction.x * reach, post.y + direction.y * reach);
  clearRun(layout.terrain, { ...post, radius: 0.5 }, to);
  return to;
}
