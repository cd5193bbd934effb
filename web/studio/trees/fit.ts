// How well a tree suits an enemy. A node that cannot work just fails, so the editor has to say why.

import { slotsOf } from "../../../src/content/compile/brain.ts";
import { depthsFrom, type Nodes } from "../../../src/content/compile/tree-shape.ts";
import { conditionSchema } from "../../../src/content/schema/ai/condition.ts";
import type { Content } from "../../../src/content/schema/content.ts";
import { nameOf } from "../../scene/scene.ts";
import { nodeOf, type Tree } from "./edits.ts";

/** The enemies that a tree can be tried on. */
export function triableTypes({ enemies }: Content): string[] {
  return Object.entries(enemies).flatMap(([id, { brain, pet }]) => (brain === "tactical" && !pet ? id : []));
}

/** The enemy that runs the tree already, or else the first of those that it suits best. */
export function bestType(content: Content, name: string, tree: Tree): string | undefined {
  const types = triableTypes(content);
  const runsIt = (type: string): boolean =>
    [slotsFor(content, type), ...phasesOf(content, type)].some((slots) => slots?.tree === name);
  const count = (type: string): number => misfits(content, type, name, tree).length;
  return types.find(runsIt) ?? types.toSorted((a, b) => count(a) - count(b))[0];
}

/** A sentence for each part of the tree that cannot work on this enemy. */
export function misfits(content: Content, type: string, name: string, tree: Tree): string[] {
  const enemy = nameOf(content.enemies, type);
  const phases = phasesOf(content, type);
  const found = phases
    .filter((phase) => phase.tree !== undefined && phase.tree !== name)
    .map((phase) => `${enemy} changes to the tree "${phase.tree}" in its phase "${phase.id}".`);
  for (const { id, ability, when } of reachableNodes(tree)) {
    if (
      typeof ability === "string" &&
      ability !== "" &&
      !content.enemies[type]?.abilities.includes(ability)
    ) {
      found.push(`${enemy} lacks the ability "${ability}", so the node "${id}" always fails.`);
    }
    if (when?.phase !== undefined && !phases.some((phase) => phase.id === when.phase)) {
      found.push(`${enemy} has no phase "${when.phase}", so the node "${id}" always fails.`);
    }
  }
  return found;
}

/** A sentence for each node that a fight with one bot cannot show. */
export function untriable(tree: Tree): string[] {
  return reachableNodes(tree).flatMap(({ id, when }) =>
    when?.foesNear && when.foesNear.count > 1
      ? `The node "${id}" needs ${when.foesNear.count} foes, and the trial has one.`
      : [],
  );
}

function reachableNodes(tree: Tree) {
  return [...depthsFrom(tree.nodes as Nodes, tree.root).keys()].map((id) => {
    const node = nodeOf(tree, id);
    return { id, ability: node?.ability, when: conditionSchema.safeParse(node?.when).data };
  });
}

function slotsFor({ enemies, ai }: Content, type: string) {
  const enemy = enemies[type];
  return enemy && slotsOf(enemy, ai);
}

function phasesOf(content: Content, type: string) {
  return content.ai.bosses[slotsFor(content, type)?.boss ?? ""]?.phases ?? [];
}
