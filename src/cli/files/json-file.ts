import { readFileSync } from "node:fs";
import type { Node } from "jsonc-parser";
import { decode } from "../../faults/decode.ts";
import { describeFault, errorAt, type Fault, type LocatedFault } from "../../faults/fault.ts";
import type { Path } from "../../faults/path.ts";
import { depthOf } from "../../protocol/json-depth.ts";
import { positionsIn } from "./positions.ts";
import { openFault } from "./report.ts";
import { MAX_DEPTH, parseSyntax } from "./syntax.ts";

export interface JsonFile {
  /** Undefined if the file makes no sense. Otherwise it is worth checking further, even if there are faults. */
  value: unknown;
  /** Faults of the file's encoding, syntax and keys. All are errors. */
  faults: LocatedFault[];
  /** Places a fault whose path starts at `value`. What the file lacks is placed at the nearest thing it has. */
  locate(fault: Fault): LocatedFault;
}

/** Reads JSON as people type and save it. It never throws. */
export function readJsonFile(file: string): JsonFile {
  let bytes: Uint8Array;
  try {
    bytes = readFileSync(file);
  } catch (error) {
    return { ...parseJsonFile(file, new Uint8Array()), faults: [openFault(file, "file", error)] };
  }
  return parseJsonFile(file, bytes);
}

/**
 * Reads JSON that the host wrote, such as a replay. It may be far longer than a tree with positions could hold,
 * and may have any key. Only one that is no longer plain JSON is read as a typed file is, to say where it breaks.
 */
export function readHostFile(file: string): Pick<JsonFile, "value" | "faults"> {
  try {
    const { text, slip } = decode(readFileSync(file));
    return slip || depthOf(text) > MAX_DEPTH ? readJsonFile(file) : { value: JSON.parse(text), faults: [] };
  } catch {
    return readJsonFile(file);
  }
}

export function parseJsonFile(file: string, bytes: Uint8Array): JsonFile {
  const { text, slip } = decode(bytes);
  const { tree, slips } = slip && text === "" ? { tree: undefined, slips: [] } : parseSyntax(text);
  const positionOf = positionsIn(text);
  const place = (fault: Fault, node: Node | undefined): LocatedFault => ({
    severity: fault.severity,
    file,
    ...(node && positionOf(node.offset)),
    path: fault.path,
    message: describeFault(fault, "The file"),
  });
  const faults = [...(slip ? [slip] : []), ...slips].map(
    ({ offset, message }): LocatedFault => ({
      severity: "error",
      file,
      ...positionOf(offset),
      path: [],
      message,
    }),
  );

  function build(node: Node, path: Path): unknown {
    if (node.type === "array") return node.children?.map((child, index) => build(child, [...path, index]));
    if (node.type !== "object") return node.value;
    const object: Record<string, unknown> = {};
    const seen = new Map<string, Node>();
    for (const [keyNode, valueNode] of (node.children ?? []).map((property) => property.children ?? [])) {
      if (!keyNode || !valueNode) continue;
      const key: string = keyNode.value;
      const first = seen.get(key);
      const refuse = (message: string): void => {
        faults.push(place(errorAt([...path, key], message), keyNode));
      };
      if (first) refuse(`is repeated. It is already given on line ${positionOf(first.offset).line}.`);
      else if (key === "__proto__") refuse("is a name that JavaScript reserves. Choose another.");
      else if (key !== "$schema" || path.length > 0) object[key] = build(valueNode, [...path, key]);
      seen.set(key, first ?? keyNode);
    }
    return object;
  }

  return {
    value: tree && build(tree, []),
    faults,
    locate: (fault) => place(fault, tree && nodeFor(tree, fault)),
  };
}

function nodeFor(tree: Node, { path, inKey }: Fault): Node {
  let node = tree;
  let key: Node | undefined;
  for (const step of path) {
    const property =
      node.type === "object" && node.children?.find((each) => each.children?.[0]?.value === step);
    const child = property ? property.children?.[1] : node.type === "array" && node.children?.[Number(step)];
    if (!child) return key ?? node;
    key = property ? property.children?.[0] : undefined;
    node = child;
  }
  return (inKey && key) || node;
}
