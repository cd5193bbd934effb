import { applyEdits, type Edit, format, type Node } from "jsonc-parser";
import { formatPath, isRecord, type Path, valueAt } from "../../faults/path.ts";
import { commaAfter, endOf, eolOf, nodeAt } from "../files/json-edit.ts";

/**
 * Adds to a file's text each field that `complete` has and the text lacks, and returns their paths.
 * Comments stay beside what they were beside. A text that lacks nothing is returned as it is.
 */
export function writeDefaults(text: string, complete: unknown): { text: string; added: string[] } {
  const edits: Edit[] = [];
  const added: string[] = [];

  function visit(node: Node | undefined, path: Path): void {
    const value = valueAt(complete, path);
    const children = node?.children ?? [];
    if (node?.type === "array")
      for (const [index, child] of children.entries()) visit(child, [...path, index]);
    if (node?.type !== "object" || !isRecord(value)) return;
    const keys: string[] = children.map((property) => property.children?.[0]?.value);
    for (const [index, key] of keys.entries()) visit(children[index]?.children?.[1], [...path, key]);
    const missing = Object.keys(value).filter((key) => !keys.includes(key) && value[key] !== undefined);
    if (missing.length === 0) return;
    added.push(...missing.map((key) => formatPath([...path, key])));
    const fields = missing.map((key) => `${JSON.stringify(key)}: ${JSON.stringify(value[key])}`);
    edits.push(...append(text, node, fields.join(", ")));
  }

  visit(nodeAt(text, []), []);
  if (edits.length === 0) return { text, added };
  const filled = applyEdits(text, edits);
  const layout = { tabSize: 2, insertSpaces: !/^\t/m.test(text), eol: eolOf(text), insertFinalNewline: true };
  return { text: applyEdits(filled, format(filled, undefined, layout)), added };
}

/** The comma goes straight after the last value, and the fields after any comment that follows it. */
function append(text: string, object: Node, fields: string): Edit[] {
  const close = endOf(object) - 1;
  const last = object.children?.at(-1);
  const insertion = { offset: close, length: 0, content: `\n${fields}` };
  if (!last) return [insertion];
  const end = endOf(last);
  if (commaAfter(text, last) !== undefined) return [insertion];
  if (end === close) return [{ ...insertion, content: `,${insertion.content}` }];
  return [{ offset: end, length: 0, content: "," }, insertion];
}
