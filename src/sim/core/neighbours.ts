// Every search for the bodies near a point goes through here, and so through the spatial hash.

import type { Body } from "../map/mover.ts";
import { FRACTION, type Point } from "../math/vector.ts";
import type { Area } from "./area.ts";
import { type Entity, isFollower, isNpc, isPlayer, isStanding } from "./entity.ts";
import { add, itemAt, type Pool } from "./pool.ts";
import { cellsWithin, queryHash, type SpatialHash } from "./spatial-hash.ts";
import { FIRST_TEAMS, NEUTRAL_TEAM, PLAYERS_TEAM } from "./teams.ts";
import type { World } from "./world.ts";

// The groups that a search can ask for, as bits. An absent player and a dead follower are in none. After these
// three, each team has a bit for its living enemies and one for their corpses. "Enemy" here is any NPC that follows
// no player, whatever its team.
const STANDING_PLAYERS = 1;
export const FOLLOWERS = 2;
const FALLEN_PLAYERS = 4;
export const PLAYERS = STANDING_PLAYERS | FALLEN_PLAYERS;
const PARTY = STANDING_PLAYERS | FOLLOWERS;
const FIRST_TEAM_BIT = 3;
/** The living, of every team. */
export const ENEMIES = 0xaaaaaa8;
export const STANDING = PARTY | ENEMIES;

const PLAYERS_INDEX = FIRST_TEAMS.indexOf(PLAYERS_TEAM);
const NEUTRALS = livingOf(FIRST_TEAMS.indexOf(NEUTRAL_TEAM));

/** Sorting more results than this costs about as much as reading through the lists, which are in order. */
const MOST_TO_SORT = 48;

const circle: Body = { x: FRACTION, y: FRACTION, radius: FRACTION };

export function livingOf(teamIndex: number): number {
  return 1 << (FIRST_TEAM_BIT + 2 * teamIndex);
}

function corpsesOf(teamIndex: number): number {
  return livingOf(teamIndex) << 1;
}

export function foesOf({ teamIndex }: Entity): number {
  const own = livingOf(teamIndex);
  if (own === NEUTRALS) return 0;
  return (teamIndex === PLAYERS_INDEX ? ENEMIES : STANDING) & ~(own | NEUTRALS);
}

/** They include those whom it may revive: the dead enemies of its team and, for a player, the fallen players. */
export function alliesOf({ teamIndex, client }: Entity): number {
  const party = client ? PARTY | FALLEN_PLAYERS : teamIndex === PLAYERS_INDEX ? PARTY : 0;
  return livingOf(teamIndex) | corpsesOf(teamIndex) | party;
}

/** Call it when an NPC has died or risen. Players are regrouped once a tick, as the combat step begins. */
export function regroup(world: World, entity: Entity): void {
  setGroup(world, entity, groupOf(entity));
}

export function setGroup(world: World, entity: Entity, group: number): void {
  const tag = entity.ai?.tag ?? null;
  if (tag !== null) {
    const gained = Number((group & ENEMIES) !== 0) - Number(isInGroups(world, entity, ENEMIES));
    const living = (world.livingByTag.get(tag) ?? 0) + gained;
    if (living > 0) world.livingByTag.set(tag, living);
    else world.livingByTag.delete(tag);
  }
  world.spatialHash.groups[entity.slot] = group;
  world.enemyGroups |= group & ~(PLAYERS | FOLLOWERS);
}

export function groupOf(entity: Entity): number {
  if (isNpc(entity) && !isFollower(entity))
    return entity.phase === "dead" ? corpsesOf(entity.teamIndex) : livingOf(entity.teamIndex);
  if (isStanding(entity)) return isPlayer(entity) ? STANDING_PLAYERS : FOLLOWERS;
  return isPlayer(entity) && entity.client.presence !== "absent" ? FALLEN_PLAYERS : 0;
}

export function isInGroups({ spatialHash }: World, entity: Entity, groups: number): boolean {
  return ((spatialHash.groups[entity.slot] as number) & groups) !== 0;
}

/**
 * The bodies of those groups whose centres are within `reach` of a point, in the order in which they step. The
 * reach is a whole number, so the caller rounds it up and then tests each body against its own exact shape. The
 * result is good until the world's next search.
 */
export function findNear(world: World, area: Area, at: Point, reach: number, groups: number): Pool<Entity> {
  const { near, players, followers, spatialHash } = world;
  const enemies = area.awake ? world.awakeEnemies : world.enemies;
  const party = (groups & (PLAYERS | FOLLOWERS)) !== 0;
  const hostile = (groups & world.enemyGroups) !== 0;
  circle.x = at.x;
  circle.y = at.y;
  circle.radius = reach + 0.01;
  near.count = 0;
  // A few bodies, such as a party, are quicker to read through than the cells of a wide circle.
  const listed = (party ? players.length + followers.length : 0) + (hostile ? enemies.length : 0);
  if (listed > cellsWithin(reach)) {
    const count = queryHash(spatialHash.found, spatialHash, area.grid, circle, groups, MOST_TO_SORT + 1);
    if (count <= MOST_TO_SORT) {
      for (let i = 0; i < count; i++) insertByRank(near, spatialHash, spatialHash.found[i] as number);
      return near;
    }
  }
  if (party) addInside(near, spatialHash, players, area, circle, groups);
  if (party) addInside(near, spatialHash, followers, area, circle, groups);
  if (hostile) addInside(near, spatialHash, enemies, area, circle, groups);
  return near;
}

function insertByRank(out: Pool<Entity>, { items, ranks }: SpatialHash<Entity>, slot: number): void {
  let place = out.count++;
  for (; place > 0 && (ranks[itemAt(out, place - 1).slot] as number) > (ranks[slot] as number); place--)
    out.items[place] = itemAt(out, place - 1);
  out.items[place] = items[slot] as Entity;
}

function addInside(
  out: Pool<Entity>,
  { xs, ys, groups }: SpatialHash<Entity>,
  list: readonly Entity[],
  area: Area,
  { x, y, radius }: Body,
  wanted: number,
): void {
  for (let place = 0; place < list.length; place++) {
    const entity = list[place] as Entity;
    const dx = x - (xs[entity.slot] as number);
    const dy = y - (ys[entity.slot] as number);
    if (dx * dx + dy * dy >= radius * radius || entity.area !== area) continue;
    if (((groups[entity.slot] as number) & wanted) !== 0) add(out, entity);
  }
}

/** Ties go to the first. */
export function nearestOf(bodies: Pool<Entity>, to: Point): Entity | undefined {
  let nearest: Entity | undefined;
  let least = Infinity;
  for (let i = 0; i < bodies.count; i++) {
    const body = itemAt(bodies, i);
    const dx = body.x - to.x;
    const dy = body.y - to.y;
    if (dx * dx + dy * dy >= least) continue;
    nearest = body;
    least = dx * dx + dy * dy;
  }
  return nearest;
}
