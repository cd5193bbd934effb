import type { Brain, Branch } from "../../sim/core/definitions/brain.ts";
import { canonicalJson, hashText } from "../../sim/math/hash.ts";
import { TICK_HZ } from "../../sim/math/time.ts";
import type { PersonalityContent, Slots, UsualSlots } from "../schema/ai/archetype.ts";
import type { AiContent } from "../schema/ai/index.ts";
import type { TreeContent, TreeNode } from "../schema/ai/tree.ts";
import type { EnemyContent } from "../schema/enemy.ts";
import { childrenOf } from "./tree-shape.ts";

/** An archetype with every slot filled and every reference followed. It keeps the values that only checks read. */
export type CompiledBrain = Brain &
  Required<Pick<Slots, "controller" | "attack">> & { personality: PersonalityContent };

const PATHETIC_THRESHOLD = 0.5;

/** A whole divisor of the tick, so that the brain never drifts against it. */
export function ticksPerAiTick(requestedHz: number, tickHz = TICK_HZ): number {
  return Math.max(1, Math.round(tickHz / requestedHz));
}

export function isFearless({ style }: PersonalityContent): boolean {
  return style === "berserker" || style === "determined" || style === "rampaging";
}

/** The archetype's slots, and the enemy's own wherever the archetype has none. */
export function slotsOf(enemy: EnemyContent, ai: AiContent): Slots {
  return { ...enemy.ai, ...entry(ai.archetypes, enemy.archetype) };
}

/** None for a flat enemy. */
export function compileBrains(enemy: EnemyContent, ai: AiContent, usual: UsualSlots): CompiledBrain[] {
  if (enemy.brain === "flat") return [];
  const phases = slotsByPhase(slotsOf(enemy, ai), ai);
  const brains = phases.map((slots) => compileBrain(slots, ai, usual));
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

export function compileBrain(slots: Slots, ai: AiContent, usual: UsualSlots): CompiledBrain {
  const controller = slots.controller ?? usual.controller;
  const personality = entry(ai.personalities, slots.personality) ?? usual.personality;
  const attack = slots.attack ?? usual.attack;
  const tree = entry(ai.trees, slots.tree);
  return {
    stamp: "",
    senses: { radius: controller.detectionRadius, leash: controller.leashRange },
    followerSenses: { radius: controller.detectionRadius, leash: attack.ownerLeashRange },
    controller,
    threat: slots.threat ?? usual.threat,
    attack,
    movement: slots.movement ?? usual.movement,
    follow: slots.follow ?? usual.follow,
    healer: slots.healer,
    defender: slots.defender,
    rogue: slots.rogue,
    personality,
    lod: entry(ai.lod, slots.lod) ?? usual.lod,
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

function fleeThresholdOf(personality: PersonalityContent): number {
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
