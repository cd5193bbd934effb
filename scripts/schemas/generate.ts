import { z } from "zod";
import { scenarioSchema } from "../../src/scenario/schema.ts";
import { editorSchema } from "./editor-schema.ts";
import { type FileKind, fileKinds } from "./files.ts";
import { referencePage } from "./reference.ts";

/** No part of the content, so docs/scenarios.md describes it and the reference page does not. */
const SCENARIO: FileKind = {
  name: "scenario",
  schemaFile: "schemas/scenario.schema.json",
  schema: z.toJSONSchema(scenarioSchema, { target: "draft-7", io: "input" }),
};

/** The text of every generated file, by its path from the top of the project. */
export function generate(): Map<string, string> {
  const kinds = fileKinds();
  const files = new Map(
    [...kinds, SCENARIO].map((kind) => [kind.schemaFile, `${JSON.stringify(editorSchema(kind), null, 2)}\n`]),
  );
  return files.set("docs/content-reference.md", referencePage(kinds));
}
