import { canonicalJson, hashText } from "../../sim/math/hash.ts";
import { TICK_HZ } from "../../sim/math/time.ts";
import type { EnemyContent } from "../schema/enemy.ts";
import type { AiContent } from "./schema/ai.ts";
import {
  attackSchema,
  controllerSchema,
  followSchema,
  type Lod,
  lodSchema,
  movementSchema,
  type Personality,
  personalitySchema,
  type Slots,
  threatSchema,
} from "./schema/archetype.ts";
import type { BossContent, Rotation } from "./schema/encounter.ts";
import type { TreeContent, TreeNode } from "./schema/tree.ts";
import { childrenOf } from "./tree-shape.ts";

type Tuning = "controller" | "threat" | "attack" | "movement" | "follow";

/** An archetype with every slot filled and every reference followed. A boss has one for each phase. */
export interface Brain extends Required<Pick<Slots, Tuning>>, Pick<Slots, "healer" | "defender" | "rogue"> {
  /** Changes whenever the content that a mind holds indexes into does. */
  readonly stamp: string;
  readonly personality: Personality;
  readonly lod: Lod;
  readonly rotation: Rotation | undefined;
  /** The root comes first. */
  readonly tree: readonly Branch[] | undefined;
  readonly boss: BossContent | undefined;
  readonly ticksPerAiTick: number;
  /** The share of the way to its heading that it turns in a tick. */
  readonly turnShare: number;
  /** 0 if it never flees. */
  readonly fleeThreshold: number;
}

export interface Branch {
  readonly id: string;
  readonly node: TreeNode;
  /** Places in the tree's list. */
  readonly children: readonly number[];
}

const PATHETIC_THRESHOLD = 0.5;

/** A whole divisor of the tick, so that the brain never drifts against it. */
export function ticksPerAiTick(requestedHz: number, tickHz = TICK_HZ): number {
  return Math.max(1, Math.round(tickHz / requestedHz));
}

export function isFearless({ style }: Personality): boolean {
  return style === "berserker" || style === "determined" || style === "rampaging";
}

/** The archetype's slots, and the enemy's own wherever the archetype has none. */
export function slotsOf(enemy: EnemyContent, ai: AiContent): Slots {
  return { ...enemy.ai, ...entry(ai.archetypes, enemy.archetype) };
}

/** None for a flat enemy. */
export function compileBrains(enemy: EnemyContent, ai: AiContent): Brain[] {
  if (enemy.brain === "flat") return [];
  const phases = slotsByPhase(slotsOf(enemy, ai), ai);
  const brains = phases.map((slots) => compileBrain(slots, ai));
  const stamp = hashText(canonicalJson([enemy.abilities, brains.map(({ tree, boss }) => [tree, boss])]));
  return brains.map((brain) => ({ ...brain, stamp }));
}

/** What a phase replaces stays replaced in the phases after it. */
function slotsByPhase(slots: Slots, ai: AiContent): Slots[] {
  let current = slots;
  return (entry(ai.bosses, slots.boss)?.phases ?? [{}]).map((phase) => {
    current = { ...current, ...phase };
    return current;
  });
}

export function compileBrain(slots: Slots, ai: AiContent): Brain {
  const controller = slots.controller ?? controllerSchema.parse({});
  const personality = entry(ai.personalities, slots.personality) ?? personalitySchema.parse({});
  const tree = entry(ai.trees, slots.tree);
  return {
    stamp: "",
    controller,
    threat: slots.threat ?? threatSchema.parse({}),
    attack: slots.attack ?? attackSchema.parse({}),
    movement: slots.movement ?? movementSchema.parse({}),
    follow: slots.follow ?? followSchema.parse({}),
    healer: slots.healer,
    defender: slots.defender,
    rogue: slots.rogue,
    personality,
    lod: entry(ai.lod, slots.lod) ?? lodSchema.parse({}),
    rotation: entry(ai.rotations, slots.rotation),
    tree: tree && compileTree(tree),
    boss: entry(ai.bosses, slots.boss),
    ticksPerAiTick: ticksPerAiTick(controller.aiTickRate),
    turnShare: 1 - 1 / exp(controller.turnRate / TICK_HZ),
    fleeThreshold: fleeThresholdOf(personality),
  };
}

function entry<T>(table: Readonly<Record<string, T>>, id: string | undefined): T | undefined {
  return id === undefined ? undefined : table[id];
}

function fleeThresholdOf(personality: Personality): number {
  if (isFearless(personality)) return 0;
  return personality.retreatHealthThreshold || (personality.style === "pathetic" ? PATHETIC_THRESHOLD : 0);
}

function compileTree({ root, nodes }: TreeContent): Branch[] {
  const others = Object.keys(nodes).filter((id) => id !== root);
  const places = new Map([root, ...others.sort()].map((id, place) => [id, place]));
  return [...places.keys()].map((id) => ({
    id,
    node: nodes[id] as TreeNode,
    children: childrenOf(nodes[id]).map((child) => places.get(child) ?? 0),
  }));
}

/** By its series, since the engines' own differs in the last bits. Good for the small values of a turn. */
function exp(x: number): number {
  let sum = 1;
  for (let n = 24; n > 0; n--) sum = 1 + (sum * x) / n;
  return sum;
}
