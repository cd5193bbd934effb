import type { FileKind, JsonSchema } from "./files.ts";

/** The schema of a file as it is typed: with the `$schema` key, comments and commas that the reader drops. */
export function editorSchema({ name, schema }: FileKind): JsonSchema {
  return {
    title: `Tidehost ${name}`,
    allowComments: true,
    allowTrailingCommas: true,
    ...withSchemaKey(schema),
  };
}

function withSchemaKey(schema: JsonSchema): JsonSchema {
  if (schema.oneOf) return { ...schema, oneOf: schema.oneOf.map(withSchemaKey) };
  if (schema.anyOf) return { ...schema, anyOf: schema.anyOf.map(withSchemaKey) };
  return {
    ...schema,
    properties: {
      $schema: { type: "string", description: "Where editors find this file's schema." },
      ...schema.properties,
    },
    propertyNames: schema.propertyNames && {
      anyOf: [{ const: "$schema" }, schema.propertyNames as JsonSchema],
    },
  };
}
