import { type EnemySpawn, spawnEnemy } from "../../ai/spawning.ts";
import { formPack } from "../../ai/tactical/pack.ts";
import type { Area } from "../../core/area.ts";
import type { PackRole } from "../../core/definitions/brain.ts";
import type { Definitions } from "../../core/definitions/index.ts";
import type { World } from "../../core/world.ts";
import { circleCast } from "../../map/mover.ts";
import { directionOf } from "../../math/angle.ts";
import { between, pick, type Random, randomFrom } from "../../math/random.ts";
import { type Point, point } from "../../math/vector.ts";
import type { TideDefinitions } from "./definitions.ts";
import type { Layout } from "./layout.ts";
import type { Visit } from "./visit.ts";

interface Guard extends Omit<EnemySpawn, "area"> {
  /** `first` is the index of its pack's first member. */
  pack?: { id: string; first: number; role: PackRole };
}

/** How far from their spawn point the members of a pack stand. */
const PACK_RADIUS = 1.2;

/** Pure: who guards a docking, and where each walks its round. */
export function composeGuards(
  rules: Definitions,
  tide: TideDefinitions,
  visit: Visit,
  layout: Layout,
): Guard[] {
  const template = tide.lands.get(visit.template);
  const random = randomFrom(visit.variation, "guards");
  const guards: Guard[] = [];
  function place(typeId: string | undefined, post: Point, pack?: Guard["pack"]): void {
    const type = rules.npcTypes.get(typeId ?? "");
    if (!type) return;
    const facing = randomOctant(random);
    const patrol = Array.from({ length: between(random, 0, 2) }, () =>
      patrolPoint(random, layout, post, tide.patrolRadius),
    );
    guards.push({ type, post, facing, patrol, ...(pack && { pack }) });
  }
  const lair = layout.spawnPoints.findLast(({ band }) => band === "deep");
  for (const spot of layout.spawnPoints) {
    const { x, y, band } = spot;
    const packs = template?.packsByBand[band] ?? [];
    if (spot === lair && template?.boss) {
      place(template.boss, point(x, y));
    } else if (packs.length > 0) {
      const id = pick(random, packs) ?? "";
      const first = guards.length;
      const members = rules.packs.get(id)?.members ?? [];
      for (const [i, { type, role }] of members.entries()) {
        place(type, pointAround(layout, spot, i / members.length), { id, first, role });
      }
    } else {
      const count = between(random, ...tide.guardDensity[band]);
      for (let i = 0; i < count; i++)
        place(pick(random, template?.guardArchetypesByBand[band] ?? []), point(x, y));
    }
  }
  return guards;
}

export function placeGuards(world: World, area: Area, guards: readonly Guard[]): void {
  const spawned = guards.map((guard) => ({ enemy: spawnEnemy(world, { ...guard, area }), ...guard.pack }));
  for (const [index, { pack }] of guards.entries()) {
    if (pack?.first !== index) continue;
    formPack(
      pack.id,
      spawned.filter(({ first }) => first === index),
    );
  }
}

function pointAround(layout: Layout, { x, y }: Point, turns: number): Point {
  const way = directionOf(turns);
  const to = point(x + way.x * PACK_RADIUS, y + way.y * PACK_RADIUS);
  circleCast(layout.terrain, { x, y, radius: 0.5 }, to);
  return to;
}

function randomOctant(random: Random): Point {
  return directionOf(between(random, 0, 7) / 8);
}

/** A point in plain sight of the post, since a flat brain walks only in straight lines. */
function patrolPoint(random: Random, layout: Layout, post: Point, radius: number): Point {
  const direction = randomOctant(random);
  const reach = radius * (0.5 + random() / 2);
  const to = point(post.x + direction.x * reach, post.y + direction.y * reach);
  circleCast(layout.terrain, { ...post, radius: 0.5 }, to);
  return to;
}
