// Every change to a tree. Each returns a new tree, or a sentence that says why it is refused.

import { childrenOf, findCycle, type Nodes } from "../../../src/content/compile/tree-shape.ts";
import { id as idSchema } from "../../../src/content/schema/parts.ts";
import { isRecord } from "../../../src/faults/path.ts";
import { type DraftNode, kindOf } from "./kinds.ts";

export interface Tree {
  root: string;
  nodes: Record<string, DraftNode>;
}

export const NEW_TREE: Tree = { root: "choose", nodes: { choose: { type: "selector", children: [] } } };

/** A file's tree, if it has enough shape to be drawn. */
export function treeIn(value: unknown): Tree | undefined {
  if (!isRecord(value) || typeof value.root !== "string" || !isRecord(value.nodes)) return undefined;
  const isNode = (node: unknown): boolean =>
    isRecord(node) && (node.children === undefined || Array.isArray(node.children));
  return Object.values(value.nodes).every(isNode)
    ? { root: value.root, nodes: value.nodes as Tree["nodes"] }
    : undefined;
}

export function nodeOf({ nodes }: Tree, id: string | undefined): DraftNode | undefined {
  return id !== undefined && Object.hasOwn(nodes, id) ? nodes[id] : undefined;
}

export function childIds(tree: Tree, id: string): readonly string[] {
  return childrenOf(nodeOf(tree, id) as Nodes[string]);
}

export function parentOf(tree: Tree, id: string): string | undefined {
  return Object.keys(tree.nodes).find((each) => childIds(tree, each).includes(id));
}

export function withNode(tree: Tree, id: string, node: DraftNode): Tree {
  return { ...tree, nodes: { ...tree.nodes, [id]: node } };
}

/** The node goes under `near`, or else under the closest node above it that has room. */
export function add(tree: Tree, node: DraftNode, near: string): { tree: Tree; id: string } {
  let id = node.type;
  for (let count = 2; nodeOf(tree, id); count++) id = `${node.type}-${count}`;
  const added = withNode(tree, id, node);
  if (!nodeOf(tree, tree.root)) return { tree: { ...added, root: id }, id };
  // The ancestors are kept in a set, so that the walk upwards ends even if the file has a cycle.
  const line = new Set([near]);
  for (const each of line) line.add(parentOf(tree, each) ?? each);
  const parent = [...line].find((each) => hasRoom(nodeOf(tree, each)));
  return {
    tree: parent === undefined ? added : withChildren(added, parent, [...childIds(tree, parent), id]),
    id,
  };
}

function hasRoom(node: DraftNode | undefined): boolean {
  const family = kindOf(node)?.family;
  return family === "composite" || (family === "decorator" && node?.child === undefined);
}

/** Moves a child under a new parent. A decorator has only one child, so its old one is detached. */
export function connect(tree: Tree, parent: string, child: string): Tree | string {
  const family = kindOf(nodeOf(tree, parent))?.family;
  if (family !== "composite" && family !== "decorator") return `"${parent}" is a leaf, and takes no child.`;
  const freed = detach(tree, child);
  const linked = withChildren(
    freed,
    parent,
    family === "composite" ? [...childIds(freed, parent), child] : [child],
  );
  const cycle = findCycle(linked.nodes as Nodes);
  if (cycle) return `That would make a cycle: ${cycle.join(" → ")}. A node cannot lie under itself.`;
  return child === tree.root ? { ...linked, root: topAbove(linked, parent) } : linked;
}

function topAbove(tree: Tree, id: string): string {
  const parent = parentOf(tree, id);
  return parent === undefined ? id : topAbove(tree, parent);
}

export function detach(tree: Tree, id: string): Tree {
  return relinked(tree, (children) => children.filter((child) => child !== id));
}

export function makeRoot(tree: Tree, id: string): Tree {
  return { ...detach(tree, id), root: id };
}

/** Removes one node. Its children stay in the draft, without a parent. */
export function remove(tree: Tree, id: string): Tree {
  const { [id]: _removed, ...nodes } = detach(tree, id).nodes;
  const left = { root: tree.root, nodes };
  if (id !== tree.root) return left;
  const tops = [...childIds(tree, id), ...Object.keys(nodes)].filter(
    (each) => parentOf(left, each) === undefined,
  );
  return { root: tops[0] ?? "", nodes };
}

/** Swaps a node with the sibling before or after it. */
export function shift(tree: Tree, id: string, by: -1 | 1): Tree {
  return relinked(tree, (children) => {
    const place = children.indexOf(id);
    const other = place < 0 ? undefined : children[place + by];
    return other === undefined ? children : children.with(place, other).with(place + by, id);
  });
}

export function rename(tree: Tree, from: string, to: string): Tree | string {
  const { error } = idSchema.safeParse(to);
  if (error) return `"${to}" cannot be a node's name. ${error.issues[0]?.message}`;
  if (to !== from && nodeOf(tree, to)) return `There is already a node "${to}". Choose another name.`;
  const renamed = (id: string): string => (id === from ? to : id);
  const nodes = Object.entries(relinked(tree, (children) => children.map(renamed)).nodes);
  return {
    root: renamed(tree.root),
    nodes: Object.fromEntries(nodes.map(([id, node]) => [renamed(id), node])),
  };
}

function relinked(tree: Tree, change: (children: readonly string[]) => readonly string[]): Tree {
  let changed = tree;
  for (const id of Object.keys(tree.nodes)) {
    const children = childIds(tree, id);
    if (children.length > 0) changed = withChildren(changed, id, change(children));
  }
  return changed;
}

function withChildren(tree: Tree, id: string, children: readonly string[]): Tree {
  const node = nodeOf(tree, id) as DraftNode;
  if (node.children || kindOf(node)?.family === "composite")
    return withNode(tree, id, { ...node, children: [...children] });
  const { child: _old, ...childless } = node;
  return withNode(tree, id, children.length > 0 ? { ...node, child: children[0] } : childless);
}
