import type { ActionQueue } from "./action-queue.ts";
import { type Area, newArea } from "./area.ts";
import type { Action } from "./definitions/action.ts";
import type { Definitions } from "./definitions/index.ts";
import type { Entity, Npc, Player, TacticalNpc } from "./entity.ts";
import { type Events, newEvents } from "./events.ts";
import type { EntityId, Numbering } from "./ids.ts";
import { newPool, type Pool } from "./pool.ts";
import type { Projectile } from "./projectile.ts";
import type { Quarry } from "./quarry.ts";
import { newSpatialHash, type SpatialHash } from "./spatial-hash.ts";

/** What a world keeps from one run to the next, players' kits aside. A module adds its own fields. */
export interface WorldRecord {
  seed: string;
  createdAtMs: number;
}

/** A run: its state, and beside that what is derived from it or lasts only for a tick. A module adds its own. */
export interface World {
  readonly rules: Definitions;
  record: WorldRecord;
  tick: number;
  nowMs: number;
  strikeCount: number;
  dropCount: number;
  projectileCount: number;
  /** No player is standing, and `partyWiped` has told of it. */
  wiped: boolean;
  /** The content's teams, and then those that scripts have named. */
  teams: readonly string[];
  /** Shared by the game's fixed areas. */
  readonly numbering: Numbering;
  /** By index. */
  readonly areas: (Area | null)[];

  // Each entity is in one of these lists. Bodies step in this order.
  /** Sorted by id. */
  readonly players: Player[];
  /** In order of spawning, as are the followers. */
  readonly enemies: Npc[];
  readonly followers: Npc[];
  /** Those in flight, oldest first. The pool keeps the records of the spent. */
  readonly projectiles: Pool<Projectile>;
  /** Each group of targets that is being hunted, in the order in which hunters first asked for them. */
  readonly quarries: Quarry[];

  // Derived.
  /** The enemies whose areas are awake, in the same order. The tick steps only these. */
  readonly awakeEnemies: Npc[];
  /** An enemy has gone between an area that is awake and one that is not, since that list was made. */
  isAwakeListStale: boolean;
  /** How many of each group are alive. A group with none is not in it. */
  readonly livingByTag: Map<string, number>;
  /** The areas that are awake only because a player is there. */
  visitedAreas: readonly Area[];
  /** The groups of the spatial hash that any enemy has been in. A search for no such group skips the enemies. */
  enemyGroups: number;
  /** No corpse is due to go before this tick. */
  nextCorpseTick: number;
  /** Rises whenever an object changes, comes or goes. */
  objectChanges: number;
  readonly byId: Map<EntityId, Entity>;
  readonly spatialHash: SpatialHash<Entity>;
  /** How many NPCs have been added, which gives each its rank in the spatial hash. */
  npcsAdded: number;

  // These last for a tick at most.
  readonly events: Events;
  readonly actions: ActionQueue;
  readonly threatEvents: Pool<ThreatEvent>;
  readonly summons: Pool<{ summoner: Entity; action: Action<"summon"> }>;
  /** The NPCs whose knockback has a claim on it. */
  readonly knockedBack: Pool<Entity>;
  /** Where `findNear` puts its result. */
  readonly near: Pool<Entity>;
  readonly attackRings: Pool<AttackRing>;
  /** The path searches that the tick can still afford, and who is waiting for one. */
  readonly pathSearches: {
    /** How many more may begin on this tick, and the work that all may still do. */
    left: number;
    workLeft: number;
    /** Whose search is going on over ticks. */
    long: TacticalNpc | null;
    readonly waiting: Pool<TacticalNpc>;
  };
}

/** What combat has done, for the brains to hear of. It is on no wire, since `amount` tells an enemy's health. */
export interface ThreatEvent {
  kind: "hit" | "pulse" | "healed" | "revived";
  source: EntityId;
  subject: Entity | null;
  amount: number;
}

/** The attack slots round one target, for those of its attackers that prefer the same distance. */
export interface AttackRing {
  target: EntityId;
  preferredDistance: number;
  attackers: number;
  /** The largest of its attackers', so that all agree on the slots. */
  radius: number;
  bodyRadius: number;
  taken: Uint8Array;
}

/** A world with the game's fixed areas, no entity and no module. */
export function emptyWorld(rules: Definitions, record: WorldRecord): World {
  const numbering = { firstId: rules.firstEnemyId, nextIndex: 0 };
  return {
    rules,
    record,
    tick: 0,
    nowMs: record.createdAtMs,
    strikeCount: 0,
    dropCount: 0,
    projectileCount: 0,
    wiped: false,
    teams: rules.teams,
    numbering,
    areas: rules.areas.map((area, index) => area && newArea(area, index, numbering)),
    players: [],
    enemies: [],
    followers: [],
    projectiles: newPool(),
    quarries: [],
    awakeEnemies: [],
    isAwakeListStale: false,
    livingByTag: new Map(),
    visitedAreas: [],
    enemyGroups: 0,
    nextCorpseTick: 0,
    objectChanges: 0,
    byId: new Map(),
    spatialHash: newSpatialHash(),
    npcsAdded: 0,
    events: newEvents(),
    actions: newPool(),
    threatEvents: newPool(),
    summons: newPool(),
    knockedBack: newPool(),
    near: newPool(),
    attackRings: newPool(),
    pathSearches: { left: 0, workLeft: 0, long: null, waiting: newPool() },
  };
}

/** Call it when an area has woken or fallen asleep. */
export function listVisitedAreas(world: World): void {
  world.visitedAreas = world.areas.filter((area): area is Area => !!area?.awake && !area.neverSleeps);
}

export function areaAt(world: World, index: number): Area {
  const area = world.areas[index];
  if (!area) throw new Error(`The world has no area ${index}.`);
  return area;
}
