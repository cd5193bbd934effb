import type { EnemyAttack, EnemyType, Rules } from "../content/rules.ts";
import type { PendingSummon } from "./abilities/summons.ts";
import { type Crowd, newCrowd } from "./ai/crowd.ts";
import type { PendingDamage } from "./combat/enemy-damage.ts";
import type { Enemy } from "./enemy.ts";
import { type Events, newEvents } from "./events.ts";
import { type ActorId, HOME, MAX_DOCKS, petId } from "./ids.ts";
import { homeLayout, type Layout, landLayout } from "./land/layout.ts";
import type { Terrain } from "./land/terrain.ts";
import type { Player, Target } from "./player.ts";
import { newPool, type Pool } from "./pool.ts";
import type { WorldRecord } from "./record.ts";
import type { Visit } from "./tide/visit.ts";

/** All that a run is, as plain data. It can be saved between any two ticks and go on to the same hash. */
export interface WorldState {
  tick: number;
  nowMs: number;
  record: WorldRecord;
  stage: Stage;
  /** Sorted by id. */
  players: Player[];
  /** In the order in which they step: within a land, by index. */
  enemies: Enemy[];
  /** At most one for each player. */
  pets: Enemy[];
  /** By dock. */
  lands: (Land | null)[];
  /** The tide has nothing to do before this time. */
  nextTideEdgeMs: number;
  swingCount: number;
}

/** How a scenario departs from a real run. */
export interface Stage {
  /** A land that stays at the first dock, in place of the tide. */
  pinnedLand: string | null;
  guards: boolean;
  /** The scenario's ids, if a game's own rules need them. */
  names?: Record<ActorId, string>;
}

export interface Land extends Visit {
  // The tide step raises these, and the drain of the same tick acts on them.
  closing: boolean;
  expired: boolean;
  guardsDue: boolean;
  /** The index of the next enemy to be spawned on it. */
  nextEnemyIndex: number;
}

/** A land's compiled template. It is made when the land comes in sight, and dropped when it goes. */
interface Site {
  readonly layout: Layout;
  readonly crowd: Crowd;
}

/** The state, and beside it what is derived from the state or lasts only for a tick. */
export interface World extends WorldState {
  readonly rules: Rules;
  readonly home: Site;
  readonly sites: (Site | null)[];
  readonly events: Events;
  /** Whom enemies can chase and hurt in this tick. */
  readonly targets: Pool<Target>;
  /** Made by the combat step, and applied by the drain. */
  readonly pendingDamage: Pool<PendingDamage>;
  readonly pendingSummons: Pool<PendingSummon>;
  /** Every enemy and pet, by id. */
  readonly npcs: Map<ActorId, Enemy>;
}

const REAL_RUN: Stage = { pinnedLand: null, guards: true };

/** Starts a run. Its first tick brings in whatever the tide holds by then. */
export function createWorld(rules: Rules, record: WorldRecord, stage: Stage = REAL_RUN): World {
  return openWorld(rules, {
    tick: 0,
    nowMs: record.createdAtMs,
    record,
    stage,
    players: [],
    enemies: [],
    pets: [],
    lands: Array.from({ length: MAX_DOCKS }, () => null),
    nextTideEdgeMs: record.createdAtMs,
    swingCount: 0,
  });
}

export function openWorld(rules: Rules, state: WorldState): World {
  return {
    tick: state.tick,
    nowMs: state.nowMs,
    record: state.record,
    stage: state.stage,
    players: state.players,
    enemies: state.enemies,
    pets: state.pets,
    lands: state.lands,
    nextTideEdgeMs: state.nextTideEdgeMs,
    swingCount: state.swingCount,
    rules,
    home: siteOf(homeLayout(rules.content)),
    sites: state.lands.map((land) => land && compileSite(rules, land)),
    events: newEvents(),
    targets: newPool(),
    pendingDamage: newPool(),
    pendingSummons: newPool(),
    npcs: new Map([...state.enemies, ...state.pets].map((npc) => [npc.id, npc])),
  };
}

export function compileSite(rules: Rules, visit: Visit): Site {
  const template = rules.lands.get(visit.template);
  if (!template) throw new Error(`The content has no land "${visit.template}".`);
  return siteOf(landLayout(rules.content, template, visit.dock, visit.variation));
}

function siteOf(layout: Layout): Site {
  return { layout, crowd: newCrowd(layout.terrain) };
}

export function siteAt(world: World, dock: number): Site {
  const site = dock === HOME ? world.home : world.sites[dock];
  if (!site) throw new Error(`No land lies at dock ${dock}.`);
  return site;
}

export function terrainAt(world: World, dock: number): Terrain {
  return siteAt(world, dock).layout.terrain;
}

/** Whether play goes on there. A land that is arriving or leaving is only scenery. */
export function isInPlay(world: World, dock: number): boolean {
  return dock === HOME || world.lands[dock]?.status === "docked";
}

export function playerById(world: World, id: ActorId): Player | undefined {
  for (const player of world.players) if (player.id === id) return player;
  return undefined;
}

export function petOf(world: World, player: Player): Enemy | undefined {
  return world.npcs.get(petId(player.id));
}

export function typeOf(world: World, enemy: Enemy): EnemyType {
  return world.rules.enemyTypes[enemy.type] as EnemyType;
}

/** A guard is called by its type and its index, as in "rusher#3". */
export function guardName(world: World, enemy: Enemy): string {
  return `${typeOf(world, enemy).id}#${enemy.index}${enemy.dock === 0 ? "" : `@${enemy.dock}`}`;
}

/** The attack under way. Ask only of an enemy that is attacking. */
export function attackOf(world: World, enemy: Enemy): EnemyAttack {
  return typeOf(world, enemy).attacks[enemy.attack] as EnemyAttack;
}
