import { editorSchema } from "./editor-schema.ts";
import { fileKinds } from "./files.ts";
import { referencePage } from "./reference.ts";

/** The text of every generated file, by its path from the top of the project. */
export function generate(): Map<string, string> {
  const kinds = fileKinds();
  const files = new Map(
    kinds.map((kind) => [kind.schemaFile, `${JSON.stringify(editorSchema(kind), null, 2)}\n`]),
  );
  return files.set("docs/content-reference.md", referencePage(kinds));
}
