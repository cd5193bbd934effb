import * as z from "zod";
import { type Path, valueAt } from "./path.ts";

export type Schema = z.core.$ZodType;

/** The schema that judges a value, once its wrappers are off and a tagged union has chosen its branch. */
export function coreOf(schema: Schema, value?: unknown): Schema {
  const { def } = (schema as z.core.$ZodTypes)._zod;
  if ("innerType" in def) return coreOf(def.innerType, value);
  if (def.type === "lazy") return coreOf(def.getter(), value);
  if (def.type === "pipe") return coreOf(def.in instanceof z.ZodTransform ? def.out : def.in, value);
  if (!(schema instanceof z.ZodDiscriminatedUnion)) return schema;
  const key = schema.def.discriminator;
  const tag = valueAt(value, [key]) as z.core.util.Primitive;
  const branch = schema.options.find((option) => option._zod.propValues?.[key]?.has(tag));
  return branch ? coreOf(branch, value) : schema;
}

/** The schema of the part of `root` that a path leads to, if there is one. */
export function schemaAt(schema: Schema, root: unknown, [step, ...rest]: Path): Schema | undefined {
  if (step === undefined) return schema;
  const child = childOf(coreOf(schema, root), step);
  return child && schemaAt(child, valueAt(root, [step]), rest);
}

function childOf(schema: Schema, step: string | number): Schema | undefined {
  if (schema instanceof z.ZodObject)
    return Object.hasOwn(schema.shape, step) ? schema.shape[step] : undefined;
  if (schema instanceof z.ZodRecord) return schema.valueType;
  if (schema instanceof z.ZodArray) return schema.element;
  return schema instanceof z.ZodTuple ? schema.def.items[Number(step)] : undefined;
}
