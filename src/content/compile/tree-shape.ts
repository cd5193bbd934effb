import type { TreeNode } from "../schema/ai/tree.ts";

/** Nodes as an editor or a faulty file may hold them. */
export type Nodes = Readonly<Record<string, Partial<TreeNode> | undefined>>;

export function childrenOf(node: Partial<TreeNode> | undefined): readonly string[] {
  if (node && "children" in node) return node.children ?? [];
  return node && "child" in node && node.child !== undefined ? [node.child] : [];
}

/** The ids around a cycle, with the first repeated last, or nothing if there is none. */
export function findCycle(nodes: Nodes): string[] | undefined {
  const cleared = new Set<string>();
  for (const start of Object.keys(nodes)) {
    // A stack of our own, since a chain of any length must be judged without overflowing the engine's.
    const trail = [{ id: start, next: 0 }];
    const onTrail = new Set([start]);
    for (let step = trail.at(-1); step; step = trail.at(-1)) {
      const child = childrenOf(nodes[step.id])[step.next++];
      if (child === undefined) {
        cleared.add(step.id);
        onTrail.delete(step.id);
        trail.pop();
      } else if (onTrail.has(child)) {
        const ids = trail.map(({ id }) => id);
        return [...ids.slice(ids.indexOf(child)), child];
      } else if (!cleared.has(child)) {
        trail.push({ id: child, next: 0 });
        onTrail.add(child);
      }
    }
  }
  return undefined;
}

/** The depth of each node that the root leads to. The root's is 1. */
export function depthsFrom(nodes: Nodes, root: string): Map<string, number> {
  const depths = new Map([[root, 1]]);
  for (const [id, depth] of depths) {
    for (const child of childrenOf(nodes[id])) if (!depths.has(child)) depths.set(child, depth + 1);
  }
  return depths;
}
