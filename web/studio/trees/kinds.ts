// The kinds of node, as the schema has them. A kind that is added there shows in the editor by itself.

import { treeSchema } from "../../../src/content/schema/ai/tree.ts";
import { isRecord } from "../../../src/faults/path.ts";

/** A node as it is written, which need not be sound. */
export interface DraftNode {
  type: string;
  children?: string[];
  child?: string;
  [field: string]: unknown;
}

export const KINDS = treeSchema.shape.nodes.valueType.options.map((schema) => ({
  type: schema.shape.type.value as string,
  does: schema.shape.type.description ?? "",
  family: "children" in schema.shape ? "composite" : "child" in schema.shape ? "decorator" : "leaf",
  schema,
}));
export type Kind = (typeof KINDS)[number];

export function kindOf(node: DraftNode | undefined): Kind | undefined {
  return KINDS.find(({ type }) => type === node?.type);
}

/** The keys that make the tree's shape. The rest are a node's settings. */
export const LINK_KEYS = ["type", "children", "child"];

export function newNode({ type, schema }: Kind, ability = ""): DraftNode {
  const first = { children: [], secs: 1, times: 2, when: {}, ability, mode: "retreat" };
  return { type, ...Object.fromEntries(Object.entries(first).filter(([key]) => key in schema.shape)) };
}

/** A node's type and settings in a few words. */
export function summaryOf(node: DraftNode): string {
  const settings = Object.entries(node).filter(([key]) => !LINK_KEYS.includes(key));
  const words = settings.map(([key, value]) =>
    key === "secs" ? `${value} s` : key === "times" ? `${value} times` : spelled(value),
  );
  return [node.type === "condition" ? "if" : node.type, ...words].join(" ");
}

function spelled(value: unknown): string {
  if (!isRecord(value)) return String(value);
  const parts = Object.entries(value).map(([key, each]) => `${key} ${spelled(each)}`);
  return parts.join(", ") || "anything";
}
