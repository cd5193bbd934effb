import { type Point, point } from "../math/vector.ts";
import { type EntityId, NOBODY } from "./ids.ts";

/**
 * A flat brain has the first four, and a tactical one all but `dormant`. A snapshot stores a mode by its place here,
 * so a new one goes at the end.
 */
export const AI_MODES = [
  "dormant",
  "aggro",
  "return",
  "dead",
  "idle",
  "wander",
  "patrol",
  "moveTo",
  "follow",
  "stay",
  "orbit",
  "flank",
  "retreat",
  "flee",
] as const;
export type AiMode = (typeof AI_MODES)[number];

/** Further than anything in an area can be. As `closest`, it makes the next measure count as progress. */
export const FAR = 1000.5;

/** As a hunter's `waypoint`: nothing stands between it and its target, or it knows of no way there yet. */
export const STRAIGHT_ON = -1;
export const NO_WAY = -2;

/** The part of an entity that a brain controls. A tactical brain keeps the rest on its blackboard. */
export interface AiControl {
  /** A dummy never thinks, and moves only when it is knocked back. */
  dummy: boolean;
  /** The player whom it follows. */
  master: EntityId;
  /** The NPC or the player whose ability spawned it. */
  summoner: EntityId;
  /** The group that it was spawned in. */
  tag: string | null;
  mode: AiMode;
  target: EntityId;

  /** What it guards, and is leashed to. */
  post: Point;
  patrol: Point[];
  /** Where it is bound: 0 for the post, then 1 onward for the patrol's points. */
  patrolIndex: number;
  /** The end of its latest pause between two walks, or 0 before the first. */
  restUntilTick: number;

  /** For how long it has tried to get somewhere without progress. */
  stalledTicks: number;
  /** The least distance to its goal so far, by which a straight walk measures progress. */
  closest: number;
  /**
   * The share of its speed with which it closes in: -1 while it backs away, 0 while it holds. A tactical brain has
   * 1 while a flow field leads it, and otherwise 0.
   */
  spacing: number;

  // A hunter alone uses these.
  /** The cell of its flow field that it is making for. */
  waypoint: number;
  /** When it next chooses its target and its way. */
  planTick: number;
  /** Whom it goes for in place of the nearest, and until when. */
  taunter: EntityId;
  tauntEndsTick: number;

  // A flat brain alone uses these.
  /** Who has hit or taunted it since it last chose a target. */
  provokedBy: EntityId;
  /** The ticks from one thought to the next, and its speed in between, which is below 0 if it backs away. */
  thinksEvery: number;
  pace: number;
}

export function newAiControl(post: Point): AiControl {
  return {
    dummy: false,
    master: NOBODY,
    summoner: NOBODY,
    tag: null,
    mode: "dormant",
    target: NOBODY,
    post: point(post.x, post.y),
    patrol: [],
    patrolIndex: 0,
    restUntilTick: 0,
    stalledTicks: 0,
    closest: 0,
    waypoint: STRAIGHT_ON,
    planTick: 0,
    taunter: NOBODY,
    tauntEndsTick: 0,
    provokedBy: NOBODY,
    thinksEvery: 1,
    pace: 0,
    spacing: 0,
  };
}
